"""Textual's lists and scrolling pages, and a screen that gives them places on its canvas."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, ClassVar, Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.filter import LineFilter
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.reactive import reactive
from textual.strip import Strip
from textual.style import Style
from textual.visual import Visual
from textual.widget import Widget
from textual.widgets import OptionList

from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.palette import Palette
from solitaires.tui.keys import Key, step_keys
from solitaires.tui.shell.internals import measure_options
from solitaires.tui.shell.screen import CanvasScreen
from solitaires.tui.shell.surface import apply_filters

Row = TypeVar("Row")


class _CanvasLayout(Layout):
    def __init__(self, places_at: Callable[[Size], dict[Widget, Region]]) -> None:
        self._places_at = places_at

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        return [
            WidgetPlacement(region, NULL_OFFSET, NULL_SPACING, widget, order)
            for order, (widget, region) in enumerate(self._places_at(size).items())
        ]


class WidgetScreen(CanvasScreen):
    """In `draw`, `canvas.hit_region(widget)` places one of `widgets`. The screen keeps the keys."""

    ALLOW_SELECT = True
    COMPONENT_CLASSES: ClassVar[set[str]] = {"screen--selection"}
    DEFAULT_CSS = """
    WidgetScreen { color: $text; background: $background; }
    WidgetScreen > .screen--selection {
        color: $accent; background: $on_accent; text-style: reverse;
    }
    """
    message_covers = False
    has_stock_widgets = True

    def __init__(self) -> None:
        super().__init__()
        self.widgets: list[Widget] = []
        self._arranged_size = Size()
        self._areas: dict[Widget, Region] = {}

    def compose(self) -> ComposeResult:
        yield self.surface
        yield from self.widgets

    @property
    def layout(self) -> Layout:
        return _CanvasLayout(self._places_at)

    def _places_at(self, size: Size) -> dict[Widget, Region]:
        self.surface.canvas_at(size)
        self._arranged_size = size
        return {self.surface: size.region} | self._areas

    def _paint(self, width: int, height: int) -> Canvas:
        canvas = super()._paint(width, height)
        places = {widget: area for widget in self.widgets if (area := canvas.area_of(widget))}
        if places != self._areas and self._arranged_size == (width, height):
            self.surface.refresh(layout=True)
        self._areas, self.surface.covered = places, sorted(places.values())
        return canvas


def mark_row(row: Canvas, chosen: bool, grounds: tuple[str, str] = ("ground", "bar")) -> Canvas:
    """The chosen row has a bar at its left too, which shows without colour."""
    row.fill(grounds[chosen]).part(0, 0, 1, row.height).fill(
        grounds[chosen], "▌" if chosen else " ", "accent"
    )
    return row


class _Placeholder(Visual):
    """Stands for a row, which is drawn only when in view, so that a long list opens at once."""

    def __init__(self, rows: "RowList[Any]") -> None:
        self._rows = rows

    def render_strips(self, width: int, height: int | None, style: Style, options: Any) -> Any:
        return []

    def get_optimal_width(self, rules: Any, container_width: int) -> int:
        return container_width

    def get_height(self, rules: Any, width: int) -> int:
        return self._rows.row_height


class RowList(OptionList, Generic[Row], can_focus=False, inherit_css=False):
    COMPONENT_CLASSES = OptionList.COMPONENT_CLASSES
    DEFAULT_CSS = """
    RowList {
        overflow: hidden auto; scrollbar-size-vertical: 1;
        scrollbar-color: $faint; scrollbar-background: $bar;
        scrollbar-color-hover: $accent; scrollbar-background-hover: $bar;
        scrollbar-color-active: $accent; scrollbar-background-active: $bar;
    }
    """
    highlighted: reactive[int | None] = reactive(None, repaint=False)

    def __init__(
        self,
        screen: CanvasScreen,
        draw: Callable[[Canvas, Row, bool], object],
        clicked: Callable[[bool], object],
        moved: Callable[[], object] = lambda: None,
    ) -> None:
        """`draw` is told whether the row is the chosen one, and `clicked` whether it was twice."""
        self._owner, self._draw, self._clicked, self._moved = screen, draw, clicked, moved
        self.rows: Sequence[Row] = ()
        self.row_height = 1
        self._strips = lru_cache(maxsize=256)(self._draw_row)
        super().__init__()

    @property
    def chosen(self) -> Row | None:
        return None if self.highlighted is None else self.rows[self.highlighted]

    def show(self, rows: Sequence[Row], place: int | None = 0) -> None:
        self.rows, top = rows, self.scroll_y
        self._strips.cache_clear()
        self.set_options([_Placeholder(self)] * len(rows))
        self.scroll_y, self.highlighted = top, place

    def render_lines(self, crop: Region) -> list[Strip]:
        """Like a surface, it has no border, padding or tint for Textual to add."""
        measure_options(self)
        size = Size(self.scrollable_content_region.width, self.row_height)
        looks = self._owner.program.palette, tuple(self.get_line_filters())
        top, chosen = self.scroll_offset.y, self.highlighted
        places = (divmod(top + y, self.row_height) for y in crop.line_range)
        return [self._strips(row, row == chosen, size, *looks)[line] for row, line in places]

    def _draw_row(
        self, index: int, chosen: bool, size: Size, palette: Palette, filters: Sequence[LineFilter]
    ) -> list[Strip]:
        canvas = Canvas(*size, palette)
        if index < len(self.rows):
            self._draw(canvas, self.rows[index], chosen)
        return [apply_filters(canvas.strip(y), filters) for y in range(canvas.height)]

    def watch_highlighted(self, old: int | None, new: int | None) -> None:  # type: ignore[override]
        """Only two rows need painting again."""
        if len(self.rows) * self.row_height > self.outer_size.height:
            self.scroll_to_highlight()
        for index in {old, new} - {None}:
            self.refresh_lines((index or 0) * self.row_height, self.row_height)

    def choose(self, place: int | None) -> None:
        self.highlighted = place
        self._moved()

    def step(self, rows: int) -> None:
        """A single step wraps round at the ends; a longer one stops there."""
        place = (self.highlighted or 0) + rows
        self.choose(place % len(self.rows) if abs(rows) == 1 and self.rows else place)

    def keys(self, help: str) -> list[Key]:
        page, whole = max(self.outer_size.height - 1, 2), len(self.rows) + 1
        return step_keys(self.step, "choose", help, page, whole) if len(self.rows) > 1 else []

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        index = (self.scroll_offset.y + event.y) // self.row_height
        if self._owner.is_active and index < len(self.rows):
            self._owner.interrupt()
            self._owner.attempt(partial(self.choose, index))
            self._owner.attempt(partial(self._clicked, event.chain == 2))
