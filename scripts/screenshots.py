"""Make the README's moving demo and screenshots from the running program.

python -m scripts.screenshots
"""

import asyncio
import os
import tempfile
from pathlib import Path

from PIL import Image

from scripts.picture import follow, picture
from solitaires.games import make_game
from solitaires.play.deals import Deal
from solitaires.play.session import Session
from solitaires.tui.screens.classroom import ClassScreen
from tests.classroom.serving import site_of
from tests.games.klondike_following import habit_moves
from tests.tui.driver import playing, running

ASSETS = Path(__file__).parents[1] / "assets"
DEMO_SIZE = (96, 28)
STILL_SIZE = (120, 36)
STILLS = {
    "chance": ("chance", "5", ["space*24"]),
    "inspection": ("klondike-deal", "1", ["space*5"]),
    "klondike": ("klondike", "5", ["d"] * 8 + ["take"] * 4 + ["h"]),
    "racko": ("racko", "7", ["take", "take", "take", "d"]),
}


async def settled(driver):
    await driver.until(lambda: not driver.app.worker.busy)


async def play_the_hint(driver):
    await follow(driver, ["h", "until:Hint:", "enter"])
    await driver.until(lambda: not driver.session.bot_to_move)


async def stills():
    for name, (game, seed, steps) in STILLS.items():
        async with playing(game, seed, STILL_SIZE, settings={"bot_pace": "quick"}) as driver:
            for step in steps:
                await settled(driver)
                await (play_the_hint(driver) if step == "take" else follow(driver, [step]))
            await settled(driver)
            save(driver, name)


def save(driver, name):
    picture(driver.app).quantize(128).save(ASSETS / f"{name}.png", optimize=True)


async def coach():
    session = Session(Deal(make_game("klondike"), "third-1"))
    session.follow(habit_moves(session.state))
    async with running(lambda app: app.review(session), size=STILL_SIZE) as driver:
        await driver.until(lambda: driver.screen.review.is_complete)
        while "A blunder" not in driver.text:
            await driver.press("m")
        save(driver, "coach")


async def lesson():
    """Its deals are random, as in any class."""
    site = site_of(Path(os.environ["SOLITAIRES_HOME"], "7b"))
    site.host, site.port, site.is_local = "192.168.1.23", 8000, False  # only what is shown
    for name in map(str, range(25)):
        pupil = await site.classroom.join(name, name)
        for action in ["finish", "next"] * 12:
            await site.classroom.act(pupil, pupil.turn, action)
    async with running(lambda app: app.open(ClassScreen(site)), size=STILL_SIZE) as driver:
        await driver.press("tab")
        save(driver, "class")


async def demo():
    frames, durations = [], []
    async with running(size=DEMO_SIZE, bot_pace="quick") as driver:

        async def film(steps, milliseconds):
            await follow(driver, steps)
            await settled(driver)
            frames.append(picture(driver.app))
            durations.append(milliseconds)

        await film([], 1800)
        await film(["s", "type:5"], 700)
        for card in range(52):
            await film(["space"], 300 if card < 6 else 90 if card < 51 else 1500)
        await film(["escape", "down", "s", "type:5"], 1200)
        for _ in range(16):
            await film(["space"], 220)
        await film(["escape", "down*3", "s", "type:5"], 1200)
        for _ in range(6):
            await film(["h", "until:Hint:"], 600)
            await film(["enter"], 600)
        await film(["escape", "down", "s", "type:7"], 1200)
        for _ in range(5):
            await play_the_hint(driver)
            await film([], 900)
    # With one palette for all, a frame holds only what changed.
    strip = Image.new("RGB", (frames[0].width, frames[0].height * len(frames)))
    for number, frame in enumerate(frames):
        strip.paste(frame, (0, number * frame.height))
    colours = strip.quantize(127, Image.Quantize.FASTOCTREE)
    frames = [frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames]
    frames[0].save(
        ASSETS / "demo.gif", save_all=True, append_images=frames[1:], duration=durations, loop=0
    )


if __name__ == "__main__":
    for make in (stills, coach, lesson, demo):
        with tempfile.TemporaryDirectory() as home:
            os.environ["SOLITAIRES_HOME"] = home
            asyncio.run(make())
