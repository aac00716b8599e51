"""Klondike's board for a game that is played elsewhere. It shows cards while they are typed."""

from solitaires.core.cards import Deck
from solitaires.games.klondike.outside.gaps import is_stuck
from solitaires.games.klondike.outside.telling import is_waiting, placed
from solitaires.games.klondike.table import View
from solitaires.tui.boards.base import Ending
from solitaires.tui.boards.klondike.board import KlondikeBoard
from solitaires.tui.boards.klondike.felt import Marks
from solitaires.tui.drawing.canvas import Canvas

_PRESSES = (("u", "undo"), ("n", "new game"))


class OutsideBoard(KlondikeBoard):
    typed: Deck = ()  # a card, or UNSEEN, for each place that waits for one

    @property
    def view(self) -> View:
        return placed(self.now.view, self.typed) if self.typed else self.now.view

    def tip(self) -> str:
        if self._held:
            return self._held_words(self._run)
        return "Enter picks up and puts down. Esc goes back to the hint." if self._cursor else ""

    def ending(self) -> Ending | None:
        view = self.now.view
        if view.won:
            return Ending("You won!", "All 52 cards are home.", True, _PRESSES, place=0.6)
        if is_stuck(view):
            fact = f"You got {sum(view.foundations)} of 52 cards to the foundations."
            return Ending("No useful move is left", fact, presses=_PRESSES, gives_way=True)
        return None

    def _marks(self, canvas: Canvas) -> Marks:
        if is_waiting(self.now.view):
            return Marks()
        if self._cursor and not self._held:  # the hint is always there, and would hide it
            return Marks(cursor=self._cursor)
        return super()._marks(canvas)
