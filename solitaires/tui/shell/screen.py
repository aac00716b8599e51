"""What every screen shares: a title bar, a canvas, a message line, a key bar and animation."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from threading import Thread
from time import monotonic
from typing import Any, ClassVar, TypeVar, cast

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.message_pump import MessagePump
from textual.screen import Screen
from textual.timer import Timer
from textual.widget import Widget

from solitaires.core.errors import InputError
from solitaires.core.report import Block, Prose
from solitaires.core.text import sentence
from solitaires.play.background.jobs import Job
from solitaires.play.stored.library import is_short
from solitaires.tui.drawing.canvas import Canvas, clipped
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key, draw_key_bar, key_for
from solitaires.tui.shell.internals import repaint_changed_rows_only
from solitaires.tui.shell.program import Listener, Program
from solitaires.tui.shell.surface import Surface

T = TypeVar("T")

_FRAME = 1 / 30


class Motion:
    """One animation at a time: draw by `fraction`, which runs from 0 to 1 and rests at 1."""

    def __init__(self, owner: MessagePump, redraw: Callable[[], None]) -> None:
        self._owner = owner
        self._redraw = redraw
        self._timer: Timer | None = None
        self._name = ""
        self._start = self._seconds = 0.0

    def start(self, name: str, seconds: float) -> None:
        self.stop()
        self._name, self._start, self._seconds = name, monotonic(), seconds
        self._timer = self._owner.set_interval(_FRAME, self._tick)

    def fraction(self, name: str) -> float:
        if self._timer is None or name != self._name:
            return 1.0
        return min((monotonic() - self._start) / self._seconds, 1.0)

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None
            self._redraw()

    def _tick(self) -> None:
        if self.fraction(self._name) == 1:
            self.stop()
        self._redraw()


LEAST_SIZE = (60, 20)


class BareScreen(Screen[None], inherit_bindings=False, inherit_css=False):
    """Without Textual's style sheets: a canvas needs none, and parsing them slows the launch."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        repaint_changed_rows_only(self)


class CanvasScreen(BareScreen, Listener):
    """Subclasses draw, and list their keys. After any key, click or job step it all is drawn again,
    and an `InputError` from any of them becomes a message.
    """

    AUTO_FOCUS = ""
    about: ClassVar[tuple[str, ...]] = ()  # paragraphs for the help page
    message_covers = True  # a long message lies over the drawing, or else takes rows from it
    has_stock_widgets = False  # such as Textual's inputs and tabs, which need `WIDGET_CSS`

    def __init__(self) -> None:
        super().__init__()
        self.surface = Surface(self._paint)
        self.motion = Motion(self, self.redraw)
        self.message: tuple[str, str] | None = None
        self.dragging: tuple[object, int, int] | None = None  # a hit region's target, and the mouse
        self.reading = False  # the library, in a thread
        self._pressed: object = None
        self._hovered: object = None
        self._dropped = False
        self._if_yes: Callable[[], object] | None = None
        self._jobs: list[Job] = []

    @property
    def program(self) -> Program:
        return cast(Program, self.app)

    # For subclasses to fill in

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def heading(self) -> tuple[str, str, str]:
        """The title bar: a title, details after it, and a word at the right."""
        raise NotImplementedError

    def keys(self) -> list[Key]:
        """The keys that work now. Where two share a name, the first wins."""
        return []

    def tip(self) -> str:
        """What to do next, shown whenever there is no message."""
        return ""

    def click(self, target: object, double: bool) -> None:
        pass

    def drop(self, source: object, target: object) -> None:
        pass

    def hover(self, target: object) -> None:
        pass

    def wheel(self, rows: int) -> None:
        pass

    def unbound_key(self, event: events.Key) -> bool:
        """Whether a key that is not in the list was of use."""
        return False

    def interrupt(self) -> None:
        """A key or a click is about to be handled."""
        self.message = self._if_yes = None
        self.motion.stop()

    def help_blocks(self) -> list[Block]:
        return [Prose(paragraph) for paragraph in self.about]

    # For subclasses to use

    def redraw(self) -> None:
        self.surface.redraw()

    def say(self, text: str, ink: str = "text") -> None:
        """Show a message until the next key."""
        self.message = (text, ink)
        self.redraw()

    def begin(self, animation: str, seconds: float) -> None:
        """Start an animation, unless they are off; draw by `motion.fraction(animation)`."""
        if self.program.settings.animations:
            self.motion.start(animation, seconds)

    def start_job(
        self,
        call: Callable[[], Iterator[Any]],
        on_step: Callable[[Any], object],
        on_end: Callable[[], object] = lambda: None,
        urgent: bool = False,
    ) -> Job:
        """Run a picklable call in the worker, for as long as this screen lasts."""

        def ended(error: str | None) -> None:
            self._jobs.remove(job)
            if error:
                self.say(error, "bad")
            self.attempt(on_end)

        job = Job(call, lambda step: self.attempt(lambda: on_step(step)), ended, urgent)
        self._jobs.append(job)
        return self.program.worker.submit(job)

    def stop_job(self, job: Job | None) -> None:
        if job in self._jobs:
            self._jobs.remove(job)
            self.program.worker.cancel(job)

    def read_library(self, read: Callable[[], T], then: Callable[[T], object]) -> None:
        """A long library is read in a thread, for which neither a key nor quitting waits."""
        if is_short():
            then(read())
            return
        program, self.reading = self.program, True

        def finish(found: T) -> None:
            self.reading = False
            if self.is_attached:
                then(found)
                self.redraw()

        Thread(target=lambda: program.call_later(finish, read()), daemon=True).start()

    def ask(self, title: str, hint: str, accept: Callable[[str], object], text: str = "") -> None:
        """Ask for a line of text. `accept` may refuse it with `InputError`."""
        from solitaires.tui.shell.prompt import PromptScreen

        self.program.open(PromptScreen(title, hint, accept, text))

    def confirm(self, question: str, action: Callable[[], object]) -> None:
        """Ask first. Only y confirms, so a key that is pressed twice does no harm."""
        self.say(f"{question} y for yes, any other key for no.", "accent bold")
        self._if_yes = action

    def with_confirmation(self, key: Key) -> Key:
        """The same key, which now asks first. A capital may have come from Caps Lock."""
        caps = f" ({key.sign}: is Caps Lock on?)" if key.sign.isupper() else ""
        return replace(key, run=lambda: self.confirm(f"{key.help}{caps or '?'}", key.run))

    def attempt(self, action: Callable[[], object]) -> None:
        """Run an action and redraw. Its `InputError` becomes the message."""
        try:
            action()
        except InputError as error:
            self.say(str(error), "bad")
        self.redraw()

    def pinned_keys(self) -> list[Key]:
        return [
            Key("escape", "back", self.program.go_back, "Go back"),
            Key("?", "help", self.program.show_help, "This help"),
            Key("q", "quit", self.program.exit, "Quit; every move is saved"),
        ]

    def all_keys(self) -> list[Key]:
        settings = Key(",", "", self.program.edit_settings, "Settings")
        return [*self.keys(), settings, *self.pinned_keys()]

    def listed_keys(self) -> list[Key]:
        """For the help and the palette: those with words, unless an earlier key hides them."""
        taken: set[str] = set()
        listed = {}
        for key in self.all_keys():
            if key.help and key.names.split()[0] not in taken:
                listed[key.sign] = key
            taken.update(key.names.split())
        return list(listed.values())

    # Drawing

    def compose(self) -> ComposeResult:
        yield self.surface

    def _paint(self, width: int, height: int) -> Canvas:
        canvas = Canvas(width, height, self.program.palette)
        if width < LEAST_SIZE[0] or height < LEAST_SIZE[1]:
            needs = "×".join(map(str, LEAST_SIZE))
            words = f"This window is {width}×{height}; solitaires needs {needs}. Nothing is lost."
            Sheet(canvas.centred(34, 4)).note(words, "text")
            return canvas
        self._draw_title(canvas.part(0, 0, width, 1).fill("bar").part(1, 0, width - 2, 1))
        text, ink, rows = self._message_at(width - 2)
        self.draw(canvas.part(0, 1, width, height - 2 - (1 if self.message_covers else rows)))
        area = canvas.part(0, height - 1 - rows, width, rows).fill("ground")
        Sheet(area.part(1, 0, width - 2, rows)).note(text, ink)
        pinned = [key for key in self.pinned_keys() if key.label]
        draw_key_bar(canvas.part(0, height - 1, width, 1), self.keys(), pinned)
        return canvas

    def _draw_title(self, bar: Canvas) -> None:
        title, details, aside = self.heading()
        aside = clipped(aside, bar.width * 3 // 5)
        room = bar.width - cell_len(aside) - 2
        x = bar.text(0, 0, clipped(title, room), "accent bold")
        bar.text(x, 0, clipped(f" · {details}", room - x) if details else "", "dim")
        bar.line(0, aside, "text", "right")

    def _message_at(self, width: int) -> tuple[str, str, int]:
        """A long message grows upwards, since an error must be read whole."""
        warning = self.program.warning
        text, ink = self.message or ((warning, "bad") if warning else (self.tip(), "dim"))
        if ink == "bad":
            text = f"! {sentence(text)}"
        one_row = cell_len(text) <= width or ink == "dim"
        return text, ink, 1 if one_row else min(cell_len(text) // (width - 10) + 1, 4)

    # Events

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_unmount(self) -> None:
        for job in list(self._jobs):
            self.stop_job(job)

    def take_key(self, event: events.Key) -> bool:
        if_yes = self._if_yes
        key = key_for(event, [Key("y", "", if_yes)] if if_yes else self.all_keys())
        self.interrupt()
        self.attempt(key.run if key else self.redraw)
        return bool(key or if_yes) or self.unbound_key(event)

    def _target(self, event: events.MouseEvent) -> object:
        return self.surface.canvas.target_at(event.screen_x, event.screen_y)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed, self._dropped = self._target(event), False

    def on_mouse_move(self, event: events.MouseMove) -> None:
        target = self._target(event)
        if _is_draggable(self._pressed) and (self.dragging or target != self._pressed):
            self.dragging = (self._pressed, event.screen_x, event.screen_y)
            self.redraw()
        target = target if _is_draggable(target) else None
        if target != self._hovered:
            self._hovered = target
            self.attempt(lambda: self.hover(target))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        source, target = self._pressed, self._target(event)
        self._dropped = _is_draggable(source) and (target != source or bool(self.dragging))
        self._pressed = self.dragging = None
        if self._dropped and _is_draggable(target) and target != source and self.is_active:
            self.interrupt()
            self.attempt(lambda: self.drop(source, target))
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        target = self._target(event)
        if self._dropped or not self.is_active or isinstance(target, Widget):
            return
        self.interrupt()
        self.attempt(target if callable(target) else lambda: self.click(target, event.chain == 2))

    def on_mouse_scroll_down(self) -> None:
        self.attempt(lambda: self.wheel(3))

    def on_mouse_scroll_up(self) -> None:
        self.attempt(lambda: self.wheel(-3))


def _is_draggable(target: object) -> bool:
    """Whether a hit region's target can be dragged or hovered over, unlike a button or a widget."""
    return target is not None and not callable(target) and not isinstance(target, Widget)
