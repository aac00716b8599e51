"""The widget that fills a screen. It redraws a canvas, and repaints only the rows that changed."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from textual.color import BLACK
from textual.filter import LineFilter
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from solitaires.tui.drawing.canvas import Canvas


class _Row(Strip):
    """An uncut `Strip` caches itself. Collecting those reference cycles would stall a frame."""

    __slots__ = ()

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else super().divide(cuts)


def apply_filters(strip: Strip, filters: Iterable[LineFilter]) -> Strip:
    for line_filter in filters:
        strip = strip.apply_filter(line_filter, BLACK)
    return _Row(strip, strip.cell_length)


class Surface(Widget, inherit_css=False):
    DEFAULT_CSS = "Surface { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(self, paint: Callable[[int, int], Canvas]) -> None:
        super().__init__()
        self.covered: Sequence[Region] = ()  # by other widgets, from left to right
        self._paint = paint
        self._canvas: Canvas | None = None
        self._strips: dict[int, Strip] = {}
        self._stale = False

    @property
    def canvas(self) -> Canvas:
        return self.canvas_at(self.size)

    @property
    def is_drawn(self) -> bool:
        return bool(self._strips)

    def canvas_at(self, size: Size) -> Canvas:
        if self._canvas is None or (self._canvas.width, self._canvas.height) != size:
            self._canvas = self._paint(*size)
            self._strips.clear()
        return self._canvas

    def redraw(self) -> None:
        """Draw again when idle: once, however often this is called."""
        self._stale = True
        self.check_idle()

    def on_idle(self) -> None:
        if not self._stale or self._canvas is None:
            return
        self._stale = False
        old, new = self._canvas, self._paint(self._canvas.width, self._canvas.height)
        self._canvas = new
        if old.palette != new.palette:
            self._strips.clear()
            self.refresh()
        elif rows := [y for y in range(new.height) if not new.same_row(old, y)]:
            for y in rows:
                self._strips.pop(y, None)
            if changed := [part for y in rows for part in self._uncovered(y, new.width)]:
                self.refresh(*changed)

    def _uncovered(self, y: int, width: int) -> Iterator[Region]:
        x = 0
        for area in self.covered:
            if area.y <= y < area.bottom:
                if x < area.x:
                    yield Region(x, y, area.x - x, 1)
                x = max(x, area.right)
        if x < width:
            yield Region(x, y, width - x, 1)

    def render_line(self, y: int) -> Strip:
        """Textual asks for this at a mouse button, in case it starts a selection."""
        return self.render_lines(Region(0, y, self.size.width, 1))[0]

    def render_lines(self, crop: Region) -> list[Strip]:
        """A surface has no border, padding or tint, so it skips Textual's pass that adds them."""
        canvas, filters = self.canvas, self.get_line_filters()
        for y in crop.line_range:
            if y not in self._strips:
                strip = canvas.strip(y) if y < canvas.height else Strip.blank(canvas.width)
                self._strips[y] = apply_filters(strip, filters)
        return [self._strips[y].crop(crop.x, crop.right) for y in crop.line_range]
