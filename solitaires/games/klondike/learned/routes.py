"""From the nodes of a search to its plans, each with the steps that lead to its end."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from solitaires.games.klondike.learned.network import Desk
from solitaires.games.klondike.learned.plans import PARENT, STEP
from solitaires.games.klondike.learned.seen import Seen, cards_in
from solitaires.games.klondike.solver.position import UP, Position


class Lasting(NamedTuple):
    """A step that cannot be taken back."""

    step: int
    founded: int  # no other cards may be on the foundations when it is made


class Plan(NamedTuple):
    steps: tuple[Lasting, ...]
    end: Seen  # about to show a card, or at the end of the game
    value: float


def ranked_plans(desk: Desk, seen: Seen, size: int, most: int) -> list[Plan]:
    """The best plans among the desk's first nodes."""
    values = desk.values[:size]
    ranked = np.argsort(-values, kind="stable")[: min((values >= 0).sum(), most)]
    return [_plan_to(desk, seen, node) for node in ranked.tolist()]


def _plan_to(desk: Desk, seen: Seen, node: int) -> Plan:
    value, rows = float(desk.values[node]), []
    while node >= 0:
        rows.append(desk.nodes[node].tolist())
        node = rows[-1][PARENT]
    way = [(seen.spot.position, 0), *((Position(*row[:7]), row[STEP]) for row in rows[::-1])]
    steps: list[Lasting] = []
    for (before, _), (after, step) in pairwise(way):
        gone = _fixed(before) & ~_fixed(after)
        if step >= 0 and gone >> step % UP & 1:
            steps.append(Lasting(step, before.founded))
            gone ^= 1 << step % UP
        if gone:  # safe cards, which the search sends up without a step
            steps += [Lasting(UP + card, after.founded) for card in cards_in(gone)]
    return Plan(tuple(steps), seen.moved_to(way[-1][0]), value)


def _fixed(position: Position) -> int:
    return position.anchors | position.ordered | position.loose
