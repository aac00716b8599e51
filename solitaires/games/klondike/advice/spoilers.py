"""What can be learnt by looking at hidden cards. These take states, and are slow."""

from collections.abc import Generator, Iterator, Sequence
from itertools import count

from solitaires.core.cards import FRENCH
from solitaires.core.figures import Progress
from solitaires.core.parts import LastWinnable, Solution
from solitaires.core.shuffle import SEED_LIMIT, shuffled
from solitaires.games.klondike.table import State

BUDGET = 20_000_000  # states: some seconds, which very few deals need


def verdict(state: State, budget: int = BUDGET) -> Iterator[Solution | Progress]:
    """Whether this very position can be won, and how."""
    yield (yield from _solved(state, budget, "Solving"))


def last_winnable(
    states: Sequence[State], budget: int = BUDGET
) -> Iterator[LastWinnable | Progress]:
    """Among one game's states in order of play, the last from which a win is proved.

    No move makes a lost position winnable, so halving finds it.
    """
    low, high = 0, len(states)  # all before `low` are winnable; none from `high` is known to be
    found = LastWinnable(None, proved=True)
    while low < high:
        # The present position first: if it is winnable, that is the answer.
        middle = high - 1 if high == len(states) else (low + high) // 2
        solution = yield from _solved(states[middle], budget, f"Solving position {middle}")
        if solution.verdict == "win":
            low, found = middle + 1, found._replace(position=middle, moves=solution.moves)
        else:
            high, found = middle, found._replace(proved=solution.verdict == "loss")
    yield found


def winnable_seed(seed: str, draw: int) -> Iterator[str | Progress]:
    """The first of `seed`, `seed-2`, `seed-3`, … whose deal is proved winnable."""
    for attempt in count(1):
        suffix = f"-{attempt}" if attempt > 1 else ""
        candidate = seed[: SEED_LIMIT - len(suffix)] + suffix
        state = State.dealt(shuffled(FRENCH.cards, candidate), draw)
        if (yield from _solved(state, BUDGET, "Finding a winnable deal")).verdict == "win":
            yield candidate
            return


def _solved(state: State, budget: int, doing: str) -> Generator[Progress, None, Solution]:
    yield Progress(0, budget, doing)
    from solitaires.games.klondike.solver.run import Solver

    solver = Solver(state)
    for states in solver.run(budget):
        yield Progress(states, budget, doing)
    return solver.solution()
