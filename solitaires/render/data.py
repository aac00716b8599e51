"""A report's tables as JSON, CSV and plain values, with no digit lost to display."""

import csv
from collections.abc import Iterator
from typing import IO, Any

from gmpy2 import mpfr, mpq

from solitaires.core.figures import Exact
from solitaires.core.report import Cell, Column, Prose, Report, Rows


def tables_of(report: Report) -> list[Rows]:
    return [block for block in report.blocks if isinstance(block, Rows)]


def _records(table: Rows) -> Iterator[dict[Column, Cell]]:
    """Odds only restate the chance beside them, so they are left out."""
    for row in table.rows:
        cells = zip(table.columns, row, strict=True)
        yield {column: cell for column, cell in cells if column.shows != "one-in"}


def report_json(report: Report) -> dict[str, Any]:
    return {
        "title": report.title,
        "notes": [block.text for block in report.blocks if isinstance(block, Prose)],
        "tables": [
            {
                "title": table.title,
                "rows": [
                    {column.title: _json_cell(cell, column) for column, cell in record.items()}
                    for record in _records(table)
                ],
            }
            for table in tables_of(report)
        ],
    }


def _json_cell(cell: Cell, column: Column) -> Any:
    if not isinstance(cell, mpq):
        return cell
    # Such a count may be beyond what a JSON reader takes for a number.
    return str(cell) if column.shows == "count" else Exact(cell).to_json()


def write_csv(report: Report, file: IO[str]) -> None:
    """Every table in one sheet: a row names its table, and fills only that table's columns."""
    rows = [
        {"table": table.title}
        | {column.title: _csv_cell(cell, column) for column, cell in record.items()}
        for table in tables_of(report)
        for record in _records(table)
    ]
    titles = list(dict.fromkeys(title for row in rows for title in row))
    writer = csv.DictWriter(file, titles, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)


def _csv_cell(cell: Cell, column: Column) -> Cell:
    if not isinstance(cell, mpq) or column.shows == "count":
        return cell
    return float(cell) or (f"{mpfr(cell):.15g}" if cell else 0)


def plain_rows(table: Rows) -> tuple[list[str], list[list[Any]]]:
    """The columns' titles and the rows, in Python's own types."""
    kept = [(i, column) for i, column in enumerate(table.columns) if column.shows != "one-in"]
    rows = [[_plain_cell(row[i], column) for i, column in kept] for row in table.rows]
    return [column.title for _, column in kept], rows


def _plain_cell(cell: Cell, column: Column) -> Cell:
    if not isinstance(cell, mpq):
        return cell
    return int(cell) if column.shows == "count" else float(cell)
