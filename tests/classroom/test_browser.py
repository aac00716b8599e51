"""The pupil's page in Chromium, on a phone and on a laptop.

SOLITAIRES_CHROMIUM names the browser, and SOLITAIRES_PICTURES a folder for screenshots.
"""

import os
import re
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from solitaires.classroom.room import Classroom
from solitaires.classroom.site import Site
from solitaires.games import make_game
from tests.classroom.serving import deal_seeds, joined, served

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
FLAGS += ["--disable-component-update", "--disable-sync", "--no-first-run"]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
PATIENCE = 120_000  # ms
expect.set_options(timeout=PATIENCE)


@pytest.fixture
def chromium():
    if named := os.environ.get("SOLITAIRES_CHROMIUM"):
        return shutil.which(named) or pytest.fail(f"SOLITAIRES_CHROMIUM: there is no {named}")
    found = next(filter(None, map(shutil.which, NAMES)), None)
    return found or pytest.skip(
        "the browser tests need Chromium, on the path or in SOLITAIRES_CHROMIUM"
    )


@asynccontextmanager
async def browsing(chromium, url, device):
    """The page's timers stand still until a test runs them. It must load only its own files."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        page = await browser.new_page(**device, reduced_motion="reduce", device_scale_factor=2)
        page.set_default_timeout(PATIENCE)
        faults, own = [], url.rpartition("/")[0]
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        await page.clock.install(time=0)
        await page.clock.pause_at(3_600)
        await page.goto(url)
        yield page
        await browser.close()
        assert faults == []


async def moved(page, progress):
    """Wait for the move's answer, and then let the time pass in which a tap would be a double."""
    await expect(page.locator("#who")).to_contain_text(progress)
    while await page.locator("#next").get_attribute("aria-disabled") == "true":
        await page.clock.run_for(300)


async def picture(page, name):
    if folder := os.environ.get("SOLITAIRES_PICTURES"):
        await page.screenshot(path=Path(folder) / f"{name}.png")


async def unnamed_nodes(page):
    """From the browser's own accessibility tree: whatever needs a name, and has none."""
    session = await page.context.new_cdp_session(page)
    nodes = (await session.send("Accessibility.getFullAXTree"))["nodes"]
    named = ("button", "textbox", "image", "heading", "list", "region", "form", "RootWebArea")
    needing = [node for node in nodes if not node["ignored"] and node["role"]["value"] in named]
    assert len(needing) > 4
    return [node for node in needing if not node["name"]["value"].strip()]


async def test_a_game_on_a_phone_from_joining_to_the_tally(chromium, folder, monkeypatch):
    deal_seeds(monkeypatch, "5")
    name = "<img src=x>Zoë"
    async with served(folder) as site, browsing(chromium, site.url, PHONE) as page:
        await page.get_by_label("Your first name").fill(name)
        await picture(page, "phone-join")
        assert await unnamed_nodes(page) == []
        await page.get_by_role("button", name="Join").tap()
        await expect(page.locator("#who")).to_contain_text(name)
        (pupil,) = site.classroom.pupils

        button = page.locator("#next")
        box = await page.get_by_role("button", name="Look at your pile").bounding_box()
        await button.tap()
        await expect(button).to_contain_text("home")
        await page.touchscreen.tap(box["x"] + 20, box["y"] + 20)  # after the first was answered
        await moved(page, "0 of 52 home")
        assert pupil.turn == "1.1"
        await button.tap()
        await moved(page, "1 of 52 home")
        await picture(page, "phone-playing")
        before = await page.locator("#game").aria_snapshot()
        await page.reload()
        await moved(page, "1 of 52 home")
        assert await page.locator("#game").aria_snapshot() == before
        assert site.classroom.tally.pool.games == 0

        await page.get_by_role("button", name="Play to the end").tap()
        await expect(page.get_by_role("button", name="Deal again")).to_be_in_viewport(ratio=1)
        await picture(page, "phone-ending")
        await expect(page.locator("#results")).to_contain_text("The class has finished 1 game")
        await expect(page.locator("#results")).to_contain_text("19.70%")
        assert await unnamed_nodes(page) == []
        assert await page.locator("#felt").get_by_role("img", name=re.compile(" of ")).count() == 52
        ranks = await page.locator("#felt text").evaluate_all(
            "all => all.map(t => [t.getBoundingClientRect().right,"
            " t.getAttribute('font-size') * t.getScreenCTM().a])"
        )
        assert len(ranks) == 52
        assert all(right <= 360 and pixels >= 16 for right, pixels in ranks)
        assert await page.evaluate("document.documentElement.scrollWidth") == 360


async def test_a_game_on_a_laptop_by_keyboard_through_a_pause_and_a_restart(
    chromium, folder, monkeypatch
):
    deal_seeds(monkeypatch, "5", "1")
    async with served(folder, "frustration") as site:
        other = await joined(site.url, "Bo")
        await other.press("finish")
        async with browsing(chromium, site.url[:-6], LAPTOP) as page:
            keyboard = page.keyboard
            await expect(page.get_by_label("Your first name")).to_be_focused()
            await keyboard.type("Ana")
            await keyboard.press("Tab")
            await keyboard.type("1\n")
            await expect(page.get_by_role("alert")).to_contain_text("not the code")
            await keyboard.press("Backspace")
            await keyboard.type(f"{site.url[-6:]}\n")
            await expect(page.get_by_role("button", name="Call “ace” and turn")).to_be_focused()
            await keyboard.press("Space")
            await moved(page, "card 1 of 52")
            await expect(page.get_by_role("status")).to_contain_text("1.76%")
            await page.reload()
            await moved(page, "card 1 of 52")
            await keyboard.press("Enter")
            await moved(page, "card 2 of 52")
            await picture(page, "laptop-playing")

            site.classroom.folder.switch(paused=True, hidden=True)
            await site.stop()
            await page.clock.run_for(2_000)
            await expect(page.get_by_role("alert")).to_contain_text("Nothing is lost")
            again = Site(Classroom(make_game("frustration"), folder), None, None)
            again.start()
            await page.clock.run_for(2_000)
            await expect(page.get_by_role("button", name="Paused")).to_be_disabled()
            assert "%" not in await page.locator("main").text_content()
            again.classroom.folder.switch(paused=False, hidden=False)
            await page.clock.run_for(2_000)

            await expect(page.get_by_role("button", name="Play to the end")).to_be_enabled()
            await keyboard.press("Tab")
            await keyboard.press("Enter")
            await expect(page.get_by_role("button", name="Deal again")).to_be_focused()
            await expect(page.locator("#ending")).to_contain_text("Lost at card 6")
            await expect(page.locator("#results")).to_contain_text("finished 2 games")
            await picture(page, "laptop-ending")
            assert await unnamed_nodes(page) == []
            await again.stop()
