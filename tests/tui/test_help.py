"""Help fits one screen, and every key that it lists does something."""

import pytest

from solitaires.games import GAMES
from tests.lab.dealers import type_in
from tests.play.saved_games import LOSS, WIN, saved
from tests.tui.driver import running
from tests.tui.test_snapshots import game

PLACES = {
    **{name: game(name, "d" if name in ("klondike", "racko") else "space") for name in GAMES},
    "lost": game("clock", *["space"] * 52),
    "replay": game("clock", *["space"] * 9, "p", "right", "right"),
    "review": game("frustration", *["space"] * 52, "v", "left"),
    "menu": [],
    "settings": [","],
    "library": ["l"],
    "daily": ["d"],
    "record": ["y"],
    "lab": ["x"],
    "audit": ["a", "down"],
}
# The same code serves these on every screen, or at every table, so a few places try them.
SHARED = {",", "?", "q", "esc", "c", "*", "p", "R", "n", "x", "o"}
EVERY_KEY = {"clock", "replay", "menu", "library", "settings", "audit"}


def looks(driver):
    screen = driver.screen
    return screen, [list(strip) for strip in screen._compositor.render_strips()]


@pytest.fixture(autouse=True)
def something_to_show():
    saved(WIN, "clock"), saved(LOSS), saved("2", moves=1)
    type_in(*[("JD", "QH", "TC", "AS", "2S", "3S", "4S")] * 4)


@pytest.mark.parametrize("place", PLACES)
async def test_help_fits_and_its_keys_work(place, monkeypatch):
    async with running(worker=False) as d:
        quits = []
        monkeypatch.setattr(d.app, "exit", lambda: quits.append(True))

        async def go_there():
            while len(d.app.screen_stack) > 1:
                await d.app.pop_screen()
            d.app.last_game = next(iter(GAMES))
            d.app.change_until_quit(hide_odds=False, more_figures=False)
            d.app.visit("menu")
            d.burst(*PLACES[place])
            await d.settle()

        await go_there()
        screen, listed = d.screen, d.screen.listed_keys()
        await d.press("?")
        assert "ctrl+p" in d.text
        assert not any(widget.max_scroll_y for widget in d.screen.query("*"))
        assert all(
            f"{key.sign} {key.help.split()[0]}" in " ".join(d.text.split()) for key in listed
        )
        await d.press("escape")
        dead = []
        for key in (key for key in listed if place in EVERY_KEY or key.sign not in SHARED):
            before = looks(d)
            await d.press(key.names.split()[0])
            if looks(d) == before and not (quits and quits.pop()):
                dead.append(key.sign)
            if d.screen is not screen and screen in d.app.screen_stack:
                await d.press("escape")
            if looks(d) != before:
                await go_there()
                screen = d.screen
        monkeypatch.undo()
        assert dead == []


async def test_the_rules_that_do_not_fit_are_one_key_away():
    async with running(worker=False) as d:
        await d.press(*game("racko"), "?", "r")
        assert " ".join(d.app.screen_stack[-3].controller.game.rules[-1].split()[:4]) in d.text
