"""Every screen at two sizes, against its text and its colours in snapshots/.

SOLITAIRES_SNAPSHOTS=update rewrites them; read the diff before committing.
"""

import os
import re
from dataclasses import replace
from datetime import date
from pathlib import Path
from string import ascii_letters

import pytest

from solitaires.core.figures import Estimate
from solitaires.core.parts import Choice, Reason
from solitaires.games import GAMES
from solitaires.games.klondike.game import Klondike
from solitaires.tui import screens
from solitaires.tui.drawing.palette import Palette
from solitaires.tui.screens.classroom import ClassScreen
from tests.classroom.serving import deal_seeds, site_of
from tests.play.puzzles import ship_one_puzzle
from tests.tui.driver import give_figures, playing, running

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
    "slides": game("frustration", "w", "ctrl+s", *"why.svg", "enter"),
    "help": game("klondike", "?"),
    "form": [","],
    "prompt": ["s", "5"],
    "dealing": ["down"] * 4 + ["e", "up", "right", "escape", "enter"],
    "daily": ["down"] * 4 + ["d", "left"],
    "puzzle": ["p"],
    "study": ["p", "h"],
    "puzzles": ["p", "tab"],
    "howtowin": ["w"],
    "library": ["l"],
    "record": ["y"],
    "lab": ["x"],
    "audit": ["a"],
    "ask": game("chance", "/", *"kings = 0 given w"),
    "real": ["down", "t", *"ks 2h 3h 4h", "enter", *"9c", "enter", "7"],
    "tally": ["x", "t"],
    "advise": ["h", *"qs jd 6s 3c qc kc 4c", "enter", "d", *"9s 7"],
}
KLONDIKE_HINT = {"AC-F": Reason("turns", numbers=(3,)), "draw": Reason("shows more")}
FINISHED = {
    "klondike": ("klondike", {}, "d", KLONDIKE_HINT),
    "vegas": ("klondike", {"scoring": "vegas"}, "d", KLONDIKE_HINT),
    "racko": ("racko", {}, "5", {"draw": Reason("may help", numbers=(17, 46)), "take-7": None}),
}
TIME_OF_DAY = re.compile(r"today \d\d:\d\d")


@pytest.fixture(autouse=True)
def one_day(monkeypatch):
    monkeypatch.setattr("solitaires.play.stored.ledger.today", lambda: date(2027, 3, 17))


@pytest.fixture(autouse=True)
def one_puzzle(monkeypatch):
    ship_one_puzzle(monkeypatch)


@pytest.fixture(autouse=True)
def one_first_guess(monkeypatch):
    """So that refitting Klondike's estimates changes no snapshot."""
    guess = {"win": Estimate(0.6, 0.5, 0.7, 16, assumes="you play well", provisional=True)}
    monkeypatch.setattr(Klondike, "first_guess", lambda game, view: guess)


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
    assert names - {"bare", "canvas", "play", "commands", "attempt", "tutor", "class"} <= set(
        SCENES
    )
    assert set(GAMES) <= set(SCENES)


@pytest.mark.parametrize("scene", SCENES)
async def test_the_screen_looks_as_it_did(scene):
    async with running(worker=False) as driver:
        await driver.press(*SCENES[scene])
        await assert_unchanged(driver, scene)


@pytest.mark.parametrize("scene", FINISHED)
async def test_a_finished_panel_looks_as_it_did(scene):
    """With fixed figures in place of the worker's: the chance, the change, the hopes, a hint."""
    name, options, keys, hint = FINISHED[scene]
    async with playing(name, worker=False, settings={"safe_moves": False}, **options) as driver:
        await driver.press(*keys)
        controller = driver.screen.controller
        controller.move_bots()
        give_figures(controller)
        await assert_unchanged(driver, f"{scene}-finished")
        money = driver.session.figures.get("money")
        driver.show_hint(*worded(controller, hint, controller.snapshot.headline, money))
        await assert_unchanged(driver, f"{scene}-hint")


def worded(controller, hint, chance, money):
    for move, reason in hint.items():
        words = controller.game.adviser.words(controller.snapshot.view, [move])
        yield Choice((move,), words, chance, reason=reason, money=money)
        chance = replace(chance, value=chance.value - 0.04)
        money = money and replace(money, value=money.value - 5)


async def assert_unchanged(driver, scene):
    for width, height in ((80, 24), (140, 45)):
        await driver.resize(width, height + 1)  # so that it is drawn again
        await driver.resize(width, height)
        text = snapshot(driver)
        path = FOLDER / f"{scene}-{width}x{height}.txt"
        if os.environ.get("SOLITAIRES_SNAPSHOTS") == "update":
            path.write_text(text, "utf-8")
        assert text == path.read_text("utf-8")


async def test_a_class_looks_as_it_did(tmp_path, monkeypatch):
    deal_seeds(monkeypatch, *map(str, range(99)))
    site = site_of(tmp_path / "7b")
    site.host, site.port, site.is_local = "192.0.2.23", 8000, False  # only what is shown
    site.classroom.folder.switch(code="012345")
    for name in ("Ana", "Bo", "Zoë"):
        pupil = await site.classroom.join(name, name)
        for action in ["finish", "next"] * 4:
            await site.classroom.act(pupil, pupil.turn, action)
    async with running(lambda app: app.open(ClassScreen(site))) as driver:
        await assert_unchanged(driver, "class")
        await driver.press("tab")
        await assert_unchanged(driver, "class-results")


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
