"""Where Klondike's piles and cards lie on a felt of any size."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from solitaires.core.cards import FRENCH, Card
from solitaires.games.klondike.table import COLUMNS, KING, Column, View
from solitaires.games.klondike.words import cards_text
from solitaires.tui.boards.klondike.hand import FOUNDATIONS, STOCK, WASTE
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.cards import Size, largest_size

Point = tuple[int, int]

_LEAST_FOR_TOP_ROW = 20  # rows; on a lower felt, the tallest column needs them all


class Placed(NamedTuple):
    pile: int
    card: Card
    x: int
    y: int


@dataclass(frozen=True)
class Layout:
    size: Size  # of a card
    height: int  # of the felt
    corners: dict[int, Point]  # of each pile; the row above holds its label
    fan: Point  # from one waste card to the next

    @classmethod
    def of(cls, canvas: Canvas) -> "Layout":
        return _above(canvas) if canvas.height >= _LEAST_FOR_TOP_ROW else _beside(canvas)

    def spacing(self, column: Column) -> tuple[int, int]:
        """The rows for all the face-down cards, and for each covered face-up one.

        Short of room, the last card is cut first, and then the face-down ones share rows.
        """
        room, height = self.height - self.corners[0][1], self.size[1]
        down, covered = len(column.down), len(column.up) - 1
        if height >= 6 and down + 2 * covered + height <= room:
            return down, 2
        return min(down, max(room - covered - 3, 1)), 1

    def cards(self, view: View) -> Iterator[Placed]:
        """The face-up cards, each after those that it lies on."""
        for suit, pile in enumerate(FOUNDATIONS):
            rank = view.foundations[suit]
            for card in FRENCH.cards[KING * suit : KING * suit + rank][-2:]:
                yield Placed(pile, card, *self.corners[pile])
        x, y = self.corners[WASTE]
        for card in view.waste[-view.draw :]:
            yield Placed(WASTE, card, x, y)
            name = 1 + len(cards_text((card,)))  # with the card's corner
            x, y = x + (self.fan[0] and max(self.fan[0], name)), y + self.fan[1]
        for pile, column in enumerate(view.columns):
            (x, y), (hidden, pitch) = self.corners[pile], self.spacing(column)
            for index, card in enumerate(column.up):
                yield Placed(pile, card, x, y + hidden + index * pitch)


def _above(canvas: Canvas) -> Layout:
    """The usual table: stock, waste and foundations in a row above the columns."""
    width, height = largest_size((canvas.width - 1) // COLUMNS - 1, (canvas.height - 2) // 4)
    pitch = min((canvas.width - 2 - width) // (COLUMNS - 1), width + 1 + width // 7)
    left = (canvas.width - width - pitch * (COLUMNS - 1)) // 2
    air = int(canvas.height >= 27)
    places = {STOCK: 0, WASTE: 1} | {pile: 3 + suit for suit, pile in enumerate(FOUNDATIONS)}
    corners = {pile: (left + place * pitch, 1 + air) for pile, place in places.items()}
    corners |= {pile: (left + pile * pitch, height + 2 + 2 * air) for pile in range(COLUMNS)}
    return Layout((width, height), canvas.height, corners, (max(pitch // 2 - air, 1), 0))


def _beside(canvas: Canvas) -> Layout:
    """Stock and waste to the left of the columns, foundations to their right."""
    width, height = 5, 3
    pitch = min((canvas.width - 4) // (COLUMNS + 2), width + 3)
    left = (canvas.width - width - pitch * (COLUMNS + 1) - 4) // 2
    corners = {STOCK: (left, 1), WASTE: (left, height + 3)}
    corners |= {pile: (left + 2 + (pile + 1) * pitch, 1) for pile in range(COLUMNS)}
    right = left + 4 + (COLUMNS + 1) * pitch
    corners |= {pile: (right, 1 + suit * (height + 1)) for suit, pile in enumerate(FOUNDATIONS)}
    return Layout((width, height), canvas.height, corners, (0, 2))
