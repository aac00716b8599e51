"""The network's inputs under a limit on passes: the table's usual rows, and these for the stock."""

from itertools import accumulate

from solitaires.games.klondike.evaluator import features
from solitaires.games.klondike.evaluator.features import (
    COUNTS,
    PROSPECTS,
    counts_of,
    note_stock_card,
    prospect_of,
    table_rows,
)
from solitaires.games.klondike.evaluator.info_state import (
    InfoState,
    beneath,
    covering,
    is_turning,
    undrawn,
)
from solitaires.games.klondike.evaluator.reachability import Reachability, reachability
from solitaires.games.klondike.solver.cards import count, holders_of, lower_cards, lowest, pairs_of
from solitaires.games.klondike.solver.position import IN_SLOT, SLOTS, Array, Position
from solitaires.games.klondike.solver.reach import BLIND, SINGLY, drawn_in, redeals_in, stride

PHASES = 3  # see `phase_of`
_WHERE = 20  # see `_where`
_CLOCKS = 6  # see `_count_rows`
_SIZES = (
    PHASES * _WHERE * 13 * PROSPECTS * 2,
    PHASES * 2 * 4 * 3 * PROSPECTS**2,
    PHASES * 2 * 13 * 3 * 3 * 3 * 4,
    COUNTS * PHASES * 22 * 25,
    _CLOCKS * PHASES * 25 * 25,
)
_PLACES, _COVERS, _BLOCKS, _TOTALS, _TIMES, ROWS = accumulate(_SIZES, initial=features.ROWS)


def phase_of(reach: int) -> int:
    """The last pass through a known stock, an earlier one, or the pass that shows the stock."""
    return 2 if reach & BLIND else min(redeals_in(reach), 1)


def select_rows(deal: Array, info: InfoState, rows: Array) -> int:
    """Write the rows of a position that is about to show a card. Gives how many there are."""
    face_up, anchors, foundation, ordered, loose, reach, key = info.position
    # The next pass counts, even while unseen cards lie before it.
    ever = reach | (stride(reach) & (2 << count(ordered)) - 1 if redeals_in(reach) else 0)
    position = Position(face_up, anchors, foundation, ordered, loose, ever, key)
    ways = reachability(deal, position, covering(info.columns))
    wanted = holders_of(anchors & ~ways.fit_now)
    size, blocking = _stock_rows(deal, position, ways, wanted, rows)
    return _count_rows(info, ways, blocking, rows, table_rows(info, ways, wanted, rows, size))


def _where(reach: int, place: int) -> int:
    """How deep in the waste, or how far ahead and where in its triple."""
    ahead = place - drawn_in(reach) - 1
    if ahead < 0:
        return min(-ahead - 1, 7)
    return 8 + (min(ahead, 11) if reach & SINGLY else min(ahead // 3, 3) * 3 + ahead % 3)


def _stock_rows(
    deal: Array, position: Position, ways: Reachability, wanted: int, rows: Array
) -> tuple[int, int]:
    """Three rows a card: where it lies, what covers it, and what it covers.

    Also gives how many cards lie on a lower one of their suit.
    """
    reach, phase = position.reach, phase_of(position.reach)
    slots, under, size = position.key & SLOTS, 0, 0
    place = takable = blocking = 0
    while slots:
        card = deal[IN_SLOT, lowest(slots)]
        slots &= slots - 1
        place += 1
        state, prospect = (
            note_stock_card(ways, card, place, rows),
            prospect_of(position, ways, card),
        )
        kind = phase * 2 + (place <= drawn_in(reach))
        index = ((phase * _WHERE + _where(reach, place)) * 13 + (card >> 2)) * PROSPECTS + prospect
        rows[size] = _PLACES + index * 2 + (wanted >> card & 1)
        if size:
            rows[size - 2] += prospect  # of the card before, which this one covers
        third = 0 if reach & SINGLY else place % 3 if slots else 3
        index = ((kind * 4 + third) * 3 + min(takable, 2)) * PROSPECTS + prospect
        rows[size + 1] = _COVERS + index * PROSPECTS
        lower = min(count(lower_cards(card) & under), 2)
        index = ((kind * 13 + (card >> 2)) * 3 + lower) * 3 + count(holders_of(1 << card) & under)
        rows[size + 2] = _BLOCKS + (index * 3 + count(pairs_of(1 << card) >> 4 & under)) * 4 + state
        takable += prospect < 3 and third == 0
        blocking += lower > 0
        under |= 1 << card
        size += 3
    return size, blocking


def _count_rows(info: InfoState, ways: Reachability, blocking: int, rows: Array, size: int) -> int:
    """The usual counts with the cards face down, and some more with the cards still to be drawn."""
    position, phase = info.position, phase_of(info.position.reach)
    counts, down = counts_of(info, ways), beneath(info.columns)
    for kind in range(COUNTS):
        index = (kind * PHASES + phase) * 22 + down
        rows[size + kind] = _TOTALS + index * 25 + min(counts[kind], 24)
    size += COUNTS
    to_come = undrawn(info) + count(position.ordered) - drawn_in(position.reach)
    clocks = (
        drawn_in(position.reach),
        down,
        blocking,
        count(position.foundation),
        count(ways.fit_now & ~position.face_up & ~position.foundation),
        redeals_in(position.reach) * 6 + drawn_in(position.reach) % 3 * 2 + is_turning(info),
    )
    for kind in range(_CLOCKS):
        index = (kind * PHASES + phase) * 25 + to_come
        rows[size + kind] = _TIMES + index * 25 + min(clocks[kind], 24)
    return size + _CLOCKS
