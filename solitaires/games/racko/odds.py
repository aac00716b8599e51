"""The figures that need no sampling: exact ones, those measured beforehand, and a first guess."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from math import exp, factorial, log, prod

from gmpy2 import mpq

from solitaires.core.figures import Z95, Estimate, Exact, Figures, Table
from solitaires.games.racko.bots import RackAnalysis, load_weights, stand_in_key, variant_key
from solitaires.games.racko.rack import SLOTS, Rack, Rules, ascending_start, winning_slot
from solitaires.games.racko.view import View
from solitaires.games.racko.words import ASSUMES


def exact_figures(view: View) -> Figures:
    figures = result_figures(view)
    figures |= turn_figures(view, view.card_on_offer if view.my_turn else None)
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
    """The chance to go out first, for whoever has the first turn; measured beforehand."""
    if "expert" in opponents:
        measured = load_weights("stand_in")[stand_in_key(rules)]
    else:
        measured = load_weights("opening")[variant_key(rules)]
    wins, deals = measured["wins"][",".join(opponents)]
    return Estimate.of_share(wins, deals, assumes=ASSUMES)


def opening_figures(rules: Rules, levels: Sequence[str]) -> Figures:
    """Before any card is seen: a dealt rack's exact distributions, and measured estimates."""
    fresh, orders = load_weights("opening")[variant_key(rules)]["fresh"], factorial(SLOTS)
    return {
        "win": opening_chance(rules, levels[1:]),
        "cards_away": Estimate.of_mean(fresh["away"], fresh["away_squared"], fresh["racks"]),
        "improve": Estimate.of_share(fresh["improve"], fresh["racks"]),
        "go_out": Estimate.of_share(fresh["go_out"], fresh["racks"]),
        "in_order": Table({str(k): mpq(count, orders) for k, count in order_counts().items()}),
        "ascending_start": Table({str(k): mpq(1, factorial(k)) for k in range(1, SLOTS + 1)}),
    }


# The first guess: a fitted formula, which stands in until the kernels are compiled

LONG_DEAL = 12  # rounds; the formula counts no more than these


def guess_features(view: View, levels: Sequence[str]) -> list[float]:
    """What the formula weighs: the rack, the card on offer, and the opponents' skill and work."""
    players, analysis = view.rules.players, RackAnalysis(view.rack, view.rules)
    turns = analysis.costs.turns_left(analysis.promise)
    gain = turns - analysis.best_use(view.card_on_offer)[1] if view.my_turn else 0.0
    others = [(view.seat + later) % players for later in range(1, players)]
    usual = opening_chance(view.rules, [levels[seat] for seat in others]).value
    changed = [sum(slot.came != "dealt" for slot in view.slots[seat]) for seat in others]
    return [
        1.0,
        turns,
        turns * turns / 10,
        gain,
        gain if view.drawn else 0.0,
        1.0 if view.drawn else 0.0,
        (view.seat - view.mover) % players,
        log(usual / (1 - usual)),
        sum(changed) / len(changed),
        max(changed),
        min(view.round, LONG_DEAL),
    ]


def first_guess(view: View, levels: Sequence[str]) -> Estimate:
    fitted = load_weights("guess")[variant_key(replace(view.rules, bonus=False))]
    if view.my_turn and winning_slot(view.rack, view.card_on_offer, view.rules) is not None:
        chance = 1.0
    else:
        terms = zip(fitted["weights"], guess_features(view, levels), strict=True)
        chance = 1 / (1 + exp(-sum(weight * feature for weight, feature in terms)))
    margin = Z95 * fitted["error"]
    low, high = max(chance - margin, 0.0), min(chance + margin, 1.0)
    return Estimate(chance, low, high, 0, assumes=ASSUMES, provisional=True)
