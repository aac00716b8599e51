"""Plots with labelled axes, drawn by plotext."""

import re
from collections.abc import Iterator
from itertools import cycle, pairwise
from math import ceil, floor, isfinite, log10

from solitaires.core.report import Plot, Tone
from solitaires.render.lines import Line, legend, paragraph

_MARKS = {"line": ("braille", "·", "-", "~"), "points": "●×◆+", "bars": "█░▒"}
_BRAILLE_KEY = "⠤⠤"
_COLOURED = re.compile(r"\x1b\[38;5;(\d+)m(.*?)\x1b\[0m")
_FIRST_COLOUR = 100  # plotext paints series i in colour 100 + i, which is read back as its tone
_WIDEST = 96

Points = list[tuple[float, float]]
Ticks = dict[float, str]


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
    unused = {kind: cycle(marks) for kind, marks in _MARKS.items()}
    marks = [next(unused[series.mark]) for series in plot.series]
    keys = [
        (_BRAILLE_KEY if mark == "braille" else mark * (1 + (s.mark != "points")), s.name, s.tone)
        for s, mark in zip(plot.series, marks, strict=True)
    ]
    tones = [series.tone for series in plot.series]
    return [
        *paragraph(f"↑ {plot.y_label}", width, "dim"),
        *(list(_spans(line, tones)) for line in _canvas(plot, drawn, marks, width).splitlines()),
        *paragraph(f"{plot.x_label} →".rjust(width), width, "dim"),
        *(legend(keys, width) if len(keys) > 1 else []),
    ]


def _canvas(plot: Plot, drawn: list[Points], marks: list[str], width: int) -> str:
    import plotext

    xs, ys = zip(*(point for points in drawn for point in points), strict=True)
    has_bars = any(series.mark == "bars" for series in plot.series)
    y_ticks, bottom, top, rows = _y_axis([*ys, *[0] * has_bars], 10 if width < 90 else 15)
    unit = "%" if plot.shows == "percent" else ""
    margin = 0.6 * has_bars * _least_gap(xs) or 0.5 * (min(xs) == max(xs))
    left, right = min(xs) - margin, max(xs) + margin
    x_ticks = _x_ticks(left, right, plot.log_x, width // 11, all(x == int(x) for x in xs))

    plotext.clear_figure()
    plotext.limit_size(False, False)
    plotext.theme("clear")
    plotext.plot_size(width, rows + 3)
    plotext.xaxes(True, False)
    plotext.yaxes(True, False)
    # Bars go at the back and points in front, so that neither hides the other.
    order = ["bars", "line", "points"]
    for i in sorted(range(len(drawn)), key=lambda i: (order.index(plot.series[i].mark), -i)):
        if not drawn[i]:
            continue
        x, y = map(list, zip(*drawn[i], strict=True))
        look = {"marker": marks[i], "color": _FIRST_COLOUR + i}
        if plot.series[i].mark == "bars":
            plotext.bar(x, y, width=0.5, **look)
        else:
            (plotext.plot if plot.series[i].mark == "line" else plotext.scatter)(x, y, **look)
    plotext.xlim(left, right)
    plotext.ylim(bottom, top)
    plotext.xticks(list(x_ticks), list(x_ticks.values()))
    plotext.yticks(list(y_ticks), [f"  {text}{unit}" for text in y_ticks.values()])
    return str(plotext.build())


def _y_axis(ys: list[float], height: int) -> tuple[Ticks, float, float, int]:
    """Ticks, limits and rows that hold the values closely, with each tick exactly on a row."""
    low, high = min(ys), max(ys)
    ticks = _ticks(low, high, 5)
    first, second, *_ = ticks
    if high - low < (second - first) / 2:
        low, high = first, max(ticks)
    row = (second - first) / max(round(height * (second - first) / (high - low)), 1)
    bottom, top = floor(low / row + 1e-6), ceil(high / row - 1e-6)
    shown = {y: text for y, text in ticks.items() if bottom <= round(y / row) <= top}
    return shown, bottom * row, top * row, top - bottom


def _least_gap(xs: tuple[float, ...]) -> float:
    ordered = sorted(set(xs))
    return min((b - a for a, b in pairwise(ordered)), default=1)


def _x_ticks(left: float, right: float, log: bool, most: int, whole: bool) -> Ticks:
    if log:
        decades = range(floor(left), ceil(right) + 1)
        leads = (1, 2, 5) if right - left < 2.1 else (1,)
        ticks = {log10(n * 10**d): _short(n * 10**d) for d in decades for n in leads}
    else:
        ticks = _ticks(left, right, most, 1 if whole else 0)
    return {x: text for x, text in ticks.items() if left <= x <= right}


def _short(count: float) -> str:
    size, letter = (10**6, "M") if count >= 10**6 else (1000, "k") if count >= 1000 else (1, "")
    return f"{count / size:g}{letter}"


def _ticks(low: float, high: float, most: int, least_step: float = 0) -> Ticks:
    """Round values, about `most` steps of them, that cover the range."""
    span = max(high - low, 1e-9 * abs(high)) if high > low else abs(high) or 1
    rough = max(span / most, least_step, 1e-300)
    power = floor(log10(rough))
    step = next(n * 10.0**power for n in (1, 2, 5, 10) if n * 10.0**power >= rough * 0.8)
    first = floor(low / step + 1e-9)
    values = [i * step for i in range(first, max(ceil(high / step - 1e-9), first + 1) + 1)]
    if -7 < power < 8:
        decimals = max(0, -floor(log10(step) + 1e-9))
        return {value: f"{value:,.{decimals}f}" for value in values}
    return {value: f"{value:.4g}" for value in values}


def _spans(line: str, tones: list[Tone]) -> Iterator[tuple[str, Tone]]:
    """One line of plotext's output, in our tones."""
    pieces = _COLOURED.split(line)
    for i in range(0, len(pieces), 3):
        yield pieces[i].replace("\x1b[0m", ""), "dim"
        if i + 1 < len(pieces):
            yield pieces[i + 2], tones[int(pieces[i + 1]) - _FIRST_COLOUR]
