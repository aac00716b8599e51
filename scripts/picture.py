"""A running program's screen as a PNG, drawn cell by cell as a terminal would.

    python -m scripts.picture out.png --game frustration --seed 5 --size 80x24 space space

Needs DejaVu Sans Mono where Pillow can find it.
"""

import argparse
import asyncio
import json
import os
import tempfile
from functools import cache

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from rich.style import Style
from rich.terminal_theme import MONOKAI

from tests.tui.driver import playing, running

WIDTH, HEIGHT = 10, 21  # a cell, in pixels
# The part of a cell that a block fills: left, top, right, bottom.
BLOCKS = {sign: (0, 1 - n / 8, 1, 1) for n, sign in enumerate("▁▂▃▄▅▆▇█", 1)}
BLOCKS |= {sign: (0, 0, n / 8, 1) for n, sign in enumerate("▏▎▍▌▋▊▉", 1)}
BLOCKS |= {"▀": (0, 0, 1, 0.5), "▔": (0, 0, 1, 0.08), "▐": (0.5, 0, 1, 1), "▕": (0.875, 0, 1, 1)}


@cache
def font(bold, sign):
    """The mono face lacks braille, which the proportional one has."""
    family = "DejaVuSans" if "⠀" <= sign <= "⣿" else "DejaVuSansMono"
    return ImageFont.truetype(f"{family}{'-Bold' * bold}.ttf", 17 if "─" <= sign <= "╿" else 16)


def colours(style):
    ink = style.color.get_truecolor(MONOKAI) if style.color else MONOKAI.foreground_color
    ground = (
        style.bgcolor.get_truecolor(MONOKAI, False) if style.bgcolor else MONOKAI.background_color
    )
    if style.dim:
        ink = blend(ink, ground, 0.6)
    return (ground, ink) if style.reverse else (ink, ground)


def blend(ink, ground, share):
    return tuple(round(a * share + b * (1 - share)) for a, b in zip(ink, ground, strict=True))


@cache
def cell(sign, style):
    ink, ground = colours(style)
    if sign in "░▒":
        return Image.new("RGB", (WIDTH, HEIGHT), blend(ink, ground, 0.25 if sign == "░" else 0.5))
    image = Image.new("RGB", (WIDTH * max(cell_len(sign), 1), HEIGHT), tuple(ground))
    pen = ImageDraw.Draw(image)
    if sign in BLOCKS:
        left, top, right, bottom = BLOCKS[sign]
        pen.rectangle((left * WIDTH, top * HEIGHT, right * WIDTH, bottom * HEIGHT), tuple(ink))
    else:
        pen.text((image.width / 2, 16), sign, tuple(ink), font(bool(style.bold), sign), "ms")
    if style.underline:
        pen.line((0, HEIGHT - 2, image.width, HEIGHT - 2), tuple(ink))
    return image


def picture(app):
    strips = app.screen._compositor.render_strips()
    image = Image.new("RGB", (app.size.width * WIDTH, app.size.height * HEIGHT))
    for y, strip in enumerate(strips):
        x = 0
        for text, style, _ in strip:
            for sign in text:
                image.paste(cell(sign, style or Style()), (x * WIDTH, y * HEIGHT))
                x += cell_len(sign)
    return image


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out")
    parser.add_argument(
        "keys", nargs="*", help="KEY, KEY*TIMES, wait:SECONDS, until:TEXT, type:TEXT"
    )
    parser.add_argument("--game")
    parser.add_argument("--seed", default="5")
    parser.add_argument("--size", default="80x24")
    parser.add_argument("--options", type=json.loads, default={}, help="the game's, as JSON")
    parser.add_argument("--settings", type=json.loads, default={}, help="as JSON")
    args = parser.parse_intermixed_args()
    size = tuple(map(int, args.size.split("x")))
    if args.game:
        program = playing(args.game, args.seed, size, settings=args.settings, **args.options)
    else:
        program = running(size=size, **args.settings)
    async with program as driver:
        await follow(driver, args.keys)
        picture(driver.app).save(args.out)


async def follow(driver, steps):
    for step in steps:
        kind, _, argument = step.partition(":")
        key, _, times = step.rpartition("*")
        if kind == "wait":
            await driver.pilot.pause(float(argument))
        elif kind == "until":
            await driver.until(argument)
        elif kind == "type":
            await driver.type(argument)
        else:
            await driver.press(*([key] * int(times) if key else [step]))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.setdefault("SOLITAIRES_HOME", home)
        asyncio.run(main())
