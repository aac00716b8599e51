"""Seeds and the shuffle. A seed gives the same cards on every machine and in every release."""

import os
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256

from solitaires.core.cards import Card, Deck
from solitaires.core.notation import deck_fault
from solitaires.core.text import check_text

SEED_LIMIT = 200
FOLDED_SEED_LIMIT = 3 * SEED_LIMIT  # case folding makes up to three characters of one
# 32 signs, so that a random byte picks one evenly; none is easily misread as another.
_SEED_SIGNS = "23456789abcdefghijkmnpqrstuvwxyz"


def clean_seed(text: str, limit: int = SEED_LIMIT) -> str:
    """The seed that typed text stands for."""
    return check_text(unicodedata.normalize("NFC", text), "seed", limit).casefold()


def random_seed() -> str:
    return "".join(_SEED_SIGNS[byte % 32] for byte in os.urandom(6))


def position_key(seed: str, label: str = "0") -> Callable[[int], bytes]:
    """What a shuffle sorts positions by: the SHA-256 digest of `seed/label/position`."""
    prefix = f"{seed}/{label}/".encode()
    return lambda position: sha256(b"%b%d" % (prefix, position)).digest()


def shuffled(cards: Sequence[Card], seed: str, label: str = "0") -> Deck:
    return tuple(cards[i] for i in sorted(range(len(cards)), key=position_key(seed, label)))


def sampling_seed(*facts: object) -> int:
    """A 63-bit number fixed by the facts' `repr`, to seed sampling from a view.

    Sets of strings have no stable `repr`: pass tuples.
    """
    return int.from_bytes(sha256(repr(facts).encode()).digest()[:8]) >> 1


@dataclass
class Dealer:
    """Shuffles for one game, and keeps each result for its save.

    A stored result is used instead of the seed, so typed decks and saves keep their cards.
    """

    seed: str
    results: dict[str, Deck] = field(default_factory=dict)

    @classmethod
    def stacked(cls, deck: Deck) -> "Dealer":
        """A dealer whose first shuffle gives `deck`."""
        return cls(" ".join(deck), {"0": deck})

    def shuffle(self, cards: Sequence[Card], label: str = "0") -> Deck:
        kept = self.results.get(label)
        # After an undo, a reshuffle may come round again with other cards in it.
        if kept is None or deck_fault(kept, cards):
            kept = self.results[label] = shuffled(cards, self.seed, label)
        return kept
