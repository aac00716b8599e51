import subprocess
import sys
from dataclasses import replace
from statistics import mean

import pytest

from solitaires.core.jobs import final
from solitaires.core.report import Prose
from solitaires.core.shuffle import Dealer
from solitaires.games.racko.estimates import Sampler
from solitaires.games.racko.game import Racko
from tests.games.racko_lockstep import Lockstep
from tests.games.test_racko_rules import ONE_AWAY, played, stacked

SINGLE = Racko(bots="strong", single=True)


def test_an_estimate_is_the_same_for_the_same_samples():
    game = Racko(3, "novice,expert")
    view = game.view(played(game, Dealer("1"), "draw", "discard", "draw"), 0)
    figures = final(game.slow_figures(view, 150))
    assert figures == final(game.slow_figures(view, 150))
    assert list(figures) == ["win", "match_win", "turns_left", "away_1", "away_2"]
    assert figures["win"].samples == 150
    assert figures["win"].assumes == "you play well"
    words = [block.text for block in game.explain(view, figures).blocks if isinstance(block, Prose)]
    assert any("150 times" in text and figures["win"].assumes in text for text in words)


def test_without_a_sample_count_it_stops_when_good_enough():
    view = SINGLE.view(SINGLE.start(Dealer("1")), 0)
    win = final(SINGLE.slow_figures(view))["win"]
    assert win.margin <= 0.015 < final(SINGLE.adviser.chance(view, win.samples - 128)).margin


def test_the_chance_is_passed_on_as_soon_as_it_is_within_two_points():
    view = SINGLE.view(SINGLE.start(Dealer("1")), 0)
    steps = (step for step in SINGLE.slow_figures(view) if isinstance(step, dict))
    win = next(step["win"] for step in steps if step["win"].margin <= 0.02)
    assert final(SINGLE.adviser.chance(view, win.samples - 128)).margin > 0.02


def test_a_winning_card_wins_every_sample_in_one_turn():
    view = SINGLE.view(SINGLE.start(stacked(SINGLE, ONE_AWAY, 20)), 0)
    figures = final(SINGLE.slow_figures(view, 40))
    assert (figures["win"].value, figures["turns_left"].value) == (1, 1)
    best, second, *rest = final(SINGLE.adviser.hints(view, 200))
    assert (best.moves, best.chance.value, best.behind.value) == (("take-7",), 1, 0)
    assert second.behind.value == pytest.approx(1 - second.chance.value)
    assert second.behind.low > 0
    assert len(rest) == 9


def test_the_hint_for_strongs_own_move_is_the_win_chance():
    for moves in (), ("draw",):
        view = SINGLE.view(played(SINGLE, Dealer("2"), *moves), 0)
        chances = {
            choice.moves[0]: choice.chance for choice in final(SINGLE.adviser.hints(view, 100))
        }
        assert (
            chances[SINGLE.multiplayer.quick_move(view)]
            == final(SINGLE.slow_figures(view, 100))["win"]
        )


def test_between_deals_only_the_match_is_estimated():
    game = Racko()
    ended = played(game, stacked(game, ONE_AWAY, 20), "take-7")
    ahead, behind = (
        final(game.slow_figures(game.view(replace(ended, scores=scores), 0), 20))
        for scores in ((495, 0, 0, 0), (0, 495, 0, 0))
    )
    assert (list(ahead), ahead["match_win"].value) == (["match_win"], 1)
    assert behind["match_win"].value == 0


@pytest.mark.parametrize("bots", ["novice", "casual", "strong"])
def test_sampled_opponents_are_as_far_along_as_real_ones(bots):
    game = Racko(bots=bots, single=True)
    lockstep, errors = Lockstep(game.table_rules, game.levels), []
    for number in range(120):
        for state, move in lockstep.deal(number, "far"):
            if move and len(state.turns) == 16 and not state.drawn:
                figures = final(game.slow_figures(game.view(state, 0), 8))
                errors += (
                    figures[f"away_{seat}"].value - game.view(state, seat).cards_away
                    for seat in (1, 2, 3)
                )
    assert abs(mean(errors)) < 0.2


def test_expert_has_no_quick_move_for_another_bot_to_make():
    game = Racko(3, "expert,casual")
    view = game.view(played(game, Dealer("3"), "draw", "discard"), 1)
    assert game.multiplayer.quick_move(view) is None
    assert final(game.multiplayer.slow_move(view)) in game.moves(view)


def test_experts_are_harder_to_beat_in_a_match_than_strong_bots():
    view = Racko().view(Racko().start(Dealer("1")), 0)
    experts, strong = (
        Sampler(view, Racko(bots=bots).levels).play(range(1500), match_every=1)["won_match"].mean()
        for bots in ("expert", "strong")
    )
    assert experts < strong - 0.04


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_odds_before_the_deal_know_expert_from_strong(players):
    experts, strong = (Racko(players, bots, single=True).odds() for bots in ("expert", "strong"))
    assert experts["win"].value < strong["win"].value


def test_the_first_guess_is_provisional_and_near_the_estimate():
    errors = []
    for number in range(12):
        for state, move in list(Lockstep(SINGLE.table_rules, SINGLE.levels).deal(number, "g"))[::9]:
            if move:
                view = SINGLE.view(state, 0)
                guess = SINGLE.first_guess(view)["win"]
                assert guess.provisional
                assert 0 <= guess.low <= guess.value <= guess.high <= 1
                errors.append(guess.value - final(SINGLE.adviser.chance(view, 200)).value)
    assert abs(mean(errors)) < 0.04
    assert mean(map(abs, errors)) < 0.09


def test_the_first_guess_loads_no_numba():
    program = (
        "import sys; from solitaires.core.shuffle import Dealer;"
        "from solitaires.games.racko.game import Racko; game = Racko(bots='expert');"
        "assert game.first_guess(game.view(game.start(Dealer('1')), 0));"
        "assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
