"""From a view to an information state, and to worlds: arrangements of its unseen cards."""

from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from solitaires.games.klondike.evaluator.info_state import (
    TURNING,
    InfoState,
    canonical,
    with_column,
)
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


class Observation(NamedTuple):
    """An information state, with the order of its stock."""

    info: InfoState
    stock: tuple[int, ...]  # the waste and then the stock, with NO_CARD for each unseen card

    @property
    def hidden(self) -> list[int]:
        """Every unseen card."""
        position = self.info.position
        cards = face_down(position) | position.ordered | position.loose
        return cards_in(cards & ~sum(1 << card for card in self.stock if card != NO_CARD))

    def moved_to(self, position: Position) -> "Observation":
        left = position.ordered | position.loose
        stock = tuple(card for card in self.stock if left >> card & 1)
        return Observation(canonical(InfoState(position, self.info.columns)), stock)


def cards_in(bits: int) -> list[int]:
    return [card for card in range(52) if bits >> card & 1]


def observe(view: View, drawn: int | None = None) -> Observation:
    """The view may be about to turn a card.

    Without a limit on passes, an unseen stock is taken as seen and turned over. With one, it is
    left out, and its cards count as face down. `drawn` stands in for the size of the waste.
    """
    blind, spare = view.passes and UNSEEN in view.stock, iter(view.unseen)
    cards = view.waste if blind else view.waste + view.stock
    terms = terms_for(view.draw, view.redeals_left) | BLIND * blind if view.passes else 0
    stock = bits_of(next(spare) if card == UNSEEN else card for card in cards)
    if drawn is None:
        drawn = 0 if UNSEEN in cards else len(view.waste)
    reach = reach_from(drawn, len(cards), terms)
    ordered, loose, reach = (0, stock, 1) if view.draw == 1 and not terms else (stock, 0, reach)
    columns = 0
    for index, (down, up) in enumerate(view.columns):
        turning = up == (UNSEEN,)
        top = NUMBER[up[0]] if up and not turning else TURNING
        columns = with_column(columns, index, top, len(down) + turning)
    face_up = _bits(card for column in view.columns for card in column.up)
    fixed = _bits(anchors(view))
    heights = sum(height_weight(NUMBER[card]) for card in view.foundation_cards)
    position = Position(
        face_up, fixed, bits_of(view.foundation_cards), ordered, loose, reach, heights
    )
    return Observation(
        canonical(InfoState(position, columns)), tuple(NUMBER.get(c, NO_CARD) for c in cards)
    )


def _bits(cards: Iterable[str]) -> int:
    return bits_of(card for card in cards if card != UNSEEN)


def rotations(seen: Observation, shuffles: int, mixed: bool = False, seed: int = 0) -> Array:
    """Worlds: every rotation of some shuffles of the unseen cards, so each one lies everywhere.

    The same cards always get the same shuffles, so that a figure moves only for a reason. Unless
    the places are `mixed`, a card has the same neighbours in every rotation.
    """
    hidden = seen.hidden
    table = np.array(seen.stock + (NO_CARD,) * (len(hidden) - seen.stock.count(NO_CARD)))
    places = np.arange(len(hidden))
    turns = (places[:, None] + (_mixed(len(hidden)) if mixed else places)) % len(hidden)
    orders = np.array(hidden)[_sort_keys(shuffles, seed)[:, hidden].argsort(axis=1)][:, turns]
    worlds = np.tile(table.astype(np.int64), (shuffles * len(hidden), 1))
    worlds[:, table == NO_CARD] = orders.reshape(-1, len(hidden))
    return worlds


@lru_cache(64)
def _sort_keys(shuffles: int, seed: int) -> Array:
    return np.random.RandomState(seed).randint(1 << 30, size=(shuffles, 52)).astype(np.int64)


@lru_cache(64)
def _mixed(size: int) -> Array:
    return np.array(Random(0).sample(range(size), size))
