"""The real chance, the money and the hint, under a limit on passes."""

import subprocess
import sys
from dataclasses import replace
from itertools import islice, pairwise
from random import Random

import numpy as np
import pytest

from solitaires.core.figures import Estimate, Exact
from solitaires.core.jobs import final
from solitaires.games.klondike.assist import will_finish
from solitaires.games.klondike.evaluator import evaluator, rollouts
from solitaires.games.klondike.evaluator.plans import new_workspace
from solitaires.games.klondike.evaluator.rollouts import Depth
from solitaires.games.klondike.evaluator.weights import weights_for
from solitaires.games.klondike.evaluator.worlds import observe, rotations
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.hints import first_choice, hints
from solitaires.games.klondike.odds.chance import forecast
from solitaires.games.klondike.odds.judging import cost_of
from solitaires.games.klondike.rules import DRAW, after, apply, legal_moves
from solitaires.games.klondike.scoring import money_for
from solitaires.games.klondike.solver.verdicts import verdict
from solitaires.games.klondike.table import Rules
from tests.games.klondike_following import cards_home, careless, following
from tests.games.klondike_searches import limited_endgame
from tests.games.klondike_tables import dealt

LIMITS = [
    Rules(draw, passes, vegas) for draw in (1, 3) for passes in (1, 2, 3) for vegas in (False, True)
]
EVERY_LIMIT = pytest.mark.parametrize("rules", LIMITS, ids=str)


@pytest.mark.parametrize("rules", [Rules(1, 1), Rules(3, 3, True)], ids=str)
def test_the_kernel_agrees_with_the_same_functions_in_plain_python(rules):
    seen, space = observe(dealt("kernel", *rules).view()), new_workspace(weights_for(rules))
    worlds = rotations(seen, 1)[:3]
    plain, compiled = np.zeros((2, len(worlds), 2), np.float32)
    rollouts.limited_play_on(space, seen.info, worlds, Depth(10, 12), rules.vegas, plain)
    evaluator.limited_play_on(space, seen.info, worlds, Depth(10, 12), rules.vegas, compiled)
    assert plain.min() > 0
    assert compiled == pytest.approx(plain, abs=1e-4)


@EVERY_LIMIT
def test_following_the_hint_ends_within_the_limit_and_is_never_an_error(rules):
    states = list(following(careless(dealt(rules, *rules), Random(str(rules)))))
    assert will_finish(states[-1]) or forecast(states[-1].view()).win.value == 0
    if rules.vegas:
        assert forecast(states[-1].view()).money.value == money_for(cards_home(states[-1]))
    for state, _ in pairwise(states):
        move = first_choice(state.view()).moves[0]
        assert cost_of(state.view(), move).chance == 0


@EVERY_LIMIT
def test_choices_are_ranked_by_chance_or_in_vegas_by_money(rules):
    for state in islice(following(dealt("ranks", *rules)), 0, None, 6):
        choices = final(hints(state.view()))
        worths = [(choice.money if rules.vegas else choice.chance).value for choice in choices]
        assert worths == sorted(worths, reverse=True)
        assert all((choice.money is not None) == rules.vegas for choice in choices)
        assert all(choice.reason for choice in choices)
        assert not choices or choices[0].chance == forecast(state.view()).win
        for choice in choices:
            for made, move in enumerate(choice.moves):
                assert move in legal_moves(after(state, choice.moves[:made]))


def test_with_every_card_known_the_chance_is_the_solvers_verdict():
    states = [state for state in map(limited_endgame, range(150)) if not state.face_down]
    found = set()
    for state in (replace(s, redeals=1, passes=s.passes + 1) for s in states):
        chance = forecast(state.view()).win
        assert isinstance(chance, Exact)
        found.add((chance.value, final(verdict(state)).verdict))
    assert found == {(0, "loss"), (1, "win")}


def test_looking_through_the_stock_is_no_longer_free():
    state = dealt(5, 1, 1)
    assert first_choice(state.view()).moves.count(DRAW) <= 1
    assert (
        forecast(after(state, [DRAW] * 24).view()).win.value < forecast(state.view()).win.value / 5
    )


def test_drawing_past_the_only_way_to_win_costs_the_game():
    known = (replace(s, redeals=1, passes=s.passes + 1) for s in map(limited_endgame, range(300)))
    wins = (s for s in known if s.stock and not s.face_down and final(verdict(s)).verdict == "win")
    state = next(s for s in wins if final(verdict(apply(s, DRAW))).verdict == "loss")
    assert cost_of(state.view(), DRAW).chance == 1


def test_vegas_takes_the_last_cards_home_and_then_knows_its_result():
    state = next(s for s in map(limited_endgame, range(150)) if _is_lost_with_cards_to_go(s))
    state = replace(state, vegas=True, redeals=1, passes=state.passes + 1)
    *_, last = following(state)
    assert sum(last.foundations) > sum(state.foundations)
    assert forecast(state.view()).money == Exact(money_for(sum(last.foundations)), "dollars")


def _is_lost_with_cards_to_go(state):
    can_go = any(move.endswith("F") for move in legal_moves(state))
    return can_go and not state.face_down and final(verdict(state)).verdict == "loss"


def test_only_vegas_has_money():
    figures = next(Klondike(scoring="vegas").slow_figures(dealt(5, 3, 3, True).view()))
    assert isinstance(figures["money"], Estimate)
    assert -52 < figures["money"].low < figures["money"].high < 208
    assert "money" not in next(Klondike(passes=3).slow_figures(dealt(5, 3, 3).view()))


def test_the_first_guess_is_provisional_and_needs_no_compiler():
    program = (
        "import sys; from tests.games.klondike_tables import dealt;"
        "from solitaires.games.klondike.odds.estimates import first_guess;"
        "guess = first_guess(dealt(5, 3, 3, True).view())['money'];"
        "print(guess.provisional, 'numba' in sys.modules, guess.low, guess.high)"
    )
    said = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert said[:2] == ["True", "False"]
    assert float(said[2]) < forecast(dealt(5, 3, 3, True).view()).money.value < float(said[3])
