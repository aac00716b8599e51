"""Klondike's winning animation: suit by suit, the cards stream off and bounce over the table."""

from math import cos, pi

from solitaires.core.cards import FRENCH
from solitaires.games.klondike.table import KING
from solitaires.tui.boards.klondike.hand import FOUNDATIONS
from solitaires.tui.boards.klondike.layout import Layout
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.cards import draw_card

_LEAPING = 7  # cards of each suit; more would be a blur
# As shares of the whole animation:
_FLIGHT, _NEXT_CARD, _NEXT_SUIT = 0.37, 0.02, 0.17


def draw_cascade(canvas: Canvas, layout: Layout, fraction: float) -> None:
    width, height = layout.size
    floor = canvas.height - height
    for suit, pile in enumerate(FOUNDATIONS):
        x, y = layout.corners[pile]
        for depth in range(_LEAPING):
            flight = (fraction - suit * _NEXT_SUIT - depth * _NEXT_CARD) / _FLIGHT
            if 0 < flight < 1:
                lift = abs(cos(flight * (1 + suit / 4) * pi)) * (1 - flight / 2)
                left, top = round(x - flight * (x + width)), round(floor - (floor - y) * lift)
                card = FRENCH.cards[KING * (suit + 1) - 1 - depth]
                draw_card(canvas.part(left, top, width, height), FRENCH, card, overlaps=True)
