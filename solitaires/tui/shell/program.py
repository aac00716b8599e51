"""What outlasts a screen: the settings, the worker, the writer, and the order of keys.

Screens know the program as `Program`, which imports none of them; `tui/app.py` adds the screens.
"""

from abc import abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from rich.segment import Segment
from textual import events
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.filter import LineFilter
from textual.screen import ModalScreen, Screen

from solitaires.core.errors import InputError
from solitaires.core.options import Value
from solitaires.core.report import Report
from solitaires.play.background.worker import Worker
from solitaires.play.background.writer import Writer
from solitaires.play.controller import Controller, Keyboard
from solitaires.play.deals import Deal
from solitaires.play.session import Session
from solitaires.play.settings import Settings, read_settings, write_settings
from solitaires.play.stored.autosave import Autosave
from solitaires.render.ascii import in_ascii
from solitaires.tui.drawing.palette import WIDGET_CSS, Palette, colours_of, widget_colours
from solitaires.tui.keys import is_lone_modifier
from solitaires.tui.shell.internals import BaseApp

if TYPE_CHECKING:
    from solitaires.play.puzzles.misplays import Misplay


class _AsciiOnly(LineFilter):
    """The ASCII setting: a last pass over everything that reaches the terminal."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(in_ascii(text), style, control) for text, style, control in segments]


_SAVES_WAIT = 0.3  # seconds
_ASCII_ONLY = _AsciiOnly()
_palette = cache(Palette)  # each keeps the styles that it has made


class Listener:
    """A screen that the program calls directly, so that nothing waits in a queue behind a key."""

    def take_key(self, event: events.Key) -> bool:
        """False leaves the key to the focused widget's bindings."""
        return False

    def take_paste(self, text: str) -> None:
        pass

    def came_back(self) -> None:
        """The screen above this one has closed."""

    def stored(self) -> None:
        """A write that had failed has now succeeded."""

    def redraw(self) -> None:
        pass

    def rewrite(self) -> None:
        """The figures that this screen explains have changed."""


class GameScreen(Listener):
    """A screen that shows a game."""

    controller: Controller

    def cover(self) -> None:
        """Hide the cards: the turn passed to another person while a screen was over this one."""


class Program(BaseApp, inherit_bindings=False, inherit_css=False):
    TITLE = "solitaires"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "copy_or_quit", priority=True),
        Binding("ctrl+q", "quit", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(self) -> None:
        try:
            self.settings, self.first_message = read_settings(), ""
        except InputError as error:
            self.settings, self.first_message = Settings(), str(error)
        self._kept_settings = self._stored_settings = self.settings
        self._widget_palette = Palette()
        super().__init__()
        self.animation_level = "none"
        self.writer = Writer(lambda: self.call_later(self._trouble_changed))
        self.worker = Worker(self.call_later, self.redraw)
        self.keyboard = Keyboard()
        self.colours = colours_of(self.console.color_system)
        self.last_game: str | None = None  # the name of the one last played in this run
        self._mounting: Awaitable[object] | None = None

    # Keys

    async def on_event(self, event: events.Event) -> None:
        """Finish each key before the next, so that keys typed ahead reach the screen they meant."""
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            if mounting := self._mounting:
                self._mounting = None
                await mounting
            if await self._take(event):
                return
        await super().on_event(event)

    async def _take(self, event: events.Key | events.Paste) -> bool:
        screen = self.screen
        if isinstance(event, events.Key) and is_lone_modifier(event):
            return True
        if not isinstance(screen, Listener):
            return False
        if isinstance(event, events.Paste):
            screen.take_paste(event.text)
        elif event.key in ("ctrl+c", "ctrl+q", "ctrl+z", "ctrl+p"):
            return False
        elif not screen.take_key(event) and (bound := screen.active_bindings.get(event.key)):
            await self.run_action(bound.binding.action, bound.node)
        return True

    def action_copy_or_quit(self) -> None:
        if text := self.screen.get_selected_text():
            self.copy_to_clipboard(text)
            self.screen.clear_selection()
        else:
            self.exit()

    def before_stop(self) -> None:
        self.writer.flush()

    # From screen to screen

    def open(self, screen: Screen[Any]) -> None:
        """A screen that a prompt's answer opens takes the prompt's place."""
        if isinstance(self.screen, ModalScreen):
            self.pop_screen()
        if getattr(screen, "has_stock_widgets", True):  # parsed no sooner, to shorten the launch
            self.stylesheet.add_source(WIDGET_CSS, read_from=(__file__, "WIDGET_CSS"))
        self._recolour_widgets()
        self._mounting = self.push_screen(screen)

    def go_back(self) -> None:
        """If the table below is curtained, all the screens over it close: they may show cards."""
        self.wait_for_saves()
        self.pop_screen()
        tables = [screen for screen in self.screen_stack if isinstance(screen, GameScreen)]
        if tables and tables[-1].controller.curtained:
            while not isinstance(self.screen, GameScreen):
                self.pop_screen()
            tables[-1].cover()
        if isinstance(self.screen, Listener):
            self.screen.came_back()
        else:
            self.visit("menu")

    def start(self, deal: Deal) -> None:
        self.open_session(deal, self.play)

    def play(self, session: Session, path: Path | None = None) -> None:
        """`path` is the session's file in the library; without one it gets a new file."""
        if not (path and self.resume_unsaved(path)):
            self.open_table(session, Autosave(self.writer, path, session))

    def resume_unsaved(self, path: Path | None = None) -> bool:
        """Resume a game whose save is still failing, if there is one: it is newer than any file."""
        in_use = [s.controller.autosave for s in self.screen_stack if isinstance(s, GameScreen)]
        for autosave in self.writer.waiting(Autosave):
            game = None if autosave in in_use else autosave.latest
            if game and (autosave.path == path if path else not game.is_over):
                self.open_table(game.copy(), autosave)
                return True
        return False

    @abstractmethod
    def visit(self, place: str, game: str = "") -> None:
        """The menu, or one of the places that it lists. Some open on `game`."""

    @abstractmethod
    def open_session(self, deal: Deal, then: Callable[[Session], object]) -> None:
        """Start a deal's session, after a search if the game picks its deals."""

    @abstractmethod
    def open_table(self, session: Session, autosave: Autosave) -> None: ...

    @abstractmethod
    def replay(self, session: Session, on_spoiler: Callable[[], object] | None = None) -> None: ...

    @abstractmethod
    def review(self, session: Session, on_spoiler: Callable[[], object] | None = None) -> None: ...

    @abstractmethod
    def review_later(self) -> None:
        """A game has ended or been left, so the saves may hold one to review in the background."""

    @abstractmethod
    def explain(self, misplay: "Misplay", play_anyway: Callable[[], object] | None = None) -> None:
        """A move that was made or, with `play_anyway`, one that the tutor has stopped."""

    @abstractmethod
    def practise(self, game: str | None = None, habit: str = "") -> None:
        """Open on a puzzle: of that game if it has any, and of that habit."""

    @abstractmethod
    def show(self, write: Callable[[], Report]) -> None: ...

    @abstractmethod
    def show_help(self) -> None: ...

    @abstractmethod
    def edit(self, title: str, owner: object, apply: Callable[[dict[str, Value]], object]) -> None:
        """A form for the options of `owner`. `apply` gets each change, and may refuse it."""

    def redraw(self) -> None:
        for screen in self.screen_stack[-2:]:
            if isinstance(screen, Listener):
                screen.redraw()

    def rewrite_page(self) -> None:
        if isinstance(self.screen, Listener):
            self.screen.rewrite()

    # Storing

    @property
    def warning(self) -> str:
        """What to show for as long as saving fails."""
        why = self.writer.trouble
        return f"Not saved yet: {why}. Play goes on, and saving is tried again." if why else ""

    def _trouble_changed(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, Listener) and not self.writer.trouble:
                screen.stored()
        self.redraw()

    def wait_for_saves(self) -> None:
        """Call this before reading the data folder. It does not wait for failing writes."""
        if not self.writer.trouble:
            self.writer.flush(_SAVES_WAIT)

    def edit_settings(self) -> None:
        self.edit("Settings", self.settings, lambda changes: self.change_settings(**changes))

    def change_settings(self, **changes: Any) -> None:
        self._kept_settings = replace(self._kept_settings, **changes)
        self.writer.submit(partial(self._store_settings, self._kept_settings), key="settings")
        self.change_until_quit(**changes)

    def change_until_quit(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self._recolour_widgets()
        self.redraw()

    def _store_settings(self, settings: Settings) -> None:
        write_settings(self._stored_settings, settings)
        self._stored_settings = settings

    # Looks

    @property
    def palette(self) -> Palette:
        settings = self.settings
        return _palette(
            settings.theme, settings.four_colour, self.no_color, settings.ascii, self.colours
        )

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, _ASCII_ONLY] if self.settings.ascii else filters

    def get_css_variables(self) -> dict[str, str]:
        return super().get_css_variables() | widget_colours(self._widget_palette)

    def _recolour_widgets(self) -> None:
        if self._widget_palette != self.palette:
            self._widget_palette = self.palette
            self.refresh_css(animate=False)
            for screen in self.screen_stack:
                for widget in screen.query("*"):
                    widget.refresh()
