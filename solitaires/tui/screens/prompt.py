"""Asking for one line of text."""

import asyncio
from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from solitaires.core.errors import InputError
from solitaires.core.text import printable


class Line(Input):
    """Keeps every line of a paste, where Input would keep only the first."""

    pasted = ""

    def _on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.prevent_default()
        self.pasted = event.text
        self.replace(printable(event.text), *self.selection)

    @property
    def typed(self) -> str:
        """The text, with its line ends if it is a paste that was left as it came."""
        return self.pasted if self.value == printable(self.pasted) else self.value


class PromptScreen(ModalScreen[None]):
    DEFAULT_CSS = """
    PromptScreen { align: center middle; background: transparent; }
    PromptScreen > Vertical {
        width: 78; max-width: 100%; height: auto; padding: 0 1;
        background: $surface; border: round $accent; border-title-style: bold;
        border-subtitle-color: $foreground;
    }
    PromptScreen Line, PromptScreen Line:focus { border: none; height: 1; margin: 1 0; padding: 0 1;
        background: $panel; }
    PromptScreen #error { color: $error; text-style: bold; }
    """

    def __init__(self, title: str, hint: str, accept: Callable[[str], object], text: str) -> None:
        super().__init__()
        self._title, self._hint, self._accept = title, hint, accept
        self._line = Line(printable(text))
        self._line.cursor_blink = False
        self._error = Static(id="error", markup=False)

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title = Content(printable(self._title))
            box.border_subtitle = "enter accepts · esc cancels"
            yield Static(printable(self._hint), markup=False)
            yield self._line
            yield self._error

    def on_mount(self) -> None:
        self.set_focus(self._line)

    async def take_key(self, event: events.Key) -> bool:
        if event.key == "escape":
            self.app.pop_screen()
        elif event.key == "enter":
            typed_so_far = asyncio.Event()
            if self._line.call_later(typed_so_far.set):
                await typed_so_far.wait()
            self._submit()
        return event.key in ("escape", "enter")

    def _submit(self) -> None:
        try:
            self._accept(self._line.typed)
        except InputError as error:
            self._error.update(printable(str(error)))
        else:
            if self.is_active:  # unless the answer opened a screen, which took this one's place
                self.app.pop_screen()
