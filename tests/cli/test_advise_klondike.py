import json
from dataclasses import replace

import pytest

from solitaires.games.klondike import rules
from tests.games.klondike_tables import as_json, dealt, table

UP_CARDS = "QS JD 6S 3C QC KC 4C"  # of seed 1


def advise(run, *arguments, stdin=None):
    done = run("advise", "klondike", *arguments, "--samples", 20, "--json", stdin=stdin)
    return json.loads(done.stdout)


@pytest.mark.parametrize("options", [[], ["--draw", 1], ["--passes", 2], ["--scoring", "vegas"]])
def test_seven_cards_get_the_figures_of_their_deal(run, options):
    found = advise(run, "--cards", UP_CARDS, *options)
    traced = run("trace", "klondike", "--seed", 1, *options, "--samples", 20, "--json")
    assert found["figures"] == json.loads(traced.stdout)["figures"]
    assert found["best"] == found["choices"][0]["moves"]


def test_the_advice_does_not_depend_on_face_down_cards(run):
    state = rules.after(dealt(1), ["draw"] * 10)
    other = state.view().filled(state.view().unseen)
    assert other.columns != state.columns
    texts = map(as_json, (state, other, state.view()))
    first, *others = (advise(run, "--file", "-", stdin=text) for text in texts)
    assert others == [first, first]
    assert rules.after(state, first["best"]).waste != state.waste or "draw" not in first["best"]
    told = run("advise", "klondike", "--cards", as_json(state), "--samples", 1)
    assert "face-down cards were left out" in told.stderr


def test_the_readable_form(run, home):
    text = run("advise", "klondike", "--cards", UP_CARDS, "--samples", 20).stdout
    assert all(words in text for words in ("draw 3", "Best: draw 8 times", "Chance to win: ≈"))
    assert not home.exists()


def test_a_won_game_has_no_best_move(run):
    found = advise(run, "--cards", as_json(table()))
    assert (found["status"], found["best"], found["choices"]) == ("won", [], [])
    assert found["figures"]["win"]["fraction"] == "1/1"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ([], "give a RACK-O rack with --rack, or say `advise klondike`"),
        (["klondike"], "give what you can see with --cards or --file"),
        (["--cards", UP_CARDS], "--cards is for `advise klondike`"),
        (["klondike", "--rack", "1"], "--rack is for RACK-O"),
        (["klondike", "--cards", UP_CARDS, "--file", "x"], "give one"),
        (["klondike", "--cards", UP_CARDS, "--sheet", "x"], "--sheet goes with --file"),
        (["klondike", "--cards", UP_CARDS, "--draw", 2], "--draw is one of 1, 3"),
        (["klondike", "--cards", "QS QS 6S 3C QC KC 4C"], "--cards: QS appears twice"),
    ],
)
def test_bad_input(run, arguments, reason):
    refused = run("advise", *arguments)
    assert refused.exit_code == 2
    assert reason in refused.stderr


def test_solve_sends_unseen_cards_here(run):
    assert "`advise klondike`" in run("solve", "--cards", as_json(dealt(1).view())).stderr


def test_solve_counts_the_passes_used(run):
    def solve(used):
        state = replace(dealt(5), redeals=used)
        return run("solve", "--cards", as_json(state), "--passes", 2, "--json")

    assert [json.loads(solve(used).stdout)["verdict"] for used in (0, 1)] == ["win", "loss"]
    assert '"passes used" is 2, but with 2 passes' in solve(2).stderr


def test_vegas_ranks_by_money_even_with_forgotten_cards(run):
    view = rules.after(dealt(1), ["draw"] * 2).view()
    text = as_json(replace(view, waste=("??",) * 5 + view.waste[-1:], redeals=2))
    found = advise(run, "--cards", text, "--scoring", "vegas")
    worths = [choice["money"]["value"] for choice in found["choices"]]
    assert len(worths) > 1
    assert worths == sorted(worths, reverse=True)
    assert -52 < worths[0] <= found["figures"]["money"]["value"] < 208
