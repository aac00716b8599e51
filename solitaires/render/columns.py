"""Upright bars that stand on a zero line, or hang from it, with the series side by side."""

from math import ceil, isfinite

from solitaires.core.report import Plot
from solitaires.render.lines import Line
from solitaires.render.ticks import with_unit, y_axis

_RISING = " ▁▂▃▄▅▆▇█"
_HANGING = " ▔▔▀▀▀▀██"
_WIDEST_BAR = 4


def column_lines(plot: Plot, width: int, height: int) -> list[Line]:
    scale = 100 if plot.shows == "percent" else 1
    values = [[scale * y if isfinite(y) else 0 for y in map(float, s.values)] for s in plot.series]
    ticks, bottom, top, rows = y_axis([0, *(y for series in values for y in series)], height)
    step = (top - bottom) / rows
    labels = {round(y / step): with_unit(text, plot.shows) for y, text in ticks.items()}
    margin = 3 + max(map(len, labels.values()))
    room, count = width - margin - 1, len(values)
    # Where there are too many to fit, a bar stands for several, and shows the largest.
    joined = ceil(len(plot.x) / (room // count))
    starts = range(0, len(plot.x), joined)
    groups = [[max(s[i : i + joined], key=abs, default=0) for s in values] for i in starts]
    slot = min(room // len(groups), (_WIDEST_BAR + 1) * count)
    bar = min(max((slot - 1) // count, 1), _WIDEST_BAR)
    gap = slot - bar * count
    lines: list[Line] = []
    # A row is named by the level of its top edge, so that a bar of that value ends at its tick.
    for level in range(round(top / step), min(round(bottom / step), -1), -1):
        label, empty = labels.get(level, ""), " " if level else "▔"
        line: Line = [(f"{label:>{margin - 1}}{'▔' if label else ' '}▕", "dim")]
        for group in groups:
            line.append((empty * gap, "dim"))
            for y, series in zip(group, plot.series, strict=True):
                sign = _sign(y / step, level)
                line.append((empty * bar, "dim") if sign == " " else (sign * bar, series.tone))
        lines.append(line)
    names = [f"{plot.x[start]:g}" for start in starts]
    every = ceil((max(map(len, names)) + 1) / slot)
    indent = " " * (margin + 1 + gap + (bar * count - 1) // 2)
    axis = indent + "".join(name.ljust(every * slot) for name in names[::every])
    axis = axis.rstrip()
    return [*lines, [(axis if len(axis) <= width else axis.rpartition(" ")[0], "dim")]]


def _sign(rows: float, level: int) -> str:
    """For a bar so many rows long, in the row below `level`. The shortest bar still shows."""
    if not rows or (rows > 0) != (level > 0):
        return " "
    eighths = max(round(8 * abs(rows)), 1) - 8 * (level - 1 if level > 0 else -level)
    return (_RISING if level > 0 else _HANGING)[min(max(eighths, 0), 8)]
