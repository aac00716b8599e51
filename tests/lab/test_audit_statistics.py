from collections import Counter
from fractions import Fraction
from itertools import pairwise, permutations, product
from math import comb, exp

import numpy as np
import pytest

from solitaires.counting import patterns
from solitaires.lab.audit import checks, evidence
from solitaires.lab.audit.checks import audit
from solitaires.lab.audit.evidence import (
    at_least,
    at_most,
    coin,
    column_evidence,
    count_evidence,
    table_evidence,
)
from solitaires.lab.audit.layouts import unpack_all
from solitaires.lab.audit.verdict import (
    caught_above,
    caught_below,
    expected_repeats,
    largest_stock_caught,
)
from tests.lab.dealers import CROOKED, fair, favoured_aces, log_of, stored


@pytest.mark.parametrize(
    "weights", [(1, 1), (12, 1), (10**12 - 1, 1), (1, 10**6), (500, 300, 60, 5, 1)]
)
@pytest.mark.parametrize("draws", [1, 3, 20])
def test_tails_match_exact_convolution(weights, draws):
    ways = [1]
    for _ in range(draws):
        ways = np.convolve(np.array(ways, object), np.array(weights, object))
    distribution = tuple(weight / sum(weights) for weight in weights)
    for count in range(len(ways)):
        above, below = sum(ways[count:]), sum(ways[: count + 1])
        assert at_least(distribution, draws, count) == pytest.approx(
            above / sum(ways), rel=1e-6, abs=0
        )
        assert at_most(distribution, draws, count) == pytest.approx(
            below / sum(ways), rel=1e-6, abs=0
        )


@pytest.mark.parametrize("count", [150, 240, 400, 700])
def test_a_long_binomial_tail_is_exact(count):
    exact = Fraction(sum(comb(2000, k) * 12 ** (2000 - k) for k in range(count, 2001)), 13**2000)
    assert at_least(coin(1 / 13), 2000, count) == pytest.approx(float(exact), rel=1e-8, abs=0)


# The 1% rests on these: whatever came before, the next fair entry cannot raise the mean e-value.


@pytest.mark.parametrize("distribution", [coin(0.3), coin(1e-9), (0.5, 0.3, 0.15, 0.05)])
@pytest.mark.parametrize(("draws", "seen"), [(0, 0), (5, 0), (5, 4), (400, 130)])
def test_a_counts_e_value_is_a_martingale(distribution, draws, seen):
    now = count_evidence(distribution, draws, seen)
    steps = [
        exp(count_evidence(distribution, draws + 1, seen + k) - now)
        for k in range(len(distribution))
    ]
    assert np.dot(distribution, steps) == pytest.approx(1)
    assert count_evidence(distribution, 0, 0) == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("seen", [(0, 0, 0), (9, 0, 1), (40, 300, 7)])
def test_a_tables_e_value_is_a_martingale_and_less_without_replacement(seen):
    deck, chances = [0, 0, 0, 1, 1, 2], [3 / 6, 2 / 6, 1 / 6]

    def mean_step(hands):
        after = [table_evidence(np.bincount(hand, minlength=3) + seen, chances) for hand in hands]
        return np.mean(np.exp(np.array(after) - table_evidence(seen, chances)))

    assert mean_step(product(deck, repeat=3)) == pytest.approx(1)
    assert mean_step(permutations(deck, 3)) < 1
    assert table_evidence([0, 0, 0], chances) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("kinds", [3, 6])
@pytest.mark.parametrize("size", [0, 1, 8, 9, 50, 333])
def test_the_columns_e_value_is_a_martingale(kinds, size, monkeypatch):
    hands = list(permutations(range(6), 3))
    log = [hands[n * n % 31] for n in range(size)]

    def of(log):
        return column_evidence(np.array(log, int).reshape(-1, 3).T % kinds, kinds, 6)

    now = of(log)
    assert np.mean([exp(of([*log, hand]) - now) for hand in hands]) == pytest.approx(1)
    monkeypatch.setattr(evidence, "_CHUNK", 7)
    assert of(log) == pytest.approx(now)


def test_the_chance_of_a_repeat_follows_the_layouts_seen_so_far():
    one, two, three = (log_of(fair, 1, n) for n in range(3))
    repeats = audit(one + one + two + one + three)["repeats"].counts[1]
    assert (repeats.seen, repeats.expected) == (2, pytest.approx((1 + 1 + 2 + 2) / comb(52, 7)))


def test_counts_match_plain_counting():
    log = log_of(fair, 3_000)
    log += log[:7] + log[7:14][::-1]
    hands = unpack_all(log)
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
    distribution = checks._staying()
    assert sum(distribution) == pytest.approx(1)
    assert sum(k * chance for k, chance in enumerate(distribution)) == pytest.approx(7 / 52)
    assert distribution[7] == pytest.approx(1 / 674_274_182_400, abs=0)


def test_fair_logs_pass_at_every_look():
    logs = [log_of(fair, 200, n) for n in range(25)]
    assert not any(audit(log[: 7 * size]).failed for log in logs for size in range(20, 201, 20))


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
    assert test in [check.name for check in audit(log_of(CROOKED[dealer], 1_000)).failed]


def test_many_small_errors_add_up_in_the_columns():
    found = audit(log_of(CROOKED["swaps each card with any of the 52"], 3_000))
    assert found["card_by_column"] in found.failed and found["card_by_column"].by_table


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
    assert 0.4 < low / aces.expected < 0.5
    weight = 1.75  # found by simulation to give that many aces
    logs = [audit(log_of(lambda r, n: favoured_aces(r, n, weight), 200, n)) for n in range(100)]
    assert np.mean([a["ranks"].counts[0].seen for a in logs]) == pytest.approx(high, rel=0.02)
    assert 82 <= sum(a.corrected(a["ranks"]) <= 0.01 for a in logs) <= 98

    stock = largest_stock_caught(found)
    logs = [audit(log_of(lambda r, n: stored(r, n, stock), 200, n)) for n in range(100)]
    assert 82 <= sum(a.verdict == "suspicious" for a in logs) <= 98
