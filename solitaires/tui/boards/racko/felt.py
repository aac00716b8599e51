"""RACK-O's felt: the others at the top, then the piles, the log and the scores, and your rack."""

from collections.abc import Sequence

from rich.cells import cell_len

from solitaires.games.racko.game import NAME_LIMIT
from solitaires.games.racko.rack import OUT_POINTS, SLOTS
from solitaires.games.racko.rules import ScoreSheet
from solitaires.games.racko.view import View
from solitaires.games.racko.words import turn_words
from solitaires.tui.boards.racko.racks import (
    TRAY_ROWS,
    Face,
    Overlays,
    SeatDisplay,
    draw_face,
    draw_plate,
    draw_rack,
    draw_seats,
    run_rule_words,
)
from solitaires.tui.drawing.canvas import Canvas, cached_drawing, clipped
from solitaires.tui.drawing.cards import draw_named_back, draw_signs
from solitaires.tui.drawing.sheet import Sheet

_LOG_WIDTH, _LEAST_SCORES_WIDTH = 50, 27
_TALLEST = 46
_ENDING_ROWS = 6  # in the middle of the felt, with a fact of two lines


class Felt:
    def __init__(self, canvas: Canvas, view: View, away: Sequence[str], overlays: Overlays) -> None:
        """`away` has each seat's estimate of its cards to change, or an empty text."""
        self._view, self._overlays = view, overlays
        self._canvas = canvas.centred(min(canvas.width - 2, 110), min(canvas.height, _TALLEST))
        players = view.rules.players
        seats = (*range(view.seat, players), *range(view.seat))
        named = overlays.named if overlays.moves else None
        self._me, *self._others = (SeatDisplay(view, seat, away[seat], named) for seat in seats)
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
        shows_run_rule = self._view.rules.run_rule and not self._view.ending
        return self._card_rows + TRAY_ROWS + 1 + shows_run_rule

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
        if self._overlays.score_sheet and not view.rules.single:
            draw_scores(canvas.centred(self._rack_width, sheet_rows + 1), view)
            return
        canvas = canvas.centred(
            max(self._rack_width, _LOG_WIDTH + 1 + _LEAST_SCORES_WIDTH if beside else _LOG_WIDTH),
            canvas.height,
        )
        draw_piles(canvas.part(0, 0, canvas.width, piles), view, self._overlays)
        if beside and not view.rules.single:
            rows, left = max(log, sheet_rows), _LOG_WIDTH + 1
            draw_scores(canvas.part(left, canvas.height - rows, canvas.width - left, rows), view)
            draw_log(canvas.part(0, canvas.height - log, _LOG_WIDTH, log), view)
        else:
            draw_log(canvas.part(0, canvas.height - log, canvas.width, log), view)

    def _draw_seats(self, canvas: Canvas, seats: list[SeatDisplay]) -> None:
        width = self._rack_width if canvas.height > len(seats) else min(canvas.width, 70)
        draw_seats(canvas.centred(width, canvas.height), seats)

    def _draw_near(self, canvas: Canvas) -> None:
        view, sheet = self._view, Sheet(canvas.centred(self._rack_width, canvas.height))
        draw_rack(sheet.take(self._card_rows + TRAY_ROWS), view, self._overlays)
        name = view.names[view.seat]
        owner = "Your" if name == "You" else f"{name}'s"
        draw_plate(sheet.take(1).fill("shade"), self._me, f"{self._me.mark} {owner} rack")
        if sheet.room:
            sheet.take(1).line(0, run_rule_words(view.rack), "dim", "centre")

    def _draw_end(self) -> None:
        """The middle is left for the ending's card. Your rack joins the others if it must."""
        canvas, view = self._canvas, self._view
        above = (canvas.height - _ENDING_ROWS + 1) // 2
        under = above + _ENDING_ROWS
        below = Sheet(canvas.part(0, under, canvas.width, canvas.height - under))
        scores = 0 if view.rules.single else min(view.rules.players + 2, below.room)
        apart = below.room >= scores + self._near_rows
        seats = self._others if apart else [*self._others, self._me]
        rows = max(rows for rows in (1, 2, 4, 5) if rows * len(seats) <= above)
        rows = rows if self._large else min(rows, 2)
        top = canvas.part(0, 0, canvas.width, above)
        self._draw_seats(top.centred(canvas.width, rows * len(seats)), seats)
        if scores:
            area = below.take(below.room - (self._near_rows if apart else 0))
            draw_scores(area.centred(max(self._rack_width, _LOG_WIDTH), scores), view)
        if apart:
            self._draw_near(below.take(below.room).centred(canvas.width, self._near_rows))


STOCK, DISCARDS = "stock", "discards"


def draw_piles(canvas: Canvas, view: View, overlays: Overlays) -> None:
    """Side by side, over their names. A drawn card lies face up on its pile until it is played."""
    rows, chosen = canvas.height - 1, overlays.place
    width = 10 if rows > 3 else 6
    pitch = width + 4
    names = {STOCK: f"{view.stock_size} to draw", DISCARDS: "face up"}
    if view.drawn:
        names = {STOCK: "you drew", DISCARDS: "face up" if overlays.moves else "discard"}
    for index, (pile, name) in enumerate(names.items()):
        place = canvas.part(index * pitch, 0, pitch, canvas.height).hit_region(pile)
        card = place.part(2, 0, width, rows)
        if pile == DISCARDS:
            face = Face(view.face_up, "lit" if pile == chosen else overlays.look(view.face_up))
            draw_face(card, face, view.rules.top)
        elif view.drawn:
            draw_face(card, Face(view.drawn, "lit"), view.rules.top)
        else:
            draw_named_back(card, "RACK-O" if rows > 3 else "", pile == chosen or view.holding)
        place.line(rows, name, "accent bold underline" if pile == chosen else "dim", "centre")
    # Both a blind draw and a discard are about the card at the left.
    if signs := overlays.signs(STOCK, " draw") + overlays.signs(DISCARDS, " discard"):
        draw_signs(canvas.part(0, rows, pitch, 1), signs)
    left = 2 * pitch + (3 if rows > 3 else 1)
    _draw_discards(canvas.part(left, 0, canvas.width - left, canvas.height), view, overlays)


def _draw_discards(canvas: Canvas, view: View, overlays: Overlays) -> None:
    """In rising order, which is how a player looks one up."""
    cards, roomy = sorted(view.discards[:-1]), canvas.height > 5
    title = "Discards since the reshuffle" if view.recycled else "Earlier discards"
    canvas.text(0, 0, title, "dim")
    if not cards:
        canvas.text(0, 1 + roomy, "none", "dim")
    across = min((canvas.width + 1) // (5 if roomy else 3), 10)
    for row, first in enumerate(range(0, len(cards), across), 1):
        some = cards[first : first + across]
        for index, card in enumerate(some):
            if roomy:
                face = Face(card, overlays.look(card, "dim"))
                draw_face(canvas.part(5 * index, 2 * row, 4, 1), face, view.rules.top)
            elif card in overlays.named:
                canvas.text(3 * index, row, f"{card:2}", "black bold", "paper_lit")
            else:
                canvas.text(3 * index, row, f"{card:2}")


def draw_log(canvas: Canvas, view: View) -> None:
    inside = canvas.fill("shade").part(1, 0, canvas.width - 1, canvas.height)
    if headed := inside.height > 4:
        inside.text(0, 0, "The last turns", "text bold")
    entries = log_entries(view, inside.height - headed)
    for y, (name, words) in enumerate(entries, headed):
        name = clipped(name, inside.width - cell_len(words) - 1)
        newest = y == len(entries) + headed - 1
        inside.text(0, y, f"{name} {words}".lstrip(), "text" if newest else "dim")


def log_entries(view: View, most: int) -> list[tuple[str, str]]:
    entries: list[tuple[str, str]] = []
    held: list[int] = list(view.rack)  # this seat's rack, as the turns are taken back
    for turn in reversed(view.turns[-most:]):
        if turn.reshuffled:
            entries.append(("", "The discards became a new draw pile"))
        kept = None
        if turn.seat == view.seat and turn.slot is not None:
            kept, held[turn.slot] = held[turn.slot], turn.discarded
        entries.append((view.names[turn.seat], turn_words(turn, kept)))
    if view.holding:
        entries.insert(0, (view.names[view.mover], f"drew {view.drawn or 'blind'}"))
    return entries[:most][::-1] or [("", "Nobody has played yet")]


_DEAL, _EARLIER, _TOTAL = 4, 6, 7  # columns


def draw_scores(canvas: Canvas, view: View) -> None:
    names = view.names[: view.rules.players]
    _draw_sheet(canvas, names, view.score_sheet, view.rules.target, view.game_over)


@cached_drawing
def _draw_sheet(
    canvas: Canvas, names: tuple[str, ...], deals: ScoreSheet, target: int, over: bool
) -> None:
    inside = canvas.fill("shade").part(1, 0, canvas.width - 2, canvas.height)
    if inside.height > len(names) + 1:
        inside.text(0, 0, "Score sheet", "text bold")
        inside.line(0, f"to {target}", "dim", "right")
        inside = inside.part(0, 1, inside.width, inside.height - 1)
    left = min(max(len("Deal"), *map(cell_len, names)), NAME_LIMIT)
    room = inside.width - left - _TOTAL
    folded = 0 if len(deals) * _DEAL <= room else len(deals) - max(room - _EARLIER, 0) // _DEAL
    heads = "".join(f"{deal + 1:{_DEAL}}" for deal in range(folded, len(deals)))
    earlier = f"1–{folded}".rjust(_EARLIER) if folded else ""
    inside.text(0, 0, f"{'deal':>{left}}{earlier}{heads}", "dim")
    inside.line(0, "Total", "dim", "right")
    totals = [sum(deal[seat] for deal in deals) for seat in range(len(names))]
    for seat, name in enumerate(names):
        won = over and totals[seat] == max(totals)
        row = inside.part(0, seat + 1, inside.width, 1).fill("accent" if won else "shade")
        plain, strong = ("on_accent", "on_accent bold") if won else ("text", "text bold")
        row.text(0, 0, clipped(name, left), strong if won else plain)
        x = left
        if folded:
            x = row.text(x, 0, f"{sum(deal[seat] for deal in deals[:folded]):{_EARLIER}}", plain)
        for deal in deals[folded:]:
            went_out = deal[seat] >= OUT_POINTS and not won
            x = row.text(x, 0, f"{deal[seat]:{_DEAL}}", "accent bold" if went_out else plain)
        row.line(0, f"{'★ ' if won else ''}{totals[seat]}", strong, "right")
