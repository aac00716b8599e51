"""Klondike's winning animation: the cards leap from the foundations and bounce off the table."""

from math import cos, pi
from random import Random

from solitaires.core.cards import FRENCH
from solitaires.games.klondike.table import KING, RANK, SUIT
from solitaires.tui.boards.klondike_hand import FOUNDATIONS
from solitaires.tui.boards.klondike_layout import Layout
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.cards import draw_card

_FLIGHT = 0.4  # of the whole animation, for one card
_LOWEST = 10  # only the top few of each pile leap: more would be a blur
_TRAIL, _TRAIL_STEP = 6, 0.02


def draw_cascade(canvas: Canvas, layout: Layout, fraction: float) -> None:
    toss = Random(0)
    cards = sorted((c for c in FRENCH.cards if RANK[c] >= _LOWEST), key=lambda c: KING - RANK[c])
    width, height = layout.size
    floor = canvas.height - height
    for index, card in enumerate(cards):
        x, y = layout.corners[FOUNDATIONS[SUIT[card]]]
        bounces = toss.uniform(1.5, 3)
        flight = (fraction - index * (1 - _FLIGHT) / len(cards)) / _FLIGHT
        for moment in (flight - step * _TRAIL_STEP for step in reversed(range(_TRAIL))):
            if 0 < moment < 1:
                lift = abs(cos(moment * bounces * pi)) * (1 - moment / 2)
                left, top = round(x - moment * (x + width)), round(floor - (floor - y) * lift)
                draw_card(canvas.part(left, top, width, height), FRENCH, card, overlaps=True)
