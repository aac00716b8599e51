from math import factorial

import pytest
from gmpy2 import mpq

from solitaires.core.cards import PACKS
from solitaires.core.errors import IllegalMove, InputError
from solitaires.core.shuffle import Dealer
from solitaires.games.chance.game import Chance
from tests.games.playing import views, why

GAME = Chance()


def played(moves, seed="1"):
    dealer = Dealer(seed)
    state = GAME.start(dealer)
    for move in moves.split():
        state = GAME.apply(state, GAME.read_move(move), dealer)
    return GAME.view(state, 0)


@pytest.mark.parametrize(
    ("seed", "end"), [("5", "won"), ("21", "won"), ("23", "won"), ("1", "lost")]
)
def test_known_seeds(seed, end):
    last = views(GAME, seed)[-1]
    assert (GAME.status(last), GAME.headline(last).ratio) == (end, end == "won")


def test_rows():
    assert [row[-1] for row in GAME.unseen_table.rows] == ["KC", "KD", "KS", "KH"]
    assert [row[-1] for row in Chance("spanish40").unseen_table.rows] == ["RO", "RC", "RE", "RB"]
    assert all(Chance(deck).pack == pack for deck, pack in PACKS.items())


def test_a_small_deck_keeps_its_lowest_ranks_and_its_kings():
    small = Chance(ranks=3, suits=2)
    assert small.unseen_table.rows == (("AC", "2C", "KC"), ("AD", "2D", "KD"))
    assert (small.variant, small.odds()["win"].ratio) == ("3 ranks, 2 suits", mpq(29, 40))
    with pytest.raises(InputError, match="has 10 ranks, not 11"):
        Chance("spanish40", 11)


@pytest.mark.parametrize("deck", PACKS)
def test_looking_picks_a_row_of_the_kings_table(deck):
    game = Chance(deck)
    before, after = views(game, "1")[:2]
    figures = game.figures(before)
    chances, wins = figures["kings_in_pile"].ratios, figures["win_given_kings"].ratios
    assert sum(chances[kings] * wins[kings] for kings in "01234") == figures["win"].ratio
    assert game.figures(after).keys() == {"win", "next_chance", "next_win"}
    assert game.headline(after).ratio == wins[str(sum(map(after.is_king, after.pile)))]


def test_four_kings_in_the_pile_need_a_perfect_deal():
    seen = views(GAME, (*GAME.unseen_table.places, "KC", "KD", "KH", "KS"))
    assert GAME.headline(seen[1]).ratio == mpq(1, factorial(48))
    assert GAME.status(seen[-1]) == "won"


@pytest.mark.parametrize("seed", "12345")
def test_the_order_of_the_pile_makes_no_difference(seed):
    dealer = Dealer(seed)
    state = GAME.start(dealer)
    while moves := GAME.moves(GAME.view(state, 0)):
        state = GAME.apply(state, moves[-1], dealer)
    assert GAME.view(state, 0).face_up == views(GAME, seed)[-1].face_up


@pytest.mark.parametrize("game", [GAME, Chance(ranks=3, suits=2), Chance("spanish40", 2)])
def test_playing_out_at_once_ends_as_the_moves_do(game):
    for seed in map(str, range(20)):
        assert game.start(Dealer(seed)).played_out() == views(game, seed)[-1]


def test_a_move_shows_at_most_one_card_but_for_the_look():
    unseen = [len(GAME.unseen(view)) for view in views(GAME, "1")]
    assert unseen[:2] == [52, 48]
    assert sorted(set(unseen[1:])) == list(range(49))


def test_the_cycles_account_for_every_card():
    last = views(GAME, "1")[-1]
    cards = [card for cycle in last.chains + last.leftover_cycles for card in cycle]
    assert sorted(cards) == sorted(GAME.pack.cards)
    lost = [cycle for cycle in last.leftover_cycles if len(cycle) > 1]
    assert lost[0] == ("AC", "QS", "6D")
    assert sorted(card for cycle in lost for card in cycle) == sorted(last.misplaced)


def test_moves_are_read_in_any_spelling():
    assert played("LOOK Play-2♠").chains == played("look play-2s").chains == (("2S", "TS"),)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("turn", "look at the pile first"),
        ("look look", "looked at already"),
        ("look turn", "play the pile first; it holds 2S AS 8S 5S"),
        ("look play-3C", "3C is not in the pile"),
        ("look play-2S play-AS", "TS is in your hand"),
        ("look play-2X", "is not a move"),
    ],
)
def test_refusals(moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        played(moves)


def test_why():
    seen = views(GAME, "1")
    assert all(part in why(GAME, seen[0]) for part in ("21.2377%", "19.70%"))
    assert "2♠→10♠→8♦" in why(GAME, seen[4])
    assert "cycle A♣→Q♠→6♦→A♣" in why(GAME, seen[-1])
    assert all("chain" in why(GAME, view) for view in views(GAME, "5")[-4:])
