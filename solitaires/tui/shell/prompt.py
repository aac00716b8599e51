"""Asking for one line of text."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from solitaires.core.errors import InputError
from solitaires.core.text import printable
from solitaires.tui.shell.program import Listener


class TextField(Input):
    """Its screen types into it. It keeps every line of a paste, where Input keeps the first."""

    def __init__(self, text: str) -> None:
        super().__init__(printable(text), compact=True, select_on_focus=False)
        self.cursor_blink = False
        self._last_put = ""

    def put(self, text: str) -> None:
        self._last_put = text
        self.replace(printable(text), *self.selection)

    @property
    def typed(self) -> str:
        """The text, with its line ends if it is a paste that was left as it came."""
        return self._last_put if self.value == printable(self._last_put) else self.value


class PromptScreen(ModalScreen[None], Listener):
    DEFAULT_CSS = """
    PromptScreen { align: center middle; background: transparent; }
    PromptScreen > Vertical {
        width: 78; max-width: 100%; height: auto; padding: 0 1; color: $text;
        background: $surface; border: round $accent; border-title-style: bold;
        border-subtitle-color: $text;
    }
    PromptScreen TextField { margin: 1 0; }
    PromptScreen #error { color: $error; text-style: bold; }
    PromptScreen #error.taken { color: $text; text-style: none; }
    """

    def __init__(
        self, title: str, hint: str, accept: Callable[[str], object], text: str, stays: bool = False
    ) -> None:
        """A prompt that `stays` takes line after line, and shows what `accept` returns for each."""
        super().__init__()
        self._stays = stays
        self._title, self._hint, self._accept = title, hint, accept
        self._field = TextField(text)
        self._error = Static(id="error", markup=False)

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title = Content(printable(self._title))
            box.border_subtitle = f"enter accepts · esc {'closes' if self._stays else 'cancels'}"
            yield Static(printable(self._hint), markup=False)
            yield self._field
            yield self._error

    def on_mount(self) -> None:
        self.set_focus(self._field)
        self._field.select_all()

    def take_paste(self, text: str) -> None:
        self._field.put(text)

    def take_key(self, event: events.Key) -> bool:
        if event.key == "escape":
            self.app.pop_screen()
        elif event.key == "enter":
            self._submit()
        elif event.is_printable:
            self._field.put(event.character or "")
        else:
            return False
        return True

    def _submit(self) -> None:
        try:
            answer = self._accept(self._field.typed)
        except InputError as error:
            self._error.remove_class("taken").update(printable(str(error)))
        else:
            if self._stays:
                self._error.add_class("taken").update(printable(str(answer)))
                self._field.clear()
            elif self.is_active:  # unless the answer opened a screen, which took this one's place
                self.app.pop_screen()
