from itertools import permutations

import pytest
from gmpy2 import mpq

from solitaires.core.figures import Estimate, Exact
from solitaires.core.jobs import final
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.odds.ceiling import Survey, survey_of
from solitaires.games.klondike.odds.chance import forecast
from solitaires.games.klondike.rules import after, apply
from solitaires.games.klondike.solver.verdicts import verdict
from solitaires.games.klondike.table import State
from solitaires.render.report import render_report
from tests.games.klondike_tables import dealt

GAME = Klondike()


def wins(state):
    return final(verdict(state)).verdict == "win"


def figure(view, samples=None, game=GAME):
    return final(game.slow_figures(view, samples))["winnable"]


def ceiling(ratio):
    return Exact(ratio, assumes="perfect foresight")


def stock_seen(seed):
    return after(dealt(seed), ["draw"] * 8)


@pytest.fixture(scope="module")
def late_view():
    """Four cards unseen, some ways for them to lie winnable, and some lost from the deal on."""
    for seed in range(500):
        state = stock_seen(seed)
        for move in final(verdict(state, 5_000)).moves:
            state = apply(state, move)
            if state.face_down == 4:
                chance = GAME.has_slow_figures(state.view()) and figure(state.view())
                if chance and chance != figure(state.view(), game=Klondike(winnable=True)):
                    return state.view()
                break
    raise AssertionError("no such position")


def test_with_few_cards_unseen_the_figure_is_the_exact_fraction(late_view):
    worlds = [late_view.filled(cards) for cards in permutations(late_view.unseen)]
    assert figure(late_view) == ceiling(mpq(sum(map(wins, worlds)), 24))


def test_a_deal_picked_as_winnable_rules_out_worlds(late_view):
    worlds = [late_view.filled(cards) for cards in permutations(late_view.unseen)]
    possible = [world for world in worlds if wins(State.dealt(world.deal, 3))]
    expected = ceiling(mpq(sum(map(wins, possible)), len(possible)))
    assert figure(late_view, game=Klondike(winnable=True)) == expected


def test_a_winnable_deal_is_certain_until_a_card_moves():
    game, state = Klondike(winnable=True), stock_seen(1)
    assert game.odds()["winnable"] == game.figures(state.view())["winnable"] == ceiling(mpq(1))
    moved = apply(state, "JD-1").view()
    knowing, plain = figure(moved, 100, game), figure(moved, 100)
    assert knowing.samples < plain.samples == 100
    assert knowing.value > plain.value


def test_samples_agree_with_the_exact_fraction(late_view):
    survey = Survey(late_view.filled(late_view.unseen), late_view.unseen, 1_000, few=0)
    list(survey.run())
    assert isinstance(survey.chance(), Estimate)
    assert survey.chance().value == pytest.approx(figure(late_view).value, abs=0.045)


def test_an_estimate_is_reproducible_and_sharpens():
    view = dealt(2).view()
    steps = [step["winnable"] for step in GAME.slow_figures(view, 200) if "winnable" in step]
    assert steps[-1] == figure(view, 200)
    assert (steps[-1].samples, steps[-1].assumes) == (200, "perfect foresight")
    assert steps[0].margin > steps[-1].margin


def test_undecided_samples_widen_the_interval():
    survey = survey_of(dealt(2).view(), 200)
    list(survey.run([30]))
    rushed = survey.chance()
    list(survey.run())
    assert rushed.undecided > 50
    assert rushed.low < survey.chance().low < survey.chance().high < rushed.high


@pytest.mark.parametrize(("draw", "published"), [(3, 0.81945), (1, 0.90480)])
def test_the_stored_share_agrees_with_the_published_one(draw, published):
    share = Klondike(draw).odds()["winnable"]
    assert isinstance(share, Estimate)
    assert share.samples >= 20_000
    assert share.low < published < share.high


def test_why_counts_the_samples_and_calls_the_figure_a_ceiling():
    estimate = Estimate.of_share(70, 100, 4)
    report = GAME.explain(dealt(1).view(), {"winnable": estimate})
    text = " ".join(" ".join(line.plain for line in render_report(report, 100)).split())
    for words in ("not seen 45 cards", "a win in 70, and could not decide 4", "ceiling", "Q♠ J♦"):
        assert words in text


def test_a_count_is_exact_only_if_it_allows_for_how_the_deal_was_picked(late_view):
    worlds = [late_view.filled(cards) for cards in permutations(late_view.unseen)]
    winnable = mpq(sum(wins(State.dealt(world.deal, 3)) for world in worlds), len(worlds))
    plain = forecast(late_view).win.ratio
    assert 0 < plain <= winnable < 1
    assert forecast(late_view, "winnable").win.ratio == plain / winnable
    assert isinstance(forecast(late_view, "hard").win, Estimate)
