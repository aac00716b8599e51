"""The record screen: a row for each game or variant, and the chosen one in full."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from solitaires.core.figures import Progress
from solitaires.core.text import counted
from solitaires.play.analysis.backlog import SaveReview, review_backlog
from solitaires.play.analysis.record import read_record
from solitaires.play.background.jobs import Job
from solitaires.play.stored.saves import load
from solitaires.present import progress
from solitaires.present.progress import HabitRow, ProgressRow
from solitaires.present.record import (
    COLUMNS,
    EMPTY,
    METHOD,
    RareRow,
    RecordPage,
    VariantRow,
    record_page,
)
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.palette import TONE_INKS
from solitaires.tui.drawing.sheet import Sheet, draw_columns, wrapped
from solitaires.tui.keys import Key
from solitaires.tui.shell.tabs import TabBar
from solitaires.tui.shell.widgets import RowList, WidgetScreen, mark_row

_COLUMN_WIDTH, _WIDE_COLUMN = 8, 11
_CAPTION_WIDTH = 18
_SIGNS = {"won": ("●", "good bold"), "playing": ("○", "accent"), "lost": ("×", "dim")}
_PROGRESS, _OWN, _HELPED, _RAREST = "Progress", "On your own", "With help", "Rarest"
_NO_PROGRESS = "Play a game with choices, and its review will show your accuracy and habits here."
_TIPS = {
    _PROGRESS: "Accuracy counts real decisions only. The hint gets 100.",
    _OWN: "Leaving a game ends a streak, unless it was a sure win.",
    _HELPED: "Games with undo, hints, spoilers, a chosen seed or a repeated deal.",
    _RAREST: "The chance that one fair deal shows as much. Enter replays the game.",
}

AnyRow = ProgressRow | VariantRow | RareRow


class RecordScreen(WidgetScreen):
    about = METHOD

    def __init__(self) -> None:
        super().__init__()
        self._job: Job | None = None
        self._done = self._to_go = 0  # games, in that job
        self._page = RecordPage()
        self._list: RowList[AnyRow] = RowList(self, _draw_row, self._replay)
        self._tabs = TabBar(self, list(_TIPS), self._fill)
        self.widgets = [self._tabs, self._list]

    def on_mount(self) -> None:
        self.read_library(_read_page, self._show_first)

    def on_unmount(self) -> None:
        if self._job or self.reading:
            self.program.review_later()

    def _show_first(self, page: RecordPage) -> None:
        if not page.progress:
            self._tabs.choose(_HELPED if page.variants and page.variants[0].assisted else _OWN)
        self._show(page)
        if page.unreviewed:
            self._review(everything=False)

    def _show(self, page: RecordPage) -> None:
        self._page = page
        self._fill(self._list.highlighted or 0)

    def _fill(self, place: int = 0) -> None:
        tab, page = self._tabs.chosen, self._page
        variants = tuple(row for row in page.variants if row.assisted == (tab == _HELPED))
        others: dict[str, tuple[AnyRow, ...]] = {_PROGRESS: page.progress, _RAREST: page.rarest}
        self._list.show(others.get(tab, variants), place)

    def heading(self) -> tuple[str, str, str]:
        return "Your record", "", ""

    def tip(self) -> str:
        if self._job and self._to_go:
            return f"Reviewing: {counted(self._to_go, 'game')} to go. v stops."
        caveat = chosen.caveat if isinstance(chosen := self._list.chosen, ProgressRow) else ""
        return self._page.damage or caveat or _TIPS[self._tabs.chosen]

    def keys(self) -> list[Key]:
        keys, chosen = [*self._list.keys("Choose a line"), *self._tabs.keys()], self._list.chosen
        if isinstance(chosen, RareRow):
            keys.append(Key("enter", "replay", self._replay, "Replay this game"))
        elif isinstance(chosen, ProgressRow):
            keys += self._practice_keys(chosen)
        if self._job:
            keys.append(Key("v", "stop", self._stop, "Stop reviewing"))
        elif count := self._page.unreviewed:
            label, start = f"review {counted(count, 'game')}", partial(self._review, True)
            keys.append(Key("v", label, start, "Review the games that have no review yet"))
        return keys

    def _practice_keys(self, row: ProgressRow) -> list[Key]:
        keys = [
            Key(str(number), "", partial(self._practise, row, habit), f"Practise: {habit.title}")
            for number, habit in enumerate(row.habits, 1)
        ]
        if len(keys) > 1:  # they share one place on the key bar
            return [*keys, Key("1", "practise", keys[0].run, shown=f"1-{len(keys)}")]
        return [replace(key, label="practise") for key in keys]

    def _practise(self, row: ProgressRow, habit: HabitRow) -> None:
        self._hand_over()
        self.program.practise(row.game, habit.name)

    def _hand_over(self) -> None:
        """Another screen will want the worker, so the reviews go on in the background."""
        if self._job:
            self._stop()
            self.program.review_later()

    def _replay(self, twice: bool = True) -> None:
        if twice and isinstance(row := self._list.chosen, RareRow):
            self._hand_over()
            self.program.replay(load(row.first.path))

    def _review(self, everything: bool) -> None:
        self._done = self._to_go = 0
        self._job = self.start_job(partial(review_backlog, everything), self._receive, self._stop)

    def _receive(self, step: SaveReview | Progress) -> None:
        if isinstance(step, Progress):
            self._to_go = int(step.total - step.done)
        elif step.fault:
            self.say(step.fault, "bad")
        else:
            self.program.writer.submit(step.store_if_possible)
            self._done += 1
            if self._done.bit_count() == 1:  # ever more rarely, since reading takes time too
                self._read_after_writes()

    def _stop(self) -> None:
        self.stop_job(self._job)
        self._job = None
        self._read_after_writes()

    def _read_after_writes(self) -> None:
        self.program.writer.submit(partial(self.program.call_later, self._read_again))

    def _read_again(self) -> None:
        if self.is_attached:
            self.attempt(partial(self.read_library, _read_page, self._show))

    def draw(self, canvas: Canvas) -> None:
        roomy = canvas.height >= 32
        width = min(canvas.width, 124)
        page = canvas.part((canvas.width - width) // 2, roomy, width, canvas.height - roomy)
        page.part(1, 0, page.width - 2, 2).hit_region(self._tabs)
        body, chosen = page.part(0, 2, page.width, page.height - 2), self._list.chosen
        if chosen is None:
            words = "Nothing here yet." if self._page.variants else EMPTY
            words = _NO_PROGRESS if self._tabs.chosen == _PROGRESS else words
            words = "Reading your games…" if self.reading else words
            Sheet(body.centred(min(len(words), 44), 3)).note(words)
        elif isinstance(chosen, RareRow):
            body.hit_region(self._list)
        else:
            count = len(self._list.rows)
            rows = min(count, body.height - (21 if roomy else 11))
            titles = progress.COLUMNS if isinstance(chosen, ProgressRow) else COLUMNS
            _draw_cells(body.part(0, 0, body.width - (rows < count), 1), titles, "dim")
            body.part(0, 1, body.width, rows).hit_region(self._list)
            details = body.part(0, rows + 2, body.width, min(body.height - rows - 2, 20))
            if isinstance(chosen, ProgressRow):
                _draw_progress(details.fill("panel"), chosen, partial(self._practise, chosen))
            else:
                _draw_details(details.fill("panel"), chosen)


def _read_page() -> RecordPage:
    return record_page(read_record())


def _draw_row(canvas: Canvas, row: AnyRow, chosen: bool) -> None:
    mark_row(canvas, chosen)
    if not isinstance(row, RareRow):
        title = canvas.part(2, 0, canvas.width - len(COLUMNS) * _COLUMN_WIDTH - 2, 1)
        title.line(0, row.title, "accent bold" if chosen else "text")
        _draw_cells(canvas, row.cells, "text bold")
    else:
        canvas.text(17, 0, row.chance, "accent bold", align="right")
        rest, game = Sheet(canvas.part(19, 0, canvas.width - 21, 1)), row.first.game
        rest.row(row.words, game if 2 * len(game) < rest.width else "", "dim", "text")


def _draw_cells(row: Canvas, cells: tuple[str, ...], ink: str) -> None:
    width = _COLUMN_WIDTH if len(cells) == len(COLUMNS) else _WIDE_COLUMN
    for from_right, text in enumerate(reversed(cells)):
        row.text(row.width - 1 - from_right * width, 0, text, ink, align="right")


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
        _draw_choices(right, row)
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


def _draw_choices(sheet: Sheet, row: VariantRow) -> None:
    sheet.heading("Your choices")
    if not row.accuracy:
        sheet.note("No decision of your own has been reviewed yet.")
        return
    sheet.row("Accuracy", f"{row.accuracy} of 100")
    if row.habit:
        sheet.note("Your costliest habit:")
        sheet.note(row.habit, "text")


def _draw_progress(
    canvas: Canvas, row: ProgressRow, practise: Callable[[HabitRow], object]
) -> None:
    """In a small window the chart shrinks, and then the habits lose their advice."""
    roomy = canvas.height > 18
    sheet = Sheet(canvas.part(2, roomy, canvas.width - 4, canvas.height - 2 * roomy), roomy)
    sheet.note(row.verdict.text, f"{TONE_INKS[row.verdict.tone]} bold")
    if row.given_up:
        sheet.note(row.given_up, "text")
    heights = [1 + len(wrapped(habit.advice, sheet.width - 3)) for habit in row.habits]
    has_chart = len(row.trend) > 1
    if 1 + sum(heights) + 2 * has_chart > sheet.room:
        heights = [1] * len(heights)
    if has_chart:
        spare = sheet.room - 1 - max(sum(heights), 1)
        _draw_trend(sheet.take(min(spare - (spare > 3), 7)), row)
    sheet.take(not roomy and sheet.room > 1 + max(sum(heights), 1))
    sheet.heading(row.habits_title)
    if not row.habits:
        sheet.note("None of your mistakes shows a habit.")
    for number, (habit, height) in enumerate(zip(row.habits, heights, strict=True), 1):
        area = sheet.take(height).hit_region(partial(practise, habit))
        area.text(0, 0, str(number), "accent bold")
        words = Sheet(area.part(3, 0, area.width - 3, height))
        words.row(habit.title, f"{habit.times}, cost {habit.cost}", "bad", "text bold")
        if height > 1:
            words.note(habit.advice)


def _draw_trend(canvas: Canvas, row: ProgressRow) -> None:
    """From 0 to 100, with its caption beside it."""
    canvas.text(3, 0, "100", "dim", align="right")
    canvas.text(3, canvas.height - 1, "0", "dim", align="right")
    width = min(max((canvas.width - 5 - _CAPTION_WIDTH) // len(row.trend), 1), 3)
    gap = [0.0] * (width > 1)
    shares = [share for each in row.trend for share in [each / 100] * (width - len(gap)) + gap]
    draw_columns(canvas.part(4, 0, len(shares), canvas.height), shares)
    left = 5 + len(shares)
    caption = canvas.part(left, max(canvas.height - 2, 0), canvas.width - left, 2)
    caption.line(0, row.trend_words, "dim")
    caption.line(1, "latest at right", "dim")
