"""Textual's tabs, turned by their screen's keys."""

from collections.abc import Callable
from functools import partial

from textual.widgets import Tab, Tabs

from solitaires.tui.keys import Key
from solitaires.tui.shell.screen import CanvasScreen


class TabBar(Tabs, can_focus=False):
    def __init__(
        self, screen: CanvasScreen, names: list[str], turned: Callable[[], object]
    ) -> None:
        tabs = (Tab(name, id=f"tab-{index}") for index, name in enumerate(names))
        super().__init__(*tabs, active="tab-0")
        self._owner, self._names, self._turned = screen, names, turned
        self.chosen = names[0]

    def choose(self, name: str) -> None:
        self.active = f"tab-{self._names.index(name)}"
        if name != self.chosen:
            self.chosen = name
            self._owner.attempt(self._turned)

    def on_tabs_tab_activated(self) -> None:
        self.choose(self._names[int(self.active.removeprefix("tab-"))])

    def keys(self) -> list[Key]:
        place = self._names.index(self.chosen)
        before, after = self._names[place - 1], self._names[(place + 1) % len(self._names)]
        return [
            Key("right tab", "tabs", partial(self.choose, after), "Another tab", "←→"),
            Key("left shift+tab", "", partial(self.choose, before)),
        ]
