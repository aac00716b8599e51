"""A screen of tabs, each a list with one row chosen. The library and the record build on it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Generic, TypeVar

from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.keys import Key
from solitaires.tui.screens.base import CanvasScreen

Row = TypeVar("Row")


class TabbedList(CanvasScreen, Generic[Row]):
    def __init__(self) -> None:
        super().__init__()
        self.tabs: Mapping[str, Sequence[Row]] = {}
        self.tab = ""
        self.place = 0
        self._top = 0
        self._page = 1

    # For subclasses to fill in

    def draw_row(self, canvas: Canvas, row: Row, chosen: bool) -> None:
        raise NotImplementedError

    def open_chosen(self) -> None:
        raise NotImplementedError

    # Choosing

    @property
    def rows(self) -> Sequence[Row]:
        return self.tabs[self.tab]

    @property
    def chosen(self) -> Row | None:
        return self.rows[self.place] if self.rows else None

    def set_tabs(self, tabs: Mapping[str, Sequence[Row]]) -> None:
        self.tabs, self.tab = tabs, self.tab or next(iter(tabs))
        self.choose(self.place)

    def choose(self, place: int) -> None:
        self.place = max(min(place, len(self.rows) - 1), 0)

    def show_tab(self, name: str) -> None:
        self.tab, self.place = name, 0

    def _turn_tab(self, step: int) -> None:
        names = list(self.tabs)
        self.show_tab(names[(names.index(self.tab) + step) % len(names)])

    def wheel(self, rows: int) -> None:
        self.choose(self.place + rows)

    def click(self, target: object, double: bool) -> None:
        if isinstance(target, int):
            self.choose(target)
            if double:
                self.open_chosen()

    def keys(self) -> list[Key]:
        return [
            Key("down j", "choose", partial(self.wheel, 1), "Choose a row", "↑↓"),
            Key("up k", "", partial(self.wheel, -1)),
            Key("right tab", "tabs", partial(self._turn_tab, 1), "Another tab", "←→"),
            Key("left shift+tab", "", partial(self._turn_tab, -1)),
            Key("pagedown", "", partial(self.wheel, self._page)),
            Key("pageup", "", partial(self.wheel, -self._page)),
            Key("home", "", partial(self.choose, 0)),
            Key("end", "", partial(self.choose, len(self.rows))),
        ]

    # Drawing

    def draw_tabs(self, canvas: Canvas, counted: bool = True) -> None:
        labels = {
            name: f"{name} {len(rows):,}" if rows else name for name, rows in self.tabs.items()
        }
        if not counted or sum(len(label) + 2 for label in labels.values()) > canvas.width:
            labels = {name: name for name in labels}
        canvas.text(0, 1, "─" * canvas.width, "faint")
        x = 0
        for name, label in labels.items():
            tab = canvas.part(x, 0, len(label) + 2, 2).spot(partial(self.show_tab, name))
            tab.text(1, 0, label, "accent bold" if name == self.tab else "dim")
            tab.text(0, 1, "━" * tab.width * (name == self.tab), "accent")
            x += tab.width

    def draw_rows(self, canvas: Canvas) -> None:
        self._page = max(canvas.height, 1)
        highest = min(self._top, self.place, len(self.rows) - self._page)
        self._top = max(highest, self.place - self._page + 1, 0)
        for place in range(self._top, min(self._top + self._page, len(self.rows))):
            chosen = place == self.place
            row = canvas.part(0, place - self._top, canvas.width, 1).spot(place)
            row.fill("bar" if chosen else "ground").text(0, 0, "▌" * chosen, "accent")
            self.draw_row(row, self.rows[place], chosen)
        if self._top + self._page < len(self.rows):
            canvas.text(canvas.width - 1, self._page - 1, "▾", "accent")
        canvas.text(canvas.width - 1, 0, "▴" * bool(self._top), "accent")
