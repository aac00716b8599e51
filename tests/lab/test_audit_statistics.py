from collections import Counter
from fractions import Fraction
from itertools import pairwise
from math import comb, exp

import numpy as np
import pytest

from solitaires.counting import patterns
from solitaires.lab.audit import checks
from solitaires.lab.audit.blind_spots import (
    caught_above,
    caught_below,
    expected_repeats,
    largest_stock_caught,
)
from solitaires.lab.audit.checks import audit
from solitaires.lab.audit.layouts import unpacked
from solitaires.lab.audit.tails import at_least, at_most, chi_square_tail, coin
from tests.lab.dealers import CROOKED, fair, favoured_aces, log_of, stored


@pytest.mark.parametrize(
    "weights", [(1, 1), (12, 1), (10**12 - 1, 1), (1, 10**6), (500, 300, 60, 5, 1)]
)
@pytest.mark.parametrize("draws", [1, 3, 20])
def test_tails_match_exact_convolution(weights, draws):
    ways = [1]
    for _ in range(draws):
        ways = np.convolve(np.array(ways, object), np.array(weights, object))
    law = tuple(weight / sum(weights) for weight in weights)
    for count in range(len(ways)):
        above, below = sum(ways[count:]), sum(ways[: count + 1])
        assert at_least(law, draws, count) == pytest.approx(above / sum(ways), rel=1e-6, abs=0)
        assert at_most(law, draws, count) == pytest.approx(below / sum(ways), rel=1e-6, abs=0)


@pytest.mark.parametrize("count", [150, 240, 400, 700])
def test_a_long_binomial_tail_is_exact(count):
    exact = Fraction(sum(comb(2000, k) * 12 ** (2000 - k) for k in range(count, 2001)), 13**2000)
    assert at_least(coin(1 / 13), 2000, count) == pytest.approx(float(exact), rel=1e-8, abs=0)


def test_chi_square_matches_its_tables():
    for statistic, freedom in [(6.6349, 1), (11.3449, 3), (26.2170, 12), (135.8067, 100)]:
        assert chi_square_tail(statistic, freedom) == pytest.approx(0.01, rel=1e-4)
    assert chi_square_tail(500, 2) == pytest.approx(exp(-250), abs=0)


def test_counts_match_plain_counting():
    log = log_of(fair, 3_000)
    log += log[:7] + log[7:14][::-1]
    hands = [unpacked(log[i : i + 7]) for i in range(0, len(log), 7)]
    steps = list(pairwise(hands))
    found = audit(log)
    seen = {check.name: [count.seen for count in check.counts] for check in found.checks}
    classes = [patterns.classify(hand) for hand in hands]
    for family, labels in patterns.PATTERNS.items():
        assert seen[family] == [sum(c[family] == label for c in classes) for label in labels]
    assert seen["ranks"][0] == sum(card[0] == "A" for hand in hands for card in hand)
    assert seen["suits"][2] == sum(card[1] == "H" for hand in hands for card in hand)
    cells = Counter((column, card[0]) for hand in hands for column, card in enumerate(hand))
    assert seen["rank_by_column"] == [max(cells.values()), min(cells.values())]
    assert seen["carry_over"] == [
        sum(len({*a} & {*b}) for a, b in steps),
        sum(x == y for a, b in steps for x, y in zip(a, b, strict=True)),
        sum(len({*a} & {*b}) >= 4 for a, b in steps),
    ]
    assert seen["repeats"] == [1, 2]
    assert found.first_repeat == (1, 3_001)


def test_the_law_of_staying_cards_has_the_right_mean_and_ends():
    law = checks._staying()
    assert sum(law) == pytest.approx(1)
    assert sum(k * chance for k, chance in enumerate(law)) == pytest.approx(7 / 52)
    assert law[7] == pytest.approx(1 / 674_274_182_400, abs=0)


def test_fair_logs_give_even_spreads_and_few_alarms():
    """A wrong variance factor or degrees of freedom would move the mean of a p-value."""
    audits = [audit(log_of(fair, 300, n)) for n in range(300)]
    assert sum(found.verdict == "suspicious" for found in audits) <= 6
    for check in audits[0].checks:
        if check.spread is not None:
            assert np.mean([a[check.name].spread for a in audits]) == pytest.approx(0.5, abs=0.05)


def test_chance_repeats_in_a_long_log_are_no_alarm():
    found = audit(log_of(fair, 200_000))
    any_order = found["repeats"].counts[1]
    assert any_order.expected == pytest.approx(149.4, abs=0.1)
    assert any_order.seen > 100
    assert found.verdict == "consistent"


def test_expected_repeats_on_dice():
    assert expected_repeats(3, 6) == pytest.approx(3 - 6 * (1 - (5 / 6) ** 3))
    assert expected_repeats(2, 10**12) == pytest.approx(1e-12, abs=0)


@pytest.mark.parametrize(
    ("dealer", "test"),
    [
        ("reshuffles once if under six ranks show", "multiples"),
        ("aces 1.5 times as likely", "ranks"),
        ("1,000 stored deals", "repeats"),
        ("4 riffles of a new deck", "card_by_column"),
        ("3 riffles of the last deck", "carry_over"),
        ("one card never shows", "cards"),
    ],
)
def test_a_crooked_dealer_fails_the_right_test(dealer, test):
    assert test in [check.name for check in audit(log_of(CROOKED[dealer], 500)).failed]


def test_short_logs():
    assert audit(b"").verdict == "too-few"
    assert [audit(log_of(fair, n)).verdict for n in (1, 29)] == ["too-few"] * 2
    assert audit(log_of(fair, 30)).verdict == "consistent"
    assert audit(log_of(fair, 1) * 9).verdict == "too-few"
    assert audit(log_of(fair, 5) * 2).verdict == "suspicious"


def test_the_stated_biases_are_caught_nine_times_in_ten():
    found = audit(log_of(fair, 200))
    ranks = found["ranks"]
    aces = ranks.counts[0]
    low, high = caught_below(found, ranks, aces), caught_above(found, ranks, aces)
    assert 0.5 < low / aces.expected < 0.6
    weight = 1.603  # found by simulation to give that many aces
    logs = [audit(log_of(lambda r, n: favoured_aces(r, n, weight), 200, n)) for n in range(100)]
    assert np.mean([a["ranks"].counts[0].seen for a in logs]) == pytest.approx(high, rel=0.02)
    assert 82 <= sum(a.corrected(a["ranks"]) <= 0.01 for a in logs) <= 98

    stock = largest_stock_caught(found)
    logs = [audit(log_of(lambda r, n: stored(r, n, stock), 200, n)) for n in range(100)]
    assert 82 <= sum(a.verdict == "suspicious" for a in logs) <= 98
