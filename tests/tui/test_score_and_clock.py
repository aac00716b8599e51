"""Score, time, passes and Vegas at the Klondike table."""

from dataclasses import replace

import pytest
from gmpy2 import mpq
from textual import events

from solitaires.core.figures import Estimate, Exact
from solitaires.core.parts import Choice
from solitaires.play.analysis.record import read_record
from solitaires.play.stored.library import read_shelf
from solitaires.play.stored.saves import load
from tests.play.scored_games import WINNING, dealt
from tests.tui.clipping import clipped_words
from tests.tui.driver import playing, running
from tests.tui.test_klondike_board import SIZES, TALLEST


def title(driver):
    return driver.text.splitlines()[0]


def table(seed="5", size=(80, 24), settings=None, **options):
    session = dealt(seed, **options)
    return running(lambda app: app.play(session), size, worker=False, **(settings or {}))


async def test_the_clock_ticks_by_itself_and_outlasts_a_quit(wait):
    async with table() as d:
        assert title(d).endswith("Score 0 · 0:00 · 0 moves")
        await d.press("d")
        wait(65)
        await d.until("Score 30 · 1:05 · 3 moves")
        wait(5)
        await d.press("q")
    wait(1000)
    (entry,) = read_shelf("own")
    async with running(lambda app: app.play(load(entry.path), entry.path), worker=False) as d:
        assert "1:10" in title(d)
        wait(1)
        await d.press("d")
        assert "1:11" in title(d)


@pytest.mark.parametrize(
    ("away", "back"),
    [("t", "t"), ("t", "space"), ("?", "escape"), (",", "escape"), ("escape", "r")],
)
async def test_the_clock_waits_in_a_pause_and_on_other_screens(wait, away, back):
    async with table() as d:
        await d.press("d")
        wait(3)
        await d.press(away)
        wait(100)
        await d.press(back)
        wait(4)
        await d.press("1")
        assert title(d).endswith("0:07 · 3 moves")


async def test_the_clock_waits_while_the_terminal_lacks_the_focus(wait):
    async with table() as d:
        await d.press("d")
        for event in (events.AppBlur, events.AppFocus, events.AppBlur):
            d.app.post_message(event())
            await d.settle()
            wait(10)
        await d.press("1")  # a key shows that the player is back
        wait(1)
        await d.press("escape")
        assert "0:11" in title(d)


async def test_a_pause_hides_the_cards_and_takes_no_move():
    async with table() as d:
        await d.press("t", "d", "n")
        assert ("K♥" in d.text, "Chance" in d.text, d.session.moves) == (False, False, [])
        await d.click("Paused")
        assert "K♥" in d.text


@pytest.mark.parametrize(
    ("hidden", "shown"),
    [
        ("hide_score", "  0:00 · 0 moves"),
        ("hide_time", "  Score 0 · 0 moves"),
        ("hide_moves", "  Score 0 · 0:00"),
        ("hide_score hide_time hide_moves", "21 face down"),
    ],
)
async def test_each_can_be_hidden(hidden, shown):
    async with table(settings=dict.fromkeys(hidden.split(), True)) as d:
        assert title(d).endswith(shown)


async def test_no_scoring_shows_no_score_and_other_games_no_clock():
    async with table(scoring="none") as d:
        assert title(d).endswith("  0:00 · 0 moves")
    async with playing("clock", worker=False) as d:
        await d.press("space", "t")
        assert ("0:00" in d.text, "Paused" in d.text) == (False, False)


async def test_a_win_shows_the_time_bonus_apart_and_enters_the_record(wait):
    async with table("1", settings={"safe_moves": False}) as d:
        await d.press("d")
        wait(350)
        d.screen.controller.act(*WINNING[1:])
        wait(50)
        await d.press("1")
        score = d.session.score
        assert d.text.count(f"Score {score} · 5:50 · 179 moves") == 2
        assert "Time bonus 2,000" in d.text
        await d.press("escape", "y")
        assert f"Best score {score} · best time 5:50 · fewest moves 179" in d.text
        assert clipped_words(d.screen) == []


async def test_the_stock_counts_its_passes_and_then_is_empty():
    async with table(passes=2, size=(140, 45)) as d:
        assert "pass 1/2" in d.text
        await d.press(*"d" * 8)
        assert "for pass 2 of 2" in d.text
        await d.press("d")
        assert "last pass" in d.text
        await d.press(*"d" * 9)
        assert ("no more" in d.text, "! That was the last pass" in d.text) == (True, True)


def money(value):
    return Estimate(value, value - 1, value + 1, 0, assumes="that you follow it", unit="dollars")


async def test_vegas_leads_with_money_and_hints_in_dollars():
    chance = Estimate(0.2, 0.1, 0.3, 0)
    async with table(scoring="vegas") as d:
        d.show_figures(win=chance, money=money(-8.2))
        d.show_hint(
            Choice(("AC-F",), "A♣ to its foundation", chance, money=money(107.9)),
            Choice(("draw",), "draw", chance, money=money(-31)),
        )
        await d.resize(80, 25)
        await d.resize(80, 24)
        panel = [" ".join(line[52:].split()) for line in d.text.splitlines()]
        assert panel[1] == "Money to expect at the end"
        assert panel[2:4] == ["≈−$8 ≈20% to win", "if you play well"]
        assert {"A♣ to its ≈+$108", "Draw ≈−$31"} <= set(panel)
        assert clipped_words(d.screen) == []
        for size in SIZES:
            await d.resize(*size)
            assert ("≈−$8" in d.text, "1/3" in d.text, "0 moves" in d.text) == (True,) * 3


async def test_a_vegas_game_that_cannot_be_won_lasts_while_a_useful_move_is_left():
    async with table(scoring="vegas") as d:
        await d.press("d")
        d.show_figures(win=Exact(mpq(0)), money=Exact(mpq(-37), "dollars"))
        await d.press("*")  # draws and saves the game again
        assert "No useful move is left" not in d.text
    assert read_shelf("own")[0].state == "unfinished"


async def test_the_balance_never_hides_a_card():
    async with table(scoring="vegas", known=True) as d:
        await d.until("Balance")
        d.session.states[0] = replace(TALLEST, columns=TALLEST.columns[::-1])
        d.screen.controller.analysis.is_cold = False
        d.screen.changed(forward=False)
        await d.settle()
        assert ("A♠" in d.text, "Balance" in d.text) == (True, False)


async def test_the_balance_runs_on_and_a_restart_cannot_mend_it():
    async with table(scoring="vegas", settings={"safe_moves": False}) as d:
        await d.until("Balance −$52")
        await d.press("f")
        assert "Balance −$47" in d.text
        await d.press("p", "p", "f", "f")  # the deal again, from its replay
        await d.until("Balance −$47 · this deal is only practice")
        await d.press("escape", "escape")
        await d.until("frozen")
        await d.press("f", "n")
        await d.until("Balance −$99")
        await d.press("R", "y")
        await d.until("Balance −$99 · this deal is only practice")
    assert {line.balance for line in read_record().variants} == {-99}
