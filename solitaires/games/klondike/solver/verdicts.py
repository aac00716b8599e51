"""Asking the solver: the spoilers, and solving against the clock. These look at hidden cards."""

from collections.abc import Generator, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from solitaires.core.figures import Progress
from solitaires.core.jobs import stopwatch
from solitaires.core.parts import LastWinnable, Move, Solution, Verdict
from solitaires.games.klondike.table import State

if TYPE_CHECKING:
    from solitaires.games.klondike.solver.run import Search

BUDGET = 20_000_000  # states: some seconds, which very few deals need


def verdict(state: State, budget: int = BUDGET) -> Iterator[Solution | Progress]:
    """Whether this very position can be won, and how."""
    solver = yield from searched(state, budget, "Solving")
    yield (yield from _short_win(solver))


def last_winnable(
    states: Sequence[State], budget: int = BUDGET
) -> Iterator[LastWinnable | Progress]:
    """Among one game's states in order of play, the last from which a win is proved.

    No move makes a lost position winnable, so halving finds it.
    """
    low, high = 0, len(states)  # all before `low` are winnable; none from `high` is known to be
    found, winner = LastWinnable(None, proved=True), None
    while low < high:
        # The present position first: if it is winnable, that is the answer.
        middle = high - 1 if high == len(states) else (low + high) // 2
        solver = yield from searched(states[middle], budget, f"Solving position {middle}")
        if solver.verdict == "win":
            low, found, winner = middle + 1, found._replace(position=middle), solver
        else:
            high, found = middle, found._replace(proved=solver.verdict == "loss")
    yield found._replace(moves=(yield from _short_win(winner)).moves) if winner else found


def searched(state: State, budget: int, doing: str) -> Generator[Progress, None, "Search"]:
    yield Progress(0, budget, doing)
    from solitaires.games.klondike.solver.run import Search

    solver = Search(state)
    for states in solver.run(budget):
        yield Progress(states, budget, doing)
    return solver


def _short_win(solver: "Search") -> Generator[Progress, None, Solution]:
    for _ in solver.save_passes():
        yield Progress(0, 1, "Looking for a shorter win")
    return solver.solution()


_ENDLESS = 1 << 62  # states


class Timed(NamedTuple):
    verdict: Verdict
    moves: tuple[Move, ...]
    states: int
    ms: float  # of CPU, to the verdict


def solve_within(
    state: State, seconds: float, with_moves: bool = True, few_passes: bool = False
) -> Timed:
    from solitaires.games.klondike.solver.run import Search, warm_up

    warm_up()
    elapsed = stopwatch()
    solver = Search(state)
    for _ in solver.run(_ENDLESS):
        if elapsed() > seconds:
            break
    ms = round(elapsed() * 1000, 3)
    for _ in solver.save_passes() if few_passes and with_moves else ():
        if elapsed() > seconds:
            break
    moves = solver.solution().moves if with_moves else ()
    return Timed(solver.verdict, moves, solver.states, ms)
