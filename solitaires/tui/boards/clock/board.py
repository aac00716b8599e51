"""Clock: twelve piles round a dial, the kings in the centre, and a hand that shows the way."""

from solitaires.core.cards import FRENCH
from solitaires.core.errors import IllegalMove
from solitaires.core.text import counted
from solitaires.games.clock.game import Clock
from solitaires.games.clock.table import CENTRE, DEPTH, View
from solitaires.games.prospects import how_many_deals
from solitaires.tui.boards.base import Board, Ending
from solitaires.tui.boards.clock.dial import Dial
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.cards import draw_back, draw_card, largest_size
from solitaires.tui.drawing.sheet import Sheet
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
            raise IllegalMove(f"the next card comes from {self._source()}")

    def _source(self) -> str:
        pile = self.view.next_pile
        return "the centre" if pile == CENTRE else f"{pile + 1} o'clock"

    def tip(self) -> str:
        if self.view.kings_left:
            return f"Space turns a card from {self._source()}. An early fourth king loses."
        return "Enter deals again."

    def draw(self, canvas: Canvas) -> None:
        """At the end the dial draws back, to leave room for the ending card."""
        rows = canvas.height if self.view.kings_left else canvas.height - _ENDING_ROWS
        Dial(canvas.hit_region("dial").part(0, 0, canvas.width, max(rows, _LEAST_DIAL))).draw(
            self.view
        )

    def ending(self) -> Ending | None:
        left = self.view.cards_left
        if self.view.kings_left:
            return None
        rarity = "" if self.odds_hidden else self._rarity()
        if not left:
            return Ending("You won!", f"The fourth king was the very last card.\n{rarity}", True)
        fact = f"The fourth king came with {counted(left, 'card')} to go.\n{rarity}"
        return Ending(f"Lost at card {len(self.view.turned)}", fact)

    def _rarity(self) -> str:
        view = self.view
        verb = "get this far" if view.cards_left else "are won"
        return how_many_deals(self.game.chance_to_reach(len(view.turned)), verb)

    def draw_figures(self, sheet: Sheet) -> None:
        kings = self.view.face_up(CENTRE)
        sheet.heading("The four kings")
        width, height = largest_size((sheet.width + 1) // DEPTH - 1, 5 if sheet.roomy else 3)
        row = sheet.take(height).centred(DEPTH * (width + 1) - 1, height)
        for number in range(DEPTH):
            place = row.part(number * (width + 1), 0, width, height)
            if number < len(kings):
                draw_card(place, FRENCH, kings[number])
            else:
                draw_back(place)
        if self.view.turned and self.view.kings_left:  # the ending's card says it then
            sheet.heading("How rare is this?")
            sheet.note(self._rarity(), "text", rows=2)

    def draw_more(self, sheet: Sheet) -> None:
        sheet.heading("Still face down")
        sheet.row("kings", str(self.view.kings_left))
        sheet.row("all cards", str(self.view.cards_left))
        sheet.take(1)
        sheet.note("You win if the last card is a king, so your chance is the kings' share.")
