import json

import pytest

RACK = "2 10 12 15 16 17 40 26 29 31"


def advise(run, *arguments, rack=RACK):
    return json.loads(run("advise", "--rack", rack, *arguments, "--samples", 64, "--json").stdout)


def fractions(found):
    return [found["figures"][name]["fraction"] for name in ("cards_away", "improve", "go_out")]


def test_a_rack_alone(run):
    found = advise(run)
    assert fractions(found) == ["1/1", "4/25", "4/25"]
    assert (found["outs"], found["best"]) == (list(range(18, 26)), "draw")
    assert found["figures"]["win"]["samples"] == 64


def test_seen_cards_are_not_outs_however_they_are_typed(run):
    found = advise(run, "--discard", 50, "--seen", "18, 19;05 5\n50", rack=RACK.replace(" ", ","))
    assert fractions(found) == ["1/1", "3/23", "3/23"]
    assert len(found["choices"]) == 11


@pytest.mark.parametrize(("flag", "best"), [("--discard", "take-7"), ("--drawn", "keep-7")])
def test_a_card_that_goes_out(run, flag, best):
    found = advise(run, flag, 20)
    assert (found["best"], found["figures"]["win"]["fraction"]) == (best, "1/1")


def test_more_cards_seen_than_a_discard_pile_holds(run):
    seen = " ".join(map(str, [*range(18, 26), *range(41, 61)]))
    found = advise(run, "--seen", seen, "--discard", 1)
    assert (found["outs"], fractions(found)[1]) == ([], "0/1")
    assert found["figures"]["win"]["value"] < 0.7


def test_an_ascending_rack_has_won_unless_it_needs_a_run(run):
    rack = "2 6 10 14 18 22 26 30 34 38"
    assert advise(run, rack=rack)["status"] == "won"
    assert fractions(advise(run, "--players", 2, rack=rack))[0] == "2/1"
    assert advise(run, "--players", 2, "--no-run-rule", rack=rack)["status"] == "won"


def test_the_readable_form(run):
    text = run("advise", "--rack", RACK, "--discard", 55, "--samples", 64).stdout
    assert all(words in text for words in ("Best: ", "1 card away", "18–25", "64 samples"))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--rack", "1 2 3"], "--rack: 3 cards, where a rack has 10"),
        (["--rack", RACK.replace("31", "2")], "--rack: 2 appears twice"),
        (["--rack", RACK.replace("31", "41"), "--players", 2], "--rack: '41' is not a card"),
        (["--rack", RACK, "--discard", 10], "--discard: 10 is in the rack too"),
        (["--rack", RACK, "--discard", "5 6"], "--discard takes one card"),
        (["--rack", RACK, "--seen", "5 x"], "--seen: 'x' is not a card"),
        (["--rack", RACK, "--discard", 5, "--drawn", 5], "is the face-up card too"),
    ],
)
def test_bad_input(run, arguments, reason):
    refused = run("advise", *arguments)
    assert refused.exit_code == 2
    assert reason in refused.stderr
