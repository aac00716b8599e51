import pytest

from solitaires.lab.experiments import EXPERIMENTS
from solitaires.tui.screens.lab import LabScreen
from tests.tui.driver import running


def in_the_lab(size=(80, 24), worker=True):
    return running(lambda app: app.open(LabScreen()), size, worker)


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (140, 45)])
async def test_every_experiment_is_listed(size):
    async with in_the_lab(size, worker=False) as d:
        assert all(kind.title in d.text for kind in EXPERIMENTS.values())


async def test_reading_changing_options_and_moving_on():
    async with in_the_lab() as d:
        await d.press("enter")
        await d.until("1.6233%")
        assert "matches in a deal →" in d.text
        await d.press("e")
        await d.type("9999")
        assert "the limit is 10,000" in d.text
        await d.press("left", "left", "left", "escape")
        await d.until("1.5622%")
        assert "solitaires lab matches --ranks 10" in d.text
        await d.press("right")
        await d.until("a chance of 1/6")
        await d.press("end")
        await d.until("▸")
        await d.press("escape", "escape")
        assert "your true odds" in d.text


async def test_a_long_run_shows_progress_and_stops():
    async with in_the_lab(worker=True) as d:
        await d.click("Deal it and see")
        await d.press("e", "down")
        await d.type("1,000,000,000")
        await d.press("escape")
        await d.until("dealing…")
        await d.press("s")
        assert "Stopped before the end" in d.text
        assert not d.app.worker.busy
        await d.press("r")
        assert d.app.worker.busy
        await d.press("escape")
        assert not d.app.worker.busy


async def test_the_small_deck_of_cycles_plays_to_its_end():
    async with in_the_lab() as d:
        await d.click("Chains and cycles")
        await d.until("11 win")
        await d.press("2", *["space"] * 5)
        assert "2 ranks, 2 suits" in d.text and "Lost, with 2 cards out of place" in d.text


async def test_a_found_seed_plays_with_one_key():
    async with in_the_lab((140, 45)) as d:
        await d.press("up")
        await d.until("Play seed 134")
        await d.press("2")
        assert (d.session.game.name, d.session.deal.seed) == ("frustration", "108")
