"""The exact figures."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from math import factorial, prod

from gmpy2 import mpq

from solitaires.core.figures import Estimate, Exact, Figures, Table
from solitaires.games.racko.fitted import constants, stand_in_key, variant_key
from solitaires.games.racko.rack import SLOTS, Rack, Rules, ascending_start, winning_slot
from solitaires.games.racko.view import View
from solitaires.games.racko.words import ASSUMES


def exact_figures(view: View) -> Figures:
    figures = result_figures(view)
    figures |= turn_figures(view, (view.drawn or view.face_up) if view.my_turn else None)
    figures["dealt_order"] = Exact(order_rarity(in_order(view.dealt)))
    figures["dealt_start"] = Exact(mpq(1, factorial(ascending_start(view.dealt))))
    return figures


def turn_figures(view: View, card: int | None) -> Figures:
    """`card` is the one on offer or in hand; while others play, only a blind draw counts."""
    improve = mpq(0 if view.ending else len(view.outs), len(view.drawable) or 1)
    go_out = improve * (view.cards_away == 1)
    if view.ending:
        go_out = mpq(view.ending.winner == view.seat)
    elif not view.cards_away or (card and winning_slot(view.rack, card, view.rules) is not None):
        go_out = mpq(1)
    elif card and view.holding:
        go_out = mpq(0)
    away = Exact(mpq(view.cards_away), "count")
    return {"cards_away": away, "improve": Exact(improve), "go_out": Exact(go_out)}


def result_figures(view: View) -> Figures:
    """The chances that the deal's end has settled."""
    figures: Figures = {}
    if view.ending:
        figures["win"] = Exact(mpq(view.ending.winner == view.seat))
    if view.game_over and not view.rules.single:
        figures["match_win"] = Exact(mpq(view.seat in view.leaders))
    return figures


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


def opening_chance(rules: Rules, opponents: Sequence[str]) -> Estimate:
    """Of going out first, for whoever has the first turn; measured beforehand."""
    if "expert" in opponents:
        measured = constants("stand_in")[stand_in_key(rules)]
    else:
        measured = constants("opening")[variant_key(rules)]
    wins, deals = measured["wins"][",".join(opponents)]
    return Estimate.of_share(wins, deals, assumes=ASSUMES)


def opening_figures(rules: Rules, levels: Sequence[str]) -> Figures:
    """Before any card is seen: exact laws of a dealt rack, and estimates measured beforehand."""
    fresh, orders = constants("opening")[variant_key(rules)]["fresh"], factorial(SLOTS)
    return {
        "win": opening_chance(rules, levels[1:]),
        "cards_away": Estimate.of_mean(fresh["away"], fresh["away_squared"], fresh["racks"]),
        "improve": Estimate.of_share(fresh["improve"], fresh["racks"]),
        "go_out": Estimate.of_share(fresh["go_out"], fresh["racks"]),
        "in_order": Table({str(k): mpq(count, orders) for k, count in order_counts().items()}),
        "ascending_start": Table({str(k): mpq(1, factorial(k)) for k in range(1, SLOTS + 1)}),
    }
