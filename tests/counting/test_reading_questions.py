import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solitaires import InputError, probability
from solitaires.counting.questions import QuestionError, read_question, suggestions
from solitaires.games.chance.game import Chance
from solitaires.games.klondike.inspection import QUANTITIES

ALL = {**Chance.quantities, **QUANTITIES}


@pytest.mark.parametrize(
    ("meaning", "spellings"),
    [
        ("kings >= 3", ["KINGS>=3", "  Kings ≥ 3 ", "3 <= kings", "kings > = 3", "king => +03?"]),
        ("kings > 3", ["3 < kings", "'kings\t>\u00a03'", "\ufeff（kings ＞ ３）"]),
        ("colour = 7", ["color == 7", "7=Colour", "not not [colour = 7]"]),
        ("red != 1", ["red <> 1", "red ≠ 1", "red ! = 1"]),
        ("red > 1 and red <= 4", ["1 < red ≤ 4", "red>1AND red<=4", "red > 1 && 4 >= red"]),
        ("not win or (4s = 1 and tens = 0)", ["!won || 4S=1 & 10s=0"]),
        ("not (home < 1000) given win", ["not home < 1,000 GIVEN win"]),
    ],
)
def test_one_meaning_is_read_one_way(meaning, spellings):
    assert {str(read_question(ALL, text)) for text in [meaning, *spellings]} == {meaning}


@pytest.mark.parametrize(
    ("text", "character", "words"),
    [
        ("", 1, "a quantity is missing at the end; there are win, kings and home"),
        ("win and knigs = 0", 9, "did you mean kings?"),
        ("kings", 6, "compare kings with a number"),
        ("kings = ", 8, "a number is missing"),
        ("kings = two", 9, "a number is needed, not 'two'"),
        ("kings = 1.5", 9, "not a whole number"),
        ("kings = 1,2", 9, "not a whole number"),
        ("kings = 1²", 10, "not '²'"),
        ("kings = home", 9, "not with another quantity"),
        ("kings = 1 or 2", 15, "a sign such as = or < is missing"),
        ("kings >> 1", 7, "not '>>'"),
        ("kings = 1 win", 11, "'and' or 'or' is needed"),
        ("win or (win", 8, "never closed"),
        ("win)", 4, "never opened"),
        ("kings = 0 | win", 11, "could mean 'or' or 'given'"),
        ("win given win given win", 15, "a condition already"),
        ("__import__('os')", 1, "not '__import__'"),
        ("win \x1b[2J", 5, "not '\ufffd'"),
        ("(" * 21 + "win" + ")" * 21, 21, "20 levels"),
    ],
)
def test_a_mistake_is_named_with_its_place(text, character, words):
    with pytest.raises(QuestionError, match=f"at character {character}: ") as refusal:
        read_question(Chance.quantities, text)
    assert words in str(refusal.value)


def test_the_limits():
    for text in ("(" * 20 + "win" + ")" * 20, "win".ljust(1_000), "not " * 248 + "win"):
        assert str(read_question(ALL, text)) == "win"
    with pytest.raises(InputError, match="the condition has 1,001 characters"):
        read_question(ALL, "win", "win".ljust(1_001))
    assert probability("klondike-deal", "aces < " + "9" * 900, seen="AC 2C 3C 4C").fraction == 1


WORDS = "win kings 4s 3 -1 1,000 = < ≥ ! ( ) ] and or not given ' ? . İ ² ٣ _ | , \x00 \ud800"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=8).map(" ".join))
def test_any_text_is_refused_or_reads_back(text):
    assert set(suggestions(ALL, text)[1]) <= {*ALL, "and", "or", "not", "given"}
    try:
        question = read_question(ALL, text)
    except QuestionError as error:
        assert 0 <= error.place <= len(text)
    else:
        assert str(read_question(ALL, str(question))) == str(question)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("", (0, ["win", "kings", "home"])),
        ("not (K", (1, ["kings"])),
        ("3 < ho", (2, ["home"])),
        ("kings = ", (0, [])),
        ("kings = 0 g", (1, ["given"])),
    ],
)
def test_suggestions(typed, found):
    assert suggestions(Chance.quantities, typed) == found


def test_the_command(run, tmp_path):
    asked = ["odds", "clock", "--seen", "KC KD KH", "--event", "win", "--given", "card>50"]
    printed = json.loads(run(*asked, "--json", "--out", tmp_path / "answer.html").stdout)
    assert printed == {
        "event": "win",
        "given": "card>50",
        "chance": {"kind": "exact", "value": 0.5, "fraction": "1/2"},
        "counts": {"both": "1", "event_only": "0", "given_only": "1", "neither": "47"},
    }
    assert "win given card &gt; 50" in (tmp_path / "answer.html").read_text("utf-8")
    impossible = run(*asked[:-1], "card < 4")
    assert (impossible.exit_code, "condition is impossible" in impossible.stderr) == (2, True)
    assert "--given goes with --event" in run("odds", "clock", "--given", "win").stderr


def test_a_lost_game_that_is_played_on_keeps_its_figures(run):
    printed = run("odds", "frustration", "--play-on", "--seen", "AC 5D").stdout
    assert "Lost." in printed and "Matches still to come" in printed


def test_a_plain_game_is_asked_about_its_position(run):
    printed = run("play", "clock", "--seed", "5", "--plain", stdin="\nask card = 2\nASK x\n").stdout
    assert "after 1 card" in printed and "card = 2: 0%, impossible" in printed
    assert "No: the question, at character 1" in printed
