"""The application: what outlasts a screen, and the ways from one screen to another."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, ClassVar

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.screen import ModalScreen, Screen

from solitaires.core.errors import InputError
from solitaires.core.options import options_of, values_of
from solitaires.play.autosave import Autosave
from solitaires.play.deals import Deal
from solitaires.play.jobs import Job
from solitaires.play.session import Session
from solitaires.play.settings import Settings, read_settings, write_settings
from solitaires.play.worker import Worker
from solitaires.play.writer import Writer
from solitaires.tui.drawing.few_colours import colours_of
from solitaires.tui.drawing.palette import Palette
from solitaires.tui.screens.base import BareScreen, CanvasScreen

_CATCH_UP, _WARM_UP_AFTER = 0.3, 1.0  # seconds
_palette = cache(Palette)  # each keeps the styles that it has made

Opening = Callable[["Solitaires"], object]


def screen_class(name: str) -> Any:
    """Screens load when they are first opened, which keeps the launch short."""
    return resolve_name(f"solitaires.tui.screens.{name}:{name.title()}Screen")


class Solitaires(App[None], inherit_bindings=False, inherit_css=False):
    TITLE = "solitaires"
    ALLOW_SELECT = False
    # Stock widgets would write in the terminal's own colour, on our theme's background.
    CSS = """
    PromptScreen, CommandPalette, Input, Input > .input--placeholder { color: $foreground; }
    Input > .input--cursor { background: $accent; color: $block-cursor-foreground; }
    SearchIcon { display: none; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(self, opening: Opening | None = None) -> None:
        """`opening` opens the first screen, if that is not the menu."""
        super().__init__(ansi_color=True)
        self.writer = Writer(lambda: self.call_later(self.redraw))
        self.worker = Worker(self.call_later, self.redraw)
        self.colours = colours_of(self.console.color_system)
        self.warms_up = False  # whether to compile the kernels in the background
        self._warmer = Worker(self.call_later)
        self._opening = opening
        self._first_message = ""
        self._mounting: Awaitable[object] | None = None
        try:
            self.settings = read_settings()
        except InputError as error:
            self.settings, self._first_message = Settings(), str(error)
        self._stored_settings = self.settings

    def get_default_screen(self) -> Screen[None]:
        return BareScreen()

    def on_mount(self) -> None:
        if self._opening:
            self._opening(self)
        else:
            self.open(screen_class("menu")())
        if self._first_message and isinstance(self.screen, CanvasScreen):
            self.screen.say(self._first_message, "bad")
        if self.warms_up:
            self.set_timer(_WARM_UP_AFTER, self._warm_up)

    def _warm_up(self) -> None:
        """In a worker of its own, so that a compilation never holds up the table's figures."""
        from solitaires.play.warming import is_warm, warm_up

        if self.worker.busy:
            self.set_timer(_WARM_UP_AFTER, self._warm_up)
        elif not is_warm():
            self._warmer.submit(Job(warm_up, lambda _: None, lambda _: self._warmer.close()))

    def on_unmount(self) -> None:
        self.worker.close()
        self._warmer.close()
        self.writer.close()

    async def on_event(self, event: events.Event) -> None:
        """Finish each key before the next, so that keys typed ahead reach the screen they meant."""
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            if mounting := self._mounting:
                self._mounting = None
                await mounting
            if isinstance(event, events.Key) and await self._take_key(event):
                return
        await super().on_event(event)

    async def _take_key(self, event: events.Key) -> bool:
        screen = self.screen
        if event.key in ("ctrl+c", "ctrl+q", "ctrl+p"):
            return False
        if isinstance(screen, CanvasScreen) and screen.focused is None:
            screen.take_key(event)
            return True
        return isinstance(screen, screen_class("prompt")) and bool(await screen.take_key(event))

    # From screen to screen

    def open(self, screen: Screen[Any]) -> None:
        """A screen that a prompt's answer opens takes the prompt's place."""
        if isinstance(self.screen, ModalScreen):
            self.pop_screen()
        if isinstance(screen, ModalScreen):
            self._theme_widgets()
        self._mounting = self.push_screen(screen)

    def go_back(self) -> None:
        self.catch_up()
        self.pop_screen()
        if len(self.screen_stack) == 1:
            self.open(screen_class("menu")())

    def start(self, deal: Deal) -> None:
        self.settle(deal, self.play)

    def settle(self, deal: Deal, then: Callable[[Session], object]) -> None:
        """Start a deal's session, after a search if the game picks its deals."""
        if deal.game.picker:
            self.open(screen_class("dealing")(deal, then))
        else:
            then(Session(deal))

    def play(self, session: Session, path: Path | None = None) -> None:
        """`path` is the session's file in the library; without one it gets a new file."""
        self.open(screen_class("play")(session, Autosave(self.writer, path, session)))

    def replay(self, session: Session, on_spoiler: Callable[[], object] | None = None) -> None:
        self.open(screen_class("replay")(session, on_spoiler))

    def review(self, session: Session, on_spoiler: Callable[[], object] | None = None) -> None:
        self.open(screen_class("review")(session, on_spoiler))

    def redraw(self) -> None:
        for screen in self.screen_stack[-2:]:
            if isinstance(screen, CanvasScreen):
                screen.redraw()

    def rewrite_page(self) -> None:
        """An open page explains figures that have since become better."""
        if isinstance(self.screen, screen_class("page")):
            self.screen.rewrite()
            self.redraw()

    # Storing

    @property
    def warning(self) -> str:
        """It stays on screen for as long as it holds."""
        trouble = self.writer.trouble
        return (
            f"Not saved yet: {trouble}. Play goes on, and saving is tried again." if trouble else ""
        )

    def catch_up(self) -> None:
        """Before reading the data folder. A writer that is in trouble is not waited for."""
        if not self.writer.trouble:
            self.writer.flush(_CATCH_UP)

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self.writer.submit(partial(self._store_settings, self.settings), key="settings")
        self.redraw()

    def _store_settings(self, settings: Settings) -> None:
        write_settings(self._stored_settings, settings)
        self._stored_settings = settings

    def edit_settings(self) -> None:
        form = screen_class("form")
        options, values = options_of(Settings), values_of(self.settings)
        self.open(form("Settings", options, values, lambda new: self.change_settings(**new)))

    # Looks

    @property
    def palette(self) -> Palette:
        settings = self.settings
        return _palette(
            settings.theme, settings.four_colour, self.no_color, settings.ascii, self.colours
        )

    @cached_property
    def _ascii_only(self) -> LineFilter:
        from solitaires.tui.drawing.ascii import AsciiOnly

        return AsciiOnly()

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, self._ascii_only] if self.settings.ascii else filters

    def _theme_widgets(self) -> None:
        """Only prompts and the command palette use Textual's theme, so it waits for them."""
        from solitaires.tui.drawing.widget_theme import widget_theme

        theme = widget_theme(self.palette)
        self.register_theme(theme)
        self.theme = theme.name

    # The command palette

    def action_command_palette(self) -> None:
        self._theme_widgets()
        super().action_command_palette()

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        from solitaires.tui.commands import commands

        return commands(self, screen) if isinstance(screen, CanvasScreen) else ()
