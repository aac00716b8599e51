"""A report as lines of styled text, for commands and screens alike."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from gmpy2 import mpq
from rich.cells import cell_len
from rich.text import Text

from solitaires.core import report as core
from solitaires.core.figures import fraction_text
from solitaires.core.numbers import decimal_text, one_in, percent, scientific
from solitaires.core.report import Block, Cell, Column, Report, Rows, Tone
from solitaires.core.text import printable
from solitaires.render.charts import bar_lines, plot_lines
from solitaires.render.lines import ANSI_TONES, Line, Tones, padded, paragraph, wrapped

_PROSE_WIDTH = 96  # longer lines are hard to read


def render_report(report: Report, width: int, tones: Tones | None = None) -> list[Text]:
    """One text a line, none wider than `width`. A report without a title opens with its blocks."""
    lines = paragraph(report.title, width, "strong")
    if lines:
        lines.append([("━" * min(width, _PROSE_WIDTH), "accent")])
    after_heading = True
    for block in report.blocks:
        if not after_heading:
            lines.append([])
        lines += _block_lines(block, width)
        after_heading = isinstance(block, core.Heading)
    styles = {**ANSI_TONES, **(tones or {})}
    return [_text(line, width, styles) for line in lines]


def _block_lines(block: Block, width: int) -> list[Line]:
    match block:
        case core.Heading():
            return _heading(block.text, min(width, _PROSE_WIDTH))
        case core.Prose():
            return paragraph(block.text, min(width, _PROSE_WIDTH), block.tone)
        case core.Picture():
            return [list(line) for line in block.lines]
        case Rows():
            body = table_lines(block, width)
        case core.Bars():
            body = bar_lines(block, width)
        case core.Plot():
            body = plot_lines(block, width)
    return paragraph(block.title, width, "strong") + body


def _heading(text: str, width: int) -> list[Line]:
    lines = paragraph(text, width, "strong") or [[("", "strong")]]
    rule = width - cell_len(lines[-1][0][0]) - 1
    lines[-1].append((" " + "─" * rule, "dim"))
    return lines


def _text(line: Line, width: int, tones: Tones) -> Text:
    text = Text(no_wrap=True)
    for piece, tone in line:
        text.append(printable(piece), tones[tone])
    text.rstrip()
    text.truncate(width, overflow="ellipsis")
    return text


# Tables. A wide one folds its text, then shortens long numbers, then goes on below itself.
# Rich's `Table` would cut digits or drop columns instead, and is over ten times as slow.

_GAP = 2  # before each column; the first one holds a lit row's marker
_NARROWEST_TEXT = 14  # text is folded no narrower than this
_LONGEST_NUMBER = 15


def cell_text(cell: Cell, column: Column, brief: bool = False) -> str:
    """A value as its column shows it. `brief` rounds long counts and fractions."""
    if cell is None or isinstance(cell, str):
        return printable(cell or "")
    if column.shows == "percent":
        return ("-" if cell < 0 else "") + percent(abs(cell), column.decimals)
    if column.shows == "one-in":
        return one_in(cell if isinstance(cell, float) else mpq(cell))
    if column.shows == "number":
        return decimal_text(cell, column.decimals)
    if column.shows == "text":
        return str(cell)
    if abs(cell) >= 10**100:
        return "≈" + scientific(cell)
    text = fraction_text(mpq(cell)) if column.shows == "fraction" else f"{_whole(cell):,}"
    return "≈" + scientific(cell) if brief and len(text) > _LONGEST_NUMBER else text


def _whole(count: float | mpq) -> int:
    return int(round(count, 0))  # Python's own int: gmpy2's has no thousands separator


@dataclass
class _TextColumn:
    """One column, as text."""

    title: str
    cells: list[str]
    numeric: bool

    def __post_init__(self) -> None:
        body = max(map(cell_len, self.cells), default=0)
        self.width = max(body, cell_len(self.title), 1)
        title_word = max(map(cell_len, self.title.split()), default=1)
        self.least = max(body if self.numeric else min(body, _NARROWEST_TEXT), title_word)


def table_lines(table: Rows, width: int) -> list[Line]:
    columns = _text_columns(table, brief=False)
    if _least_width(columns) > width:
        columns = _text_columns(table, brief=True)
    lines: list[Line] = []
    for part in _split_table(columns, width):
        _narrow(part, width)
        lines += [[], *_part_lines(part, table.lit)]
    return lines[1:]


def _text_columns(table: Rows, brief: bool) -> list[_TextColumn]:
    columns = [
        _TextColumn(
            printable(column.title),
            [cell_text(row[i], column, brief) if i < len(row) else "" for row in table.rows],
            column.shows != "text",
        )
        for i, column in enumerate(table.columns)
    ]
    return [column for column in columns if column.title or any(column.cells)]


def _least_width(columns: list[_TextColumn]) -> int:
    return sum(_GAP + column.least for column in columns)


def _split_table(columns: list[_TextColumn], width: int) -> Iterator[list[_TextColumn]]:
    """Runs of columns that fit, each led by the first column."""
    part = columns[:2]
    for column in columns[2:]:
        if _least_width([*part, column]) > width:
            yield part
            part = columns[:1]
        part.append(column)
    yield part


def _narrow(columns: list[_TextColumn], width: int) -> None:
    """Take the excess from the columns that have the most to spare."""
    for _ in range(sum(_GAP + column.width for column in columns) - width):
        column = max(columns, key=lambda column: (column.width - column.least, column.width))
        column.width = max(column.width - 1, 1)
        column.least = min(column.least, column.width)


def _part_lines(columns: list[_TextColumn], lit: frozenset[int]) -> Iterator[Line]:
    if any(column.title for column in columns):
        titles = [wrapped(column.title, column.width)[::-1] for column in columns]
        for texts in reversed(list(zip_longest(*titles, fillvalue=""))):
            yield [("  " + _join_cells(texts, columns), "dim")]
        yield [("".join(" " * _GAP + "─" * column.width for column in columns), "dim")]
    for row, cells in enumerate(zip(*(column.cells for column in columns), strict=True)):
        tone: Tone = "accent" if row in lit else "plain"
        folded = [wrapped(cell, column.width) for cell, column in zip(cells, columns, strict=True)]
        for fold, texts in enumerate(zip_longest(*folded, fillvalue="")):
            marker = "▸ " if row in lit and not fold else "  "
            yield [(marker + _join_cells(texts, columns), tone)]


def _join_cells(texts: tuple[str, ...], columns: list[_TextColumn]) -> str:
    cells = (padded(text, c.width, c.numeric) for text, c in zip(texts, columns, strict=True))
    return (" " * _GAP).join(cells)
