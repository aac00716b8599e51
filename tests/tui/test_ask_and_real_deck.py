from solitaires import odds, probability
from solitaires.core.numbers import percent
from solitaires.play.background.jobs import RunNow
from tests.tui.driver import playing, running


def run_jobs_here(driver):
    """Each just after the key that started it, as the worker's results would come."""
    app = driver.app

    def submit(job):
        app.call_later(RunNow().submit, job)
        return job

    app.worker.submit = submit


async def test_a_question_is_completed_answered_and_pinned():
    async with playing("clock", worker=False) as driver:
        run_jobs_here(driver)
        await driver.press("space", "/", *"win given c")
        assert "the card at which the game ends" in driver.text
        await driver.press("tab", *">40", "enter")
        assert "after 1 card" in driver.text and "otherwise" in driver.text
        await driver.press("enter")
        for key in ("space", "space", "u"):
            await driver.press(key)
            chance = probability("clock", "win", "card > 40", seen=driver.screen.now.view.turned)
            await driver.until(percent(chance.ratio))
            assert "win given card > 40" in driver.text
        await driver.press("/")
        await driver.until("Enter unpins")
        await driver.press("enter")
        assert "Your question" not in driver.text


async def test_the_lab_asks_of_any_game_and_names_mistakes():
    async with running(worker=False) as driver:
        await driver.press("x")
        run_jobs_here(driver)
        await driver.press("/")
        await driver.type("win and kings = 0")
        assert "character 9: 'kings' is not a quantity" in driver.text
        await driver.press("ctrl+g", "enter")
        await driver.until("15.2643%")


async def test_a_real_deck_is_typed_mended_and_kept():
    def shows(seen):
        return percent(odds("chance", seen=seen)["win"].ratio) in driver.text

    async with running(worker=False) as driver:
        await driver.press("down", "t", *"ks 2h", "enter")
        assert "2 more cards" in driver.text
        await driver.type("3h 4h")
        assert shows("KS 2H 3H 4H") and "the place of 2♥" in driver.text
        await driver.type("2h")
        assert "2H has been seen already" in driver.text
        await driver.press(*"9c", "enter", *"qd", "enter", "u", "u", *"kc", "enter", "enter")
        assert shows("KS 2H 3H 4H KC QD")
        await driver.press("escape", "t")
        assert shows("KS 2H 3H 4H KC QD") and "the game that you left" in driver.text
        await driver.press("n", "y")
        assert shows("")


async def test_a_pasted_game_can_be_played_on_after_its_loss(home):
    async with running(worker=False) as driver:
        await driver.press("t")
        await driver.type("5c 6c 3d")
        assert "Lost" in driver.text and driver.screen.typing is None
        await driver.press("o", "up", "right", "escape")
        await driver.type("4d")
        assert driver.screen.now.view.matches == (3, 4)
        await driver.press("escape")
    assert not (home / "saves").exists()


async def test_other_options_never_overwrite_the_game_that_was_left_with_them():
    fewer_ranks = ("o", "down", "left")
    async with running(worker=False) as driver:
        await driver.press("t", *fewer_ranks, "escape")
        await driver.type("5c 6c")
        await driver.press("escape", "t")
        await driver.type("9d")
        await driver.press(*fewer_ranks)
        assert "left another game" in driver.text
        await driver.press("escape", "n", "y", *fewer_ranks, "escape")
        assert driver.screen.now.game.seen(driver.screen.now.view) == ("5C", "6C")
