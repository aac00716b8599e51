"""Looking past the next card, in worlds that say where the unseen cards lie.

A *world* lists the stock, and then the face-down cards column by column.
"""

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

FADING = 0.8  # each further card's value weighs this much less, since it holds more luck


def play_on(
    desk: Desk, start: Spot, worlds: Array, turns: int, breadth: int, results: Floats
) -> tuple[int, bool]:
    """In each world, turn so many cards by the best plans, and note a blend of the plans' values.

    With no turns that is the value of the spot's own best plan. Gives the last search's number of
    nodes, which stay on the desk, and whether it was complete.
    """
    nodes, complete = 0, False
    for index in range(len(worlds)):
        world = worlds[index]
        spot = restocked(desk.deal, start, world)
        total, weight, value = 0.0, 1.0, 0.0
        for _ in range(max(turns, 1)):
            if turns:
                spot = turned(spot, world[place_to_turn(start, spot)])
            nodes, best, value, complete = find_plans(desk, spot, breadth)
            if best < 0 or not face_down(spot.position):
                break
            total, weight = total + weight * (1 - FADING) * value, weight * FADING
            spot = Spot(position_in(desk.nodes, best), spot.columns)
        results[index] = total + weight * value
    return nodes, complete


def place_to_turn(start: Spot, spot: Spot) -> int:
    turning = turning_column(spot)
    place = count(start.position.ordered | start.position.loose)
    for column in range(turning):
        place += down_in(start.columns, column)
    return place + down_in(spot.columns, turning) - 1
