"""The chance solitaire: its keys, its words and its ending."""

from functools import partial

from solitaires.core.errors import IllegalMove
from solitaires.core.text import listed
from solitaires.games.chance.game import PLAY, Chance
from solitaires.games.chance.table import View
from solitaires.games.prospects import how_many_deals
from solitaires.tui.boards.base import Board, Ending
from solitaires.tui.boards.chance.felt import draw_felt
from solitaires.tui.boards.chance.odds import draw_chains, draw_kings
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key

_CHAIN_PACE = 0.07
_MOST_NAMED = 5  # cards out of place


class ChanceBoard(Board[Chance, View]):
    # Playing

    def keys(self) -> list[Key]:
        view = self.view
        if view.is_over:
            return []
        if not view.dealt_pile:
            return [Key("space", "look at the pile", self.play.step, "Look at the pile")]
        rest = "follow chain" if view.hand or view.pile else "turn the rest"
        keys = [
            Key("space", "next", self.play.step, "The next card"),
            Key("f", rest, self._follow, "Follow the chain to its end, or turn the rest over"),
        ]
        sign = f"1-{view.suits}"
        for number, card in enumerate(view.dealt_pile, 1):
            label = "pile card" if view.pile and not view.hand else ""
            play = partial(self.play.move, PLAY + card)
            keys.append(Key(str(number), label, play, "Play that card of the pile", sign))
        return keys

    def _follow(self) -> None:
        def goes_on() -> bool:
            return bool(self.view.hand or self.view.leftovers)

        if self.stage.animated():
            self.play.auto_play(goes_on, _CHAIN_PACE)
            return
        while self.play.step() and goes_on():
            pass

    def click(self, target: object, double: bool) -> None:
        view = self.view
        if not isinstance(target, tuple) or view.is_over:
            return
        _, card = target
        if not view.dealt_pile:
            self.play.move("look")
        elif card in view.pile:
            self.play.move(PLAY + card)
        elif card == view.hand or (card in view.face_down and not view.hand):
            self.play.move("turn")
        elif view.hand and not double:
            raise IllegalMove(f"{view.pack.show(view.hand)} goes in its own place, which is lit")

    def drop(self, source: object, target: object) -> None:
        match source, target:
            case ("pile" | "hand", str(card)), ("place", place) if card:
                if card != place:
                    raise IllegalMove(f"{self.game.pack.show(card)} can go only in its own place")
                self.click(source, double=False)

    def tip(self) -> str:
        view = self.view
        king = "a king" if view.deck == "french" else "a king (12)"
        if view.is_over:
            return "Enter deals again; w shows every chain."
        if not view.dealt_pile:
            return "To win, get each card to the place marked for it. Space looks at your pile."
        if view.hand:
            card = view.pack.show(view.hand)
            return f"Space sends {card} home and takes up the card there, until {king} comes."
        if view.pile:
            return f"Play any pile card (1-{view.suits}, or click): the order makes no difference."
        if view.misplaced:
            return "A card is out of place, so this deal is lost. f turns the rest, to show why."
        return "The pile is spent. Space turns the rest: each must be at home already."

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        draw_felt(canvas, self.view)

    def ending(self) -> Ending | None:
        view = self.view
        if not view.is_over:
            return None
        if wrong := [view.pack.show(card) for card in view.misplaced]:
            cards = listed(wrong) if len(wrong) <= _MOST_NAMED else "The cards marked ×"
            fact = f"{cards} lay in each other's places, where no chain could reach them."
            return Ending(f"Lost, with {len(wrong)} cards out of place", fact)
        chance = self.game.feats(view)[0].chance
        rarity = "" if self.odds_hidden else how_many_deals(chance, "are won")
        return Ending("You won!", f"Every card is home.\n{rarity}", won=True)

    def panel_width(self, window_width: int) -> int:
        return super().panel_width(window_width) - 1  # a margin beside thirteen cards

    def draw_hopes(self, sheet: Sheet) -> None:
        if self.view.dealt_pile:
            super().draw_hopes(sheet)
            return
        sheet.heading("If the pile has", "chance")
        for words, value in self.game.prospects(self.view, self.figures):
            sheet.row(words, value, "text bold", "text")

    def draw_figures(self, sheet: Sheet) -> None:
        draw_kings(sheet, self.view)

    def draw_more(self, sheet: Sheet) -> None:
        draw_chains(sheet, self.view)
