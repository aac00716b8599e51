import pytest

from solitaires.play.stored.library import find_save
from solitaires.play.stored.saves import load
from tests.tui.driver import playing, running


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    (folder := tmp_path / "here").mkdir()
    monkeypatch.chdir(folder)
    return folder


async def test_the_lab_writes_a_plot_and_replaces_no_file(here):
    (here / "how-many-cards-match.html").write_text("mine")
    async with running(lambda app: app.visit("lab")) as d:
        await d.press("enter")
        await d.until("1.6233%")
        await d.press("ctrl+s")
        assert "how-many-cards-match-2.html" in d.text
        await d.type("how-many-cards-match.html")
        assert "is there already" in d.text
        await d.press("escape", "ctrl+s")
        await d.type("law.png")
        await d.click("The variance, split")
        assert "-48/221" in d.text
        await d.press("up")
        d.burst("enter", "escape", "escape")  # all before the job can end
        await d.until("Wrote")
    assert (here / "how-many-cards-match.html").read_text() == "mine"
    assert (here / "law.png").read_bytes().startswith(b"\x89PNG")


async def test_why_is_written_as_a_page_where_it_has_no_plot(here):
    async with playing("clock") as d:
        await d.press("w", "ctrl+s")
        await d.type("why.svg")
        assert "has no plot or table" in d.text
        await d.press("escape", "ctrl+s", "enter")
        await d.until("Wrote")
    (page,) = here.iterdir()
    assert "the cards in the order they turn" in page.read_text("utf-8")


async def test_the_audit_and_the_review_are_written(here):
    async with running(lambda app: app.visit("audit")) as d:
        await d.until("Too few layouts")
        await d.press("ctrl+s", "enter")
        await d.until("Wrote")
        d.app.review(load(find_save("frustration-win")))
        await d.settle()
        await d.press("ctrl+s", "enter")
        await d.until("Wrote")
    assert "Too few layouts" in (here / "shuffle-audit.html").read_text("utf-8")
    assert "Your chance began at" in (here / "review-frustration.html").read_text("utf-8")


async def test_an_unfinished_report_is_not_written():
    async with running(lambda app: app.review(load(find_save("klondike-win"))), worker=False) as d:
        await d.press("ctrl+s")
        assert "not finished yet" in d.text
        d.app.visit("audit")
        await d.settle()
        await d.press("ctrl+s")
        assert "still being counted" in d.text
