"""What shows new cards: a card turns, or unseen ones are drawn.

While the stock is unseen a spot holds only the waste, and `face_down` gives every unseen card.
"""

from solitaires.games.klondike.learned.spot import Spot, covering, down_in
from solitaires.games.klondike.solver.cards import count
from solitaires.games.klondike.solver.position import IN_SLOT, WEIGHT, Array, Position, face_down
from solitaires.games.klondike.solver.reach import BLIND, SINGLY, TERMS, reach_from


def beneath(columns: int) -> int:
    """How many cards lie face down in the columns."""
    cards = 0
    for column in range(7):
        cards += down_in(columns, column)
    return cards


def undrawn(spot: Spot) -> int:
    """How many cards of the stock are unseen."""
    return count(face_down(spot.position)) - beneath(spot.columns)


def is_turning(spot: Spot) -> bool:
    return covering(spot.columns) & ~spot.position.anchors != 0


def goes_on(spot: Spot) -> bool:
    """Of a plan's end: whether an event follows. If none does, the game is over."""
    return is_turning(spot) or spot.position.reach & BLIND != 0


def cards_a_draw(spot: Spot) -> int:
    return 1 if spot.position.reach & SINGLY else min(undrawn(spot), 3)


def with_drawn(deal: Array, spot: Spot, card: int) -> Spot:
    """With one more card on the waste."""
    face_up, anchors, founded, ordered, loose, reach, key = spot.position
    left, size = undrawn(spot), count(ordered) + 1
    slot = 24 - left
    deal[IN_SLOT, slot], deal[WEIGHT, card] = card, 1 << slot
    reach = reach_from(size, size, reach & TERMS & ~(BLIND * (left == 1)))
    position = Position(
        face_up, anchors, founded, ordered | 1 << card, loose, reach, key | 1 << slot
    )
    return Spot(position, spot.columns)
