"""The quick bots. `study` looks at the rack in `mind.rack`; `choose` then decides on any card.

`strong.Plan`'s sums serve `casual` too. Where each slot to change weighs a millionth, a rack's
promise is a small number times a millionth to the power of its cards away.
"""

import math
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
from solitaires.games.racko.bots import PATIENCE
from solitaires.games.racko.kernels.table import (
    CARDS,
    END,
    PASS,
    going_out_points,
    list_cards,
    rack_bits,
)
from solitaires.games.racko.rack import SLOTS
from solitaires.games.racko.strong import COST_CAP, CURVE, NO_RUN, PAIRED, RUN_MADE, STEPS, TIE

NOVICE, CASUAL, STRONG, EXPERT = range(4)
SLOT_COST = math.log(1e6)  # when counting cards away
STEP_TABLE = np.array(STEPS)

BEFORE, NOTHING, AFTER, WITHOUT = range(4)  # the rows of `sums`
ROUGH_FLOOR = 1e-18  # products of smaller numbers are subnormal in single precision, which is slow
ROUGH_ERROR = 1e-3  # in turns; far more than single precision loses

# The weight of the gap between two kept cards, by (exact cards, at an end, CARDS + the difference
# of their numbers, END + the difference of their places).
WEIGHTS = (3, 2, 2 * CARDS, 28)
MIND = np.dtype(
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
def pick_up(mind: Any, table: Any, seat: int) -> None:
    for place in range(END + 1):
        mind.rack[place] = table.cards[seat, place]


@tiny
def level_at(table: Any, seat: int, turn: int) -> Any:
    return STRONG if turn >= PATIENCE * table.players else table.levels[seat]


@tiny
def _home(table: Any, card: int) -> Any:
    return np.uint32(SLOTS * card - 1) // np.uint32(table.top) + 1


@inner
def study(mind: Any, table: Any, level: int) -> None:
    if level == NOVICE:
        for place in range(1, END):
            if _home(table, mind.rack[place]) != place:
                mind.level = NOVICE
                return
    mind.level = STRONG if level >= STRONG else CASUAL
    sum_forward(mind, table)
    _sum_backward(mind, table)
    if mind.level == STRONG:
        _find_winners(mind, table)


@inner
def sum_forward(mind: Any, table: Any) -> None:
    before, first = mind.sums[BEFORE], 0 if table.run_rule else len(STEP_TABLE) - 1
    for stage in range(3):
        store(before, (stage,), 0.0)
    before[STEP_TABLE[first, 0], 0] = 1.0
    for index in range(first, len(STEP_TABLE)):
        step = STEP_TABLE[index]
        for j in range(1, END + 1):
            reaching = 0.0
            for i in range(j):
                reaching += before[step[0], i] * _link(mind, step[2], i, j)
            before[step[1], j] += reaching
    mind.promise = before[RUN_MADE, END]


@inner
def _sum_backward(mind: Any, table: Any) -> None:
    after, last = mind.sums[AFTER], len(STEP_TABLE) - 1
    for stage in range(3):
        store(after, (stage,), 0.0)
    after[RUN_MADE, END] = 1.0
    for index in range(last, -1 if table.run_rule else last - 1, -1):
        step = STEP_TABLE[index]
        for i in range(SLOTS, -1, -1):
            leaving = 0.0
            for j in range(END, i, -1):
                leaving += after[step[1], j] * _link(mind, step[2], i, j)
            after[step[0], i] += leaving
    through = zeros(after)
    for stage in range(3):
        through += load(mind.sums, (BEFORE, stage)) * load(after, (stage,))
    store(mind.sums, (WITHOUT,), through * -1.0 + mind.promise)


@tiny
def _link(mind: Any, exact: int, i: int, j: int) -> Any:
    weights = mind.weights[np.uint64(mind.level - CASUAL), np.uint64(exact)]
    at_end, numbers = (i == 0) | (j == END), mind.rack[j] - mind.rack[i]
    return weights[np.uint64(at_end), np.uint64(CARDS + numbers), np.uint64(END + j - i)]


@inner
def _find_winners(mind: Any, table: Any) -> None:
    rack, breaks, broken = mind.rack[:], 0, 0
    for place in range(1, SLOTS):
        breaks += rack[place] > rack[place + 1]
        broken = place if rack[place] > rack[place + 1] else broken
    mind.winners = 0
    if breaks > 1:
        return
    for place in range(broken if breaks else 1, broken + 2 if breaks else END):
        old = rack[place]
        for card in range(rack[place - 1] + 1, rack[place + 1]):
            rack[place] = card
            points = going_out_points(table, rack)
            if points > mind.winning_points[card] * (mind.winners >> card & 1):
                mind.winners |= 1 << card
                mind.winning_places[card], mind.winning_points[card] = place, points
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
def price(mind: Any, table: Any, card: int) -> Any:
    """Fill `mind.prices` for a card, and give the best of them or else the present promise."""
    prices = _prices(mind.weights[mind.level - CASUAL], mind.sums, mind.rack, table.run_rule, card)
    store(mind.prices, (0,), prices)
    return largest(prices)


@tiny
def counted_away(mind: Any) -> int:
    """Of a rack that `casual` has studied."""
    return int(0.99 - math.log(mind.promise) / SLOT_COST)


@tiny
def turns_left(mind: Any, promise: float) -> Any:
    cost = -math.log(promise)
    cost = cost if cost < COST_CAP else COST_CAP
    return mind.last_turns + cost - CURVE * cost * cost


@inner
def _worth_taking(mind: Any, table: Any, live: int, turns: float) -> Any:
    """Whether these turns left are no more than the mean after a blind draw.

    Single precision is several times quicker, and settles all but the closest cases.
    """
    count = list_cards(live & ~rack_bits(mind.rack), mind.drawable)
    for row in (BEFORE, AFTER, WITHOUT):
        for stage in range(3):
            store(mind.rough_sums, (row, stage), larger(load(mind.sums, (row, stage)), ROUGH_FLOOR))
    for index in range(count):
        card = mind.drawable[index]
        prices = _prices(mind.rough_weights, mind.rough_sums, mind.rack, table.run_rule, card)
        mind.bests[index] = largest(prices)
    margin = _mean_turns(mind, count) - turns
    if abs(margin) > ROUGH_ERROR:
        return margin > 0
    for index in range(count):
        mind.bests[index] = price(mind, table, mind.drawable[index])
    return turns <= _mean_turns(mind, count) + (TIE - 1)


@inner
def _mean_turns(mind: Any, count: int) -> float:
    turns = 0.0
    for index in range(count):
        turns += turns_left(mind, mind.bests[index]) * (~mind.winners >> mind.drawable[index] & 1)
    return turns / count


@inner
def choose(mind: Any, table: Any, card: int, face_up: bool, live: int) -> Any:
    """The place for a card in the rack last studied, or PASS."""
    if mind.level == NOVICE:
        home = _home(table, card)
        return PASS if _home(table, mind.rack[home]) == home else home
    if mind.level == STRONG and mind.winners >> card & 1:
        return mind.winning_places[card]
    best = price(mind, table, card)
    if mind.level == CASUAL:
        return _casual_place(mind, table, card, face_up, best)
    choice, best = PASS, mind.promise
    for place in range(1, END):
        if mind.prices[place] > best * TIE:
            choice, best = place, mind.prices[place]
    if face_up and choice != PASS and not _worth_taking(mind, table, live, turns_left(mind, best)):
        return PASS
    return choice


@inner
def _casual_place(mind: Any, table: Any, card: int, face_up: bool, best_price: float) -> int:
    away = counted_away(mind)
    gains = best_price > 0.5 * math.exp(-SLOT_COST * (away - 1))
    if face_up and not gains:
        return PASS
    enough = 0.5 * math.exp(-SLOT_COST * (away - gains))
    choice, best = PASS, 1 << 20 if gains else 0
    for place in range(1, END):
        centre = table.top * (2 * place - 1) + 10
        change = abs(20 * card - centre) - abs(20 * mind.rack[place] - centre)
        if mind.prices[place] > enough and change < best:
            choice, best = place, change
    return choice
