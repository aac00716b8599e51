from datetime import date

import pytest

from solitaires.play.stored import ledger as daily
from tests.tui.clipping import clipped_words
from tests.tui.driver import running

KLONDIKE, CLOCK = ["down"] * 4, ["down"] * 2


@pytest.fixture
def in_may(monkeypatch):
    """A month that touches six weeks."""
    monkeypatch.setattr(daily, "today", lambda: date(2021, 5, 31))


async def test_the_daily_deal_is_in_the_players_own_draw_and_is_resumed(in_may):
    async with running(worker=False, games={"klondike": {"draw": 1}}) as d:
        await d.press(*KLONDIKE, "d", "enter", "d")
        assert (d.session.game.draw, d.session.deal.seed) == (1, "daily-2021-05-31")
        moves = d.session.moves
        await d.press("escape")
        assert "31 ○" in d.text
        assert "Enter goes on with today's deal" in d.text
        await d.press("enter")
        assert d.session.moves == moves


async def test_past_days_can_be_played_and_days_to_come_cannot(in_may):
    async with running(worker=False) as d:
        await d.press(*CLOCK, "d", "right")
        assert "still to come" in d.text
        await d.press("pageup", "pageup", "up", "left", "enter")
        assert d.session.deal.seed == "daily-2021-03-20"
        await d.press("escape")
        await d.click(date(2021, 3, 3), times=2)
        assert d.session.deal.seed == "daily-2021-03-03"
        await d.press("escape", *["pagedown"] * 3, "enter")
        assert d.session.deal.seed == "daily-2021-05-31"


async def test_a_won_day_is_starred_and_fits_every_window(in_may):
    async with running(worker=False) as d:
        await d.press(*CLOCK, "d", "up", "left", "left", "left", "enter")
        d.burst(*["space"] * 52, "escape")
        await d.until("21 ★")
        assert "Streak: 0 days" in d.text
        for size in ((60, 20), (80, 24), (100, 37), (140, 45)):
            assert clipped_words(d.screen, size) == []


async def test_the_result_is_shown_and_copied_at_the_table_and_on_the_calendar():
    async with running(worker=False) as d:
        await d.press(*CLOCK, "d", "enter", "space", "c")
        assert d.app.clipboard.startswith("sol:clock")
        d.burst(*["space"] * 51)
        await d.until("c copy result")
        await d.press("c")
        result = d.app.clipboard
        assert result.startswith("Clock, daily 2")
        assert result in d.text
        d.app.copy_to_clipboard("")
        await d.press("escape", "c")
        assert (d.app.clipboard, result in d.text, "Streak: 1 day played" in d.text) == (
            result,
            True,
            True,
        )


async def test_the_calendar_turns_to_the_new_day_at_midnight(in_may, monkeypatch):
    async with running(worker=False) as d:
        await d.press(*CLOCK, "d")
        monkeypatch.setattr(daily, "today", lambda: date(2021, 6, 1))
        await d.press("enter")
        assert d.session.deal.seed == "daily-2021-06-01"
