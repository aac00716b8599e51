"""What a terminal shows after many partial repaints is what a whole repaint would show."""

import pytest
from textual._compositor import ChopsUpdate, LayoutUpdate

from tests.tui.driver import running

SIZE = (140, 45)
WALKS = {
    "menu": "down down up",
    "form": ", down right down enter down enter down down enter escape up",
    "library": "1 space escape 2 space escape l down down up right left",
    "audit": "a j d q h 9 c 2 s 3 s 4 s 5 s enter k h up down",
    "lab": "x down down up",
}


def cells(strip):
    return [(sign, segment.style) for segment in strip for sign in segment.text]


def apply(update, grid):
    if isinstance(update, LayoutUpdate):
        grid[:] = [[cell for strip in line for cell in cells(strip)] for line in update.strips]
    elif isinstance(update, ChopsUpdate):
        for y, left, right in update.spans:
            for x, strip in update.chops[y].items():
                if strip and x < right and x + strip.cell_length > left:
                    sent = cells(strip)[: right - x]
                    grid[y][x : x + len(sent)] = sent


@pytest.mark.parametrize("walk", WALKS)
async def test_partial_repaints_add_up_to_the_whole(walk, monkeypatch):
    async with running(size=SIZE, worker=False) as driver:
        app, grid = driver.app, []
        monkeypatch.setattr(app, "_display", lambda _screen, update: apply(update, grid))

        def whole():
            return [cells(strip) for strip in app.screen._compositor.render_strips()]

        await driver.settle()
        grid[:] = whole()
        for key in WALKS[walk].split():
            await driver.press(key)
            await driver.until(lambda: grid == whole())
