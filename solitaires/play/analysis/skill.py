"""What the stored reviews of some games say of the player: accuracy, its trend, and habits."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from math import fsum
from typing import NamedTuple

from solitaires.play.analysis.accuracy import accuracy_of
from solitaires.play.analysis.changes import grade_of
from solitaires.play.stored.saves import SaveHeader, game_of

HABIT_GAMES = 30  # habits are read from the latest, so that one that was mended drops out
LEAST_STRETCH = 5  # games; the accuracy of fewer is mostly the luck of the deals
FAIR_CHANCE = 0.25
_DOLLARS_A_WIN = 250  # as in the grades, where a blunder is 10 points or $25


class HabitCost(NamedTuple):
    habit: str
    times: int
    chance: float
    dollars: float  # in the games for money, whose chance is not counted too


class Skill:
    """Of one game or one variant. The saves come in the order played."""

    def __init__(self, saves: Sequence[SaveHeader]) -> None:
        self.saves = [save for save in saves if save.reviewed and save.reviewed.decisions]
        every = (save.reviewed.decisions for save in self.saves if save.reviewed)
        self._decisions = [each for each in every if each and (each.count or each.loss)]
        self.games = len(self._decisions)  # that have an accuracy

    @property
    def decisions(self) -> int:
        return sum(each.count for each in self._decisions)

    def accuracy(self, start: int | None = None, stop: int | None = None) -> float | None:
        """Of a slice of the games. A game weighs by its decisions, so a short one adds little."""
        return accuracy_of(self._decisions[start:stop])

    def stretch(self, most: int) -> int:
        """The games in each step of a trend."""
        return max(self.games // most, LEAST_STRETCH)

    def trend(self, most: int) -> list[float]:
        """At up to `most` even steps, the accuracy of the stretch of games that ends there."""
        steps, length = min(self.games, most), self.stretch(most)
        ends = (self.games * step // steps for step in range(1, steps + 1))
        return [self.accuracy(max(end - length, 0), end) or 0.0 for end in ends]

    @cached_property
    def habits(self) -> list[HabitCost]:
        """The dearest first. A mistake that was taken back was still made."""
        costs: dict[str, list[tuple[float, float]]] = defaultdict(list)
        for save in self.saves[-HABIT_GAMES:]:
            unit = game_of(save).unit
            made = (*save.aid.taken_back, *(save.reviewed.costly if save.reviewed else ()))
            for (_, habit), cost in {(m.ply, m.habit): m.cost for m in made}.items():
                if habit and grade_of(cost, unit) in ("mistake", "blunder"):
                    costs[habit].append((cost, 0.0) if unit == "chance" else (0.0, cost))
        found = (
            HabitCost(habit, len(each), *map(fsum, zip(*each, strict=True)))
            for habit, each in costs.items()
        )
        return sorted(found, key=lambda cost: -cost.chance - cost.dollars / _DOLLARS_A_WIN)

    @property
    def given_up(self) -> int:
        """Among the same games, those left with a fair chance. The last may only be waiting."""
        results = (save.result for save in self.saves[-HABIT_GAMES:-1])
        return sum(r.status == "playing" and FAIR_CHANCE <= (r.chance or 0) < 1 for r in results)

    @property
    def had_help(self) -> bool:
        return any(save.aid.taken_back or "hint" in save.assists for save in self.saves)
