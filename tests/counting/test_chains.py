from collections import Counter
from itertools import permutations
from math import factorial

import pytest
from gmpy2 import mpq

from solitaires.counting.chains import cycles, kings_table, win_before_looking, win_by_cycles


def rounded(chances):
    return [round(float(chance), 10) for chance in chances]


def test_the_kings_table_of_52_cards():
    *rows, four = kings_table(13, 4)
    assert rounded(r.chance for r in rows) == [
        0.7187367255,
        0.2555508357,
        0.0249995383,
        7.092068e-4,
    ]
    assert rounded(r.win for r in rows) == [0.2123765364, 0.1627417226, 0.1108519185, 0.0566308714]
    assert four == (4, mpq(1, 270725), mpq(1, factorial(48)))
    assert rounded([win_before_looking(13, 4)]) == [0.1970430093]


def test_the_kings_table_of_40_cards():
    *rows, four = kings_table(10, 4)
    assert rounded(r.win for r in rows) == [0.2768966482, 0.2137696424, 0.1467009241, 0.0755078286]
    assert four.win == mpq(1, factorial(36))
    assert rounded([win_before_looking(10, 4)]) == [0.2514636248]


@pytest.mark.parametrize(
    ("ranks", "suits", "chance"), [(3, 2, "29/40"), (4, 2, "11743/20160"), (3, 3, "42079/60480")]
)
def test_small_decks(ranks, suits, chance):
    assert win_before_looking(ranks, suits) == mpq(chance)


@pytest.mark.parametrize("deck", [(13, 4), (12, 4), (10, 4), (5, 1), (1, 3), (2, 6)])
def test_the_count_by_cycles_agrees(deck):
    assert win_by_cycles(*deck) == win_before_looking(*deck)


@pytest.mark.parametrize(("ranks", "suits"), [(3, 2), (2, 3), (6, 1)])
def test_the_kings_table_matches_playing_every_deal(ranks, suits):
    laid = (ranks - 1) * suits  # cards below this number have a place; the others are kings
    deals, wins = Counter(), Counter()
    for deal in permutations(range(ranks * suits)):
        table, pile = list(deal[:laid]), deal[laid:]
        for card in pile:
            while card < laid:
                table[card], card = card, table[card]
        kings = sum(card >= laid for card in pile)
        deals[kings] += 1
        wins[kings] += table == sorted(range(laid))
    assert kings_table(ranks, suits) == [
        (kings, mpq(count, deals.total()), mpq(wins[kings], count))
        for kings, count in sorted(deals.items())
    ]


def test_cycles():
    assert list(cycles({1: 3, 2: 2, 3: 4, 4: 1})) == [(1, 3, 4), (2,)]
