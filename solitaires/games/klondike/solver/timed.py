"""Solving against the clock, for `solve` and the benchmarks."""

from time import process_time
from typing import NamedTuple

from solitaires.core.parts import Move, Verdict
from solitaires.games.klondike.exchange.formats import Entry, read_state
from solitaires.games.klondike.table import State

_ENDLESS = 1 << 62  # states


class Timed(NamedTuple):
    verdict: Verdict
    moves: tuple[Move, ...]
    states: int
    ms: float  # of CPU, to the verdict


def solve_entry(entry: Entry, draw: int, seconds: float, with_moves: bool) -> Timed:
    return solve_within(read_state(entry, draw), seconds, with_moves)


def solve_within(state: State, seconds: float, with_moves: bool = True) -> Timed:
    from solitaires.games.klondike.solver.run import Solver, warm_up

    warm_up()
    start = process_time()
    solver = Solver(state)
    for _ in solver.run(_ENDLESS):
        if process_time() - start > seconds:
            break
    ms = round((process_time() - start) * 1000, 3)
    moves = solver.solution().moves if with_moves else ()
    return Timed(solver.verdict, moves, solver.states, ms)
