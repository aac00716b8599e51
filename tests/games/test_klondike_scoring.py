"""The score, the limit on passes, and the words for their options."""

import json
from dataclasses import replace

import pytest

from solitaires.core.errors import IllegalMove
from solitaires.core.shuffle import Dealer
from solitaires.games import make_game
from solitaires.games.klondike import rules, scoring
from tests.games.klondike_tables import dealt, table

MIDDLE = table("9S | 3C", "| 3H", "| 5D 4S", "| 5H", "| 2D", waste="AH 4C", up=(2, 1, 0, 0))
ACE_ON_TOP = replace(MIDDLE, waste=("4C", "AH"))


@pytest.mark.parametrize(
    ("start", "move", "points", "dollars"),
    [
        (MIDDLE, "4C-4", 5, 0),  # from the waste
        (ACE_ON_TOP, "AH-F", 10, 5),
        (MIDDLE, "2D-F", 10, 5),
        (MIDDLE, "3C-F", 15, 5),  # and a card turns
        (table("9S | 3H", "| 4S"), "3H-2", 5, 0),
        (MIDDLE, "4S-4", 0, 0),
        (MIDDLE, "2C-2", -15, -5),
    ],
)
def test_what_a_move_is_worth(start, move, points, dollars):
    for vegas, gain in ((False, points), (True, dollars)):
        before = replace(start, points=100, vegas=vegas)
        assert scoring.score(rules.apply(before, move)) - scoring.score(before) == gain


@pytest.mark.parametrize(("draw", "costs"), [(1, [100] * 4), (3, [0, 0, 20, 20])])
def test_what_turning_the_waste_over_costs(draw, costs):
    state = replace(dealt(1, draw), points=1000)
    for cost in costs:
        before = rules.after(state, ["draw"] * (24 // draw))
        assert before.points == state.points
        state = rules.apply(before, "draw")
        assert before.points - state.points == cost


def test_a_standard_score_never_falls_below_zero():
    assert rules.apply(replace(MIDDLE, points=10), "2C-2").points == 0
    assert rules.after(replace(dealt(1, 1), points=30), ["draw"] * 25).points == 0


@pytest.mark.parametrize(
    ("scored", "seconds", "bonus"),
    [
        ("standard", 29, 0),
        ("standard", 30, 23_333),
        ("standard", 350, 2000),
        ("vegas", 350, 0),
        ("none", 350, 0),
    ],
)
def test_the_time_bonus(scored, seconds, bonus):
    assert make_game("klondike", {"scoring": scored}).scorer.time_bonus(seconds) == bonus


@pytest.mark.parametrize(
    ("options", "passes"),
    [
        ({"passes": 1}, 1),
        ({"passes": 2, "draw": 1}, 2),
        ({"scoring": "vegas"}, 3),
        ({"scoring": "vegas", "draw": 1}, 1),
        ({"scoring": "vegas", "draw": 1, "passes": 3}, 3),
    ],
)
def test_the_stock_ends_after_its_last_pass(options, passes):
    game = make_game("klondike", options)
    state = rules.after(game.start(Dealer("1")), ["draw"] * (passes * (24 // game.draw + 1) - 2))
    assert "This is the last pass through the stock." in game.describe(state.view())
    state = rules.apply(state, "draw")
    assert "draw" not in game.moves(state.view())
    with pytest.raises(IllegalMove, match="last pass"):
        rules.apply(state, "draw")


@pytest.mark.parametrize(
    ("options", "variant"),
    [
        ({"scoring": "none"}, ""),
        ({"draw": 1, "winnable": True}, "draw 1, winnable"),
        ({"passes": 3}, "3 passes"),
        ({"scoring": "vegas", "draw": 1}, "Vegas, draw 1"),
        ({"scoring": "vegas", "draw": 1, "passes": 1}, "Vegas, draw 1"),
        ({"scoring": "vegas", "passes": 1}, "Vegas, 1 pass"),
        ({"difficulty": "easy", "winnable": True}, "easy"),
    ],
)
def test_a_variant_reads_plainly(options, variant):
    assert make_game("klondike", options).variant == variant


@pytest.mark.parametrize(
    ("scored", "scores"),
    [("standard", [0, 15, 30]), ("vegas", [-52, -47, -42]), ("none", [None] * 3)],
)
def test_json_positions_have_the_score(run, scored, scores):
    flags = ("klondike", "--scoring", scored, "--json")
    lines = run("trace", *flags, "--seed", 5, "--moves", "AC-F 2C-F", "--samples", 1).stdout
    assert [json.loads(line)["score"] for line in lines.splitlines()] == scores
    assert json.loads(run("odds", *flags).stdout)["score"] == scores[0]


def test_the_flags_list_their_choices(run):
    assert "--difficulty easy|medium|hard" in run("play", "klondike", "--help").stdout
    refused = run("deal", "klondike", "--difficulty", "x")
    assert (refused.exit_code, "one of easy, medium, hard," in refused.stderr) == (2, True)
