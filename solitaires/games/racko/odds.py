"""The exact figures."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import cache
from math import factorial, prod

from gmpy2 import mpq

from solitaires.core.figures import Exact, Figures, Table
from solitaires.games.racko.rack import SLOTS, Rack, ascending_start, winning_slot
from solitaires.games.racko.view import View


def exact_figures(view: View) -> Figures:
    figures = result_figures(view)
    figures["cards_away"] = Exact(mpq(view.cards_away), "count")
    figures["improve"] = Exact(_share_of_draws(len(view.outs), view))
    figures["go_out"] = Exact(_go_out_chance(view))
    figures["dealt_order"] = Exact(order_rarity(in_order(view.dealt)))
    figures["dealt_start"] = Exact(mpq(1, factorial(ascending_start(view.dealt))))
    return figures


def result_figures(view: View) -> Figures:
    """The chances that the deal's end has settled."""
    figures: Figures = {}
    if view.ending:
        figures["win"] = Exact(mpq(view.ending.winner == view.seat))
    if view.game_over and not view.rules.single:
        figures["match_win"] = Exact(mpq(view.seat in view.leaders))
    return figures


def _share_of_draws(cards: int, view: View) -> mpq:
    return mpq(cards, len(view.drawable)) if cards and not view.ending else mpq(0)


def _go_out_chance(view: View) -> mpq:
    """This turn; while others play, by a blind draw, since the face-up card will change."""
    if view.ending:
        return mpq(view.ending.winner == view.seat)
    if view.my_turn:
        if winning_slot(view.rack, view.drawn or view.face_up, view.rules) is not None:
            return mpq(1)
        if view.holding:
            return mpq(0)
    return _share_of_draws(len(view.outs) if view.cards_away == 1 else 0, view)


def in_order(rack: Rack) -> int:
    """The length of the longest ascending subsequence."""
    tails: list[int] = []
    for card in rack:
        place = bisect_left(tails, card)
        tails[place : place + 1] = [card]
    return len(tails)


@cache
def order_counts(cards: int = SLOTS) -> dict[int, int]:
    """How many orders of the cards have each length of longest ascending subsequence.

    By the Robinson–Schensted correspondence, an order is a pair of standard tableaux of one
    shape, whose first row is that long.
    """
    counts: Counter[int] = Counter()
    for shape in _partitions(cards, cards):
        counts[shape[0]] += _tableaux(shape) ** 2
    return dict(sorted(counts.items()))


def _partitions(total: int, largest: int) -> Iterator[tuple[int, ...]]:
    if not total:
        yield ()
    for first in range(1, min(total, largest) + 1):
        yield from ((first, *rest) for rest in _partitions(total - first, first))


def _tableaux(shape: tuple[int, ...]) -> int:
    """The hook length formula."""
    hooks = (
        width - column + sum(below > column for below in shape[row + 1 :])
        for row, width in enumerate(shape)
        for column in range(width)
    )
    return factorial(sum(shape)) // prod(hooks)


def order_rarity(length: int) -> mpq:
    """The chance that a dealt rack has at least this many cards in order."""
    orders = sum(count for longest, count in order_counts().items() if longest >= length)
    return mpq(orders, factorial(SLOTS))


def fresh_rack_laws() -> Figures:
    orders = factorial(SLOTS)
    return {
        "in_order": Table({str(k): mpq(count, orders) for k, count in order_counts().items()}),
        "ascending_start": Table({str(k): mpq(1, factorial(k)) for k in range(1, SLOTS + 1)}),
    }
