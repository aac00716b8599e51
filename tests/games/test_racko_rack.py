import random
from collections import Counter
from itertools import combinations, pairwise, permutations
from math import exp

import pytest

from solitaires.games.racko.bots import RackAnalysis
from solitaires.games.racko.odds import in_order, order_counts
from solitaires.games.racko.rack import (
    Rules,
    cards_away,
    gaps,
    goes_out,
    helpful_cards,
    keepers,
    placed,
    points,
    spans,
    winning_slot,
)

FOUR, RUNS = Rules(), Rules(2, run_rule=True)


def racks(rules, count):
    """Racks from sorted to thoroughly shuffled."""
    rng = random.Random(rules.top)
    for _ in range(count):
        cards = rng.sample(range(1, rules.top + 1), 20)
        rack = sorted(cards[:10])
        for slot in rng.sample(range(10), rng.randrange(11)):
            rack[slot] = cards[10 + slot]
        yield tuple(rack)


def fewest_changes(rack, rules, stay=()):
    """By building every finished rack slot by slot, with no talk of gaps or levels."""
    costs = {(0, 0): 0}
    for slot, old in enumerate(rack):
        grown = {}
        for (last, run), cost in costs.items():
            for card in range(last + 1, rules.top + 1):
                if slot in stay and card != old:
                    continue
                key = card, 3 if run == 3 else run + 1 if card == last + 1 else 1
                grown[key] = min(grown.get(key, 99), cost + (card != old))
        costs = grown
    return min(cost for (_, run), cost in costs.items() if run == 3 or not rules.run_rule)


@pytest.mark.parametrize(
    ("rack", "away", "outs"),
    [
        ((2, 10, 50, 51, 52, 53, 9, 26, 29, 31), 4, "54–60"),
        ((2, 10, 12, 15, 16, 17, 40, 26, 29, 31), 1, "18–25"),
    ],
)
def test_known_racks(rack, away, outs):
    assert (cards_away(rack, FOUR), spans(helpful_cards(rack, FOUR))) == (away, outs)


@pytest.mark.parametrize("rules", [FOUR, Rules(3), RUNS])
def test_cards_away_is_the_fewest_changes(rules):
    for rack in racks(rules, 60):
        away = cards_away(rack, rules)
        assert away == fewest_changes(rack, rules)
        assert away == fewest_changes(rack, rules, stay=keepers(rack, rules))
        assert away == sum(len(gap.slots) for gap in gaps(rack, rules))
        assert (away == 0) == goes_out(rack, rules)


@pytest.mark.parametrize("rules", [FOUR, RUNS])
def test_helpful_cards_are_those_that_lower_cards_away(rules):
    for rack in racks(rules, 25):
        assert helpful_cards(rack, rules) == {
            card
            for card in set(range(1, rules.top + 1)) - set(rack)
            for slot in range(10)
            if cards_away(placed(rack, slot, card), rules) < cards_away(rack, rules)
        }


def test_a_sorted_rack_can_be_two_away_under_the_run_rule():
    rack = (2, 6, 10, 14, 18, 22, 26, 30, 34, 38)
    assert (cards_away(rack, RUNS), cards_away(rack, Rules(2))) == (2, 0)


@pytest.mark.parametrize(
    ("run", "bonus"), [(2, 0), (3, 50), (4, 100), (5, 200), (6, 400), (9, 400)]
)
def test_bonus_points(run, bonus):
    rack = (*range(1, run + 1), *range(20, 40, 2))[:10]
    assert points(rack, Rules(bonus=True), went_out=True) == 75 + bonus
    assert points(rack, FOUR, went_out=True) == 75


def test_losers_score_their_ascending_start_and_no_bonus():
    assert points((1, 2, 3, 4, 50, 9, 10, 11, 12, 13), Rules(bonus=True), went_out=False) == 25


def test_going_out_prefers_the_longer_run_for_a_bonus():
    rack = (1, 3, 5, 7, 9, 11, 13, 22, 20, 24)
    assert winning_slot(rack, 23, Rules(bonus=True)) == 8
    assert winning_slot((1, 3, 5, 7, 9, 11, 13, 15, 22, 23), 21, RUNS) == 7


def test_order_counts():
    assert list(order_counts().values()) == [
        *(1, 16795, 569794, 1604098, 1100902, 296326, 38281, 2521, 81, 1)
    ]
    assert order_counts(7) == Counter(map(in_order, permutations(range(7))))


def test_promise_sums_every_keepable_set():
    def weight(slots, width):
        if width < slots:
            return 0
        return exp(1.4 * slots - 9.6 * slots**1.5 / width**0.64) if slots else 1

    for rack in racks(FOUR, 5):
        cards, total = (0, *rack, 61), 0
        for kept in (c for size in range(11) for c in combinations(range(1, 11), size)):
            product = 1
            for i, j in pairwise((0, *kept, 11)):
                product *= weight(j - i - 1, cards[j] - cards[i] - 1)
            total += product
        assert RackAnalysis(rack, FOUR).promise == pytest.approx(total)


@pytest.mark.parametrize("rules", [FOUR, RUNS])
def test_a_plan_prices_each_change_as_a_fresh_plan_would(rules):
    for rack in racks(rules, 6):
        analysis, card = RackAnalysis(rack, rules), min(set(range(17, 40)) - set(rack))
        for slot in range(10):
            fresh = RackAnalysis(placed(rack, slot, card), rules)
            assert analysis.promise_with(slot, card) == pytest.approx(fresh.promise)
