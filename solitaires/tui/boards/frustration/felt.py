"""Frustration's felt: the deck, the last card and the call, over a place for every call."""

from dataclasses import dataclass

from solitaires.games.frustration.game import Frustration
from solitaires.games.frustration.table import View
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.cards import (
    Look,
    Size,
    draw_card,
    draw_hollow,
    draw_named_back,
    largest_size,
)

_COLUMNS, _ROWS = 13, 4
_WORDS_WIDTH = 20


@dataclass(frozen=True)
class Felt:
    game: Frustration
    view: View

    @property
    def _columns(self) -> int:
        ranks = len(self.game.called_ranks)
        return ranks if 4 <= ranks < _COLUMNS else _COLUMNS

    @property
    def shows_piles(self) -> bool:
        """The ending card lies on the two lower rows while they are empty, or else here."""
        return bool(self.game.moves(self.view)) or len(self.view.turned) <= 2 * self._columns

    def draw(self, canvas: Canvas) -> None:
        width, height = largest_size((canvas.width - 1) // _COLUMNS - 1, (canvas.height - 6) // 7)
        small = (width, height)
        track_height = _ROWS * (height + 1) - 1
        big = largest_size(canvas.width // 4, min(canvas.height - track_height - 3, 11))
        gap = 1 + (canvas.height >= 30)
        area = canvas.centred(canvas.width, big[1] + gap + track_height)
        if self.shows_piles:
            self._draw_piles(area.part(0, 0, area.width, big[1]), big)
        track = area.part(0, big[1] + gap, area.width, track_height)
        self._draw_track(track.centred(self._columns * (width + 1) - 1, track_height), small)

    def _draw_piles(self, canvas: Canvas, size: Size) -> None:
        (width, height), turned = size, self.view.turned
        area = canvas.centred(2 * width + 5 + _WORDS_WIDTH, height)
        deck = area.part(0, 0, width, height).hit_region("deck")
        pile = area.part(width + 2, 0, width, height).hit_region("pile")
        if left := self.game.cards_left(self.view):
            draw_named_back(deck, f"{left:,}")
        else:
            draw_hollow(deck)
        if turned:
            draw_card(pile, self.game.pack, turned[-1], self._look(len(turned)))
        else:
            draw_hollow(pile)
        self._draw_calls(area.part(2 * width + 5, (height - 5) // 2, _WORDS_WIDTH, 5))

    def _draw_calls(self, canvas: Canvas) -> None:
        turned = len(self.view.turned)
        if turned:
            verdict = ("× a match", "bad") if turned in self.view.matches else ("✓ safe", "good")
            canvas.spans(0, 0, [("You called ", "dim"), (self.game.call(turned).name, "text")])
            canvas.text(0, 1, *verdict)
        if self.game.moves(self.view):
            call = self.game.call(turned + 1)
            number = f" ({call.sign})" if self.game.deck != "french" else ""
            canvas.text(0, 3, "Next call" if turned else "First call", "dim")
            canvas.text(0, 4, call.name.upper() + number, "accent bold")

    def _look(self, number: int) -> Look:
        return "bad" if number in self.view.matches else "plain"

    def _draw_track(self, canvas: Canvas, size: Size) -> None:
        """Of a long deck, the four rows that end with the next call's."""
        game, columns, (width, height) = self.game, self._columns, size
        turned, total = len(self.view.turned), len(game.call_order)
        first = max(min(turned, total - 1) // columns + 1 - _ROWS, 0) * columns
        for index in range(first, min(first + _ROWS * columns, total)):
            row, column = divmod(index - first, columns)
            x, y = column * (width + 1), row * (height + 1)
            if index < turned:
                look = self._look(index + 1)
                draw_card(canvas.part(x, y, *size), game.pack, self.view.turned[index], look)
                if look == "bad" and width < 5:
                    canvas.text(x + width // 2, y + height, "×", "bad bold")
            elif index == turned and game.moves(self.view):
                draw_named_back(canvas.part(x, y, *size), game.call(index + 1).sign, lit=True)
            else:
                sign = game.call(index + 1).sign
                canvas.text(x + width // 2, y + (height - 1) // 2, sign, "faint", align="centre")
