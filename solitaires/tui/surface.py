"""The widget that fills a screen. It redraws a canvas, and repaints only the rows that changed."""

from collections.abc import Callable, Iterable, Sequence

from textual.color import BLACK
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from solitaires.tui.drawing.canvas import Canvas


class _Row(Strip):
    """A `Strip` that is not cut caches itself, and a frame's worth of such cycles stalls a later
    frame in the garbage collector.
    """

    __slots__ = ()

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else super().divide(cuts)


class Surface(Widget, inherit_css=False):
    DEFAULT_CSS = "Surface { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(self, paint: Callable[[int, int], Canvas]) -> None:
        super().__init__()
        self._paint = paint
        self._canvas: Canvas | None = None
        self._strips: dict[int, Strip] = {}
        self._stale = False

    @property
    def canvas(self) -> Canvas:
        return self.canvas_at(self.size)

    def canvas_at(self, size: Size) -> Canvas:
        if self._canvas is None or (self._canvas.width, self._canvas.height) != size:
            self._canvas = self._paint(*size)
            self._strips.clear()
        return self._canvas

    def redraw(self) -> None:
        """Soon, and once however often it is asked for."""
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
            self.refresh(*(Region(0, y, new.width, 1) for y in rows))

    def render_line(self, y: int) -> Strip:
        """Textual asks for this at a mouse button, in case it starts a selection."""
        return self.render_lines(Region(0, y, self.size.width, 1))[0]

    def render_lines(self, crop: Region) -> list[Strip]:
        """A surface has no border, padding or tint, so it skips Textual's pass that adds them."""
        canvas, filters = self.canvas, self.get_line_filters()
        for y in crop.line_range:
            if y not in self._strips:
                strip = canvas.strip(y) if y < canvas.height else Strip.blank(canvas.width)
                for line_filter in filters:
                    strip = strip.apply_filter(line_filter, BLACK)
                self._strips[y] = _Row(strip, strip.cell_length)
        return [self._strips[y].crop(crop.x, crop.right) for y in crop.line_range]
