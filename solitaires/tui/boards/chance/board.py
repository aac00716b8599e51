"""The chance solitaire: four rows of places, the pile, the card in hand, and the chains."""

from functools import partial

from solitaires.core.cards import Card
from solitaires.core.errors import IllegalMove
from solitaires.games.chance.game import PLAY, Chance
from solitaires.games.chance.table import View
from solitaires.tui.boards.base import Board
from solitaires.tui.boards.chance.chains import draw_chains
from solitaires.tui.boards.chance.odds import draw_kings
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

_CHAIN_PACE = 0.07
_CHAIN_ROWS = 4


class ChanceBoard(Board[Chance, View]):
    def changed(self, forward: bool) -> None:
        if forward:
            self.stage.begin("turn", 0.07)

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
        for number, card in enumerate(view.dealt_pile, 1):
            label = "pile card" if view.pile and not view.hand else ""
            play = partial(self.play.move, PLAY + card)
            keys.append(Key(str(number), label, play, "Play that card of the pile", "1-4"))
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
        view, king = self.view, self.game.pack.ranks[-1].name
        if view.is_over:
            result = (
                "The cards marked × lay in each other's places." if view.misplaced else "You won!"
            )
            return f"{result} Enter deals again."
        if not view.dealt_pile:
            return "Every card must reach the place that bears its name. Space looks at the pile."
        if view.hand:
            card = view.pack.show(view.hand)
            return f"Space sends {card} home and takes up the card there, until a {king} comes."
        if view.pile:
            return "Play any pile card (1-4, or click): the order makes no difference."
        if view.misplaced:
            return "A card is out of place, so this deal is lost. f turns the rest, to show why."
        return "The pile is spent. Space turns the rest: each must be at home already."

    # Drawing

    def draw_figures(self, sheet: Sheet) -> None:
        draw_kings(sheet, self.game, self.view)

    def draw(self, canvas: Canvas) -> None:
        columns, rows = len(self.game.pack.ranks), len(self.view.rows)
        small = largest_size(
            (canvas.width + 1) // columns - 1, (canvas.height * 4 // 7 + 1) // 4 - 1
        )
        width, height = columns * (small[0] + 1) - 1, rows * (small[1] + 1) - 1
        room = canvas.height - height - _CHAIN_ROWS - 2 - (canvas.height > 18)
        big = largest_size((width - 4) // 5 - 1, min(room, 7))
        gap = min((room - big[1]) // 3, 1)
        lower = 1 + big[1] + _CHAIN_ROWS + 2 * gap
        spare = canvas.height - height - 1 - lower
        sheet = Sheet(canvas.centred(max(width, 47), canvas.height))
        sheet.take((spare + 1) // 2)
        self._draw_rows(sheet.take(height).centred(width, height), small)
        sheet.take(1 + gap)
        if not self.view.is_over:
            self._draw_held(sheet.take(1 + big[1]), big)
            sheet.take(gap)
        chains = sheet.take(sheet.room)
        inset = int(chains.width > canvas.width - 2)
        chains = chains.part(inset, 0, chains.width - inset, chains.height)
        draw_chains(Sheet(chains), self.game, self.view)

    def _draw_rows(self, canvas: Canvas, size: Size) -> None:
        view, pack = self.view, self.game.pack
        spent = view.dealt_pile and not view.pile
        wanted = (view.hand,) if view.hand else view.face_down[:1] if spent else view.pile
        for y, row in enumerate(view.rows):
            for x, place in enumerate(row):
                area = canvas.part(x * (size[0] + 1), y * (size[1] + 1), *size)
                area.spot(("place", place))
                if card := view.face_up.get(place):
                    draw_card(area, pack, card, self._look(place, card))
                    if card != place and size[0] < 5:
                        canvas.text(x * (size[0] + 1) + size[0], y * (size[1] + 1), "×", "bad bold")
                elif view.is_king(place):
                    draw_hollow(area, pack.show(place), place in wanted)
                else:
                    draw_named_back(area, pack.show(place), place in wanted)

    def _look(self, place: Card, card: Card) -> Look:
        if card != place:
            return "bad"
        return "good" if card in self.view.leftovers else "plain"

    def _draw_held(self, canvas: Canvas, size: Size) -> None:
        (width, height), view = size, self.view
        area = canvas.centred(5 * width + 7, canvas.height)
        area.text(0, 0, "the pile" if view.dealt_pile else "the pile, unseen", "dim")
        for slot in range(len(view.rows)):
            place = area.part(slot * (width + 1), 1, width, height)
            if not view.dealt_pile:
                draw_back(place.spot(("pile", "")), lit=True)
            elif (card := view.dealt_pile[slot]) in view.pile:
                draw_card(
                    place.spot(("pile", card)), view.pack, card, "dim" if view.hand else "plain"
                )
            else:
                draw_hollow(place)
        hand = area.part(area.width - width, 1, width, height)
        canvas.text((canvas.width + area.width - width) // 2, 0, "in hand", "dim", align="centre")
        draw_hollow(hand)
        if view.hand:
            hand.spot(("hand", view.hand))
            draw_card(turning(hand, self.stage.fraction("turn")), view.pack, view.hand, "lit")
