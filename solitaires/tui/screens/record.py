"""The record screen: a row for each variant, and the chosen one in full."""

from functools import partial

from solitaires.core.errors import InputError
from solitaires.core.text import counted
from solitaires.play.analysis.record import read_record
from solitaires.play.analysis.review import review_totals
from solitaires.play.background.jobs import Job
from solitaires.play.results import Reviewed
from solitaires.play.stored.edits import keep_review
from solitaires.play.stored.library import SavedGame
from solitaires.play.stored.saves import load
from solitaires.present.record import (
    COLUMNS,
    EMPTY,
    METHOD,
    ErrorRate,
    RareRow,
    RecordPage,
    VariantRow,
    record_page,
)
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.palette import TONE_INKS
from solitaires.tui.drawing.sheet import Sheet, draw_columns
from solitaires.tui.keys import Key
from solitaires.tui.shell.tabs import TabBar
from solitaires.tui.shell.widgets import RowList, WidgetScreen, mark_row

_COLUMN_WIDTH = 8
_SIGNS = {"won": ("●", "good bold"), "playing": ("○", "accent"), "lost": ("×", "dim")}
_OWN, _HELPED, _RAREST = "On your own", "With help", "Rarest"
_TIPS = {
    _OWN: "Leaving a game ends a streak, unless it was a sure win.",
    _HELPED: "Games with undo, hints, spoilers, a chosen seed or a repeated deal.",
    _RAREST: "The chance that one fair deal shows as much. Enter replays the game.",
}


class RecordScreen(WidgetScreen):
    about = METHOD

    def __init__(self) -> None:
        super().__init__()
        self._waiting: tuple[SavedGame, ...] = ()  # to be reviewed, the present one last
        self._job: Job | None = None
        self._page = RecordPage()
        self._list: RowList[VariantRow | RareRow] = RowList(self, _draw_row, self._replay)
        self._tabs = TabBar(self, list(_TIPS), self._fill)
        self.widgets = [self._tabs, self._list]

    def on_mount(self) -> None:
        self._read()

    def _read(self) -> None:
        self.read_library(lambda: record_page(read_record()), self._show)

    def _show(self, page: RecordPage) -> None:
        if not self._page.variants and page.variants and page.variants[0].assisted:
            self._tabs.choose(_HELPED)
        self._page = page
        self._fill(self._list.highlighted or 0)

    def _fill(self, place: int = 0) -> None:
        tab = self._tabs.chosen
        variants = [row for row in self._page.variants if row.assisted == (tab == _HELPED)]
        self._list.show(self._page.rarest if tab == _RAREST else variants, place)

    def heading(self) -> tuple[str, str, str]:
        return "Your record", "", ""

    def tip(self) -> str:
        if self._waiting:
            return f"Reviewing: {counted(len(self._waiting), 'game')} to go. v stops."
        return self._page.damage or _TIPS[self._tabs.chosen]

    def keys(self) -> list[Key]:
        keys, chosen = [*self._list.keys("Choose a line"), *self._tabs.keys()], self._list.chosen
        if isinstance(chosen, RareRow):
            keys.append(Key("enter", "replay", self._replay, "Replay this game"))
        if self._waiting:
            keys.append(Key("v", "stop", self._stop, "Stop reviewing"))
        elif isinstance(chosen, VariantRow) and (games := chosen.unreviewed):
            label, start = f"review {counted(len(games), 'game')}", partial(self._review, games)
            keys.append(Key("v", label, start, "Review the games that have no review yet"))
        return keys

    def _replay(self, twice: bool = True) -> None:
        if twice and isinstance(row := self._list.chosen, RareRow):
            self.program.replay(load(row.first.path))

    def _review(self, games: tuple[SavedGame, ...]) -> None:
        """Review the last of these that opens, store its totals, and go on to the rest."""
        while games:
            try:
                game = load(games[-1].path)
                break
            except InputError as error:
                self.say(str(error), "bad")
                games = games[:-1]
        else:
            self._stop()
            return

        def receive(step: object) -> None:
            if isinstance(step, Reviewed):
                keep_review(game, step)

        self._waiting, go_on = games, partial(self._review, games[:-1])
        self._job = self.start_job(partial(review_totals, game), receive, go_on)

    def _stop(self) -> None:
        self.stop_job(self._job)
        self._waiting = ()
        self._read()

    def draw(self, canvas: Canvas) -> None:
        roomy = canvas.height >= 32
        width = min(canvas.width, 124)
        page = canvas.part((canvas.width - width) // 2, roomy, width, canvas.height - roomy)
        page.part(1, 0, page.width - 2, 2).hit_region(self._tabs)
        body, chosen = page.part(0, 2, page.width, page.height - 2), self._list.chosen
        if chosen is None:
            words = "Nothing here yet." if self._page.variants else EMPTY
            words = "Reading your games…" if self.reading else words
            Sheet(body.centred(min(len(words), 44), 3)).note(words)
        elif isinstance(chosen, RareRow):
            body.hit_region(self._list)
        else:
            count = len(self._list.rows)
            rows = min(count, body.height - (21 if roomy else 11))
            _draw_cells(body.part(0, 0, body.width - (rows < count), 1), COLUMNS, "dim")
            body.part(0, 1, body.width, rows).hit_region(self._list)
            details = body.part(0, rows + 2, body.width, min(body.height - rows - 2, 20))
            _draw_details(details.fill("panel"), chosen)


def _draw_row(canvas: Canvas, row: VariantRow | RareRow, chosen: bool) -> None:
    mark_row(canvas, chosen)
    if isinstance(row, VariantRow):
        title = canvas.part(2, 0, canvas.width - len(COLUMNS) * _COLUMN_WIDTH - 2, 1)
        title.line(0, row.title, "accent bold" if chosen else "text")
        _draw_cells(canvas, row.cells, "text bold")
    else:
        canvas.text(17, 0, row.chance, "accent bold", align="right")
        rest, game = Sheet(canvas.part(19, 0, canvas.width - 21, 1)), row.first.game
        rest.row(row.words, game if 2 * len(game) < rest.width else "", "dim", "text")


def _draw_cells(row: Canvas, cells: tuple[str, ...], ink: str) -> None:
    for from_right, text in enumerate(reversed(cells)):
        row.text(row.width - 1 - from_right * _COLUMN_WIDTH, 0, text, ink, align="right")


def _draw_details(canvas: Canvas, row: VariantRow) -> None:
    roomy = canvas.height > 12
    sheet = Sheet(canvas.part(2, roomy, canvas.width - 4, canvas.height - 2 * roomy))
    sheet.note(row.verdict.text, f"{TONE_INKS[row.verdict.tone]} bold")
    for bests in row.bests:
        sheet.note(bests, "text")
    sheet.take(1)
    rest, width = sheet.take(sheet.room), (sheet.width - 3) // 2
    left, right = (Sheet(rest.part(x, 0, width, rest.height)) for x in (0, rest.width - width))
    if row.latest:
        _draw_latest(left, row)
    else:
        right = Sheet(rest)
    if row.has_choices:
        _draw_errors(right, row.errors)
    elif row.rarest:
        right.heading("The rarest you have seen")
        for rare in row.rarest[: right.room]:
            right.row(rare.words, rare.chance, "accent", "text")


def _draw_latest(sheet: Sheet, row: VariantRow) -> None:
    sheet.heading("Your latest games")
    across = (sheet.width + 1) // 2
    area = sheet.take(max(min(-(-len(row.latest) // across), sheet.room - 2), 1))
    sheet.row("Longest without a win", f"{row.longest_drought:,}")
    sheet.note("● won  × lost  ○ left or helped")
    for index, status in enumerate(row.latest[-across * area.height :]):
        area.text(index % across * 2, index // across, *_SIGNS.get(status, _SIGNS["lost"]))


def _draw_errors(sheet: Sheet, errors: ErrorRate | None) -> None:
    sheet.heading("Your choices")
    if errors is None:
        sheet.note("No game has been reviewed yet. A review tells luck from skill.")
        return
    sheet.row("Cost in a deal", errors.given_away)
    sheet.row(f"Mistakes in {counted(errors.deals, 'deal')}", f"{errors.mistakes:,}")
    if len(trend := errors.trend) > 1 and sheet.room > 2:
        peak, thickness = max(trend) or 1, min(sheet.width // len(trend), 4)
        columns = [rate / peak if x else 0 for rate in trend for x in reversed(range(thickness))]
        draw_columns(sheet.take(min(sheet.room - 1, 8)), columns)
        sheet.row("Oldest first", f"top {max(trend):.0f} points", "dim")
