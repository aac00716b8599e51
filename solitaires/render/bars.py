"""Horizontal bars, each with its value."""

from rich.cells import cell_len

from solitaires.core.numbers import percent
from solitaires.core.report import Bars
from solitaires.core.text import printable
from solitaires.render.lines import Line, legend, padded, wrapped
from solitaires.render.tables import decimal_text

_FILLS = "█░▒▚"
_EIGHTHS = " ▏▎▍▌▋▊▉"
_LONGEST = 60


def bar_lines(bars: Bars, width: int) -> list[Line]:
    texts = [value_texts(list(series.values), bars.shows) for series in bars.series]
    label_width = min(max(map(cell_len, map(printable, bars.labels)), default=0), width // 2 - 2)
    value_width = max((len(text) for column in texts for text in column), default=0)
    room = min(width - label_width - value_width - 5, _LONGEST)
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
    """A value above zero always leaves a trace."""
    if fill == _FILLS[0]:
        whole, eighths = divmod(round(length * 8), 8)
        bar = fill * whole + _EIGHTHS[eighths].strip()
    else:
        bar = fill * round(length)
    return bar or ("▏" if length else "")
