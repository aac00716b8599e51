"""The network's inputs: the rows of weights that an information state selects.

Each row stands for a small group of related cards in one combination of states. None names a suit.
"""

from itertools import accumulate

from solitaires.games.klondike.evaluator.info_state import InfoState, anchor_in, covering, down_in
from solitaires.games.klondike.evaluator.reachability import Reachability, reachability
from solitaires.games.klondike.solver.cards import (
    DECK,
    FIRST_TWINS,
    KINGS,
    count,
    holders_of,
    lower_cards,
    lowest,
    next_up,
    pairs_of,
    predecessor,
)
from solitaires.games.klondike.solver.position import IN_SLOT, SLOTS, Array, Position, face_down

# A card's state. A stock card can be played now (READY) or LATER, has nowhere to go (HOMELESS),
# or cannot be reached (SEALED). An anchor lies on no card (FOOT), on one or two, or on more.
_HOME, _HIDDEN, _RIDER, _READY, _LATER, _HOMELESS, _SEALED, _FOOT, _SHALLOW, _DEEP = range(10)
_STATES = 10
_TWO_STATES = _STATES * (_STATES + 1) // 2  # of two twins, in either order
PROSPECTS = 8  # see `prospect_of`
COUNTS = 9  # see `counts_of`

_SIZES = (
    13 * _STATES * _STATES * 4 * 3,
    7 * _TWO_STATES * _TWO_STATES,
    13 * 7 * PROSPECTS * 4 * 3,
    25 * 13 * PROSPECTS * 2,
    4 * 3 * PROSPECTS**3,
    13 * PROSPECTS * 4 * 3,
    COUNTS * 22 * 25,
)
_SUITS, _PAIRS, _ANCHORS, _PLACES, _TRIPLES, _UNSEEN, _TOTALS, ROWS = accumulate(_SIZES, initial=0)
MOST_ROWS = 240  # with room for those of a limit on passes

# The scratch array holds the rows, each card's state, and each stock place's prospect.
_STATE, _PROSPECT = MOST_ROWS + 4, MOST_ROWS + 60
SCRATCH_SIZE = _PROSPECT + 27
_BANDS = (0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 5, 6)  # by rank: those of one band share their rows


def select_rows(deal: Array, info: InfoState, rows: Array) -> int:
    """Write the rows of a position that is about to turn a card. Gives how many there are."""
    position = info.position
    ways = reachability(deal, position, covering(info.columns))
    wanted = holders_of(position.anchors & ~ways.fit_now)
    size = _stock_rows(deal, position, ways, wanted, rows)
    return _count_rows(info, ways, rows, table_rows(info, ways, wanted, rows, size))


def table_rows(info: InfoState, ways: Reachability, wanted: int, rows: Array, size: int) -> int:
    """Add the rows that do not depend on the stock's order. Its cards must have been noted."""
    position = info.position
    _mark(rows, position.foundation, _HOME)
    _mark(rows, face_down(position), _HIDDEN)
    _mark(rows, position.face_up, _RIDER)
    size = _anchor_rows(info, ways, rows, size)
    size = _unseen_rows(position, ways, wanted, rows, size)
    size = _suit_rows(position, ways, rows, size)
    return _pair_rows(position, rows, size)


def note_stock_card(ways: Reachability, card: int, place: int, rows: Array) -> int:
    """Gives its state among the stock's four, from 0."""
    state = _SEALED - (ways.reach >> place & 1)
    state = _LATER - (ways.taken_now >> card & 1) if ways.taken >> card & 1 else state
    rows[_STATE + card] = state
    return state - _READY


def _mark(rows: Array, cards: int, state: int) -> None:
    while cards:
        rows[_STATE + lowest(cards)] = state
        cards &= cards - 1


def prospect_of(position: Position, ways: Reachability, card: int) -> int:
    """How near a card is to having somewhere to go, from 1. The end of the stock is 0."""
    bit, hidden = 1 << card, face_down(position)
    holders = holders_of(bit)
    prospect = 7 - count(holders & hidden)
    prospect = 4 if holders & (position.ordered | position.loose) else prospect
    prospect = 3 if bit & (ways.fit | ways.risen | next_up(ways.risen)) else prospect
    prospect = 2 if bit & ways.fit_now else prospect
    return 1 if bit & next_up(position.foundation) else prospect


def _stock_rows(
    deal: Array, position: Position, ways: Reachability, wanted: int, rows: Array
) -> int:
    """A row for each card in its place and, where their order matters, one for each triple."""
    slots, size = position.key & SLOTS, 0
    while slots:
        card = deal[IN_SLOT, lowest(slots)]
        slots &= slots - 1
        place = (size + 1) * (position.ordered >> card & 1)
        note_stock_card(ways, card, place, rows)
        prospect = rows[_PROSPECT + size] = prospect_of(position, ways, card)
        index = ((place * 13 + (card >> 2)) * PROSPECTS + prospect) * 2 + (wanted >> card & 1)
        rows[size] = _PLACES + index
        size += 1
    rows[_PROSPECT + size] = rows[_PROSPECT + size + 1] = 0
    takable = 0  # earlier triples whose top card can be taken, which shifts this one
    for triple in range((count(position.ordered) + 2) // 3):
        index = min(triple, 3) * 3 + min(takable, 2)
        for place in range(3):
            index = index * PROSPECTS + rows[_PROSPECT + 3 * triple + place]
        takable += rows[_PROSPECT + 3 * triple + 2] < 3
        rows[size] = _TRIPLES + index
        size += 1
    return size


def _anchor_rows(info: InfoState, ways: Reachability, rows: Array, size: int) -> int:
    position, hidden = info.position, face_down(info.position)
    for column in range(7):
        card, down = anchor_in(info.columns, column), down_in(info.columns, column)
        if position.anchors >> card & 1:
            rows[_STATE + card] = _FOOT + (down > 0) + (down > 2)
            index = ((card >> 2) * 7 + down) * PROSPECTS + prospect_of(position, ways, card)
            index = index * 4 + min(count(lower_cards(card) & hidden), 3)
            rows[size] = _ANCHORS + index * 3 + count(holders_of(1 << card) & hidden)
            size += 1
    return size


def _unseen_rows(
    position: Position, ways: Reachability, wanted: int, rows: Array, size: int
) -> int:
    """A row for each card that may turn: where it could go, and what it would do for others."""
    cards = hidden = face_down(position)
    wanted_by_stock = holders_of((position.ordered | position.loose) & ~ways.fit)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        use = (wanted >> card & 1) * 2 + (wanted_by_stock >> card & 1)
        index = ((card >> 2) * PROSPECTS + prospect_of(position, ways, card)) * 4 + use
        rows[size] = _UNSEEN + index * 3 + count(holders_of(1 << card) & hidden)
        size += 1
    return size


def _suit_rows(position: Position, ways: Reachability, rows: Array, size: int) -> int:
    """A row for each card with those below it in its suit."""
    cards, hidden = DECK & ~position.foundation, face_down(position)
    for before_aces in range(1, 5):
        rows[_STATE - before_aces] = _HOME
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        below = lower_cards(card)
        index = ((card >> 2) * _STATES + rows[_STATE + card]) * _STATES
        index = (index + rows[_STATE + predecessor(card)]) * 4 + min(count(below & ~ways.risen), 3)
        rows[size] = _SUITS + index * 3 + min(count(below & hidden), 2)
        size += 1
    return size


def _pair_rows(position: Position, rows: Array, size: int) -> int:
    """A row for each pair of twins with the pair that holds them, or with the empty columns."""
    cards = pairs_of(DECK & ~position.foundation) & FIRST_TWINS
    in_use = count(position.anchors | position.face_up & KINGS)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        holders = _two_states(rows, card + 4) if card < 48 else in_use
        index = _BANDS[card >> 2] * _TWO_STATES + _two_states(rows, card)
        rows[size] = _PAIRS + index * _TWO_STATES + holders
        size += 1
    return size


def _two_states(rows: Array, card: int) -> int:
    one: int = rows[_STATE + card]
    other: int = rows[_STATE + card + 1]
    high = max(one, other)
    return (high * (high + 1) >> 1) + min(one, other)


def _count_rows(info: InfoState, ways: Reachability, rows: Array, size: int) -> int:
    """A row for each of the counts, together with the number of cards face down."""
    counts, hidden = counts_of(info, ways), count(face_down(info.position))
    for kind in range(COUNTS):
        rows[size + kind] = _TOTALS + (kind * 22 + hidden) * 25 + min(counts[kind], 24)
    return size + COUNTS


def counts_of(info: InfoState, ways: Reachability) -> tuple[int, ...]:
    position, hidden = info.position, face_down(info.position)
    stock, homes = (position.ordered | position.loose, ways.fit | ways.risen | next_up(ways.risen))
    turning = locked = movable = 0
    for column in range(7):
        card, down = anchor_in(info.columns, column), down_in(info.columns, column)
        there, can_leave = position.anchors >> card & 1, homes >> card & 1
        turning += down * (1 - there)
        locked += down * there * (1 - can_leave)
        movable += min(down, 1) * there * can_leave
    in_use = count(position.anchors | position.face_up & KINGS)
    return (
        count(stock),
        count(ways.taken_now),
        count(stock & ~ways.taken),
        count(hidden & homes),
        count(ways.risen) >> 1,
        locked,
        turning * 3 + min(movable, 2),
        min(movable, 4) * 5 + min(count(hidden & homes) * 5 // count(hidden), 4),
        max(in_use - 2, 0) * 5 + count(KINGS & (stock | position.anchors)),
    )
