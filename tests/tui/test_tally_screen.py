import json

from solitaires.play.stored.saves import save_of, write_save
from tests.play.saved_games import LOSS, WIN, saved, started
from tests.tui.driver import running


async def test_a_folder_of_saves_takes_the_place_of_your_own(tmp_path):
    saved(WIN, "clock")
    folder = tmp_path / "[b]class"
    folder.mkdir()
    for seed in range(12):
        write_save(save_of(started(f"pupil{seed}")), folder / f"{seed}.json")
    (folder / "[bold]torn.json").write_text("{")
    async with running(size=(140, 45)) as d:
        await d.press("x")
        await d.click("Tally a class")
        await d.until("Too few games to judge: 1 so far")
        await d.press("enter")
        await d.type(str(folder / "nowhere"))
        assert "there is no such" in d.text
        await d.press("escape", "enter")
        await d.type(f"'{folder}'")
        await d.until("These 12 games are consistent")
        assert "1 file that could not be read" in d.text
        await d.press("end")
        await d.until("damaged")
        await d.press("ctrl+s")
        await d.type(str(tmp_path / "class.html"))
        await d.until("Wrote")
        assert "These 12 games" in (tmp_path / "class.html").read_text("utf-8")
        await d.press("enter", "enter")
        await d.until("Too few games to judge: 1 so far")


async def test_typed_results_are_counted_kept_and_taken_back(run, home):
    async with running() as d:
        await d.press("x", "t", "right")
        assert "with real cards" in d.text
        await d.press("enter")
        await d.type("17 3 52")
        assert "52 is the last card" in d.text
        await d.press("escape", "enter")
        await d.type("17 3 won 9")
        await d.press("escape")
        await d.until("4 so far")
        await d.press("u")
        assert "lost, card 9" in d.text
        await d.until("3 so far")
    (kept,) = (home / "results").iterdir()
    line = json.loads(run("tally", "--game", "frustration", kept, "--json").stdout)
    assert (line["games"], line["wins"], list(line["tests"])) == (3, 1, ["wins", "card"])
    async with running() as d:
        await d.press("x", "t", "right")
        await d.until("3 so far")
        await d.press("n", "y")
        await d.until("with real cards")
    assert "card 17" in next((home / "results").iterdir()).read_text()


async def test_the_entry_box_stays_open_for_the_next_line(home):
    async with running() as d:
        await d.press("x", "t", "right", "enter")
        for line in ("lost at 4", "", "won", "lost at 9"):
            await d.type(line)
        assert "Added 1 game. Type the next" in d.text
        await d.press("escape")
        await d.until("3 so far")


async def test_results_wait_for_a_full_disk(disk):
    async with running() as d:
        await d.press("x", "t", "right", "enter")
        disk.full = True
        await d.type("17 won")
        assert "once the disk takes them" in d.text
        await d.press("escape")
        disk.full = False
        await d.until("2 so far")


async def test_each_tab_asks_for_its_own_results_on_the_menus_deck():
    async with running(games={"chance": {"deck": "spanish40"}}) as d:
        await d.press("x", "t", "right", "right", "enter")
        await d.type("4 2 0 0")
        await d.press("escape")
        await d.until("matches in a deal")
        await d.press("right", "enter")
        await d.type("won")
        assert "each game needs" in d.text
        await d.press("escape", "enter")
        await d.type("lost 0, won 1")
        await d.press("escape")
        await d.until("Spanish deck: wins by kings")
        await d.press("right", "enter")
        await d.type("41 52")
        await d.press("escape")
        await d.until("Clock: the card at which games ended")


async def test_a_list_in_a_file_is_read_or_its_fault_is_shown(tmp_path):
    saved(LOSS)
    path = tmp_path / "list.csv"
    path.write_text("name,result\nAna,won\nBen,maybe\n")
    async with running(size=(140, 45)) as d:
        await d.press("x", "t", "left", "o")
        await d.type(str(path))
        await d.until("'maybe'")
        path.write_text("name,result\nAna,won\nBen,lost\n")
        await d.press("o")
        await d.type(str(path))
        await d.until("2 so far")
