"""The first deal of a seed's row that is winnable, or of a grade."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from solitaires.core.cards import FRENCH
from solitaires.core.figures import Progress
from solitaires.core.options import Value
from solitaires.core.parts import Picker
from solitaires.core.shuffle import SEED_LIMIT, shuffled
from solitaires.games.klondike.solver.verdicts import BUDGET, searched
from solitaires.games.klondike.table import State

if TYPE_CHECKING:
    from solitaires.games.klondike.solver.position import Array


class Grade(NamedTuple):
    """How many of so many games the grading player wins."""

    games: int
    least: int
    most: int

    def is_of(self, code: "Array") -> bool:
        from solitaires.games.klondike.grading.player import wins_of

        return self.least <= wins_of(code, *self) <= self.most


_EASY, _MEDIUM = Grade(40, 32, 40), Grade(40, 8, 20)
GRADES = {
    1: {"easy": _EASY, "medium": _MEDIUM, "hard": Grade(200, 0, 0)},
    3: {"easy": _EASY, "medium": _MEDIUM, "hard": Grade(600, 0, 0)},
}
_TRIES = 8  # deals between two pauses
_GLANCE = 2_000  # states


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
        grade = GRADES[self.draw].get(self.difficulty)
        if grade and grade.least:  # so the grading player's own wins prove it winnable
            if attempt % _TRIES == 1:
                yield Progress(0, 1, doing)
            return _has_grade(state, grade)
        # Most lost deals are found out at a glance, which spares grading them.
        if grade and (yield from searched(state, _GLANCE, doing)).verdict == "loss":
            return False
        if grade and not _has_grade(state, grade):
            return False
        return (yield from searched(state, BUDGET, doing)).verdict == "win"

    @property
    def any_deal(self) -> dict[str, Value]:
        return {"winnable": False, "difficulty": ""}


def _has_grade(state: State, grade: Grade) -> bool:
    from solitaires.games.klondike.solver.encoding import code_of

    return grade.is_of(code_of(state))
