"""What covers the table while the keyboard passes from one person to the next."""

from collections.abc import Callable

from solitaires.core.text import sentence
from solitaires.play.snapshot import Curtain
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.sheet import Sheet

_WIDTH, _HEIGHT = 56, 15


def draw_curtain(canvas: Canvas, curtain: Curtain, lift: Callable[[], object]) -> None:
    canvas.fill("back", "░", "back_ink")
    card = canvas.centred(_WIDTH, _HEIGHT).fill("panel").frame("accent")
    sheet = Sheet(card.part(2, 1, card.width - 4, card.height - 1))
    if person := curtain.waiting_for:
        sheet.take(2).line(0, f"Pass the keyboard to {person.name}", "accent bold", "centre")
        sheet.take(2).line(0, "Everyone else: look away.", "text", "centre")
        button = sheet.take(2).part(0, 0, sheet.width, 1).hit_region(lift)
        words = [(" y ", "accent bold reverse"), (f"  I am {person.name}: show my cards", "text")]
        button.spans(button.width // 2, 0, words, "centre")
    else:
        sheet.take(6).line(0, "The bots are playing", "text bold", "centre")
    if curtain.news:
        sheet.heading("The last turns")
        for line in curtain.news:
            sheet.note(sentence(line), "text")
