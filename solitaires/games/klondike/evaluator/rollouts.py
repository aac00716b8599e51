"""Playing on past the next event, in worlds that say where the unseen cards lie.

A *world* lists the known stock, the face-down cards column by column, and then any unseen stock.
"""

from collections.abc import Callable
from typing import NamedTuple

from solitaires.games.klondike.evaluator import limited_plans, plans
from solitaires.games.klondike.evaluator.info_state import (
    InfoState,
    cards_a_draw,
    down_in,
    goes_on,
    is_turning,
    turn_card,
    turning_column,
    undrawn,
    with_drawn,
    with_stock,
)
from solitaires.games.klondike.evaluator.network import HOME, WIN, Floats, Workspace
from solitaires.games.klondike.evaluator.plans import Found, position_in
from solitaires.games.klondike.solver.cards import count
from solitaires.games.klondike.solver.position import Array


class Depth(NamedTuple):
    """How far a rollout looks."""

    events: int
    breadth: int  # positions searched for each plan
    plans_first: bool = False  # whether a plan is chosen before the first event
    fading: float = 0.8  # each further value weighs this much less, since it holds more luck
    settled: float = 0.0  # it stops at a value that lies this near to 0 or 1


PlayOn = Callable[[Workspace, InfoState, Array, Depth, bool, Floats], tuple[int, bool]]


def after_event(deal: Array, start: InfoState, info: InfoState, world: Array) -> InfoState:
    if is_turning(info):
        return turn_card(info, world[place_to_turn(start, info)])
    for _ in range(cards_a_draw(info)):
        info = with_drawn(deal, info, world[len(world) - undrawn(info)])
    return info


def place_to_turn(start: InfoState, info: InfoState) -> int:
    """Where the card that is about to turn lies in a world of `start`."""
    turning = turning_column(info)
    place = count(start.position.ordered | start.position.loose)
    for column in range(turning):
        place += down_in(start.columns, column)
    return place + down_in(info.columns, turning) - 1


def _playing_by(find_plans: Callable[[Workspace, InfoState, int, bool], Found]) -> PlayOn:
    """One kernel for each search, so that a game waits only for its own to compile."""

    def play_on(
        space: Workspace,
        start: InfoState,
        worlds: Array,
        depth: Depth,
        vegas: bool,
        results: Floats,
    ) -> tuple[int, bool]:
        """In each world, go through events by the best plans, and note a blend of their values.

        Gives the last search's number of nodes, and whether it was complete.
        """
        nodes, complete = 0, False
        for index in range(len(worlds)):
            info = with_stock(space.deal, start, worlds[index])
            wins = homes = win = home = 0.0
            weight = 1.0
            for step in range(depth.events + depth.plans_first):
                if step or not depth.plans_first:
                    info = after_event(space.deal, start, info, worlds[index])
                nodes, best, win, home, _, complete = find_plans(space, info, depth.breadth, vegas)
                info = InfoState(position_in(space.nodes, best), info.columns)
                if best < 0 or not goes_on(info) or min(home, 1 - win) < depth.settled:
                    break
                share, weight = weight * (1 - depth.fading), weight * depth.fading
                wins, homes = wins + share * win, homes + share * home
            results[index, WIN], results[index, HOME] = wins + weight * win, homes + weight * home
        return nodes, complete

    # numba names the machine code after this, and two kernels must not share a name.
    play_on.__qualname__ = "play_on_" + find_plans.__module__.rpartition(".")[2]
    return play_on


play_on = _playing_by(plans.find_plans)
limited_play_on = _playing_by(limited_plans.find_plans)
