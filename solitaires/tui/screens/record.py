"""The player's record: a line for each variant, and the chosen one in full."""

from functools import partial

from solitaires.core.errors import InputError
from solitaires.core.text import counted
from solitaires.play.jobs import Job
from solitaires.play.library import Entry
from solitaires.play.library_edits import keep_review
from solitaires.play.record import Line, Sight, read_record
from solitaires.play.record_words import EMPTY, METHOD, damage_words
from solitaires.play.review import DealReview, review, totals
from solitaires.play.saves import load
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key
from solitaires.tui.screens.record_art import draw_details, draw_line, draw_sight
from solitaires.tui.screens.tabbed import TabbedList


class RecordScreen(TabbedList[Line | Sight]):
    about = METHOD

    def __init__(self) -> None:
        super().__init__()
        self._waiting: list[Entry] = []  # to be reviewed, the present one last
        self._job: Job | None = None
        self._read()
        self.show_tab(next((name for name, rows in self.tabs.items() if rows), self.tab))

    def _read(self) -> None:
        self._record = record = read_record()
        self.set_tabs(
            {
                "Unaided": [line for line in record.lines if not line.assisted],
                "With help": [line for line in record.lines if line.assisted],
                "Rarest": record.sights,
            }
        )

    def heading(self) -> tuple[str, str, str]:
        return "Your record", "wins beside the wins that the odds expected", ""

    def tip(self) -> str:
        if self._waiting:
            return f"Reviewing: {counted(len(self._waiting), 'game')} to go. v stops."
        if self._record.damaged:
            return damage_words(self._record)
        return {
            "Unaided": "Open games, left or helped part-way, count at the chance that they had.",
            "With help": "Games with undo, hints, spoilers, a chosen seed or a repeated deal.",
            "Rarest": "The chance that one fair deal shows as much. Enter replays the game.",
        }[self.tab]

    def keys(self) -> list[Key]:
        keys, chosen = super().keys(), self.chosen
        if isinstance(chosen, Sight):
            keys.append(Key("enter", "replay", self.open_chosen, "Replay this game"))
        if self._waiting:
            keys.append(Key("v", "stop", self._stop, "Stop reviewing"))
        elif isinstance(chosen, Line) and (games := chosen.unreviewed):
            label = f"review {counted(len(games), 'game')}"
            start = partial(self._review, games)
            keys.append(Key("v", label, start, "Review the games that have no review yet"))
        return keys

    def open_chosen(self) -> None:
        if isinstance(self.chosen, Sight):
            self.program.replay(load(self.chosen.first.path))

    def _review(self, games: list[Entry]) -> None:
        self._waiting = games
        while games:
            try:
                session = load(games[-1].path)
                break
            except InputError as error:
                self.say(str(error), "bad")
                games.pop()
        else:
            self._stop()
            return
        deals: dict[int, DealReview] = {}

        def receive(step: object) -> None:
            if isinstance(step, DealReview):
                deals[step.deal] = step

        def done() -> None:
            if deals and all(deal.complete for deal in deals.values()):
                self.attempt(lambda: keep_review(session, totals(list(deals.values()))))
            self._review(games[:-1])

        self._job = self.start_job(partial(review, session), receive, done)

    def _stop(self) -> None:
        self.stop_job(self._job)
        self._waiting = []
        self._read()

    def draw(self, canvas: Canvas) -> None:
        roomy = canvas.height >= 32
        width = min(canvas.width, 124)
        page = canvas.part((canvas.width - width) // 2, roomy, width, canvas.height - roomy)
        self.draw_tabs(page.part(1, 0, page.width - 2, 2), counted=False)
        body, chosen = page.part(0, 2, page.width, page.height - 2), self.chosen
        if chosen is None:
            words = "Nothing here yet." if self._record.lines else EMPTY
            Sheet(body.centred(min(len(words), 44), 3)).note(words)
        elif isinstance(chosen, Sight):
            self.draw_rows(body)
        else:
            height = max(body.height - len(self.rows) - 3, 19) if roomy else 10
            rows = min(len(self.rows) + roomy, body.height - height - 1)
            draw_line(body.part(0, 0, body.width, 1), None, False)
            self.draw_rows(body.part(0, 1, body.width, rows))
            top = rows + 1 if roomy else body.height - height
            draw_details(body.part(0, top, body.width, height).fill("panel"), chosen)

    def draw_row(self, canvas: Canvas, row: Line | Sight, chosen: bool) -> None:
        if isinstance(row, Sight):
            draw_sight(canvas, row)
        else:
            draw_line(canvas, row, chosen)
