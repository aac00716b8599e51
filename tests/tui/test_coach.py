"""The review's lessons, Try again, puzzles and the tutor, by keys and clicks."""

from contextlib import asynccontextmanager
from random import Random

import pytest

from solitaires.games.klondike.table import UNSEEN
from solitaires.play.background.jobs import RunNow
from solitaires.play.deals import typed_deal
from solitaires.play.session import Session
from solitaires.play.stored.library import read_shelf
from solitaires.tui.boards.klondike.selection import SPREAD, Selection
from solitaires.tui.table.lesson import line_rows
from tests.play.puzzles import MOVES, before_the_trap, missed_win, ship_one_puzzle, win_on_offer
from tests.play.saved_games import contents, shelved
from tests.tui.driver import running


@asynccontextmanager
async def coached(opening=None, size=(80, 24), **settings):
    """The jobs that somebody waits for are kept, until `driver.work()` runs them here."""
    async with running(size=size, worker=False, **settings) as driver:
        jobs = []
        driver.app.worker.submit = lambda job: (job.urgent and jobs.append(job)) or job
        driver.app.worker.cancel = lambda job: job in jobs and jobs.remove(job)

        async def work():
            while jobs:
                RunNow().submit(jobs.pop(0))
            await driver.settle()

        driver.work = work
        if opening:
            opening(driver.app)
            await driver.settle()
        yield driver


async def test_a_puzzle_is_one_key_from_the_menu_and_needs_no_job(monkeypatch, home):
    ship_one_puzzle(monkeypatch)
    async with running(hide_stock=True) as driver:
        driver.app.worker.submit = pytest.fail
        await driver.press("p")
        assert "Today's puzzle" in driver.text
        assert "Stock in order" in driver.text
        await driver.press("e", "7")
        assert "Not that one" in driver.text
        await driver.press("enter")
        await driver.drag(Selection(SPREAD, "5D"), Selection(3, "6S"))
        assert "Right!" in driver.text
        assert "0 of 1 right" in driver.text
        await driver.click("watch better moves")
        await driver.until("The line stops here")
        assert driver.screen.study.view.columns[3].up[-1] == "5D"
        await driver.press("escape", "tab")
        assert "missed" in driver.text
        await driver.click("Haste")
        assert "Look before you take" in driver.text
    assert [path.name for path in contents(home)] == ["puzzles.json"]


def test_a_long_line_keeps_its_ends_and_those_of_the_cards_that_are_lit():
    steps = [f"{rank}♣ onto {rank + 1}♦" for rank in range(8, 1, -1)]
    assert len(line_rows(steps, 26, 7, {"2♣"})) == 7
    assert line_rows(steps, 26, 4, {"7♣", "2♣"}) == [
        "1 8♣ onto 9♦",
        "2 7♣ onto 8♦",
        "… 4 more steps",
        "7 2♣ onto 3♦",
    ]
    assert line_rows(steps, 26, 4, {"7♣", "6♣"})[-1] == "7 2♣ onto 3♦"


async def test_the_review_stops_before_a_mistake_and_tries_it_again(home):
    session = missed_win(moves=3)
    async with coached(lambda app: app.review(session)) as driver:
        await driver.press("t")
        assert "not finished yet" in driver.text
        await driver.work()
        await driver.press("m")
        assert driver.session.ply == 0
        for words in ("A blunder", "✓18▾", "×18▾", "A win missed", "Next time", "keep keep"):
            assert words in driver.text
        await driver.press("t")
        assert "Swap 60 for 18 (slot 5)" not in driver.text
        await driver.click(4)
        assert "Working it out" in driver.text
        await driver.work()
        assert "Right!" in driver.text
        await driver.press("enter")
        assert "1 of 1 right" in driver.text
        await driver.click("m next")
        assert "How this deal went" in driver.text
    assert not (home / "puzzles.json").exists()


async def test_an_own_blunder_follows_the_days_puzzle():
    shelved(missed_win())
    async with coached(lambda app: app.practise("racko")) as driver:
        await driver.press("n")
        assert "Your own mistake" in driver.text
        await driver.press("h")
        await driver.work()
        assert "A win missed" in driver.text


async def test_a_review_that_shows_a_better_move_still_open_is_help():
    session = win_on_offer()
    session.move("take-7")
    shelved(session)
    async with coached(lambda app: app.review(session)) as driver:
        await driver.work()
        driver.app.wait_for_saves()
        assert read_shelf("own")[0].header.assists == []
        await driver.press("home")
    assert read_shelf("own")[0].header.assists == ["spoiler"]


async def test_a_lesson_about_a_turn_that_is_past_is_no_help_wherever_the_review_opens():
    session = missed_win(moves=3)
    shelved(session)
    session.ply = 0
    async with coached(lambda app: app.review(session)) as driver:
        await driver.work()
        assert "A win missed" in driver.text
    assert read_shelf("own")[0].header.assists == []


async def test_the_tutor_offers_its_three_ways_and_keeps_keys_typed_ahead():
    async with coached(lambda app: app.play(win_on_offer()), tutor=True) as driver:
        session = driver.session
        await driver.press("d", "d")
        await driver.work()
        assert (session.moves, "slot 5" in driver.text) == ([], False)
        await driver.click("see why")
        assert "Swap 60 for 18 (slot 5)" in driver.text
        await driver.press("enter")
        assert "assisted" in driver.text
        await driver.press("d")
        await driver.work()
        await driver.click("play it anyway")
        assert session.moves == ["draw"]
        await driver.press("u", "5", "*")
        assert not session.labels.starred
        await driver.work()
        await driver.until(lambda: session.labels.starred)
        assert session.status == "won"


async def test_a_card_that_is_drawn_to_is_then_held_although_the_tutor_judged_the_draws():
    async with coached(lambda app: app.play(before_the_trap()), tutor=True) as driver:
        await driver.click(Selection(SPREAD, "5D"))
        await driver.work()
        assert "Holding 5♦" in driver.text


async def test_the_tutor_holds_nobody_up_while_it_is_compiled():
    async with coached(lambda app: app.play(win_on_offer()), tutor=True) as driver:
        driver.app.worker.compiling = True
        await driver.press("d", "escape")
        assert driver.session.moves == []
        await driver.press("d")
        assert "getting ready" in driver.text
        await driver.press("enter")
        assert driver.session.moves == ["draw"]


async def test_hidden_cards_change_nothing_that_the_last_mistake_shows():
    real, screens = before_the_trap(), []
    unseen = real.view.unseen
    for cards in (unseen, Random(1).sample(unseen, len(unseen))):
        session = Session(typed_deal(real.game, real.view.filled(tuple(cards)).deal))
        session.follow([*MOVES.split(), "5C-7", "draw"])
        async with coached(lambda app, session=session: app.play(session)) as driver:
            await driver.press("m")
            await driver.work()
            shown = [driver.text]
            await driver.press("enter", "end")
            screens.append([*shown, driver.text])
            assert UNSEEN in driver.screen.study.view.tops
    assert screens[0] == screens[1]
    assert "▿ lost by taking 5♣" in screens[0][0]
    assert "5♣ (waste) onto 6♥" in screens[0][0]
