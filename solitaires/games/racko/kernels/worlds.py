"""Worlds: the hidden cards dealt again, so that each opponent is as far along as it looks.

Each opponent draws targets from its reader's bands. Hidden cards are then swapped, at first only
towards the slots that usually hold them, and then also only so that no target gets further away.
"""

from typing import Any

import numpy as np

from solitaires.core.compiled import flag, inner, tiny, whole
from solitaires.games.racko.kernels.quick import (
    CASUAL,
    STRONG,
    counted_away,
    pick_up,
    sum_forward,
    turns_left,
)
from solitaires.games.racko.kernels.reading import AWAY, BANDS, TURNS
from solitaires.games.racko.kernels.table import (
    CARDS,
    END,
    SEATS,
    STOCK,
    below,
    going_out_points,
    list_cards,
    shuffle,
)

SETTLING_SWAPS = 30  # tried for each hidden slot, before targets count
MATCHING_SWAPS = 120  # and at most, after
TOLERANCE = 0.35  # in bands
BAND_WIDTH, FIRST_BAND = 0.8, -3.8  # in turns left, less `last_turns`
GONE_OUT = 100.0  # the miss of a rack that would have ended the deal

WORLD = np.dtype(
    [
        # The hidden spots of `table.cards`, in groups that came from one shuffle.
        *((name, np.int64, CARDS) for name in ("rows", "columns", "group_starts", "group_sizes")),
        ("slots", np.int64, CARDS),  # those spots that are in racks
        ("slot_count", np.int64),
        ("targets", np.float64, (SEATS, 2)),
        ("misses", np.float64, SEATS + 1),
    ]
)


@tiny
def _chance(table: Any) -> float:
    return below(table, whole(1 << 30)) / (1 << 30)


@inner
def deal_hidden(world: Any, readers: Any, mind: Any, table: Any, viewer: int) -> None:
    """Deal again what the viewer has not seen. The readers have read this position."""
    _scatter(world, table, viewer)
    for row in range(SEATS + 1):
        world.misses[row] = 0.0
    for _ in range(SETTLING_SWAPS * world.slot_count):
        _try_swap(world, readers, mind, table, flag(False))
    for seat in range(table.players):
        if seat != viewer:
            _draw_targets(readers[seat], table, world.targets[seat])
            world.misses[seat] = _miss(world, mind, table, seat, np.float64(GONE_OUT))
    for _ in range(MATCHING_SWAPS * world.slot_count):
        if world.misses[0] + world.misses[1] + world.misses[2] + world.misses[3] == 0:
            break
        _try_swap(world, readers, mind, table, flag(True))


@tiny
def _draw_targets(reader: Any, table: Any, targets: Any) -> None:
    """One quantile serves both measures, so that some rack can meet the two."""
    quantile = _chance(table)
    for measure in range(2):
        band, left = 0, quantile
        while left > reader.bands[measure * BANDS + band] and band < BANDS - 1:
            left -= reader.bands[measure * BANDS + band]
            band += 1
        targets[measure] = band + (_chance(table) if measure == TURNS else 0.5)


@inner
def _scatter(world: Any, table: Any, viewer: int) -> None:
    """Each group is sorted before it is shuffled, so that nothing of its old order is left."""
    count = world.slot_count = 0
    for origin in range(table.reshuffles + 1):
        start, cards = count, 0
        for row in range(SEATS + 1):
            for column in range(table.stock_size if row == STOCK else END):
                if _hidden_origin(table, viewer, row, column) == origin:
                    world.rows[count], world.columns[count] = row, column
                    world.slots[world.slot_count] = count
                    world.slot_count += row != STOCK
                    cards |= 1 << table.cards[row, column]
                    count += 1
        shuffle(table, table.deck[:], list_cards(cards, table.deck))
        for spot in range(start, count):
            table.cards[world.rows[spot], world.columns[spot]] = table.deck[spot - start]
            world.group_starts[spot], world.group_sizes[spot] = start, count - start


@tiny
def _hidden_origin(table: Any, viewer: int, row: int, column: int) -> Any:
    """The shuffle from which a spot's card came; negative if the viewer knows it."""
    if row == STOCK:
        in_hand = table.holding and table.mover == viewer and column == table.stock_size - 1
        return -1 if in_hand else table.reshuffles
    if row == viewer or row >= table.players or column == 0:
        return -1
    return table.origins[row, column]


@tiny
def _affinity(readers: Any, row: int, column: int, card: int) -> Any:
    if row == STOCK:
        return 1.0
    return readers[row].affinity[readers[row].kinds[column], column, card]


@tiny
def _try_swap(world: Any, readers: Any, mind: Any, table: Any, matching: bool) -> None:
    one = world.slots[below(table, world.slot_count)]
    row, column = world.rows[one], world.columns[one]
    if matching and world.misses[row] == 0:
        return
    other = world.group_starts[one] + below(table, world.group_sizes[one])
    other_row, other_column = world.rows[other], world.columns[other]
    card, other_card = table.cards[row, column], table.cards[other_row, other_column]
    old = _affinity(readers, row, column, card)
    old *= _affinity(readers, other_row, other_column, other_card)
    new = _affinity(readers, row, column, other_card)
    new *= _affinity(readers, other_row, other_column, card)
    if new < old * _chance(table):
        return
    table.cards[row, column], table.cards[other_row, other_column] = other_card, card
    if matching and not _no_further(world, mind, table, row, other_row):
        table.cards[row, column], table.cards[other_row, other_column] = card, other_card


@inner
def _no_further(world: Any, mind: Any, table: Any, row: int, other_row: int) -> bool:
    """Whether two racks now miss their targets by no more than before; if so, note by how much."""
    allowed = world.misses[row] + world.misses[other_row] * (other_row != row)
    miss = other_miss = spent = _miss(world, mind, table, row, allowed)
    if other_row != row and spent <= allowed:
        other_miss = 0.0
        if other_row != STOCK:
            other_miss = _miss(world, mind, table, other_row, allowed - spent)
        spent += other_miss
    if spent > allowed:
        return False
    world.misses[row], world.misses[other_row] = miss, other_miss
    return True


@inner
def standing(mind: Any, table: Any, seat: int, measure: int) -> Any:
    """Where a rack lies among the bands of a measure."""
    pick_up(mind, table, seat)
    mind.level = STRONG if measure == TURNS else CASUAL
    sum_forward(mind, table)
    if measure == AWAY:
        return counted_away(mind) + 0.5
    return (turns_left(mind, mind.promise) - mind.last_turns - FIRST_BAND) / BAND_WIDTH


@inner
def _miss(world: Any, mind: Any, table: Any, seat: int, allowed: float) -> Any:
    """How far a rack is from its targets; past `allowed`, only some figure past it.

    For `strong`, matching turns left gets cards away right too. For weaker bots it does not.
    """
    if going_out_points(table, table.cards[seat]):
        return GONE_OUT
    misses = 0.0
    for measure in range(1 if table.levels[seat] >= STRONG else 2):
        miss = abs(standing(mind, table, seat, measure) - world.targets[seat, measure])
        misses += miss if miss > TOLERANCE else 0.0
        if misses > allowed:
            break
    return misses
