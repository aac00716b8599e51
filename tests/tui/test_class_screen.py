"""The teacher's screen. Opening to the room is tried with a stand-in, which binds on loopback."""

import pytest

from solitaires.classroom import site as sites
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.palette import Palette
from solitaires.tui.screens import classroom
from tests.classroom.serving import Phone, deal_seeds, joined, site_of
from tests.tui.driver import running

ROOMS = ["192.0.2.23", "192.0.2.77"]


@pytest.fixture
def binds(monkeypatch):
    asked, listen = [], sites.listen
    monkeypatch.setattr(
        sites, "listen", lambda host, _: asked.append(host) or listen("127.0.0.1", 0)
    )
    monkeypatch.setattr(classroom, "room_addresses", ROOMS.copy)
    return asked


def teaching(site, **more):
    return running(lambda app: app.open(classroom.ClassScreen(site)), **more)


async def test_it_stays_on_loopback_until_the_teacher_agrees(tmp_path, binds):
    site = site_of(tmp_path / "7b", host=None)
    async with teaching(site) as driver:
        await driver.press("enter", "space", "a")
        assert "Open it to the room?" in driver.text
        assert binds == ["127.0.0.1"]
        await driver.press("y")
        assert binds == ["127.0.0.1", ROOMS[1]]
        assert f"Go to {ROOMS[1]}:{site.port} and type" in driver.text
        assert "room?" not in driver.text


@pytest.mark.parametrize(
    ("size", "palette"), [((31, 16), Palette()), ((62, 37), Palette(ascii=True))]
)
def test_the_qr_code_is_drawn_whole(size, palette):
    url, canvas = "http://192.168.100.123:8000/012345", Canvas(*size, palette)
    classroom._draw_qr_code(canvas, url)
    halves = [[sign in (block, "█") for sign in signs] for signs in canvas._signs for block in "▀▄"]
    scale = size[0] // 31
    drawn = [row[::scale] for row in halves if any(row)][::scale]
    code = classroom.qr_code(url)
    assert drawn == [[not dark for dark in row] for row in code.matrix_iter(border=3)]


async def test_the_teacher_runs_a_lesson(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    deal_seeds(monkeypatch, *"1234")
    site = site_of(tmp_path / "7b", deck="spanish40")
    async with teaching(site) as driver:
        ana, bo = await joined(site.url, "[b]<i>Ana"), await joined(site.url, "Bo")
        await bo.press()
        await ana.press("finish")
        await driver.until("of 1 =")
        assert "2 pupils joined" in driver.text
        assert "[b]<i>Ana" in driver.text

        await driver.press("p", "c")
        assert "PAUSED" in driver.text
        assert (await bo.press(), await Phone(site.url).join("Cy")) == (409, 403)
        await driver.press("p", "tab")
        assert "27.69%" in driver.text
        await driver.press("h")
        await bo.ask("/table")
        assert "27.69%" not in driver.text
        assert "%" not in bo.text

        await driver.press("tab")
        assert "game by game" in driver.text
        assert "25.15" not in driver.text
        await driver.press("tab")
        await driver.click("Bo")
        await driver.press("x", "n")
        assert await bo.press() == 200
        await driver.press("x", "y")
        await driver.until("1 pupil joined")
        assert await bo.press() == 401

        await driver.press("h", "ctrl+s", "enter")
        await driver.until("Wrote")
        page = (tmp_path / "tally.html").read_text("utf-8")
        assert "[b]&lt;i&gt;Ana" in page
        assert "27.69%" in page
        await driver.press("escape", "q")
        assert "End the class?" in driver.text
