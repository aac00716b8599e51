"""Looking past the next card, in worlds that say where the unseen cards lie.

A *world* lists the stock, and then the face-down cards column by column.
"""

from typing import NamedTuple

from solitaires.games.klondike.learned.network import Desk, Floats
from solitaires.games.klondike.learned.plans import find_plans, position_in
from solitaires.games.klondike.learned.spot import (
    Spot,
    down_in,
    restocked,
    turned,
    turning_column,
)
from solitaires.games.klondike.solver.cards import count
from solitaires.games.klondike.solver.position import Array, face_down

WIN, HOME = 0, 1  # a result's columns: the chance to win, and the share of cards that go home


class Depth(NamedTuple):
    """How far a rollout looks. An event is a card turning, or under a limit a draw of new cards."""

    events: int
    breadth: int  # positions searched for each plan
    plans_first: bool = False  # whether a plan is chosen before the first event
    fading: float = 0.8  # each further value weighs this much less, since it holds more luck
    settled: float = 0.0  # it stops at a chance that lies this near to certainty


def play_on(
    desk: Desk, start: Spot, worlds: Array, depth: Depth, _vegas: bool, results: Floats
) -> tuple[int, bool]:
    """In each world, turn cards by the best plans, and note a blend of the plans' values.

    Gives the last search's number of nodes, which stay on the desk, and whether it was complete.
    """
    nodes, complete = 0, False
    for index in range(len(worlds)):
        world = worlds[index]
        spot = restocked(desk.deal, start, world)
        total, weight, value = 0.0, 1.0, 0.0
        for step in range(depth.events + depth.plans_first):
            if step or not depth.plans_first:
                spot = turned(spot, world[place_to_turn(start, spot)])
            nodes, best, value, complete = find_plans(desk, spot, depth.breadth)
            if best < 0 or not face_down(spot.position) or min(value, 1 - value) < depth.settled:
                break
            total, weight = total + weight * (1 - depth.fading) * value, weight * depth.fading
            spot = Spot(position_in(desk.nodes, best), spot.columns)
        results[index, WIN] = results[index, HOME] = total + weight * value
    return nodes, complete


def place_to_turn(start: Spot, spot: Spot) -> int:
    turning = turning_column(spot)
    place = count(start.position.ordered | start.position.loose)
    for column in range(turning):
        place += down_in(start.columns, column)
    return place + down_in(spot.columns, turning) - 1
