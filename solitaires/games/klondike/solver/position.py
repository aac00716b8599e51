"""What the search keeps of a table, and how a step changes it.

It forgets where face-up cards lie. A column's *anchor* is its top card that has never moved;
every other face-up card is a *rider*, a king at a column's foot included. The sets of anchors
and riders say which pairs are free, and so which steps are legal.

It forgets drawing, too. *Ordered* stock cards are played straight from the places that drawing
in threes can reach. *Loose* ones can all be reached: that is draw 1, and it is also how a
game is made easier on purpose (see `relaxed`). Under a limit on passes, draw 1 is ordered too.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solitaires.games.klondike.solver.cards import (
    DECK,
    KINGS,
    NO_CARD,
    count,
    free_pairs,
    lowest,
    next_up,
    safe_cards,
    suit_of,
)
from solitaires.games.klondike.solver.reach import after_taking, cut_to, lateness, reach_from

Array: TypeAlias = NDArray[np.int64]

# A table's *code* is an array. It begins with 52 places, laid out like a fresh deal: each column
# up to its lowest face-up card, then the waste and the stock. Empty places hold NO_CARD.
STOCK_START, RIDERS, ON_FOUNDATION, DRAWN, DRAW, LIMIT, CODE_SIZE = 28, 52, 53, 54, 55, 56, 57

# A *deal* is what no step changes: a row for each of these facts, a column for each card.
BENEATH = 0  # the card that it was dealt on
ABOVE = 1  # the cards dealt over it
DEPTH = 2  # how many lie beneath it
WEIGHT = 3  # what the key loses when it leaves its place
IN_SLOT = 4  # by stock slot, not by card: the card there
DEAL_SHAPE = (5, 52)

# A key names a position exactly. From its low end: 24 bits of stock slots still filled, 16 of
# unmoved cards a column (in mixed radix), 16 of foundation heights, and 5 of ordered slots.
_COLUMNS_SHIFT, _HEIGHTS_SHIFT, _ORDERED_SHIFT = 24, 40, 56
SLOTS = (1 << _COLUMNS_SHIFT) - 1
HEIGHTS = 0xFFFF << _HEIGHTS_SHIFT

# A step is a card, plus UP if it goes to its foundation.
UP = 64
NO_STEP = -1


class Position(NamedTuple):
    face_up: int
    anchors: int
    foundation: int  # the cards on the foundations
    ordered: int
    loose: int
    reach: int  # the ordered cards that drawing can reach; see `reach`
    key: int


def opening(code: Array, deal: Array) -> Position:
    """The position of a code, whose unchanging facts go into `deal`."""
    face_up, anchors, key = code[RIDERS], 0, 0
    weight = 1 << _COLUMNS_SHIFT
    for column in range(7):
        weight *= column + 1
        top, size = _note_column(code, deal, column, weight)
        if size:
            face_up |= 1 << top
        if size > 1 or (size and not KINGS >> top & 1):
            anchors |= 1 << top
            key += size * weight
    stock = 0
    for slot in range(24):
        card = deal[IN_SLOT, slot] = code[STOCK_START + slot]
        if card != NO_CARD:
            deal[WEIGHT, card] = 1 << slot
            key += 1 << slot
            stock |= 1 << card
    for card in range(52):
        key += (code[ON_FOUNDATION] >> card & 1) * height_weight(card)
    size = count(stock)
    reach = reach_from(code[DRAWN], size, code[LIMIT])
    key += size << _ORDERED_SHIFT
    position = Position(face_up, anchors, code[ON_FOUNDATION], stock, 0, reach, key)
    return relaxed(deal, position, 0 if code[DRAW] == 1 and not code[LIMIT] else size)


def _note_column(code: Array, deal: Array, column: int, weight: int) -> tuple[int, int]:
    """Fill in a column's facts. Gives its top unmoved card, and how many are unmoved."""
    start = column * (column + 1) // 2
    top, size, above = NO_CARD, 0, 0
    for depth in range(column, -1, -1):
        card = code[start + depth]
        if card != NO_CARD:
            if not size:
                top, size = card, depth + 1
            deal[BENEATH, card] = code[start + depth - 1] if depth else NO_CARD
            deal[ABOVE, card] = above
            deal[DEPTH, card] = depth
            deal[WEIGHT, card] = weight
            above |= 1 << card
    return top, size


def height_weight(card: int) -> int:
    return 1 << (_HEIGHTS_SHIFT + 4 * suit_of(card))


def relaxed(deal: Array, position: Position, slots: int) -> Position:
    """An easier game, in which only the first `slots` stock slots keep their order.

    Every line of the real game can be played in it, so a loss here is a loss there.
    """
    face_up, anchors, foundation, ordered, loose, reach, key = position
    for slot in range(slots, key >> _ORDERED_SHIFT):
        if key >> slot & 1:
            loose |= 1 << deal[IN_SLOT, slot]
    ordered &= ~loose
    key = key & ((1 << _ORDERED_SHIFT) - 1) | slots << _ORDERED_SHIFT
    return Position(
        face_up, anchors, foundation, ordered, loose, cut_to(reach, count(ordered)), key
    )


def place_of(deal: Array, position: Position, card: int) -> int:
    """Where a stock card lies among those left, from 1."""
    return 1 + count(position.key & (deal[WEIGHT, card] - 1))


def wait_for(deal: Array, position: Position, card: int) -> int:
    """Under a limit, how late a card comes to hand: 0 if it needs no draw."""
    if not position.ordered >> card & 1:
        return 0
    return lateness(position.reach, place_of(deal, position, card), count(position.ordered))


def reachable(deal: Array, position: Position, cards: int, reach: int) -> int:
    """Those of the cards that are ordered, and lie at the places in `reach`."""
    found = 0
    cards &= position.ordered
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        found |= (reach >> place_of(deal, position, card) & 1) << card
    return found


def free(position: Position) -> int:
    return free_pairs(position.face_up, position.face_up & ~position.anchors)


def fitting(position: Position) -> int:
    """The cards that some column would take."""
    columns_in_use = count(position.anchors | position.face_up & KINGS)
    return free(position) >> 4 | (KINGS if columns_in_use < 7 else 0)


def played(deal: Array, position: Position, step: int) -> Position:
    face_up, anchors, foundation, ordered, loose, reach, key = position
    card = step % UP
    bit = 1 << card
    if step >= UP:
        face_up, foundation, key = face_up & ~bit, foundation | bit, key + height_weight(card)
    else:
        key -= height_weight(card) if foundation & bit else 0
        face_up, foundation = face_up | bit, foundation & ~bit
    weight = deal[WEIGHT, card]
    if (anchors | ordered | loose) & bit:
        key -= weight
    if ordered & bit:
        reach = after_taking(reach, count(key & (weight - 1)) + 1, count(ordered))
    elif anchors & bit and deal[DEPTH, card]:
        turned = deal[BENEATH, card]
        face_up |= 1 << turned
        if KINGS >> turned & 1 and not deal[DEPTH, turned]:
            key -= weight  # a king at the foot is a rider
        else:
            anchors |= 1 << turned
    return Position(face_up, anchors & ~bit, foundation, ordered & ~bit, loose & ~bit, reach, key)


def forced_cards(position: Position) -> int:
    """Safe cards that can go up now. Ordered ones are never forced: they shift the triples."""
    at_hand = position.face_up & free(position) | position.loose
    return at_hand & next_up(position.foundation) & safe_cards(position.foundation)


def settled(deal: Array, position: Position) -> Position:
    while forced_cards(position):
        position = played(deal, position, UP + lowest(forced_cards(position)))
    return position


def face_down(position: Position) -> int:
    return DECK & ~(position.face_up | position.foundation | position.ordered | position.loose)


def is_won(position: Position) -> bool:
    """With every card at hand, the lowest one left can always go up."""
    return not face_down(position) and count(position.ordered) <= 1
