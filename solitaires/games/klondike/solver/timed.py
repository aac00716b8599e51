"""Solving against the clock, for `solve` and the benchmarks."""

from typing import NamedTuple

from solitaires.core.jobs import stopwatch
from solitaires.core.parts import Move, Verdict
from solitaires.games.klondike.table import State

_ENDLESS = 1 << 62  # states


class Timed(NamedTuple):
    verdict: Verdict
    moves: tuple[Move, ...]
    states: int
    ms: float  # of CPU, to the verdict


def solve_within(
    state: State, seconds: float, with_moves: bool = True, few_passes: bool = False
) -> Timed:
    from solitaires.games.klondike.solver.run import Solver, warm_up

    warm_up()
    elapsed = stopwatch()
    solver = Solver(state)
    for _ in solver.run(_ENDLESS):
        if elapsed() > seconds:
            break
    ms = round(elapsed() * 1000, 3)
    for _ in solver.save_passes() if few_passes and with_moves else ():
        if elapsed() > seconds:
            break
    moves = solver.solution().moves if with_moves else ()
    return Timed(solver.verdict, moves, solver.states, ms)
