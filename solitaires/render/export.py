"""A report outside the terminal: as JSON, CSV or plain values, and as a page or a slide."""

import csv
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from gmpy2 import mpfr, mpq

from solitaires.core import storage
from solitaires.core.errors import InputError
from solitaires.core.figures import Exact
from solitaires.core.report import Bars, Plot, Prose, Report, Rows
from solitaires.core.text import printable, source_name, user_path
from solitaires.render.choose import choose_slide, slides_of
from solitaires.render.page import can_draw, how_to_draw, page

Convert = Callable[[mpq], object]

_FORMS = ("html", "svg", "png", "pdf")
# A spreadsheet runs a cell that opens with one of these. In many countries it splits at ; too.
_BEFORE_A_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[-+=@－＋＝＠])""")


def tables_of(report: Report) -> list[Rows]:
    return [block for block in report.blocks if isinstance(block, Rows)]


def _records(
    table: Rows, as_count: Convert, as_ratio: Convert, as_text: Callable[[str], str] = str
) -> Iterator[list[tuple[str, Any]]]:
    """Each row's titles and cells, with the exact numbers and the text converted."""
    for row in table.rows:
        record = []
        for cell, column in zip(row, table.columns, strict=True):
            convert = as_count if column.shows == "count" else as_ratio
            if column.shows != "one-in":  # which only restates the chance beside it
                value = convert(cell) if isinstance(cell, mpq) else cell
                shown = as_text(cell) if isinstance(cell, str) else value
                record.append((as_text(column.title), shown))
        yield record


def report_json(report: Report) -> dict[str, Any]:
    tables = []
    for table in tables_of(report):
        # An exact count is text, as it may be beyond what a JSON reader takes for a number.
        records = _records(table, str, lambda ratio: Exact(ratio).to_json())
        tables.append({"title": table.title, "rows": list(map(dict, records))})
    notes = [block.text for block in report.blocks if isinstance(block, Prose)]
    return {"title": report.title, "notes": notes, "tables": tables}


def write_csv(report: Report, file: IO[str]) -> None:
    """Every table in one sheet: a row names its table, and fills only that table's columns."""
    rows = [
        {"table": _csv_text(table.title)} | dict(record)
        for table in tables_of(report)
        for record in _records(table, str, _csv_number, _csv_text)
    ]
    titles = list(dict.fromkeys(title for row in rows for title in row))
    writer = csv.DictWriter(file, titles, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)


def _csv_text(text: str) -> str:
    """An apostrophe keeps it text in a spreadsheet."""
    return _BEFORE_A_FORMULA.sub("'", printable(text))


def _csv_number(ratio: mpq) -> float | str:
    return float(ratio) or (f"{mpfr(ratio):.15g}" if ratio else 0)


def plain_rows(table: Rows) -> tuple[list[str], list[list[Any]]]:
    """The columns' titles and the rows, in Python's own types."""
    titles = [column.title for column in table.columns if column.shows != "one-in"]
    return titles, [[cell for _, cell in record] for record in _records(table, int, float)]


def target_of(name: str | Path, slide: int | str | None = None) -> Path:
    """Where to write. Whatever can be refused before the work is refused here."""
    path = user_path(name).absolute()
    if _form(path) not in _FORMS:
        raise InputError(
            f"{source_name(name)}: end the name with .html for a page, "
            "or with .svg, .png or .pdf for a slide"
        )
    if not os.path.isdir(path.parent):  # noqa: PTH112 - never raises
        raise InputError(f"{source_name(name)}: there is no such folder")
    if is_page(path) and slide is not None:
        raise InputError("a page holds the whole report; for a slide, use .svg, .png or .pdf")
    if not is_page(path) and not can_draw():
        raise InputError(how_to_draw())
    return path


def write_report(
    report: Report, path: Path, slide: int | str | None = None, replace: bool = True
) -> str:
    """Returns a message that says what was written."""
    wrote = f"Wrote {source_name(path)}"
    if is_page(path):
        storage.write(path, page(report).encode(), replace)
        if can_draw() or not any(isinstance(block, Plot | Bars) for block in report.blocks):
            return wrote
        return f"{wrote} with its plots in characters. Drawn {how_to_draw()}"
    from solitaires.render.slides import draw_slide

    chosen = choose_slide(report, slide)
    data = draw_slide(chosen.block, _form(path), report.title, chosen.block.caption)
    storage.write(path, data, replace)
    return f"{wrote}, slide {chosen.number} of {len(slides_of(report))}: {chosen.name}"


def write_job(report: Report, path: Path, slide: int | None = None) -> Iterator[str]:
    """`write_report` as a job for the worker. It never replaces a file."""
    yield write_report(report, path, slide, replace=False)


def is_page(path: Path) -> bool:
    return _form(path) == "html"


def _form(path: Path) -> str:
    return path.suffix[1:].lower()
