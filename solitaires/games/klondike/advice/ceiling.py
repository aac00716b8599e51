"""Winnable, from what has been seen: fill in the unseen cards many ways, and solve each.

Importing this loads numba.
"""

from collections.abc import Iterator, Sequence
from math import factorial
from random import Random

import numpy as np
from gmpy2 import mpq
from numpy.typing import NDArray

from solitaires.core.figures import Estimate, Exact, Number
from solitaires.core.shuffle import sampling_seed
from solitaires.games.klondike.solver.encoding import NUMBER, code_of
from solitaires.games.klondike.solver.ladder import STATES, climb, new_desk
from solitaires.games.klondike.solver.memory import new_memory
from solitaires.games.klondike.solver.search import LOSS, UNKNOWN, WIN
from solitaires.games.klondike.solver.worlds import EVERY_WORLD, in_world
from solitaires.games.klondike.table import State, View
from solitaires.games.klondike.words import FEW_UNSEEN, FORESIGHT

# States a world. Most need few, so all get a little, and then the undecided get more.
BUDGETS = (3_000, 30_000, 200_000)
_FOR_THE_LAST_FEW = 10_000_000  # states, shared by the worlds that keep a count from being exact
_SLICE = 50_000  # states between two pauses
_CALL = 60  # what starting on a world costs, in states


class Survey:
    """The verdicts in the ways to fill a view's unseen places: all of them, or a sample."""

    def __init__(
        self, view: View, samples: int, dealt_winnable: bool = False, few: int = FEW_UNSEEN
    ) -> None:
        """With `few` cards unseen or fewer, every way is taken."""
        unseen, first = view.unseen, view.filled(view.unseen)
        self._unseen = np.array([NUMBER[card] for card in unseen], np.int64)
        self._complete = len(unseen) <= few
        # A move that shows no card keeps its worlds, so that the figure does not jitter.
        self._seed = sampling_seed(unseen, view.deal) >> 1
        self._worlds: Sequence[int] = range(samples)
        if self._complete:
            # In random order, so that those solved so far are a fair sample of the rest.
            every = factorial(len(unseen))
            self._seed, self._worlds = EVERY_WORLD, Random(self._seed).sample(range(every), every)
        self._codes = [code_of(first)]
        self._dealt_winnable = dealt_winnable
        if dealt_winnable:  # a second column, so that worlds with a lost deal can be ruled out
            self._codes.append(code_of(State.dealt(first.deal, *first.rules)))
        self._verdicts = np.full((len(self._worlds), len(self._codes)), UNKNOWN, np.int8)
        self._begun = 0  # worlds that have had their first try
        self._desk = new_desk()
        self._work = 0

    def run(self, budgets: Sequence[int] = BUDGETS) -> Iterator[None]:
        """Solve, with a pause every few tens of milliseconds, and one at the end."""
        for budget in budgets:
            yield from self._sweep(budget)
        yield

    def run_to_the_end(self) -> Iterator[None]:
        yield from self.run()
        left = int((self._verdicts == UNKNOWN).sum())
        if self._complete and 0 < left < _FOR_THE_LAST_FEW // BUDGETS[-1]:
            yield from self.run([_FOR_THE_LAST_FEW // left])

    def chance(self) -> Number:
        verdicts = self._possible()[:, 0]
        wins, undecided = int((verdicts == WIN).sum()), int((verdicts == UNKNOWN).sum())
        all_tried = self._complete and self._begun == len(self._verdicts)
        if all_tried and len(verdicts) and not undecided:
            return Exact(mpq(wins, len(verdicts)), assumes=FORESIGHT)
        return Estimate.of_share(wins, len(verdicts), undecided, FORESIGHT)

    def _possible(self) -> NDArray[np.int8]:
        """The verdicts in the worlds that the player cannot rule out."""
        verdicts = self._verdicts[: self._begun]
        if not self._dealt_winnable:
            return verdicts
        possible: NDArray[np.int8] = verdicts[verdicts[:, -1] != LOSS]
        possible[possible[:, -1] == UNKNOWN] = UNKNOWN
        return possible

    def _sweep(self, budget: int) -> Iterator[None]:
        for world in np.flatnonzero((self._verdicts == UNKNOWN).any(axis=1)).tolist():
            row = self._verdicts[world]
            for column in range(len(row)):
                if column and WIN in row:
                    row[column] = WIN  # what is winnable now was winnable when dealt
                elif row[column] == UNKNOWN:
                    yield from self._solve(world, column, budget)
            self._begun = max(self._begun, world + 1)

    def _solve(self, world: int, column: int, budget: int) -> Iterator[None]:
        tally = self._desk.tally
        code = in_world(self._codes[column], self._unseen, self._seed, self._worlds[world])
        verdict, memory, states = UNKNOWN, new_memory(), 0
        tally[:] = 0
        while verdict == UNKNOWN and states < budget:
            if self._work >= _SLICE:
                self._work = 0
                yield
            verdict, memory = climb(code, self._desk, memory, states + _SLICE // 2, budget)
            self._work += _CALL + int(tally[STATES]) - states
            states = int(tally[STATES])
        self._verdicts[world, column] = verdict


def winnable(view: View, samples: int, dealt_winnable: bool) -> Iterator[Number]:
    """Ever better figures. The first few rest on fewer samples, or on more undecided ones."""
    survey = Survey(view, samples, dealt_winnable)
    return (survey.chance() for _ in survey.run_to_the_end())
