"""The first deal of a seed's row that is winnable, or of a grade."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from solitaires.core.cards import FRENCH
from solitaires.core.figures import Progress
from solitaires.core.options import Value
from solitaires.core.parts import Picker
from solitaires.core.shuffle import SEED_LIMIT, shuffled
from solitaires.games.klondike.advice.spoilers import BUDGET, searched
from solitaires.games.klondike.table import State


class Grade(NamedTuple):
    """How many of so many games the grading player wins."""

    games: int
    least: int
    most: int


GRADES = {"easy": Grade(40, 32, 40), "medium": Grade(40, 8, 20), "hard": Grade(250, 0, 0)}
_TRIES = 8  # deals between two pauses


@dataclass(frozen=True)
class PickedDeals(Picker):
    draw: int
    passes: int
    difficulty: str  # empty for any winnable deal

    def seeds(self, seed: str) -> Iterator[str | Progress]:
        """It tries `seed`, `seed-2`, `seed-3` and so on. So the seed that is found finds itself."""
        for attempt in count(1):
            suffix = f"-{attempt}" if attempt > 1 else ""
            candidate = seed[: SEED_LIMIT - len(suffix)] + suffix
            state = State.dealt(shuffled(FRENCH.cards, candidate), self.draw, self.passes)
            if (yield from self._takes(state, attempt)):
                yield candidate
                return

    def _takes(self, state: State, attempt: int) -> Generator[Progress, None, bool]:
        doing = "Finding a deal of that grade" if self.difficulty else "Finding a winnable deal"
        if grade := GRADES.get(self.difficulty):
            if attempt % _TRIES == 1:
                yield Progress(0, 1, doing)
            from solitaires.games.klondike.grading.player import wins_of
            from solitaires.games.klondike.solver.encoding import code_of

            wins = wins_of(code_of(state), *grade)
            if wins or grade.least:  # one win proves the deal winnable
                return grade.least <= wins <= grade.most
        return (yield from searched(state, BUDGET, doing)).verdict == "win"

    @property
    def any_deal(self) -> dict[str, Value]:
        return {"winnable": False, "difficulty": ""}
