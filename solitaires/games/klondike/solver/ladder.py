"""Runs, restarts and easier games, until there is a verdict.

A search of draw 3 drowns in the ways to shift the stock, and most of them are beside the point.
So beside the real game the solver climbs a *ladder* of easier ones, where only the first 0, 3,
6, … stock cards keep their order. A loss on any rung is a real loss, and far cheaper to prove.
A win there is no real win, but its steps guide the search of the next rung and of the real game.

An early wrong step can bury a depth-first search, so runs are short, of varying length and order.
"""

from typing import NamedTuple

import numpy as np

from solitaires.core.compiled import kernel
from solitaires.games.klondike.solver.cards import count
from solitaires.games.klondike.solver.choices import UNGUIDED
from solitaires.games.klondike.solver.compiling import scrambled
from solitaires.games.klondike.solver.memory import with_room
from solitaires.games.klondike.solver.position import DEAL_SHAPE, UP, Array, opening, relaxed
from solitaires.games.klondike.solver.search import (
    LONGEST_RUN,
    LOSS,
    PROBE_STATES,
    STEP,
    UNKNOWN,
    WIN,
    Style,
    new_frames,
    new_trail,
    search,
)

_SHORTEST_RUN = 400
_LADDER_SHARE = 2  # states on the ladder for each one in the real game
_PROBING_FROM = 4_000  # states; an easy deal is quicker without probes

# A climb's tally. Zeros start a new one.
STATES, _LADDER_STATES, _RUNG, _REAL_RUNS, _RUNG_RUNS, WIN_LENGTH = range(6)


class Workspace(NamedTuple):
    """The arrays that a climb works in."""

    deal: Array
    frames: Array
    trail: Array
    guide: Array  # for each step, when it came in the last easier win
    tally: Array


def new_workspace() -> Workspace:
    deal, guide = np.zeros(DEAL_SHAPE, np.int64), np.zeros(2 * UP, np.int64)
    return Workspace(deal, new_frames(), new_trail(), guide, np.zeros(WIN_LENGTH + 1, np.int64))


@kernel
def climb(
    code: Array, space: Workspace, memory: Array, pause: int, budget: int
) -> tuple[int, Array]:
    """Go on from the last tally to a verdict, to `budget` states, or to a run past `pause`."""
    deal, frames, trail, guide, tally = space
    real = opening(code, deal)
    while tally[STATES] < min(pause, budget):
        rung = tally[_RUNG]
        real_states = tally[STATES] - tally[_LADDER_STATES]
        ladder_is_due = tally[_LADDER_STATES] < _LADDER_SHARE * real_states
        on_ladder = ladder_is_due and rung + 3 < count(real.ordered)
        runs = _RUNG_RUNS if on_ladder else _REAL_RUNS
        tally[runs] += 1
        run = tally[runs]
        # Lengths go 1, 2, 1, 4, 1, 2, 1, 8, …: equal time for each, as the right one is unknown.
        length = min(_SHORTEST_RUN * (run & -run), LONGEST_RUN, budget - tally[STATES])
        style = Style(scrambled(run - 1) >> 1, rung > 0, tally[STATES] >= _PROBING_FROM)
        root = relaxed(deal, real, rung) if on_ladder else real
        memory = with_room(memory, length + (PROBE_STATES if style.probing else 0))
        verdict, states, depth = search(deal, root, memory, (frames, trail), guide, style, length)
        tally[STATES] += states
        tally[_LADDER_STATES] += states if on_ladder else 0
        if verdict == LOSS or (verdict == WIN and not on_ladder):
            tally[WIN_LENGTH] = depth
            return verdict, memory
        if verdict == WIN:
            tally[_RUNG], tally[_RUNG_RUNS] = rung + 3, 0
            guide[:] = UNGUIDED
            for when in range(depth - 1, -1, -1):
                guide[frames[when, STEP]] = when
    return UNKNOWN, memory
