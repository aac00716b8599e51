"""Klondike's score, as a table shows it."""

from dataclasses import dataclass

from solitaires.core.parts import Scorer
from solitaires.games.klondike import scoring
from solitaires.games.klondike.table import View

_BONUS, _LEAST_SECONDS = 700_000, 30


@dataclass(frozen=True)
class KlondikeScorer(Scorer[View]):
    kind: str  # the `scoring` option

    @property
    def money_name(self) -> str | None:
        return "money" if self.kind == "vegas" else None

    def score(self, view: View) -> int | None:
        return None if self.kind == "none" else scoring.score(view)

    def time_bonus(self, seconds: int) -> int:
        return _BONUS // seconds if self.kind == "standard" and seconds >= _LEAST_SECONDS else 0
