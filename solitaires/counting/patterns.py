"""The 28 patterns of seven cards from a French deck: multiples, straights, colours and flushes.

Aces are low. Seven cards count under their longest straight, larger colour and longest suit.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import combinations
from math import comb
from typing import Any, NamedTuple

from gmpy2 import mpq

from solitaires.core.cards import FRENCH, Card, Deck

HAND = 7
PATTERNS = {
    "multiples": ("none", "2", "2+2", "2+2+2", "3", "3+2", "3+2+2", "3+3", "4", "4+2", "4+3"),
    "straights": ("1", "2", "3", "4", "5", "6", "7"),
    "colours": ("4", "5", "6", "7"),
    "flushes": ("2", "3", "4", "5", "6", "7"),
}
# In a question, `fours` are fours of a kind, so that rank goes by its sign.
RANK_QUANTITIES = tuple("4s" if rank.sign == "4" else rank.plural for rank in FRENCH.ranks)
_MULTIPLE_NAMES = {
    "none": "no pair",
    "2": "one pair",
    "2+2": "two pairs",
    "2+2+2": "three pairs",
    "3": "one triple",
    "3+2": "triple and pair",
    "3+2+2": "triple, two pairs",
    "3+3": "two triples",
    "4": "four of a kind",
    "4+2": "four and a pair",
    "4+3": "four and a triple",
}
_COMBINED_NAMES = {"2": "pairs only", "3": "triples, no four", "4": "any four"}
_WIDTH = 64  # bits for one coefficient of a packed polynomial; no count of cards comes near it

Counts = Mapping[str, Mapping[str, int]]


class Family(NamedTuple):
    """How a family sorts the deck into groups, and reads a pattern from the groups' counts."""

    groups: int
    group_of: Mapping[Card, int]
    start: Any
    step: Callable[[Any, int], Any]  # what is remembered, after one more group's count
    label: Callable[[Any], str]


def _with_multiple(multiples: tuple[int, ...], held: int) -> tuple[int, ...]:
    return tuple(sorted((*multiples, held), reverse=True)) if held > 1 else multiples


def _with_rank(runs: tuple[int, int], held: int) -> tuple[int, int]:
    longest, current = runs
    return (max(longest, current + 1), current + 1) if held else (longest, 0)


_RANK = {card: face.rank for card, face in FRENCH.faces.items()}
_SUIT = {card: face.suit for card, face in FRENCH.faces.items()}
_COLOUR = {card: int(FRENCH.suit_of(card).red) for card in FRENCH.cards}
FAMILIES = {
    "multiples": Family(13, _RANK, (), _with_multiple, lambda m: "+".join(map(str, m)) or "none"),
    "straights": Family(13, _RANK, (0, 0), _with_rank, lambda runs: str(runs[0])),
    "colours": Family(2, _COLOUR, 0, max, str),
    "flushes": Family(4, _SUIT, 0, max, str),
}


def group_counts(family: str, cards: Iterable[Card]) -> list[int]:
    """How many of the cards fall in each rank, colour or suit."""
    rule = FAMILIES[family]
    held = Counter(rule.group_of[card] for card in cards)
    return [held[group] for group in range(rule.groups)]


def shape_label(family: str, shape: Iterable[int]) -> str:
    """The pattern of cards that fall so many in each rank, colour or suit."""
    rule = FAMILIES[family]
    return rule.label(reduce(rule.step, shape, rule.start))


def classify(cards: Sequence[Card]) -> dict[str, str]:
    """The pattern of up to seven cards in each family."""
    return {family: shape_label(family, group_counts(family, cards)) for family in FAMILIES}


def completions(seen: int = 0) -> int:
    """The number of ways to make `seen` cards up to seven."""
    return comb(len(FRENCH.cards) - seen, HAND - seen)


def counts(seen: Deck = ()) -> Counts:
    """For every pattern, how many ways of making `seen` up to seven cards give it."""
    totals = {family: _count_family(family, seen, HAND) for family in FAMILIES}
    return {
        family: {label: totals[family][label] for label in labels}
        for family, labels in PATTERNS.items()
    }


def rarities(cards: Sequence[Card]) -> dict[str, tuple[str, mpq]]:
    """The pattern of up to seven cards in each family, and its chance among hands of that many."""
    hands = comb(len(FRENCH.cards), len(cards))
    return {
        family: (label, mpq(_count_family(family, (), len(cards))[label], hands))
        for family, label in classify(cards).items()
    }


def _count_family(family: str, seen: Deck, hand: int) -> Counter[str]:
    groups = group_counts(family, seen)
    # Only a straight depends on the groups' order, so many hands share one count.
    return _count_groups(family, tuple(groups if family == "straights" else sorted(groups)), hand)


@lru_cache(maxsize=4_096)
def _count_groups(family: str, groups: tuple[int, ...], hand: int) -> Counter[str]:
    """Go group by group. Each memory has a polynomial, whose power is the cards drawn so far."""
    rule, wanted = FAMILIES[family], hand - sum(groups)
    size = len(FRENCH.cards) // rule.groups
    up_to_wanted = (1 << _WIDTH * (wanted + 1)) - 1
    ways = {rule.start: 1}
    for held in groups:
        draws = [comb(size - held, k) << _WIDTH * k for k in range(min(size - held, wanted) + 1)]
        before, ways = ways, defaultdict(int)
        for memory, polynomial in before.items():
            for drawn, draw in enumerate(draws):
                if not (product := polynomial * draw & up_to_wanted):
                    break
                ways[rule.step(memory, held + drawn)] += product
    totals: Counter[str] = Counter()
    for memory, polynomial in ways.items():
        totals[rule.label(memory)] += polynomial >> _WIDTH * wanted
    return totals


def chances(seen: Deck = ()) -> dict[str, dict[str, mpq]]:
    """The chance of ending with each pattern, given the cards seen."""
    total = completions(len(seen))
    return {
        family: {label: mpq(count, total) for label, count in table.items()}
        for family, table in counts(seen).items()
    }


def pattern_name(family: str, label: str, cards: int = 0) -> str:
    """'two pairs', '3-rank straight', '4 of a suit'. The least among `cards` cards is 'at most'."""
    if family == "multiples":
        return _MULTIPLE_NAMES[label]
    if family == "straights":
        return "no straight" if label == "1" else f"{label}-rank straight"
    is_least = int(label) == -(-cards // FAMILIES[family].groups)
    return f"{'at most ' * is_least}{label} of a {'colour' if family == 'colours' else 'suit'}"


def wider(family: str, label: str) -> tuple[str, mpq] | None:
    """A pattern's wider class and its chance: 'this many or more', or multiples of its kind."""
    labels = PATTERNS[family]
    if label == labels[0]:
        return None
    if family == "multiples":
        name, kin = _COMBINED_NAMES[label[0]], [other for other in labels if other[0] == label[0]]
    else:
        name, kin = f"{label} or more", list(labels[labels.index(label) :])
    return name, mpq(sum(counts()[family][other] for other in kin), completions())


def members(family: str, cards: Sequence[Card]) -> Deck:
    """The cards that make their pattern. Of two equal straights or suits, the higher stands."""
    group_of, held = FAMILIES[family].group_of, group_counts(family, cards)
    if family == "multiples":
        return tuple(card for card in cards if held[group_of[card]] > 1)
    size = int(classify(cards)[family])
    if family != "straights":
        group = max(group for group, count in enumerate(held) if count == size)
        return tuple(card for card in cards if group_of[card] == group)
    if size < 2:
        return ()
    low = max(rank for rank in range(len(held) - size + 1) if all(held[rank : rank + size]))
    one_of_each = {group_of[card]: card for card in reversed(cards)}
    return tuple(one_of_each[rank] for rank in range(low, low + size))


def shapes(groups: int, most: int, cards: int = HAND) -> Iterator[tuple[int, ...]]:
    """The ways to split the cards over groups that hold `most` each, largest part first."""
    if not cards:
        yield ()
    elif groups:
        for first in range(min(most, cards), 0, -1):
            yield from ((first, *rest) for rest in shapes(groups - 1, first, cards - first))


def straight_terms(length: int) -> Iterator[tuple[int, int, int]]:
    """A straight's count, split by the number of different ranks among the seven cards.

    Gives that number, the sets of ranks with such a straight, and the hands for each set.
    """
    for ranks in range(2, HAND + 1):
        sets = sum(
            shape_label("straights", (rank in chosen for rank in range(13))) == str(length)
            for chosen in combinations(range(13), ranks)
        )
        hands = sum((-1) ** k * comb(ranks, k) * comb(4 * (ranks - k), HAND) for k in range(ranks))
        if sets:
            yield ranks, sets, hands


def poker_counts() -> dict[str, tuple[int, int]]:
    """Seven-card poker hands counted twice: from the tables, and by a formula of their own.

    Straights keep the ace low, and neither they nor flushes give up their straight flushes.
    """
    tables = counts()

    def total(family: str, *labels: str) -> int:
        return sum(tables[family][label] for label in labels)

    two_triples = comb(13, 2) * 4**2 * 44
    triple_and_pairs = 13 * 4 * (comb(12, 2) * 6**2 + 12 * 6 * comb(11, 2) * 4**2)
    # Sets of 7, 6 and 5 ranks with five in a row, by where the row starts; then their suits.
    rank_sets = [comb(8, extra) + 8 * comb(7, extra) for extra in (2, 1, 0)]
    suitings = [4**7, 6 * 6 * 4**5, 5 * 4 * 4**4 + comb(5, 2) * 6**2 * 4**3]
    return {
        "full house": (total("multiples", "3+2", "3+2+2", "3+3"), two_triples + triple_and_pairs),
        "four of a kind": (total("multiples", "4", "4+2", "4+3"), 13 * comb(48, 3)),
        "flush": (
            total("flushes", "5", "6", "7"),
            4 * sum(comb(13, size) * comb(39, HAND - size) for size in (5, 6, 7)),
        ),
        "straight": (
            total("straights", "5", "6", "7"),
            sum(sets * ways for sets, ways in zip(rank_sets, suitings, strict=True)),
        ),
    }
