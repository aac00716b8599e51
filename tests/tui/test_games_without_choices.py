"""Many seeded games of each kind at 80×24: nothing is cut short, and the graph holds the chance."""

from dataclasses import replace

import pytest

from solitaires.core.jobs import final
from solitaires.play.deals import Deal
from solitaires.play.session import Session
from solitaires.present.change import scale_of, trail_of
from tests.tui.clipping import clipped_words
from tests.tui.driver import playing

# A game, its options, and how many seeds to walk. Seed 5 wins the three standard games.
WALKS = [
    ("frustration", {}, 12),
    ("frustration", {"deck": "spanish40", "play_on": True}, 2),
    ("frustration", {"ranks": 3, "suits": 2}, 12),
    ("frustration", {"sizes": "3,1,2", "jokers": 2, "calls": "A,3"}, 8),
    ("frustration", {"ranks": 7, "suits": 2, "band": 1, "wrap": True}, 6),
    ("frustration", {"band": 1}, 3),
    ("frustration", {"ranks": 16, "suits": 8}, 2),
    ("chance", {}, 5),
    ("chance", {"deck": "spanish40"}, 2),
    ("clock", {}, 5),
    ("klondike-deal", {}, 20),
]


def faults_on_both_pages(table):
    faults, settings = [], table.app.settings
    for more in (False, True):
        table.app.settings = replace(settings, more_figures=more)
        faults += clipped_words(table.screen)
    table.app.settings = settings
    return faults


@pytest.mark.parametrize(("name", "options", "seeds"), WALKS)
async def test_no_word_is_clipped_and_the_graph_holds_the_headline(name, options, seeds):
    async with playing(name, worker=False, **options) as table:
        controller, game = table.screen.controller, table.session.game
        for seed in range(5, 5 + seeds):
            controller.switch_to(Session(Deal(game, str(seed))))
            while True:
                if game.has_slow_figures(table.session.view):
                    assert faults_on_both_pages(table) == []
                    table.show_figures(**final(game.slow_figures(table.session.view)))
                assert faults_on_both_pages(table) == [], (seed, table.session.ply)
                if headline := controller.snapshot.headline:
                    assert headline.value <= scale_of(trail_of(table.session))
                if not controller.step():
                    break
            assert table.screen.presenter.ending()


async def test_frustration_answers_the_four_questions():
    async with playing("frustration", "5") as table:
        await table.press(*["space"] * 7)
        shown = " ".join(" ".join(line[53:] for line in table.text.splitlines()).split())
        assert "2.80% 1 in 35.7" in shown
        assert "a good card to be rid of: 4 later calls could have caught it." in shown
        assert "4 eights you lose" in shown
        assert "Space turns a card as you call “eight”" in table.text


async def test_a_frustration_win_says_how_rare_it_is_unless_the_odds_are_hidden():
    async with playing("frustration", "5") as table:
        table.burst(*["space"] * 52)
        await table.until("Only 1 deal in 61.6 does that.")
        await table.press("o")
        assert "You won!" in table.text
        assert "61.6" not in table.text


async def test_a_frustration_loss_can_be_played_on():
    async with playing("frustration", "1") as table:
        await table.press(*["space"] * 6)
        assert all(part in table.text for part in ("Lost at card 6", "3 in 47", "0 of 1"))
        await table.press("m")
        await table.until("This deal had")
        assert table.session.view.matches[0] == 6 < table.session.ply


@pytest.mark.parametrize("name", ["frustration", "chance", "clock", "klondike-deal"])
async def test_hidden_odds_leave_no_figure(name):
    async with playing(name, "1", settings={"hide_odds": True}) as table:
        while True:
            shown = str(table.screen._paint(80, 24))
            assert "%" not in shown
            assert "1 deal in" not in shown
            if not table.screen.controller.step():
                break
