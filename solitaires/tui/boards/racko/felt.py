"""Where everything lies: the others at the top, the piles and the log, and your rack nearest."""

from collections.abc import Sequence

from solitaires.games.racko.rack import SLOTS
from solitaires.games.racko.view import View
from solitaires.tui.boards.racko.endings import ENDING_ROWS
from solitaires.tui.boards.racko.log import draw_log
from solitaires.tui.boards.racko.piles import draw_piles
from solitaires.tui.boards.racko.rack import TRAY_ROWS, Pointing, draw_rack, run_rule_words
from solitaires.tui.boards.racko.scores import draw_scores
from solitaires.tui.boards.racko.seats import Place, draw_plate, draw_seats
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.sheet import Sheet

_LOG_WIDTH, _LEAST_SCORES_WIDTH = 50, 27
_TALLEST = 46


class Felt:
    def __init__(self, canvas: Canvas, view: View, away: Sequence[str], pointing: Pointing) -> None:
        """`away` has each seat's estimate of its cards to change, or an empty text."""
        self._view, self._pointing = view, pointing
        self._canvas = canvas.centred(min(canvas.width - 2, 110), min(canvas.height, _TALLEST))
        players = view.rules.players
        self._me, *self._others = (
            Place(view, seat, away[seat])
            for seat in (*range(view.seat, players), *range(view.seat))
        )
        pitch = min((self._canvas.width + 1) // SLOTS, 11)
        self._large = canvas.height >= 31 and pitch >= 7
        self._rack_width = SLOTS * (pitch if self._large else min(pitch, 7)) - 1
        self._card_rows = 3 if canvas.height < 21 else 3 + (pitch >= 7 and canvas.height > 24)
        if self._large:
            self._card_rows = 7 if canvas.height >= 40 and pitch >= 9 else 5

    def draw(self) -> None:
        if self._view.ending:
            self._draw_end()
        else:
            self._draw_play()

    @property
    def _near_rows(self) -> int:
        """The rack in its tray, its plate, and the run rule."""
        return (
            self._card_rows + TRAY_ROWS + 1 + (self._view.rules.run_rule and not self._view.ending)
        )

    def _draw_play(self) -> None:
        sheet, others = Sheet(self._canvas), len(self._others)
        spare = sheet.room - self._near_rows
        piles, log = (6, 6) if self._large and spare >= 19 else (4, 4) if spare > 10 else (3, 3)
        spare -= piles + log
        seat_rows = max(rows for rows in (1, 2, 4, 5) if rows * others <= max(spare - 1, others))
        seat_rows = seat_rows if self._large else min(seat_rows, 2)
        spare -= seat_rows * others
        gaps = [(spare + turn) // 5 for turn in (1, 4, 2, 3)]
        sheet.take(gaps[0])
        self._draw_seats(sheet.take(seat_rows * others), self._others)
        sheet.take(gaps[1])
        self._draw_middle(sheet.take(piles + gaps[2] + log), piles, log)
        sheet.take(gaps[3])
        self._draw_near(sheet.take(self._near_rows))

    def _draw_middle(self, canvas: Canvas, piles: int, log: int) -> None:
        view, sheet_rows = self._view, self._view.rules.players + 1
        beside = canvas.width >= _LOG_WIDTH + 1 + _LEAST_SCORES_WIDTH and log > 3
        if self._pointing.score_sheet and not view.rules.single:
            draw_scores(canvas.centred(self._rack_width, sheet_rows + 1), view)
            return
        canvas = canvas.centred(
            max(self._rack_width, _LOG_WIDTH + 1 + _LEAST_SCORES_WIDTH if beside else _LOG_WIDTH),
            canvas.height,
        )
        draw_piles(canvas.part(0, 0, canvas.width, piles), view, self._pointing.place)
        if beside and not view.rules.single:
            rows, left = max(log, sheet_rows), _LOG_WIDTH + 1
            draw_scores(canvas.part(left, canvas.height - rows, canvas.width - left, rows), view)
            draw_log(canvas.part(0, canvas.height - log, _LOG_WIDTH, log), view)
        else:
            draw_log(canvas.part(0, canvas.height - log, canvas.width, log), view)

    def _draw_seats(self, canvas: Canvas, seats: list[Place]) -> None:
        width = self._rack_width if canvas.height > len(seats) else min(canvas.width, 70)
        draw_seats(canvas.centred(width, canvas.height), seats)

    def _draw_near(self, canvas: Canvas) -> None:
        view, sheet = self._view, Sheet(canvas.centred(self._rack_width, canvas.height))
        draw_rack(sheet.take(self._card_rows + TRAY_ROWS), view, self._pointing)
        name = view.names[view.seat]
        owner = "Your" if name == "You" else f"{name}'s"
        draw_plate(sheet.take(1).fill("shade"), self._me, f"{self._me.mark} {owner} rack")
        if sheet.room:
            sheet.take(1).line(0, run_rule_words(view.rack), "dim", "centre")

    def _draw_end(self) -> None:
        """The middle is left for the ending's card. Your rack joins the others if it must."""
        canvas, view = self._canvas, self._view
        above = (canvas.height - ENDING_ROWS + 1) // 2
        below = Sheet(
            canvas.part(0, above + ENDING_ROWS, canvas.width, canvas.height - above - ENDING_ROWS)
        )
        scores = 0 if view.rules.single else min(view.rules.players + 2, below.room)
        apart = below.room >= scores + self._near_rows
        seats = self._others if apart else [*self._others, self._me]
        rows = max(rows for rows in (1, 2, 4, 5) if rows * len(seats) <= above)
        rows = rows if self._large else min(rows, 2)
        self._draw_seats(
            canvas.part(0, 0, canvas.width, above).centred(canvas.width, rows * len(seats)), seats
        )
        if scores:
            area = below.take(below.room - (self._near_rows if apart else 0))
            draw_scores(area.centred(max(self._rack_width, _LOG_WIDTH), scores), view)
        if apart:
            self._draw_near(below.take(below.room).centred(canvas.width, self._near_rows))
