"""A page of results as data: explanations, experiments, audits and reviews are all reports.

`solitaires.render` draws them, in commands and on screen. Text in a report is never markup.
A table or a chart can also be a slide, where its `caption` stands in for the prose around it.
The blocks are msgspec structs, which are quicker to define at launch than dataclasses.
"""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from gmpy2 import mpq
from msgspec import Struct

Tone = Literal["plain", "strong", "dim", "accent", "good", "bad"]
Cell: TypeAlias = str | int | float | mpq | None


class Heading(Struct, frozen=True):
    text: str


class Prose(Struct, frozen=True):
    text: str
    tone: Tone = "plain"


class Column(Struct, frozen=True):
    title: str
    shows: Literal["text", "count", "number", "percent", "one-in", "fraction"] = "text"
    decimals: int = 2


class Rows(Struct, frozen=True):
    """A table of raw values, so that JSON and CSV lose no digit."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    lit: frozenset[int] = frozenset()  # the rows to highlight
    title: str = ""
    caption: str = ""


class Series(Struct, frozen=True):
    name: str
    values: Sequence[float]
    mark: Literal["line", "points", "bars"] = "line"
    tone: Tone = "accent"
    intervals: Sequence[tuple[float, float]] = ()  # of shares in `Bars`, for a slide


class Bars(Struct, frozen=True):
    """Horizontal bars: for each label, one bar a series."""

    labels: Sequence[str]
    series: Sequence[Series]
    shows: Literal["number", "percent"] = "number"
    title: str = ""
    caption: str = ""


class Plot(Struct, frozen=True):
    """A series has a value for each x, or for the first so many; NaN is not drawn.

    If one series is bars, all are, side by side. Series of one name share a mark.
    """

    x: Sequence[float]
    series: Sequence[Series]
    x_label: str
    y_label: str
    title: str = ""
    shows: Literal["number", "percent", "dollars"] = "number"  # of the y axis
    log_x: bool = False
    caption: str = ""


class Picture(Struct, frozen=True):
    """Lines of characters that are never wrapped, each line in spans of one tone."""

    lines: Sequence[Sequence[tuple[str, Tone]]]


Block = Heading | Prose | Rows | Bars | Plot | Picture


class Report(Struct, frozen=True):
    title: str
    blocks: Sequence[Block]
