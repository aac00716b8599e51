"""The tests: counting what a log shows, beside what a fair shuffle would show."""

from collections.abc import Callable, Iterator
from math import comb, perm

import numpy as np

from solitaires.core.cards import FRENCH
from solitaires.counting import patterns
from solitaires.lab.audit.blind_spots import expected_repeats
from solitaires.lab.audit.bulk import Numbers, bit_sets, pattern_numbers
from solitaires.lab.audit.findings import Audit, Check, Count
from solitaires.lab.audit.layouts import COLUMNS, Layouts
from solitaires.lab.audit.tails import Law, chi_square_tail, coin

_DECK, _RANKS, _SUITS = len(FRENCH.cards), len(FRENCH.ranks), len(FRENCH.suits)
# Chi-square is trusted this far into its tail only where every class expects this many.
_LEAST_IN_CLASS = 10
_LEAST_IN_CELL = 5  # of a large table, where no one cell weighs much
_MANY_SHARED = 4


def audit(layouts: Layouts) -> Audit:
    columns = np.frombuffer(layouts, np.uint8).reshape(-1, COLUMNS).T.copy()
    size = columns.shape[1]
    if not size:
        return Audit(0, [])
    card_sets = bit_sets(columns)
    checks = [
        *_pattern_checks(columns),
        *_frequency_checks(np.array([np.bincount(cards, minlength=_DECK) for cards in columns])),
        _carry_over(columns, card_sets),
        _repeats(columns, card_sets),
    ]
    return Audit(size, checks, _first_repeat(card_sets) if checks[-1].counts[1].seen else None)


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
        yield Check(family, family, counts, len(counts), pooled_spread(counts))


def pooled_spread(counts: list[Count]) -> float | None:
    """Pearson's test, with the rarest classes pooled until each is large enough."""
    classes = sorted((count.expected, count.seen) for count in counts)
    while len(classes) > 1 and classes[0][0] < _LEAST_IN_CLASS:
        first, second, *others = classes
        classes = sorted([(first[0] + second[0], first[1] + second[1]), *others])
    if len(classes) < 3:  # two classes would only repeat an exact test
        return None
    statistic = sum((seen - expected) ** 2 / expected for expected, seen in classes)
    return chi_square_tail(statistic, len(classes) - 1)


# Ranks, suits and cards, in all and by column


def _frequency_checks(cards: Numbers) -> Iterator[Check]:
    """From how often each card came in each column."""
    faces = cards.reshape(COLUMNS, _SUITS, _RANKS)
    ranks, suits = faces.sum(axis=1), faces.sum(axis=2)
    rank_names = [(rank.sign, rank.plural) for rank in FRENCH.ranks]
    card_names = [(FRENCH.show(card), f"showings of {FRENCH.show(card)}") for card in FRENCH.cards]
    yield _totals("ranks", ranks, rank_names)
    yield _totals("suits", suits, [(suit.name, suit.name) for suit in FRENCH.suits])
    yield _totals("cards", cards, card_names)
    yield _by_column("rank", ranks, rank_names)
    yield _by_column("card", cards, card_names)


def _totals(name: str, table: Numbers, names: list[tuple[str, str]]) -> Check:
    size, totals = int(table[0].sum()), table.sum(axis=0)
    law, expected = _showing(_DECK // len(names)), totals.mean()

    def count(i: int) -> Count:
        return Count(*names[i], int(totals[i]), law, size)

    # No card shows twice in a layout, so totals vary less than independent draws would.
    statistic = ((totals - expected) ** 2).sum() / expected * (_DECK - 1) / (_DECK - COLUMNS)
    spread = chi_square_tail(statistic, len(names) - 1) if expected >= _LEAST_IN_CLASS else None
    counts = _extremes(totals, count) if len(names) == _DECK else map(count, range(len(names)))
    return Check(name, name, list(counts), len(names), spread)


def _by_column(noun: str, table: Numbers, names: list[tuple[str, str]]) -> Check:
    size, kinds = int(table[0].sum()), len(names)

    def count(cell: int) -> Count:
        column, kind = divmod(cell, kinds)
        label, subject = (f"{name} in column {column + 1}" for name in names[kind])
        return Count(label, subject, int(table[column, kind]), coin(1 / kinds), size)

    # A card in one column is in no other, so columns differ more than independent ones would.
    statistic = ((table - table.mean(axis=0)) ** 2).sum() * kinds / size * (_DECK - 1) / _DECK
    freedom = (COLUMNS - 1) * (kinds - 1)
    spread = chi_square_tail(statistic, freedom) if size >= kinds * _LEAST_IN_CELL else None
    counts = _extremes(table, count)
    return Check(f"{noun}_by_column", f"{noun} by column", counts, table.size, spread)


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
    """Long logs repeat by chance. The binomial law with the same mean spreads a little wider than
    the true one, so it errs towards the dealer.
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
        seen = size - 1 - int(np.count_nonzero(np.diff(np.sort(keys))))
        chance = expected_repeats(max(size, 2), kinds) / max(size - 1, 1)
        counts.append(Count(label, subject, seen, coin(chance), size - 1))
    return Check("repeats", "repeated layouts", counts, len(counts))


def _first_repeat(card_sets: Numbers) -> tuple[int, int]:
    is_repeat = np.ones(len(card_sets), bool)
    is_repeat[np.unique(card_sets, return_index=True)[1]] = False
    later = int(is_repeat.argmax())
    return int(np.argmax(card_sets == card_sets[later])) + 1, later + 1
