from hashlib import sha256

import pytest

from solitaires.games import make_game
from solitaires.lab.tally.typed import QUESTIONS, TypedList
from tests.lab.classes import tally_of

FRUSTRATION = QUESTIONS["Frustration"]


@pytest.mark.parametrize(
    ("question", "options", "words"),
    [
        ("Frustration", {}, ""),
        (
            "Frustration",
            {"deck": "spanish40", "suits": 1, "jokers": 2},
            "spanish40, 1 suit, 2 jokers",
        ),
        ("Frustration", {"ranks": 10, "band": 1, "wrap": True}, "10 ranks, band 1, wrap"),
        ("Frustration", {"sizes": "4,4,3", "calls": "a,2"}, "sizes 4,4,3, calls A 2"),
        ("Frustration", {"suits": 1_000, "ranks": 2}, "2 ranks, 1,000 suits"),
        ("Chance", {"deck": "spanish40", "ranks": 5, "suits": 3}, "spanish40, 5 ranks, 3 suits"),
    ],
)
def test_a_stored_list_that_is_named_by_words_goes_on(home, monkeypatch, question, options, words):
    question = QUESTIONS[question]
    game = make_game(question.game, options)
    monkeypatch.setattr(type(game), "variant", "reworded")
    tag = words and "-" + sha256(words.encode()).hexdigest()[:6]
    stored = home / "results" / f"{game.name}-{question.measure}{tag}.txt"
    stored.parent.mkdir(parents=True)
    stored.write_text(f"# {game.title} {words}\nlost\n")
    TypedList(question, game).add([{"wins": 1}])
    assert stored.read_text().endswith("lost\nwon\n")


def test_a_new_list_is_named_by_its_options_and_counts_for_them_alone(home, monkeypatch):
    games = [make_game("frustration", {"ranks": ranks}) for ranks in (13, 5)]
    for size, game in enumerate(games, 1):
        TypedList(FRUSTRATION, game).add([{"wins": 0, "card": 3}] * size)
    monkeypatch.setattr(type(games[1]), "variant", "reworded")
    assert TypedList(FRUSTRATION, games[1]).path.exists()
    assert [tally_of(home, game=game).games for game in [*games, make_game("clock")]] == [1, 2, 0]
