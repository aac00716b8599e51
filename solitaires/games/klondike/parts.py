"""Klondike's optional parts. Each loads its kernels only when it is first asked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from solitaires.core.cards import Deck
from solitaires.core.figures import Number, Progress
from solitaires.core.parts import (
    Adviser,
    AutoPlay,
    Cost,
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
from solitaires.games.klondike.words import AS_ANY_DEAL, line_words


@dataclass(frozen=True)
class KlondikeAdviser(Adviser[State, View]):
    """Its effort is fixed, whatever the `samples`, so that the hint is always the same player."""

    dealt_winnable: bool

    def hints(self, view: View, samples: int | None = None) -> Iterator[Hint | Progress]:
        from solitaires.games.klondike.advice.hints import hints

        yield from hints(view)

    def words(self, view: View, moves: Sequence[Move]) -> str:
        return line_words(view, moves)

    def chance(self, view: View, samples: int | None = None) -> Iterator[Number]:
        from solitaires.games.klondike.advice.chance import real_chance

        chance = real_chance(view)
        unaware = self.dealt_winnable and 0 < chance.value < 1
        yield replace(chance, assumes=chance.assumes + AS_ANY_DEAL) if unaware else chance

    def judge(self, view: View, move: Move, samples: int | None = None) -> Iterator[Cost]:
        from solitaires.games.klondike.advice.judging import cost_of

        yield cost_of(view, move)

    def hopes(self, view: View) -> Iterator[Deck]:
        from solitaires.games.klondike.advice.hints import hopes

        yield hopes(view)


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
