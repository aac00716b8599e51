"""Packs of cards. A card is its code, such as `AS`; its pack knows the rest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

Card = str
Deck = tuple[Card, ...]

DECK_LIMIT = 10_000


class Rank(NamedTuple):
    code: str  # in a card's code: T
    sign: str  # on its face: 10
    name: str
    plural: str
    spellings: tuple[str, ...] = ()  # what else people type


class Suit(NamedTuple):
    code: str
    sign: str
    name: str
    red: bool = False
    spellings: tuple[str, ...] = ()


class Face(NamedTuple):
    """Where a card's rank and suit stand in its pack, from 0."""

    rank: int
    suit: int


@dataclass(frozen=True)
class Pack:
    ranks: tuple[Rank, ...]
    suits: tuple[Suit, ...]
    faces: Mapping[Card, Face] = field(repr=False)  # in unshuffled order

    def __hash__(self) -> int:
        return hash((len(self.faces), self.ranks[-1].code))  # hashing every card would be slow

    @classmethod
    def full(cls, ranks: Sequence[Rank], suits: Sequence[Suit]) -> "Pack":
        """Every rank in every suit, suit by suit with ranks rising."""
        faces = {
            rank.code + suit.code: Face(r, s)
            for s, suit in enumerate(suits)
            for r, rank in enumerate(ranks)
        }
        return cls(tuple(ranks), tuple(suits), faces)

    @cached_property
    def cards(self) -> Deck:
        """The unshuffled deck."""
        return tuple(self.faces)

    @cached_property
    def spellings(self) -> dict[str, Card]:
        """Every upper-case way to write a card."""
        found = {}
        for card in self.faces:
            rank, suit = self.rank_of(card), self.suit_of(card)
            for rank_text in (rank.code, rank.sign, *rank.spellings):
                for suit_text in (suit.code, suit.sign, *suit.spellings):
                    found[(rank_text + suit_text).upper()] = card
        return found | {card.upper(): card for card in self.faces}

    @property
    def has_suits(self) -> bool:
        return bool(self.suits[0].code)

    def rank_of(self, card: Card) -> Rank:
        return self.ranks[self.faces[card].rank]

    def suit_of(self, card: Card) -> Suit:
        return self.suits[self.faces[card].suit]

    def show(self, card: Card) -> str:
        """The card as players read it: 10♦."""
        return self.rank_of(card).sign + self.suit_of(card).sign


FRENCH_RANKS = (
    Rank("A", "A", "ace", "aces", ("1",)),
    Rank("2", "2", "two", "twos"),
    Rank("3", "3", "three", "threes"),
    Rank("4", "4", "four", "fours"),
    Rank("5", "5", "five", "fives"),
    Rank("6", "6", "six", "sixes"),
    Rank("7", "7", "seven", "sevens"),
    Rank("8", "8", "eight", "eights"),
    Rank("9", "9", "nine", "nines"),
    Rank("T", "10", "ten", "tens"),
    Rank("J", "J", "jack", "jacks", ("11",)),
    Rank("Q", "Q", "queen", "queens", ("12",)),
    Rank("K", "K", "king", "kings", ("13",)),
)
FRENCH_SUITS = (
    Suit("C", "♣", "clubs", False, ("♧",)),
    Suit("D", "♦", "diamonds", True, ("♢",)),
    Suit("H", "♥", "hearts", True, ("♡", "❤")),
    Suit("S", "♠", "spades", False, ("♤",)),
)
_SPANISH_RANKS = (
    Rank("1", "1", "as", "ases", ("A",)),
    Rank("2", "2", "dos", "doses"),
    Rank("3", "3", "tres", "treses"),
    Rank("4", "4", "cuatro", "cuatros"),
    Rank("5", "5", "cinco", "cincos"),
    Rank("6", "6", "seis", "seises"),
    Rank("7", "7", "siete", "sietes"),
    Rank("8", "8", "ocho", "ochos"),
    Rank("9", "9", "nueve", "nueves"),
    Rank("S", "10", "sota", "sotas"),
    Rank("C", "11", "caballo", "caballos"),
    Rank("R", "12", "rey", "reyes"),
)
SPANISH_SUITS = (
    Suit("O", "◉", "oros", True),
    Suit("C", "Ψ", "copas", True),
    Suit("E", "†", "espadas"),
    Suit("B", "♣", "bastos", False, ("¶",)),
)

FRENCH = Pack.full(FRENCH_RANKS, FRENCH_SUITS)
PACKS = {
    "french": FRENCH,
    "spanish40": Pack.full(_SPANISH_RANKS[:7] + _SPANISH_RANKS[9:], SPANISH_SUITS),
    "spanish48": Pack.full(_SPANISH_RANKS, SPANISH_SUITS),
}


@cache
def numbered(top: int) -> Pack:
    """Cards `1` to `top`, without suits."""
    ranks = [Rank(str(n), str(n), str(n), f"{n}s", (f"{n:02}",)) for n in range(1, top + 1)]
    return Pack.full(ranks, [Suit("", "", "")])
