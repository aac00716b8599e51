"""Winnable, from what has been seen: fill in the unseen cards many ways, and solve each.

Importing this loads numba.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from math import factorial
from random import Random

import numpy as np
from gmpy2 import mpq
from numpy.typing import NDArray

from solitaires.core.cards import FRENCH, Deck
from solitaires.core.figures import Estimate, Exact, Figures, Number
from solitaires.core.shuffle import sampling_seed
from solitaires.games.klondike.grading.picking import GRADES
from solitaires.games.klondike.solver.encoding import NUMBER, code_of
from solitaires.games.klondike.solver.ladder import STATES, climb, new_workspace
from solitaires.games.klondike.solver.memory import new_memory
from solitaires.games.klondike.solver.position import Array
from solitaires.games.klondike.solver.search import LOSS, UNKNOWN, WIN
from solitaires.games.klondike.solver.worlds import EVERY_WORLD, shuffle_unseen
from solitaires.games.klondike.table import UNSEEN, Rules, State, View
from solitaires.games.klondike.words import FEW_UNSEEN, FORESIGHT

SAMPLES = 1_000  # about ±3 points
# States a world. Most need few, so all get a little, and then the undecided get more.
BUDGETS = (3_000, 30_000, 200_000)
_FOR_THE_LAST_FEW = 10_000_000  # states, shared by the worlds that keep a count from being exact
_SLICE = 50_000  # states between two pauses
_GLANCE = 200_000  # states, for a figure that the player is waiting for
_SLACK = 0.03  # a ceiling so little below the chance is left for the full survey to find
_CALL = 60  # what starting on a world costs, in states
_GRADING = 10_000  # and what grading its deal does
_FEW_DEALS = 5  # a whole deal is slow to solve or grade, so fewer unseen cards are tried every way
_FOR_A_FEW_DEALS = 1_500_000  # states, shared by those that a first try leaves undecided
_WINNABLE_DEALS = 100  # that a share of winnable deals rests on


class Survey:
    """The verdicts in the ways to fill a view's unseen places: all of them, or a sample."""

    def __init__(
        self, first: State, unseen: Deck, samples: int, picked: str = "", few: int = FEW_UNSEEN
    ) -> None:
        """`first` is any one of the ways. With `few` cards unseen or fewer, every way is taken."""
        self._unseen = np.array([NUMBER[card] for card in unseen], np.int64)
        self._complete = len(unseen) <= few
        # A move that shows no card keeps its worlds, so that the figure does not jitter.
        self._seed = (
            sampling_seed(unseen, tuple(UNSEEN if c in unseen else c for c in first.deal)) >> 1
        )
        self._worlds: Sequence[int] = range(samples)
        if self._complete:
            # In random order, so that those solved so far are a fair sample of the rest.
            every = factorial(len(unseen))
            self._seed, self._worlds = EVERY_WORLD, Random(self._seed).sample(range(every), every)
        self._codes = [code_of(first)]
        self._grade = GRADES[first.draw].get(picked)
        if picked:  # a second column, so that worlds whose deal was not such a one are ruled out
            self._codes.append(code_of(State.dealt(first.deal, *first.rules)))
        self._verdicts = np.full((len(self._worlds), len(self._codes)), UNKNOWN, np.int8)
        self._begun = 0  # worlds that have had their first try
        self._space = new_workspace()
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

    def glance(self, is_enough: Callable[[int, int], bool]) -> Number:
        """Try worlds briefly, until `is_enough(not_lost, tried)` or the work runs out."""
        wins = pauses = 0
        while self._begun < len(self._worlds) and pauses < _GLANCE // _SLICE:
            if is_enough(wins, self._begun):
                break
            pauses += len(list(self._solve(self._begun, 0, BUDGETS[0])))
            wins += self._verdicts[self._begun, 0] != LOSS
            self._begun += 1
        return self.chance()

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
        if len(self._codes) == 1:
            return verdicts
        possible: NDArray[np.int8] = verdicts[verdicts[:, -1] != LOSS]
        possible[possible[:, -1] == UNKNOWN] = UNKNOWN
        return possible

    def _sweep(self, budget: int) -> Iterator[None]:
        for world in np.flatnonzero((self._verdicts == UNKNOWN).any(axis=1)).tolist():
            row = self._verdicts[world]
            if world >= self._begun and not self._has_grade(world):
                row[:] = LOSS
            yield from self._pause()
            for column in range(len(row)):
                if column and WIN in row:
                    row[column] = WIN  # what is winnable now was winnable when dealt
                elif row[column] == UNKNOWN:
                    yield from self._solve(world, column, budget)
            self._begun = max(self._begun, world + 1)

    def _has_grade(self, world: int) -> bool:
        if not self._grade:
            return True
        self._work += _GRADING
        return self._grade.is_of(self._code_in(world, 1))

    def _code_in(self, world: int, column: int) -> Array:
        return shuffle_unseen(self._codes[column], self._unseen, self._seed, self._worlds[world])

    def _pause(self) -> Iterator[None]:
        if self._work >= _SLICE:
            self._work = 0
            yield

    def _solve(self, world: int, column: int, budget: int) -> Iterator[None]:
        tally, code = self._space.tally, self._code_in(world, column)
        verdict, memory, states = UNKNOWN, new_memory(), 0
        tally[:] = 0
        while verdict == UNKNOWN and states < budget:
            yield from self._pause()
            verdict, memory = climb(code, self._space, memory, states + _SLICE // 2, budget)
            self._work += _CALL + int(tally[STATES]) - states
            states = int(tally[STATES])
        self._verdicts[world, column] = verdict


def survey_of(view: View, samples: int = SAMPLES, picked: str = "") -> Survey:
    few = _FEW_DEALS if picked in GRADES[view.draw] else FEW_UNSEEN
    return Survey(view.filled(view.unseen), view.unseen, samples, picked if view.deal else "", few)


def with_ceiling(
    real: Figures, view: View, samples: int | None, picked: str = ""
) -> Iterator[Figures]:
    """The real figures beside ever better ceilings, never above them."""
    survey, chance = survey_of(view, samples or SAMPLES, picked), real["win"]
    assert isinstance(chance, Number)
    for _ in survey.run_to_the_end():
        yield real | {"winnable": _lifted(survey.chance(), chance.value)}
    ceiling = survey.chance()
    # Only sampling can put the two out of order, so the less certain one gives way.
    high = ceiling.high if isinstance(ceiling, Estimate) else ceiling.value
    if isinstance(chance, Estimate) and high < chance.high and ceiling.value < chance.value:
        low = min(chance.low, ceiling.value)
        lowered = replace(chance, value=ceiling.value, low=low, high=high)
        yield real | {"win": lowered, "winnable": ceiling}


def _lifted(ceiling: Number, least: float) -> Number:
    if isinstance(ceiling, Exact) or ceiling.value >= least:
        return ceiling
    return replace(ceiling, value=least, high=max(ceiling.high, least))


def ceiling_below(view: View, chance: float) -> Number | None:
    """The ceiling, if it is lower than this chance. A few worlds usually show that it is not."""
    least, spread = chance - _SLACK, 2 * (chance * (1 - chance) + _SLACK) ** 0.5
    ceiling = survey_of(view).glance(lambda wins, tried: wins > tried * least + spread * tried**0.5)
    if isinstance(ceiling, Estimate):  # only a proved loss may lower a chance
        wins = round(ceiling.value * ceiling.samples + ceiling.undecided / 2)
        ceiling = Estimate.of_share(wins, ceiling.samples)
    return ceiling if ceiling.value < chance else None


@lru_cache(maxsize=64)
def winnable_deals(deal: Deck, rules: Rules) -> Number:
    """Of the deals that agree with the cards seen, the share that could be won from the start."""
    unseen = tuple(card for card in FRENCH.cards if card not in deal)
    supply = iter(unseen)
    first = State.dealt(tuple(next(supply) if c == UNSEEN else c for c in deal), *rules)
    survey = Survey(first, unseen, SAMPLES, few=_FEW_DEALS)
    if len(unseen) > _FEW_DEALS:
        return survey.glance(lambda wins, _: wins >= _WINNABLE_DEALS)
    list(survey.run(BUDGETS[:1]))
    if undecided := getattr(survey.chance(), "undecided", 0):
        list(survey.run([_FOR_A_FEW_DEALS // undecided]))
    return survey.chance()
