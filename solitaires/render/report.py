"""A report as lines of styled text, for commands and screens alike."""

from rich.text import Text

from solitaires.core.report import Bars, Block, Heading, Picture, Plot, Prose, Report, Rows
from solitaires.core.text import printable
from solitaires.render.bars import bar_lines
from solitaires.render.lines import ANSI_TONES, Line, Tones, paragraph
from solitaires.render.plots import plot_lines
from solitaires.render.tables import table_lines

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
