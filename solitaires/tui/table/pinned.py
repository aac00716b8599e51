"""A question that stays at the foot of the panel, and is counted again at every position."""

from functools import partial

from solitaires.counting.questions import Answer, Question, count_answer
from solitaires.play.background.jobs import Job
from solitaires.play.controller import Controller
from solitaires.play.real_deck import exact
from solitaires.present.questions import pinned_words
from solitaires.tui.drawing.sheet import Sheet, wrapped
from solitaires.tui.screens.ask import AskScreen
from solitaires.tui.shell.screen import CanvasScreen


class Pinned:
    def __init__(self, screen: CanvasScreen, controller: Controller) -> None:
        self._screen, self._controller = screen, controller
        self.question: Question | None = None
        self.words = ("", "")  # the chance, and what stands beside it
        self._job: Job | None = None
        self._counted: dict[object, Answer] = {}  # by view: this one, and the one before

    def ask(self) -> None:
        now = self._controller.snapshot
        self._screen.program.open(AskScreen(exact(now.game), now.view, self._pin, self.question))

    def _pin(self, question: Question | None) -> None:
        self.question, self._counted = question, {}
        self.changed()

    def changed(self) -> None:
        self._screen.stop_job(self._job)
        now = self._controller.snapshot
        before = self._counted.get(now.before)
        self.words = ("", "counting…")

        def take(step: object) -> None:
            if isinstance(step, Answer):
                self._counted, self.words = {now.view: step}, pinned_words(step, before)

        def end() -> None:
            if now.view not in self._counted:
                self.words = ("", "cannot be counted here")

        self._counted = {}
        if self.question:
            call = partial(count_answer, exact(now.game), now.view, self.question)
            self._job = self._screen.start_job(call, take, end, urgent=True)

    def line(self) -> str:
        """What opens the one line of a small window."""
        return f"Your question: {self.words[0] or self.words[1]} · " if self.question else ""

    def draw(self, sheet: Sheet) -> Sheet:
        """Gives the rest of the sheet."""
        if not self.question:
            return sheet
        lines = wrapped(str(self.question), sheet.width, 4 if sheet.roomy else 2)
        rows = len(lines) + 2 + sheet.roomy
        rest = Sheet(sheet.take(sheet.room - rows - 1), sheet.roomy)
        sheet.take(1)
        foot = Sheet(sheet.take(rows).hit_region(self.ask))
        foot.heading("Your question")
        foot.note(str(self.question), "text", len(lines))
        chance, beside = self.words
        if chance:
            foot.row(chance, beside, "dim", "accent bold")
        else:
            foot.note(beside)
        return rest
