"""Chains of cards that send each other home, each ending at a king."""

from collections.abc import Hashable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from gmpy2 import comb, fac, mpq, mpz

T = TypeVar("T", bound=Hashable)


class KingsRow(NamedTuple):
    kings: int  # in the pile
    chance: mpq
    win: mpq  # given that many


class CycleTerm(NamedTuple):
    moved: int  # cards on the chains, the kings included
    rows: int  # ways to put those that are not kings in a row
    cuts: int  # ways to share one row out among the kings


def winning_layouts(face_down: int, chains: int) -> list[mpz]:
    """The layouts that win with 0, 1, 2… cards lying at home, where no chain reaches them.

    The others lie along the chains, of which there is one for each card held that is not a king.
    """
    if not chains:
        return [mpz(0)] * face_down + [mpz(1)]
    return [
        comb(face_down - chains, at_home) * chains * fac(face_down - at_home - 1)
        for at_home in range(face_down - chains + 1)
    ]


@lru_cache(maxsize=256)
def chain_win(face_down: int, chains: int) -> mpq:
    """The chance that every face-down card is on a chain or already at home."""
    return mpq(sum(winning_layouts(face_down, chains)), fac(face_down))


def kings_table(ranks: int, suits: int) -> list[KingsRow]:
    """For each number of kings that a pile of one card a suit can hold, its chance and P(win)."""
    laid = (ranks - 1) * suits
    piles = comb(laid + suits, suits)
    return [
        KingsRow(
            kings,
            mpq(comb(suits, kings) * comb(laid, suits - kings), piles),
            chain_win(laid, suits - kings),
        )
        for kings in range(suits + 1)
        if suits - kings <= laid
    ]


def win_before_looking(ranks: int, suits: int) -> mpq:
    return sum((row.chance * row.win for row in kings_table(ranks, suits)), mpq(0))


def cycle_terms(ranks: int, suits: int) -> list[CycleTerm]:
    """The winning deals, whatever the pile's order: a chain for each king, the rest at home."""
    cards = ranks * suits
    return [
        CycleTerm(k, int(fac(cards - suits) // fac(cards - k)), int(comb(k - 1, suits - 1)))
        for k in range(suits, cards + 1)
    ]


def win_by_cycles(ranks: int, suits: int) -> mpq:
    """`win_before_looking` by a second route."""
    deals = sum(term.rows * term.cuts for term in cycle_terms(ranks, suits))
    return mpq(fac(suits) * deals, fac(ranks * suits))


def reach_at_least(cards: int, kings: int, reach: int) -> mpq:
    """The chance that the chains hold `reach` cards or more: that the last king comes so late."""
    return 1 - mpq(comb(reach - 1, kings), comb(cards, kings))


def last_king(cards: int, kings: int) -> dict[int, mpz]:
    """For each place from 1, the ways for the kings to lie so that the last of them is there.

    With no king there is one way, under 0.
    """
    places = range(kings, cards + 1)
    return {place: comb(place - 1, kings - 1) for place in places} if kings else {0: mpz(1)}


def cycles(successor: Mapping[T, T]) -> Iterator[tuple[T, ...]]:
    """The cycles of a permutation, each from its first member in the mapping's order."""
    waiting = dict(successor)
    for first in successor:
        cycle, item = [], first
        while item in waiting:
            cycle.append(item)
            item = waiting.pop(item)
        if cycle:
            yield tuple(cycle)
