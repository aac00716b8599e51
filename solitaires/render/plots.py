"""Plots with labelled axes. plotext draws lines and points; bars need finer steps."""

import re
from collections.abc import Iterator
from itertools import cycle
from math import ceil, floor, isfinite, log10

from rich.cells import cell_len

from solitaires.core.report import Plot, Tone
from solitaires.render.columns import column_lines
from solitaires.render.lines import Line, legend, paragraph
from solitaires.render.ticks import Ticks, ticks, with_unit, y_axis

_MARKS = {"line": ("braille", "·", "-", "~"), "points": "●×◆+", "bars": "█"}
_BRAILLE_KEY = "⠤⠤"
_COLOURED = re.compile(r"\x1b\[38;5;(\d+)m(.*?)\x1b\[0m")
_FIRST_COLOUR = 100  # plotext paints series i in colour 100 + i, which is read back as its tone
_WIDEST = 96

Points = list[tuple[float, float]]


def plot_lines(plot: Plot, width: int) -> list[Line]:
    width = min(width, _WIDEST)
    xs = [log10(x) if plot.log_x else float(x) for x in plot.x]
    scale = 100 if plot.shows == "percent" else 1
    drawn = [
        [(x, float(y) * scale) for x, y in zip(xs, series.values, strict=False) if isfinite(y)]
        for series in plot.series
    ]
    if not any(drawn):
        return paragraph("Nothing to plot yet.", width, "dim")
    height = 12 if width < 90 else 15
    has_bars = any(series.mark == "bars" for series in plot.series)
    unused = {kind: cycle(marks) for kind, marks in _MARKS.items()}
    named = {series.name: series for series in plot.series}
    marks = {name: next(unused["bars" if has_bars else s.mark]) for name, s in named.items()}
    if has_bars:
        body = column_lines(plot, width, height)
    else:
        tones = [series.tone for series in plot.series]
        text = _canvas(plot, drawn, marks, width, height)
        body = [list(_spans(line, tones)) for line in text.splitlines()]
    sides = (" (left)", " (right)") if has_bars and len(named) == 2 else [""] * len(named)
    keys = [
        (_key(mark), name + side, named[name].tone)
        for (name, mark), side in zip(marks.items(), sides, strict=True)
    ]
    return [
        *_head(f"↑ {plot.y_label}", legend(keys, width) if len(keys) > 1 else [], width),
        *body,
        *paragraph(f"{plot.x_label} →".rjust(width), width, "dim"),
    ]


def _key(mark: str) -> str:
    return _BRAILLE_KEY if mark == "braille" else mark if mark in _MARKS["points"] else 2 * mark


def _head(label: str, keys: list[Line], width: int) -> list[Line]:
    """The legend stands over the plot, and beside the label where there is room."""
    spare = width - cell_len(label) - sum(cell_len(text) for line in keys for text, _ in line)
    if len(keys) == 1 and spare >= 0:
        return [[(label + " " * spare, "dim"), *keys[0]]]
    return [*paragraph(label, width, "dim"), *keys]


def _canvas(plot: Plot, drawn: list[Points], marks: dict[str, str], width: int, height: int) -> str:
    import plotext

    xs, ys = zip(*(point for points in drawn for point in points), strict=True)
    y_ticks, bottom, top, rows = y_axis(list(ys), height)
    margin = 0.5 if min(xs) == max(xs) else 0
    left, right = min(xs) - margin, max(xs) + margin
    x_ticks = _x_ticks(left, right, plot.log_x, width // 11, all(x == int(x) for x in xs))

    plotext.clear_figure()
    plotext.limit_size(False, False)
    plotext.theme("clear")
    plotext.plot_size(width, rows + 3)
    plotext.xaxes(True, False)
    plotext.yaxes(True, False)
    # Points go in front of lines, and the first series in front of later ones.
    for i in sorted(range(len(drawn)), key=lambda i: (plot.series[i].mark == "points", -i)):
        if drawn[i]:
            series, (x, y) = plot.series[i], map(list, zip(*drawn[i], strict=True))
            draw = plotext.plot if series.mark == "line" else plotext.scatter
            draw(x, y, marker=marks[series.name], color=_FIRST_COLOUR + i)
    plotext.xlim(left, right)
    plotext.ylim(bottom, top)
    plotext.xticks(list(x_ticks), list(x_ticks.values()))
    plotext.yticks(list(y_ticks), [f"  {with_unit(text, plot.shows)}" for text in y_ticks.values()])
    return str(plotext.build())


def _x_ticks(left: float, right: float, log: bool, most: int, whole: bool) -> Ticks:
    if log:
        decades = range(floor(left), ceil(right) + 1)
        leads = (1, 2, 5) if right - left < 2.1 else (1,)
        found = {log10(n * 10**d): _short(n * 10**d) for d in decades for n in leads}
    else:
        found = ticks(left, right, most, 1 if whole else 0)
    return {x: text for x, text in found.items() if left <= x <= right}


def _short(count: float) -> str:
    size, letter = (10**6, "M") if count >= 10**6 else (1000, "k") if count >= 1000 else (1, "")
    return f"{count / size:g}{letter}"


def _spans(line: str, tones: list[Tone]) -> Iterator[tuple[str, Tone]]:
    """One line of plotext's output, in our tones."""
    pieces = _COLOURED.split(line)
    for i in range(0, len(pieces), 3):
        yield pieces[i].replace("\x1b[0m", ""), "dim"
        if i + 1 < len(pieces):
            yield pieces[i + 2], tones[int(pieces[i + 1]) - _FIRST_COLOUR]
