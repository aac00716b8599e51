"""The clock and the Vegas balance at the table."""

from functools import partial

from textual.timer import Timer

from solitaires.play.controller import Controller
from solitaires.play.stored.ledger import ledger
from solitaires.present.table import Presenter
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.keys import Key
from solitaires.tui.shell.screen import CanvasScreen


class PlayTimer:
    """The clock runs only while the player is there, and a key pauses it."""

    def __init__(self, screen: CanvasScreen, controller: Controller) -> None:
        self._screen, self._controller = screen, controller
        self.paused = False
        self._timer: Timer | None = None

    def update(self) -> None:
        """After anything that may start or stop it. It is read every second, shown or not."""
        screen, program = self._screen, self._screen.program
        self._controller.set_at_table(screen.is_active and program.app_focus and not self.paused)
        if self._timer:
            self._timer.stop()
        watch, self._timer = self._controller.stopwatch, None
        if watch.is_running:
            self._timer = screen.set_timer(1.01 - (watch.seconds or 0) % 1, self._tick)

    def _tick(self) -> None:
        self.update()
        self._screen.redraw()

    def pause(self, paused: bool = True) -> None:
        self.paused = paused
        self.update()

    def go_on(self) -> None:
        self.pause(False)

    def keys(self) -> list[Key]:
        if self.paused:
            return [Key("t space enter", "go on", self.go_on, "Go on with the game")]
        now = self._controller.snapshot
        runs = now.game.scorer and now.status == "playing"
        return [Key("t", "pause", self.pause, "Time out: pause")] if runs else []

    def draw_pause(self, canvas: Canvas) -> None:
        """In place of the cards, so that a pause is no free time to think."""
        middle = canvas.fill("felt").hit_region(self.go_on).height // 2
        canvas.line(middle - 1, "Paused", "accent bold", "centre")
        canvas.line(middle + 1, "Press t or Space to go on.", "text", "centre")


class Balance:
    """The running balance of a game for money. It is shown once the other games have been read."""

    def __init__(self, screen: CanvasScreen, controller: Controller, presenter: Presenter) -> None:
        self._screen, self._controller, self._presenter = screen, controller, presenter
        self._asked = self._known = 0  # this table's deals, by number

    @property
    def words(self) -> str:
        return self._presenter.balance() if self._known == self._controller.deals else ""

    def changed(self) -> None:
        if self._asked != self._controller.deals:
            self.read()

    def read(self) -> None:
        """After the writes that are waiting. Any game needs the ledger, to find its place there."""
        program, self._asked = self._screen.program, self._controller.deals
        then = partial(program.call_later, self._show, self._asked, ledger().is_read)
        program.writer.submit(partial(ledger().refresh, then))

    def _show(self, deal: int, was_read: bool) -> None:
        self._known = deal
        if not was_read and self._screen.is_attached:
            self._controller.save()
        if self._controller.game.money_name:
            self._screen.program.redraw()
