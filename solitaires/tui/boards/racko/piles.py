"""RACK-O's draw pile and discards."""

from solitaires.games.racko.view import View
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.cards import Look, draw_named_back, largest_size, paper
from solitaires.tui.drawing.charts import draw_large

STOCK, DISCARDS = "stock", "discards"


def draw_piles(canvas: Canvas, view: View, chosen: object) -> None:
    """One above the other. A drawn card lies face up on its pile until it is played."""
    width, height = largest_size(canvas.width, min((canvas.height - 2) // 2, 9))
    gap = min(canvas.height - 2 * height - 2, 2)
    area = canvas.centred(canvas.width, 2 * height + 2 + gap)
    for pile, y in ((STOCK, 0), (DISCARDS, height + 1 + gap)):
        place = area.part(0, y, area.width, height + 1).spot(pile)
        card = place.part((place.width - width) // 2, 1, width, height)
        title = (_draw_stock if pile == STOCK else _draw_discards)(card, view, pile == chosen)
        if pile == chosen:
            place.line(0, f"▸{title}", "accent bold", "centre")
        else:
            place.line(0, title, "dim", "centre")


def _draw_stock(canvas: Canvas, view: View, chosen: bool) -> str:
    if view.drawn:
        _draw_number(canvas, view.drawn, "lit")
        return "you drew"
    draw_named_back(canvas, "RACK-O" if canvas.width >= 9 else "", chosen or view.holding)
    return f"{view.stock_size} to draw"


def _draw_discards(canvas: Canvas, view: View, chosen: bool) -> str:
    _draw_number(canvas, view.face_up, "lit" if chosen else "plain")
    return "discard" if view.drawn else "face up"


def _draw_number(canvas: Canvas, card: int, look: Look) -> None:
    canvas.fill(paper(look))
    canvas.frame("edge")
    text = str(card)
    if canvas.width >= 9 and canvas.height >= 7:
        canvas.text(2, 0, f" {text} ", "black bold")
        if not canvas.palette.ascii:
            x = (canvas.width - 3 * len(text)) // 2
            draw_large(canvas, x, (canvas.height - 3) // 2, text, "back bold")
            return
    canvas.line(canvas.height // 2, text, "black bold", "centre")
