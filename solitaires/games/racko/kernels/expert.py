"""The `expert` bot: a network rates the table as each move would leave it.

Its first stage is sixteen of `strong`'s promises at once, each with learned gap weights that
depend on how many of a gap's cards can still be drawn. With those it sees how close the opponents
look and how much the next player may want the discard. It gives two ratings, the chance to go out
first and the points to expect, and `brain.greed` says how much the second counts.
"""

import math
from typing import Any

import numpy as np

from solitaires.core.compiled import (
    LANES,
    entry,
    flag,
    inner,
    larger,
    load,
    root,
    store,
    tiny,
    total,
    whole,
    zeros,
)
from solitaires.games.racko.kernels.quick import (
    STEP_TABLE,
    STRONG,
    WITHOUT,
    pick_up,
    price,
    study,
)
from solitaires.games.racko.kernels.reading import BANDS, dense, read, suits
from solitaires.games.racko.kernels.table import (
    CARDS,
    END,
    PASS,
    ascending_start,
    card_in_hand,
    list_cards,
    longest_run,
    rack_bits,
)
from solitaires.games.racko.strong import NO_RUN, PAIRED, RUN_MADE

VARIETIES = 5  # of gap: plain, then needing one or two exact cards that are gone or are not
MOVE_INPUTS, TABLE_INPUTS, HIDDEN = LANES + 8, 16, 64
POINTS_UNIT = 100
FLOOR = 1e-12  # under every sum, so that products stay clear of subnormal numbers

BRAIN = np.dtype(
    [
        # Fitted. A gap weighs its entry by (variety, at the front, inside or at the back, slots,
        # 1 + numbers to spare) times its entry by (variety, slots, drawable numbers).
        ("by_spare", np.float32, (VARIETIES, 3, END, CARDS, LANES)),
        ("by_drawable", np.float32, (VARIETIES, END, CARDS, LANES)),
        ("table_layer", np.float32, (TABLE_INPUTS + 1, HIDDEN)),
        # Its bias is the table layer's output.
        ("move_layer", np.float32, (MOVE_INPUTS + 1, HIDDEN)),
        ("last_layer", np.float32, (2, HIDDEN + LANES)),  # by rating; the bias follows the weights
        # Found as it thinks.
        ("before", np.float32, (3, END + 1, LANES)),
        ("after", np.float32, (3, END + 1, LANES)),
        ("hidden", np.float32, HIDDEN),
        ("table_inputs", np.float32, TABLE_INPUTS),
        ("move_inputs", np.float32, 2 * LANES),
        ("wants", np.float32, CARDS),
        ("refusals", np.float32, CARDS),
        ("drawable_below", np.int64, CARDS),
        ("cards", np.int64, CARDS),
        ("rated", np.float64, 2),  # the last move rated
        ("best", np.float64, 2),  # the best use of the last card
        ("expected", np.float64, 2),  # the move chosen; for a draw, the mean over the cards
        ("drawable", np.int64),
        ("greed", np.float64),
    ]
)


@tiny
def gap_entries(brain: Any, step: int, i: int, j: int, low: int, high: int) -> Any:
    """Where the weights are of the gap from card `low` at place i to card `high` at place j."""
    slots, variety = j - i - 1, 0
    spare = high - low - slots
    if STEP_TABLE[step, 2]:
        exact = STEP_TABLE[step, 2]
        wanted = (1 << exact) - 1
        above = STEP_TABLE[step, 1] != PAIRED and brain.drawable >> (low + 1) & wanted == wanted
        under = STEP_TABLE[step, 0] != PAIRED and brain.drawable << exact >> high & wanted == wanted
        variety = 2 * exact - 1 + (above or under)
    drawable = brain.drawable_below[np.uint64(high)] - brain.drawable_below[np.uint64(low + 1)]
    where = 0 if i == 0 else 1 + (j == END)
    return (variety, where, slots, spare * (spare > 0)), (variety, slots, drawable * (drawable > 0))


@tiny
def gap(brain: Any, step: int, i: int, j: int, low: int, high: int) -> Any:
    by_spare, by_drawable = gap_entries(brain, step, i, j, low, high)
    return load(brain.by_spare, by_spare) * load(brain.by_drawable, by_drawable)


@tiny
def first_step(table: Any) -> int:
    return 0 if table.run_rule else len(STEP_TABLE) - 1


@inner
def note_drawable(brain: Any, drawable: int) -> None:
    brain.drawable, count = drawable, 0
    for card in range(CARDS):
        brain.drawable_below[card] = count
        count += drawable >> card & 1


@inner
def sum_chains(brain: Any, table: Any, rack: Any) -> None:
    for stage in range(3):
        for place in range(END + 1):
            store(brain.before, (stage, place), 0.0)
            store(brain.after, (stage, place), 0.0)
    store(brain.before, (NO_RUN if table.run_rule else RUN_MADE, 0), 1.0)
    store(brain.after, (RUN_MADE, END), 1.0)
    for step in range(first_step(table), len(STEP_TABLE)):
        back = len(STEP_TABLE) - 1 - step + first_step(table)
        for j in range(1, END + 1):
            i = END - j
            ahead, behind = (STEP_TABLE[step, 1], j), (STEP_TABLE[back, 0], i)
            reaching = load(brain.before, ahead) + _reaching(brain, rack, step, j, rack[j])
            leaving = load(brain.after, behind) + _leaving(brain, rack, back, i, rack[i])
            store(brain.before, ahead, larger(reaching, FLOOR))
            store(brain.after, behind, larger(leaving, FLOOR))


@inner
def _reaching(brain: Any, rack: Any, step: int, place: int, card: int) -> Any:
    lanes = zeros(brain.before)
    for i in range(place):
        weight = gap(brain, step, i, place, rack[i], card)
        lanes += weight * load(brain.before, (STEP_TABLE[step, 0], i))
    return lanes


@inner
def _leaving(brain: Any, rack: Any, step: int, place: int, card: int) -> Any:
    lanes = zeros(brain.after)
    for j in range(place + 1, END + 1):
        weight = gap(brain, step, place, j, card, rack[j])
        lanes += weight * load(brain.after, (STEP_TABLE[step, 1], j))
    return lanes


@inner
def _promises(brain: Any, table: Any, rack: Any, place: int, card: int) -> Any:
    promises = load(brain.before, (RUN_MADE, END))
    if place == PASS:
        return promises
    for stage in range(NO_RUN if table.run_rule else RUN_MADE, 3):
        reaching = leaving = zeros(brain.before)
        for step in range(first_step(table), len(STEP_TABLE)):
            if STEP_TABLE[step, 1] == stage:
                reaching += _reaching(brain, rack, step, place, card)
            if STEP_TABLE[step, 0] == stage:
                leaving += _leaving(brain, rack, step, place, card)
        through = load(brain.before, (stage, place)) * load(brain.after, (stage, place))
        promises = promises + through * -1.0 + reaching * leaving
    return promises


@tiny
def scaled(promises: Any) -> Any:
    """Eighth roots, about zero."""
    return root(root(root(larger(promises, FLOOR)))) * 3.0 + -2.0


@inner
def rate(brain: Any, table: Any, rack: Any, place: int, card: int) -> Any:
    """Put the card at a place, or discard it: fill `brain.rated`, and give the move's worth."""
    inputs = brain.move_inputs
    store(inputs, (0,), scaled(_promises(brain, table, rack, place, card)))
    old = rack[place]
    discarded, rack[place] = (card, old) if place == PASS else (old, card)
    start = mended = ascending_start(rack)
    while mended < END - 1 and (mended <= start + 1 or rack[mended] < rack[mended + 1]):
        mended += 1
    inputs[LANES], inputs[LANES + 1] = start / 4 - 1, mended / 4 - 1
    inputs[LANES + 2] = (longest_run(rack) - 2) / 2
    inputs[LANES + 3] = rack[start] * (1 / table.top) - start * (1 / END)
    rack[place] = old
    inputs[LANES + 4], inputs[LANES + 5] = brain.wants[discarded], brain.refusals[discarded]
    inputs[LANES + 6] = abs(discarded * (4 / table.top) - 2) - 1
    inputs[LANES + 7] = brain.wants[discarded] * brain.table_inputs[1]
    dense(brain.move_layer[:], inputs[:], brain.hidden[:], np.float64(0))
    for rating in range(2):
        lanes = zeros(brain.hidden)
        for first in range(0, HIDDEN, LANES):
            lanes += load(brain.hidden, (first,)) * load(brain.last_layer, (rating, first))
        brain.rated[rating] = total(lanes) + brain.last_layer[rating, HIDDEN]
    brain.rated[0] = 1 / (1 + math.exp(-brain.rated[0]))
    return _worth(brain, brain.rated)


@tiny
def _worth(brain: Any, ratings: Any) -> Any:
    return (1 - brain.greed) * ratings[0] + brain.greed * ratings[1]


@tiny
def _sensible(mind: Any, place: int, best_price: float) -> Any:
    if place == PASS:
        return mind.promise > 0.45 * best_price
    kept = mind.prices[place] > 1.1 * mind.sums[WITHOUT, 0, place]
    return kept and mind.prices[place] > 0.45 * best_price


@inner
def _best_use(brain: Any, mind: Any, table: Any, card: int, may_pass: bool, hasty: bool) -> Any:
    """The best place for a card, with its ratings in `brain.best`.

    In haste, places are rated only where `strong` sees some sense in the card.
    """
    if mind.winners >> card & 1:
        brain.best[0], brain.best[1] = 1.0, mind.winning_points[card] / POINTS_UNIT
        return mind.winning_places[card]
    choice, best, best_price = PASS, -math.inf, price(mind, table, card)
    for place in range(PASS if may_pass else 1, END):
        if not hasty or _sensible(mind, place, best_price):
            worth = rate(brain, table, mind.rack[:], place, card)
            if worth > best:
                choice, best = place, worth
                brain.best[0], brain.best[1] = brain.rated[0], brain.rated[1]
    return choice


@inner
def _read_table(brain: Any, readers: Any, table: Any, log: Any) -> None:
    inputs, weakness = brain.table_inputs, 0
    store(inputs, (0,), 0.0)
    for later in range(table.players - 1):
        seat = (table.mover + 1 + later) % table.players
        read(readers, table, log, seat)
        for band in range(BANDS):
            chance = readers[seat].bands[band]
            inputs[3 * later] += chance * (band - 7) / 4
            inputs[3 * later + 1] += chance * 2 * (band < 6)
            inputs[3 * later + 2] += chance * 4 * (band < 4)
        weakness += STRONG - table.levels[seat] if table.levels[seat] < STRONG else 0
    rounds = table.turns // table.players
    inputs[9], inputs[10] = table.stock_size / 10 - 1, brain.drawable_below[CARDS - 1] / 15 - 2
    inputs[11], inputs[12] = rounds / 6 - 1 if rounds < 18 else 2, table.reshuffles > 0
    inputs[13], inputs[14], inputs[15] = brain.greed, table.bonus, weakness / (table.players - 1)
    bias = brain.move_layer[MOVE_INPUTS]
    dense(brain.table_layer[:], inputs[:], bias, -math.inf)
    _read_wants(brain, readers[(table.mover + 1) % table.players], table, log)


@inner
def _read_wants(brain: Any, reader: Any, table: Any, log: Any) -> None:
    """How well each card suits the next player's doubtful slots, and is like one it refused."""
    for card in range(1, table.top + 1):
        brain.wants[card] = brain.refusals[card] = 0.0
    for place in range(1, END):
        for card in range(1, table.top + 1 if reader.doubts[place] > 0.02 else 0):
            brain.wants[card] += reader.doubts[place] * suits(reader, place, card)
    freshness = 1.0
    for index in range(table.turns + 1 - table.players, -1, -table.players):
        turn = log[index]
        for card in range(1, table.top + 1 if not turn.took else 0):
            distance = abs(card - turn.offered)
            if turn.place == PASS and abs(card - turn.discarded) < distance:
                distance = abs(card - turn.discarded)
            likeness = freshness * (1 - distance / 6)
            brain.refusals[card] = (
                likeness if likeness > brain.refusals[card] else brain.refusals[card]
            )
        freshness *= 0.95 if turn.place == PASS else 0.85


@entry
def decide(brain: Any, readers: Any, mind: Any, table: Any, log: Any) -> Any:
    """The mover's place for the card in hand, or PASS. No hidden card is looked at."""
    pick_up(mind, table, table.mover)
    study(mind, table, whole(STRONG))
    note_drawable(brain, table.live & ~rack_bits(mind.rack))
    sum_chains(brain, table, mind.rack[:])
    _read_table(brain, readers, table, log)
    card, yes, no = card_in_hand(table), flag(True), flag(False)
    choice = _best_use(brain, mind, table, card, table.holding, no)
    brain.expected[0], brain.expected[1] = brain.best[0], brain.best[1]
    if table.holding or mind.winners >> card & 1:
        return choice
    count, chance, points = list_cards(brain.drawable, brain.cards), 0.0, 0.0
    for index in range(count):
        _best_use(brain, mind, table, brain.cards[index], yes, yes)
        chance += brain.best[0] / count
        points += brain.best[1] / count
    if _worth(brain, brain.expected) > _worth(brain, (chance, points)):
        return choice
    brain.expected[0], brain.expected[1] = chance, points
    return PASS
