from datetime import date

import pytest

from solitaires.core.errors import IllegalMove, InputError
from solitaires.games import make_game
from solitaires.play.analysis.guessing import read_guess, score_guess
from solitaires.play.deals import Deal, daily_deal, name_deal, read_typed_deal
from solitaires.play.session import Session


def session(game, seed="5", **options):
    return Session(Deal(make_game(game, options), seed))


def test_another_move_drops_the_undone_ones_but_a_refused_one_does_not():
    game = session("racko")
    game.follow(["draw", "discard"])
    game.take_back(0)
    with pytest.raises(IllegalMove):
        game.move("discard")
    assert game.moves == ["draw", "discard"]
    game.move("take-2")
    assert game.moves == ["take-2"]


def test_a_branch_leaves_its_game_alone():
    game = session("clock")
    game.follow(["turn"] * 5)
    branch = game.branch(2)
    assert (branch.states, branch.assists) == (game.states[:3], {"known-deal"})
    assert (game.ply, game.assists) == (5, set())


def test_the_daily_deal_depends_on_the_date_alone():
    assert daily_deal(make_game("clock"), date(2027, 1, 2)).seed == "daily-2027-01-02"


def test_a_share_code_carries_game_options_and_seed():
    deal = name_deal("racko", {"players": 3, "bots": "novice,strong", "bonus": True}, "A b")
    assert deal.code == "sol:racko,players=3,bots=novice%2Cstrong,bonus:a%20b"
    assert name_deal(None, {}, f" {deal.code.upper()}\n") == deal


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("sol:racko:1", "is for racko, not klondike"),
        ("sol:klondike", "seed is missing"),
        ("sol:klondike,draw=2:1", "--draw is one of 1, 3"),
        ("sol:klondike,speed=2:1", "has no option 'speed'"),
    ],
)
def test_a_bad_share_code_says_why(code, message):
    with pytest.raises(InputError, match=message):
        name_deal("klondike", {}, code)


def test_text_that_only_looks_like_a_code_is_a_seed():
    assert name_deal("clock", {}, "sol:fa").seed == "sol:fa"


def test_the_menu_takes_a_deck_or_the_path_of_one(tmp_path):
    game = make_game("clock")
    deck = Deal(game, "1").deck
    (tmp_path / "my deal.txt").write_text(",".join(deck))
    for text in (" ".join(deck), f"'{tmp_path / 'my deal.txt'}' "):
        assert read_typed_deal(game, text).deck == deck


@pytest.mark.parametrize(
    ("text", "chance"),
    [("25", 0.25), ("2,5 %", 0.025), ("1 in 4", 0.25), ("1/2,000", 0.0005), ("1 in 2,5", 0.4)],
)
def test_guesses_as_people_type_them(text, chance):
    assert read_guess(text) == pytest.approx(chance)


@pytest.mark.parametrize("text", ["", "101", "5 in 4", "1/0", "nan", "-3"])
def test_what_is_no_chance_is_refused(text):
    with pytest.raises(InputError):
        read_guess(text)


def test_a_guess_scores_by_the_ratio_of_the_odds():
    assert [score_guess(*pair) for pair in [(0.3, 0.3), (0.5, 1 / 3), (0.5, 0.01), (0, 0)]] == [
        100,
        70,
        0,
        100,
    ]
