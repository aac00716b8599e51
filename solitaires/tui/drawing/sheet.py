"""Bars and columns, and a sheet that lays text and bars down a canvas row after row."""

from collections.abc import Sequence
from functools import cache, lru_cache
from textwrap import wrap

from rich.cells import cell_len

from solitaires.tui.drawing.canvas import Canvas, Ink, clipped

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
def wrapped(text: str, width: int, most: int | None = None) -> list[str]:
    return wrap(text, width, max_lines=most, placeholder="…")


class Sheet:
    def __init__(self, canvas: Canvas, roomy: bool | None = None) -> None:
        self.canvas = canvas
        # Whether it is tall enough for blank lines and extras.
        self.roomy = canvas.height >= 30 if roomy is None else roomy
        self.width = canvas.width
        self.y = 0

    @property
    def room(self) -> int:
        """Rows left."""
        return self.canvas.height - self.y

    def take(self, rows: int) -> Canvas:
        """The next rows, to draw on freely."""
        self.y += rows
        return self.canvas.part(0, self.y - rows, self.width, rows)

    def gap(self) -> None:
        """A blank row, on a roomy sheet."""
        self.y += self.roomy

    def heading(self, title: str, aside: str = "") -> None:
        """`Title ──────── aside`. It is left out where nothing would fit under it."""
        if self.y:
            self.gap()
        row = self.take(1)
        if not self.room:
            return
        row.text(0, 0, "─" * self.width, "faint")
        row.text(0, 0, f"{clipped(title, self.width)} ", "text bold")
        if aside and cell_len(title + aside) + 2 <= self.width:
            row.text(self.width, 0, f" {aside}", "dim", align="right")

    def row(self, label: str, value: str, ink: Ink = "text bold", label_ink: Ink = "dim") -> Canvas:
        """A label at the left, and its value at the right."""
        row = self.take(1)
        row.text(0, 0, clipped(label, self.width - cell_len(value) - 1), label_ink)
        row.line(0, value, ink, "right")
        return row

    def bar(self, label: str, share: float, value: str, ink: Ink = "accent") -> Canvas:
        """A label, a bar and a value. Pad labels and values alike to line several up."""
        row = self.row(label, value, "text")
        start = cell_len(label) + 1
        draw_bar(row.part(start, 0, self.width - start - cell_len(value) - 1, 1), share, ink)
        return row

    def note(self, text: str, ink: Ink = "dim", rows: int | None = None) -> None:
        """Wrapped words. With `rows`, exactly that many are taken, so that nothing below jumps."""
        most = max(rows or self.room, 1)
        lines = wrapped(text, max(self.width, 2), most)
        area = self.take(rows or len(lines))
        for y, line in enumerate(lines):
            area.line(y, line, ink)
