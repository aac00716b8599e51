"""One rack: whether it goes out, how far from that it is, and what it scores.

Slots count from 0 in code, and from 1 in moves and words. A card's *level* is its number less its
slot: a rack ascends exactly when its levels never fall, and equal levels are consecutive cards.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise
from math import comb

Rack = tuple[int, ...]  # front first

SLOTS = 10
RUN = 3
MATCH_POINTS = 500
OUT_POINTS = 75
CARD_POINTS = 5
RUN_BONUS = (0, 0, 0, 50, 100, 200, 400, 400, 400, 400, 400)  # by the longest run's length


@dataclass(frozen=True)
class Rules:
    players: int = 4
    run_rule: bool = False  # in force, which it can be only with two players
    bonus: bool = False
    single: bool = False
    target: int = MATCH_POINTS

    @property
    def top(self) -> int:
        """The highest card."""
        return SLOTS * (self.players + 2)


def placed(rack: Rack, slot: int, card: int) -> Rack:
    return (*rack[:slot], card, *rack[slot + 1 :])


def ascending_start(rack: Rack) -> int:
    """How many cards ascend from the front, up to the first break."""
    return next((slot for slot in range(1, SLOTS) if rack[slot] < rack[slot - 1]), SLOTS)


def longest_run(rack: Rack) -> int:
    levels = (card - slot for slot, card in enumerate(rack))
    return max(len(list(run)) for _, run in groupby(levels))


def goes_out(rack: Rack, rules: Rules) -> bool:
    return ascending_start(rack) == SLOTS and (not rules.run_rule or longest_run(rack) >= RUN)


def points(rack: Rack, rules: Rules, went_out: bool) -> int:
    if went_out:
        return OUT_POINTS + rules.bonus * RUN_BONUS[longest_run(rack)]
    return CARD_POINTS * ascending_start(rack)


def winning_slot(rack: Rack, card: int, rules: Rules) -> int | None:
    """The slot in which the card goes out for the most points, if there is one."""
    scores = {
        slot: points(after, rules, True)
        for slot in range(SLOTS)
        if goes_out(after := placed(rack, slot, card), rules)
    }
    return max(scores, key=scores.__getitem__, default=None)


def with_ends(rack: Rack, rules: Rules) -> Rack:
    """The rack between two imaginary cards that are always kept, at places 0 and 11."""
    return (0, *rack, rules.top + 1)


def _run_length(length: int, free: int, same_level: bool) -> int:
    """The longest run that can end at a kept card, given that for the kept card before it.

    `free` slots lie between the two. A length of RUN stands for a run anywhere so far.
    """
    if length + free + same_level >= RUN:
        return RUN
    return 1 + free + same_level * length


@lru_cache(maxsize=4096)
def keepers(rack: Rack, rules: Rules) -> tuple[int, ...]:
    """The most slots that can stay as they are; of equal sets, the one easiest to complete."""
    cards = with_ends(rack, rules)
    end = SLOTS + 1
    # For each place and run length: the best (count kept, ways to fill the gaps, the places).
    best: list[dict[int, tuple[int, int, tuple[int, ...]]]] = [{} for _ in cards]
    best[0][0 if rules.run_rule else RUN] = (0, 1, ())
    for j in range(1, end + 1):
        for i in range(j):
            free, values = j - i - 1, cards[j] - cards[i] - 1
            if values < free:
                continue
            for length, (count, ways, places) in best[i].items():
                if j == end:  # the imaginary card extends no run
                    longer = min(length + free, RUN)
                else:
                    longer = _run_length(length, free, values == free and i > 0)
                chain = (count + 1, ways * comb(values, free), (*places, j))
                best[j][longer] = max(chain, best[j].get(longer, chain))
    return tuple(place - 1 for place in best[end][RUN][2][:-1])


def cards_away(rack: Rack, rules: Rules) -> int:
    """The fewest slots that must change before the rack may go out."""
    if rules.run_rule:
        return SLOTS - len(keepers(rack, rules))
    # Without the run rule, the cards that can stay are a longest series of levels that never fall.
    tails: list[int] = []
    for slot, card in enumerate(rack):
        if 0 < (level := card - slot) <= rules.top - SLOTS + 1:
            place = bisect_right(tails, level)
            tails[place : place + 1] = [level]
    return SLOTS - len(tails)


@lru_cache(maxsize=256)
def helpful_cards(rack: Rack, rules: Rules) -> frozenset[int]:
    """The cards outside the rack that would lower its cards away."""
    away = cards_away(rack, rules)
    found: set[int] = set()
    for slot, card in set(_longer_chains(with_ends(rack, rules), SLOTS - away)):
        if card in found or card in rack:
            continue
        if not rules.run_rule or cards_away(placed(rack, slot, card), rules) < away:
            found.add(card)
    return frozenset(found)


def _longer_chains(cards: Rack, kept: int) -> Iterator[tuple[int, int]]:
    """Each (slot, card) that lets more than `kept` cards stay, ignoring the run rule."""
    levels = [card - place for place, card in enumerate(cards)]
    before = _chain_lengths(levels)
    after = _chain_lengths([-level for level in reversed(levels)])[::-1]
    for j in range(len(cards)):
        for i in range(j - 1):
            if before[i] + after[j] >= kept:
                for place in range(i + 1, j):
                    for level in range(levels[i], levels[j] + 1):
                        yield place - 1, level + place


def _chain_lengths(levels: list[int]) -> list[int]:
    """For each place, the most cards that can be kept from the first end up to it."""
    lengths = [0]
    for level in levels[1:]:
        earlier = (length for length, low in zip(lengths, levels, strict=False) if low <= level)
        lengths.append(1 + max(earlier, default=-2 * SLOTS))
    return lengths


@dataclass(frozen=True)
class Gap:
    """Neighbouring slots that must change, and the numbers that fit between their keepers."""

    slots: range
    cards: range


def gaps(rack: Rack, rules: Rules) -> tuple[Gap, ...]:
    cards = with_ends(rack, rules)
    places = (0, *(slot + 1 for slot in keepers(rack, rules)), SLOTS + 1)
    return tuple(
        Gap(range(i, j - 1), range(cards[i] + 1, cards[j]))
        for i, j in pairwise(places)
        if j > i + 1
    )


def spans(numbers: Iterable[int]) -> str:
    """'3, 18–25'."""
    runs = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    groups = [[number for _, number in run] for _, run in runs]
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in groups)
