from collections import Counter
from itertools import combinations

import pytest
from gmpy2 import mpq

from solitaires.core.cards import FRENCH
from solitaires.core.shuffle import shuffled
from solitaires.counting import patterns

# B. A. Hughes's four tables, in the order of `patterns.PATTERNS`.
PUBLISHED = {
    "multiples": [
        *(28114944, 63258624, 29652480, 2471040),
        *(6589440, 3294720, 123552, 54912),
        *(183040, 41184, 624),
    ],
    "straights": [6471184, 59034848, 45663744, 16790784, 4726272, 983040, 114688],
    "colours": [77740000, 42757000, 11971960, 1315600],
    "flushes": [24676704, 78881088, 26137540, 3814668, 267696, 6864],
}


def test_all_28_counts():
    assert {family: list(t.values()) for family, t in patterns.counts().items()} == PUBLISHED
    assert patterns.completions() == 133_784_560


@pytest.mark.parametrize(
    ("cards", "labels"),
    [
        ("QS JD 6S 3C QC KC 4C", ["2", "3", "6", "4"]),
        ("TH JH QH KH AH 5H 7H", ["none", "4", "7", "7"]),  # the ace is low
        ("2C 2D 2H 2S 9C 9D 9H", ["4+3", "1", "4", "2"]),
        ("AC 2D 2H 3S 3C 3D KH", ["3+2", "3", "4", "2"]),
    ],
)
def test_classify(cards, labels):
    assert list(patterns.classify(cards.split()).values()) == labels


@pytest.mark.parametrize("seed", "12345")
@pytest.mark.parametrize("turned", [5, 6, 7])
def test_counts_given_cards_match_enumeration(seed, turned):
    deck = shuffled(FRENCH.cards, seed)
    seen, found = deck[:turned], Counter()
    for rest in combinations(deck[turned:], 7 - turned):
        found.update(patterns.classify(seen + rest).items())
    tables = patterns.counts(seen).items()
    assert found == {(family, k): n for family, table in tables for k, n in table.items() if n}


@pytest.mark.parametrize("turned", range(5))
def test_counts_add_up_over_the_next_card(turned):
    deck = shuffled(FRENCH.cards, "tower")
    seen = deck[:turned]
    after = [patterns.counts((*seen, card)) for card in deck[turned:]]
    for family, table in patterns.counts(seen).items():
        for label, count in table.items():
            assert sum(tables[family][label] for tables in after) == count * (7 - turned)


def test_fewer_cards_are_rated_among_hands_of_their_own_size():
    found = patterns.rarities(("2C", "2D", "9C", "9D", "9H"))
    assert found["multiples"] == ("3+2", mpq(3744, 2_598_960))  # poker's full house
    assert patterns.rarities(("2C", "9C"))["flushes"] == ("2", mpq(12, 51))


def test_combined_rarities():
    once_in = [float(1 / patterns.wider("multiples", label)[1]) for label in ("2+2", "3", "4+2")]
    assert (round(once_in[0], 1), round(once_in[1]), round(once_in[2])) == (1.4, 13, 595)
    assert patterns.wider("flushes", "5")[1] * patterns.completions() == 4_089_228
    assert patterns.wider("colours", "4") is None


def test_rarities_that_were_published_wrongly():
    chances = patterns.chances()
    once_in = [1 / float(chances["multiples"][label]) for label in ("2+2+2", "3+2+2", "4+2")]
    assert [round(n, 1) for n in once_in] == [54.1, 1082.8, 3248.5]
    assert round(1 / float(chances["straights"]["3"]), 2) == 2.93
    assert round(1 / float(chances["flushes"]["7"]), 1) == 19490.8


def test_the_poker_counts_agree():
    counts = [3_473_184, 224_848, 4_089_228, 5_824_000]
    assert list(patterns.poker_counts().values()) == [(count, count) for count in counts]


@pytest.mark.parametrize("length", range(1, 8))
def test_a_straights_terms_add_up(length):
    total = sum(sets * hands for _, sets, hands in patterns.straight_terms(length))
    assert total == PUBLISHED["straights"][length - 1]


def test_the_cards_that_make_a_pattern():
    cards = ("QS", "JD", "6S", "3C", "QC", "KC", "4C")
    assert [" ".join(patterns.members(family, cards)) for family in patterns.PATTERNS] == [
        "QS QC",
        "JD QS KC",
        "QS 6S 3C QC KC 4C",
        "3C QC KC 4C",
    ]
