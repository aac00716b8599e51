"""From a view to a spot, and to worlds that agree with it."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from solitaires.games.klondike.learned.spot import TURNING, Spot, tidied, with_column
from solitaires.games.klondike.solver.cards import NO_CARD
from solitaires.games.klondike.solver.encoding import NUMBER, bits_of
from solitaires.games.klondike.solver.position import (
    Array,
    Position,
    face_down,
    height_weight,
)
from solitaires.games.klondike.solver.reach import BLIND, reach_from, terms_for
from solitaires.games.klondike.steps import anchors
from solitaires.games.klondike.table import UNSEEN, View

MOST_WORLDS = 600


class Seen(NamedTuple):
    spot: Spot
    stock: tuple[int, ...]  # the waste and then the stock, with NO_CARD for each unseen card

    @property
    def hidden(self) -> list[int]:
        """The face-down cards, if the whole stock has been seen."""
        return cards_in(face_down(self.spot.position))

    def moved_to(self, position: Position) -> "Seen":
        left = position.ordered | position.loose
        stock = tuple(card for card in self.stock if left >> card & 1)
        return Seen(tidied(Spot(position, self.spot.columns)), stock)


def cards_in(bits: int) -> list[int]:
    return [card for card in range(52) if bits >> card & 1]


def seen_of(view: View) -> Seen:
    """The view may be about to turn a card.

    Without a limit on passes, an unseen stock is taken as seen and turned over. With one, it is
    left out, and its cards count as face down.
    """
    blind, spare = view.passes and UNSEEN in view.stock, iter(view.unseen)
    cards = view.waste if blind else view.waste + view.stock
    terms = terms_for(view.draw, view.redeals_left) | BLIND * blind if view.passes else 0
    stock = bits_of(next(spare) if card == UNSEEN else card for card in cards)
    reach = reach_from(0 if UNSEEN in cards else len(view.waste), len(cards), terms)
    ordered, loose, reach = (0, stock, 1) if view.draw == 1 and not terms else (stock, 0, reach)
    columns = 0
    for index, (down, up) in enumerate(view.columns):
        turning = up == (UNSEEN,)
        top = NUMBER[up[0]] if up and not turning else TURNING
        columns = with_column(columns, index, top, len(down) + turning)
    face_up = _bits(card for column in view.columns for card in column.up)
    fixed = _bits(anchors(view))
    heights = sum(height_weight(NUMBER[card]) for card in view.founded)
    position = Position(face_up, fixed, bits_of(view.founded), ordered, loose, reach, heights)
    return Seen(tidied(Spot(position, columns)), tuple(NUMBER.get(c, NO_CARD) for c in cards))


def _bits(cards: Iterable[str]) -> int:
    return bits_of(card for card in cards if card != UNSEEN)


def rotations(seen: Seen, shuffles: int) -> Array:
    """Worlds for a known stock: every rotation of some shuffles, so each card lies everywhere."""
    hidden = seen.hidden
    places = np.arange(len(hidden))
    orders = _shuffled(hidden, shuffles)[:, (places[:, None] + places) % len(hidden)]
    worlds = np.empty((shuffles * len(hidden), len(seen.stock) + len(hidden)), np.int64)
    worlds[:, : len(seen.stock)] = seen.stock
    worlds[:, len(seen.stock) :] = orders.reshape(-1, len(hidden))
    return worlds


def stock_orders(view: View, seen: Seen, count: int) -> Array:
    """Worlds for a stock that is partly unseen."""
    worlds = np.tile(np.array(seen.stock, np.int64), (count, 1))
    missing = seen.stock.count(NO_CARD)
    worlds[:, -missing:] = _shuffled([NUMBER[card] for card in view.unseen], count)[:, :missing]
    return worlds


def _shuffled(cards: list[int], count: int) -> Array:
    """The same cards always get the same shuffles, so that a figure moves only for a reason."""
    return np.array(cards, np.int64)[_lots()[:count, cards].argsort(axis=1)]


@cache
def _lots() -> Array:
    return np.random.RandomState(0).randint(1 << 30, size=(MOST_WORLDS, 52)).astype(np.int64)
