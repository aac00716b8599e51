"""Klondike's optional parts. Each loads its kernels only when it is first asked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from solitaires.core.figures import Progress
from solitaires.core.parts import (
    Adviser,
    AutoPlay,
    Hint,
    LastWinnable,
    Move,
    Picker,
    Solution,
    Solver,
)
from solitaires.games.klondike import assist
from solitaires.games.klondike.advice import spoilers
from solitaires.games.klondike.table import State, View
from solitaires.games.klondike.words import line_words


@dataclass(frozen=True)
class KlondikeAdviser(Adviser[State, View]):
    dealt_winnable: bool

    def hints(self, view: View, samples: int | None = None) -> Iterator[Hint | Progress]:
        from solitaires.games.klondike.advice.hints import hints

        yield from hints(view, samples, self.dealt_winnable)

    def words(self, view: View, moves: Sequence[Move]) -> str:
        return line_words(view, moves)


class SafeCards(AutoPlay[View]):
    def safe_move(self, view: View) -> Move | None:
        return assist.safe_move(view)

    def finishing_move(self, view: View) -> Move | None:
        return assist.finishing_move(view)


class KlondikeSolver(Solver[State]):
    def solve(self, state: State) -> Iterator[Solution | Progress]:
        return spoilers.verdict(state)

    def last_winnable(
        self, states: Sequence[State], patient: bool = True
    ) -> Iterator[LastWinnable | Progress]:
        return spoilers.last_winnable(states, spoilers.BUDGET if patient else spoilers.BUDGET // 20)


@dataclass(frozen=True)
class WinnableDeals(Picker):
    draw: int

    def seeds(self, seed: str) -> Iterator[str | Progress]:
        return spoilers.winnable_seed(seed, self.draw)

    @property
    def any_deal(self) -> dict[str, bool]:
        return {"winnable": False}
