"""RACK-O's draw pile, the face-up card, and the discards under it."""

from solitaires.games.racko.view import View
from solitaires.tui.boards.racko.cards import Face, draw_face
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.cards import draw_named_back

STOCK, DISCARDS = "stock", "discards"


def draw_piles(canvas: Canvas, view: View, chosen: object) -> None:
    """Side by side, over their names. A drawn card lies face up on its pile until it is played."""
    rows = canvas.height - 1
    width = 10 if rows > 3 else 6
    pitch = width + 4
    names = {STOCK: f"{view.stock_size} to draw", DISCARDS: "face up"}
    if view.drawn:
        names = {STOCK: "you drew", DISCARDS: "discard"}
    for index, (pile, name) in enumerate(names.items()):
        place = canvas.part(index * pitch, 0, pitch, canvas.height).hit_region(pile)
        card = place.part(2, 0, width, rows)
        if pile == DISCARDS:
            draw_face(
                card, Face(view.face_up, "lit" if pile == chosen else "plain"), view.rules.top
            )
        elif view.drawn:
            draw_face(card, Face(view.drawn, "lit"), view.rules.top)
        else:
            draw_named_back(card, "RACK-O" if rows > 3 else "", pile == chosen or view.holding)
        place.line(rows, name, "accent bold underline" if pile == chosen else "dim", "centre")
    left = 2 * pitch + (3 if rows > 3 else 1)
    _draw_discards(canvas.part(left, 0, canvas.width - left, canvas.height), view)


def _draw_discards(canvas: Canvas, view: View) -> None:
    """In rising order, which is how a player looks one up."""
    cards, roomy = sorted(view.discards[:-1]), canvas.height > 5
    canvas.text(
        0, 0, "Discards since the reshuffle" if view.recycled else "Earlier discards", "dim"
    )
    if not cards:
        canvas.text(0, 1 + roomy, "none", "dim")
    across = min((canvas.width + 1) // (5 if roomy else 3), 10)
    for row, first in enumerate(range(0, len(cards), across), 1):
        some = cards[first : first + across]
        if roomy:
            for index, card in enumerate(some):
                draw_face(canvas.part(5 * index, 2 * row, 4, 1), Face(card, "dim"), view.rules.top)
        else:
            canvas.text(0, row, " ".join(f"{card:2}" for card in some))
