"""The chance solitaire's board: a row of places for each suit, the pile, and the card in hand."""

from functools import partial

from solitaires.core.cards import Card
from solitaires.core.errors import IllegalMove
from solitaires.games.chance.game import PLAY, Chance
from solitaires.games.chance.table import View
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
    paper,
    suit_ink,
)
from solitaires.tui.keys import Key

_CHAIN_PACE = 0.07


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

        if self.host.animated():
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

    def panel_width(self, window_width: int) -> int:
        return super().panel_width(window_width) - 1  # a margin beside thirteen cards


_SPANISH_SUITS = {"oros": "coins", "copas": "cups", "espadas": "swords", "bastos": "clubs"}
_ARROW = " → "


def draw_felt(canvas: Canvas, view: View) -> None:
    """What lies under the rows gives way to the ending card."""
    columns, rows = len(view.pack.ranks), len(view.rows)
    tallest = (canvas.height * 4 // 7 + 1) // rows - 1
    small = largest_size((canvas.width - 1) // columns - 1, min(tallest, 9))
    width, height = columns * (small[0] + 1) - 1, rows * (small[1] + 1) - 1
    big = largest_size(max((width - 4) // 5 - 1, small[0]), min(canvas.height - height - 6, 9))
    gap = 1 + (canvas.height >= 30)
    area = canvas.centred(canvas.width, height + big[1] + 2 + 2 * gap)
    _draw_rows(area.part(0, 0, area.width, height).centred(width, height), view, small)
    if view.is_over:
        return
    _draw_held(area.part(0, height + gap, area.width, 1 + big[1]), view, big)
    foot = area.part(1, area.height - 1, area.width - 2, 1)
    if view.deck != "french":
        _draw_suit_names(foot, view)
    elif view.chains:
        _draw_chain(foot, view)


def _draw_rows(canvas: Canvas, view: View, size: Size) -> None:
    pack, (width, height) = view.pack, size
    spent = view.dealt_pile and not view.pile
    wanted = (view.hand,) if view.hand else view.face_down[:1] if spent else view.pile
    for y, row in enumerate(view.rows):
        for x, place in enumerate(row):
            area = canvas.part(x * (width + 1), y * (height + 1), *size)
            area.hit_region(("place", place))
            if card := view.face_up.get(place):
                draw_card(area, pack, card, _look(view, place, card))
                if card != place and width < 5:
                    canvas.text(x * (width + 1) + width, y * (height + 1), "×", "bad bold")
            else:
                _draw_place(area, view, place, place in wanted)


def _draw_place(canvas: Canvas, view: View, place: Card, lit: bool) -> None:
    """It bears the name of its card, laid out as on that card's face."""
    rank, suit = view.pack.rank_of(place).sign, view.pack.suit_of(place).sign
    name = rank if canvas.height == 2 else rank + suit
    if view.is_king(place):
        draw_hollow(canvas, name, lit)
        ink = "accent" if lit else "dim"
    else:
        draw_named_back(canvas, name, lit)
        ink = "on_accent" if lit else "paper_dim"
    if canvas.height == 2:
        canvas.line(1, suit, ink, "centre")


def _look(view: View, place: Card, card: Card) -> Look:
    if card != place:
        return "bad"
    return "good" if card in view.leftovers else "plain"


def _draw_held(canvas: Canvas, view: View, size: Size) -> None:
    (width, height), pile = size, view.pile
    area = canvas.centred((view.suits + 1) * (width + 1) + 2, canvas.height)
    area.text(0, 0, "your pile", "dim")
    for slot in range(len(view.rows)):
        place = area.part(slot * (width + 1), 1, width, height)
        if not view.dealt_pile:
            draw_back(place.hit_region(("pile", "")), lit=True)
        elif (card := view.dealt_pile[slot]) in pile:
            place.hit_region(("pile", card))
            draw_card(place, view.pack, card, "dim" if view.hand else "plain")
        else:
            draw_hollow(place)
    hand = area.part(area.width - width, 1, width, height)
    canvas.text((canvas.width + area.width - width) // 2, 0, "in hand", "dim", align="centre")
    if view.hand:
        draw_card(hand.hit_region(("hand", view.hand)), view.pack, view.hand, "lit")
    else:
        draw_hollow(hand)


def _draw_chain(row: Canvas, view: View) -> None:
    """The newest links of the last chain."""
    names = [view.pack.show(card) for card in view.chains[-1]]
    most = row.width // (3 + len(_ARROW))
    shown = names if len(names) <= most else ["", *names[-most:]]
    row.line(0, _ARROW.join(shown).strip(), "dim", "centre")


def _draw_suit_names(row: Canvas, view: View) -> None:
    kings = [places[-1] for places in view.rows]
    names = [_SPANISH_SUITS[view.pack.suit_of(king).name] for king in kings]
    x = (row.width - sum(len(name) + 6 for name in names) + 2) // 2
    for king, name in zip(kings, names, strict=True):
        ink = suit_ink(row.palette, view.pack, king)
        x = row.text(x, 0, f" {view.pack.suit_of(king).sign} ", f"{ink} bold", paper("plain"))
        x = row.text(x + 1, 0, name, "dim") + 2
