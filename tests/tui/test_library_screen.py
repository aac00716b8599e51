import pytest

from solitaires.play.stored import edits as library_edits
from solitaires.play.stored import library
from solitaires.play.stored.library import read_shelf
from solitaires.play.stored.saves import save_of, write_save
from tests.play.saved_games import AWKWARD, LOSS, WIN, contents, saved, started
from tests.tui.driver import running


@pytest.fixture(autouse=True)
def notable(tmp_path, monkeypatch):
    folder = tmp_path / "notable"
    folder.mkdir()
    monkeypatch.setattr(library, "notable_folder", lambda: folder)
    return folder


async def test_resume_replay_and_review():
    saved(LOSS), saved(WIN), saved(WIN, "clock", moves=3)
    async with running(worker=False) as driver:
        await driver.press("l", "enter", "space", "escape")
        assert [entry.header.ply for entry in read_shelf("own") if entry.game == "Clock"] == [4]
        assert "card 4 of 52" in driver.text
        await driver.press("down", "enter")
        assert "Replay: Frustration · seed 5" in driver.text
        await driver.press("escape", "down", "v")
        assert "Review: Frustration · seed 1" in driver.text


async def test_filter_tabs_and_mouse():
    saved(WIN), saved(LOSS, "clock")
    async with running(worker=False) as driver:
        await driver.press("l", "/")
        await driver.type("clock")
        assert "Frustration" not in driver.text
        await driver.press("escape")
        await driver.click("Won ")
        assert "Clock" not in driver.text
        await driver.click("Frustration", times=2)
        assert "Replay: Frustration" in driver.text


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (140, 45)])
async def test_names_and_notes_stay_text(size):
    saved(WIN)
    async with running(size=size, worker=False) as driver:
        await driver.press("l")
        for text in AWKWARD:
            shown = text.replace("\x1b", "\ufffd").replace("\x07", "\ufffd")
            for key in "nt":
                await driver.press(key)
                await driver.type(text)
            assert driver.text.count(shown) >= 2
            assert read_shelf("own")[0].header.labels.note == text
        await driver.press("v")
        assert "\x1b" not in driver.text


async def test_star_delete_undo_and_restore():
    saved(WIN), saved(LOSS)
    async with running(worker=False) as driver:
        await driver.press("l", "down", "*")
        assert (driver.screen.list.highlighted, driver.screen.list.chosen.starred) == (0, True)
        await driver.press("d", "d")
        assert "No games here yet" in driver.text
        await driver.press("u")
        assert [entry.state for entry in read_shelf("own")] == ["won"]
        await driver.press("left", "enter")
        assert (len(read_shelf("own")), read_shelf("deleted")) == (2, [])


async def test_export_and_import(tmp_path, home):
    saved(LOSS)
    write_save(save_of(started(WIN)), tmp_path / "gift.json")
    (tmp_path / "new.json").write_text('{"format": "solitaires-save", "version": 99}')
    async with running(worker=False) as driver:
        await driver.press("l", "e")
        await driver.type(str(tmp_path / "out.json"))
        assert (tmp_path / "out.json").read_bytes() == read_shelf("own")[0].path.read_bytes()
        before = contents(home)
        await driver.press("i")
        await driver.type(str(tmp_path / "new.json"))
        assert ("newer" in driver.text, contents(home)) == (True, before)
        await driver.press("escape", "i")
        await driver.type(f"'{tmp_path / 'gift.json'}'")
        chosen = driver.screen.list.chosen
        assert (chosen.state, chosen.tags) == ("won", ["imported"])


async def test_a_wrong_move_is_found_on_opening():
    path = saved(WIN).path
    saved(LOSS)
    path.write_text(path.read_text().replace('"turn"', '"dance"', 1))
    async with running(worker=False) as driver:
        await driver.press("l", "enter")
        assert "damaged" in driver.text
        assert "'dance'" in driver.text
        assert "lost" in driver.text


async def test_a_notable_game_opens_and_cannot_be_changed(notable):
    write_save(save_of(started(WIN)), notable / "a-win.json")
    before = contents(notable)
    async with running(worker=False) as driver:
        await driver.press("l")
        for key in "nt*d":
            await driver.press(key)
            assert "cannot be changed" in driver.text
        await driver.press("enter")
        assert ("Replay" in driver.text, contents(notable)) == (True, before)


async def test_a_long_list_scrolls():
    for number in range(30):
        library_edits.rename(saved(f"{number}", moves=1), f"game {number}.")
    async with running(worker=False) as driver:
        await driver.press("l", "end")
        assert ("30 of 30" in driver.text, driver.text.count("game ")) == (True, 15)


async def test_your_own_games_come_before_the_examples(notable):
    write_save(save_of(started(WIN, "clock")), notable / "a-clock.json")
    saved(LOSS)
    async with running(worker=False) as driver:
        await driver.press("l")
        assert driver.text.index("Frustration") < driver.text.index("Clock")


async def test_the_scrollbar_can_be_dragged():
    for number in range(40):
        library_edits.rename(saved(f"{number}", moves=1), f"game {number}.")
    async with running(worker=False) as driver:
        await driver.press("l")
        assert "game 0." not in driver.text
        await driver.drag_cells((79, 4), (79, 17))
        await driver.until("game 0.")
