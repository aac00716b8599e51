import json

import pytest

from solitaires.games.klondike.formats.programs import write_deal
from solitaires.games.klondike.formats.pysol import pysol_deck
from solitaires.games.klondike.rules import after
from solitaires.games.klondike.table import State
from tests.games.klondike_tables import dealt


def answers(result):
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def lines(count):
    return "".join(" ".join(dealt(seed).deal) + "\n" for seed in range(count))


@pytest.mark.parametrize("draw", [1, 3])
def test_a_seed_gets_a_verdict_and_a_line_that_wins(run, draw):
    (answer,) = answers(run("solve", "--seed", 1, "--draw", draw, "--json"))
    assert list(answer) == ["verdict", "moves", "states", "ms", "seed"]
    assert answer["verdict"] == "win"
    assert after(dealt(1, draw), answer["moves"]).won


def test_the_readable_form(run):
    assert run("solve", "--seed", 1).stdout.startswith("Klondike, draw 3, seed 1: winnable (")
    several = run("solve", "--file", "-", stdin=lines(3)).stdout.splitlines()
    assert several[1].startswith("line 2: winnable")
    assert several[3].startswith("3 deals, draw 3: ")


def test_a_pysol_number(run):
    (answer,) = answers(run("solve", "--pysol", 2, "--draw", 1, "--json"))
    assert after(State.dealt(pysol_deck(2), 1), answer["moves"]).won


def test_a_file_is_answered_in_order_whatever_the_jobs(run):
    one, two = (
        answers(run("solve", "--file", "-", "--json", "--jobs", jobs, stdin=lines(20)))
        for jobs in (1, 2)
    )
    assert [a | {"ms": 0} for a in one] == [a | {"ms": 0} for a in two]
    assert {answer["verdict"] for answer in one} == {"win", "loss"}
    for seed, answer in enumerate(one):
        assert after(dealt(seed), answer["moves"]).won == (answer["verdict"] == "win")


def test_a_game_in_progress(run):
    data = json.loads(write_deal(dealt(1).deal, "solvitaire"))
    data["waste"], data["stock"] = data["stock"][:-4:-1], data["stock"][:-3]
    (answer,) = answers(run("solve", "--cards", json.dumps(data), "--json"))
    assert after(dealt(1), ["draw", *answer["moves"]]).won


def test_out_of_time_is_unknown(run):
    found = answers(run("solve", "--file", "-", "--json", "--seconds", 1e-9, stdin=lines(10)))
    unknown = [answer for answer in found if answer["verdict"] == "unknown"]
    assert unknown
    assert all(answer["moves"] == [] for answer in unknown)


def test_a_bad_line_is_named_before_any_work(run, tmp_path):
    path = tmp_path / "deals.txt"
    path.write_text(lines(3) + lines(1).replace("QD", "QH"))
    result = run("solve", "--file", path)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "deals.txt line 4: QH appears twice, and QD is missing" in result.stderr


@pytest.mark.parametrize(
    "flags", [("--draw", 2), ("--seconds", 0), ("--seconds", "nan"), ("--seed", 1, "--cards", "AS")]
)
def test_bad_flags(run, flags):
    assert run("solve", *flags).exit_code == 2
