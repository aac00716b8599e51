"""What the odds panel and an ending are made of. A front end needs only these to lay them out.

They are structs, as reports are, because every launch defines them.
"""

from collections.abc import Sequence

from msgspec import Struct

from solitaires.core.cards import Card
from solitaires.core.report import Prose, Series, Tone


class Row(Struct, frozen=True):
    """A label with its value."""

    label: str
    value: str = ""
    tone: Tone = "plain"
    number: int | None = None  # which of the board's findings it tells of, for a click


class Part(Struct, frozen=True):
    """One cause of a change: the player's choice, or the luck that followed it."""

    event: str  # "You: 9♣ onto 10♦"
    outcome: str  # a choice's grade, or a kind of luck; `verdict` is its wording
    verdict: str
    step: str  # "58% → 37%", "−21 points" or "+$12"; empty if there is nothing to tell
    tone: Tone


class Cards(Struct, frozen=True):
    """Playing cards side by side. None is one that lies face down."""

    cards: Sequence[Card | None]
    large: bool = False


class Grid(Struct, frozen=True):
    """A small table. Where not all of it fits, the marked row stays in sight."""

    rows: Sequence[Sequence[str]]
    marked: int | None = None
    titles: Sequence[str] = ()
    bars: Sequence[float] = ()  # a length from 0 to 1 for each row


class RankCounts(Struct, frozen=True):
    """Rows of counts under the ranks. Where not all fit, they begin at the marked rank."""

    signs: Sequence[str]
    codes: Sequence[str]  # shorter than the signs, for a narrow place
    rows: Sequence[Sequence[int]]
    marked: int


class Chart(Struct, frozen=True):
    """Upright bars: a group for each label or, without labels, one series across the width."""

    series: Sequence[Series]
    labels: Sequence[str] = ()


Item = Prose | Row | Part | Cards | Grid | RankCounts | Chart


class Section(Struct, frozen=True):
    title: str
    items: Sequence[Item]  # the most important first
    aside: str = ""  # beside the title


class Headline(Struct, frozen=True):
    """The chance to win or, in a game for money, the result to expect."""

    label: str  # "Chance to win"
    figure: str  # "6.09%"; empty while there is none
    beside: str  # "1 in 16.4", "if you play well", or what is being waited for
    trend: str = ""  # "▲ up from 5.71%"
    tone: Tone = "dim"  # of the trend
    kind: str = ""  # "exact", "estimate" or "a first guess"; empty if it is an earlier position's


class Panel(Struct, frozen=True):
    """The first page: my chance, what just happened to it, and what I am hoping for."""

    headline: Headline | Section  # a section where there is nothing to win
    news: Section
    hopes: Section | None
    extras: Sequence[Section]  # the game's own, where there is room


class Ending(Struct, frozen=True):
    """The end of a game, or of one deal of a match."""

    result: str  # "You won!"
    facts: Sequence[str]  # no chance is among them while the odds are hidden
    won: bool = False
