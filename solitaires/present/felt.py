"""A table of cards as data, for a front end that knows no game. `games/felts.py` lays each out."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from solitaires.core.cards import Card, Pack

Look = Literal["plain", "lit", "good", "bad"]
_PIPS = {"A": 1, "T": 10} | {str(number): number for number in range(1, 10)}


class CardFace(Struct, frozen=True, omit_defaults=True):
    rank: str  # "10"
    suit: str  # the name of its picture: "hearts"
    mark: str = ""  # what tells it from the same card of another deck
    pips: int = 0  # none on a court card


class Slot(Struct, frozen=True, omit_defaults=True):
    """A place on the table. Without a face it shows a card's back, or is empty."""

    words: str  # for a screen reader
    face: CardFace | None = None
    face_down: int = 0  # how many cards, under the face if there is one
    name: CardFace | None = None  # written on a back, or on the empty place
    look: Look = "plain"
    caption: str = ""


class Group(Struct, frozen=True):
    title: str
    layout: Literal["row", "hand", "dial"]  # a hand's cards are large; a dial's last is its centre
    slots: Sequence[Slot]
    columns: int = 0  # of a row, which may have fewer slots


class Felt(Struct, frozen=True):
    groups: Sequence[Group]
    move: str  # the next one in words; it is of no use once the game is over
    tip: str
    rules: Sequence[str]  # no chance is among them


def face_of(pack: Pack, card: Card) -> CardFace:
    rank, suit = pack.rank_of(card), pack.suit_of(card)
    pips = _PIPS.get(rank.code, 0)
    return CardFace(rank.sign, suit.name.split()[0], suit.sign[1:], pips)


def card_words(pack: Pack, card: Card) -> str:
    rank, suit = pack.rank_of(card), pack.suit_of(card)
    return rank.name if rank.plural == suit.name else f"{rank.name} of {suit.name}"


def face_up(
    pack: Pack, card: Card, look: Look = "plain", more: str = "", caption: str = ""
) -> Slot:
    """`more` goes on from the card's name, and says in words what its look shows."""
    return Slot(card_words(pack, card) + more, face_of(pack, card), look=look, caption=caption)
