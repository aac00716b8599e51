from collections import Counter
from itertools import permutations
from math import e, exp, factorial

import pytest
from gmpy2 import mpq
from hypothesis import given, settings
from hypothesis import strategies as st

from solitaires.counting import rooks
from solitaires.counting.rooks import poisson, second_order

WINNING_DEALS = 1309302175551177162931045000259922525308763433362019257020678406144


def square(ranks, suits):
    return rooks.rook_numbers([(suits, suits)] * ranks)


def win(ranks, suits):
    return rooks.no_match(square(ranks, suits), ranks * suits)


def test_the_standard_deck():
    numbers = square(13, 4)
    assert numbers[:4] == [1, 208, 20904, 1352416]
    assert numbers[52:] == [24**13]
    assert win(13, 4) == mpq(WINNING_DEALS, factorial(52))


def test_the_law_of_matches():
    law = rooks.match_distribution(square(13, 4), 52)
    assert (len(law), sum(law), law[0]) == (53, 1, win(13, 4))
    assert sum(j * p for j, p in enumerate(law)) == 4
    assert sum((j - 4) ** 2 * p for j, p in enumerate(law)) == mpq(64, 17)
    assert rooks.mean_and_variance(square(13, 4), 52) == (4, mpq(64, 17))
    assert round(float(law[1]), 5) == 0.06890
    assert round(float(sum(law[10:])), 6) == 0.006244
    assert rooks.match_distribution(square(13, 4), 52, most=5) == law[:6]


def test_the_poisson_guess_and_its_correction():
    assert round(poisson(mpq(4)), 6) == 0.018316
    assert poisson(mpq(4), 3) == pytest.approx(exp(-4) * 64 / 6)
    assert (poisson(mpq(0)), poisson(mpq(0), 1)) == (1, 0)
    assert round(second_order(mpq(4), mpq(64, 17)), 6) == 0.016283


def test_other_decks():
    assert square(2, 2) == [1, 8, 20, 16, 4]
    assert win(2, 2) == mpq(1, 6)
    assert float(win(10, 4)) == pytest.approx(0.015621568639, abs=1e-12)
    assert round(float(win(60, 4)) / exp(-4), 5) == 0.97507
    assert win(7, 1) == mpq(1854, 5040)
    assert float(win(30, 1)) == pytest.approx(1 / e, abs=1e-15)


def test_the_terms_fall_below_a_thousandth_at_fourteen():
    terms = list(rooks.sum_terms(square(13, 4), 52))
    assert sum(terms) == win(13, 4)
    assert next(k for k, term in enumerate(terms) if abs(term) < mpq(1, 1000)) == 14


@pytest.mark.parametrize("sizes", [[4] * 13, [1] * 9, [3, 0, 5, 2, 2], [4] * 150 + [3] * 7, [2]])
def test_the_laguerre_integral_agrees(sizes):
    numbers = rooks.rook_numbers(zip(sizes, sizes, strict=True))
    assert rooks.laguerre_no_match([(n, n) for n in sizes]) == rooks.no_match(numbers, sum(sizes))


def test_the_fourth_laguerre_polynomial():
    assert rooks.laguerre(4) == [24, -96, 72, -16, 1]


def test_a_long_product_agrees_with_plain_multiplication():
    blocks = [(4, 4), (3, 4), (4, 3), (2, 1), (0, 3)] * 45
    product = [1]
    for block in blocks:
        terms = Counter()
        for i, a in enumerate(rooks.block_rooks(*block)):
            terms.update({i + j: a * b for j, b in enumerate(product)})
        product = [terms[k] for k in range(len(terms))]
    assert rooks.rook_numbers(blocks) == product


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=6))
def test_small_decks_match_enumeration(pairs):
    calls, deck = zip(*pairs, strict=True)
    cards, size = [deck.count(rank) for rank in range(4)], len(deck)
    hits = [[a == b for a, b in zip(calls, deal, strict=True)] for deal in permutations(deck)]
    numbers = rooks.rook_numbers((calls.count(rank), cards[rank]) for rank in range(4))
    assert rooks.match_distribution(numbers, size) == [
        mpq(sum(sum(deal) == j for deal in hits), len(hits)) for j in range(size + 1)
    ]
    assert list(rooks.survival(calls, cards, size)) == [
        mpq(sum(not any(deal[:n]) for deal in hits), len(hits)) for n in range(1, size + 1)
    ]
