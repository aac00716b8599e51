"""What is on the table of the chance solitaire. A place is named by the card that belongs there."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from solitaires.core.cards import PACKS, Card, Deck, Pack
from solitaires.core.text import counted
from solitaires.counting.chains import KingsRow, cycles, kings_table

ALL_RANKS, ALL_SUITS = 13, 4  # of any deck


class Spread(NamedTuple):
    """A deck, and where its cards belong."""

    pack: Pack
    rows: tuple[Deck, ...]  # the cards as they lie when the game is won, each row's king last
    places: Deck  # those that are dealt to, in order


@cache
def spread_of(deck: str, ranks: int = ALL_RANKS, suits: int = ALL_SUITS) -> Spread:
    """A smaller deck keeps its lowest ranks, its kings and its first rows."""
    whole = PACKS[deck]
    codes = ("CDSH" if deck == "french" else [suit.code for suit in whole.suits])[:suits]
    pack = Pack.full(
        [*whole.ranks[:-1][: ranks - 1], whole.ranks[-1]],
        [suit for suit in whole.suits if suit.code in codes],
    )
    rows = tuple(tuple(rank.code + suit for rank in pack.ranks) for suit in codes)
    return Spread(pack, rows, tuple(card for row in rows for card in row[:-1]))


@dataclass(frozen=True)
class View:
    deck: str
    dealt_pile: Deck = ()  # empty until the player looks
    chains: tuple[Deck, ...] = ()  # each from a pile card to a king, or to the card in hand
    leftovers: Deck = ()  # the cards turned over once the pile was spent
    ranks: int = ALL_RANKS
    suits: int = ALL_SUITS

    @property
    def pack(self) -> Pack:
        return spread_of(self.deck, self.ranks, self.suits).pack

    @property
    def rows(self) -> tuple[Deck, ...]:
        return spread_of(self.deck, self.ranks, self.suits).rows

    @property
    def places(self) -> Deck:
        return spread_of(self.deck, self.ranks, self.suits).places

    def is_king(self, card: Card) -> bool:
        return self.pack.rank_of(card) == self.pack.ranks[-1]

    def kings(self, count: int) -> str:
        """'no kings', '1 king', '2 kings'."""
        return counted(count, "king") if count else "no kings"

    @property
    def kings_table(self) -> list[KingsRow]:
        return kings_table(len(self.pack.ranks), len(self.pack.suits))

    @property
    def pile(self) -> Deck:
        """The pile cards that have been seen and not yet played."""
        played = {chain[0] for chain in self.chains}
        return tuple(card for card in self.dealt_pile if card not in played)

    @property
    def hand(self) -> Card | None:
        """The card just taken up, which goes home next."""
        last = self.chains[-1][-1] if self.chains else None
        return None if last is None or self.is_king(last) else last

    @property
    def open_chains(self) -> int:
        """The cards held, in hand or pile, that are not kings: each has a chain still to run."""
        return sum(not self.is_king(card) for card in self.pile) + bool(self.hand)

    @cached_property
    def found(self) -> dict[Card, Card]:
        """For each place that has been opened, the card that was dealt there."""
        on_chains = dict(pair for chain in self.chains for pair in pairwise(chain))
        untouched = (place for place in self.places if place not in on_chains)
        return on_chains | dict(zip(untouched, self.leftovers, strict=False))

    @cached_property
    def face_up(self) -> dict[Card, Card]:
        """The card that shows in each place, the kings' places included."""
        hand = self.hand
        return self.found | {card: card for chain in self.chains for card in chain if card != hand}

    @cached_property
    def face_down(self) -> Deck:
        """The places still face down, row by row."""
        return tuple(place for place in self.places if place not in self.found)

    @property
    def misplaced(self) -> Deck:
        """The places that show a wrong card."""
        return tuple(place for place, card in self.face_up.items() if card != place)

    @property
    def is_over(self) -> bool:
        return not self.face_down and not self.pile

    @property
    def leftover_cycles(self) -> tuple[Deck, ...]:
        """Once the game is over, the cycles without a king. Any longer than one card lost it."""
        if not self.is_over:
            return ()
        lying = {place: card for place, card in self.found.items() if card in self.leftovers}
        return tuple(cycles(lying))


@dataclass(frozen=True)
class State:
    deal: Deck
    seen: View

    def dealt_at(self, place: Card) -> Card:
        return self.deal[self.seen.places.index(place)]

    def played_out(self) -> View:
        """The end of the game, without making its moves one by one."""
        places = self.seen.places
        lying, pile = dict(zip(places, self.deal, strict=False)), self.deal[len(places) :]
        chains = [[card] for card in pile]
        for chain in chains:
            while chain[-1] in lying:
                chain.append(lying.pop(chain[-1]))
        played = tuple(map(tuple, chains))
        return replace(self.seen, dealt_pile=pile, chains=played, leftovers=tuple(lying.values()))
