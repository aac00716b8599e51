"""The solver's position, with the face-down cards only counted, so that nothing can peek.

When an anchor leaves, the card beneath it stays face down until `turned` says which it is.
"""

from typing import NamedTuple

from solitaires.games.klondike.solver.cards import KINGS, count, lowest, next_up
from solitaires.games.klondike.solver.position import (
    HEIGHTS,
    IN_SLOT,
    UP,
    WEIGHT,
    Array,
    Position,
    forced_cards,
    free,
    played,
)
from solitaires.games.klondike.solver.reach import LIMITED, THIRDS, drawn_in, redeals_in

_COLUMN_BITS = 9  # six for the card, and three for the number beneath it
_EMPTY, TURNING = 52, 53  # in place of a column's card
# Where the solver's key counts unmoved cards, ours has a bit an anchor, and then the stock's phase.
_ANCHORS_SHIFT, _PHASE_SHIFT = 24, 31
ANCHOR_BITS = 0x7F << _ANCHORS_SHIFT
_UNMOVED = 0xFFFF << _ANCHORS_SHIFT


class Spot(NamedTuple):
    position: Position
    columns: int  # each one's last anchor, and how many cards lie face down beneath that


def tidied(spot: Spot) -> Spot:
    """Without the traces of how it came about, so that one table is one spot."""
    face_up, anchors, founded, ordered, loose, reach, key = spot.position
    columns = spot.columns
    for column in range(7):
        if not anchors >> anchor_in(columns, column) & 1:
            down = down_in(columns, column)
            columns = with_column(columns, column, TURNING if down else _EMPTY, down)
    return Spot(Position(face_up, anchors, founded, ordered, loose, reach, key & HEIGHTS), columns)


def restocked(deal: Array, spot: Spot, cards: Array) -> Spot:
    """The spot with the first of these cards as its stock, in slots from 0."""
    face_up, anchors, founded, ordered, loose, reach, key = spot.position
    size, stock = count(ordered | loose), 0
    for slot in range(size):
        card = deal[IN_SLOT, slot] = cards[slot]
        deal[WEIGHT, card] = 1 << slot
        stock |= 1 << card
    ordered, loose = stock if ordered else 0, stock if loose else 0
    key = key & HEIGHTS | (1 << size) - 1
    return Spot(Position(face_up, anchors, founded, ordered, loose, reach, key), spot.columns)


def with_column(columns: int, column: int, card: int, beneath: int) -> int:
    shift = _COLUMN_BITS * column
    return columns & ~(511 << shift) | (card | beneath << 6) << shift


def anchor_in(columns: int, column: int) -> int:
    return columns >> _COLUMN_BITS * column & 63


def down_in(columns: int, column: int) -> int:
    return columns >> _COLUMN_BITS * column + 6 & 7


def covering(columns: int) -> int:
    """The anchors that have a face-down card beneath them."""
    cards = 0
    for column in range(7):
        cards |= min(down_in(columns, column), 1) << anchor_in(columns, column)
    return cards


def covered_only(columns: int) -> int:
    """Without the columns that have no card face down, about which the position says enough."""
    for column in range(7):
        if not down_in(columns, column):
            columns = with_column(columns, column, _EMPTY, 0)
    return columns


def turning_column(spot: Spot) -> int:
    """The column whose anchor has just left a face-down card."""
    gone = covering(spot.columns) & ~spot.position.anchors
    column = 0
    while not gone >> anchor_in(spot.columns, column) & 1:
        column += 1
    return column


def turned(spot: Spot, card: int) -> Spot:
    face_up, anchors, founded, ordered, loose, reach, key = spot.position
    column = turning_column(spot)
    beneath = down_in(spot.columns, column) - 1
    if beneath or not KINGS >> card & 1:  # a king at the foot is a rider
        anchors |= 1 << card
    position = Position(face_up | 1 << card, anchors, founded, ordered, loose, reach, key)
    return Spot(position, with_column(spot.columns, column, card, beneath))


def keyed(deal: Array, spot: Spot) -> Position:
    """The position, made ready so that `name_of` tells apart all that follow it before a turn."""
    face_up, anchors, founded, ordered, loose, reach, key = spot.position
    key &= ~_UNMOVED
    for column in range(7):
        card = anchor_in(spot.columns, column)
        if anchors >> card & 1:
            deal[WEIGHT, card] = 1 << _ANCHORS_SHIFT + column
            key |= 1 << _ANCHORS_SHIFT + column
    return Position(face_up, anchors, founded, ordered, loose, reach, key)


def name_of(position: Position) -> int:
    if position.reach & LIMITED:
        cursor = drawn_in(position.reach) | redeals_in(position.reach) << 5
        return position.key | cursor << _PHASE_SHIFT
    return position.key | lowest(position.reach & ~THIRDS | 1 << 25) << _PHASE_SHIFT


def raised(deal: Array, position: Position, covers: int, riders: bool) -> Position:
    """With every safe card up that turns none, and perhaps the riders, which can come back."""
    while True:
        cards = forced_cards(position) & ~covers
        if riders and not cards:
            cards = free_riders(position)
        if not cards:
            return position
        position = played(deal, position, UP + lowest(cards))


def free_riders(position: Position) -> int:
    """The riders that can go up now."""
    return position.face_up & ~position.anchors & free(position) & next_up(position.founded)
