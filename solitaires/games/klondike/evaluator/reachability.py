"""What might be played before any further card turns.

As in the solver's deadlock test, sets of what might happen grow until they stop, and no step is
charged for what it uses up. So a card outside them surely has to wait for a new one.
"""

from typing import NamedTuple

from solitaires.games.klondike.solver.cards import (
    KINGS,
    count,
    free_pairs,
    lowest,
    next_up,
    predecessors,
    safe_cards,
)
from solitaires.games.klondike.solver.position import Array, Position, place_of
from solitaires.games.klondike.solver.reach import THIRDS, on_last_pass


class Reachability(NamedTuple):
    fit_now: int  # cards that a column takes as it is
    taken_now: int  # stock cards that can be played at once
    fit: int  # cards that a column might take
    risen: int  # cards that might go up
    taken: int  # stock cards that might be played
    reach: int  # places in the stock that drawing might reach


def reachability(deal: Array, position: Position, covers: int) -> Reachability:
    shown, anchors, risen, ordered, loose, reach, _ = position
    riders = shown & ~anchors
    room = 6 if covers & ~anchors else 7  # a column that is about to turn a card is in use
    spare = risen & ~safe_cards(risen)
    lowered = taken = places = 0
    fit_now = taken_now = fit = -1
    while True:
        before = (shown, risen, anchors, taken)
        stuck = riders & ~risen
        free = free_pairs(shown, stuck)
        fit = free >> 4 | (KINGS if count(anchors | stuck & KINGS) < room else 0)
        homes = fit | next_up(risen)
        taken |= loose & homes
        waiting = ordered & homes & ~taken
        while waiting:
            card = lowest(waiting)
            waiting &= waiting - 1
            place = reach & 1 << place_of(deal, position, card)
            places |= place
            taken |= min(place, 1) << card
        if fit_now < 0:
            fit_now, taken_now = fit, taken
        reach |= places >> 1 if on_last_pass(reach) else _shifted(places)
        lowered |= spare & fit & ~predecessors(position.foundation & ~lowered)
        risen |= next_up(risen) & (taken | shown & free)
        shown |= taken & fit | lowered
        anchors &= covers | ~(fit | risen)
        if (shown, risen, anchors, taken) == before:
            return Reachability(fit_now, taken_now, fit, risen, taken, reach)


def _shifted(places: int) -> int:
    """The places that come within reach when cards are taken from some of these."""
    first = places & -places
    second = places - first & -(places - first)
    return places >> 1 | (THIRDS << 1 | THIRDS * first) & -first | -second
