"""The real chance, the hint, and what a move is said to cost."""

import subprocess
import sys
from itertools import islice, pairwise
from random import Random

import numpy as np
import pytest

from solitaires.core.figures import Estimate, Exact
from solitaires.core.jobs import final
from solitaires.games.klondike.assist import will_finish
from solitaires.games.klondike.evaluator import evaluator, rollouts
from solitaires.games.klondike.evaluator.plans import new_workspace
from solitaires.games.klondike.evaluator.weights import FOLDER, weights_for
from solitaires.games.klondike.evaluator.worlds import observe, rotations
from solitaires.games.klondike.hints import first_choice, hints, hopes
from solitaires.games.klondike.odds.chance import forecast
from solitaires.games.klondike.odds.judging import cost_of
from solitaires.games.klondike.rules import DRAW, after, apply, legal_moves
from solitaires.games.klondike.table import UNSEEN, Rules
from tests.games.klondike_following import careless, following
from tests.games.klondike_searches import best_play
from tests.games.klondike_tables import dealt, table

DRAWS = pytest.mark.parametrize("draw", [1, 3])


def stock_seen(seed, draw=3):
    return next(state for state in following(dealt(seed, draw)) if UNSEEN not in state.view().stock)


@pytest.mark.parametrize(
    "state",
    [
        table("QD KS JH KC | QC", "QH | QS", "KH", "KD"),
        table("JC QD TC QH | KH", "JD", "KS", "QS", "KC", "QC", "KD"),
        table("KH KS TC | QC", "KD QS | JC", "QH", "QD", "JH", "JS", "KC"),
    ],
)
def test_with_few_cards_unseen_the_chance_is_that_of_true_best_play(state):
    chance = forecast(state.view()).win
    assert isinstance(chance, Exact)
    assert 0 < chance.ratio == best_play(state.view()) < 1


@DRAWS
def test_the_kernel_agrees_with_the_same_functions_in_plain_python(draw):
    seen, space = (
        observe(stock_seen("kernel", draw).view()),
        new_workspace(weights_for(Rules(draw))),
    )
    worlds = rotations(seen, 1)[:4]
    plain, compiled = np.zeros((2, len(worlds), 2), np.float32)
    rollouts.play_on(
        space, seen.info, worlds, rollouts.Depth(1, 12, plans_first=True), False, plain
    )
    evaluator.play_on(
        space, seen.info, worlds, rollouts.Depth(1, 12, plans_first=True), False, compiled
    )
    assert plain.min() > 0
    assert compiled == pytest.approx(plain, abs=1e-4)


def test_the_first_guess_is_provisional_and_needs_no_compiler():
    program = (
        "import sys; from tests.games.klondike_tables import dealt;"
        "from solitaires.games.klondike.odds.estimates import first_guess;"
        "guess = first_guess(dealt(5).view())['win'];"
        "print(guess.provisional, 'numba' in sys.modules, guess.low, guess.high)"
    )
    said = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert said[:2] == ["True", "False"]
    assert float(said[2]) < forecast(dealt(5).view()).win.value < float(said[3])


def test_the_constants_are_small():
    assert sum(file.stat().st_size for file in FOLDER.glob("draw-*")) < 8_000_000


def test_the_hint_looks_through_the_stock_first():
    view = dealt(5).view()
    assert first_choice(view).moves == (DRAW,) * 8
    assert isinstance(forecast(view).win, Estimate)


@DRAWS
def test_the_first_choice_shows_the_highest_chance_and_every_choice_can_be_played(draw):
    for state in islice(following(careless(dealt("choices", draw), Random(draw))), 6):
        choices = final(hints(state.view()))
        if choices:
            chances = [choice.chance.value for choice in choices]
            assert chances == sorted(chances, reverse=True)
            assert choices[0].chance == forecast(state.view()).win
            assert choices[0].reason
        for choice in choices:
            for made, move in enumerate(choice.moves):
                assert move in legal_moves(after(state, choice.moves[:made]))


@DRAWS
@pytest.mark.parametrize("seed", "abc")
def test_following_the_hint_ends_and_is_never_an_error(seed, draw):
    states = list(following(careless(dealt(seed, draw), Random(seed))))
    assert will_finish(states[-1]) or forecast(states[-1].view()).win.value == 0
    for state, _ in pairwise(states):
        for move in first_choice(state.view()).moves:
            assert cost_of(state.view(), move).chance == 0
            state = apply(state, move)


def test_the_hint_does_not_waver_between_two_level_plans():
    """In this game, one plan sends 6♠ up and the next would bring it down again."""
    for state, _ in pairwise(following(dealt("curves-1499"))):
        moves = [move for move in first_choice(state.view()).moves if move != DRAW]
        assert len(moves) == len(set(moves))


def test_a_move_that_can_be_taken_back_is_never_blamed():
    checked = 0
    for state in following(stock_seen("back")):
        for move in legal_moves(state):
            moved = apply(state, move)
            if move != DRAW and any(apply(moved, back) == state for back in legal_moves(moved)):
                assert cost_of(state.view(), move).chance == 0
                checked += 1
    assert checked


def test_the_cards_to_hope_for_are_unseen():
    views = [state.view() for state in islice(following(dealt("hope")), 8)]
    assert all(set(hopes(view)) <= set(view.unseen) for view in views)
    assert any(hopes(view) for view in views[1:])
