import pytest

from solitaires.core.numbers import number_text
from solitaires.games.klondike.odds.chance import forecast
from solitaires.play.stored.library import read_shelf
from tests.play.reviewed_games import klondike_game, one_card_from_racko
from tests.play.saved_games import WIN, contents, shelved, started
from tests.tui.driver import playing, running


def reviewing(session, size=(80, 24), worker=False):
    return running(lambda app: app.review(session), size, worker)


async def test_one_key_from_a_finished_game():
    async with playing("frustration", "1", worker=False) as driver:
        while driver.session.status == "playing":
            await driver.press("space")
        await driver.press("v")
        for words in ("No choice matters", "1.62%", "−1.62%", "Key moments"):
            assert words in driver.text


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (140, 45)])
async def test_keys_jump_between_key_moments(size):
    async with reviewing(started("q3", "clock"), size) as driver:
        plies = []
        for key in ("down", "down", "down", "up", "left"):
            await driver.press(key)
            plies.append(driver.session.ply)
        assert plies == [39, 45, 46, 45, 44]
        await driver.press("end")
        assert "−7.69%" in driver.text
        await driver.press("s")
        assert "Your chance began at 7.69% and ended at 0%: luck −7.69%" in driver.text


@pytest.mark.parametrize(("size", "row", "left"), [((80, 24), 8, 58), ((140, 45), 15, 105)])
async def test_a_click_on_the_graph_moves_the_replay(size, row, left):
    async with reviewing(started("q3", "clock"), size) as driver:
        plies = []
        for x in (left, (left + size[0]) // 2 - 1, size[0] - 2 - (left > 100)):
            await driver.pilot.click(offset=(x, row))
            plies.append(driver.session.ply)
        assert plies == [0, pytest.approx(25, abs=2), 50]
        await driver.click("46 ▼")
        assert driver.session.ply == 46


async def test_playing_on_leaves_the_old_save(home):
    session = started(WIN)
    shelved(session)
    before = contents(home)
    async with reviewing(session) as driver:
        await driver.press("home", "right", "p", "space")
    assert before.items() < contents(home).items()
    assert sorted(entry.header.ply for entry in read_shelf("own")) == [2, 52]


async def test_the_graph_does_not_wait_for_the_review():
    session = started("1", "racko")
    async with reviewing(session) as driver:
        assert "Reviewing…" in driver.text
        await driver.press("d", "d")
        assert "deal 2 of" in driver.text
        await driver.pilot.click(offset=(78, 8))
        assert driver.session.view.ending
        assert driver.session.view.deal == 1


async def test_racko_mistakes_are_shown_and_stored():
    session = one_card_from_racko()
    session.move("take-7")
    shelved(session)
    async with reviewing(session, (140, 45), worker=True) as driver:
        await driver.until(lambda: read_shelf("own")[0].header.reviewed)
        [mistake] = (row for row in driver.screen.review.story.key_moments if row.is_mistake)
        await driver.press("down")
        assert (driver.session.ply, mistake.size in driver.text) == (mistake.ply - 1, True)
        assert read_shelf("own")[0].header.reviewed.mistakes == 1


async def test_klondike_shows_the_tables_own_figures_and_counts_as_a_spoiler():
    session = started("s3", "klondike", moves=0)
    session.follow(klondike_game("s3").moves[:12])
    shelved(session)
    async with reviewing(session, worker=True) as driver:
        await driver.until(lambda: driver.screen.review.is_complete)
        assert number_text(forecast(session.view_at(0)).win, 0) in driver.text
        assert "This deal was winnable" in driver.text
        await driver.resize(60, 20)
        await driver.press("home")
        assert "%: luck" in driver.text
    assert read_shelf("own")[0].header.assists == ["spoiler"]
