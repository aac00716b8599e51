"""Every way to make some cards up to seven, by how many fall in each suit and in each rank.

The ways are a grid, with a row for each split over the suits (120 at most) and a column for each
split over the ranks (49,205). Every quantity depends on the row alone or on the column alone.
Columns of one *shape*, which differ only by swapping ranks with no card seen, hold the same ways.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solitaires.core.cards import FRENCH, Deck, Face
from solitaires.counting.patterns import HAND, RANK_QUANTITIES, group_counts

Splits = NDArray[np.int8]  # a row for each rank or suit, and a column for each split
_BASE = HAND + 1  # a few counts of cards make the digits of one number


class Hands:
    """The `Outcomes` of the up-cards. A set is a grid of bytes: 255 for a member, and else 0."""

    def __init__(self, seen: Deck) -> None:
        in_rank, in_suit = group_counts("multiples", seen), group_counts("flushes", seen)
        ranks = _splits([len(in_suit) - held for held in in_rank], HAND - len(seen))
        suits = _splits([len(in_rank) - held for held in in_suit], HAND - len(seen))
        self._ways = _ways(seen, ranks, suits)
        ranks += np.array(in_rank, np.int8)[:, None]
        suits += np.array(in_suit, np.int8)[:, None]
        by_row = {name: values[:, None] for name, values in _suit_values(suits).items()}
        self._values = _rank_values(ranks) | by_row

    def where(self, quantity: str, test: Callable[[Any], Any]) -> NDArray[np.uint8]:
        # numpy joins a row with a column ten times as fast in bytes as in booleans.
        chosen: NDArray[np.uint8] = test(self._values[quantity]) * np.uint8(255)
        return chosen

    def count(self, chosen: NDArray[np.uint8]) -> int:
        return int((self._ways * (chosen & 1)).sum(dtype=np.int32))


hands = lru_cache(maxsize=2)(Hands)


def _splits(room: Sequence[int], cards: int) -> Splits:
    """Every way to split the cards over groups that have room for so many."""
    splits, left = np.zeros((0, 1), np.int8), np.array([cards])
    for group, most in enumerate(room):
        after = left - np.arange(most + 1)[:, None]
        taken, column = np.nonzero((after >= 0) & (after <= sum(room[group + 1 :])))
        splits, left = np.vstack([splits[:, column], taken.astype(np.int8)]), after[taken, column]
    return splits


def _ways(seen: Deck, ranks: Splits, suits: Splits) -> NDArray[np.int16]:
    """The sets of unseen cards that fall so over both the suits and the ranks."""
    gone = {FRENCH.faces[card] for card in seen}
    free = [
        [_BASE**suit for suit in range(len(suits)) if Face(rank, suit) not in gone]
        for rank in range(len(ranks))
    ]
    touched = sorted({face.rank for face in gone})
    shapes = np.zeros(ranks.shape[1], np.int64)
    counts = np.arange(len(suits) + 1)
    for rank, drawn in enumerate(ranks):
        if rank in touched:  # it has a digit of its own
            shapes += (counts * _BASE ** (len(counts) + touched.index(rank)))[drawn]
        else:  # the lowest digits say how many other ranks give 1, 2, 3 and 4 cards
            shapes += (_BASE**counts * (counts > 0))[drawn]
    _, examples, shape_of = np.unique(shapes, return_index=True, return_inverse=True)
    rows = (_BASE ** np.arange(len(suits)) @ suits).tolist()
    by_shape = [_by_suits(free, ranks[:, example].tolist()) for example in examples]
    ways = np.array([[found[row] for found in by_shape] for row in rows], np.int16)
    return ways.take(shape_of, axis=1)


def _by_suits(free: Sequence[Sequence[int]], drawn: Sequence[int]) -> Counter[int]:
    """The ways to draw so many from each rank's free suits, by the digits of their suits."""
    ways = Counter({0: 1})
    for suits, count in zip(free, drawn, strict=True):
        before, ways = ways, Counter()
        for added in map(sum, combinations(suits, count)):
            for split, found in before.items():
                ways[split + added] += found
    return ways


def _rank_values(ranks: Splits) -> dict[str, NDArray[Any]]:
    run = straight = np.zeros_like(ranks[0])
    for held in ranks:
        run = (run + 1) * (held > 0)
        straight = np.maximum(straight, run)
    multiples = {"pairs": 2, "triples": 3, "fours": 4}
    return {
        **dict(zip(RANK_QUANTITIES, ranks, strict=True)),
        **{name: (ranks == size).sum(axis=0, dtype=np.int8) for name, size in multiples.items()},
        "straight": straight,
    }


def _suit_values(suits: Splits) -> dict[str, NDArray[Any]]:
    red = suits[[suit.red for suit in FRENCH.suits]].sum(axis=0)
    return {
        **{suit.name: held for suit, held in zip(FRENCH.suits, suits, strict=True)},
        "red": red,
        "black": HAND - red,
        "flush": suits.max(axis=0),
        "colour": np.maximum(red, HAND - red),
    }
