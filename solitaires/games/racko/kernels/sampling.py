"""Samples: the hidden cards are dealt again, as a *world*, which is played out after each move.

In a world, each opponent is as far along as it looks. It draws targets from its model's bands.
Hidden cards are then swapped: at first towards the slots that usually hold them, and after that
only if no rack gets further from its targets.
"""

from typing import Any

import numpy as np

from solitaires.core.compiled import entry, flag, inner, tiny, whole
from solitaires.games.racko.kernels.opponents import AWAY, BANDS, TURNS
from solitaires.games.racko.kernels.play import (
    OWN_CHOICE,
    count_all_away,
    play_on,
    score_with_stand_ins,
)
from solitaires.games.racko.kernels.quick import (
    CASUAL,
    STRONG,
    count_away,
    load_rack,
    sum_forward,
    turns_left,
)
from solitaires.games.racko.kernels.table import (
    CARDS,
    END,
    LOG_LENGTH,
    PLAYING,
    SEATS,
    STOCK,
    deal,
    going_out_points,
    list_cards,
    move,
    random_below,
    shuffle,
)

SETTLING_SWAPS = 30  # tried for each hidden slot, before targets count
MATCHING_SWAPS = 120  # and at most, after
TOLERANCE = 0.35  # in bands
BAND_WIDTH, FIRST_BAND = 0.8, -3.8  # in turns left, less `last_turns`
GONE_OUT = 100.0  # the miss of a rack that would have ended the deal

WORLD = np.dtype(
    [
        # The hidden cells of `table.cards`, in groups that came from one shuffle.
        *((name, np.int64, CARDS) for name in ("rows", "columns", "group_starts", "group_sizes")),
        ("slots", np.int64, CARDS),  # those cells that are in racks
        ("slot_count", np.int64),
        ("targets", np.float64, (SEATS, 2)),
        ("misses", np.float64, SEATS + 1),
    ]
)


@tiny
def _uniform(table: Any) -> float:
    return random_below(table, whole(1 << 30)) / (1 << 30)


@inner
def deal_hidden(world: Any, models: Any, bot: Any, table: Any, viewer: int) -> None:
    """Deal again what the viewer has not seen. The models have read this position."""
    _scatter(world, table, viewer)
    for row in range(SEATS + 1):
        world.misses[row] = 0.0
    for _ in range(SETTLING_SWAPS * world.slot_count):
        _try_swap(world, models, bot, table, flag(False))
    for seat in range(table.players):
        if seat != viewer:
            _draw_targets(models[seat], table, world.targets[seat])
            world.misses[seat] = _miss(world, bot, table, seat, np.float64(GONE_OUT))
    for _ in range(MATCHING_SWAPS * world.slot_count):
        if world.misses[0] + world.misses[1] + world.misses[2] + world.misses[3] == 0:
            break
        _try_swap(world, models, bot, table, flag(True))


@tiny
def _draw_targets(model: Any, table: Any, targets: Any) -> None:
    """One quantile serves both measures, so that some rack can meet the two."""
    quantile = _uniform(table)
    for measure in range(2):
        band, left = 0, quantile
        while left > model.bands[measure * BANDS + band] and band < BANDS - 1:
            left -= model.bands[measure * BANDS + band]
            band += 1
        targets[measure] = band + (_uniform(table) if measure == TURNS else 0.5)


@inner
def _scatter(world: Any, table: Any, viewer: int) -> None:
    """Shuffle the hidden cards. Each group is sorted first, so that its true order cannot leak."""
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
        for cell in range(start, count):
            table.cards[world.rows[cell], world.columns[cell]] = table.deck[cell - start]
            world.group_starts[cell], world.group_sizes[cell] = start, count - start


@tiny
def _hidden_origin(table: Any, viewer: int, row: int, column: int) -> Any:
    """The shuffle from which a cell's card came; negative if the viewer knows it."""
    if row == STOCK:
        in_hand = table.holding and table.mover == viewer and column == table.stock_size - 1
        return -1 if in_hand else table.reshuffles
    if row == viewer or row >= table.players or column == 0:
        return -1
    return table.origins[row, column]


@tiny
def _affinity(models: Any, row: int, column: int, card: int) -> Any:
    if row == STOCK:
        return 1.0
    return models[row].affinity[models[row].kinds[column], column, card]


@tiny
def _try_swap(world: Any, models: Any, bot: Any, table: Any, matching: bool) -> None:
    one = world.slots[random_below(table, world.slot_count)]
    row, column = world.rows[one], world.columns[one]
    if matching and world.misses[row] == 0:
        return
    other = world.group_starts[one] + random_below(table, world.group_sizes[one])
    other_row, other_column = world.rows[other], world.columns[other]
    card, other_card = table.cards[row, column], table.cards[other_row, other_column]
    old = _affinity(models, row, column, card)
    old *= _affinity(models, other_row, other_column, other_card)
    new = _affinity(models, row, column, other_card)
    new *= _affinity(models, other_row, other_column, card)
    if new < old * _uniform(table):
        return
    table.cards[row, column], table.cards[other_row, other_column] = other_card, card
    if matching and not _accept_swap(world, bot, table, row, other_row):
        table.cards[row, column], table.cards[other_row, other_column] = card, other_card


@inner
def _accept_swap(world: Any, bot: Any, table: Any, row: int, other_row: int) -> bool:
    """Whether two racks now miss their targets by no more than before; if so, note by how much."""
    allowed = world.misses[row] + world.misses[other_row] * (other_row != row)
    miss = other_miss = spent = _miss(world, bot, table, row, allowed)
    if other_row != row and spent <= allowed:
        other_miss = 0.0
        if other_row != STOCK:
            other_miss = _miss(world, bot, table, other_row, allowed - spent)
        spent += other_miss
    if spent > allowed:
        return False
    world.misses[row], world.misses[other_row] = miss, other_miss
    return True


@inner
def band_of(bot: Any, table: Any, seat: int, measure: int) -> Any:
    """Where a rack lies among the bands of a measure."""
    load_rack(bot, table, seat)
    bot.level = STRONG if measure == TURNS else CASUAL
    sum_forward(bot, table)
    if measure == AWAY:
        return count_away(bot) + 0.5
    return (turns_left(bot, bot.promise) - bot.last_turns - FIRST_BAND) / BAND_WIDTH


@inner
def _miss(world: Any, bot: Any, table: Any, seat: int, allowed: float) -> Any:
    """How far a rack is from its targets. It stops adding once it is past `allowed`.

    For `strong`, matching turns left gets cards away right too. For weaker bots it does not.
    """
    if going_out_points(table, table.cards[seat]):
        return GONE_OUT
    misses = 0.0
    for measure in range(1 if table.levels[seat] >= STRONG else 2):
        miss = abs(band_of(bot, table, seat, measure) - world.targets[seat, measure])
        misses += miss if miss > TOLERANCE else 0.0
        if misses > allowed:
            break
    return misses


SAMPLE = np.dtype(
    [
        ("seed", np.uint64),  # set by the caller
        ("plays_match", np.int64),  # set by the caller
        ("won", np.int64, END),  # after each move tried
        ("next_card", np.int64),  # of the draw pile
        ("turns", np.int64),  # that the viewer still took
        ("away", np.int64, SEATS),
        ("won_match", np.int64),
    ],
    align=True,
)


@entry
def play_samples(
    world: Any, models: Any, bot: Any, tables: Any, log: Any, viewer: int, places: Any, out: Any
) -> None:
    """`tables` holds the position, then room for a world and for play. `log` is written over."""
    dealt, table = tables[1], tables[2]
    no_limit, stand_in = whole(LOG_LENGTH), flag(True)
    for sample in out:
        tables[1] = tables[0]
        dealt.random = sample.seed
        if dealt.winner == PLAYING:
            deal_hidden(world, models, bot, dealt, viewer)
        else:
            deal(dealt)
        sample.next_card = dealt.cards[STOCK, dealt.stock_size - 1]
        count_all_away(bot, dealt, sample.away[:])
        for index in range(len(places)):
            tables[2] = dealt
            if places[index] != OWN_CHOICE:
                move(table, log, places[index])
            play_on(bot, table, log, no_limit, stand_in)
            sample.won[index] = table.winner == viewer
        wait = (viewer - dealt.mover) % dealt.players
        sample.turns = (table.turns - dealt.turns - wait + dealt.players - 1) // dealt.players
        if sample.plays_match:
            highest = score_with_stand_ins(table)
            while highest < table.target:
                deal(table)
                play_on(bot, table, log, no_limit, stand_in)
                highest = score_with_stand_ins(table)
            sample.won_match = table.scores[viewer] == highest
