"""The patterns of many layouts at once. `columns` is seven rows of card numbers."""

import numpy as np
from numpy.typing import NDArray

from solitaires.core.cards import FRENCH
from solitaires.counting.patterns import PATTERNS, classify
from solitaires.lab.audit.layouts import COLUMNS, unpacked

Numbers = NDArray[np.integer]

_RANKS, _SUITS = len(FRENCH.ranks), len(FRENCH.suits)


def bit_sets(columns: Numbers) -> Numbers:
    """For each layout, a bit for each number in it."""
    sets = np.zeros(columns.shape[1], np.int64)
    for column in columns:
        sets |= np.int64(1) << column
    return sets


def pattern_numbers(columns: Numbers) -> dict[str, Numbers]:
    """In each family, the place of every layout's pattern in `PATTERNS`."""
    found: dict[str, Numbers] = {}
    for family, keys in _pattern_keys(columns).items():
        numbers = np.zeros(256, np.uint8)
        for key in np.flatnonzero(np.bincount(keys)):
            example = unpacked(columns[:, np.argmax(keys == key)].astype(np.uint8).tobytes())
            numbers[key] = PATTERNS[family].index(classify(example)[family])
        found[family] = numbers[keys]
    return found


def _pattern_keys(columns: Numbers) -> dict[str, Numbers]:
    """In each family, a small number that is the same only for layouts of the same pattern."""
    suits, ranks = np.divmod(columns, _RANKS)
    runs = bit_sets(ranks)
    multiples = np.bitwise_count(runs) * 16
    for i in range(1, COLUMNS):
        multiples += (ranks[:i] == ranks[i]).sum(axis=0, dtype=np.uint8)
    straights = np.zeros_like(multiples)
    for _ in range(COLUMNS):
        straights += runs > 0
        runs &= runs >> 1
    held = np.array([(suits == suit).sum(axis=0, dtype=np.uint8) for suit in range(_SUITS)])
    reds = held[[suit.red for suit in FRENCH.suits]].sum(axis=0, dtype=np.uint8)
    return {
        "multiples": multiples,
        "straights": straights,
        "colours": reds,
        "flushes": held.max(axis=0),
    }
