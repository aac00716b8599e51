"""Waiting while the worker picks a deal."""

from collections.abc import Callable

from solitaires.core.figures import Progress
from solitaires.play.deals import Deal
from solitaires.play.session import Session
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.shell.screen import CanvasScreen


class DealingScreen(CanvasScreen):
    def __init__(self, deal: Deal, then: Callable[[Session], object]) -> None:
        super().__init__()
        self._deal, self._then = deal, then
        self._found: Deal | None = None

    def on_mount(self) -> None:
        self.start_job(self._deal.settled, self._receive, urgent=True)

    def _receive(self, step: Deal | Progress) -> None:
        if isinstance(step, Deal):
            self._found = step
            self.on_screen_resume()

    def on_screen_resume(self) -> None:
        if self._found and self.is_active:
            self.program.pop_screen()
            self._then(Session(self._found))

    def heading(self) -> tuple[str, str, str]:
        return self._deal.game.title, self._deal.game.variant, ""

    def draw(self, canvas: Canvas) -> None:
        middle = canvas.fill("felt").height // 2
        canvas.line(middle - 1, "Finding your deal…", "text bold", "centre")
        if self.program.worker.compiling:
            words = "The solver is being compiled. That happens only once."
            canvas.line(middle + 1, words, "dim", "centre")
