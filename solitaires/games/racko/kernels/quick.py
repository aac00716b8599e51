"""The quick bots: `evaluate_rack` studies the rack in a bot's state, and `choose` places any card.

They use the sums of `bots.RackAnalysis`. So does `casual`, to count cards away: when each slot to
change weighs a millionth, the promise is about a millionth to the power of the cards away.
"""

import math
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np

from solitaires.core.compiled import (
    LANES,
    inner,
    larger,
    largest,
    load,
    store,
    tiny,
    zeros,
)
from solitaires.games.racko.bots import (
    COST_CAP,
    CURVE,
    NO_RUN,
    PAIRED,
    RUN_MADE,
    STALL_ROUNDS,
    STEPS,
    TIE,
    GapCosts,
)
from solitaires.games.racko.kernels.table import (
    CARDS,
    END,
    PASS,
    aligned_records,
    going_out_points,
    list_cards,
    rack_bits,
)
from solitaires.games.racko.rack import SLOTS, Rules

NOVICE, CASUAL, STRONG, EXPERT = range(4)
SLOT_COST = math.log(1e6)  # when counting cards away
STEP_TABLE = np.array(STEPS)
SOURCE, TARGET, EXACT = range(3)  # its columns

BEFORE, NOTHING, AFTER, WITHOUT = range(4)  # the rows of `sums`
_ANY_CHANGE = 1 << 20  # more than any move can change a rack's unevenness
ROUGH_FLOOR = 1e-18  # products of smaller numbers are subnormal in single precision, which is slow
ROUGH_ERROR = 1e-3  # in turns; far more than single precision loses

# The weight of the gap between two kept cards, by (exact cards, at an end, CARDS + the difference
# of their numbers, END + the difference of their places).
WEIGHTS = (3, 2, 2 * CARDS, 28)
BOT_STATE = np.dtype(
    [
        ("weights", np.float64, (2, *WEIGHTS)),  # for counting, and for `strong`
        ("rough_weights", np.float32, WEIGHTS),
        ("sums", np.float64, (4, 3, LANES)),  # by (row, stage, place)
        ("rough_sums", np.float32, (4, 3, LANES)),
        ("prices", np.float64, LANES),  # the promise with the last card priced, at each place
        ("bests", np.float64, CARDS),
        ("promise", np.float64),
        ("last_turns", np.float64),
        ("level", np.int64),
        ("winners", np.int64),  # a bit for each card that goes out
        ("winning_places", np.int64, CARDS),
        ("winning_points", np.int64, CARDS),
        ("drawable", np.int64, CARDS),
        ("rack", np.int64, END + 1),
    ]
)


@tiny
def load_rack(bot: Any, table: Any, seat: int) -> None:
    for place in range(END + 1):
        bot.rack[place] = table.cards[seat, place]


@tiny
def level_at(table: Any, seat: int, turn: int) -> Any:
    return STRONG if turn >= STALL_ROUNDS * table.players else table.levels[seat]


@tiny
def _home(table: Any, card: int) -> Any:
    return np.uint32(SLOTS * card - 1) // np.uint32(table.top) + 1


@inner
def evaluate_rack(bot: Any, table: Any, level: int) -> None:
    if level == NOVICE:
        for place in range(1, END):
            if _home(table, bot.rack[place]) != place:
                bot.level = NOVICE
                return
    bot.level = STRONG if level >= STRONG else CASUAL
    sum_forward(bot, table)
    _sum_backward(bot, table)
    if bot.level == STRONG:
        _find_winners(bot, table)


@inner
def sum_forward(bot: Any, table: Any) -> None:
    before, first = bot.sums[BEFORE], 0 if table.run_rule else len(STEP_TABLE) - 1
    for stage in range(3):
        store(before, (stage,), 0.0)
    before[STEP_TABLE[first, SOURCE], 0] = 1.0
    for index in range(first, len(STEP_TABLE)):
        step = STEP_TABLE[index]
        for j in range(1, END + 1):
            reaching = 0.0
            for i in range(j):
                reaching += before[step[SOURCE], i] * _link(bot, step[EXACT], i, j)
            before[step[TARGET], j] += reaching
    bot.promise = before[RUN_MADE, END]


@inner
def _sum_backward(bot: Any, table: Any) -> None:
    after, last = bot.sums[AFTER], len(STEP_TABLE) - 1
    for stage in range(3):
        store(after, (stage,), 0.0)
    after[RUN_MADE, END] = 1.0
    for index in range(last, -1 if table.run_rule else last - 1, -1):
        step = STEP_TABLE[index]
        for i in range(SLOTS, -1, -1):
            leaving = 0.0
            for j in range(END, i, -1):
                leaving += after[step[TARGET], j] * _link(bot, step[EXACT], i, j)
            after[step[SOURCE], i] += leaving
    through = zeros(after)
    for stage in range(3):
        through += load(bot.sums, (BEFORE, stage)) * load(after, (stage,))
    store(bot.sums, (WITHOUT,), through * -1.0 + bot.promise)


@tiny
def _link(bot: Any, exact: int, i: int, j: int) -> Any:
    weights = bot.weights[np.uint64(bot.level - CASUAL), np.uint64(exact)]
    at_end, numbers = (i == 0) | (j == END), bot.rack[j] - bot.rack[i]
    return weights[np.uint64(at_end), np.uint64(CARDS + numbers), np.uint64(END + j - i)]


@inner
def _find_winners(bot: Any, table: Any) -> None:
    rack, breaks, broken = bot.rack[:], 0, 0
    for place in range(1, SLOTS):
        breaks += rack[place] > rack[place + 1]
        broken = place if rack[place] > rack[place + 1] else broken
    bot.winners = 0
    if breaks > 1:
        return
    for place in range(broken if breaks else 1, broken + 2 if breaks else END):
        old = rack[place]
        for card in range(rack[place - 1] + 1, rack[place + 1]):
            rack[place] = card
            points = going_out_points(table, rack)
            if points > bot.winning_points[card] * (bot.winners >> card & 1):
                bot.winners |= 1 << card
                bot.winning_places[card], bot.winning_points[card] = place, points
        rack[place] = old


@tiny
def _prices(weights: Any, sums: Any, rack: Any, run_rule: bool, card: int) -> Any:
    """The promise with this card at each place; other lanes have the present promise or less."""
    to_made = to_paired = to_none = from_made = from_paired = from_none = zeros(sums)
    for place in range(END + 1):
        at_end, numbers = (place == 0) | (place == END), card - rack[place]
        # A kept card leads to the new one or follows it: the other row is NOTHING.
        before, after = sums[np.uint64(numbers < 0)], sums[np.uint64(1 + (numbers < 0))]
        plain = load(weights, (0, at_end, CARDS + numbers, END - place))
        to_made += plain * before[RUN_MADE, place]
        from_made += plain * after[RUN_MADE, place]
        if run_rule:
            one = load(weights, (1, at_end, CARDS + numbers, END - place))
            two = load(weights, (2, at_end, CARDS + numbers, END - place))
            to_none += plain * before[NO_RUN, place]
            to_paired += one * before[NO_RUN, place]
            to_made += two * before[NO_RUN, place] + one * before[PAIRED, place]
            from_paired += one * after[RUN_MADE, place]
            from_none += two * after[RUN_MADE, place] + one * after[PAIRED, place]
            from_none += plain * after[NO_RUN, place]
    without = load(sums, (WITHOUT,))
    return without + to_made * from_made + to_paired * from_paired + to_none * from_none


@inner
def price(bot: Any, table: Any, card: int) -> Any:
    """Fill `bot.prices` for a card, and give the best of them or else the present promise."""
    prices = _prices(bot.weights[bot.level - CASUAL], bot.sums, bot.rack, table.run_rule, card)
    store(bot.prices, (0,), prices)
    return largest(prices)


@tiny
def count_away(bot: Any) -> int:
    """The cards away of a rack whose sums were made for `casual`."""
    return int(0.99 - math.log(bot.promise) / SLOT_COST)


@tiny
def turns_left(bot: Any, promise: float) -> Any:
    cost = -math.log(promise)
    cost = cost if cost < COST_CAP else COST_CAP
    return bot.last_turns + cost - CURVE * cost * cost


@inner
def _worth_taking(bot: Any, table: Any, unseen: int, turns: float) -> Any:
    """Whether these turns left are no more than the mean after a blind draw.

    Single precision is several times quicker, and settles all but the closest cases.
    """
    count = list_cards(unseen & ~rack_bits(bot.rack), bot.drawable)
    for row in (BEFORE, AFTER, WITHOUT):
        for stage in range(3):
            store(bot.rough_sums, (row, stage), larger(load(bot.sums, (row, stage)), ROUGH_FLOOR))
    for index in range(count):
        card = bot.drawable[index]
        prices = _prices(bot.rough_weights, bot.rough_sums, bot.rack, table.run_rule, card)
        bot.bests[index] = largest(prices)
    margin = _mean_turns(bot, count) - turns
    if abs(margin) > ROUGH_ERROR:
        return margin > 0
    for index in range(count):
        bot.bests[index] = price(bot, table, bot.drawable[index])
    return turns <= _mean_turns(bot, count) + (TIE - 1)


@inner
def _mean_turns(bot: Any, count: int) -> float:
    turns = 0.0
    for index in range(count):
        turns += turns_left(bot, bot.bests[index]) * (~bot.winners >> bot.drawable[index] & 1)
    return turns / count


@inner
def choose(bot: Any, table: Any, card: int, face_up: bool, unseen: int) -> Any:
    """The place for a card in the rack last evaluated, or PASS."""
    if bot.level == NOVICE:
        home = _home(table, card)
        return PASS if _home(table, bot.rack[home]) == home else home
    if bot.level == STRONG and bot.winners >> card & 1:
        return bot.winning_places[card]
    best = price(bot, table, card)
    if bot.level == CASUAL:
        return _casual_place(bot, table, card, face_up, best)
    choice, best = PASS, bot.promise
    for place in range(1, END):
        if bot.prices[place] > best * TIE:
            choice, best = place, bot.prices[place]
    if face_up and choice != PASS and not _worth_taking(bot, table, unseen, turns_left(bot, best)):
        return PASS
    return choice


@inner
def _casual_place(bot: Any, table: Any, card: int, face_up: bool, best_price: float) -> int:
    away = count_away(bot)
    gains = best_price > 0.5 * math.exp(-SLOT_COST * (away - 1))
    if face_up and not gains:
        return PASS
    enough = 0.5 * math.exp(-SLOT_COST * (away - gains))
    choice, best = PASS, _ANY_CHANGE if gains else 0
    for place in range(1, END):
        centre = table.top * (2 * place - 1) + 10  # times 20, as in `bots._casual_key`
        change = abs(20 * card - centre) - abs(20 * bot.rack[place] - centre)
        if bot.prices[place] > enough and change < best:
            choice, best = place, change
    return choice


# Under these costs, every slot to change weighs a millionth.
_COUNTING = GapCosts(0, 0, 0, relief=-SLOT_COST, last_turns=0, pair=0, exact_card=SLOT_COST)


@lru_cache(maxsize=16)
def _gap_weights(costs: GapCosts) -> Any:
    weights = np.zeros(WEIGHTS)
    for exact, at_end, slots in product(range(3), (0, 1), range(END)):
        row = [costs.weight(exact, bool(at_end), slots, width) for width in range(CARDS - 1)]
        weights[exact, at_end, CARDS + 1 :, END + 1 + slots] = row
        weights[exact, at_end, CARDS - 1 : 0 : -1, END - 1 - slots] = row
    return weights


def new_bot_state(rules: Rules, costs: GapCosts | None = None) -> Any:
    """Room for any quick bot to think in. `strong` uses `costs`, or else the variant's own."""
    bot, costs = aligned_records(BOT_STATE)[0], costs or GapCosts.of(rules)
    weights = _gap_weights(costs)
    bot["weights"] = _gap_weights(_COUNTING), weights
    bot["rough_weights"] = weights * (weights > ROUGH_FLOOR)
    bot["last_turns"] = costs.last_turns
    return bot
