import random
from collections import Counter
from itertools import permutations

import pytest
from gmpy2 import fac, mpq

from solitaires.core.jobs import finished
from solitaires.counting import bands, permanent, rooks
from solitaires.counting.bands import sweep
from solitaires.counting.rooks import Board


def standard(band, wrap=False):
    return Board((4,) * 13, (4,) * 13, band, wrap)


def random_board(seed, most_ranks, most_cards):
    rng = random.Random(seed)
    ranks, size = rng.randint(1, most_ranks), rng.randint(most_cards // 2, most_cards)
    jokers = rng.choice([0, 0, 1, 2])
    calls = Counter(rng.choices(range(ranks), k=size))
    cards = Counter(rng.choices(range(ranks), k=size - jokers))
    by_rank = [tuple(counts[rank] for rank in range(ranks)) for counts in (calls, cards)]
    return Board(*by_rank, rng.randint(1, 3), rng.random() < 0.5, jokers)


def enumerated_law(board):
    ranks = len(board.cards)
    calls = [rank for rank, n in enumerate(board.calls) for _ in range(n)]
    deck = [rank for rank, n in enumerate(board.cards) for _ in range(n)] + [None] * board.jokers

    def near(call, card):
        turns = (-ranks, 0, ranks) if board.wrap else (0,)
        return card is not None and any(abs(call - card + turn) <= board.band for turn in turns)

    matches = Counter(sum(map(near, calls, deal)) for deal in permutations(deck))
    return [mpq(matches[j], fac(len(deck))) for j in range(len(deck) + 1)]


def swept_law(board):
    return rooks.match_distribution(finished(sweep(board)), board.size)


@pytest.mark.parametrize("seed", range(60))
def test_both_methods_match_enumeration(seed):
    board = random_board(seed, most_ranks=10, most_cards=6)
    law = enumerated_law(board)
    assert swept_law(board) == law
    assert finished(bands.distribution_by_permanent(board)) == law
    assert finished(permanent.deal_counts(board, every_count=False)) == [law[0] * fac(board.size)]


@pytest.mark.parametrize("seed", range(12))
def test_the_methods_agree_on_larger_boards(seed):
    board = random_board(seed, most_ranks=13, most_cards=18)
    assert finished(bands.distribution_by_permanent(board)) == swept_law(board)


@pytest.mark.parametrize(
    ("band", "wrap", "chance"),
    [
        (1, False, "2.8319844630e-06"),
        (1, True, "1.3842650679e-06"),
        (2, False, "1.6761990032e-10"),
        (3, False, "1.2264800479e-15"),
        (6, False, "0.0000000000e+00"),
    ],
)
def test_the_standard_deck(band, wrap, chance):
    assert f"{float(finished(bands.win_chance(standard(band, wrap)))):.10e}" == chance


def test_the_widest_band_with_wrap_has_a_closed_form():
    # Each call may take two ranks, and every rank must split its cards the same way.
    deals = sum((fac(4) // fac(k) // fac(4 - k)) ** 13 for k in range(5)) * fac(4) ** 13
    assert finished(bands.win_chance(standard(5, wrap=True))) == mpq(deals, fac(52))


def test_every_band_of_the_standard_deck_is_within_the_limit():
    assert bands.widest_band(standard(13)) == bands.widest_band(standard(13, wrap=True)) == 13
