"""The Klondike table: as it is, and as the player has seen it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self, TypeVar

from solitaires.core.cards import FRENCH, Card, Deck
from solitaires.core.text import counted

COLUMNS = 7
TABLEAU_CARDS = 28
STOCK_CARDS = 24
KING = 13
UNSEEN: Card = "??"
_STARTS = tuple(i * (i + 1) // 2 for i in range(COLUMNS))  # of each column, in a deck

RANK = {card: face.rank + 1 for card, face in FRENCH.faces.items()}  # the ace is 1
SUIT = {card: face.suit for card, face in FRENCH.faces.items()}  # clubs, diamonds, hearts, spades
RED = {card: FRENCH.suit_of(card).red for card in FRENCH.cards}


class Column(NamedTuple):
    """Both parts run from the table upwards. `up` is a run, empty only if `down` is too."""

    down: Deck
    up: Deck


class Rules(NamedTuple):
    """All that the odds depend on, but for the cards."""

    draw: int
    passes: int = 0
    vegas: bool = False

    def __str__(self) -> str:
        limit = f", {counted(self.passes, 'pass', 'passes')}" if self.passes else ""
        return f"draw {self.draw}{limit}{', Vegas' if self.vegas else ''}"


@dataclass(frozen=True)
class Table:
    draw: int
    columns: tuple[Column, ...]
    stock: Deck  # first drawn first
    waste: Deck = ()  # the playable card last
    foundations: tuple[int, ...] = (0, 0, 0, 0)  # the top rank of each suit
    redeals: int = 0  # how often the waste has been turned over
    brought_down: Deck = ()  # from the foundations, since the last other card was moved
    deal: Deck = ()  # the deck as dealt; empty for a position read from a file
    passes: int = 0  # the most times through the stock; 0 for no limit
    vegas: bool = False  # played for money, so that every card home counts
    points: int = 0  # the standard score

    @property
    def rules(self) -> Rules:
        return Rules(self.draw, self.passes, self.vegas)

    @property
    def redeals_left(self) -> int:
        """Under a limit."""
        return self.passes - self.redeals - 1

    @property
    def last_pass(self) -> bool:
        """Whether the waste may not be turned over again."""
        return self.redeals_left == 0

    @property
    def can_draw(self) -> bool:
        return bool(self.stock or (self.waste and not self.last_pass))

    @property
    def up_cards(self) -> Deck:
        """The seven cards that the deal showed."""
        return tuple(self.deal[start + i] for i, start in enumerate(_STARTS))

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
    def foundation_cards(self) -> Deck:
        """Every card on the foundations."""
        piles = enumerate(self.foundations)
        return sum((FRENCH.cards[KING * suit : KING * suit + rank] for suit, rank in piles), ())

    @property
    def face_down(self) -> int:
        return sum(len(column.down) for column in self.columns)

    @property
    def untouched(self) -> bool:
        """Whether the player has done nothing yet but draw."""
        shape = [(len(down), len(up)) for down, up in self.columns]
        return shape == [(i, 1) for i in range(COLUMNS)] and not any(self.foundations)

    @property
    def won(self) -> bool:
        return self.foundations == (KING, KING, KING, KING)

    def but(self, **changes: object) -> Self:
        """Like `dataclasses.replace` in a sixth of the time, which every move would pay."""
        table = object.__new__(type(self))
        vars(table).update(vars(self), **changes)
        return table

    def on_foundation(self, card: Card) -> bool:
        return RANK[card] <= self.foundations[SUIT[card]]

    def column_of(self, card: Card) -> int | None:
        """The column, from 0, in which the card lies face up."""
        for index, column in enumerate(self.columns):
            if card in column.up:
                return index
        return None


AnyTable = TypeVar("AnyTable", bound=Table)


@dataclass(frozen=True)
class State(Table):
    """Every card, seen or not."""

    @classmethod
    def dealt(cls, deck: Deck, draw: int, passes: int = 0, vegas: bool = False) -> "State":
        columns = tuple(
            Column(deck[start : start + i], (deck[start + i],)) for i, start in enumerate(_STARTS)
        )
        return cls(draw, columns, deck[TABLEAU_CARDS:], deal=deck, passes=passes, vegas=vegas)

    def view(self) -> "View":
        # Every drawn card is shown, so after one pass the player knows the stock's order.
        unseen = set(() if self.redeals else self.stock).union(*(c.down for c in self.columns))

        def masked(cards: Deck) -> Deck:
            return tuple(UNSEEN if card in unseen else card for card in cards)

        columns = tuple(Column(masked(down), up) for down, up in self.columns)
        seen = replace(self, columns=columns, stock=masked(self.stock), deal=masked(self.deal))
        return View(**vars(seen))


@dataclass(frozen=True)
class View(Table):
    """The table with `UNSEEN` for each card never shown."""

    @property
    def unseen(self) -> Deck:
        """In the order of the unshuffled deck."""
        seen = {*self.stock, *self.waste, *self.foundation_cards}.union(
            *(c.up for c in self.columns)
        )
        return tuple(card for card in FRENCH.cards if card not in seen)

    def filled(self, unseen: Deck) -> State:
        """The state that would have these cards in the unseen places, in the order of the deal."""

        def fill(cards: Deck, supply: Iterator[Card]) -> Deck:
            return tuple(next(supply) if card == UNSEEN else card for card in cards)

        supply = iter(unseen)
        columns = tuple(Column(fill(down, supply), fill(up, supply)) for down, up in self.columns)
        waste, stock = fill(self.waste, supply), fill(self.stock, supply)
        deal = fill(self.deal, iter(unseen))
        return State(**vars(replace(self, columns=columns, stock=stock, waste=waste, deal=deal)))
