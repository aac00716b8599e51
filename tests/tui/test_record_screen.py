from functools import partial

import pytest

from solitaires.games import make_game
from solitaires.play.analysis.backlog import review_backlog
from solitaires.play.results import Mistake
from solitaires.play.stored.library import read_shelf
from solitaires.present.habits import habits_of
from tests.play.reviewed_games import one_card_from_racko, shelve_review
from tests.play.saved_games import LOSS, WIN, saved, shelved
from tests.tui.clipping import clipped_words
from tests.tui.driver import playing, running


async def test_an_empty_record():
    async with running(worker=False) as driver:
        await driver.press("y", "down", "right", "enter", "v")
        assert "No games yet" in driver.text


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (140, 45)])
async def test_wins_verdict_and_rarities(size):
    saved(WIN), saved(LOSS), saved(LOSS, "klondike-deal"), saved("2", "clock", known=True)
    async with running(size=size, worker=False) as driver:
        await driver.press("y")
        for words in ("Played Won Share Streak Best", "Frustration 2 1 50% 0 1", "1 in 61.6"):
            assert words in " ".join(driver.text.split())
        assert "You have been very lucky: in 2 games" in driver.text
        assert clipped_words(driver.screen, size) == []
        await driver.press("down")
        assert "nothing to win" in driver.text
        await driver.click("With help")
        assert ("Clock" in driver.text, "Frustration" in driver.text) == (True, False)
        await driver.press("right", "enter")
        assert "Replay: Frustration · seed 5" in driver.text


async def test_a_loss_undone_at_the_table_stays_a_loss():
    async with playing("clock", None, worker=False) as driver:
        while driver.session.status == "playing":
            await driver.press("space")
        result = driver.session.status
        await driver.press("u")
    assert read_shelf("own")[0].header.unaided.status == result


@pytest.mark.parametrize("size", [(60, 20), (80, 24)])
async def test_each_dearest_habit_has_a_key_and_a_click_to_practise_it(size):
    habits = dict([*habits_of(make_game("klondike")).items()][:3])
    costly = [Mistake(ply, name, 0.3 - ply / 10) for ply, name in enumerate(habits)]
    for seed in "123":
        shelve_review(seed, 2.0, costly, chance=0.4)
    async with running(size=size, worker=False) as driver:
        opened = []
        driver.app.practise = lambda *what: opened.append(what)
        await driver.press("y")
        assert "Your accuracy is 55" in driver.text
        assert clipped_words(driver.screen, size) == []
        await driver.press("1", "2")
        await driver.click([*habits.values()][2].title)
    assert opened == [("klondike", name) for name in habits]


async def test_the_record_reviews_what_is_left_by_itself():
    session = one_card_from_racko()
    session.move("take-7")
    shelved(session)
    async with running() as driver:
        await driver.press("y")
        await driver.click("Progress")
        await driver.until("Your accuracy is")
        assert read_shelf("own")[0].header.reviewed.costly[0].ply == 0


async def test_a_game_is_reviewed_in_the_background_when_it_ends(monkeypatch):
    monkeypatch.setattr("solitaires.tui.shell.idle.is_warm", lambda: True)
    # At its low priority it would wait for a quiet machine.
    monkeypatch.setattr(
        "solitaires.tui.shell.idle.review_when_idle", partial(review_backlog, False)
    )
    monkeypatch.setattr("solitaires.tui.app._IDLE_AFTER", 0.01)
    async with running(lambda app: app.play(one_card_from_racko()), worker=False) as driver:
        driver.app.works_when_idle = True
        driver.screen.controller.act("take-5")
        await driver.until(lambda: any(entry.header.reviewed for entry in read_shelf("own")))
        await driver.until(lambda: driver.app._idle_work._worker.process is None)
