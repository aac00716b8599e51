import re
from math import comb

import pytest

from solitaires.core.errors import InputError
from solitaires.core.shuffle import Dealer
from solitaires.counting import patterns
from solitaires.games.klondike.inspection import (
    Inspection,
    findings,
    formula,
    typed_view,
)
from tests.games.playing import views, why

GAME = Inspection()


def test_seed_1():
    last = views(GAME, "1")[-1]
    assert last == typed_view("qs, jd; 6♠ 3c QC KC 4C")
    assert GAME.status(last) == "done"
    assert [found.sentence for found in findings(last)] == [
        "One pair: once in 2.11 layouts (pairs only: once in 1.40).",
        "3-rank straight: once in 2.93 layouts (3 or more: once in 1.96).",
        "6 of a colour: once in 11.2 layouts (6 or more: once in 10.1).",
        "4 of a suit: once in 5.12 layouts (4 or more: once in 4.43).",
    ]


def test_every_table_sums_to_one():
    for view in views(GAME, "2"):
        figures = GAME.figures(view)
        assert [sum(table.ratios.values()) for table in figures.values()] == [1] * 4
        assert list(figures["colours"].ratios) == list("1234567")


@pytest.mark.parametrize(
    ("text", "message"),
    [("AS 2S 3S 4S 5S 6S 7S 8S", "8 cards"), ("AS as", "AS appears twice"), ("AS 1X", "'1X'")],
)
def test_bad_cards_are_refused(text, message):
    with pytest.raises(InputError, match=f"--cards: {message}"):
        typed_view(text, "--cards")


@pytest.mark.parametrize("text", ["KH KD 2C AC 9S 9H 3D", "AC 5H"])
def test_typed_cards_become_a_deal_that_shows_them(text):
    cards = typed_view(text).up_cards
    deck = GAME.stacked(GAME.start(Dealer("1")), cards)[0].deal
    assert sorted(deck) == sorted(GAME.pack.cards)
    assert views(GAME, deck)[len(cards)].up_cards == cards


@pytest.mark.parametrize("family", ["multiples", "colours", "flushes"])
def test_the_formulas_in_why_come_to_the_counts(family):
    for label, count in patterns.counts()[family].items():
        total = 0
        for product in formula(family, label).split(" + "):
            value = 1
            for n, k, power in re.findall(r"C\((\d+),(\d+)\)\^?(\d*)", product):
                value *= comb(int(n), int(k)) ** int(power or 1)
            total += value
        assert total == count


def test_why():
    seen = views(GAME, "1")
    assert "1,081 ways" in why(GAME, seen[5])
    assert "45,663,744 sets" in why(GAME, seen[7])
