"""A report's charts and tables as slides: each one's name and caption, and choosing among them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from solitaires.core.errors import InputError
from solitaires.core.report import Bars, Heading, Plot, Prose, Report, Rows, Series
from solitaires.core.text import printable, quoted, sentence


class Slide(NamedTuple):
    number: int  # from 1, in the order of the report
    block: Plot | Bars | Rows

    @property
    def kind(self) -> str:
        return "table" if isinstance(self.block, Rows) else "plot"

    @property
    def name(self) -> str:
        """Its title or, without one, what it sets side by side."""
        match block := self.block:
            case Plot():
                parts = f"{block.y_label} by {block.x_label}"
            case Bars():
                parts = ", ".join(series.name for series in block.series)
            case Rows():
                parts = ", ".join(filter(None, (column.title for column in block.columns)))
        return printable(block.title or sentence(parts))

    def __str__(self) -> str:
        return f"{self.number:>2}  {self.kind:<5}  {self.name}"


def slides_of(report: Report) -> list[Slide]:
    """A missing title is the heading above, and a missing caption the prose just before."""
    slides: list[Slide] = []
    heading = lead = ""
    for block in report.blocks:
        if isinstance(block, Heading):
            heading, lead = block.text, ""
        elif isinstance(block, Prose) and block.tone != "dim":
            lead = lead or block.text
        elif isinstance(block, Plot | Bars | Rows):
            shown = replace(block, title=block.title or heading, caption=block.caption or lead)
            slides.append(Slide(len(slides) + 1, shown))
            lead = ""
    return slides


def slide_list(slides: Sequence[Slide]) -> str:
    return "\n".join(map(str, slides))


def main_slide(slides: Sequence[Slide]) -> Slide:
    """The first plot. Without one, the first table of chances; one column of them becomes bars."""
    if not slides:
        raise InputError(
            "this report has no plot or table; a name that ends with .html gives its page"
        )
    tables = [(slide, slide.block) for slide in slides if isinstance(slide.block, Rows)]
    if len(tables) < len(slides):
        return next(slide for slide in slides if slide.kind == "plot")
    for slide, table in tables:
        chances = [i for i, column in enumerate(table.columns) if column.shows == "percent"]
        if chances:
            is_plain = all(not isinstance(row[chances[0]], str | None) for row in table.rows)
            is_bars = is_plain and len(chances) == 1
            return Slide(slide.number, _as_bars(table, chances[0])) if is_bars else slide
    return slides[0]


def _as_bars(table: Rows, column: int) -> Bars:
    rows = table.rows
    series = Series(table.columns[column].title, [row[column] for row in rows])  # type: ignore[misc]
    return Bars([str(row[0]) for row in rows], [series], "percent", table.title, table.caption)


def choose_slide(report: Report, wanted: int | str | None) -> Slide:
    """By its number, its whole name, or words of its name and kind that fit no other."""
    slides = slides_of(report)
    if wanted is None or not slides:
        return main_slide(slides)
    words = _words(str(wanted))
    if str(wanted).strip().lstrip("+-").isdecimal():
        found = [slide for slide in slides if str(slide.number) == str(wanted).strip()]
    else:
        found = [slide for slide in slides if _words(slide.name) == words]
        found = found or [s for s in slides if words <= _words(f"{s.kind} {s.name}")]
    if len(found) != 1:
        fault = "fits several slides" if found else "is not a slide of this report"
        choices = slide_list(found or slides)
        raise InputError(f"{quoted(str(wanted))} {fault}; give one of these numbers:\n{choices}")
    return found[0]


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
