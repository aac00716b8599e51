"""Caps Lock, lone modifiers, AZERTY, slips and keys typed ahead."""

import pytest
from textual import events
from textual._xterm_parser import XTermParser

from solitaires.play.settings import Settings, read_settings
from solitaires.play.stored.library import read_shelf
from tests.tui.driver import playing, running


async def send(driver, sequence):
    """Bytes from the terminal, read as Textual reads them."""
    events_read = list(XTermParser().feed(sequence))
    assert events_read
    for event in events_read:
        driver.app.post_message(event)
    await driver.settle()


@pytest.mark.parametrize("draw", ["D", "\x1b[100;65;68u"])
async def test_keys_work_with_caps_lock_on(draw):
    async with playing("klondike", worker=False) as d:
        await send(d, draw)
        assert d.session.moves[0] == "draw"
        await d.press("U")
        assert d.session.ply == 0
        await d.press("Q")
        assert not d.app.is_running or d.app.return_code == 0


async def test_a_restart_asks_first_and_names_caps_lock():
    async with playing("klondike", worker=False) as d:
        await d.press("d")
        session = d.session
        await d.press("R")
        assert "Caps Lock" in d.text
        await d.press("R", "R", "d")
        assert (d.session, session.moves.count("draw")) == (session, 1)
        await d.press("R", "Y")
        assert (d.session is session, d.session.ply) == (False, 0)


async def test_dealing_until_a_win_asks_first():
    async with playing("frustration", "1", worker=False) as d:
        await d.press("space", "W", "W")
        assert (d.screen.pacer.running, d.session.deal.seed) == (False, "1")
        await d.press("W", "y")
        await d.until(lambda: d.session.deal.seed != "1")


@pytest.mark.parametrize("game", ["frustration", "klondike"])
async def test_no_letter_changes_a_setting_for_good(game):
    async with playing(game, worker=False) as d:
        table = d.screen
        for letter in "aAoROo":
            await d.press(letter, "z")
            assert d.screen is table
        assert (d.app.settings.hide_odds, d.app.settings.safe_moves) == (True, True)
        d.app.change_settings(theme="light")
    assert read_settings() == Settings(theme="light")


@pytest.mark.parametrize("alone", ["\x1b[57358;65;65u", "\x1b[57441;2u", "\x1b[57442;5u"])
async def test_a_modifier_alone_does_nothing(alone):
    async with playing("frustration", worker=False) as d:
        await send(d, alone)
        assert (d.session.ply, d.screen.pacer.running) == (0, False)
        d.screen.pacer.start(60, lambda: True)
        await send(d, alone)
        assert d.screen.pacer.running
        await d.press("z", "escape", "s")
        await send(d, alone)
        assert d.screen.focused.value == ""


@pytest.mark.parametrize("row", ["&é\"'(-è_çà", "&É\"'(§È!ÇÀ"])
async def test_the_top_row_of_azerty_gives_digits(row):
    async with playing("racko", worker=False, players=2, people=2) as d:
        await d.press("y")
        for sign, digit in zip(row, "1234567890", strict=True):
            moves = []
            for key in (sign, digit):
                await send(d, key)
                moves.append(d.session.moves[0])
                d.screen.controller.switch_to(d.session.branch(0))
                await d.press("y")
            assert moves[0] == moves[1]


async def test_azerty_signs_stay_themselves_in_typed_text():
    async with running(worker=False) as d:
        await send(d, "sé-&\r")
        assert d.session.deal.seed == "é-&"


async def test_a_burst_of_clicks_closes_only_the_palette():
    async with running(worker=False) as d:
        menu = d.screen
        await d.press("ctrl+p")
        assert d.screen is not menu
        for kind in [events.MouseDown, events.MouseUp] * 3:
            d.mouse(kind, 0, 0)
        await d.settle()
        assert (d.screen, d.app.is_running) == (menu, True)


async def test_the_palette_runs_a_command():
    async with running(worker=False) as d:
        await d.command("play clock")
        await d.until("card 0 of 52")
        assert d.session.game.name == "clock"


async def test_keys_typed_ahead_reach_the_screens_they_meant():
    async with running(worker=False) as d:
        d.burst("down", "down", "s", *"ax", "backspace", "left", "b", "enter", "space", "escape")
        d.burst(",", "enter", "down", "enter", "down", "space", "escape")
        d.burst("l", "right", "n", *"mine", "enter", "enter", "space")
        await d.until("card 2 of 52")
    [game] = read_shelf("own")
    assert (game.game, game.header.seed, game.header.name) == ("Clock", "ba", "mine")
    assert read_settings() == Settings(theme="light", four_colour=True)
