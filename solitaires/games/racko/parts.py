"""RACK-O's match and adviser. The adviser loads its kernels only when it is first asked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gmpy2 import mpq

from solitaires.core.cards import Deck
from solitaires.core.figures import Exact, Number, Progress, Table
from solitaires.core.parts import Adviser, Cost, Hint, Luck, Match, Move
from solitaires.games.racko.bots import BEST_QUICK, quick_move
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
            from solitaires.games.racko.choices import hints

            yield from hints(view, self.levels, samples)

    def words(self, view: View, moves: Sequence[Move]) -> str:
        return "deal again" if view.ending else choice_words(view, moves[0])

    def chance(self, view: View, samples: int | None = None) -> Iterator[Number | Progress]:
        if view.ending:
            yield Exact(mpq(view.ending.winner == view.seat))
            return
        from solitaires.games.racko.estimates import estimates

        for step in estimates(view, self.levels, samples, with_match=False):
            figure = step if isinstance(step, Progress) else step["win"]
            assert not isinstance(figure, Table)
            yield figure

    def judge(
        self, view: View, move: Move, samples: int | None = None
    ) -> Iterator[Cost | Progress]:
        # The chance shown is that of `strong`'s move, which therefore gives nothing away.
        if not view.my_turn or move == quick_move(BEST_QUICK, view):
            yield Cost()
        else:
            from solitaires.games.racko.choices import costs

            yield from costs(view, self.levels, move, samples)

    def luck(
        self, before: View, move: Move, after: View, samples: int | None = None
    ) -> Iterator[Luck | Progress]:
        if after.drawn:
            from solitaires.games.racko.draws import luck

            yield from luck(before, self.levels, after.drawn)
        else:
            yield Luck()

    def hopes(self, view: View) -> Iterator[Deck | Progress]:
        if view.my_turn and not view.holding:
            from solitaires.games.racko.draws import hopes

            yield from hopes(view, self.levels)
        else:
            yield ()
