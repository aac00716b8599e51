"""Clock: twelve piles round a dial, the kings in the centre, and a hand that shows the way."""

from math import cos, sin, tau

from solitaires.core.cards import FRENCH
from solitaires.core.errors import IllegalMove
from solitaires.core.text import counted
from solitaires.games.clock.game import Clock
from solitaires.games.clock.table import CENTRE, DEPTH, PILES, View
from solitaires.tui.boards.base import Board
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.cards import (
    Look,
    Size,
    draw_back,
    draw_card,
    draw_hollow,
    draw_named_back,
    largest_size,
    turning,
)
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key

_HOURS = 12
_CELL_ASPECT = 2.3  # columns that look as long as one row, or a little more
_NUMERALS = 0.6  # of the dial's radius


class Dial:
    """Where things lie. A pile is two stacks side by side: face down, and face up."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.card: Size = largest_size((canvas.width - 4) // 11, canvas.height // 7)
        self._down = (canvas.height - self.card[1] - 1 - canvas.height // 14) / 2
        self._across = min(canvas.width / 2 - self.card[0] - 2, self._down * _CELL_ASPECT + 2)
        self._across = max(self._across, 5 * self.card[0] + 1)

    def point(self, hour: float, reach: float = 1) -> tuple[int, int]:
        angle = tau * hour / _HOURS
        return (
            self.canvas.width // 2 + round(reach * self._across * round(sin(angle), 6)),
            (self.canvas.height - 1) // 2 - round(reach * self._down * round(cos(angle), 6)),
        )

    def pile(self, pile: int) -> Canvas:
        (x, y), (width, height) = self.point(pile + 1, pile != CENTRE), self.card
        return self.canvas.part(
            x - width, y - height // 2, 2 * width, height + (self.canvas.height > 18)
        )


class ClockBoard(Board[Clock, View]):
    def changed(self, forward: bool) -> None:
        if forward:
            self.stage.begin("turn", 0.09)

    def keys(self) -> list[Key]:
        turn = Key("space", "turn", self.play.step, "Turn the lit pile's top card")
        return [turn] if self.view.kings_left else []

    def click(self, target: object, double: bool) -> None:
        if target is None or not self.view.kings_left:
            return
        if target in (self.view.next_pile, "dial"):
            self.play.step()
        elif not double:
            raise IllegalMove(f"the next card comes from {self._source()}")

    def _source(self) -> str:
        pile = self.view.next_pile
        return "the centre" if pile == CENTRE else f"{pile + 1} o'clock"

    def tip(self) -> str:
        view = self.view
        if view.kings_left:
            return f"Space turns a card from {self._source()}. The fourth king must come last."
        if not view.cards_left:
            return "You won: the fourth king came last! Enter deals again."
        left = counted(view.cards_left, "card")
        return f"The fourth king struck with {left} to go. Enter deals again."

    def draw(self, canvas: Canvas) -> None:
        dial, view = Dial(canvas.spot("dial")), self.view
        for minute in range(60):
            canvas.text(*dial.point(minute / 5, _NUMERALS), "·", "faint")
        if view.kings_left and view.next_pile != CENTRE:
            for step in range(1, 27):
                canvas.text(*dial.point(view.next_pile + 1, _NUMERALS * step / 30), "•", "accent")
        for pile in range(_HOURS):
            ink = "accent bold" if view.kings_left and pile == view.next_pile else "dim"
            canvas.text(*dial.point(pile + 1, _NUMERALS), str(pile + 1), ink, align="centre")
        for pile in range(PILES):
            self._draw_pile(dial.pile(pile).spot(pile), pile, dial.card)

    def _draw_pile(self, canvas: Canvas, pile: int, size: Size) -> None:
        (width, height), view = size, self.view
        down, up = canvas.part(0, 0, width, height), canvas.part(width, 0, width, height)
        is_next, cards = pile == view.next_pile, view.face_up(pile)
        if count := view.face_down(pile):
            draw_named_back(down, str(count), is_next)
        else:
            draw_hollow(down)
        draw_hollow(up, FRENCH.ranks[pile].sign)
        if cards:
            face = turning(up, self.stage.fraction("turn")) if is_next else up
            draw_card(face, FRENCH, cards[-1], self._look(pile))
        suits = "".join(FRENCH.suit_of(card).sign for card in cards)
        canvas.text(width + width // 2, height, suits, "dim", align="centre")

    def _look(self, pile: int) -> Look:
        view = self.view
        if pile == CENTRE and not view.kings_left:
            return "bad" if view.cards_left else "good"
        return "lit" if pile == view.next_pile else "plain"

    def draw_figures(self, sheet: Sheet) -> None:
        view, kings = self.view, self.view.face_up(CENTRE)
        sheet.heading("The four kings")
        width, height = largest_size(sheet.width // DEPTH - 1, 6 if sheet.roomy else 3)
        row = sheet.take(height).centred(DEPTH * (width + 1) - 1, height)
        for number in range(DEPTH):
            place = row.part(number * (width + 1), 0, width, height)
            if number < len(kings):
                draw_card(place, FRENCH, kings[number])
            else:
                draw_back(place)
        sheet.heading("Still unseen")
        sheet.row("kings", str(view.kings_left))
        sheet.row("cards", str(view.cards_left))
        sheet.take(1)
        sheet.note("You win if the last card is a king, so the chance is kings over cards.")
