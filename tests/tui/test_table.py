"""The table that every game shares, tried on frustration."""

import json

from tests.tui.driver import playing, running


def saves(home):
    return [json.loads(path.read_text("utf-8")) for path in sorted(home.glob("saves/*.json"))]


async def test_the_odds_follow_each_card():
    async with playing("frustration") as table:
        assert "1.62%" in table.text
        assert "1 in 61.6" in table.text
        await table.press(*["space"] * 17)
        for words in ("6.09%", "1 in 16.4", "▲ up from 5.71%", "Q♦ is safe", "card 17 of 52"):
            assert words in table.text


async def test_a_held_space_stops_at_the_loss_and_one_key_deals_again(home):
    async with playing("frustration", "1") as table:
        await table.press(*["space"] * 12)
        assert "Lost at card 6" in table.text
        await table.press("enter")
        assert "card 0 of 52" in table.text
        await table.press("space")
    assert sorted(save["ply"] for save in saves(home)) == [1, 6]


async def test_playing_on_counts_the_matches():
    async with playing("frustration", "1") as table:
        await table.press(*["space"] * 6, "m")
        await table.until("card 52 of 52")
        assert f"{len(table.session.view.matches)} matches" in table.text
        assert table.screen.presenter.ending().facts[0] == "The first was card 6."
        await table.press("n")
        assert not table.session.game.play_on


async def test_dealing_until_a_win_runs_by_itself():
    async with playing("frustration", "1", ranks=3, suits=1) as table:
        await table.press("W", "y")
        await table.until("You won")
        assert not table.screen.pacer.running


async def test_any_key_stops_auto_play():
    async with playing("frustration") as table:
        await table.press("a")
        await table.until(lambda: table.session.ply >= 2)
        await table.press("space")
        assert not table.screen.pacer.running


async def test_the_mouse_turns_cards_and_presses_the_key_bar():
    async with playing("frustration") as table:
        await table.click("deck")
        assert table.session.ply == 1
        await table.click("undo")
        assert table.session.ply == 0


async def test_undo_redo_and_restart(home):
    async with playing("frustration") as table:
        await table.press("space", "space", "u")
        assert "assisted" in table.text
        await table.press("r", "r")
        assert "Nothing to redo" in table.text
        await table.press("R", "y", "space")
        assert "seed 5" in table.text
    assert sorted(save["ply"] for save in saves(home)) == [1, 2]


async def test_the_key_hides_the_odds_until_the_program_ends_and_the_setting_for_good():
    async with playing("frustration") as table:
        await table.press("o", "space")
        assert "%" not in table.text
        assert "expected" not in table.text
    async with playing("frustration") as table:
        assert "1.62%" in table.text
    async with playing("frustration", settings={"hide_odds": True}) as table:
        assert "%" not in table.text
        await table.press("o")
        assert "1.62%" in table.text


async def test_a_guess_is_scored_and_the_next_odds_hide_again():
    async with playing("frustration") as table:
        await table.press("g", "space")
        assert "1.76%" not in table.text
        await table.type("lots")
        assert "not a chance" in table.text
        await table.press("escape", "g")
        await table.type("1 in 57")
        assert "it is 1.76%. Score 100" in table.text
        await table.press("space")
        assert "Your guess" in table.text


async def test_help_why_and_the_whole_fraction():
    async with playing("clock") as table:
        for key, words in (("?", "Undo"), ("w", "kings"), ("x", "1 / 13")):
            await table.press(key, *["end"] * (key == "?"))
            assert words in table.text
            await table.press("escape")
            assert "7.69%" in table.text


async def test_slow_figures_arrive_from_the_worker():
    async with playing("frustration", band=1) as table:
        await table.until("0.00028%")
        assert "exact" in table.text


async def test_a_replay_steps_jumps_and_plays_on_as_a_new_game(home):
    async with playing("frustration") as table:
        await table.press(*["space"] * 17, "p")
        assert "move 0 of 17" in table.text
        await table.press("right", "right", "left")
        assert "1.76%" in table.text
        await table.press("j")
        await table.type("13")
        assert "4.54%" in table.text
        await table.press("space")
        await table.until("move 17 of 17")
        await table.press("up", "p", "space")
        assert "card 8 of 52" in table.text
    assert sorted(save["ply"] for save in saves(home)) == [8, 17]


async def test_the_panel_folds_and_the_game_survives_any_size():
    async with playing("frustration") as table:
        await table.press("space")
        await table.resize(60, 20)
        assert "Chance to win 1.76% · ▲ up from 1.62%" in table.text
        await table.resize(40, 10)
        assert "60×20" in table.text
        await table.resize(140, 45)
        assert "card 1 of 52" in table.text


async def test_a_seed_stays_text():
    async with playing("frustration", "[/b]\x1b[2J日本") as table:
        assert "seed [/b]\ufffd[2j日本" in table.text
        await table.press("c")
        assert table.app.clipboard.startswith("sol:frustration:%5B")


async def test_the_menu_shows_the_odds_takes_a_seed_and_resumes():
    async with running() as menu:
        for words in ("1.62%", "19.70%", "7.69%"):
            assert words in menu.text
        await menu.press("down", "down", "s")
        await menu.type("x" * 201)
        assert "the limit is 200" in menu.text
        await menu.press("escape", "s")
        await menu.type(" Año ")
        assert "Clock · seed año" in menu.text
        await menu.press("space", "space", "escape")
        await menu.until("Resume Clock")
    async with running() as menu:
        await menu.press("r")
        assert (menu.session.deal.seed, menu.session.ply) == ("año", 2)


async def test_options_are_chosen_on_the_menu_and_remembered():
    async with running() as menu:
        await menu.press("down", "e", "right", "escape")
        assert "25.15%" in menu.text
    async with running() as menu:
        await menu.press("2")
        assert menu.session.game.deck == "spanish40"


async def test_keys_typed_while_a_screen_opens_reach_it():
    async with running() as menu:
        menu.burst("s", "5", "enter", "space", "space")
        await menu.until(lambda: hasattr(menu.screen, "controller") and menu.session.ply == 2)
        assert "Frustration · seed 5" in menu.text


async def test_the_palette_finds_a_command():
    async with playing("frustration") as table:
        await table.command("daily deal: clock")
        await table.until("Clock · seed daily-")


async def test_settings_change_the_look_at_once():
    async with playing("frustration") as table:
        await table.press("space", ",", "down", "down", "space", "escape")
        assert "Kh" in table.text
        assert table.text.isascii()


async def test_a_prompt_writes_in_the_themes_colour_and_not_the_terminals():
    async with running(theme="light") as menu:
        await menu.press("s", "z", "q")
        strips = menu.screen._compositor.render_strips()
        words = [s for strip in strips for s in strip if "zq" in s.text or "Any text" in s.text]
        ink = menu.app.palette.colour("text").lower()
        assert [segment.style.color.get_truecolor().hex for segment in words] == [ink, ink]
