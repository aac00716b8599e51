"""The player's record: a line for each variant, and the chosen one in full."""

from functools import partial

from solitaires.core.errors import InputError
from solitaires.core.text import counted
from solitaires.play.jobs import Job
from solitaires.play.library import SavedGame
from solitaires.play.library_edits import keep_review
from solitaires.play.record import Line, Record, Sight, read_record
from solitaires.play.record_words import EMPTY, METHOD, damage_words
from solitaires.play.review import DealReview, review, totals
from solitaires.play.saves import load
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key
from solitaires.tui.screens.record_art import draw_details, draw_line, draw_sight
from solitaires.tui.tabs import TabBar
from solitaires.tui.widgets import RowList, WidgetScreen, mark_row

_TIPS = {
    "On your own": "Leaving a game ends a streak, unless it was a sure win.",
    "With help": "Games with undo, hints, spoilers, a chosen seed or a repeated deal.",
    "Rarest": "The chance that one fair deal shows as much. Enter replays the game.",
}


class RecordScreen(WidgetScreen):
    about = METHOD

    def __init__(self) -> None:
        super().__init__()
        self._waiting: list[SavedGame] = []  # to be reviewed, the present one last
        self._job: Job | None = None
        self._record = Record([])
        self._list: RowList[Line | Sight] = RowList(self, _draw_row, self._clicked)
        self._tabs = TabBar(self, list(_TIPS), self._fill)
        self.widgets = [self._tabs, self._list]

    def on_mount(self) -> None:
        self.read_library(read_record, self._show)

    def _show(self, record: Record) -> None:
        if not self._record.lines and record.lines and record.lines[0].assisted:
            self._tabs.choose("With help")
        self._record = record
        self._fill(self._list.highlighted or 0)

    def _fill(self, place: int = 0) -> None:
        tab, record = self._tabs.chosen, self._record
        lines = [line for line in record.lines if line.assisted == (tab == "With help")]
        self._list.show(record.sights if tab == "Rarest" else lines, place)

    def heading(self) -> tuple[str, str, str]:
        return "Your record", "", ""

    def tip(self) -> str:
        if self._waiting:
            return f"Reviewing: {counted(len(self._waiting), 'game')} to go. v stops."
        if self._record.damaged:
            return damage_words(self._record)
        return _TIPS[self._tabs.chosen]

    def keys(self) -> list[Key]:
        keys, chosen = [*self._list.keys("Choose a line"), *self._tabs.keys()], self._list.chosen
        if isinstance(chosen, Sight):
            keys.append(Key("enter", "replay", self._clicked, "Replay this game"))
        if self._waiting:
            keys.append(Key("v", "stop", self._stop, "Stop reviewing"))
        elif isinstance(chosen, Line) and (games := chosen.unreviewed):
            label = f"review {counted(len(games), 'game')}"
            start = partial(self._review, list(games))
            keys.append(Key("v", label, start, "Review the games that have no review yet"))
        return keys

    def _clicked(self, twice: bool = True) -> None:
        if twice and isinstance(sight := self._list.chosen, Sight):
            self.program.replay(load(sight.first.path))

    def _review(self, games: list[SavedGame]) -> None:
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
        self.read_library(read_record, self._show)

    def draw(self, canvas: Canvas) -> None:
        roomy = canvas.height >= 32
        width = min(canvas.width, 124)
        page = canvas.part((canvas.width - width) // 2, roomy, width, canvas.height - roomy)
        page.part(1, 0, page.width - 2, 2).spot(self._tabs)
        body, chosen = page.part(0, 2, page.width, page.height - 2), self._list.chosen
        if chosen is None:
            words = "Nothing here yet." if self._record.lines else EMPTY
            words = "Reading your games…" if self.reading else words
            Sheet(body.centred(min(len(words), 44), 3)).note(words)
        elif isinstance(chosen, Sight):
            body.spot(self._list)
        else:
            count = len(self._list.rows)
            rows = min(count, body.height - (21 if roomy else 11))
            draw_line(body.part(0, 0, body.width - (rows < count), 1), None, False)
            body.part(0, 1, body.width, rows).spot(self._list)
            details = body.part(0, rows + 2, body.width, min(body.height - rows - 2, 20))
            draw_details(details.fill("panel"), chosen)


def _draw_row(canvas: Canvas, row: Line | Sight, chosen: bool) -> None:
    if isinstance(row, Sight):
        draw_sight(mark_row(canvas, chosen), row)
    else:
        draw_line(mark_row(canvas, chosen), row, chosen)
