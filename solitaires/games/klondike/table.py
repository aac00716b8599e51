"""The Klondike table: as it is, and as the player has seen it."""

from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from solitaires.core.cards import FRENCH, Card, Deck

COLUMNS = 7
TABLEAU_CARDS = 28
STOCK_CARDS = 24
KING = 13
UNSEEN: Card = "??"

RANK = {card: face.rank + 1 for card, face in FRENCH.faces.items()}  # the ace is 1
SUIT = {card: face.suit for card, face in FRENCH.faces.items()}  # clubs, diamonds, hearts, spades
RED = {card: FRENCH.suit_of(card).red for card in FRENCH.cards}


class Column(NamedTuple):
    """Both parts run from the table upwards. `up` is a run, empty only if `down` is too."""

    down: Deck
    up: Deck


@dataclass(frozen=True)
class Table:
    draw: int
    columns: tuple[Column, ...]
    stock: Deck  # first drawn first
    waste: Deck = ()  # the playable card last
    foundations: tuple[int, ...] = (0, 0, 0, 0)  # the top rank of each suit
    redeals: int = 0  # how often the waste has been turned over
    brought_down: Deck = ()  # from the foundations, since the last other card was moved
    up_cards: Deck = ()  # as dealt

    @property
    def tops(self) -> Deck:
        """The uncovered card of every column that has one."""
        return tuple(column.up[-1] for column in self.columns if column.up)

    @property
    def foundation_tops(self) -> tuple[Card | None, ...]:
        return tuple(
            FRENCH.cards[KING * suit + rank - 1] if rank else None
            for suit, rank in enumerate(self.foundations)
        )

    @property
    def face_down(self) -> int:
        return sum(len(column.down) for column in self.columns)

    @property
    def won(self) -> bool:
        return min(self.foundations) == KING

    def on_foundation(self, card: Card) -> bool:
        return RANK[card] <= self.foundations[SUIT[card]]

    def column_of(self, card: Card) -> int | None:
        """The column, from 0, in which the card lies face up."""
        return next((i for i, column in enumerate(self.columns) if card in column.up), None)


AnyTable = TypeVar("AnyTable", bound=Table)


@dataclass(frozen=True)
class State(Table):
    """Every card, seen or not."""

    @classmethod
    def dealt(cls, deck: Deck, draw: int) -> "State":
        starts = [i * (i + 1) // 2 for i in range(COLUMNS)]
        columns = tuple(
            Column(deck[start : start + i], (deck[start + i],)) for i, start in enumerate(starts)
        )
        up_cards = tuple(column.up[0] for column in columns)
        return cls(draw, columns, deck[TABLEAU_CARDS:], up_cards=up_cards)

    def view(self) -> "View":
        columns = tuple(Column((UNSEEN,) * len(down), up) for down, up in self.columns)
        # Every drawn card is shown, so after one pass the player knows the stock's order.
        stock = self.stock if self.redeals else (UNSEEN,) * len(self.stock)
        return View(**vars(replace(self, columns=columns, stock=stock)))


@dataclass(frozen=True)
class View(Table):
    """The table with `UNSEEN` for each card never shown."""

    @property
    def unseen(self) -> Deck:
        """In the order of the unshuffled deck."""
        seen = {*self.stock, *self.waste}.union(*(column.up for column in self.columns))
        return tuple(c for c in FRENCH.cards if c not in seen and not self.on_foundation(c))
