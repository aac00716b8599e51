"""How the record draws its rows and the chosen variant.

The player's record: a line for each variant, and the chosen one in full.
"""

from functools import partial

from solitaires.core.errors import InputError
from solitaires.core.numbers import percent
from solitaires.core.text import counted
from solitaires.play.analysis.record import Line, Record, Sight, error_trend, read_record, total_of
from solitaires.play.analysis.review import DealReview, review, totals
from solitaires.play.background.jobs import Job
from solitaires.play.stored.edits import keep_review
from solitaires.play.stored.library import SavedGame
from solitaires.play.stored.saves import load
from solitaires.present.record import (
    COLUMNS,
    EMPTY,
    METHOD,
    bests_lines,
    cells,
    damage_words,
    rarity_text,
    sight_words,
    verdict,
    verdict_sentence,
)
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.palette import TONE_INKS
from solitaires.tui.drawing.sheet import Sheet, draw_columns
from solitaires.tui.keys import Key
from solitaires.tui.shell.tabs import TabBar
from solitaires.tui.shell.widgets import RowList, WidgetScreen, mark_row

_COLUMN_WIDTH = 8


def draw_line(row: Canvas, line: Line | None, chosen: bool) -> None:
    """Without a line, the titles of the columns."""
    x = row.width - len(COLUMNS) * _COLUMN_WIDTH - 1
    if line:
        row.part(2, 0, x - 1, 1).line(0, line.title, "accent bold" if chosen else "text")
    for text in cells(line) if line else COLUMNS:
        x += _COLUMN_WIDTH
        row.text(x, 0, text, "text bold" if line else "dim", align="right")


def draw_sight(row: Canvas, sight: Sight) -> None:
    row.text(17, 0, rarity_text(sight), "accent bold", align="right")
    rest = Sheet(row.part(19, 0, row.width - 21, 1))
    game = sight.first.game
    rest.row(sight_words(sight), game if 2 * len(game) < rest.width else "", "dim", "text")


def draw_details(canvas: Canvas, line: Line) -> None:
    roomy = canvas.height > 12
    sheet = Sheet(canvas.part(2, roomy, canvas.width - 4, canvas.height - 2 * roomy))
    sheet.note(verdict_sentence(line), f"{TONE_INKS[verdict(line)[1]]} bold")
    for bests in bests_lines(line):
        sheet.note(bests, "text")
    sheet.take(1)
    rest, width = sheet.take(sheet.room), (sheet.width - 3) // 2
    left, right = (Sheet(rest.part(x, 0, width, rest.height)) for x in (0, rest.width - width))
    if line.kind.headline_name:
        _draw_results(left, line)
    else:
        right = Sheet(rest)
    if line.kind.adviser:
        _draw_errors(right, line)
    elif line.sights:
        right.heading("The rarest you have seen")
        for sight in line.sights[: right.room]:
            right.row(sight_words(sight), rarity_text(sight), "accent", "text")


def _draw_results(sheet: Sheet, line: Line) -> None:
    sheet.heading("Your latest games")
    across = (sheet.width + 1) // 2
    area = sheet.take(max(min(-(-line.games // across), sheet.room - 2), 1))
    sheet.row("Longest without a win", f"{line.streak(won=False)[1]:,}")
    sheet.note("● won  × lost  ○ left or helped")
    room = across * area.height
    latest = [played for played in line.played[-room:] for _ in range(min(played.times, room))]
    for index, played in enumerate(latest[-room:]):
        signs = {"won": ("●", "good bold"), "playing": ("○", "accent")}
        area.text(
            index % across * 2, index // across, *signs.get(played.result.status, ("×", "dim"))
        )


def _draw_errors(sheet: Sheet, line: Line) -> None:
    sheet.heading("Your play")
    if not line.reviews:
        sheet.note("No game has been reviewed yet. A review tells luck from skill.")
        return
    total = total_of(line.reviews)
    sheet.row("Chance given away a deal", percent(total.errors / max(total.deals, 1), 1))
    sheet.row(f"Mistakes in {counted(total.deals, 'deal')}", f"{total.mistakes:,}")
    trend = error_trend(line.reviews, sheet.width // 2)
    if len(trend) > 1 and sheet.room > 2:
        peak, thickness = max(trend) or 1, min(sheet.width // len(trend), 4)
        columns = [rate / peak if x else 0 for rate in trend for x in reversed(range(thickness))]
        draw_columns(sheet.take(min(sheet.room - 1, 8)), columns)
        sheet.row("Given away, oldest first", f"top {percent(max(trend), 1)}", "dim")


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
        page.part(1, 0, page.width - 2, 2).hit_region(self._tabs)
        body, chosen = page.part(0, 2, page.width, page.height - 2), self._list.chosen
        if chosen is None:
            words = "Nothing here yet." if self._record.lines else EMPTY
            words = "Reading your games…" if self.reading else words
            Sheet(body.centred(min(len(words), 44), 3)).note(words)
        elif isinstance(chosen, Sight):
            body.hit_region(self._list)
        else:
            count = len(self._list.rows)
            rows = min(count, body.height - (21 if roomy else 11))
            draw_line(body.part(0, 0, body.width - (rows < count), 1), None, False)
            body.part(0, 1, body.width, rows).hit_region(self._list)
            details = body.part(0, rows + 2, body.width, min(body.height - rows - 2, 20))
            draw_details(details.fill("panel"), chosen)


def _draw_row(canvas: Canvas, row: Line | Sight, chosen: bool) -> None:
    if isinstance(row, Sight):
        draw_sight(mark_row(canvas, chosen), row)
    else:
        draw_line(mark_row(canvas, chosen), row, chosen)
