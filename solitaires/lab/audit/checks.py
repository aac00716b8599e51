"""The tests: counting what a log shows, beside what a fair shuffle would show."""

from collections.abc import Callable, Iterator
from functools import cache
from math import comb, perm

import numpy as np

from solitaires.core.cards import FRENCH
from solitaires.counting import patterns
from solitaires.lab.audit.bulk import Numbers, bit_sets, pattern_numbers
from solitaires.lab.audit.evidence import Law, coin, column_evidence, table_evidence
from solitaires.lab.audit.findings import Audit, Check, Count
from solitaires.lab.audit.layouts import COLUMNS, Layouts

_DECK, _RANKS, _SUITS = len(FRENCH.cards), len(FRENCH.ranks), len(FRENCH.suits)
_MANY_SHARED = 4


def audit(layouts: Layouts) -> Audit:
    columns = np.frombuffer(layouts, np.uint8).reshape(-1, COLUMNS).T.copy()
    size = columns.shape[1]
    if not size:
        return Audit(0, [])
    card_sets = bit_sets(columns)
    checks = [
        *_pattern_checks(columns),
        *_frequency_checks(columns),
        _carry_over(columns, card_sets),
        _repeats(columns, card_sets),
    ]
    return Audit(size, checks, _first_repeat(card_sets) if checks[-1].counts[1].seen else None)


@cache
def _showing(cards: int) -> Law:
    """The law of how many of some `cards` cards are among the seven."""
    ways = [comb(cards, k) * comb(_DECK - cards, COLUMNS - k) for k in range(COLUMNS + 1)]
    return tuple(count / comb(_DECK, COLUMNS) for count in ways if count)


# The 28 patterns


def _pattern_checks(columns: Numbers) -> Iterator[Check]:
    size, chances = columns.shape[1], patterns.chances()
    for family, found in pattern_numbers(columns).items():
        counts = []
        for number, (label, chance) in enumerate(chances[family].items()):
            name, seen = patterns.pattern_name(family, label), int((found == number).sum())
            counts.append(Count(name, f"layouts with {name}", seen, coin(float(chance)), size))
        yield table_check(family, family, counts)


def table_check(name: str, title: str, counts: list[Count]) -> Check:
    """Of classes that between them hold each draw once."""
    together = table_evidence([c.seen for c in counts], [c.law[1] for c in counts])
    return Check(name, title, counts, len(counts), together)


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
    law = _showing(_DECK // len(names))

    def count(i: int) -> Count:
        return Count(*names[i], int(totals[i]), law, size)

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
    """What a layout shares with the one before has the same law whatever that one was, so the
    steps are independent.
    """
    shared = np.bitwise_count(card_sets[1:] & card_sets[:-1])
    sharing, many = _showing(COLUMNS), f"sharing {_MANY_SHARED} or more cards"
    found = [
        ("cards shown again", "cards shown again in the next layout", shared, sharing),
        (
            "in the same column",
            "cards left in the same column for the next layout",
            columns[:, 1:] == columns[:, :-1],
            _staying(),
        ),
        (
            many,
            f"layouts {many} with the one before",
            shared >= _MANY_SHARED,
            coin(sum(sharing[_MANY_SHARED:])),
        ),
    ]
    counts = [Count(a, b, int(seen.sum()), law, len(shared)) for a, b, seen, law in found]
    return Check("carry_over", "carried-over cards", counts, len(counts))


@cache
def _staying() -> Law:
    """The law of how many columns show the same card twice running, by inclusion–exclusion."""
    return tuple(
        sum(
            (-1) ** (j - k) * comb(j, k) * comb(COLUMNS, j) / perm(_DECK, j)
            for j in range(k, COLUMNS + 1)
        )
        for k in range(COLUMNS + 1)
    )


def _repeats(columns: Numbers, card_sets: Numbers) -> Check:
    """Long logs repeat by chance, and each layout's chance depends on how many came before it.
    A coin with the mean of those chances errs towards the dealer, by Jensen's inequality.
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
