"""The screen for a game in another program, by its keys."""

from contextlib import asynccontextmanager

import pytest
from textual import events

from solitaires.games.klondike import rules
from solitaires.games.klondike.game import Klondike
from solitaires.tui.screens.advise import AdviseScreen
from tests.games.klondike_tables import as_json, dealt, table
from tests.tui.driver import running

UP_CARDS = "qs jd 6s 3c qc kc 4c"
LATER = rules.after(dealt(1), ["draw", "draw"])


@asynccontextmanager
async def advising(*lines, worker=False, size=(80, 24)):
    async with running(worker=worker, size=size) as driver:
        await driver.press("h")
        for line in lines:
            await enter(driver, line)
        yield driver


async def enter(driver, line):
    driver.burst(*line)
    await driver.press("enter")


async def paste(driver, text):
    driver.app.post_message(events.Paste(text))
    await driver.settle()


async def test_enter_plays_the_hint_and_asks_for_the_new_cards():
    async with advising(UP_CARDS, worker=True) as driver:
        await driver.until("Hint: draw. Enter plays it.")
        await driver.until("≈")
        await driver.press("enter")
        assert "Type the 3 new cards" in driver.text
        await enter(driver, "9s 7s 10♥")
        assert driver.session.view.waste == ("9S", "7S", "TH")
        await driver.until("Enter plays it.")


@pytest.mark.parametrize("size", [(80, 24), (60, 20)])
async def test_cards_show_as_they_are_typed_and_may_be_entered_one_by_one(size):
    async with advising("qs", "jd", size=size) as driver:
        assert all(words in driver.text for words in ("Q♠", "J♦", "qs jd", "5 more cards"))
        await enter(driver, "6S3C QC, k♣ 4c")
        assert driver.session.view.tops == dealt(1).tops


async def test_the_usual_keys_and_the_mouse_move_and_a_turned_card_is_asked_for():
    async with advising(UP_CARDS) as driver:
        await driver.press("2", "1")
        assert all(words in driver.text for words in ("column 2", "J♦ onto Q♠"))
        await driver.click("6♠")
        await enter(driver, "5h")
        await driver.drag("5♥", "6♠")
        assert driver.session.view.columns[2].up == ("6S", "5H")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("qc", "Q♣ is already in column 5"),
        ("9x", "'9x' is not a card"),
        ("9c 8c", "That is 2 cards; type only 1"),
    ],
)
async def test_a_card_that_cannot_be_is_refused_and_can_be_typed_over(line, reason):
    async with advising(UP_CARDS, "21" + line) as driver:
        assert reason in driver.text
        await enter(driver, "9c")
        assert driver.session.view.tops[1] == "9C"


async def test_a_card_under_the_top_may_stay_unseen_until_it_is_uncovered():
    async with advising(UP_CARDS, "d? ? ?") as driver:
        assert "A card on top can be seen" in driver.text
        await driver.press("backspace")
        await enter(driver, "5d")
        assert "Some drawn cards are not" in driver.text
        await driver.press("e", "3")
        assert "The one that is now on top" in driver.text
        await enter(driver, "ah")
        assert driver.session.view.waste == ("??", "AH")


async def test_undo_mends_an_old_slip_and_redo_brings_back_what_followed():
    async with advising(UP_CARDS, "219c", "d2h 3h 4h") as driver:
        await driver.press("u", "u", "u")
        assert "9c▏" in driver.text
        await driver.press("backspace", "s", "enter", "r", "r")
        view = driver.session.view
        assert (view.tops[1], view.waste) == ("9S", ("2H", "3H", "4H"))


async def test_nothing_typed_is_lost_by_leaving_and_nothing_enters_the_record(home):
    async with advising(UP_CARDS) as driver:
        await driver.press("n", "n", "escape", "h", "d", *"2h 3")
    async with advising() as driver:
        assert "the game that you left" in driver.text
        await enter(driver, "h 4h")
        assert driver.session.view.waste == ("2H", "3H", "4H")
        await driver.press("n", "y")
        assert "Type the 7 face-up cards" in driver.text
    assert {path.name for path in home.iterdir()} <= {"advise.json", ".lock"}


async def test_a_damaged_file_is_set_aside(home):
    home.mkdir()
    (home / "advise.json").write_text('{"rules": {"draw": 2}}')
    async with advising() as driver:
        assert "cannot be read" in driver.text
        await enter(driver, UP_CARDS)
    assert [path.read_text() for path in home.glob("advise-*")] == ['{"rules": {"draw": 2}}']


async def test_a_pasted_position_replaces_a_game_only_after_a_yes():
    async with advising(UP_CARDS) as driver:
        await paste(driver, as_json(LATER))
        await driver.press("enter")
        assert not driver.session.view.waste
        await paste(driver, as_json(LATER))
        await driver.press("y")
        assert driver.session.view.columns == LATER.view().columns
        assert driver.session.view.waste == LATER.waste
        assert "face-down cards were left out" in driver.text


async def test_a_file_is_read_and_a_bad_one_is_told_of(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "9c.json").write_text(as_json(LATER.view()))
    async with advising() as driver:
        await driver.press("p")
        await driver.type("8c.json")
        assert "8c.json: " in driver.text
        await driver.press("escape", "p")
        await driver.type("9c.json")
        assert driver.session.view.waste == LATER.waste


async def test_the_rules_change_if_the_game_fits_them():
    async with advising(UP_CARDS) as driver:
        await driver.press("o", "right", "down", "right", "escape")
        assert "draw 1, 1 pass" in driver.text
        await enter(driver, "d2h")
        assert driver.session.view.waste == ("2H",)
    async with advising() as driver:
        await driver.press("n", "y", "o", "right", "escape")
        await enter(driver, UP_CARDS)
        await enter(driver, "d2h 3h 4h")
        await driver.press("o", "right")
        assert "does not fit those rules" in driver.text


async def test_the_last_card_needs_no_typing_and_a_win_is_shown():
    async with advising() as driver:
        await paste(driver, as_json(table("", "KS | QS")))
        await driver.press("f", "f")
        assert "You won!" in driver.text
        await driver.press("n")
        assert "Type the 7 face-up cards" in driver.text


async def test_a_command_sets_the_rules_and_the_palette_leads_here():
    async with running(lambda app: app.open(AdviseScreen(Klondike(1, scoring="vegas")))) as driver:
        assert "draw 1, 1 pass, Vegas" in driver.text
    async with running(worker=False) as driver:
        await driver.command("help with my")
        await driver.until("Type the 7 face-up cards")


async def test_two_copies_keep_both_games(home):
    async with advising() as idle:
        async with advising(UP_CARDS) as driver:
            await enter(driver, "d2h 3h 4h")
        await idle.press("k")
        await idle.until("kept as advise-2.json")
        await idle.press("s")
    assert sorted(path.name for path in home.glob("*.json")) == ["advise-2.json", "advise.json"]
    async with advising() as driver:
        assert driver.session.view.waste == ("2H", "3H", "4H")
        await driver.press("p")
        await driver.type("advise-2.json")
        await driver.press("y")
        assert "ks▏" in driver.text


async def test_what_was_typed_on_a_full_disk_is_there_on_coming_back(home, disk):
    disk.full = False
    async with advising(UP_CARDS) as driver:
        driver.app.writer.flush()
        disk.full = True
        await enter(driver, "d2h 3h 4h")
        await driver.press("escape", "h")
        await enter(driver, "d5h 6h 7h")
        disk.full = False
    async with advising() as driver:
        assert driver.session.view.waste == ("2H", "3H", "4H", "5H", "6H", "7H")
    assert [path.name for path in home.glob("*.json")] == ["advise.json"]
