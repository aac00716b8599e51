"""Looking past the next event, in worlds that say where the unseen cards lie.

A *world* lists the known stock, the face-down cards column by column, and then the unseen stock.
"""

from solitaires.games.klondike.learned.ahead import HOME, WIN, Depth, place_to_turn
from solitaires.games.klondike.learned.network import Desk, Floats
from solitaires.games.klondike.learned.plans import position_in
from solitaires.games.klondike.learned.spot import Spot, restocked, turned
from solitaires.games.klondike.limited.events import (
    cards_a_draw,
    goes_on,
    is_turning,
    undrawn,
    with_drawn,
)
from solitaires.games.klondike.limited.plans import find_plans
from solitaires.games.klondike.solver.position import Array


def after_event(deal: Array, start: Spot, spot: Spot, world: Array) -> Spot:
    if is_turning(spot):
        return turned(spot, world[place_to_turn(start, spot)])
    for _ in range(cards_a_draw(spot)):
        spot = with_drawn(deal, spot, world[len(world) - undrawn(spot)])
    return spot


def play_on(
    desk: Desk, start: Spot, worlds: Array, depth: Depth, vegas: bool, results: Floats
) -> tuple[int, bool]:
    """In each world, go through events by the best plans, and note a blend of their values.

    Gives the last search's number of nodes, which stay on the desk, and whether it was complete.
    """
    nodes, complete = 0, False
    for index in range(len(worlds)):
        spot = restocked(desk.deal, start, worlds[index])
        wins = homes = win = home = 0.0
        weight = 1.0
        for step in range(depth.events + depth.plans_first):
            if step or not depth.plans_first:
                spot = after_event(desk.deal, start, spot, worlds[index])
            nodes, best, win, home, _, complete = find_plans(desk, spot, depth.breadth, vegas)
            spot = Spot(position_in(desk.nodes, best), spot.columns)
            if not goes_on(spot) or 1 - win < depth.settled:
                break
            share = weight * (1 - depth.fading)
            wins, homes, weight = wins + share * win, homes + share * home, weight * depth.fading
        results[index, WIN], results[index, HOME] = wins + weight * win, homes + weight * home
    return nodes, complete
