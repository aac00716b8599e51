"""RACK-O's cards and racks: your own in its tray, and the others' as the whole table knows them."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from rich.cells import cell_len

from solitaires.games.racko.rack import RUN, SLOTS, Rack, ascending_start, spans
from solitaires.games.racko.view import View
from solitaires.tui.drawing.canvas import Canvas, cached_drawing, clipped
from solitaires.tui.drawing.cards import Look, draw_signs, paper

_TALL = 5  # rows, from which higher numbers stand higher, so that a sorted rack is a staircase


class Face(NamedTuple):
    card: int | None  # None if it is face down
    look: Look = "plain"
    drawn: bool = False  # face down, and put there after a blind draw


def scored_faces(rack: Rack) -> tuple[Face, ...]:
    """A rack that has been turned over, with the cards that rise from slot 1 marked."""
    rising = ascending_start(rack)
    return tuple(Face(card, "good" if slot < rising else "plain") for slot, card in enumerate(rack))


def slot_area(canvas: Canvas, slot: int, slots: int = 1) -> Canvas:
    """The place of a slot, or of several, in a rack as wide as the canvas."""
    pitch = (canvas.width + 1) // SLOTS
    return canvas.part(slot * pitch, 0, slots * pitch - 1, canvas.height)


@cached_drawing
def draw_row(canvas: Canvas, faces: tuple[Face, ...], top: int) -> None:
    """Cards no wider than suits their height, each in the middle of its slot."""
    canvas.fill("felt")
    for slot, face in enumerate(faces):
        place = slot_area(canvas, slot)
        draw_face(place.centred(max(4, place.width - 2), place.height), face, top)


@cached_drawing
def draw_face(canvas: Canvas, face: Face, top: int) -> None:
    if face.card is None:
        _draw_back(canvas, face)
        return
    width, height = canvas.width, canvas.height
    canvas.fill(paper(face.look))
    if height > 2:
        canvas.frame("edge")
    elif canvas.palette.monochrome and width > 2:
        canvas.text(0, 0, f"[{'':{width - 2}}]", "edge")
    if height >= _TALL:
        y = height - 2 - (face.card - 1) * (height - 2) // top
        canvas.part(1, y, width - 2, 1).fill("back")
        canvas.line(y, f"{face.card:2}", "paper bold", "centre")
    else:
        scored = face.look == "good" and canvas.palette.monochrome
        ink = "black bold underline" if scored else "black bold"
        canvas.line((height - 1) // 2, f"{face.card:2}", ink, "centre")


def _draw_back(canvas: Canvas, face: Face) -> None:
    ink = "accent bold" if face.look == "lit" else "back_ink"
    canvas.fill("back", "░" if canvas.height < 3 and not face.drawn else " ", ink)
    if canvas.height >= 3:
        canvas.frame(ink)
    if face.drawn:
        canvas.line((canvas.height - 1) // 2, "drew" if canvas.width > 3 else "?", ink, "centre")


TRAY_ROWS = 2  # besides the cards: one to stand up in, and one for the slots' numbers


class Overlays(Struct, frozen=True):
    """What the player has asked to see on the felt."""

    place: object = None  # the slot or pile that is previewed
    keepers: bool = False
    score_sheet: bool = False
    # A lesson's: the slot or pile of each move, and the cards that it names.
    moves: tuple[tuple[object, Look], ...] = ()
    named: frozenset[int] = frozenset()
    kept: frozenset[int] | None = None  # the slots whose cards can stay after the better move
    thrown: int | None = None  # the card that the mistake replaces

    def look(self, card: int | None, usual: Look = "plain") -> Look:
        if card not in self.named:
            return usual
        return "bad" if card == self.thrown else "lit"

    def signs(self, place: object, words: str) -> list[tuple[Look, str]]:
        return [(look, words) for at, look in self.moves if at == place]


def draw_rack(canvas: Canvas, view: View, overlays: Overlays) -> None:
    kept = range(SLOTS) if overlays.kept is None else overlays.kept
    faces = [
        Face(card, overlays.look(card, "plain" if slot in kept else "dim"))
        for slot, card in enumerate(view.rack)
    ]
    if view.ending:
        faces = list(scored_faces(view.rack))
    keeping = overlays.keepers and not view.ending
    standing = set(view.keepers if keeping else ())
    for slot in standing:
        faces[slot] = Face(view.rack[slot], "good")
    tried = overlays.place if isinstance(overlays.place, int) else None
    if tried is not None:
        faces[tried] = Face(view.drawn or view.face_up, "lit")
        standing.add(tried)
    _draw_tray(canvas, tuple(faces), frozenset(standing), view.rules.top)
    pitch = slot_area(canvas, 0).width + 1
    for gap in view.gaps if keeping else ():
        if tried not in gap.slots:
            fitting = spans(gap.cards)
            left = ((gap.slots.start + gap.slots.stop) * pitch - len(fitting)) // 2
            canvas.text(max(min(left, canvas.width - len(fitting)), 0), 0, fitting, "accent")
    if tried is not None:
        under = slot_area(canvas, tried).part(0, canvas.height - 2, pitch - 1, 1)
        under.fill("paper_dim").line(0, f"{view.rack[tried]:2}", "black strike", "centre")
    for slot in range(SLOTS):
        area = slot_area(canvas, slot).hit_region(slot)
        draw_signs(area.part(0, 0, area.width, 1), overlays.signs(slot, f"{view.card_on_offer}▾"))
        if slot in (overlays.kept or ()):
            area.line(area.height - 2, "keep", "black", "centre")


@cached_drawing
def _draw_tray(canvas: Canvas, faces: tuple[Face, ...], standing: frozenset[int], top: int) -> None:
    rows = canvas.height - TRAY_ROWS
    canvas.fill("felt").part(0, rows + 1, canvas.width, 1).fill("shade", ink="accent bold")
    for slot, face in enumerate(faces):
        place = slot_area(canvas, slot)
        draw_face(place.part(0, int(slot not in standing), place.width, rows), face, top)
        place.line(rows + 1, f"{slot + 1:2}", "accent bold", "centre")


def run_rule_words(rack: Rack) -> str:
    runs = (rack[slot : slot + RUN] for slot in range(SLOTS - RUN + 1))
    run = next((run for run in runs if run == tuple(range(run[0], run[0] + RUN))), None)
    if run:
        return f"Going out needs a run of three: you have {run[0]}–{run[-1]}."
    return "Going out also needs a run of three, like 7 8 9."


_NARROWEST_RACK = 3 * SLOTS - 1
_NAME_COLUMN = 14  # a mark, a space and a name


class SeatDisplay(Struct, frozen=True):
    view: View
    number: int
    away: str  # the estimate of its cards to change; empty while there is none to show
    named: frozenset[int] | None = None  # in a lesson, the only cards to light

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
        slots, lit = view.slots[self.number], {filled}
        if self.named is not None:
            lit = {index for index, slot in enumerate(slots) if slot.card in self.named}
        return tuple(
            Face(slot.card, "lit" if index in lit else "plain", slot.came == "drawn")
            for index, slot in enumerate(slots)
        )


def draw_plate(canvas: Canvas, seat: SeatDisplay, name: str = "") -> None:
    """A row: the name, how the rack stands, and the points."""
    start = canvas.text(0, 0, name or seat.name, seat.ink) + 2
    canvas.line(0, seat.points, "text", "right")
    room = canvas.width - start - len(seat.points) - 1
    canvas.text(start, 0, next((words for words in seat.standing if len(words) <= room), ""), "dim")


def draw_seats(canvas: Canvas, seats: Sequence[SeatDisplay]) -> None:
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


def _draw_in_a_row(canvas: Canvas, seat: SeatDisplay) -> None:
    start = min(max(map(cell_len, seat.view.names[: seat.view.rules.players])) + 2, _NAME_COLUMN)
    canvas.text(0, 0, clipped(seat.name, start), seat.ink)
    draw_row(canvas.part(start + 1, 0, _NARROWEST_RACK, 1), seat.faces, seat.view.rules.top)
    room = canvas.width - start - _NARROWEST_RACK - 2
    asides = (seat.points,) if seat.view.ending else (*seat.standing, seat.points)
    canvas.line(0, next((words for words in asides if len(words) <= room), ""), "dim", "right")
