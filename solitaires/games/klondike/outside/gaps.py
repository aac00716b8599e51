"""Gaps: unseen cards in the waste, or in a stock of which other cards are known."""

from collections.abc import Iterable
from dataclasses import replace

from solitaires.core.cards import Card, Deck
from solitaires.games.klondike import assist
from solitaires.games.klondike.outside.telling import is_waiting
from solitaires.games.klondike.rules import DRAW, apply
from solitaires.games.klondike.steps import Line
from solitaires.games.klondike.table import UNSEEN, View


def has_gaps(view: View) -> bool:
    return UNSEEN in view.waste or (UNSEEN in view.stock and set(view.stock) != {UNSEEN})


def filled_in(view: View, cards: Iterable[Card]) -> View:
    """A stock that is wholly unseen stays so."""
    supply = iter(cards)

    def fill(pile: Deck) -> Deck:
        return tuple(next(supply) if card == UNSEEN else card for card in pile)

    stock = view.stock if set(view.stock) == {UNSEEN} else fill(view.stock)
    return replace(view, waste=fill(view.waste), stock=stock, deal=())


def look_line(view: View) -> Line:
    """The draws that bring an unseen card to the top of the waste; none if drawing never does."""
    table, line = view, []
    while table.can_draw and table.redeals < view.redeals + 2:
        line.append(DRAW)
        if is_waiting(table := apply(table, DRAW)):
            return tuple(line)
    return ()


def is_stuck(view: View) -> bool:
    """Gaps that drawing cannot reach make no difference, so any cards will do for them."""
    if is_waiting(view) or (has_gaps(view) and look_line(view)):
        return False
    return assist.is_stuck(filled_in(view, view.unseen))
