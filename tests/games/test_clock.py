import pytest
from gmpy2 import mpq

from solitaires.core.cards import FRENCH
from solitaires.core.shuffle import shuffled
from solitaires.games.clock.game import Clock
from tests.games.playing import views, why

GAME = Clock()


def test_one_deal_in_thirteen_wins():
    assert GAME.odds()["win"].ratio == mpq(1, 13)


@pytest.mark.parametrize(("seed", "end"), [("5", "won"), ("25", "won"), ("1", "lost")])
def test_known_seeds(seed, end):
    last = views(GAME, seed)[-1]
    assert (GAME.status(last), GAME.headline(last).ratio) == (end, end == "won")


@pytest.mark.parametrize("seed", "123456")
def test_play_matches_real_piles(seed):
    deck = shuffled(FRENCH.cards, seed)
    piles = [list(deck[pile::13]) for pile in range(13)]
    turned, pile = [], 12
    while piles[pile]:
        turned.append(piles[pile].pop())
        pile = "A23456789TJQK".index(turned[-1][0])
    last = views(GAME, seed)[-1]
    assert last.turned == tuple(turned)
    assert [last.face_down(pile) for pile in range(13)] == list(map(len, piles))


def test_why():
    seen = views(GAME, "1")
    assert "2/32 = 6.25%" in why(GAME, seen[20])
    assert "10 cards still face down" in why(GAME, seen[-1])
