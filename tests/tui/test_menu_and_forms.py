import json

import pytest
from msgspec import structs

from solitaires.core.options import options_of
from solitaires.games import GAMES, make_game
from solitaires.lab.experiments import EXPERIMENTS
from solitaires.play.results import Result
from solitaires.play.settings import Settings, read_settings
from solitaires.play.stored.saves import encode, read_save
from tests.play.saved_games import AWKWARD, LOSS, saved
from tests.tui.clipping import clipped_words
from tests.tui.driver import playing, running


async def test_the_menu_opens_on_the_game_last_played():
    saved(LOSS, "clock")
    async with running(worker=False) as d:
        assert "Enter deals a game of Clock" in d.text
        await d.press("down", "2", "space", "escape", "l", "down", "enter", "escape", "escape")
        assert "Enter deals a game of Spanish" in d.text
    async with playing("racko", worker=False) as d:
        await d.press("escape")
        assert "Enter deals a game of RACK-O" in d.text


async def test_the_menu_gives_each_chance_in_words_and_a_click_deals():
    async with running(worker=False) as d:
        assert ("7.69% to win" in d.text, "1 deal in 13" in d.text) == (True, True)
        assert "…" not in d.text.replace("three…", "")
        await d.click("Clock")
        assert d.session.game.name == "clock"


async def test_a_stuck_game_of_an_earlier_release_is_lost_and_still_opens(run):
    path = saved("5", "klondike", moves=1).path
    path.write_bytes(encode(structs.replace(read_save(path), version=2, result=Result("lost"))))
    assert json.loads(run("saves", "--json", "--filter", "lost klon").stdout)["status"] == "lost"
    assert json.loads(run("stats", "--json").stdout)["open"] == 0
    async with running(worker=False) as d:
        await d.press("r")
        assert ("No game is unfinished" in d.text, "Resume" in d.text) == (True, False)
        await d.press("l")
        assert "lost" in d.text.splitlines()[3]
        await d.press("enter", "u")
        assert d.session.ply == 0


async def test_options_are_edited_in_place_and_a_bad_one_is_refused():
    async with running(worker=False) as d:
        ranks = [option.name for option in options_of(make_game("frustration"))].index("ranks")
        await d.press("e", *["down"] * ranks, *"99999", "enter")
        assert "! " in d.text
        assert d.app.settings.games == {}
        await d.press(*"10", "down", "left", "escape")
        assert "ranks 10, suits 3" in d.text or "10 ranks" in d.text
    assert read_settings().games == {"frustration": {"ranks": 10, "suits": 3}}


async def test_klondikes_deals_are_one_choice():
    async with running(worker=False, games={"klondike": {"winnable": True}}) as d:
        await d.press(*["down"] * list(GAMES).index("klondike"), "e", "up")
        assert ("▸ Deals" in d.text, "Winnable" in d.text) == (True, False)
        chosen = []
        for _ in range(5):
            await d.press("right")
            chosen.append(d.app.settings.games["klondike"])
        grades = [{"difficulty": grade} for grade in ("easy", "medium", "hard")]
        assert chosen == [*grades, {}, {"winnable": True}]


async def test_the_mouse_picks_from_a_list_and_defaults_ask_first():
    async with running(worker=False) as d:
        await d.press(",")
        await d.click("steady")
        await d.click("quick")
        await d.until(lambda: d.app.settings.bot_pace == "quick")
        assert "▸ Bots' pace" in d.text
        await d.press("d", "d")
        assert d.app.settings.bot_pace == "quick"
        await d.press("d", "y")
        assert (d.app.settings.bot_pace, "steady" in d.text) == ("steady", True)


async def test_names_typed_in_a_form_stay_text():
    async with running(worker=False) as d:
        names = [option.name for option in options_of(make_game("racko"))]
        await d.press("up", "e", *["down"] * names.index("people"), "right")
        await d.press(*["down"] * (names.index("names") - names.index("people")))
        await d.press(*"[/b]q, d?", "enter")
        assert (d.app.settings.game("racko").names, "[/b]q, d?" in d.text) == ("[/b]q, d?", True)
        for text in AWKWARD:
            await d.type(text)
            assert "\x1b" not in d.text


async def test_no_form_clips_its_words():
    owners = [Settings(), *map(make_game, GAMES), *(kind() for kind in EXPERIMENTS.values())]
    async with running(worker=False) as d:
        for owner in filter(options_of, owners):
            d.app.edit("Options", owner, lambda _: None)
            for _ in options_of(owner):
                await d.press("down")
                assert clipped_words(d.screen) == []
            await d.press("escape")


async def test_text_on_a_page_can_be_selected_and_copied():
    async with playing("clock", worker=False) as d:
        await d.press("?")
        x, y = d.place_of(words := d.text.splitlines()[1].strip()[:20])
        await d.drag_cells((x, y), (x + 20, y))
        await d.press("ctrl+c")
        assert d.app.clipboard.startswith(words)
        assert d.app.return_code is None


@pytest.mark.parametrize("look", [{"theme": "light"}, {"theme": "terminal"}, {"ascii": True}])
async def test_a_change_of_looks_reaches_the_screens_below(look):
    def strips(driver):
        rows = driver.screen._compositor.render_strips()
        return [[(sign, str(style)) for text, style, _ in row for sign in text] for row in rows]

    async with running(worker=False, **look) as d:
        await d.press("l")
        wanted = strips(d)
    async with running(worker=False) as d:
        await d.press("l", ",")
        d.app.change_settings(**look)
        await d.press("escape")
        assert strips(d) == wanted


@pytest.mark.parametrize("way_in", [[",", "enter"], ["l"], ["?"], ["y"], ["x"], ["d"], []])
async def test_paging_is_harmless_in_a_window_that_is_too_small(way_in):
    async with running(size=(59, 24), worker=False) as d:
        await d.press(*way_in, "pagedown", "pageup", "end", "home", "down", "up")
        assert "Nothing is lost" in " ".join(d.text.split())
