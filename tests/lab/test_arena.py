import json

import pytest

from solitaires.core.jobs import final
from solitaires.games.racko.rack import Rules
from solitaires.lab import arena


def result(run, *arguments):
    return json.loads(run("arena", *arguments, "--seed", "1", "--json", "--jobs", 1).stdout)


def test_solo_turns(run):
    seats = result(run, "novice", "casual", "strong", "--solo", "--deals", 8000)["seats"]
    turns = [seat["mean_turns"] for seat in seats]
    assert turns == pytest.approx([15.07, 13.76, 9.99], abs=0.2)


def test_casual_self_play(run):
    found = result(run, *["casual"] * 4, "--deals", 8000)
    assert sum(seat["win_share"] for seat in found["seats"]) == pytest.approx(1)
    assert all(
        seat["win_share_low"] - 0.01 < 0.25 < seat["win_share_high"] + 0.01
        for seat in found["seats"]
    )
    assert found["mean_rounds"] == pytest.approx(8.78, abs=0.1)
    assert found["order"][0]["win_share"] == pytest.approx(0.286, abs=0.02)
    assert found["order"][3]["win_share"] == pytest.approx(0.217, abs=0.02)
    assert found["losers_away"]["1"] == pytest.approx(0.46, abs=0.02)


@pytest.mark.parametrize("bot", ["novice", "casual", "strong", "expert"])
def test_two_player_deals_finish(run, bot):
    assert result(run, bot, bot, "--deals", 200)["no_winner"] == 0


def test_expert_wins_matches_against_strong(run):
    found = result(run, "expert", "strong", "strong", "strong", "--matches", 500)
    assert found["matches"] == 500
    assert found["seats"][0]["match_share_low"] > 0.25


def test_the_result_is_the_same_for_any_number_of_jobs(monkeypatch):
    monkeypatch.setattr(arena, "FEW_BATCHES", 1)
    one, two = (
        final(arena.contest(Rules(3, single=True), ["novice"] * 3, 2500, "jobs", jobs))
        for jobs in (1, 2)
    )
    assert one == two
    assert one.tally.deals == 2500
    assert sum(racks for (rounds, _), racks in one.tally.away_after.items() if not rounds) == 7500


def test_the_readable_forms(run):
    table = run("arena", "Strong,novice", "--matches", 3, "--bonus", "--seed", "A").stdout
    assert all(words in table for words in ("3 matches", "run rule", "Seat advantage", "1 away"))
    assert "expert plays as strong" in run("arena", "expert", "--solo", "--deals", 5).stdout


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["strong"], "2 to 4 bots, not 1"),
        (["strong"] * 5, "2 to 4 bots, not 5"),
        (["strong", "genius"], "no bot 'genius'"),
        (["strong", "novice", "--deals", 5, "--matches", 5], "does not go with --deals"),
    ],
)
def test_bad_input(run, arguments, reason):
    refused = run("arena", *arguments)
    assert refused.exit_code == 2
    assert reason in refused.stderr
