"""Bars, columns and large digits."""

from collections.abc import Sequence
from functools import cache, lru_cache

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
    ceiling = canvas.height * 8
    eighths = [min(round(share * ceiling), ceiling) or 1 if share > 0 else 0 for share in shares]
    for row in range(canvas.height):
        signs = _signs_above((canvas.height - 1 - row) * 8, canvas.height * 8)
        canvas.text(0, row, "".join([signs[eighth] for eighth in eighths]), ink)


@cache
def _signs_above(floor: int, ceiling: int) -> str:
    """For a column of each height in eighths, its sign in the row that starts at `floor`."""
    return " " * floor + _RISING + "█" * (ceiling - floor)


@lru_cache(maxsize=256)
def large(text: str) -> tuple[str, ...]:
    """Digits three rows tall."""
    rows = "".join(segment.text for segment in _console().render(Digits(text)))
    return tuple(rows.splitlines()[:3])


@cache
def _console() -> Console:
    return Console(width=200)


def draw_large(canvas: Canvas, x: int, y: int, text: str, ink: Ink = "accent") -> int:
    """Returns the column after the digits."""
    width = Digits.get_width(text)
    for row, line in enumerate(large(text)):
        canvas.text(x, y + row, line[:width], ink)
    return x + width
