"""The stock in view: which of the cards already seen are within reach, and what changes that.

A card is *within reach* if drawing alone brings it to the top of the waste.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from solitaires.core.cards import Card, Deck
from solitaires.core.errors import IllegalMove
from solitaires.core.text import counted, listed
from solitaires.games.klondike.rules import DRAW, after, fits_column, is_next_up, show
from solitaires.games.klondike.steps import Line, draws_to_reach
from solitaires.games.klondike.table import UNSEEN, View
from solitaires.games.klondike.words import cards_text


class Shift(NamedTuple):
    """The cards that come within reach when another one leaves the stock, and those that go out."""

    gained: Deck = ()
    lost: Deck = ()


@lru_cache(maxsize=64)
def within_reach(view: View) -> Mapping[Card, int]:
    """Each seen card with the draws that it takes, nearest first. Those may pass unseen cards."""
    cards, drawn = view.waste + view.stock, len(view.waste)
    places = tuple(map(str, range(len(cards))))
    found = draws_to_reach(view.but(waste=places[:drawn], stock=places[drawn:]))
    return {cards[int(at)]: draws for at, draws in found.items() if cards[int(at)] != UNSEEN}


def can_be_played(view: View, card: Card) -> bool:
    """Once it is on top of the waste."""
    return is_next_up(view, card) or any(fits_column(card, column) for column in view.columns)


def draws_to(view: View, card: Card) -> Line:
    """Or why drawing does not bring it to the top of the waste."""
    if card in (reach := within_reach(view)):
        return (DRAW,) * reach[card]
    if card not in view.waste + view.stock:
        raise IllegalMove(f"{show(card)} is not among the cards that you have seen in the stock")
    if view.last_pass and card in view.waste:
        raise IllegalMove(f"{show(card)} is out of reach: this is the last pass")
    raise IllegalMove(f"{show(card)} is out of reach: it is drawn with another card on top of it")


def draws_through(view: View) -> Line:
    """To the end of this pass."""
    if not view.stock:
        raise IllegalMove("no card of the stock is left to draw in this pass")
    return (DRAW,) * -(-len(view.stock) // view.draw)


def shift_of(view: View, card: Card) -> Shift:
    """What drawing to a card and playing it would do."""
    drawn = after(view, draws_to(view, card))
    now, then = within_reach(view), within_reach(drawn.but(waste=drawn.waste[:-1]))
    others = [other for other in view.waste + view.stock if other != card]
    return Shift(
        tuple(other for other in others if other in then and other not in now),
        tuple(other for other in others if other in now and other not in then),
    )


# In words


def distance_words(view: View, card: Card) -> str:
    """'on top', '2 draws away', or under a limit '5 draws away, in the next pass'."""
    draws = draws_to(view, card)
    if not draws:
        return "on top"
    costs_a_pass = view.passes and after(view, draws).redeals > view.redeals
    return f"{counted(len(draws), 'draw')} away{', in the next pass' if costs_a_pass else ''}"


def shift_words(view: View, card: Card) -> str:
    def named(cards: Iterable[Card]) -> str:
        return listed([show(card) for card in cards], len(view.waste + view.stock))

    gained, lost = shift_of(view, card)
    effects = [f"bring {named(gained)} within reach"] if gained else []
    effects += [f"put {named(lost)} out of reach"] if lost else []
    effect = ", and ".join(effects) or "leave the same cards within reach"
    return f"{show(card)} is {distance_words(view, card)}. Playing it would {effect}."


def stock_lines(view: View) -> list[str]:
    """None before a card has been drawn."""
    cards = view.waste + view.stock
    if set(cards) <= {UNSEEN}:
        return []
    seen = view.waste if set(view.stock) == {UNSEEN} else cards
    turns = (cards_text(seen[at : at + view.draw]) for at in range(0, len(seen), view.draw))
    order = (", " if view.draw > 1 else " ").join(turns)
    unseen = f", then {len(cards) - len(seen)} unseen" if seen != cards else ""
    reach = tuple(within_reach(view))
    playable = [f"{show(c)}, {distance_words(view, c)}" for c in reach if can_be_played(view, c)]
    return [
        f"Waste and stock in order: {order}{unseen}.",
        f"Within reach: {cards_text(reach) or 'none'}. Playable: {'; '.join(playable) or 'none'}.",
    ]
