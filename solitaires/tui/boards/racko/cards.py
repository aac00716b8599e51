"""RACK-O's cards, alone and ten in a row."""

from typing import NamedTuple

from solitaires.games.racko.rack import SLOTS, Rack, ascending_start
from solitaires.tui.drawing.canvas import Canvas, cached_drawing
from solitaires.tui.drawing.cards import Look, paper

_TALL = 5  # rows, from which higher numbers stand higher, so that a sorted rack is a staircase


class Face(NamedTuple):
    card: int | None  # None if it is face down
    look: Look = "plain"
    drawn: bool = False  # face down, and put there after a blind draw


def scored_faces(rack: Rack) -> tuple[Face, ...]:
    """A rack that has been turned over, with the cards that rise from slot 1 marked."""
    rising = ascending_start(rack)
    return tuple(Face(card, "good" if slot < rising else "plain") for slot, card in enumerate(rack))


def column(canvas: Canvas, slot: int, slots: int = 1) -> Canvas:
    """The place of a slot, or of several, in a rack as wide as the canvas."""
    pitch = (canvas.width + 1) // SLOTS
    return canvas.part(slot * pitch, 0, slots * pitch - 1, canvas.height)


@cached_drawing
def draw_row(canvas: Canvas, faces: tuple[Face, ...], top: int) -> None:
    """Cards no wider than suits their height, each in the middle of its slot."""
    canvas.fill("felt")
    for slot, face in enumerate(faces):
        place = column(canvas, slot)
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
