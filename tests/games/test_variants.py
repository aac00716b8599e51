from itertools import product

import pytest

import solitaires
from solitaires.games import make_game

WAYS = {
    "klondike": {
        "draw": (1, 3),
        "passes": (0, 1, 3),
        "scoring": ("none", "standard", "vegas"),
        "winnable": (False, True),
        "difficulty": ("", "easy"),
    },
    "frustration": {
        "sizes": ("", "4,4,3", "4 4 03"),
        "calls": ("", "a,2", "A 2", "2"),
        "band": (0, 1),
        "wrap": (False, True),
        "play_on": (False, True),
    },
    "chance": {"deck": ("french", "spanish40"), "ranks": (3, 10, 13), "suits": (2, 4)},
    "racko": {
        "players": (2, 4),
        "bots": ("casual", "strong"),
        "no_run_rule": (False, True),
        "single": (False, True),
        "target": (100, 500),
    },
}


@pytest.mark.parametrize("name", WAYS)
def test_games_share_a_key_just_when_they_are_called_the_same(name):
    ways = WAYS[name]
    games = [make_game(name, dict(zip(ways, v, strict=True))) for v in product(*ways.values())]
    keys, words = {game.key for game in games}, {game.variant for game in games}
    assert len(keys) == len(words) == len({(game.key, game.variant) for game in games})


def test_a_key_is_spelled_the_same_in_every_release():
    vegas = {"scoring": "vegas", "draw": 1, "passes": 1, "winnable": True}
    assert make_game("klondike", vegas).key == "klondike,draw=1,scoring=vegas,winnable=True"
    assert make_game("frustration", {"calls": "A,2"}).key == "frustration,calls=a 2"
    assert make_game("racko", {"names": "Ann"}).key == "racko"


def test_a_stuck_klondike_is_lost_and_can_be_undone():
    game = solitaires.start("klondike", "267")
    for _ in range(8):
        assert game.status == "playing"
        game.move("draw")
    assert game.status == "lost"
    game.undo()
    assert game.status == "playing"
