"""Frustration's board: the deck, the last card and the call, over a place for every call."""

from dataclasses import replace

from msgspec import Struct

from solitaires.games.frustration.game import Frustration
from solitaires.games.frustration.table import View
from solitaires.tui.boards.base import Board, EndingCard
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.cards import (
    Look,
    Size,
    draw_card,
    draw_hollow,
    draw_named_back,
    largest_size,
)
from solitaires.tui.keys import Key

_OVER_THE_PILES = 0.07  # of the felt's height
_AFTER_A_LOSS = (("enter", "new deal"), ("m", "count matches"), ("v", "review"))


class FrustrationBoard(Board[Frustration, View]):
    def keys(self) -> list[Key]:
        until_won = Key("W", "until I win", self.play.deal_until_won, "Deal and play until a win")
        if self._can_play_on:
            count = Key("m", "count matches", self._play_on, "Play on, to count the deal's matches")
            return [Key("n", "new", self.play.deal_again), count, until_won]
        turn = Key("space", "turn", self.play.step, "Turn the next card")
        auto = Key("a", "auto", self.play.auto_play, "Turn the cards by themselves")
        if not self.game.moves(self.view):
            return [until_won]
        return [turn, auto, replace(until_won, label="") if self.view.turned else until_won]

    @property
    def _can_play_on(self) -> bool:
        return bool(self.view.matches and self.game.cards_left(self.view) and not self.game.play_on)

    def click(self, target: object, double: bool) -> None:
        if target and not self.play.step() and not double:
            self.play.deal_again()

    def _play_on(self) -> None:
        self.play.vary(play_on=True)
        self.play.auto_play(pace=0.04)

    def tip(self) -> str:
        if not self.game.moves(self.view):
            return "Enter deals again. W keeps dealing until a game is won."
        call = self.game.call(len(self.view.turned) + 1).name
        loses = "is near" if self.game.band else "matches"
        if self.view.matches:
            return f"Space turns a card as you call “{call}”, to count the deal's matches."
        return f"Space turns a card as you call “{call}”. You win if no card {loses} its call."

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        Felt(self.game, self.view).draw(canvas)

    def ending_card(self) -> EndingCard:
        card = EndingCard(place=1 if Felt(self.game, self.view).shows_piles else _OVER_THE_PILES)
        return card._replace(presses=_AFTER_A_LOSS) if self._can_play_on else card

    def panel_width(self, window_width: int) -> int:
        return super().panel_width(window_width) - 1  # a margin beside thirteen cards


_COLUMNS, _ROWS = 13, 4
_WORDS_WIDTH = 20


class Felt(Struct, frozen=True):
    game: Frustration
    view: View

    @property
    def _columns(self) -> int:
        ranks = len(self.game.called_ranks)
        return ranks if 4 <= ranks < _COLUMNS else _COLUMNS

    @property
    def shows_piles(self) -> bool:
        """The ending takes their place, once the two lower rows are no longer free for it."""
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
