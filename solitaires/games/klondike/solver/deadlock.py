"""A quick proof that some face-down card can never be turned.

Sets of what *might* ever happen grow until they stop: cards that might lie face up, might go up,
or might leave their place. Each step asks less than the rules do, since it counts every card that
might help and only those that are sure to hinder. So whatever real play can do ends up in the
sets, and a face-down card that is outside them stays face down. On the last pass, the same
goes for a card in the stock or the waste.
"""

from solitaires.core.compiled import helper
from solitaires.games.klondike.solver.cards import KINGS, count, free_pairs, lowest, next_up
from solitaires.games.klondike.solver.position import (
    ABOVE,
    BENEATH,
    DEPTH,
    IN_SLOT,
    Array,
    Position,
    face_down,
)
from solitaires.games.klondike.solver.reach import on_last_pass


@helper
def is_deadlocked(deal: Array, position: Position) -> bool:
    hidden = face_down(position)
    riders = position.face_up & ~position.anchors
    shown, risen, anchors = position.face_up, position.foundation, position.anchors
    waiting = hidden | (position.ordered if on_last_pass(position.reach) else 0)
    while waiting & ~(shown | risen):
        before = (shown, risen, anchors)
        stock = position.loose | position.ordered & ~_out_of_reach(deal, position, shown | risen)
        stuck = riders & ~risen  # a rider that never goes up always covers one of its holders
        kings = KINGS if count(anchors | stuck & KINGS) < 7 else 0
        free = free_pairs(shown, stuck)
        spare = stock | position.foundation
        while spare & (free >> 4 | kings) & ~shown:
            shown |= spare & (free >> 4 | kings)
            free = free_pairs(shown, stuck)
        at_hand = stock | shown & free
        while next_up(risen) & at_hand:
            risen |= next_up(risen) & at_hand
        leaving = anchors & (risen | free >> 4 | kings)
        while leaving:
            card = lowest(leaving)
            leaving &= leaving - 1
            # The cards dealt over it have left before it, and are riders unless they went up.
            moved = riders | deal[ABOVE, card] & (hidden | position.anchors)
            if risen >> card & 1 or _might_move(deal, card, shown, anchors, moved & ~risen):
                anchors ^= 1 << card
                if deal[DEPTH, card]:
                    anchors |= 1 << deal[BENEATH, card]
                    shown |= 1 << deal[BENEATH, card]
        if (shown, risen, anchors) == before:
            return True
    return False


@helper
def _might_move(deal: Array, card: int, shown: int, anchors: int, stuck: int) -> bool:
    if KINGS >> card & 1:
        return bool(deal[DEPTH, card]) and count(anchors | stuck & KINGS) < 7
    return bool(free_pairs(shown, stuck) >> 4 >> card & 1)


@helper
def _out_of_reach(deal: Array, position: Position, playable: int) -> int:
    """Ordered cards that drawing cannot reach, even if the playable ones are taken out.

    Only the front of the stock can be sealed: past two playable cards, any shift might come about.
    On the last pass nothing shifts.
    """
    slots = position.key & 0xFFFFFF
    sealed = taken = 0
    for place in range(1, count(position.ordered)):
        card = 1 << deal[IN_SLOT, lowest(slots)]
        slots &= slots - 1
        uncovered = playable >> deal[IN_SLOT, lowest(slots)] & 1  # by playing the card after it
        shifted = taken and (place % 3 == 1 or (place - taken) % 3 == 0)
        if not (position.reach >> place & 1 or uncovered or shifted):
            sealed |= card
        if playable & card and not on_last_pass(position.reach):
            if taken:
                break
            taken = place
    return sealed
