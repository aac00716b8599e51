"""Every screen at two sizes, against its text and its colours in snapshots/.

SOLITAIRES_SNAPSHOTS=update rewrites them; read the diff before committing.
"""

import os
import re
from datetime import date
from pathlib import Path
from string import ascii_letters

import pytest

from solitaires.games import GAMES
from solitaires.tui import screens
from solitaires.tui.drawing.palette import Palette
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
    "help": game("klondike", "?"),
    "form": [","],
    "prompt": ["s", "5"],
    "dealing": ["down"] * 4 + ["e", "up", "right", "escape", "enter"],
    "daily": ["down"] * 4 + ["d", "left"],
    "library": ["l"],
    "record": ["y"],
    "lab": ["x"],
    "audit": ["a"],
    "tally": ["x", "t"],
    "advise": ["h", *"qs jd 6s 3c qc kc 4c", "enter", "d", *"9s 7"],
}
TIME_OF_DAY = re.compile(r"today \d\d:\d\d")


@pytest.fixture(autouse=True)
def one_day(monkeypatch):
    monkeypatch.setattr("solitaires.play.stored.ledger.today", lambda: date(2027, 3, 17))


def snapshot(driver):
    """The text; then the same cells, with a letter for each style; then what the letters mean."""
    letters, rows = {}, []
    for strip in driver.screen._compositor.render_strips():
        styles = (str(style) for text, style, _ in strip for _ in text)
        rows.append(
            "".join(letters.setdefault(s, ascii_letters[len(letters) % 52]) for s in styles)
        )
    legend = [f"{letter} {style}" for style, letter in letters.items()]
    return "\n".join([TIME_OF_DAY.sub("today 12:00", driver.text), *rows, *legend, ""])


def test_every_screen_has_a_scene():
    sources = [path.read_text("utf-8") for path in Path(screens.__file__).parent.glob("*.py")]
    names = {
        name.lower() for source in sources for name in re.findall(r"class (\w+)Screen\(", source)
    }
    assert names - {"bare", "canvas", "play"} <= set(SCENES)
    assert set(GAMES) <= set(SCENES)


@pytest.mark.parametrize("scene", SCENES)
async def test_the_screen_looks_as_it_did(scene):
    async with running(worker=False) as driver:
        await driver.press(*SCENES[scene])
        for width, height in ((80, 24), (140, 45)):
            await driver.resize(width, height)
            text = snapshot(driver)
            path = FOLDER / f"{scene}-{width}x{height}.txt"
            if os.environ.get("SOLITAIRES_SNAPSHOTS") == "update":
                path.write_text(text, "utf-8")
            assert text == path.read_text("utf-8")


async def test_a_snapshot_notices_red_suits_made_black(monkeypatch):
    colour = Palette.colour
    monkeypatch.setattr(
        Palette, "colour", lambda p, role: colour(p, {"red": "black"}.get(role, role))
    )
    monkeypatch.setattr(
        "solitaires.tui.shell.program._palette", Palette
    )  # one that has kept no styles
    async with running(worker=False) as driver:
        await driver.press(*SCENES["klondike"])
        kept = (FOLDER / "klondike-80x24.txt").read_text("utf-8")
        assert kept.startswith(driver.text)
        assert snapshot(driver) != kept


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
