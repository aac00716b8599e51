"""The quick bots, and deals and matches played with them.

`evaluate_rack` studies the rack in a bot's state, and `choose` then places any card. They use the
sums of `bots.RackAnalysis`. So does `casual`, to count cards away: when each slot to change weighs
a millionth, the promise is about a millionth to the power of the cards away.
"""

import math
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np

from solitaires.core.compiled import (
    LANES,
    entry,
    flag,
    inner,
    larger,
    largest,
    load,
    store,
    tiny,
    whole,
    zeros,
)
from solitaires.games.racko import bots
from solitaires.games.racko.bots import NO_RUN, PAIRED, RUN_MADE, TIE, GapCosts
from solitaires.games.racko.kernels.table import (
    CARDS,
    END,
    PASS,
    PLAYING,
    SEATS,
    STOCK,
    aligned_records,
    all_cards,
    card_in_hand,
    deal,
    going_out_points,
    list_cards,
    mix_bits,
    move,
    rack_bits,
    random_below,
    score_deal,
)
from solitaires.games.racko.rack import CARD_POINTS, SLOTS, Rules
from solitaires.games.racko.rules import ROUND_LIMIT

NOVICE, CASUAL, STRONG, EXPERT = range(4)
SLOT_COST = math.log(1e6)  # when counting cards away
STEP_TABLE = np.array(bots.STEPS)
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
    return STRONG if turn >= bots.STALL_ROUNDS * table.players else table.levels[seat]


@tiny
def first_step(table: Any) -> int:
    """Without the run rule, only the last of the steps is taken."""
    return 0 if table.run_rule else len(STEP_TABLE) - 1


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
    before, first = bot.sums[BEFORE], first_step(table)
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
    for index in range(last, first_step(table) - 1, -1):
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
    cost = cost if cost < bots.COST_CAP else bots.COST_CAP
    return bot.last_turns + cost - bots.CURVE * cost * cost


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


# Playing. `expert` is too slow for samples, so it has a stand-in: `strong`, with fitted luck in its
# blind draws that wins it as many deals, and a fitted addition to its score when it loses.

OWN_CHOICE = -1  # instead of a place: whatever the seat's bot would do
EARLY_ROUNDS = 16  # the rounds after which racks are looked at

# One deal of an arena.
RESULT = np.dtype(
    [
        *((name, np.int64) for name in ("first", "winner", "turns", "ends_match")),
        *((name, np.int64, SEATS) for name in ("away", "scores", "points")),
        ("away_after", np.int64, (EARLY_ROUNDS, SEATS)),  # by rounds played; 0 once it is over
    ]
)


@entry
def play_on(bot: Any, table: Any, log: Any, until_turn: int, stand_in: bool) -> None:
    """Play until the deal ends, `until_turn` comes, or `expert` must move and has no stand-in."""
    while table.winner == PLAYING and table.turns < until_turn:
        seat = table.mover
        level = level_at(table, seat, table.turns)
        if level == EXPERT and not stand_in:
            return
        load_rack(bot, table, seat)
        evaluate_rack(bot, table, level)
        while table.mover == seat:
            if level == EXPERT and table.holding:
                _bias_draw(bot, table)
            place = choose(bot, table, card_in_hand(table), not table.holding, table.unseen)
            move(table, log, place)


@inner
def _bias_draw(bot: Any, table: Any) -> None:
    """With chance `edge`, draw the better of two cards; the worse, if that is negative.

    The table's random series is not advanced, so moves that are compared meet the same luck.
    """
    bits = np.int64(mix_bits(table.random + np.uint64(table.turns + 1)) >> np.uint64(24))
    if bits >> 20 < abs(table.edge) * (1 << 20):  # the top 20 of these 40 bits are the chance
        stock, last, other = table.cards[STOCK], table.stock_size - 1, bits % table.stock_size
        is_better = _worth(bot, table, stock[other]) > _worth(bot, table, stock[last])
        if is_better == (table.edge > 0):
            stock[last], stock[other] = stock[other], stock[last]


@tiny
def _worth(bot: Any, table: Any, card: int) -> Any:
    return np.inf if bot.winners >> card & 1 else price(bot, table, card)


@inner
def score_with_stand_ins(table: Any) -> int:
    """As `score_deal`. A stand-in that lost scores for `extra_cards` more, on average."""
    for seat in range(table.players):
        if table.levels[seat] == EXPERT and seat != table.winner:
            cards = np.floor(table.extra_cards + random_below(table, whole(1024)) / 1024)
            table.scores[seat] += CARD_POINTS * int(cards)
    return score_deal(table)


@inner
def count_all_away(bot: Any, table: Any, away: Any) -> None:
    for seat in range(table.players):
        load_rack(bot, table, seat)
        bot.level = CASUAL
        sum_forward(bot, table)
        away[seat] = count_away(bot)


@entry
def play_deals(bot: Any, table: Any, log: Any, results: Any, done: int, place: int) -> int:
    """Fill `results` from `done` on, and give how many are now done.

    It stops early whenever `expert` is to move. Call it again with the place chosen.
    """
    if place != OWN_CHOICE:
        move(table, log, place)
    while done < len(results):
        result, rounds = results[done], table.turns // table.players
        if table.winner != PLAYING:
            _finish(bot, table, result)
            deal(table)
            done += 1
            continue
        if table.turns % table.players == 0 and rounds < EARLY_ROUNDS:
            count_all_away(bot, table, result.away_after[rounds])
        until_turn = (rounds + 1) * table.players
        play_on(bot, table, log, until_turn, flag(False))
        if table.winner == PLAYING and table.turns < until_turn:
            break
    return done


@inner
def _finish(bot: Any, table: Any, result: Any) -> None:
    result.first, result.winner, result.turns = table.first, table.winner, table.turns
    count_all_away(bot, table, result.away[:])
    for seat in range(table.players):
        result.points[seat] = -table.scores[seat]
    result.ends_match = score_deal(table) >= table.target or table.single
    for seat in range(table.players):
        result.points[seat] += table.scores[seat]
        result.scores[seat] = table.scores[seat]
        table.scores[seat] *= not result.ends_match


@entry
def play_alone(bot: Any, table: Any, turns: Any) -> None:
    """Count the turns that racks take alone. Each card offered is any of those outside the rack."""
    rack, deck, everything = bot.rack[:], table.deck[:], all_cards(table)
    for game in range(len(turns)):
        deal(table)
        for place in range(END + 1):
            rack[place] = deck[place - 1] if 0 < place < END else table.cards[0, place]
        while not going_out_points(table, rack) and turns[game] < ROUND_LIMIT:
            evaluate_rack(bot, table, level_at(table, whole(0), turns[game] * table.players))
            turns[game] += 1
            for face_up in (True, False):
                index = SLOTS + random_below(table, table.top - SLOTS)
                place = choose(bot, table, deck[index], face_up, everything)
                if place != PASS:
                    deck[index], rack[place] = rack[place], deck[index]
                    break


def seat_stand_ins(tables: Any, rules: Rules) -> None:
    fitted = bots.load_weights("stand_in")[bots.stand_in_key(rules)]
    tables["edge"], tables["extra_cards"] = fitted["edge"], fitted["extra_cards"]
