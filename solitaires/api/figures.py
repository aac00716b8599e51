"""Figures as a caller gets them: they print in words, show in a notebook and go into pandas."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, overload

from solitaires.api.arguments import optional_count, plain, text_of
from solitaires.core import figures as core
from solitaires.core import parts
from solitaires.core.errors import InputError
from solitaires.core.game import AnyGame
from solitaires.core.jobs import final
from solitaires.core.numbers import percent
from solitaires.core.options import Value
from solitaires.core.report import Bars, Block, Column, Plot, Report, Rows, Series
from solitaires.games import make_game
from solitaires.present.hints import reason_words
from solitaires.render.figures import number_words, table_rows
from solitaires.render.progress import with_progress

if TYPE_CHECKING:
    import pandas

_ROWS_IN_A_LINE = 8
_MOST_BARS = 15
_TOO_SMALL_TO_SEE = 1e-4  # of the tallest bar


class Exact(core.Exact):
    """A figure that was counted: `value`, `fraction` and `assumes`."""

    def __repr__(self) -> str:
        return number_words(self)

    def __float__(self) -> float:
        return self.value


class Estimate(core.Estimate):
    """A figure that was sampled: `value`, `low` and `high` (95%), `samples` and `assumes`."""

    def __repr__(self) -> str:
        return number_words(self)

    def __float__(self) -> float:
        return self.value


class _Rows(dict[str, Fraction]):
    """Labels are text, but a number finds its label too."""

    def __getitem__(self, label: str | int) -> Fraction:
        return super().__getitem__(str(label))

    def __contains__(self, label: object) -> bool:
        return super().__contains__(str(label))

    def get(self, label: str | int, default: Any = None) -> Any:
        return super().get(str(label), default)


class Table(core.Table):
    """Exact chances, by label."""

    @property
    def rows(self) -> _Rows:
        return _Rows(super().rows)

    def to_pandas(self) -> "pandas.Series":
        """The chances as floats. Labels that are all numbers become numbers."""
        import pandas

        chances = [float(chance) for chance in self.ratios.values()]
        labels: list[int] | list[str] = self._numbers() or [*self.ratios]
        return pandas.Series(chances, labels, float, "chance")

    def __repr__(self) -> str:
        rows = [f"{label}: {percent(chance)}" for label, chance in self.ratios.items()]
        if len(rows) > _ROWS_IN_A_LINE:
            rows[_ROWS_IN_A_LINE - 2 : -1] = ["…"]
        return f"{', '.join(rows)} (exact)"

    def _repr_html_(self) -> str:
        return _html(*self._charts(), table_rows("", self))

    def _numbers(self) -> list[int]:
        return list(map(int, self.ratios)) if all(map(str.isdecimal, self.ratios)) else []

    def _charts(self) -> list[Block]:
        chances = list(self.ratios.values())
        if 0 < len(chances) <= _MOST_BARS:
            return [Bars(list(self.ratios), [Series("chance", chances)], "percent")]
        if not (numbers := self._numbers()):
            return []
        least = _TOO_SMALL_TO_SEE * max(chances)
        end = max(i for i, chance in enumerate(chances, 1) if chance >= least)
        series = Series("chance", chances[:end], "bars" if end < 100 else "line")
        return [Plot(numbers[:end], [series], "", "chance", shows="percent")]


class Figures(dict[str, Exact | Table | Estimate]):
    """Figures by name."""

    @classmethod
    def of(cls, figures: Mapping[str, core.Figure]) -> "Figures":
        return cls({name: public(figure) for name, figure in figures.items()})

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each figure that is one number."""
        import pandas

        numbers = {name: f.to_json() for name, f in self.items() if not isinstance(f, Table)}
        columns = ["kind", "value", "low", "high", "samples", "assumes"]
        return pandas.DataFrame(list(numbers.values()), list(numbers), columns)

    def __repr__(self) -> str:
        return "\n".join(f"{name}: {figure}" for name, figure in self.items()) or "no figures"

    def _repr_html_(self) -> str:
        rows = [[name, repr(figure)] for name, figure in self.items()]
        return _html(Rows([Column("name"), Column("figure")], rows))


def _html(*blocks: Block) -> str:
    from solitaires.render.page import fragment

    return fragment(Report("", blocks))


@overload
def public(figure: core.Estimate) -> Estimate: ...
@overload
def public(figure: core.Number) -> Exact | Estimate: ...
@overload
def public(figure: core.Figure) -> Exact | Table | Estimate: ...
def public(figure: core.Figure) -> Exact | Table | Estimate:
    kind: Any = next(k for k in (Exact, Table, Estimate) if isinstance(figure, k.__bases__))
    made: Exact | Table | Estimate = kind(**vars(figure))
    return made


@dataclass(frozen=True)
class Choice:
    """One thing that a player could do, as a hint ranks it."""

    moves: tuple[str, ...]
    words: str
    chance: Exact | Estimate | None = None  # to win, after it
    behind: Estimate | None = None  # what it gives up against the first choice
    reason: str = ""  # what it does for the player: "turns a card in column 4"
    money: Exact | Estimate | None = None  # in Vegas, the result to expect

    @classmethod
    def of(cls, choice: parts.Choice) -> "Choice":
        fields: dict[str, Any] = vars(choice) | {"reason": reason_words(choice.reason)}
        fields |= {name: public(f) for name, f in fields.items() if isinstance(f, core.Number)}
        return cls(**fields)


Cards = str | Iterable[str]


def odds(
    game: str, *, seen: Cards | None = None, samples: int | None = None, **options: Value
) -> Figures:
    """A game's figures before any card is seen: `odds("frustration", ranks=10, suits=2)`.

    In an exact game, `seen` gives them after those cards: `odds("clock", seen="9C KD")`.
    """
    chosen, samples = make_game(str(game), plain(options)), optional_count("samples", samples)
    if seen is None:
        return Figures.of(chosen.odds() | (final(with_progress(chosen.slow_odds(samples))) or {}))
    from solitaires.play.real_deck import session_after

    return Figures.of(all_figures(chosen, session_after(chosen, text_of(seen), "seen").view))


def all_figures(game: AnyGame, view: object) -> core.Figures:
    slow = game.slow_figures(view) if game.has_slow_figures(view) else iter(())
    return game.figures(view) | (final(with_progress(slow)) or {})


def probability(
    game: str, event: str, given: str | None = None, *, seen: Cards | None = None, **options: Value
) -> Exact:
    """The chance of an event in an exact game: `probability("chance", "kings = 0", "win")`.

    `seen` are the cards seen so far, in order.
    """
    from solitaires.counting.questions import count_answer, read_question
    from solitaires.play.real_deck import exact, session_after
    from solitaires.present.questions import chance_of

    chosen = exact(make_game(str(game), plain(options)))
    if not isinstance(event, str) or not isinstance(given, str | None):
        raise InputError(f"an event and its condition are text, such as {chosen.examples[0]!r}")
    question = read_question(chosen.quantities, event, given or "")
    view = session_after(chosen, "" if seen is None else text_of(seen), "seen").view
    [answer] = with_progress(count_answer(chosen, view, question))
    return Exact(chance_of(question, answer))
