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
from solitaires.games.klondike.rules import after
from solitaires.games.klondike.solver.encoding import NUMBER, code_of
from solitaires.games.klondike.solver.ladder import STATES, climb, new_desk
from solitaires.games.klondike.solver.memory import new_memory
from solitaires.games.klondike.solver.position import Array
from solitaires.games.klondike.solver.search import LOSS, UNKNOWN, WIN
from solitaires.games.klondike.solver.worlds import EVERY_WORLD, in_world
from solitaires.games.klondike.steps import Line
from solitaires.games.klondike.table import State, View
from solitaires.games.klondike.words import FEW_UNSEEN, FORESIGHT

# States a world. Most need few, so all get a little, and then the undecided get more.
BUDGETS = (3_000, 30_000, 200_000)
_FOR_THE_LAST_FEW = 10_000_000  # states, shared by the worlds that keep a count from being exact
_SLICE = 50_000  # states between two pauses
_CALL = 60  # what starting on a world costs, in states


class Worlds:
    """The ways to fill a view's unseen places: all of them if they are few, or else a sample."""

    def __init__(self, view: View, samples: int, salt: int = 0, few: int = FEW_UNSEEN) -> None:
        """Another `salt` gives other samples. With `few` cards unseen or fewer, all are taken."""
        unseen = view.unseen
        self.first = view.filled(unseen)
        self.unseen = np.array([NUMBER[card] for card in unseen], np.int64)
        self.complete = len(unseen) <= few
        # A move that shows no card keeps its worlds, so that the figure does not jitter.
        self.seed = sampling_seed(unseen, view.deal, salt) >> 1
        self.numbers: Sequence[int] = range(samples)
        if self.complete:
            # In random order, so that those solved so far are a fair sample of the rest.
            every = factorial(len(unseen))
            self.seed, self.numbers = EVERY_WORLD, Random(self.seed).sample(range(every), every)

    def code_after(self, line: Line) -> Array:
        return code_of(after(self.first, line))


class Survey:
    """The verdicts after each of some lines, in each of the same worlds."""

    def __init__(self, worlds: Worlds, lines: Sequence[Line], dealt_winnable: bool = False) -> None:
        self._worlds = worlds
        self._codes = [worlds.code_after(line) for line in lines]
        self._dealt_winnable = dealt_winnable
        if dealt_winnable:  # one more column, so that worlds with a lost deal can be ruled out
            self._codes.append(code_of(State.dealt(worlds.first.deal, worlds.first.draw)))
        self.verdicts = np.full((len(worlds.numbers), len(self._codes)), UNKNOWN, np.int8)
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
        left = int((self.verdicts == UNKNOWN).sum())
        if self._worlds.complete and 0 < left < _FOR_THE_LAST_FEW // BUDGETS[-1]:
            yield from self.run([_FOR_THE_LAST_FEW // left])

    def chance(self, line: int) -> Number:
        verdicts = self._possible()[:, line]
        wins, undecided = int((verdicts == WIN).sum()), int((verdicts == UNKNOWN).sum())
        all_tried = self._worlds.complete and self._begun == len(self.verdicts)
        if all_tried and len(verdicts) and not undecided:
            return Exact(mpq(wins, len(verdicts)), assumes=FORESIGHT)
        return Estimate.of_share(wins, len(verdicts), undecided, FORESIGHT)

    def _possible(self) -> NDArray[np.int8]:
        """The verdicts in the worlds that the player cannot rule out."""
        verdicts = self.verdicts[: self._begun]
        if not self._dealt_winnable:
            return verdicts
        possible: NDArray[np.int8] = verdicts[verdicts[:, -1] != LOSS]
        possible[possible[:, -1] == UNKNOWN] = UNKNOWN
        return possible

    def _sweep(self, budget: int) -> Iterator[None]:
        for world in np.flatnonzero((self.verdicts == UNKNOWN).any(axis=1)).tolist():
            row = self.verdicts[world]
            for column in range(len(row)):
                if self._dealt_winnable and column == len(row) - 1 and WIN in row:
                    row[column] = WIN  # what is winnable now was winnable when dealt
                elif row[column] == UNKNOWN:
                    yield from self._solve(world, column, budget)
            self._begun = max(self._begun, world + 1)

    def _solve(self, world: int, column: int, budget: int) -> Iterator[None]:
        worlds, tally = self._worlds, self._desk.tally
        code = in_world(self._codes[column], worlds.unseen, worlds.seed, worlds.numbers[world])
        verdict, memory, states = UNKNOWN, new_memory(), 0
        tally[:] = 0
        while verdict == UNKNOWN and states < budget:
            if self._work >= _SLICE:
                self._work = 0
                yield
            verdict, memory = climb(code, self._desk, memory, states + _SLICE // 2, budget)
            self._work += _CALL + int(tally[STATES]) - states
            states = int(tally[STATES])
        self.verdicts[world, column] = verdict


def winnable(view: View, samples: int, dealt_winnable: bool) -> Iterator[Number]:
    """Ever better figures. The first few rest on fewer samples, or on more undecided ones."""
    survey = Survey(Worlds(view, samples), [()], dealt_winnable)
    return (survey.chance(0) for _ in survey.run_to_the_end())
