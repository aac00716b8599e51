"""RACK-O's match and adviser. The adviser loads its kernels only when it is first asked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from solitaires.core.figures import Progress
from solitaires.core.parts import Adviser, Hint, Match, Move
from solitaires.games.racko.rules import State
from solitaires.games.racko.view import View
from solitaires.games.racko.words import choice_words


class RackoMatch(Match[View]):
    result_name = "match_win"

    def deal_number(self, view: View) -> int:
        return view.deal

    @property
    def one_deal(self) -> dict[str, bool]:
        return {"single": True}


@dataclass(frozen=True)
class RackoAdviser(Adviser[State, View]):
    levels: tuple[str, ...]

    def hints(self, view: View, samples: int | None = None) -> Iterator[Hint | Progress]:
        if view.my_turn:
            from solitaires.games.racko.estimates import hints

            yield from hints(view, self.levels, samples)

    def words(self, view: View, moves: Sequence[Move]) -> str:
        return "deal again" if view.ending else choice_words(view, moves[0])
