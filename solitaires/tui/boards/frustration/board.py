"""Frustration: the deck, the call, and every card turned so far in the place of its call."""

from solitaires.core.figures import Exact, Figures
from solitaires.core.text import counted
from solitaires.games.frustration.game import Frustration
from solitaires.games.frustration.table import View
from solitaires.games.frustration.words import match_words
from solitaires.games.prospects import how_many_deals
from solitaires.tui.boards.base import Board, Ending, Stage
from solitaires.tui.boards.frustration.felt import Felt
from solitaires.tui.boards.frustration.odds import draw_deal_among_all, draw_laws
from solitaires.tui.boards.frustration.run import Run
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key

_OVER_THE_PILES = 0.07


class FrustrationBoard(Board[Frustration, View]):
    def __init__(self, stage: Stage[Frustration, View]) -> None:
        super().__init__(stage)
        self._run = Run()
        self._at_start: Figures = {}

    def changed(self, forward: bool) -> None:
        self._run.note(self.now)

    def _start_figures(self) -> Figures:
        """The same for every deal; slow ones are kept if they came before the first card."""
        if not self.view.turned:
            self._at_start = self._at_start | self.figures
        elif not self._at_start:
            self._at_start = self.game.odds()
        return self._at_start

    # Keys

    def keys(self) -> list[Key]:
        until_won = Key(
            "W", "until I win", self.play.deal_until_won, "Deal and play until a game is won"
        )
        if self._can_play_on:
            count = Key("m", "count matches", self._play_on, "Play on, to count the deal's matches")
            return [Key("n", "new", self.play.deal_again), count, until_won]
        turn = Key("space", "turn", self.play.step, "Turn the next card")
        auto = Key("a", "auto", self.play.auto_play, "Turn the cards by themselves")
        return [turn, auto, until_won] if self.game.moves(self.view) else [until_won]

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

    def ending(self) -> Ending | None:
        game, view = self.game, self.view
        if game.moves(view):
            return None
        place = 1 if Felt(game, view).shows_piles else _OVER_THE_PILES
        if not view.matches:
            cards = counted(len(view.turned), "card")
            rarity = self._rarity("do that", len(view.turned))
            return Ending("You won!", f"{cards}, and not one match.\n{rarity}", True, place=place)
        lost_at = view.matches[0]
        if game.play_on:
            result = f"This deal had {counted(len(view.matches), 'match', 'matches')}"
            return Ending(result, self._match_rarity(), place=place)
        presses = (("enter", "new deal"), ("m", "count matches"), ("v", "review"))
        result = f"Lost at card {lost_at:,}" if game.cards_left(view) else "Lost at the last card"
        fact = f"{match_words(game, view, lost_at)}.\n{self._rarity('get this far', lost_at - 1)}"
        return Ending(result, fact, presses=presses, place=place)

    def _rarity(self, verb: str, passed: int) -> str:
        """Of getting past so many cards; empty if that is hidden, or not yet counted."""
        if self.odds_hidden or not passed:
            return ""
        chance, win = self.game.chance_to_pass(passed), self._start_figures().get("win")
        if passed == len(self.game.call_order) and isinstance(win, Exact):
            chance = win.ratio
        return "" if not chance else how_many_deals(chance, verb)

    def _match_rarity(self) -> str:
        count = len(self.view.matches)
        rarity = self.game.match_rarity(count, self._start_figures())
        if not rarity or self.odds_hidden:
            return f"The first was card {self.view.matches[0]:,}."
        if count == 1:
            return f"A near miss.\n{how_many_deals(rarity[0], 'have just one')}"
        return how_many_deals(rarity[1], "have that many or more")

    def panel_width(self, window_width: int) -> int:
        return super().panel_width(window_width) - 1  # a margin beside thirteen cards

    def draw_hopes(self, sheet: Sheet) -> None:
        if self.view.matches and self.game.moves(self.view):
            sheet.heading("Playing on")
            sheet.row("matches so far", f"{len(self.view.matches):,}", label_ink="text")
        super().draw_hopes(sheet)

    def draw_figures(self, sheet: Sheet) -> None:
        view = self.view
        passed = view.matches[0] - 1 if view.matches else len(view.turned)
        aim = passed or len(self.game.call_order)
        verb = "are won" if aim == len(self.game.call_order) else f"get past card {aim:,}"
        on_the_card = not (self.game.moves(view) or self.game.play_on) and passed
        if not on_the_card and (rarity := self._rarity(verb, aim)):
            sheet.heading("How rare is this?" if passed else "How rare is a win?")
            sheet.note(rarity, "text", rows=2)
        if self.now.live:
            win = self._start_figures().get("win")
            self._run.draw(sheet, win.ratio if isinstance(win, Exact) else None)

    def draw_more(self, sheet: Sheet) -> None:
        if self.game.cards_left(self.view):
            draw_laws(sheet, self.game, self.view, self.figures)
        else:
            draw_deal_among_all(sheet, self._start_figures(), len(self.view.matches))
