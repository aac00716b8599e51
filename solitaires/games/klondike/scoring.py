"""The score rules: points in the standard score, and dollars in Vegas."""

from dataclasses import dataclass

from solitaires.core.parts import Scorer
from solitaires.games.klondike.table import Table, View

FROM_WASTE, HOME, TURNED, BROUGHT_DOWN = 5, 10, 5, -15
STAKE, A_CARD = 52, 5  # dollars
_BONUS, _LEAST_SECONDS = 700_000, 30  # a win earns this over its seconds, if it took so many


def for_redeal(table: Table) -> int:
    return -100 if table.draw == 1 else -20 if table.redeals >= 2 else 0


def money_for(cards_home: float) -> float:
    return A_CARD * cards_home - STAKE


def score(table: Table) -> int:
    return int(money_for(sum(table.foundations))) if table.vegas else table.points


@dataclass(frozen=True)
class KlondikeScorer(Scorer[View]):
    kind: str  # the `scoring` option

    @property
    def money_name(self) -> str | None:
        return "money" if self.kind == "vegas" else None

    def score(self, view: View) -> int | None:
        return None if self.kind == "none" else score(view)

    def time_bonus(self, seconds: int) -> int:
        return _BONUS // seconds if self.kind == "standard" and seconds >= _LEAST_SECONDS else 0
