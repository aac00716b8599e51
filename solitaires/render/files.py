"""A report in a file: all of it as a page, or its main plot as a slide."""

import os
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from solitaires.core import storage
from solitaires.core.errors import InputError
from solitaires.core.report import Bars, Plot, Prose, Report, Rows, Series
from solitaires.core.text import source_name, user_path
from solitaires.render.page import can_draw, how_to_draw

_FORMS = ("html", "svg", "png", "pdf")


def target_of(name: str | Path) -> Path:
    """Where to write. Whatever can be refused before the work is refused here."""
    path = user_path(name).absolute()
    if _form(path) not in _FORMS:
        raise InputError(
            f"{source_name(name)}: end the name with .html for a page, "
            "or with .svg, .png or .pdf for a plot"
        )
    if not os.path.isdir(path.parent):  # noqa: PTH112 - never raises
        raise InputError(f"{source_name(name)}: there is no such folder")
    if _form(path) != "html" and not can_draw():
        raise InputError(how_to_draw())
    return path


def write_report(report: Report, path: Path, replace: bool = True) -> str:
    """Gives the words that say what was done."""
    storage.write(path, _contents(report, _form(path)), replace)
    if can_draw() or not any(isinstance(block, Plot | Bars) for block in report.blocks):
        return f"Wrote {source_name(path)}"
    return f"Wrote {source_name(path)} with its plots in characters. Drawn {how_to_draw()}"


def written(report: Report, path: Path) -> Iterator[str]:
    """As a job for the worker, which replaces no file."""
    yield write_report(report, path, replace=False)


def main_chart(report: Report) -> Plot | Bars:
    """The first plot or, without one, the chances of the first table that has any."""
    for block in report.blocks:
        if isinstance(block, Plot | Bars):
            return block
    for table in (block for block in report.blocks if isinstance(block, Rows)):
        for i, column in enumerate(table.columns):
            if column.shows == "percent":
                rows = [row for row in table.rows if not isinstance(row[i], str | None)]
                series = Series(column.title, [row[i] for row in rows])  # type: ignore[misc]
                return Bars([str(row[0]) for row in rows], [series], "percent", table.title)
    raise InputError("this report has no plot; a name that ends with .html gives its page")


def _form(path: Path) -> str:
    return path.suffix[1:].lower()


def _contents(report: Report, form: str) -> bytes:
    if form == "html":
        from solitaires.render.page import page

        return page(report).encode()
    from solitaires.render.slides import drawn

    # The opening words say what was counted, which a slide must not lose.
    opening = takewhile(lambda block: isinstance(block, Prose), report.blocks)
    words = (block.text for block in opening if isinstance(block, Prose) and block.tone != "dim")
    return drawn(main_chart(report), form, report.title, next(words, ""))
