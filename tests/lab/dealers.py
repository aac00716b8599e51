"""Fair and crooked dealers for the audit. Each gives `size` rows of seven card numbers."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from solitaires.games.klondike.inspection import UP_CARDS
from solitaires.lab.logbooks import layout_logbook

Dealer = Callable[[Generator, int], np.ndarray]


def _distinct(rows: np.ndarray) -> np.ndarray:
    return 1 + np.count_nonzero(np.diff(np.sort(rows, axis=1), axis=1), axis=1)


def fair(rng: Generator, size: int, cards: int = 52) -> np.ndarray:
    rows = rng.integers(cards, size=(2 * size + 60, 7), dtype=np.uint8)
    return rows[_distinct(rows) == 7][:size]


def fewer_pairs(rng: Generator, size: int) -> np.ndarray:
    """Shuffles once more when fewer than six ranks show."""
    first = fair(rng, size)
    return np.where((_distinct(first % 13) < 6)[:, None], fair(rng, size), first)


def favoured_aces(rng: Generator, size: int, weight: float) -> np.ndarray:
    """Draws each up-card with an ace `weight` times as likely as any other card."""
    waits = rng.exponential(size=(size, 52))
    waits[:, ::13] /= weight
    return waits.argsort(axis=1)[:, :7]


def stored(rng: Generator, size: int, stock: int) -> np.ndarray:
    """Picks at random among `stock` fair deals."""
    picked, places = np.unique(rng.integers(stock, size=size), return_inverse=True)
    return fair(rng, len(picked))[places]


def _riffles(rng: Generator, size: int, riffles: int) -> np.ndarray:
    """The Gilbert–Shannon–Reeds model: k riffles interleave 2^k packets at random."""
    packets = rng.integers(2**riffles, size=(size, 52), dtype=np.uint8)
    return packets.argsort(axis=1, kind="stable").argsort(axis=1)


def riffled_new(rng: Generator, size: int, riffles: int) -> np.ndarray:
    """Riffles a deck that is in order."""
    return _riffles(rng, size, riffles)[:, UP_CARDS]


def riffled_last(rng: Generator, size: int, riffles: int) -> np.ndarray:
    """Riffles the last deal's deck."""
    deck, decks = rng.permutation(52), []
    for order in _riffles(rng, size, riffles):
        decks.append(deck := deck[order])
    return np.array(decks)[:, UP_CARDS]


def swap_with_any(rng: Generator, size: int) -> np.ndarray:
    """The commonest wrong shuffle: swaps each card with any of the 52."""
    decks, rows = np.tile(np.arange(52, dtype=np.uint8), (size, 1)), np.arange(size)
    for place, others in enumerate(rng.integers(52, size=(52, size))):
        decks[rows, place], decks[rows, others] = decks[rows, others], decks[rows, place]
    return decks[:, UP_CARDS]


CROOKED: dict[str, Dealer] = {
    "reshuffles once if under six ranks show": fewer_pairs,
    "aces 1.5 times as likely": partial(favoured_aces, weight=1.5),
    "aces 1.2 times as likely": partial(favoured_aces, weight=1.2),
    "1,000 stored deals": partial(stored, stock=1_000),
    "32,000 stored deals": partial(stored, stock=32_000),
    "4 riffles of a new deck": partial(riffled_new, riffles=4),
    "7 riffles of a new deck": partial(riffled_new, riffles=7),
    "3 riffles of the last deck": partial(riffled_last, riffles=3),
    "swaps each card with any of the 52": swap_with_any,
    "one card never shows": partial(fair, cards=51),
}


def log_of(dealer: Dealer, size: int, *seed: int) -> bytes:
    return dealer(np.random.default_rng([size, *seed]), size).astype(np.uint8).tobytes()


def type_in(*layouts):
    layout_logbook().add(map(" ".join, layouts))
