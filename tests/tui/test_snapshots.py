"""Every screen at two sizes, against its text in snapshots/.

SOLITAIRES_SNAPSHOTS=update rewrites them; read the diff before committing.
"""

import os
import re
from pathlib import Path

import pytest

from solitaires.games import GAMES
from solitaires.tui import screens
from tests.tui.driver import running

FOLDER = Path(__file__).parent / "snapshots"


def game(name, *keys):
    return [*["down"] * list(GAMES).index(name), "s", "5", "enter", *keys]


SCENES = {
    "menu": [],
    "frustration": game("frustration", *["space"] * 17),
    "chance": game("chance", *["space"] * 12),
    "clock": game("clock", *["space"] * 12),
    "klondike-deal": game("klondike-deal", *["space"] * 7),
    "klondike": game("klondike", "d", "d"),
    "racko": game("racko", "d", "right"),
    "replay": game("clock", *["space"] * 9, "p", "right", "right"),
    "review": game("frustration", *["space"] * 52, "v"),
    "page": game("clock", "space", "w"),
    "form": [","],
    "prompt": ["s", "5"],
    "dealing": ["down"] * 4 + ["e", "down", "space", "escape", "enter"],
    "library": ["l"],
    "record": ["y"],
    "lab": ["x"],
    "audit": ["a"],
}
TIME_OF_DAY = re.compile(
    r" *(today|yesterday|\d{4}-\d\d-\d\d|\d\d? [A-Z][a-z]{2})( \d\d:\d\d| \d{4})?$", re.M
)


def test_every_screen_has_a_scene():
    sources = [path.read_text("utf-8") for path in Path(screens.__file__).parent.glob("*.py")]
    names = {
        name.lower() for source in sources for name in re.findall(r"class (\w+)Screen\(", source)
    }
    assert names - {"bare", "canvas", "tabbed", "play"} <= set(SCENES)
    assert set(GAMES) <= set(SCENES)


@pytest.mark.parametrize("scene", SCENES)
async def test_the_screen_looks_as_it_did(scene):
    async with running(worker=False) as driver:
        await driver.press(*SCENES[scene])
        for width, height in ((80, 24), (140, 45)):
            await driver.resize(width, height)
            text = TIME_OF_DAY.sub("", driver.text) + "\n"
            path = FOLDER / f"{scene}-{width}x{height}.txt"
            if os.environ.get("SOLITAIRES_SNAPSHOTS") == "update":
                path.write_text(text, "utf-8")
            assert text == path.read_text("utf-8")


@pytest.mark.parametrize("scene", SCENES)
async def test_the_ascii_setting_has_a_stand_in_for_every_sign(scene):
    async with running(worker=False) as driver:
        await driver.press(*SCENES[scene])
        question_marks = driver.text.count("?")
        driver.app.change_settings(ascii=True)
        await driver.resize(80, 25)
        await driver.resize(80, 24)
        assert driver.text.isascii()
        assert driver.text.count("?") == question_marks
