"""A grid of cells to draw on, and the places on it that take clicks."""

from collections.abc import Callable, Iterable
from functools import lru_cache, wraps
from itertools import compress, pairwise
from operator import ne, or_
from typing import Any, Concatenate, Literal, ParamSpec

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip

from solitaires.core.text import printable
from solitaires.tui.drawing.palette import Palette

Ink = str | Style
Align = Literal["left", "centre", "right"]
Span = tuple[str, Ink]
P = ParamSpec("P")

_Edges = tuple[int, int, int, int]  # left, top, right, bottom
_NOWHERE = (0, 0, 0, 0)


def clipped(text: str, width: int) -> str:
    """The text, ending in … if it is wider than `width`."""
    if len(_cells(text)) <= width:
        return text
    return set_cell_size(printable(text), width - 1) + "…" if width > 0 else ""


class Canvas:
    """Drawing outside it is cut off. Text is never markup, and control characters never pass."""

    def __init__(self, width: int, height: int, palette: Palette) -> None:
        self.width, self.height = width, height
        self.palette = palette
        self._left = self._top = 0
        self._visible: _Edges = (0, 0, width, height)
        self._signs = [[" "] * width for _ in range(height)]
        self._inks: list[list[Ink]] = [["text"] * width for _ in range(height)]
        self._grounds = [["ground"] * width for _ in range(height)]
        self._hit_regions: list[tuple[_Edges, object]] = []

    def part(self, x: int, y: int, width: int, height: int) -> "Canvas":
        """A window onto the same cells, with its own origin."""
        part = Canvas.__new__(Canvas)  # a frame makes hundreds, and `copy` is slow
        part.__dict__ = self.__dict__.copy()
        part.width, part.height = max(width, 0), max(height, 0)
        x, y = part._left, part._top = self._left + x, self._top + y
        left, top, right, bottom = self._visible
        if (
            x < left
            or y < top
            or x + width > right
            or y + height > bottom
            or min(width, height) < 1
        ):
            left, top = max(x, left), max(y, top)
            right, bottom = min(x + width, right), min(y + height, bottom)
            part._visible = (
                (left, top, right, bottom) if left < right and top < bottom else _NOWHERE
            )
        else:
            part._visible = (x, y, x + width, y + height)
        return part

    def centred(self, width: int, height: int) -> "Canvas":
        width, height = min(width, self.width), min(height, self.height)
        return self.part((self.width - width) // 2, (self.height - height) // 2, width, height)

    def local(self, screen_x: int, screen_y: int) -> tuple[int, int]:
        """Where a cell of the screen, such as the mouse's, lies on this canvas."""
        return screen_x - self._left, screen_y - self._top

    def fill(self, ground: str, sign: str = " ", ink: Ink = "text") -> "Canvas":
        left, top, right, bottom = self._visible
        width = right - left
        signs, inks, grounds = [sign] * width, [ink] * width, [ground] * width
        for row in range(top, bottom):
            self._signs[row][left:right] = signs
            self._inks[row][left:right] = inks
            self._grounds[row][left:right] = grounds
        return self

    def paste(self, source: "Canvas") -> None:
        """Copy a whole canvas of this one's size onto it, with its hit regions."""
        left, top, right, bottom = self._visible
        x, y = self._left, self._top
        signs, inks, grounds, span = self._signs, self._inks, self._grounds, slice(left, right)
        columns = slice(left - x, right - x)
        for row in range(top, bottom):
            signs[row][span] = source._signs[row - y][columns]
            inks[row][span] = source._inks[row - y][columns]
            grounds[row][span] = source._grounds[row - y][columns]
        if not source._hit_regions:
            return
        regions = [((x + a, y + b, x + c, y + d), to) for (a, b, c, d), to in source._hit_regions]
        if (right - left, bottom - top) != (source.width, source.height):
            # Clipped as `part` would, without making a part for each of a table's many regions.
            regions = [
                ((max(a, left), max(b, top), min(c, right), min(d, bottom)), target)
                for (a, b, c, d), target in regions
            ]
        self._hit_regions += regions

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
        count = len(cells)
        if align != "left":
            x -= count if align == "right" else count // 2
        left, top, right, bottom = self._visible
        row, start = self._top + y, self._left + x
        if start < left or start + count > right:
            cells = cells[max(left - start, 0) : max(right - start, 0)]
            start = max(start, left)
        if cells and top <= row < bottom:
            span = slice(start, start + len(cells))
            self._signs[row][span] = cells
            self._inks[row][span] = (ink,) * len(cells)
            if ground:
                self._grounds[row][span] = (ground,) * len(cells)
        return x + count

    def line(self, y: int, text: str, ink: Ink = "text", align: Align = "left") -> None:
        """Write across the whole width, shortening the text if need be."""
        x = 0 if align == "left" else self.width if align == "right" else self.width // 2
        self.text(x, y, clipped(text, self.width), ink, align=align)

    def spans(self, x: int, y: int, spans: Iterable[Span], align: Align = "left") -> int:
        """Write several pieces, each in its own ink."""
        spans = list(spans)
        if align != "left":
            length = sum(len(_cells(text)) for text, _ in spans)
            x -= length if align == "right" else length // 2
        for text, ink in spans:
            x = self.text(x, y, text, ink)
        return x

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

    def hit_region(self, target: object) -> "Canvas":
        """Make this canvas take the mouse. A click calls a callable target; others go to the
        screen's `click`, `drop` and `hover`. The region made last lies on top.
        """
        self._hit_regions.append((self._visible, target))
        return self

    def target_at(self, x: int, y: int) -> object:
        for (left, top, right, bottom), target in reversed(self._hit_regions):
            if left <= x < right and top <= y < bottom:
                return target
        return None

    def area_of(self, target: object) -> Region | None:
        areas = (edges for edges, found in reversed(self._hit_regions) if found == target)
        return next((Region.from_corners(*edges) for edges in areas), None)

    def is_all(self, ground: str) -> bool:
        """Whether nothing but this background shows."""
        left, top, right, bottom = self._visible
        return all(g == ground for row in self._grounds[top:bottom] for g in row[left:right])

    def same_row(self, other: "Canvas", y: int) -> bool:
        return (
            self._signs[y] == other._signs[y]
            and self._inks[y] == other._inks[y]
            and self._grounds[y] == other._grounds[y]
        )

    def strip(self, y: int) -> Strip:
        signs, inks, grounds = self._signs[y], self._inks[y], self._grounds[y]
        changes = map(or_, map(ne, inks, inks[1:]), map(ne, grounds, grounds[1:]))
        cuts = [0, *compress(range(1, self.width), changes), self.width]
        segment = self.palette.segment
        segments = [
            segment("".join(signs[start:end]), inks[start], grounds[start])
            for start, end in pairwise(cuts)
        ]
        if "" in signs:  # a wide character may have been cut in half
            return Strip(segments).adjust_cell_length(self.width)
        return Strip(segments, self.width)

    def __str__(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self._signs)


class CachedDrawing:
    """A drawing that is made again only when its key, its size or the palette changes."""

    def __init__(self) -> None:
        self._key: object = None
        self._canvas: Canvas | None = None

    def draw(self, canvas: Canvas, key: object, draw: Callable[[Canvas], object]) -> None:
        key = (key, canvas.width, canvas.height, canvas.palette)
        if self._canvas is None or key != self._key:
            self._key, self._canvas = key, Canvas(canvas.width, canvas.height, canvas.palette)
            draw(self._canvas)
        canvas.paste(self._canvas)


def cached_drawing(
    draw: Callable[Concatenate[Canvas, P], None],
) -> Callable[Concatenate[Canvas, P], None]:
    """Remember a drawing that fills its canvas and depends on its arguments alone."""

    def draw_apart(width: int, height: int, palette: Palette, *args: Any, **named: Any) -> Canvas:
        canvas = Canvas(width, height, palette)
        draw(canvas, *args, **named)
        return canvas

    cached: Callable[..., Canvas] = lru_cache(maxsize=512)(draw_apart)

    @wraps(draw)
    def paste(canvas: Canvas, /, *args: P.args, **named: P.kwargs) -> None:
        canvas.paste(cached(canvas.width, canvas.height, canvas.palette, *args, **named))

    return paste


@lru_cache(maxsize=4096)
def _cells(text: str) -> tuple[str, ...]:
    """One string a cell: a wide character is followed by an empty one."""
    text = printable(text)
    if text.isascii() or cell_len(text) == len(text):
        return tuple(text)
    cells: list[str] = []
    for sign in text:
        if width := cell_len(sign):
            cells += [sign, ""][:width]
        elif cells:
            cells[-1 if cells[-1] else -2] += sign
    return tuple(cells)
