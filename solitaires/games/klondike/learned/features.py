"""The rows of the network that a spot selects.

Each row stands for a small group of related cards in one combination of states. None names a suit.
"""

from itertools import accumulate

from solitaires.games.klondike.learned.outlook import Outlook, outlook
from solitaires.games.klondike.learned.spot import Spot, anchor_in, covering, down_in
from solitaires.games.klondike.solver.cards import (
    DECK,
    KINGS,
    count,
    holders_of,
    lowest,
    next_up,
    pairs_of,
)
from solitaires.games.klondike.solver.position import IN_SLOT, Array, Position, face_down

# A card's state. A stock card is READY now, LATER, HOMELESS though it can be reached, or SEALED.
_FOUNDED, _HIDDEN, _RIDER, _READY, _LATER, _HOMELESS, _SEALED, _FOOT, _SHALLOW, _DEEP = range(10)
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
_FIRST_SUIT = 0x1414141414141  # the ace of hearts, and the cards that follow it up
_BANDS = 0x6543333222110  # a digit for each rank, from the right: ranks that share their rows


def select_rows(deal: Array, spot: Spot, rows: Array) -> int:
    """Write the rows of a spot that is about to turn a card. Gives how many there are."""
    position = spot.position
    view = outlook(deal, position, covering(spot.columns))
    wanted = holders_of(position.anchors & ~view.fit_now)
    size = _stock_rows(deal, position, view, wanted, rows)
    return _count_rows(spot, view, rows, table_rows(spot, view, wanted, rows, size))


def table_rows(spot: Spot, view: Outlook, wanted: int, rows: Array, size: int) -> int:
    """Add the rows that do not depend on the stock's order. Its cards must have been noted."""
    position = spot.position
    _mark(rows, position.founded, _FOUNDED)
    _mark(rows, face_down(position), _HIDDEN)
    _mark(rows, position.face_up, _RIDER)
    size = _anchor_rows(spot, view, rows, size)
    size = _unseen_rows(position, view, wanted, rows, size)
    size = _suit_rows(position, view, rows, size)
    return _pair_rows(position, rows, size)


def note_stock_card(view: Outlook, card: int, place: int, rows: Array) -> int:
    """Gives its state among the stock's four, from 0."""
    state = _SEALED - (view.reach >> place & 1)
    state = _LATER - (view.taken_now >> card & 1) if view.taken >> card & 1 else state
    rows[_STATE + card] = state
    return state - _READY


def _mark(rows: Array, cards: int, state: int) -> None:
    while cards:
        rows[_STATE + lowest(cards)] = state
        cards &= cards - 1


def lower_cards(card: int) -> int:
    """The lower cards of its suit."""
    suit = (card & 3) ^ (card >> 1 & 2)
    cards = _FIRST_SUIT << (suit & 1)
    return (cards ^ (suit >> 1) * (0x5555555555555 << (suit & 1))) & (1 << card) - 1


def prospect_of(position: Position, view: Outlook, card: int) -> int:
    """How near a card is to having somewhere to go, from 1. The end of the stock is 0."""
    bit, hidden = 1 << card, face_down(position)
    holders = holders_of(bit)
    prospect = 7 - count(holders & hidden)
    prospect = 4 if holders & (position.ordered | position.loose) else prospect
    prospect = 3 if bit & (view.fit | view.risen | next_up(view.risen)) else prospect
    prospect = 2 if bit & view.fit_now else prospect
    return 1 if bit & next_up(position.founded) else prospect


def _stock_rows(deal: Array, position: Position, view: Outlook, wanted: int, rows: Array) -> int:
    """A row for each card in its place and, where their order matters, one for each triple."""
    slots, size = position.key & 0xFFFFFF, 0
    while slots:
        card = deal[IN_SLOT, lowest(slots)]
        slots &= slots - 1
        place = (size + 1) * (position.ordered >> card & 1)
        note_stock_card(view, card, place, rows)
        prospect = rows[_PROSPECT + size] = prospect_of(position, view, card)
        index = ((place * 13 + (card >> 2)) * PROSPECTS + prospect) * 2 + (wanted >> card & 1)
        rows[size] = _PLACES + index
        size += 1
    rows[_PROSPECT + size] = rows[_PROSPECT + size + 1] = 0
    playable = 0  # earlier triples whose top card can be taken, which shifts this one
    for triple in range((count(position.ordered) + 2) // 3):
        index = min(triple, 3) * 3 + min(playable, 2)
        for place in range(3):
            index = index * PROSPECTS + rows[_PROSPECT + 3 * triple + place]
        playable += rows[_PROSPECT + 3 * triple + 2] < 3
        rows[size] = _TRIPLES + index
        size += 1
    return size


def _anchor_rows(spot: Spot, view: Outlook, rows: Array, size: int) -> int:
    position, hidden = spot.position, face_down(spot.position)
    for column in range(7):
        card, down = anchor_in(spot.columns, column), down_in(spot.columns, column)
        if position.anchors >> card & 1:
            rows[_STATE + card] = _FOOT + (down > 0) + (down > 2)
            index = ((card >> 2) * 7 + down) * PROSPECTS + prospect_of(position, view, card)
            index = index * 4 + min(count(lower_cards(card) & hidden), 3)
            rows[size] = _ANCHORS + index * 3 + count(holders_of(1 << card) & hidden)
            size += 1
    return size


def _unseen_rows(position: Position, view: Outlook, wanted: int, rows: Array, size: int) -> int:
    """A row for each card that may turn: where it could go, and what it would do for others."""
    cards = hidden = face_down(position)
    wanted_by_stock = holders_of((position.ordered | position.loose) & ~view.fit)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        use = (wanted >> card & 1) * 2 + (wanted_by_stock >> card & 1)
        index = ((card >> 2) * PROSPECTS + prospect_of(position, view, card)) * 4 + use
        rows[size] = _UNSEEN + index * 3 + count(holders_of(1 << card) & hidden)
        size += 1
    return size


def _suit_rows(position: Position, view: Outlook, rows: Array, size: int) -> int:
    """A row for each card with those below it in its suit."""
    cards, hidden = DECK & ~position.founded, face_down(position)
    for before_aces in range(1, 5):
        rows[_STATE - before_aces] = _FOUNDED
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        below = lower_cards(card)
        index = ((card >> 2) * _STATES + rows[_STATE + card]) * _STATES
        index = (index + rows[_STATE + (card - 4 ^ 2)]) * 4 + min(count(below & ~view.risen), 3)
        rows[size] = _SUITS + index * 3 + min(count(below & hidden), 2)
        size += 1
    return size


def _pair_rows(position: Position, rows: Array, size: int) -> int:
    """A row for each pair of twins with the pair that holds them, or with the empty columns."""
    cards = pairs_of(DECK & ~position.founded) & 0x5555555555555
    in_use = count(position.anchors | position.face_up & KINGS)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        holders = _two_states(rows, card + 4) if card < 48 else in_use
        index = (_BANDS >> (card & ~3) & 15) * _TWO_STATES + _two_states(rows, card)
        rows[size] = _PAIRS + index * _TWO_STATES + holders
        size += 1
    return size


def _two_states(rows: Array, card: int) -> int:
    one: int = rows[_STATE + card]
    other: int = rows[_STATE + card + 1]
    high = max(one, other)
    return (high * (high + 1) >> 1) + min(one, other)


def _count_rows(spot: Spot, view: Outlook, rows: Array, size: int) -> int:
    """A row for each of the counts, together with the number of cards face down."""
    counts, hidden = counts_of(spot, view), count(face_down(spot.position))
    for kind in range(COUNTS):
        rows[size + kind] = _TOTALS + (kind * 22 + hidden) * 25 + min(counts[kind], 24)
    return size + COUNTS


def counts_of(spot: Spot, view: Outlook) -> tuple[int, ...]:
    position, hidden = spot.position, face_down(spot.position)
    stock, homes = position.ordered | position.loose, view.fit | view.risen | next_up(view.risen)
    turning = locked = movable = 0
    for column in range(7):
        card, down = anchor_in(spot.columns, column), down_in(spot.columns, column)
        there, can_leave = position.anchors >> card & 1, homes >> card & 1
        turning += down * (1 - there)
        locked += down * there * (1 - can_leave)
        movable += min(down, 1) * there * can_leave
    in_use = count(position.anchors | position.face_up & KINGS)
    return (
        count(stock),
        count(view.taken_now),
        count(stock & ~view.taken),
        count(hidden & homes),
        count(view.risen) >> 1,
        locked,
        turning * 3 + min(movable, 2),
        min(movable, 4) * 5 + min(count(hidden & homes) * 5 // count(hidden), 4),
        max(in_use - 2, 0) * 5 + count(KINGS & (stock | position.anchors)),
    )
