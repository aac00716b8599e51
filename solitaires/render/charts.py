"""Charts in characters: axis ticks, horizontal bars, upright bars, and plots of lines and points.

plotext draws the lines and points. Bars are drawn here, because they need finer steps.
"""

import re
from collections.abc import Iterator
from itertools import cycle
from math import ceil, floor, isfinite, log10

from rich.cells import cell_len

from solitaires.core.numbers import decimal_text, percent
from solitaires.core.report import Bars, Plot, Tone
from solitaires.core.text import printable
from solitaires.render.lines import Line, legend, padded, paragraph, wrapped

Ticks = dict[float, str]


def ticks(low: float, high: float, most: int, least_step: float = 0) -> Ticks:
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


def with_unit(number: str, shows: str) -> str:
    """A tick's label: '20%', '−$20' or '20'."""
    if shows == "dollars":
        return f"−${number[1:]}" if number[0] in "-−" else f"${number}"
    return f"{number}%" if shows == "percent" else number


def y_axis(ys: list[float], height: int) -> tuple[Ticks, float, float, int]:
    """The ticks, the two limits and the number of rows, such that each tick falls on a row."""
    low, high = min(ys), max(ys)
    found = ticks(low, high, 5)
    first, second, *_ = found
    if high - low < (second - first) / 2:
        low, high = first, max(found)
    for rows_a_step in range(2 * height, 0, -1):
        row = (second - first) / rows_a_step
        bottom, top = floor(low / row + 1e-6), ceil(high / row - 1e-6)
        if top - bottom <= height:
            break
    shown = {y: text for y, text in found.items() if bottom <= round(y / row) <= top}
    return shown, bottom * row, top * row, top - bottom


_FILLS = "█░▒▚"
_EIGHTHS = " ▏▎▍▌▋▊▉"
_LONGEST_BAR = 60


def bar_lines(bars: Bars, width: int) -> list[Line]:
    texts = [value_texts(list(series.values), bars.shows) for series in bars.series]
    label_width = min(max(map(cell_len, map(printable, bars.labels)), default=0), width // 2 - 2)
    value_width = max((len(text) for column in texts for text in column), default=0)
    room = min(width - label_width - value_width - 5, _LONGEST_BAR)
    top = max((abs(value) for series in bars.series for value in series.values), default=0) or 1
    fills = [_FILLS[i % len(_FILLS)] for i in range(len(bars.series))]
    lines: list[Line] = []
    for row, label in enumerate(bars.labels):
        drawn: list[Line] = [
            [
                (f"  {column[row]:>{value_width}} ", "dim" if series.tone == "dim" else "plain"),
                (_bar(float(abs(series.values[row]) / top) * room, fill), series.tone),
            ]
            for series, column, fill in zip(bars.series, texts, fills, strict=True)
        ]
        folded = wrapped(label, label_width)
        for i in range(max(len(drawn), len(folded))):
            name = padded(folded[i] if i < len(folded) else "", label_width)
            lines.append([("  " + name, "plain"), *(drawn[i] if i < len(drawn) else [])])
    if len(bars.series) < 2:
        return lines
    keys = [(fill * 2, s.name, s.tone) for s, fill in zip(bars.series, fills, strict=True)]
    return [*legend(keys, width), *lines]


def value_texts(values: list[float], shows: str) -> list[str]:
    if shows == "percent":
        return [("-" if value < 0 else "") + percent(abs(value)) for value in values]
    if all(value == int(value) for value in values):
        return [decimal_text(value, 0) for value in values]
    return [
        "<0.001" if 0 < value < 0.001 else f"{float(value):,.{1 if abs(value) >= 1 else 3}f}"
        for value in values
    ]


def _bar(length: float, fill: str) -> str:
    """Any value above zero shows, however small."""
    if fill == _FILLS[0]:
        whole, eighths = divmod(round(length * 8), 8)
        bar = fill * whole + _EIGHTHS[eighths].strip()
    else:
        bar = fill * round(length)
    return bar or ("▏" if length else "")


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


_MARKS = {"line": ("braille", "·", "-", "~"), "points": "●×◆+", "bars": "█"}
_BRAILLE_KEY = "⠤⠤"
_COLOURED = re.compile(r"\x1b\[38;5;(\d+)m(.*?)\x1b\[0m")
_FIRST_COLOUR = 100  # plotext paints series i in colour 100 + i, which is read back as its tone
_WIDEST_PLOT = 96

Points = list[tuple[float, float]]


def plot_lines(plot: Plot, width: int) -> list[Line]:
    width = min(width, _WIDEST_PLOT)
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
