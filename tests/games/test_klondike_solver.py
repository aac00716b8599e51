from itertools import pairwise
from random import Random

import pytest

from solitaires.core.jobs import final
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.rules import after, apply, legal_moves
from solitaires.games.klondike.solver import run as solving
from solitaires.games.klondike.solver.verdicts import last_winnable, verdict
from tests.games.klondike_searches import check_losses, endgame, every_move, every_step, midgame
from tests.games.klondike_tables import dealt, table


def solved(state, *budget):
    return final(verdict(state, *budget))


def states_along(state, moves):
    states = [state]
    for move in moves:
        states.append(apply(states[-1], move))
    return states


@pytest.mark.parametrize("make", [dealt, lambda seed: dealt(seed, 1), midgame, endgame])
def test_every_winning_line_is_legal_and_has_no_aimless_moves(make):
    solutions = [(state, solved(state)) for state in map(make, range(40))]
    wins = [(state, found.moves) for state, found in solutions if found.verdict == "win"]
    assert 10 < len(wins) < 40
    for state, moves in wins:
        states = states_along(state, moves)
        assert states[-1].won
        assert len({(s.columns, s.stock, s.waste) for s in states}) == len(states)
        made = [(move[:2], states[n].face_down) for n, move in enumerate(moves) if move != "draw"]
        # A card moves twice running only if its first move turned another.
        assert all(one != following for one, following in pairwise(made))


def test_endgame_losses_agree_with_a_search_of_every_move():
    found = check_losses(map(endgame, range(50)), lambda state: every_move(state, 400))
    assert found["loss"] >= 2
    assert not found["win"]


def test_midgame_losses_agree_with_a_search_that_prunes_only_safe_moves():
    found = check_losses(map(midgame, range(200)), lambda state: every_step(state, 30_000))
    assert found["loss"] > 60
    assert not found["win"]


def test_draw_one_is_never_harder_than_draw_three():
    pairs = [(solved(dealt(seed, 3)).verdict, solved(dealt(seed, 1)).verdict) for seed in range(40)]
    assert ("loss", "win") in pairs
    assert ("win", "loss") not in pairs


def test_a_won_game_needs_no_moves():
    assert solved(table())[:2] == ("win", ())


@pytest.fixture(scope="module")
def hard():
    """A deal that takes restarts, the ladder and probes, with its solution."""
    solutions = ((state, solved(state, 400_000)) for state in map(dealt, range(1000)))
    return next(pair for pair in solutions if 100_000 < pair[1].states < 400_000)


def test_a_small_budget_gives_an_honest_unknown(hard):
    found = solved(hard[0], 1_000)
    assert (found.verdict, found.moves) == ("unknown", ())
    assert found.states < 1_010


def test_pauses_are_frequent_and_change_nothing(hard, monkeypatch):
    state, solution = hard
    pauses = list(solving.Search(state).run(400_000))
    assert max(later - earlier for earlier, later in pairwise(pauses)) < 90_000
    monkeypatch.setattr(solving, "_SLICE", 1)
    assert solved(state, 400_000) == solution


def test_the_last_winnable_position():
    states, choose = [dealt(1)], Random(0).choice
    while len(states) < 150:
        states.append(apply(states[-1], choose(legal_moves(states[-1]))))
    verdicts = [solved(state).verdict for state in states]
    found = final(last_winnable(states))
    assert (found.position, found.proved) == (verdicts.index("loss") - 1, True)
    assert after(states[found.position], found.moves).won
    assert final(last_winnable(states[:1])).position == 0
    assert final(last_winnable(states[-3:]))[:2] == (None, True)
    assert final(last_winnable(states[:1], budget=1))[:2] == (None, False)


@pytest.mark.parametrize("draw", [1, 3])
def test_winnable_deals_keep_a_good_seed_and_replace_a_bad_one(draw):
    game = Klondike(draw, winnable=True)
    picked = {seed: final(game.picker.seeds(seed)) for seed in map(str, range(25))}
    assert any(seed != pick for seed, pick in picked.items())
    for seed, pick in picked.items():
        assert solved(dealt(pick, draw)).verdict == "win"
        assert (pick == seed) == (solved(dealt(seed, draw)).verdict == "win")
