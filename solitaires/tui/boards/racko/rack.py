"""The player's own rack: ten cards standing in a tray, with slot 1 at the left."""

from dataclasses import dataclass

from solitaires.games.racko.rack import RUN, SLOTS, Rack, spans
from solitaires.games.racko.view import View
from solitaires.tui.boards.racko.cards import Face, column, draw_face, scored_faces
from solitaires.tui.drawing.canvas import Canvas, cached_drawing

TRAY_ROWS = 2  # besides the cards: one to stand up in, and one for the slots' numbers


@dataclass(frozen=True)
class Pointing:
    """What the player has asked to see."""

    place: object = None  # the slot or pile that is previewed
    keepers: bool = False
    score_sheet: bool = False


def draw_rack(canvas: Canvas, view: View, pointing: Pointing) -> None:
    faces = list(scored_faces(view.rack) if view.ending else map(Face, view.rack))
    keeping = pointing.keepers and not view.ending
    standing = set(view.keepers if keeping else ())
    for slot in standing:
        faces[slot] = Face(view.rack[slot], "good")
    tried = pointing.place if isinstance(pointing.place, int) else None
    if tried is not None:
        faces[tried] = Face(view.drawn or view.face_up, "lit")
        standing.add(tried)
    _draw_tray(canvas, tuple(faces), frozenset(standing), view.rules.top)
    pitch = column(canvas, 0).width + 1
    for gap in view.gaps if keeping else ():
        if tried not in gap.slots:
            fitting = spans(gap.cards)
            left = ((gap.slots.start + gap.slots.stop) * pitch - len(fitting)) // 2
            canvas.text(max(min(left, canvas.width - len(fitting)), 0), 0, fitting, "accent")
    if tried is not None:
        under = column(canvas, tried).part(0, canvas.height - 2, pitch - 1, 1)
        under.fill("paper_dim").line(0, f"{view.rack[tried]:2}", "black strike", "centre")
    for slot in range(SLOTS):
        column(canvas, slot).hit_region(slot)


@cached_drawing
def _draw_tray(canvas: Canvas, faces: tuple[Face, ...], standing: frozenset[int], top: int) -> None:
    rows = canvas.height - TRAY_ROWS
    canvas.fill("felt").part(0, rows + 1, canvas.width, 1).fill("shade", ink="accent bold")
    for slot, face in enumerate(faces):
        place = column(canvas, slot)
        draw_face(place.part(0, int(slot not in standing), place.width, rows), face, top)
        place.line(rows + 1, f"{slot + 1:2}", "accent bold", "centre")


def run_rule_words(rack: Rack) -> str:
    runs = (rack[slot : slot + RUN] for slot in range(SLOTS - RUN + 1))
    run = next((run for run in runs if run == tuple(range(run[0], run[0] + RUN))), None)
    if run:
        return f"Going out needs a run of three: you have {run[0]}–{run[-1]}."
    return "Going out also needs a run of three, like 7 8 9."
