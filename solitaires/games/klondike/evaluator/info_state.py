"""An information state: the solver's position, with the face-down cards only counted.

So nothing here can peek. When an anchor leaves, the card beneath it stays face down until
`turn_card` says which it is. Under a limit on passes an unseen stock is left out, and its cards
count as face down until `with_drawn` names them.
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
    face_down,
    forced_cards,
    free,
    played,
)
from solitaires.games.klondike.solver.reach import (
    BLIND,
    LIMITED,
    SINGLY,
    TERMS,
    THIRDS,
    drawn_in,
    reach_from,
    redeals_in,
)

_CARD_BITS, _DOWN_BITS = 6, 3  # of a column: its card, and the number beneath that
_COLUMN_BITS = _CARD_BITS + _DOWN_BITS
_EMPTY, TURNING = 52, 53  # in place of a column's card
# Where the solver's key counts unmoved cards, ours has a bit an anchor, and then the stock's phase.
_ANCHORS_SHIFT, _PHASE_SHIFT = 24, 31
ANCHOR_BITS = 0x7F << _ANCHORS_SHIFT
_UNMOVED = 0xFFFF << _ANCHORS_SHIFT  # the solver's own bits there


class InfoState(NamedTuple):
    position: Position
    columns: int  # each one's last anchor, and how many cards lie face down beneath that


def canonical(info: InfoState) -> InfoState:
    """Without the traces of how it came about, so that equal tables compare equal."""
    face_up, anchors, foundation, ordered, loose, reach, key = info.position
    columns = info.columns
    for column in range(7):
        if not anchors >> anchor_in(columns, column) & 1:
            down = down_in(columns, column)
            columns = with_column(columns, column, TURNING if down else _EMPTY, down)
    return InfoState(
        Position(face_up, anchors, foundation, ordered, loose, reach, key & HEIGHTS), columns
    )


def with_stock(deal: Array, info: InfoState, cards: Array) -> InfoState:
    """With the first of these cards as its stock, in slots from 0."""
    face_up, anchors, foundation, ordered, loose, reach, key = info.position
    size, stock = count(ordered | loose), 0
    for slot in range(size):
        card = deal[IN_SLOT, slot] = cards[slot]
        deal[WEIGHT, card] = 1 << slot
        stock |= 1 << card
    ordered, loose = stock if ordered else 0, stock if loose else 0
    key = key & HEIGHTS | (1 << size) - 1
    return InfoState(
        Position(face_up, anchors, foundation, ordered, loose, reach, key), info.columns
    )


def with_column(columns: int, column: int, card: int, down: int) -> int:
    shift = _COLUMN_BITS * column
    return columns & ~((1 << _COLUMN_BITS) - 1 << shift) | (card | down << _CARD_BITS) << shift


def anchor_in(columns: int, column: int) -> int:
    return columns >> _COLUMN_BITS * column & (1 << _CARD_BITS) - 1


def down_in(columns: int, column: int) -> int:
    return columns >> _COLUMN_BITS * column + _CARD_BITS & (1 << _DOWN_BITS) - 1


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


def turning_column(info: InfoState) -> int:
    """The column whose anchor has just left a face-down card."""
    gone = covering(info.columns) & ~info.position.anchors
    column = 0
    while not gone >> anchor_in(info.columns, column) & 1:
        column += 1
    return column


def turn_card(info: InfoState, card: int) -> InfoState:
    face_up, anchors, foundation, ordered, loose, reach, key = info.position
    column = turning_column(info)
    down = down_in(info.columns, column) - 1
    if down or not KINGS >> card & 1:  # a king at the foot is a rider
        anchors |= 1 << card
    position = Position(face_up | 1 << card, anchors, foundation, ordered, loose, reach, key)
    return InfoState(position, with_column(info.columns, column, card, down))


def with_search_key(deal: Array, info: InfoState) -> Position:
    """The position, with a key that tells apart all those that follow it before a card turns."""
    face_up, anchors, foundation, ordered, loose, reach, key = info.position
    key &= ~_UNMOVED
    for column in range(7):
        card = anchor_in(info.columns, column)
        if anchors >> card & 1:
            deal[WEIGHT, card] = 1 << _ANCHORS_SHIFT + column
            key |= 1 << _ANCHORS_SHIFT + column
    return Position(face_up, anchors, foundation, ordered, loose, reach, key)


def search_key(position: Position) -> int:
    if position.reach & LIMITED:
        cursor = drawn_in(position.reach) | redeals_in(position.reach) << 5
        return position.key | cursor << _PHASE_SHIFT
    return position.key | lowest(position.reach & ~THIRDS | 1 << 25) << _PHASE_SHIFT


def send_up_safe_cards(deal: Array, position: Position, covers: int, riders: bool) -> Position:
    """Those that turn no card. With `riders`, any rider too, since it can come back."""
    while True:
        cards = forced_cards(position) & ~covers
        if riders and not cards:
            cards = free_riders(position)
        if not cards:
            return position
        position = played(deal, position, UP + lowest(cards))


def free_riders(position: Position) -> int:
    """The riders that can go up now."""
    return position.face_up & ~position.anchors & free(position) & next_up(position.foundation)


def beneath(columns: int) -> int:
    """How many cards lie face down in the columns."""
    cards = 0
    for column in range(7):
        cards += down_in(columns, column)
    return cards


def undrawn(info: InfoState) -> int:
    """How many cards of the stock are unseen."""
    return count(face_down(info.position)) - beneath(info.columns)


def is_turning(info: InfoState) -> bool:
    return covering(info.columns) & ~info.position.anchors != 0


def goes_on(info: InfoState) -> bool:
    """Of a plan's end: whether an event follows. If none does, the game is over."""
    return is_turning(info) or info.position.reach & BLIND != 0


def cards_a_draw(info: InfoState) -> int:
    return 1 if info.position.reach & SINGLY else min(undrawn(info), 3)


def with_drawn(deal: Array, info: InfoState, card: int) -> InfoState:
    """With one more card on the waste."""
    face_up, anchors, foundation, ordered, loose, reach, key = info.position
    left, size = undrawn(info), count(ordered) + 1
    slot = 24 - left
    deal[IN_SLOT, slot], deal[WEIGHT, card] = card, 1 << slot
    reach = reach_from(size, size, reach & TERMS & ~(BLIND * (left == 1)))
    position = Position(
        face_up, anchors, foundation, ordered | 1 << card, loose, reach, key | 1 << slot
    )
    return InfoState(position, info.columns)
