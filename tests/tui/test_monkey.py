"""Seeded random keys, clicks, pastes and resizes never give a traceback.

SOLITAIRES_MONKEY=FIRST-LAST runs those seeds instead of one, with the worker on.
"""

import os
from random import Random

import pytest
from textual import events

from solitaires.games import GAMES
from solitaires.tui.shell.screen import CanvasScreen
from tests.tui.driver import running

LONG_RUN = os.environ.get("SOLITAIRES_MONKEY")
FIRST, LAST = map(int, (LONG_RUN or "0-0").split("-"))
WAYS_IN = {
    **{name: [str(number)] for number, name in enumerate(GAMES, 1)},
    "replay": ["3", *["space"] * 9, "p"],
    "review": ["4", *["space"] * 7, "v"],
    "puzzle": ["p"],
    "answer": ["6", "escape", "p", "h"],
    "menu": [],
    "options": ["e"],
    "settings": [","],
    "library": ["3", "space", "escape", "l"],
    "record": ["3", "space", "escape", "y"],
    "lab": ["x"],
    "audit": ["a"],
    "tally": ["x", "t", "right"],
    "advise": ["h", *"qsjd6s3cqckc4c", "enter", "d", *"??4s", "enter"],
    "ask": ["3", "/", *"win", "enter"],
    "real": ["down", "t", *"2c3c4c5c", "enter"],
    "palette": ["ctrl+p"],
}
STRAY_KEYS = [*"abcdefghijklmnoprstuvwxyzPRW0123456789?/*[]é", "tab", "backspace", "delete"]
STRAY_KEYS += ["enter", "space", "left", "right", "up", "down", "home", "end", "pagedown"]
STRAY_KEYS += ["ctrl+p", "ctrl+p", "escape", "caps_lock", "left_shift", "D", "A", "&", "à"]
TEXTS = ["", "5", "-1", "9" * 30, "[/b]", "../x", "=1+1", "\x1b[2J", "日本語" * 40, "AS 2S", "a\nb"]
TEXTS += [
    "qs jd 6s 3c qc kc 4c",
    "sol:racko,players=2:1",
    "1 in 4",
    "3,2,1",
    "\x00",
    "~nobody-here/x",
]
SIZES = [
    (80, 24),
    (60, 20),
    (140, 45),
    (79, 23),
    (61, 50),
    (200, 21),
    (20, 5),
    (100, 33),
    (250, 70),
]


def burst(driver, chance, cell):
    """Keys and clicks that all arrive before the first is handled."""
    for _ in range(chance.randrange(2, 8)):
        if chance.random() < 0.4:
            driver.burst(chance.choice(STRAY_KEYS))
        else:
            driver.mouse(events.MouseDown, *cell)
            driver.mouse(events.MouseUp, *cell)


async def act(driver, chance):
    app, screen, roll = driver.app, driver.screen, chance.random()
    cell = (chance.randrange(app.size.width), chance.randrange(app.size.height))
    if chance.random() < 0.12:
        burst(driver, chance, cell)
        await driver.settle()
    elif not isinstance(screen, CanvasScreen):
        await (driver.type(chance.choice(TEXTS)) if roll < 0.6 else driver.press("escape"))
    elif roll < 0.55:
        names = [name for key in screen.all_keys() for name in key.names.split()]
        name = chance.choice(names)
        await driver.press(*[name] * chance.choice([1, 1, 1, 6]))
    elif roll < 0.75:
        await driver.press(chance.choice(STRAY_KEYS))
    elif roll < 0.94:
        end = cell if roll < 0.88 else (chance.randrange(app.size.width), cell[1])
        for _ in range(chance.choice([1, 1, 2])):
            for kind, (x, y) in (
                (events.MouseDown, cell),
                (events.MouseMove, end),
                (events.MouseUp, end),
            ):
                driver.mouse(kind, x, y)
        await driver.settle()
    elif roll < 0.96:
        app.post_message(events.Paste(chance.choice(TEXTS)))
        await driver.settle()
    else:
        await driver.resize(*chance.choice(SIZES))


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
@pytest.mark.parametrize("place", WAYS_IN)
async def test_random_use_never_gives_a_traceback(place, seed, tmp_path, monkeypatch):
    chance = Random(f"{place} {seed}")
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")  # where typed paths lead
    async with running(worker=bool(LONG_RUN), animations=bool(seed % 2)) as driver:
        monkeypatch.setattr(driver.app, "exit", lambda *_, **__: None)
        for _ in range(8 if LONG_RUN else 2):
            while len(driver.app.screen_stack) > 2:
                await driver.app.pop_screen()
            await driver.press(*WAYS_IN[place])
            for _ in range(30):
                await act(driver, chance)
                assert "\x1b" not in driver.text
                # What a job raises in the worker comes back as a message.
                assert "Error: " not in driver.text
        assert driver.app.is_running
        monkeypatch.delattr(driver.app, "exit")
