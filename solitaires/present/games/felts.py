"""The tables of the four games without choices, as a pupil's page shows them. Each needs a view."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from solitaires.core.cards import FRENCH, Card
from solitaires.counting.patterns import HAND
from solitaires.games.chance import table as chance
from solitaires.games.chance.game import Chance
from solitaires.games.clock import game as clock
from solitaires.games.frustration import table as frustration
from solitaires.games.frustration.game import Frustration
from solitaires.games.klondike import inspection
from solitaires.present.felt import CardFace, Felt, Group, Look, Slot, card_words, face_of, face_up

_COLUMNS, _ROWS = 13, 4


def _lit(is_lit: object) -> Look:
    return "lit" if is_lit else "plain"


def _frustration(game: Frustration, view: frustration.View) -> Felt:
    pack, turned, total = game.pack, len(view.turned), len(game.call_order)
    goes_on, left = bool(game.moves(view)), game.cards_left(view)

    def slot(number: int) -> Slot:
        call = game.call(number)
        if number > turned:
            look = _lit(goes_on and number == turned + 1)
            return Slot(f"to be called {call.name}", name=CardFace(call.sign, ""), look=look)
        if number in view.matches:
            return face_up(pack, view.turned[number - 1], "bad", f", caught by {call.name}")
        return face_up(pack, view.turned[number - 1], more=f", safe from {call.name}")

    deck = Slot(f"{left} cards left", face_down=min(left, 3), caption=f"{left} left")
    last = replace(slot(turned), caption=f"on “{game.call(turned).name}”") if turned else None
    groups = [Group("The deck and the last card", "hand", [deck, last or Slot("no card yet")])]
    ranks = len(game.called_ranks)
    columns = ranks if 4 <= ranks < _COLUMNS else _COLUMNS
    first_row = max(min(turned, total - 1) // columns + 1 - _ROWS, 0)
    for start in range(first_row * columns, total, columns)[:_ROWS]:
        end = min(start + columns, total)
        slots = [slot(number + 1) for number in range(start, end)]
        groups.append(Group(f"Cards {start + 1} to {end}", "row", slots, max(columns, 12)))
    move = f"Call “{game.call(turned + 1).name}” and turn" if goes_on else ""
    tip = f"You win if no card {'is near' if game.band else 'matches'} its call."
    rules = [game.rules[0], *game.rules[2:] * bool(game.band or game.jokers)]
    return Felt(groups, move, tip, rules)


def _chance(game: Chance, view: chance.View) -> Felt:
    pack = view.pack
    sent = view.hand or next(iter(view.pile), None)  # the card that goes home next
    wanted = sent or next(iter(view.face_down if view.dealt_pile else ()), None)

    def place(home: Card) -> Slot:
        whose = f"the place of the {card_words(pack, home)}"
        if not (card := view.face_up.get(home)):
            backs, look = int(not view.is_king(home)), _lit(home == wanted)
            words = f"{'face down' if backs else 'empty'}, {whose}"
            return Slot(words, None, backs, face_of(pack, home), look)
        if card != home:
            return face_up(pack, card, "bad", f", wrongly in {whose}")
        return face_up(pack, card, "good" if card in view.leftovers else "plain", ", home")

    def held(card: Card | None, caption: str) -> Slot:
        if card is None:
            return Slot(f"{caption}: empty", caption=caption)
        return face_up(pack, card, _lit(card == sent), f", {caption}", caption)

    groups = [
        Group(pack.suit_of(row[0]).name, "row", [place(home) for home in row], max(len(row), 12))
        for row in view.rows
    ]
    pile = [held(card if card in view.pile else None, "pile") for card in view.dealt_pile]
    pile = pile or [Slot("face down", face_down=1, look="lit", caption="pile")] * view.suits
    if not view.is_over:
        groups.append(Group("Your pile and your hand", "hand", [*pile, held(view.hand, "in hand")]))
    king = "a king" if view.deck == "french" else "a 12"
    if not view.dealt_pile:
        move, tip = "Look at your pile", "To win, get each card to its own place."
    elif sent:
        move = f"Send {pack.show(sent)} home"
        tip = f"Each card frees another, until {king} comes."
    else:
        move, tip = "Turn the next card", "The rest must be at home already."
    return Felt(groups, move, tip, game.rules)


def _clock(game: clock.Clock, view: clock.View) -> Felt:
    def slot(pile: int) -> Slot:
        up, down = view.face_up(pile), view.face_down(pile)
        look = _lit(pile == view.next_pile)
        if pile == clock.CENTRE and not view.kings_left:
            look = "bad" if view.cards_left else "good"
        words = ", ".join(
            [f"{clock.pile_words(pile)}: {down} face down", *(card_words(FRENCH, c) for c in up)]
        )
        face = face_of(FRENCH, up[-1]) if up else None
        caption = f"{len(up)} of 4 kings" if pile == clock.CENTRE else ""
        return Slot(words, face, down, CardFace(FRENCH.ranks[pile].sign, ""), look, caption)

    dial = Group("The dial", "dial", [slot(pile) for pile in range(clock.PILES)])
    tip = "You win if the fourth king comes last."
    return Felt([dial], f"Turn from {view.source}", tip, game.rules)


def _inspection(game: inspection.Inspection, view: inspection.View) -> Felt:
    cards = view.up_cards
    slots = [
        replace(face_up(FRENCH, cards[n]), face_down=n)
        if n < len(cards)
        else Slot("face down", face_down=n + 1, look=_lit(n == len(cards)))
        for n in range(HAND)
    ]
    tip = "There is nothing to win: just see how rare the seven cards are."
    groups = [Group("The seven columns", "row", slots, HAND)]
    return Felt(groups, "Turn the next card", tip, game.rules)


FELTS: dict[str, Callable[[Any, Any], Felt]] = {
    Frustration.name: _frustration,
    Chance.name: _chance,
    clock.Clock.name: _clock,
    inspection.Inspection.name: _inspection,
}
