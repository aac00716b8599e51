"""A report as lines of styled text, for commands and screens alike."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from gmpy2 import mpq
from rich.cells import cell_len
from rich.text import Text

from solitaires.core.figures import fraction_text
from solitaires.core.numbers import decimal_text, one_in, percent, scientific
from solitaires.core.report import (
    Bars,
    Block,
    Cell,
    Column,
    Heading,
    Picture,
    Plot,
    Prose,
    Report,
    Rows,
    Tone,
)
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
        after_heading = isinstance(block, Heading)
    styles = {**ANSI_TONES, **(tones or {})}
    return [_text(line, width, styles) for line in lines]


def _block_lines(block: Block, width: int) -> list[Line]:
    match block:
        case Heading():
            return _heading(block.text, min(width, _PROSE_WIDTH))
        case Prose():
            return paragraph(block.text, min(width, _PROSE_WIDTH), block.tone)
        case Picture():
            return [list(line) for line in block.lines]
        case Rows():
            body = table_lines(block, width)
        case Bars():
            body = bar_lines(block, width)
        case Plot():
            body = plot_lines(block, width)
    return paragraph(block.title, width, "strong") + body


def _heading(text: str, width: int) -> list[Line]:
    lines = paragraph(text, width, "strong") or [[("", "strong")]]
    rule = width - Text(lines[-1][0][0]).cell_len - 1
    lines[-1].append((" " + "─" * rule, "dim"))
    return lines


def _text(line: Line, width: int, tones: Tones) -> Text:
    text = Text(no_wrap=True)
    for piece, tone in line:
        text.append(printable(piece), tones[tone])
    text.rstrip()
    text.truncate(width, overflow="ellipsis")
    return text


_GAP = 2  # before each column; the first one holds a lit row's marker
_FOLDED = 14  # text is folded no narrower than this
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
class _Strip:
    """One column, as text."""

    title: str
    cells: list[str]
    numeric: bool

    def __post_init__(self) -> None:
        body = max(map(cell_len, self.cells), default=0)
        self.width = max(body, cell_len(self.title), 1)
        title_word = max(map(cell_len, self.title.split()), default=1)
        self.least = max(body if self.numeric else min(body, _FOLDED), title_word)


def table_lines(table: Rows, width: int) -> list[Line]:
    strips = _strips(table, brief=False)
    if _least_width(strips) > width:
        strips = _strips(table, brief=True)
    lines: list[Line] = []
    for part in _parts(strips, width):
        _narrow(part, width)
        lines += [[], *_part_lines(part, table.lit)]
    return lines[1:]


def _strips(table: Rows, brief: bool) -> list[_Strip]:
    strips = [
        _Strip(
            printable(column.title),
            [cell_text(row[i], column, brief) if i < len(row) else "" for row in table.rows],
            column.shows != "text",
        )
        for i, column in enumerate(table.columns)
    ]
    return [strip for strip in strips if strip.title or any(strip.cells)]


def _least_width(strips: list[_Strip]) -> int:
    return sum(_GAP + strip.least for strip in strips)


def _parts(strips: list[_Strip], width: int) -> Iterator[list[_Strip]]:
    """Runs of columns that fit, each led by the first column."""
    part = strips[:2]
    for strip in strips[2:]:
        if _least_width([*part, strip]) > width:
            yield part
            part = strips[:1]
        part.append(strip)
    yield part


def _narrow(strips: list[_Strip], width: int) -> None:
    """Take the excess from the columns that have the most to spare."""
    for _ in range(sum(_GAP + strip.width for strip in strips) - width):
        strip = max(strips, key=lambda strip: (strip.width - strip.least, strip.width))
        strip.width = max(strip.width - 1, 1)
        strip.least = min(strip.least, strip.width)


def _part_lines(strips: list[_Strip], lit: frozenset[int]) -> Iterator[Line]:
    if any(strip.title for strip in strips):
        titles = [wrapped(strip.title, strip.width)[::-1] for strip in strips]
        for texts in reversed(list(zip_longest(*titles, fillvalue=""))):
            yield [("  " + _joined(texts, strips), "dim")]
        yield [("".join(" " * _GAP + "─" * strip.width for strip in strips), "dim")]
    for row, cells in enumerate(zip(*(strip.cells for strip in strips), strict=True)):
        tone: Tone = "accent" if row in lit else "plain"
        folded = [wrapped(cell, strip.width) for cell, strip in zip(cells, strips, strict=True)]
        for fold, texts in enumerate(zip_longest(*folded, fillvalue="")):
            yield [(("▸ " if row in lit and not fold else "  ") + _joined(texts, strips), tone)]


def _joined(texts: tuple[str, ...], strips: list[_Strip]) -> str:
    cells = (padded(text, s.width, s.numeric) for text, s in zip(texts, strips, strict=True))
    return (" " * _GAP).join(cells)
