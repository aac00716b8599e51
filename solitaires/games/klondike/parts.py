"""Klondike's optional parts. Each loads its kernels or its formats only when first asked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from solitaires.core import parts as core
from solitaires.core.cards import Deck
from solitaires.core.figures import Figures, Progress
from solitaires.core.parts import Cost, Hint, LastWinnable, Luck, Move, Solution
from solitaires.core.text import Source
from solitaires.games.klondike import assist
from solitaires.games.klondike.decisions import decision
from solitaires.games.klondike.rules import apply
from solitaires.games.klondike.solver import verdicts
from solitaires.games.klondike.table import State, View
from solitaires.games.klondike.words import automatic_luck_words, line_words, luck_words


@dataclass(frozen=True)
class KlondikeAdviser(core.Adviser[State, View]):
    """`samples` sets the effort behind its figures. The hint is always the same player."""

    picked: str  # what the deal was picked as: winnable, or a grade

    def hints(self, view: View, samples: int | None = None) -> Iterator[Hint | Progress]:
        from solitaires.games.klondike.hints import hints

        yield from hints(view, self.picked, samples)

    def choices(self, view: View) -> Iterator[Hint | Progress]:
        from solitaires.games.klondike.hints import every_choice

        yield from every_choice(view, self.picked)

    def decision(self, view: View, moves: Sequence[Move]) -> str | None:
        return decision(view, moves)

    def is_real_choice(self, view: View, move: Move) -> bool:
        from solitaires.games.klondike.odds.judging import is_real_choice

        return is_real_choice(view, move)

    def foresee(self, view: View, move: Move) -> View:
        return apply(view, move)

    def is_harmless(self, view: View, move: Move) -> bool:
        return assist.is_harmless(view, move)

    def words(self, view: View, moves: Sequence[Move]) -> str:
        return line_words(view, moves)

    def luck_words(self, before: View, after: View) -> str:
        return luck_words(before, after)

    def chance(self, view: View, samples: int | None = None) -> Iterator[Figures]:
        from solitaires.games.klondike.odds.chance import forecast

        yield forecast(view, self.picked, samples).figures

    def judge(self, view: View, move: Move, samples: int | None = None) -> Iterator[Cost]:
        from solitaires.games.klondike.odds.judging import cost_of

        yield cost_of(view, move, self.picked, samples)

    def luck(
        self, before: View, move: Move, after: View, samples: int | None = None
    ) -> Iterator[Luck]:
        from solitaires.games.klondike.odds.judging import luck_of

        yield luck_of(before, move, after, self.picked, samples)

    def hopes(self, view: View) -> Iterator[Deck]:
        from solitaires.games.klondike.hints import hopes

        yield hopes(view)


class SafeCards(core.AutoPlay[View]):
    def safe_move(self, view: View) -> Move | None:
        return assist.safe_move(view)

    def finishing_move(self, view: View) -> Move | None:
        return assist.finishing_move(view)

    def luck_words(self, before: View, chosen: View, after: View) -> str:
        return automatic_luck_words(before, chosen, after)


class KlondikeSolver(core.Solver[State]):
    def solve(self, state: State) -> Iterator[Solution | Progress]:
        return verdicts.verdict(state)

    def last_winnable(
        self, states: Sequence[State], patient: bool = True
    ) -> Iterator[LastWinnable | Progress]:
        return verdicts.last_winnable(states, verdicts.BUDGET if patient else verdicts.BUDGET // 20)


class KlondikeExchange(core.Exchange):
    def read(self, text: str, source: Source) -> Deck:
        from solitaires.games.klondike.formats.reading import read_deal

        return read_deal(text, source)

    def write(self, deck: Deck, form: str) -> str:
        from solitaires.games.klondike.formats.programs import write_deal

        return write_deal(deck, form)

    def numbered(self, number: str) -> Deck:
        from solitaires.games.klondike.formats.pysol import named_deck

        return named_deck(number)
