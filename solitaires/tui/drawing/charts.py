"""Bars, columns and large digits."""

from collections.abc import Sequence
from functools import lru_cache

from rich.console import Console
from textual.renderables.digits import Digits

from solitaires.tui.drawing.canvas import Canvas, Ink

_RISING = " ▁▂▃▄▅▆▇█"


def draw_bar(canvas: Canvas, share: float, ink: Ink = "accent") -> None:
    """A horizontal bar on a track, on the canvas's first row."""
    halves = round(min(max(share, 0), 1) * canvas.width * 2) or int(share > 0)
    canvas.text(0, 0, "─" * canvas.width, "faint")
    canvas.text(0, 0, "━" * (halves // 2) + "╸" * (halves % 2), ink)


def draw_columns(canvas: Canvas, shares: Sequence[float], ink: Ink = "accent") -> None:
    """One column a share, from the left; a share of 1 is as tall as the canvas."""
    eighths = [round(share * canvas.height * 8) or int(share > 0) for share in shares]
    for row in range(canvas.height):
        floor = (canvas.height - 1 - row) * 8
        canvas.text(0, row, "".join(_RISING[min(max(e - floor, 0), 8)] for e in eighths), ink)


@lru_cache(maxsize=256)
def large(text: str) -> tuple[str, ...]:
    """Digits three rows tall."""
    rows = "".join(segment.text for segment in _console().render(Digits(text)))
    return tuple(rows.splitlines()[:3])


@lru_cache(maxsize=1)
def _console() -> Console:
    return Console(width=200)


def draw_large(canvas: Canvas, x: int, y: int, text: str, ink: Ink = "accent") -> int:
    """Returns the column after the digits."""
    width = Digits.get_width(text)
    for row, line in enumerate(large(text)):
        canvas.text(x, y + row, line[:width], ink)
    return x + width
