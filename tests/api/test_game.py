import json
from fractions import Fraction
from pathlib import Path

import pytest

import solitaires


def test_the_public_names_are_those_of_the_manual():
    manual = (Path(__file__).parents[2] / "docs/python.md").read_text("utf-8")
    assert [name for name in solitaires.__all__ if f"`{name}" not in manual] == []
    assert [getattr(solitaires, name).__name__ for name in solitaires.__all__] == solitaires.__all__


def test_released_names_stay():
    released = "Choice Estimate Exact Game InputError Table load start"
    assert set(released.split()) <= set(solitaires.__all__)


def test_start_move_read_save_and_load(tmp_path):
    game = solitaires.start("clock", seed=5)
    assert game.figures()["win"].fraction == Fraction(1, 13)
    game.move("turn")
    game.save(tmp_path / "clock.json")
    again = solitaires.load(tmp_path / "clock.json")
    assert (again.seed, again.history, again.figures()) == ("5", ("turn",), game.figures())
    while again.legal_moves:
        again.move()
    assert again.status == "won"


def test_bots_reply_and_undo_takes_their_moves_back():
    game = solitaires.start("racko", cards=range(40, 0, -1), players=2, single=True)
    with pytest.raises(solitaires.InputError, match="name a move"):
        game.move()
    game.move("take-1")
    assert len(game.history) > 1
    assert "draw" in game.legal_moves
    game.undo()
    assert game.history == ()


@pytest.mark.parametrize("name", ["klondike", "racko"])
def test_a_hint_is_choices_that_can_be_played(name):
    game = solitaires.start(name, seed=5)
    first, *others = game.hint(samples=20)
    assert isinstance(first, solitaires.Choice)
    assert isinstance(first.chance, solitaires.Estimate)
    assert first.words
    assert all(first.chance.value >= other.chance.value for other in others)
    for move in first.moves:
        game.move(move)
    assert game.history[: len(first.moves)] == first.moves


def test_a_game_without_choices_has_no_hint():
    assert solitaires.start("clock", seed=5).hint() == ()


@pytest.mark.parametrize(
    "arguments",
    [{"game": "poker"}, {"game": "clock", "draw": 1}, {"game": "racko", "players": True}],
)
def test_bad_input_is_an_input_error(arguments):
    with pytest.raises(solitaires.InputError):
        solitaires.start(**arguments)


def test_the_changes_add_up_to_the_review_and_neither_is_help(tmp_path):
    game = solitaires.start("klondike", seed="bl207", scoring="vegas", draw=1)
    assert game.change(8) is None
    changes = []
    for move in ("draw", "5D-5", "draw", "draw", "draw"):
        game.move(move)
        changes.append(game.change(8)["money"])
    [report] = game.review(8)
    game.save(tmp_path / "game.json")
    money = report.to_json()["money"]
    assert [money["luck"], -money["errors"], money["revision"]] == pytest.approx(
        [sum(change[name] for change in changes) for name in ("luck", "choice", "revision")]
    )
    assert money["result"] == game.figures(8)["money"].value
    assert report.to_json()["spoilers"] == []
    assert "Your money to expect began at" in repr(report)
    assert json.loads((tmp_path / "game.json").read_text("utf-8"))["assists"] == ["known-deal"]
