"""A plot or a table drawn by matplotlib, which is optional, and loads with this module."""

import warnings
from io import BytesIO
from itertools import cycle, pairwise
from textwrap import fill
from typing import Any

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from solitaires.core.numbers import percent
from solitaires.core.report import Bars, Plot, Rows, Series, Tone
from solitaires.core.text import printable
from solitaires.render.charts import value_texts, with_unit
from solitaires.render.slide_tables import draw_table

_SIZE = (10, 5.625)  # inches, 16:9
_DPI = 192  # so 1920 by 1080
# Okabe and Ito's, which the colour-blind can tell apart. Dashes and marks differ too.
_COLOURS: dict[Tone, str] = {
    "accent": "#0072b2",
    "good": "#009e73",
    "bad": "#d55e00",
    "dim": "#999999",
    "plain": "#e69f00",
    "strong": "#222222",
}
_STYLE = {
    "font.size": 14,
    "text.parse_math": False,  # a seed or a name may hold dollar signs
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "figure.constrained_layout.h_pad": 0.1,
    "figure.constrained_layout.w_pad": 0.15,
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
    "lines.linewidth": 2.2,
    "lines.markersize": 8,
    "lines.markeredgewidth": 2,
    "svg.fonttype": "none",
    "svg.hashsalt": "solitaires",  # the same plot is the same file
    "pdf.fonttype": 42,
}
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
_MOST_VALUES = 30  # beyond so many bars, their values would overlap


def draw_slide(block: Plot | Bars | Rows, form: str, title: str = "", caption: str = "") -> bytes:
    """A file of the form `svg`, `png` or `pdf`."""
    file = BytesIO()
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # of letters that the font lacks
        figure = Figure(_SIZE, layout="constrained")
        # A subfigure, so that the title starts at the margin and not at the axis.
        body = figure.add_subfigure(figure.add_gridspec()[0])
        axes = body.add_subplot()
        if block.title:
            body.suptitle(_wrap(block.title, 80), x=0.015, ha="left", fontsize=15)
        if title:
            figure.suptitle(_wrap(title, 55), x=0.015, ha="left", fontsize=20, weight="bold")
        if caption:
            figure.supxlabel(_wrap(caption, 112), x=0.015, ha="left", fontsize=11, color="#555")
        if isinstance(block, Rows):
            draw_table(figure, axes, block, _COLOURS["accent"])
        else:
            marks = _plot(axes, block) if isinstance(block, Plot) else _bars(axes, block)
            if len(marks) > 1:
                handles, names = list(marks.values()), list(map(printable, marks))
                axes.legend(handles, names, loc="upper left", bbox_to_anchor=(1, 1), fontsize=12)
        figure.savefig(file, format=form, dpi=_DPI, metadata=_UNDATED.get(form))
    return file.getvalue()


def _wrap(text: str, width: int) -> str:
    return fill(printable(text), width, max_lines=4, placeholder=" …")


def _plot(axes: Axes, plot: Plot) -> dict[str, Any]:
    """Gives each name's mark, for the legend."""
    xs, marks = [float(x) for x in plot.x], {}
    has_bars = any(series.mark == "bars" for series in plot.series)
    step = min((b - a for a, b in pairwise(xs)), default=1)
    dashes, points = cycle(["-", "--", "-.", ":"]), cycle("oxD+")
    named = {series.name: series.mark for series in plot.series}
    looks = {name: next(dashes if mark == "line" else points) for name, mark in named.items()}
    for i, series in enumerate(plot.series):
        ys, colour = _floats(series)[: len(xs)], _COLOURS[series.tone]
        shown, look = xs[: len(ys)], looks[series.name]
        mark: Any
        if has_bars:
            width, shift = _slot(i, len(plot.series))
            mark = axes.bar([x + shift * step for x in shown], ys, width * step, color=colour)
        elif series.mark == "line" and len(ys) > 1:
            (mark,) = axes.plot(shown, ys, linestyle=look, color=colour, zorder=3 - i / 100)
        else:
            marker = "o" if series.mark == "line" else look
            (mark,) = axes.plot(shown, ys, linestyle="", marker=marker, color=colour, zorder=4)
        marks[series.name] = mark
    if plot.log_x:
        axes.set_xscale("log")
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if xs[-1] < 200 * xs[0] else (1,)))
        axes.xaxis.set_minor_formatter(NullFormatter())
    elif all(x.is_integer() for x in xs):
        axes.xaxis.set_major_locator(MaxNLocator(12, integer=True, steps=[1, 2, 5, 10]))
    _label(axes.xaxis, "number", plot.x_label)
    _label(axes.yaxis, plot.shows, plot.y_label)
    axes.grid(axis="y")
    return marks


def _bars(axes: Axes, bars: Bars) -> dict[str, Any]:
    rows, marks = range(len(bars.labels)), {}
    count, intervals = len(rows) * len(bars.series), {}
    for i, series in enumerate(bars.series):
        width, shift = _slot(i, len(bars.series))
        places, colour = [row + shift for row in rows], _COLOURS[series.tone]
        ends, texts = _floats(series), value_texts(list(series.values), bars.shows)
        marks[series.name] = axes.barh(places, ends, width, color=colour)
        if series.intervals:
            lows, ends = map(list, zip(*series.intervals, strict=True))
            spans = (f"({percent(a, 1)[:-1]}–{percent(b, 1)})" for a, b in series.intervals)
            texts = list(map(" ".join, zip(texts, spans, strict=True)))
            intervals["95% interval"] = axes.hlines(places, lows, ends, "#222222", linewidth=1.5)
            axes.plot(
                [*lows, *ends], places * 2, "|", color="#222222", mew=1.5, ms=min(9, 90 / count)
            )
        if count <= _MOST_VALUES:
            for text, end, place in zip(texts, ends, places, strict=True):
                beside: dict[str, Any] = {"textcoords": "offset points", "va": "center"}
                axes.annotate(text, (end, place), (5, 0), fontsize=min(13, 200 / count), **beside)
    labels = [_wrap(label, 40) for label in bars.labels]
    axes.set_yticks(rows, labels, fontsize=min(14, 220 / max(len(rows), 1)))
    axes.invert_yaxis()
    axes.margins(x=0.4 if intervals else 0.12, y=0.02)
    if bars.shows == "percent" and axes.get_xlim()[1] > 1:  # the room beyond is for the values
        axes.set_xticks([n / 5 for n in range(6)])
    _label(axes.xaxis, bars.shows, "")
    axes.grid(axis="x")
    return marks | intervals


def _floats(series: Series) -> list[float]:
    return [float(value) for value in series.values]


def _slot(index: int, count: int) -> tuple[float, float]:
    """The width of one of several bars that stand side by side, and its shift from their middle."""
    width = 0.8 / count
    return width, (index - (count - 1) / 2) * width


def _label(axis: Axis, shows: str, words: str) -> None:
    scale = 100 if shows == "percent" else 1
    axis.set_major_formatter(
        FuncFormatter(lambda value, _: with_unit(f"{value * scale:,.10g}".replace("-", "−"), shows))
    )
    axis.set_label_text(_wrap(words, 45))
