"""Clock's board: a dial with its hand, and a fan of cards at each hour and in the centre."""

from math import cos, sin, sqrt, tau

from solitaires.core.cards import FRENCH, Card
from solitaires.core.errors import IllegalMove
from solitaires.games.clock.game import CENTRE, DEPTH, PILES, Clock, View
from solitaires.tui.boards.base import Board
from solitaires.tui.drawing.canvas import Canvas, cached_drawing
from solitaires.tui.drawing.cards import Look, draw_back, draw_card, largest_size
from solitaires.tui.keys import Key

_ENDING_ROWS = 6
_LEAST_DIAL = 15  # rows


class ClockBoard(Board[Clock, View]):
    def keys(self) -> list[Key]:
        turn = Key("space", "turn", self.play.step, "Turn the lit pile's top card")
        return [turn] if self.view.kings_left else []

    def click(self, target: object, double: bool) -> None:
        if target is None or not self.view.kings_left:
            return
        if target in (self.view.next_pile, "dial"):
            self.play.step()
        elif not double:
            raise IllegalMove(f"the next card comes from {self.view.source}")

    def tip(self) -> str:
        if self.view.kings_left:
            return f"Space turns a card from {self.view.source}. An early fourth king loses."
        return "Enter deals again."

    def draw(self, canvas: Canvas) -> None:
        """At the end the dial draws back, to leave room for the ending card."""
        rows = canvas.height if self.view.kings_left else canvas.height - _ENDING_ROWS
        area = canvas.hit_region("dial").part(0, 0, canvas.width, max(rows, _LEAST_DIAL))
        Dial(area).draw(self.view)


_HOURS = 12
_CELL_ASPECT = 2.1  # columns that look as long as one row
_NUMERALS = 0.82  # of the face's radius
_HALVES = {(True, False): "▀", (False, True): "▄"}


class Dial:
    """Where things lie. Distances are from the middle, in columns and in rows."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.card = largest_size(canvas.width // 10, (canvas.height + 1) // 7)
        width, height = self.card
        self.pile_width = width + DEPTH
        self._down = (canvas.height - height - 2 * (canvas.height >= 28)) // 2
        widest = (canvas.width - self.pile_width - 2) // 2
        round_enough = max(round(self._down * _CELL_ASPECT) + 2, 2 * self.pile_width + 3)
        self._across = min(widest, round_enough)
        self._face = (self._across - self.pile_width / 2 - 2, self._down - height / 2 - 1)

    def _point(self, hour: float, across: float, down: float) -> tuple[int, int]:
        angle = tau * hour / _HOURS
        return (
            self.canvas.width // 2 + round(across * round(sin(angle), 6)),
            self.canvas.height // 2 - round(down * round(cos(angle), 6)),
        )

    def _on_face(self, hour: float, reach: float) -> tuple[int, int]:
        return self._point(hour, reach * self._face[0], reach * self._face[1])

    def pile(self, pile: int) -> Canvas:
        reach, height = pile != CENTRE, self.card[1]
        x, y = self._point(pile + 1, reach * self._across, reach * self._down)
        return self.canvas.part(x - self.pile_width // 2, y - height // 2, self.pile_width, height)

    def draw(self, view: View) -> None:
        across, down = (int(radius) for radius in self._face)
        x, y = self._on_face(0, 0)
        _draw_face(self.canvas.part(x - across, y - down, 2 * across + 1, 2 * down + 1))
        pointed = view.next_pile if view.kings_left else None
        if pointed is not None and pointed != CENTRE:
            for step in range(22):
                self.canvas.text(*self._on_face(pointed + 1, step / 30), "•", "accent")
        for pile in range(_HOURS):
            ink = "accent bold" if pile == pointed else "dim"
            x, y = self._on_face(pile + 1, _NUMERALS)
            self.canvas.text(x, y, str(pile + 1), ink, align="centre")
        for pile in range(PILES):
            top = next(reversed(view.face_up(pile)), None)
            area, look = self.pile(pile).hit_region(pile), _look(view, pile)
            _draw_pile(area, self.card[0], view.face_down(pile), top, look)


def _look(view: View, pile: int) -> Look:
    if pile == CENTRE and not view.kings_left:
        return "bad" if view.cards_left else "good"
    return "lit" if pile == view.next_pile else "plain"


def _draw_pile(canvas: Canvas, width: int, face_down: int, top: Card | None, look: Look) -> None:
    """The face-down cards peep out at the left of the last one to come here."""
    edges = face_down if top else face_down - 1
    x = (canvas.width - width - edges) // 2
    for card in range(face_down):
        back = canvas.part(x + card, 0, width, canvas.height)
        draw_back(back, look == "lit")
        if width < 5:
            for y in range(back.height):
                back.text(0, y, "│", "accent" if look == "lit" else "back_ink")
    if top:
        draw_card(canvas.part(x + edges, 0, width, canvas.height), FRENCH, top, look)


@cached_drawing
def _draw_face(canvas: Canvas) -> None:
    """An ellipse, in half rows. It is left out where the felt has no second shade."""
    palette = canvas.fill("felt").palette
    if palette.monochrome or palette.colour("shade") == palette.colour("felt"):
        return
    for y in range(canvas.height):
        heights = ((2 * y + half) / canvas.height - 1 for half in (0.5, 1.5))
        upper, lower = (canvas.width / 2 * sqrt(1 - height**2) for height in heights)
        for x in range(canvas.width):
            across = abs(x + 0.5 - canvas.width / 2)
            if across <= min(upper, lower):
                canvas.text(x, y, " ", ground="shade")
            elif not palette.ascii:
                canvas.text(x, y, _HALVES.get((across <= upper, across <= lower), " "), "shade")
