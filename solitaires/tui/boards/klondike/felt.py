"""Klondike's felt: where its piles lie at any size, their drawing, and the winning animation."""

from collections.abc import Collection, Iterator
from math import cos, pi
from textwrap import wrap
from typing import NamedTuple

from msgspec import Struct, structs

from solitaires.core.cards import FRENCH, Card, Deck
from solitaires.games.klondike.table import COLUMNS, KING, UNSEEN, Column, View
from solitaires.games.klondike.words import cards_text
from solitaires.tui.boards.klondike import spread
from solitaires.tui.boards.klondike.selection import FOUNDATIONS, STOCK, WASTE, Selection, playable
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.cards import (
    Look,
    Size,
    draw_back,
    draw_card,
    draw_hollow,
    draw_named_back,
    draw_signs,
    draw_stacked_backs,
    largest_size,
)

Point = tuple[int, int]

_LEAST_FOR_TOP_ROW = 20  # rows; on a lower felt, the tallest column needs them all
_SIGN_WIDTH = len("×10♣▾")
_AIRY = 27  # rows, from which the piles have blank ones between them


class PlacedCard(NamedTuple):
    pile: int
    card: Card
    x: int
    y: int


class Layout(Struct, frozen=True):
    size: Size  # of a card
    height: int  # of the felt, down to where a column must end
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

    def cards(self, view: View) -> Iterator[PlacedCard]:
        """The face-up cards, each after those that it lies on."""
        for suit, pile in enumerate(FOUNDATIONS):
            rank = view.foundations[suit]
            for card in FRENCH.cards[KING * suit : KING * suit + rank][-2:]:
                yield PlacedCard(pile, card, *self.corners[pile])
        x, y = self.corners[WASTE]
        for card in view.waste[-view.draw :]:
            yield PlacedCard(WASTE, card, x, y)
            name = 1 + len(cards_text((card,)))  # with the card's corner
            x, y = x + (self.fan[0] and max(self.fan[0], name)), y + self.fan[1]
        for pile, column in enumerate(view.columns):
            (x, y), (hidden, pitch) = self.corners[pile], self.spacing(column)
            for index, card in enumerate(column.up):
                yield PlacedCard(pile, card, x, y + hidden + index * pitch)


def _above(canvas: Canvas) -> Layout:
    """The usual table: stock, waste and foundations in a row above the columns."""
    width, height = largest_size((canvas.width - 1) // COLUMNS - 1, (canvas.height - 2) // 4)
    pitch = min((canvas.width - 2 - width) // (COLUMNS - 1), width + 1 + width // 7)
    left = (canvas.width - width - pitch * (COLUMNS - 1)) // 2
    air = int(canvas.height >= _AIRY)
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


class Marks(Struct, frozen=True):
    """What the player, or the hint, is pointing at."""

    run: Deck = ()
    targets: Collection[int] = ()  # piles
    cursor: Selection | None = None
    carried_to: Point | None = None  # the mouse, while it drags the run
    is_held: bool = False  # by the player, and not only pointed at
    # A lesson's: its cards, and a sign over each pile that a move goes to.
    looks: tuple[tuple[Card, Look], ...] = ()
    signs: tuple[tuple[int, Look, str], ...] = ()


class Felt:
    def __init__(
        self, canvas: Canvas, view: View, marks: Marks, has_spread: bool, has_keys: bool = True
    ) -> None:
        self.canvas, self.view, self.marks, self.has_keys = canvas, view, marks, has_keys
        self.layout = Layout.of(canvas)
        self._spread_rows = 0
        if has_spread and (view.stock or view.waste):
            self._make_room_for_spread()

    def _make_room_for_spread(self) -> None:
        """The columns close up for it. It gives way rather than hide a face-up card's name."""
        canvas, layout = self.canvas, self.layout
        tallest = max(bool(down) + len(up) for down, up in self.view.columns)
        spare = canvas.height - layout.corners[0][1] - tallest
        if spare >= spread.LEAST_ROWS:
            wanted = spread.rows_wanted(canvas.width, canvas.height)
            self._spread_rows = max(min(wanted, spare - 1), spread.LEAST_ROWS)
            # A row is left under it for the balance of a game for money, or else for air.
            foot = spare > wanted + 1 and (self.view.vegas or canvas.height >= _AIRY)
            self.layout = structs.replace(layout, height=canvas.height - self._spread_rows - foot)

    def draw(self, before: View | None, fraction: float) -> None:
        """Cards that have changed piles since `before` are `fraction` of the way there."""
        self._draw_top_piles()
        for pile in range(COLUMNS):
            self._draw_column(pile)
        cards = list(self.layout.cards(self.view))
        aloft = self._carried(cards) or (self._flying(cards, before, fraction) if before else {})
        for placed in cards:
            area = self._area(placed.x, placed.y)
            if placed.card not in aloft:
                self._draw_card(area, placed)
            if placed.card != UNSEEN and not (placed.card in aloft and self.marks.carried_to):
                area.hit_region(Selection(placed.pile, placed.card))
        if self._spread_rows:
            self._draw_spread()
        for pile in {pile for pile, _, _ in self.marks.signs}:
            x, y = self.layout.corners[pile]
            signs = [(look, words) for at, look, words in self.marks.signs if at == pile]
            width = max(self.layout.size[0], _SIGN_WIDTH * len(signs))
            x = min(x - (width - self.layout.size[0]) // 2, self.canvas.width - width)
            draw_signs(self.canvas.part(max(x, 0), y - 1, width, 1), signs)
        for placed in aloft.values():
            self._draw_card(self._area(placed.x, placed.y), placed)

    def _draw_spread(self) -> None:
        layout, width = self.layout, self.canvas.width
        margin, right = layout.corners[STOCK][0], layout.corners[FOUNDATIONS[0]]
        if layout.fan[1]:  # the foundations are beside the columns, down to the foot
            width, margin = right[0] - 1, 1
        foot = self.canvas.part(0, layout.height, width, self.canvas.height).fill("felt")
        area = foot.part(0, 0, width, self._spread_rows)
        shown = spread.Spread.of(self.view, self.marks.run, self.marks.is_held, self.has_keys)
        if self.marks.signs:
            shown = shown.in_a_lesson(self.view, self.marks.looks)
        spread.draw_spread(area, shown, len(self.view.waste) * self.has_keys, margin)

    def _area(self, x: int, y: int) -> Canvas:
        return self.canvas.part(x, y, *self.layout.size)

    def _place(self, pile: int) -> Canvas:
        return self._area(*self.layout.corners[pile]).hit_region(Selection(pile))

    def _label(self, pile: int, key: str, words: str, indent: int = 0) -> None:
        x, y = self.layout.corners[pile]
        self.canvas.spans(x + indent, y - 1, [(key, "accent bold"), (f" {words}", "dim")])

    def _draw_top_piles(self) -> None:
        view, lit = self.view, self.marks.targets
        stock, roomy = self._place(STOCK), self.layout.size[0] > 5
        if view.stock:
            draw_named_back(stock, str(len(view.stock)), STOCK in lit)
        elif view.can_draw:
            draw_hollow(stock, "turn" if roomy else "○", STOCK in lit)
        else:
            draw_hollow(stock, "×" if view.waste else "")
        if view.passes and (view.stock or view.waste):
            self._draw_passes(stock)
        draw_hollow(self._place(WASTE))
        for suit, pile in zip(FRENCH.suits, FOUNDATIONS, strict=True):
            draw_hollow(self._place(pile), suit.sign, pile in lit)
        if self.marks.signs:
            return
        self._label(STOCK, "d", "draw")
        self._label(WASTE, "e", "waste", int(self.layout.fan[0] > 0))
        self._label(FOUNDATIONS[0], "f", "foundations" if roomy else "up")

    def _draw_passes(self, stock: Canvas) -> None:
        """On the foot of the stock. A small card has room for the count alone."""
        view, ink = self.view, "dim"
        if view.stock:
            ink = "on_accent" if STOCK in self.marks.targets else "paper_dim"
        count = f"{view.redeals + 1}/{view.passes}"
        words = (
            "no more" if not view.can_draw else "last pass" if view.last_pass else f"pass {count}"
        )
        lines = wrap(words, stock.width - 2) if stock.height > 3 else [count]
        top = stock.height - len(lines) - (stock.height > 4)
        for y, line in enumerate(lines, top):
            stock.line(y, line, ink, "centre")

    def _draw_column(self, pile: int) -> None:
        column, (x, y) = self.view.columns[pile], self.layout.corners[pile]
        width = self.layout.size[0]
        self.canvas.part(x, y - 1, width + 1, self.canvas.height).hit_region(Selection(pile))
        label = self.canvas.part(x, y - 1, width, 1)
        if pile in self.marks.targets:
            label.fill("accent").line(0, f"▾{pile + 1}▾", "on_accent bold", "centre")
        else:
            label.line(0, str(pile + 1), "accent bold", "centre")
        rows, _ = self.layout.spacing(column)
        if not column.down:
            draw_hollow(self._area(x, y), "K", pile in self.marks.targets)
            return
        backs = self.canvas.part(x, y, width, rows)
        draw_stacked_backs(backs)
        if self.marks.carried_to and column.up[0] in self.marks.run:
            draw_back(self._area(x, y + rows - 1))
        if rows < len(column.down):
            backs.line(rows - 1, f"({len(column.down)})", "paper bold", "centre")

    def _look(self, placed: PlacedCard) -> Look:
        if placed.card in self.marks.run:
            return "lit"
        if look := dict(self.marks.looks).get(placed.card):
            return look
        if placed.pile not in self.marks.targets:
            return "plain"
        return "good" if placed.card in playable(self.view, placed.pile)[-1:] else "plain"

    def _draw_card(self, area: Canvas, placed: PlacedCard) -> None:
        if placed.card == UNSEEN:  # only in a game that is played elsewhere
            draw_named_back(area, "?", UNSEEN in playable(self.view, placed.pile))
        else:
            draw_card(area, FRENCH, placed.card, self._look(placed))

    def _carried(self, cards: list[PlacedCard]) -> dict[Card, PlacedCard]:
        if not self.marks.carried_to:
            return {}
        x, y = self.marks.carried_to
        run = [placed for placed in cards if placed.card in self.marks.run]
        left = x - self.layout.size[0] // 2
        return {p.card: p._replace(x=left, y=y + p.y - run[0].y) for p in run}

    def _flying(
        self, cards: list[PlacedCard], before: View, fraction: float
    ) -> dict[Card, PlacedCard]:
        starts = {placed.card: placed for placed in self.layout.cards(before)}
        for card in self.view.waste[len(before.waste) :]:
            starts[card] = PlacedCard(STOCK, card, *self.layout.corners[STOCK])
        left = (1 - fraction) ** 2
        return {
            end.card: end._replace(
                x=end.x + round((start.x - end.x) * left), y=end.y + round((start.y - end.y) * left)
            )
            for end in cards
            if (start := starts.get(end.card)) and start.pile != end.pile and end.card != UNSEEN
        }

    def draw_cursor(self) -> None:
        if cursor := self.marks.cursor:
            cards = self.layout.cards(self.view)
            corner = self.layout.corners[cursor.pile]
            x, y = next(((p.x, p.y) for p in cards if p.card == cursor.card), corner)
            self.canvas.text(corner[0] - 1, y, "▶", "accent bold")
            self.canvas.text(x + self.layout.size[0], y, "◀", "accent bold")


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
