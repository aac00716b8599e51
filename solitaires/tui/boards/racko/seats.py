"""RACK-O's seats: who sits there, and what the whole table knows of each rack."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len

from solitaires.games.racko.rack import SLOTS
from solitaires.games.racko.view import View
from solitaires.tui.boards.racko.cards import Face, draw_row, scored_faces
from solitaires.tui.drawing.canvas import Canvas, clipped

_NARROWEST_RACK = 3 * SLOTS - 1
_NAME_COLUMN = 14  # a mark, a space and a name


@dataclass(frozen=True)
class Place:
    view: View
    number: int
    away: str  # the estimate of its cards to change; empty while there is none to show

    @property
    def mark(self) -> str:
        if self.view.ending:
            return "★" if self.view.ending.winner == self.number else " "
        return "▸" if self.view.mover == self.number else " "

    @property
    def name(self) -> str:
        return f"{self.mark} {self.view.names[self.number]}"

    @property
    def ink(self) -> str:
        return "text bold" if self.mark == " " else "accent bold"

    @property
    def points(self) -> str:
        view = self.view
        if view.ending:
            return f"scored {view.ending.points[self.number]}"
        return f"{view.scores[self.number]} points" if view.score_sheet else ""

    @property
    def standing(self) -> tuple[str, ...]:
        """How near the seat is to going out, in ever fewer words."""
        view = self.view
        if view.ending and view.ending.winner == self.number:
            return ("went out",)
        if view.ending:
            away = str(view.all_away[self.number])
        elif self.number == view.seat:
            return "must rise from slot 1 to slot 10", "must rise from 1 to 10"
        elif not (away := self.away):
            return ()
        return f"{away} {'card' if away == '1' else 'cards'} to change", f"{away} to change"

    @property
    def faces(self) -> tuple[Face, ...]:
        """Face up once the deal is over. Until then, the slot that its last turn filled is lit."""
        view = self.view
        if view.ending:
            return scored_faces(view.ending.racks[self.number])
        latest = view.turns[-view.rules.players :]
        filled = next((turn.slot for turn in latest if turn.seat == self.number), None)
        return tuple(
            Face(slot.card, "lit" if index == filled else "plain", slot.came == "drawn")
            for index, slot in enumerate(view.slots[self.number])
        )


def draw_plate(canvas: Canvas, seat: Place, name: str = "") -> None:
    """A row: the name, how the rack stands, and the points."""
    start = canvas.text(0, 0, name or seat.name, seat.ink) + 2
    canvas.line(0, seat.points, "text", "right")
    room = canvas.width - start - len(seat.points) - 1
    canvas.text(start, 0, next((words for words in seat.standing if len(words) <= room), ""), "dim")


def draw_seats(canvas: Canvas, seats: Sequence[Place]) -> None:
    """Each rack under its plate or, where there is a row for each, beside its name."""
    rows = canvas.height // len(seats)
    for index, seat in enumerate(seats):
        place = canvas.part(0, index * rows, canvas.width, rows)
        if rows == 1:
            _draw_in_a_row(place, seat)
        else:
            draw_plate(place, seat)
            cards = place.part(0, 1, place.width, 3 if rows > 3 else 1)
            draw_row(cards, seat.faces, seat.view.rules.top)


def _draw_in_a_row(canvas: Canvas, seat: Place) -> None:
    start = min(max(map(cell_len, seat.view.names[: seat.view.rules.players])) + 2, _NAME_COLUMN)
    canvas.text(0, 0, clipped(seat.name, start), seat.ink)
    draw_row(canvas.part(start + 1, 0, _NARROWEST_RACK, 1), seat.faces, seat.view.rules.top)
    room = canvas.width - start - _NARROWEST_RACK - 2
    asides = (seat.points,) if seat.view.ending else (*seat.standing, seat.points)
    canvas.line(0, next((words for words in asides if len(words) <= room), ""), "dim", "right")
