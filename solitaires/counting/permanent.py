"""Deals of a wide band, by Glynn's formula for the permanent, summed a variable at a time.

Give every card a sign. The permanent is the mean, over all signs, of their product times, for
each call, the sum of the signs of the cards that it may take. Only the number of minus signs in
each rank matters. Let *cut* k be the number of them below rank k: a call's losing ranks are an
interval, so its factor needs just two cuts and the total, and a rank's factor needs the cuts on
either side of it. Cuts are therefore fixed in turn, and each is forgotten once its factors are in.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise, zip_longest
from math import comb, inf, prod
from operator import itemgetter
from typing import NamedTuple

from gmpy2 import fac, mpz, unpack

from solitaires.core.figures import Progress
from solitaires.core.jobs import Slow
from solitaires.counting.rooks import Board

_SLICE = 4_000  # states between two reports
_MOST_RANKS = 30
_MOST_WORK = 1e8
_BEAM = 600  # the partial orderings that the search keeps, times the number of ranks

States = dict[tuple[int, ...], int]


class Step(NamedTuple):
    cut: int
    known: tuple[int, ...]  # the cuts that a state holds before this step
    kept: tuple[int, ...]  # and after it


class Ordering(NamedTuple):
    work: float  # the states extended, over all totals
    steps: tuple[Step, ...]
    kept: tuple[int, ...]


class Factor(NamedTuple):
    """A factor that depends on the minus signs between two cuts."""

    low: int
    high: int
    values: Sequence[int]


def deal_counts(board: Board, every_count: bool, safe: Sequence[int] = ()) -> Slow[list[mpz]]:
    """The number of deals with no match and, if asked, with 1, 2, … matches too.

    A losing card's sign is weighted by x, a power of two so large that the permanent's digits in
    base x are those numbers. With x = 0, only the first is left. `safe` says how many of each
    rank's calls may not match: for those x is always 0. A call that the board lacks takes any card.
    """
    size, ranked = board.size, sum(board.cards)
    width = fac(size).bit_length()
    x = mpz(1) << width if every_count else 0
    work, steps, _ = _cheap_ordering(board)
    if work == inf:
        raise ValueError("this board is too large to sum")
    # Turning every sign over changes no term, so half of the totals are enough.
    totals = [(n, j) for n in range(ranked // 2 + 1) for j in range(board.jokers + 1)]
    permanent = 0
    for done, (minus, minus_jokers) in enumerate(totals):
        factors = [*_rank_factors(board), *_call_factors(board, minus, minus_jokers, x, safe)]
        progress = Progress(done, len(totals), "summing the permanent")
        term = yield from _sum_over_cuts(board, steps, factors, minus, progress)
        weight = (-1) ** minus_jokers * comb(board.jokers, minus_jokers)
        permanent += term * weight * (1 if 2 * minus == ranked else 2)
    counts = mpz(permanent >> size)
    return list(unpack(counts, width)) if every_count else [counts]


def _rank_factors(board: Board) -> Iterator[Factor]:
    for rank, cards in enumerate(board.cards):
        yield Factor(rank, rank + 1, [(-1) ** n * comb(cards, n) for n in range(cards + 1)])


def _interval(board: Board, call: int) -> tuple[int, int, bool]:
    """Two cuts, and whether a call's losing ranks lie between them or all round them."""
    losers = board.losers(call)
    if len(losers) == len(board.cards):
        return 0, len(losers), True
    first, last = losers[0], losers[-1]
    return (first, last + 1, True) if first <= last else (last + 1, first, False)


def _call_factors(
    board: Board, minus: int, minus_jokers: int, x: int, safe: Sequence[int]
) -> Iterator[Factor]:
    ranked_signs = sum(board.cards) - 2 * minus
    all_signs = ranked_signs + board.jokers - 2 * minus_jokers
    yield Factor(0, len(board.cards), [all_signs ** (board.size - sum(board.calls))] * (minus + 1))
    for call, (calls, kept) in enumerate(zip_longest(board.calls, safe, fillvalue=0)):
        if calls:
            low, high, between = _interval(board, call)
            cards = sum(board.cards[low:high])
            signs = (cards - 2 * n for n in range(cards + 1))
            losing = (inside if between else ranked_signs - inside for inside in signs)
            values = [
                (all_signs - n) ** kept * (all_signs - n + x * n) ** (calls - kept) for n in losing
            ]
            yield Factor(low, high, values)


def _sum_over_cuts(
    board: Board, steps: Sequence[Step], factors: list[Factor], minus: int, progress: Progress
) -> Slow[int]:
    """The sum over the inner cuts, for one total of minus signs."""
    top = len(board.cards)
    whole = (factor.values[minus] for factor in factors if (factor.low, factor.high) == (0, top))
    states: States = {(0, minus): prod(whole)}
    below = [0, *accumulate(board.cards)]
    for step in steps:
        extend = _extender(step, factors, below)
        items, states = list(states.items()), defaultdict(int)
        for start in range(0, len(items), _SLICE):
            yield progress
            extend(items[start : start + _SLICE], states)
    return sum(states.values())


def _extender(
    step: Step, factors: list[Factor], below: list[int]
) -> Callable[[list[tuple[tuple[int, ...], int]], States], None]:
    """A function that gives states each value of one more cut, times the factors now known."""
    cut, known = step.cut, step.known
    left, right = max(k for k in known if k < cut), min(k for k in known if k > cut)
    lower = [(f.low, f.values) for f in factors if f.high == cut and f.low in known]
    upper = [(f.high, f.values) for f in factors if f.low == cut and f.high in known]
    partners = (left, right, *(other for other, _ in lower + upper))
    partners_of = itemgetter(*map(known.index, partners))
    kept_of = itemgetter(*((*known, cut).index(k) for k in step.kept))
    options: dict[tuple[int, ...], list[tuple[tuple[int], int]]] = {}

    def weighted_values(partner_values: tuple[int, ...]) -> list[tuple[tuple[int], int]]:
        at = dict(zip(partners, partner_values, strict=True))
        least = max(at[left], at[right] - below[right] + below[cut])
        most = min(at[right], at[left] + below[cut] - below[left])
        weights = (
            (n, prod([v[n - at[k]] for k, v in lower] + [v[at[k] - n] for k, v in upper]))
            for n in range(least, most + 1)
        )
        return [((n,), weight) for n, weight in weights if weight]

    def extend(items: list[tuple[tuple[int, ...], int]], after: States) -> None:
        for state, value in items:
            key = partners_of(state)
            if key not in options:
                options[key] = weighted_values(key)
            for new, weight in options[key]:
                after[kept_of(state + new)] += value * weight

    return extend


@lru_cache(maxsize=16)
def _cheap_ordering(board: Board) -> Ordering:
    """A cheap order for the cuts, by beam search. Its work is infinite if all pass the ceiling."""
    top = len(board.cards)
    linked = {cut: {cut - 1, cut + 1} for cut in range(top + 1)}
    for low, high, _ in (_interval(board, call) for call, n in enumerate(board.calls) if n):
        linked[low].add(high)
        linked[high].add(low)
    below = [0, *accumulate(board.cards)]

    def states(cuts: Iterable[int]) -> float:
        return prod(below[b] - below[a] + 1.0 for a, b in pairwise(sorted(cuts)))

    beam = {frozenset(range(1, top)): Ordering(0, (), (0, top))}
    for _ in range(top - 1):
        found: dict[frozenset[int], Ordering] = {}
        for waiting, (work, steps, known) in beam.items():
            for cut in waiting:
                rest, more = waiting - {cut}, work + states((*known, cut))
                if more < (found[rest].work if rest in found else _MOST_WORK):
                    kept = tuple(k for k in (*known, cut) if k in (0, top) or linked[k] & rest)
                    found[rest] = Ordering(more, (*steps, Step(cut, known, kept)), kept)
        best = sorted(found, key=lambda rest: found[rest].work + 5 * states(found[rest].kept))
        beam = {rest: found[rest] for rest in best[: _BEAM // top]}
    return next(iter(beam.values()), Ordering(inf, (), ()))


def cost(board: Board, every_count: bool) -> float:
    """About how many microseconds the sum takes."""
    ranks, size = len(board.cards), board.size
    if ranks > _MOST_RANKS:
        return inf
    bits = fac(size).bit_length() * (size if every_count else 1)
    product = 2 + bits / 4_000 * (1 + bits / ranks / 1_000)
    work = _cheap_ordering(board).work + size * size * ranks
    return float(work / 2 * (board.jokers + 1) * product)
