import json
from importlib import import_module
from statistics import mean, stdev

import pytest

from solitaires.present.games.how_to_win import GUIDES, LeftOut, measured, worth_words
from tests.how_to_win import MANUAL, manual
from tests.tui.driver import running


@pytest.mark.parametrize("game", GUIDES)
def test_the_page_the_example_and_the_figures_have_the_same_rules(game):
    rules = import_module(f"examples.{game}_rules").RULES
    assert tuple(GUIDES[game].rules) == rules == tuple(measured()[game].left_out)
    assert len(rules) <= (10 if game == "klondike" else 5)


def test_the_manual_has_the_programs_words_and_figures():
    assert MANUAL.read_text("utf-8") == manual()
    assert all(f"<!-- {game} -->" in manual() for game in GUIDES)


def test_a_worth_is_the_mean_of_the_paired_differences():
    differences = [1] * 30 + [-1] * 10 + [0] * 360
    worth = LeftOut(400, 30, 10).worth
    assert worth.value == pytest.approx(mean(differences))
    assert worth.margin == pytest.approx(1.96 * stdev(differences) / 20, rel=1e-3)
    assert worth_words(LeftOut(5000, 12, 11).worth) == "≈0.0 points (−0.2 to 0.2)"


def test_the_command_and_plain_play_print_the_rules(run):
    assert "10. Dig before you give up" in run("how-to-win", "klondike").stdout
    printed = [json.loads(line) for line in run("how-to-win", "--json").stdout.splitlines()]
    assert [guide["game"] for guide in printed] == list(GUIDES)
    assert printed[0]["wins"]["samples"] == measured()["klondike"].deals
    assert "there are no tips" in run("play", "clock", "--plain", stdin="tips\n").stdout


async def test_the_menu_opens_the_page():
    async with running(worker=False) as d:
        await d.press("w")
        assert "1. Look first" in d.text
        await d.press("end")
        await d.until("10. Dig before you give up")
        await d.press("tab")
        await d.until("1. Keep cards near home")
