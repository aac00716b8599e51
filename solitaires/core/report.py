"""A page of findings as data: explanations, experiments, audits and reviews are all reports.

`solitaires.render` draws them, in commands and on screen. Text in a report is never markup.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from gmpy2 import mpq

Tone = Literal["plain", "strong", "dim", "accent", "good", "bad"]
Cell: TypeAlias = str | int | float | mpq | None


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Prose:
    text: str
    tone: Tone = "plain"


@dataclass(frozen=True)
class Column:
    title: str
    shows: Literal["text", "count", "number", "percent", "one-in", "fraction"] = "text"
    decimals: int = 2


@dataclass(frozen=True)
class Rows:
    """A table of raw values, so that JSON and CSV lose no digit."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    lit: frozenset[int] = frozenset()
    title: str = ""


@dataclass(frozen=True)
class Series:
    name: str
    values: Sequence[float]
    mark: Literal["line", "points", "bars"] = "line"
    tone: Tone = "accent"


@dataclass(frozen=True)
class Bars:
    """Horizontal bars: for each label, one bar a series."""

    labels: Sequence[str]
    series: Sequence[Series]
    shows: Literal["number", "percent"] = "number"
    title: str = ""


@dataclass(frozen=True)
class Plot:
    """A series has a value for each x, or for the first so many; NaN is not drawn."""

    x: Sequence[float]
    series: Sequence[Series]
    x_label: str
    y_label: str
    title: str = ""
    shows: Literal["number", "percent"] = "number"  # of the y axis
    log_x: bool = False


@dataclass(frozen=True)
class Picture:
    """Lines of characters that are never wrapped, each line in spans of one tone."""

    lines: Sequence[Sequence[tuple[str, Tone]]]


Block = Heading | Prose | Rows | Bars | Plot | Picture


@dataclass(frozen=True)
class Report:
    title: str
    blocks: Sequence[Block]
