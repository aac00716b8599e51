import pickle
from itertools import permutations
from random import Random

import pytest
from gmpy2 import mpq

from solitaires.core.figures import Estimate, Exact
from solitaires.core.jobs import final
from solitaires.games.klondike.advice import hints
from solitaires.games.klondike.advice.ceiling import Survey, Worlds
from solitaires.games.klondike.advice.spoilers import verdict
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.rules import after, apply
from solitaires.games.klondike.table import State
from solitaires.render.report import render_report
from tests.games.klondike_following import follow_hints
from tests.games.klondike_tables import dealt, table

GAME = Klondike()


def wins(state):
    return final(verdict(state)).verdict == "win"


def figure(view, samples=None, game=GAME):
    return final(game.slow_figures(view, samples))["winnable"]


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
    assert figure(late_view) == Exact(mpq(sum(map(wins, worlds)), 24))


def test_a_deal_picked_as_winnable_rules_out_worlds(late_view):
    worlds = [late_view.filled(cards) for cards in permutations(late_view.unseen)]
    possible = [world for world in worlds if wins(State.dealt(world.deal, 3))]
    expected = Exact(mpq(sum(map(wins, possible)), len(possible)))
    assert figure(late_view, game=Klondike(winnable=True)) == expected


def test_a_winnable_deal_is_certain_until_a_card_moves():
    game, state = Klondike(winnable=True), stock_seen(1)
    assert game.odds() == game.figures(state.view()) == {"winnable": Exact(mpq(1))}
    moved = apply(state, "JD-1").view()
    knowing, plain = figure(moved, 100, game), figure(moved, 100)
    assert knowing.samples < plain.samples == 100
    assert knowing.value > plain.value


def test_samples_agree_with_the_exact_fraction(late_view):
    surveys = [Survey(Worlds(late_view, 1_000, salt, few=0), [()]) for salt in (0, 1)]
    for survey in surveys:
        list(survey.run())
        assert isinstance(survey.chance(0), Estimate)
        assert survey.chance(0).value == pytest.approx(figure(late_view).value, abs=0.045)
    assert (surveys[0].verdicts != surveys[1].verdicts).any()


def test_an_estimate_is_reproducible_and_sharpens():
    view = dealt(2).view()
    steps = [step["winnable"] for step in GAME.slow_figures(view, 200)]
    assert steps[-1] == figure(view, 200)
    assert (steps[-1].samples, steps[-1].assumes) == (200, "perfect foresight")
    assert steps[0].margin > steps[-1].margin


def test_undecided_samples_widen_the_interval():
    survey = Survey(Worlds(dealt(2).view(), 200), [()])
    list(survey.run([30]))
    rushed = survey.chance(0)
    list(survey.run())
    assert rushed.undecided > 50
    assert rushed.low < survey.chance(0).low < survey.chance(0).high < rushed.high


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
    for words in ("45 cards are unseen", "100 70 26 4", "ceiling", "Dealt: Q♠ J♦", "Column tops"):
        assert words in text


def test_the_hint_turns_through_the_stock_first():
    first, *others = final(GAME.adviser.hints(dealt(1).view(), 20))
    assert first.moves == ("draw",) * 8
    assert others


def test_the_hint_ranks_playable_lines_with_their_chances():
    state = stock_seen(1)
    steps = list(GAME.adviser.hints(state.view(), 50))
    hint = pickle.loads(pickle.dumps(steps[-1]))
    assert len(hint) > 2
    assert all([choice.moves for choice in step] == [c.moves for c in hint] for step in steps)
    assert hint[0].behind is None
    for choice in hint:
        moved = after(state, choice.moves)
        assert moved.face_down < 21 or len(moved.stock + moved.waste) < 24
        assert choice.chance.samples == 50
    for choice in hint[1:]:
        assert choice.behind.low <= hint[0].chance.value - choice.chance.value <= choice.behind.high


def test_the_hint_does_not_peek():
    view = stock_seen(3).view()
    twin = view.filled(tuple(Random(0).sample(view.unseen, 21)))
    assert final(GAME.adviser.hints(twin.view(), 10)) == final(GAME.adviser.hints(view, 10))


def test_with_every_card_known_the_hint_keeps_the_win():
    checked = 0
    for seed in range(12):
        state = stock_seen(seed)
        for move in final(verdict(state, 50_000)).moves:
            state = apply(state, move)
            if state.face_down == 1:
                while not state.won:
                    state = after(state, next(GAME.adviser.hints(state.view()))[0].moves)
                checked += 1
                break
    assert checked > 5


def test_no_hint_when_stuck_or_won():
    assert final(GAME.adviser.hints(table("9C", "TH", "2C | 5S", up=(1, 0, 0, 0)).view())) == ()
    assert final(GAME.adviser.hints(table().view())) == ()


@pytest.mark.parametrize("draw", [1, 3])
def test_following_hints_ends_without_a_loop_and_wins_some(draw, monkeypatch):
    monkeypatch.setattr(hints, "EFFORT", 3_000)
    assert sum(follow_hints(Klondike(draw), str(seed)).won for seed in range(8)) >= 2
