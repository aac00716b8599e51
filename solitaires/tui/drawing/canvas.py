"""A grid of cells to draw on, and the places on it that take clicks."""

from collections.abc import Iterable
from copy import copy
from itertools import groupby
from typing import Literal

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip

from solitaires.core.text import printable
from solitaires.tui.drawing.palette import Palette

Ink = str | Style
Align = Literal["left", "centre", "right"]
Span = tuple[str, Ink]


def clipped(text: str, width: int) -> str:
    """The text, ending in … if it is wider than `width`."""
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


class Canvas:
    """Drawing outside it is cut off. Text is never markup, and control characters never pass."""

    def __init__(self, width: int, height: int, palette: Palette) -> None:
        self.width, self.height = width, height
        self.palette = palette
        self._left = self._top = 0
        self._visible = Region(0, 0, width, height)
        self._signs = [[" "] * width for _ in range(height)]
        self._inks: list[list[Ink]] = [["text"] * width for _ in range(height)]
        self._grounds = [["ground"] * width for _ in range(height)]
        self._spots: list[tuple[Region, object]] = []

    def __copy__(self) -> "Canvas":
        """A board makes hundreds of parts a frame, and the default way to copy is slow."""
        twin = Canvas.__new__(Canvas)
        twin.__dict__ = self.__dict__.copy()
        return twin

    def part(self, x: int, y: int, width: int, height: int) -> "Canvas":
        """A window onto the same cells, with its own origin."""
        part = copy(self)
        part.width, part.height = max(width, 0), max(height, 0)
        part._left, part._top = self._left + x, self._top + y
        part._visible = self._region(x, y, part.width, part.height)
        return part

    def centred(self, width: int, height: int) -> "Canvas":
        width, height = min(width, self.width), min(height, self.height)
        return self.part((self.width - width) // 2, (self.height - height) // 2, width, height)

    def local(self, screen_x: int, screen_y: int) -> tuple[int, int]:
        """Where a cell of the screen, such as the mouse's, lies on this canvas."""
        return screen_x - self._left, screen_y - self._top

    def fill(self, ground: str, sign: str = " ", ink: Ink = "text") -> "Canvas":
        x, y, width, height = self._visible
        signs, inks, grounds = [sign] * width, [ink] * width, [ground] * width
        for row in range(y, y + height):
            self._signs[row][x : x + width] = signs
            self._inks[row][x : x + width] = inks
            self._grounds[row][x : x + width] = grounds
        return self

    def text(
        self,
        x: int,
        y: int,
        text: str,
        ink: Ink = "text",
        ground: str | None = None,
        align: Align = "left",
    ) -> int:
        """Write from, around or up to column `x`, and return the column after the text."""
        cells = _cells(text)
        if align != "left":
            x -= len(cells) if align == "right" else len(cells) // 2
        left, top, width, height = self._visible
        row, origin = self._top + y, self._left + x
        start, end = max(origin, left), min(origin + len(cells), left + width)
        if top <= row < top + height and start < end:
            self._signs[row][start:end] = cells[start - origin : end - origin]
            self._inks[row][start:end] = [ink] * (end - start)
            if ground:
                self._grounds[row][start:end] = [ground] * (end - start)
        return x + len(cells)

    def line(self, y: int, text: str, ink: Ink = "text", align: Align = "left") -> None:
        """Write across the whole width, shortening the text if need be."""
        x = {"left": 0, "centre": self.width // 2, "right": self.width}[align]
        self.text(x, y, clipped(printable(text), self.width), ink, align=align)

    def spans(self, x: int, y: int, spans: Iterable[Span], align: Align = "left") -> int:
        """Write several pieces, each in its own ink."""
        spans = list(spans)
        if align != "left":
            length = sum(len(_cells(text)) for text, _ in spans)
            x -= length if align == "right" else length // 2
        for text, ink in spans:
            x = self.text(x, y, text, ink)
        return x

    def styled(self, x: int, y: int, line: Text) -> None:
        """Write one line from `render_report`."""
        self.text(x, y, line.plain)
        for start, end, style in line.spans:
            self.text(x + cell_len(line.plain[:start]), y, line.plain[start:end], style)

    def frame(self, ink: Ink = "faint", title: str = "", title_ink: Ink = "dim") -> "Canvas":
        """Draw a rounded border, and return what lies inside it."""
        inner = self.width - 2
        self.text(0, 0, f"╭{'─' * inner}╮", ink)
        for y in range(1, self.height - 1):
            self.text(0, y, "│", ink)
            self.text(self.width - 1, y, "│", ink)
        self.text(0, self.height - 1, f"╰{'─' * inner}╯", ink)
        if title:
            self.text(2, 0, f" {clipped(title, inner - 4)} ", title_ink)
        return self.part(1, 1, inner, self.height - 2)

    def spot(self, target: object) -> "Canvas":
        """Make this canvas take the mouse. A click calls a callable target; others go to the
        screen's `click`, `drop` and `hover`. The spot made last lies on top.
        """
        self._spots.append((self._visible, target))
        return self

    def target_at(self, x: int, y: int) -> object:
        return next((target for area, target in reversed(self._spots) if area.contains(x, y)), None)

    def area_of(self, target: object) -> Region | None:
        return next((area for area, found in reversed(self._spots) if found == target), None)

    def same_row(self, other: "Canvas", y: int) -> bool:
        return (
            self._signs[y] == other._signs[y]
            and self._inks[y] == other._inks[y]
            and self._grounds[y] == other._grounds[y]
        )

    def strip(self, y: int) -> Strip:
        signs, segments, start = self._signs[y], [], 0
        for (ink, ground), run in groupby(zip(self._inks[y], self._grounds[y], strict=True)):
            end = start + len(list(run))
            segments.append(Segment("".join(signs[start:end]), self.palette.style(ink, ground)))
            start = end
        if "" in signs:  # a wide character may have been cut in half
            return Strip(segments).adjust_cell_length(self.width)
        return Strip(segments, self.width)

    def __str__(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self._signs)

    def _region(self, x: int, y: int, width: int, height: int) -> Region:
        left, top, visible_width, visible_height = self._visible
        x, y = x + self._left, y + self._top
        right, bottom = min(x + width, left + visible_width), min(y + height, top + visible_height)
        x, y = max(x, left), max(y, top)
        return Region(x, y, right - x, bottom - y) if x < right and y < bottom else Region()


def _cells(text: str) -> list[str]:
    """One string a cell: a wide character is followed by an empty one."""
    text = printable(text)
    if text.isascii() or cell_len(text) == len(text):
        return list(text)
    cells: list[str] = []
    for sign in text:
        if width := cell_len(sign):
            cells += [sign, ""][:width]
        elif cells:
            cells[-1 if cells[-1] else -2] += sign
    return cells
