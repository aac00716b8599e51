"""The audit's tests: counting what a log shows, beside what a fair shuffle would show.

`columns` is always an array of seven rows, one for each column of the deal, of card numbers.
"""

from collections.abc import Callable, Iterator
from functools import cache
from math import comb, perm

import numpy as np
from numpy.typing import NDArray

from solitaires.core.cards import FRENCH
from solitaires.counting import patterns
from solitaires.lab.audit.evidence import Distribution, coin, column_evidence, table_evidence
from solitaires.lab.audit.layouts import COLUMNS, Layouts, unpack_layout
from solitaires.lab.audit.verdict import Audit, Check, Count

Numbers = NDArray[np.integer]

_DECK, _RANKS, _SUITS = len(FRENCH.cards), len(FRENCH.ranks), len(FRENCH.suits)
_MANY_SHARED = 4


def audit(layouts: Layouts) -> Audit:
    columns = np.frombuffer(layouts, np.uint8).reshape(-1, COLUMNS).T.copy()
    size = columns.shape[1]
    if not size:
        return Audit(0, [])
    card_sets = _bit_sets(columns)
    checks = [
        *_pattern_checks(columns),
        *_frequency_checks(columns),
        _carry_over(columns, card_sets),
        _repeats(columns, card_sets),
    ]
    return Audit(size, checks, _first_repeat(card_sets) if checks[-1].counts[1].seen else None)


@cache
def _showing(cards: int) -> Distribution:
    """For a given set of so many cards: the chance that 0, 1, 2… of them are up-cards."""
    ways = [comb(cards, k) * comb(_DECK - cards, COLUMNS - k) for k in range(COLUMNS + 1)]
    return tuple(count / comb(_DECK, COLUMNS) for count in ways if count)


# The 28 patterns


def _bit_sets(columns: Numbers) -> Numbers:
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
            example = unpack_layout(columns[:, np.argmax(keys == key)].astype(np.uint8).tobytes())
            numbers[key] = patterns.PATTERNS[family].index(patterns.classify(example)[family])
        found[family] = numbers[keys]
    return found


def _pattern_keys(columns: Numbers) -> dict[str, Numbers]:
    """In each family, a small number that is the same only for layouts of the same pattern."""
    suits, ranks = np.divmod(columns, _RANKS)
    runs = _bit_sets(ranks)
    # The number of different ranks and the number of equal pairs tell the multiples apart.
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


def _pattern_checks(columns: Numbers) -> Iterator[Check]:
    size, chances = columns.shape[1], patterns.chances()
    for family, found in pattern_numbers(columns).items():
        counts = []
        for number, (label, chance) in enumerate(chances[family].items()):
            name, seen = patterns.pattern_name(family, label), int((found == number).sum())
            counts.append(Count(name, f"layouts with {name}", seen, coin(float(chance)), size))
        yield Check.of_table(family, family, counts)


# Ranks, suits and cards, in all and by column


def _frequency_checks(columns: Numbers) -> Iterator[Check]:
    cards = np.array([np.bincount(column, minlength=_DECK) for column in columns])
    faces = cards.reshape(COLUMNS, _SUITS, _RANKS)
    ranks, suits = faces.sum(axis=1), faces.sum(axis=2)
    rank_names = [(rank.sign, rank.plural) for rank in FRENCH.ranks]
    card_names = [(FRENCH.show(card), f"showings of {FRENCH.show(card)}") for card in FRENCH.cards]
    yield _totals("ranks", ranks, rank_names)
    yield _totals("suits", suits, [(suit.name, suit.name) for suit in FRENCH.suits])
    yield _totals("cards", cards, card_names)
    yield _by_column("rank", columns % _RANKS, ranks, rank_names)
    yield _by_column("card", columns, cards, card_names)


def _totals(name: str, table: Numbers, names: list[tuple[str, str]]) -> Check:
    size, totals = int(table[0].sum()), table.sum(axis=0)
    showing = _showing(_DECK // len(names))

    def count(i: int) -> Count:
        return Count(*names[i], int(totals[i]), showing, size)

    together = table_evidence(totals.tolist(), [1 / len(names)] * len(names))
    counts = _extremes(totals, count) if len(names) == _DECK else map(count, range(len(names)))
    return Check(name, name, list(counts), len(names), together)


def _by_column(noun: str, columns: Numbers, table: Numbers, names: list[tuple[str, str]]) -> Check:
    size, kinds = int(table[0].sum()), len(names)

    def count(cell: int) -> Count:
        column, kind = divmod(cell, kinds)
        label, subject = (f"{name} in column {column + 1}" for name in names[kind])
        return Count(label, subject, int(table[column, kind]), coin(1 / kinds), size)

    counts, together = _extremes(table, count), column_evidence(columns, kinds, _DECK)
    return Check(f"{noun}_by_column", f"{noun} by column", counts, table.size, together)


def _extremes(table: Numbers, count: Callable[[int], Count]) -> list[Count]:
    return [count(int(table.argmax())), count(int(table.argmin()))]


# From one layout to another


def _carry_over(columns: Numbers, card_sets: Numbers) -> Check:
    """What a layout shares with the one before does not depend on what that one was."""
    shared = np.bitwise_count(card_sets[1:] & card_sets[:-1])
    sharing, many = _showing(COLUMNS), f"sharing {_MANY_SHARED} or more cards"

    def count(label: str, subject: str, seen: NDArray[np.generic], fair: Distribution) -> Count:
        return Count(label, subject, int(seen.sum()), fair, len(shared))

    stayed, is_many = columns[:, 1:] == columns[:, :-1], shared >= _MANY_SHARED
    sharing_many = coin(sum(sharing[_MANY_SHARED:]))
    same = "in the same column"
    counts = [
        count("cards shown again", "cards shown again in the next layout", shared, sharing),
        count(same, f"cards left {same} for the next layout", stayed, _staying()),
        count(many, f"layouts {many} with the one before", is_many, sharing_many),
    ]
    return Check("carry_over", "carried-over cards", counts, len(counts))


@cache
def _staying() -> Distribution:
    """The chance that 0, 1, 2… columns show the same card twice running."""
    return tuple(
        sum(
            (-1) ** (j - k) * comb(j, k) * comb(COLUMNS, j) / perm(_DECK, j)
            for j in range(k, COLUMNS + 1)
        )
        for k in range(COLUMNS + 1)
    )


def _repeats(columns: Numbers, card_sets: Numbers) -> Check:
    """Long logs repeat by chance, and each layout's chance depends on how many came before it.
    One mean chance for all of them errs in the dealer's favour, by Jensen's inequality.
    """
    size = len(card_sets)
    orders = np.zeros(size, np.int64)
    for column in columns:
        orders = orders * _DECK + column
    counts = []
    for label, subject, keys, kinds in [
        ("exact repeats", "exact repeats of an earlier layout", orders, perm(_DECK, COLUMNS)),
        ("in any order", "repeats of an earlier seven cards", card_sets, comb(_DECK, COLUMNS)),
    ]:
        firsts = np.unique(keys, return_index=True)[1]
        seen, later = size - len(firsts), int((size - 1 - firsts).sum())
        chance = max(later, 1) / max(size - 1, 1) / kinds
        counts.append(Count(label, subject, seen, coin(chance), size - 1))
    return Check("repeats", "repeated layouts", counts, len(counts))


def _first_repeat(card_sets: Numbers) -> tuple[int, int]:
    is_repeat = np.ones(len(card_sets), bool)
    is_repeat[np.unique(card_sets, return_index=True)[1]] = False
    later = int(is_repeat.argmax())
    return int(np.argmax(card_sets == card_sets[later])) + 1, later + 1
