"""A table on a slide, in the largest type that fits. A long one goes on beside itself."""

from functools import lru_cache
from itertools import zip_longest
from math import ceil, inf
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Rectangle
from matplotlib.textpath import text_to_path

from solitaires.core.report import Rows
from solitaires.core.text import counted
from solitaires.render.lines import wrapped
from solitaires.render.report import cell_text

_LARGEST, _SMALLEST = 20, 9  # type, in points
_PITCH, _GAP, _GUTTER = 1.7, 1.2, 2  # in ems: between lines, between columns, between parts
_MOST_PARTS, _MOST_ROWS = 4, 80
_WIDEST_TEXT, _NARROWEST_TITLE = 44, 12  # characters

Lines = list[tuple[str, ...]]  # one row, with its long cells folded


class _Layout(NamedTuple):
    size: float
    widths: list[float]  # of the columns, in ems
    parts: list[list[Lines]]  # side by side


def draw_table(figure: Figure, axes: Axes, table: Rows, accent: str) -> None:
    """Call it last, as it fills the room that the titles leave."""
    axes.set_axis_off()
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    width, height = (pixels * 72 / figure.dpi for pixels in axes.bbox.size)
    head, rows = _texts(table)
    least = min(_SMALLEST, _layout(head, rows, 0, width, inf, False).size)
    # Where even the smallest type cannot hold every row, the last ones are left out.
    for shown in range(len(rows), -1, -1):
        is_cut = shown < len(table.rows)
        layouts = (
            _layout(head, rows[:shown], n, width, height, is_cut) for n in range(_MOST_PARTS)
        )
        size, widths, parts = max(layouts, key=lambda layout: layout.size)
        if size >= least:
            break
    axes.set(xlim=(0, width / size), ylim=(height / size, 0))
    span, number = sum(widths), 0

    def write(lines: Lines, left: float, top: float, colour: str) -> float:
        for line in lines:
            x = left
            for text, room, column in zip(line, widths, table.columns, strict=True):
                is_text = column.shows == "text"
                at = x + (_GAP / 2 if is_text else room - _GAP / 2), top + _PITCH * 0.7
                axes.text(*at, text, ha="left" if is_text else "right", size=size, color=colour)
                x += room
            top += _PITCH
        return top

    for place, part in enumerate(parts):
        left = place * (span + _GUTTER)
        top = write(head, left, _PITCH / 2, "#555555")
        axes.hlines(top, left, left + span, "#555555", linewidth=1)
        for row in part:
            is_lit, number = number in table.lit, number + 1
            if is_lit:
                band = Rectangle(
                    (left, top), span, len(row) * _PITCH, color=accent, alpha=0.13, lw=0
                )
                axes.add_patch(band)
            top = write(row, left, top, "#222222")
            axes.hlines(top, left, left + span, "#dddddd", linewidth=0.6)
    if is_cut:
        more = f"And {counted(len(table.rows) - shown, 'more row')}, which the whole report has."
        axes.text(_GAP / 2, height / size - _PITCH * 0.3, more, size=size, style="italic")


def _texts(table: Rows) -> tuple[Lines, list[Lines]]:
    columns = table.columns
    cells = [
        [
            wrapped(cell_text(cell, column, brief=True), _WIDEST_TEXT)
            for cell, column in zip_longest(row, columns)
        ]
        for row in table.rows[:_MOST_ROWS]
    ]
    longest = [
        max((len(line) for row in cells for line in row[i]), default=0) for i in range(len(columns))
    ]
    titles = (
        wrapped(c.title, max(n, _NARROWEST_TITLE)) for c, n in zip(columns, longest, strict=True)
    )
    head = list(zip_longest(*(title[::-1] for title in titles), fillvalue=""))[::-1]
    return head, [list(zip_longest(*row, fillvalue="")) for row in cells]


def _layout(
    head: Lines, rows: list[Lines], breaks: int, width: float, height: float, is_cut: bool
) -> _Layout:
    each = max(ceil(len(rows) / (breaks + 1)), 1)
    parts = [rows[start : start + each] for start in range(0, len(rows), each)] or [[]]
    columns = zip(*head, *(line for row in rows for line in row), strict=True)
    widths = [max(map(_ems, column)) + _GAP for column in columns]
    across = len(parts) * (sum(widths) + _GUTTER) - _GUTTER
    down = _PITCH * (len(head) + max(sum(map(len, part)) for part in parts) + 0.6 + is_cut)
    return _Layout(min(_LARGEST, width / across, height / down), widths, parts)


@lru_cache(maxsize=4096)
def _ems(text: str) -> float:
    width, _, _ = text_to_path.get_text_width_height_descent(text, FontProperties(size=10), False)
    return float(width) / 10
