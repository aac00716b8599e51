"""The daily deal's calendar."""

from calendar import Calendar, day_abbr
from datetime import date
from functools import partial

from solitaires.core.errors import InputError
from solitaires.core.game import AnyGame
from solitaires.core.text import counted
from solitaires.play.deals import daily_deal
from solitaires.play.stored import ledger as daily
from solitaires.play.stored.ledger import DAY, DailyResults, ledger
from solitaires.play.stored.saves import load
from solitaires.present.score import daily_line
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key
from solitaires.tui.shell.screen import CanvasScreen

_WEEKS = 6  # the most that a month touches
_WON, _TRIED = ("★", "good bold"), ("○", "accent")


class DailyScreen(CanvasScreen):
    about = (
        "Each day has one deal, the same for everyone who plays with the same options. You play it "
        "with the options that you set on the menu.",
        "Your streak counts the days in a row on which you played that day's deal, won or not. You "
        "can play a day that you missed, but that does not mend the streak.",
    )

    def __init__(self, game: AnyGame) -> None:
        super().__init__()
        self._game = game
        self._chosen: date | None = None  # until another is chosen it is today, even past midnight
        self.came_back()

    @property
    def _day(self) -> date:
        return self._chosen or daily.today()

    def came_back(self) -> None:
        self.program.wait_for_saves()
        self._days = DailyResults(self._game)
        ledger().refresh(partial(self.program.call_later, self._read))

    def _read(self) -> None:
        self._days = DailyResults(self._game)
        self.program.redraw()

    def heading(self) -> tuple[str, str, str]:
        return "Daily deal", self._game.full_title, ""

    def tip(self) -> str:
        if not ledger().is_read:
            return "Reading your games…"
        day = self._day
        deal = "today's deal" if day == daily.today() else f"the deal of {day.day} {day:%B}"
        if self._days.unfinished(day, self._game):
            return f"Enter goes on with {deal}."
        return f"Enter plays {deal}{' again' if day in self._days.tries else ''}."

    def keys(self) -> list[Key]:
        day = self._day
        keys = [
            Key("enter space", "play", self._play, "Play this day's deal"),
            Key("left", "day", partial(self._go, day - DAY), "Choose a day", "←↑↓→"),
            Key("right", "", partial(self._go, day + DAY)),
            Key("up", "", partial(self._go, day - 7 * DAY)),
            Key("down", "", partial(self._go, day + 7 * DAY)),
            Key("pageup", "month", partial(self._turn, -1), "Choose a month", "pgup/dn"),
            Key("pagedown", "", partial(self._turn, 1)),
        ]
        if day in self._days.tries:
            keys.append(Key("c", "copy result", self._copy, "Copy this day's result"))
        return keys

    def click(self, target: object, double: bool) -> None:
        if isinstance(target, date):
            self._go(target)
            if double:
                self._play()

    def _go(self, day: date) -> None:
        if self._day == daily.today() < day:
            raise InputError("that day's deal is still to come")
        self._chosen = day if day < daily.today() else None

    def _turn(self, months: int) -> None:
        year, month = divmod(12 * self._day.year + self._day.month - 1 + months, 12)
        self._go(date(max(year, 2000), month + 1, min(self._day.day, 28)))

    def _play(self) -> None:
        if not ledger().is_read:
            raise InputError("your games are still being read, in case you have begun this one")
        if entry := self._days.unfinished(self._day, self._game):
            self.program.play(load(entry.path), entry.path)
        else:
            self.program.start(daily_deal(self._game, self._day))

    def _copy(self) -> None:
        self.program.copy_to_clipboard(daily_line(self._days, self._day))
        self.say("Copied, if your terminal allows it.")

    def draw(self, canvas: Canvas) -> None:
        canvas.fill("felt")
        width, pitch = (11, 3) if canvas.height >= 34 else (7, 1 + (canvas.height >= 21))
        page = Sheet(canvas.centred(canvas.width - 2, _WEEKS * pitch + 7 + (pitch != 2)))
        self._draw_month(page.take(2).centred(7 * width, 2))
        grid = page.take(1 + _WEEKS * pitch).centred(7 * width, 1 + _WEEKS * pitch)
        for column, name in enumerate(day_abbr):
            grid.part(column * width, 0, width, 1).line(0, name, "dim", "centre")
        for index, day in enumerate(Calendar().itermonthdates(self._day.year, self._day.month)):
            if day.month == self._day.month:
                place = index % 7 * width, 1 + index // 7 * pitch
                self._draw_day(grid.part(*place, width, 3 if pitch == 3 else 1), day)
        page.take(pitch != 2)
        streak = self._days.present_streak
        legend = [(f"Streak: {counted(streak, 'day')} played", "text bold"), ("     ", "text")]
        legend += [_WON, (" won   ", "dim"), _TRIED, (" tried", "dim")]
        page.take(2).spans(page.width // 2, 0, legend, "centre")
        result = daily_line(self._days, self._day)
        Sheet(page.take(2).centred(min(len(result), page.width), 2)).note(result, "text")

    def _draw_month(self, row: Canvas) -> None:
        row.line(0, f"{self._day:%B %Y}", "text bold", "centre")
        row.part(0, 0, 7, 1).hit_region(partial(self._turn, -1)).line(0, "◀", "accent", "centre")
        if self._day.replace(day=1) < daily.today().replace(day=1):
            later = row.part(row.width - 7, 0, 7, 1).hit_region(partial(self._turn, 1))
            later.line(0, "▶", "accent", "centre")

    def _draw_day(self, cell: Canvas, day: date) -> None:
        x, y, chosen = cell.width // 2 - 1, cell.height // 2, day == self._day
        ink = "faint" if day > daily.today() else "text"
        sign, sign_ink = _WON if self._days.is_won(day) else _TRIED
        if day <= daily.today():
            cell.hit_region(day)
        if chosen:
            ink = sign_ink = "on_accent bold"
            cell.fill("accent").text(x - 2, y, "▸", ink)
        cell.text(x, y, f"{day.day:2}", ink + (" underline" if day == daily.today() else ""))
        if day in self._days.tries:
            cell.text(x + 3, y, sign, sign_ink)
