"""A limit on passes, in the solver and in what a board does for the player."""

from dataclasses import replace
from random import Random

import pytest

from solitaires.core.jobs import final
from solitaires.games.klondike.assist import is_stuck, will_finish
from solitaires.games.klondike.rules import DRAW, after, apply
from solitaires.games.klondike.solver import reach
from solitaires.games.klondike.solver.verdicts import last_winnable, verdict
from solitaires.games.klondike.steps import draws_to_reach
from solitaires.games.klondike.table import State
from tests.games.klondike_searches import (
    check_losses,
    every_move,
    every_step,
    limited_endgame,
    limited_midgame,
)
from tests.games.klondike_tables import dealt, table

# The first win that the solver finds goes through the stock 11 times.
MANY_PASSES = (
    "QD 2C 7S 5H KC 6C KH 7C AC 6S 4S KD 2D 9C 6H 4D 6D TC JS 8D 4C 9D QH AH 7H 3S AS 2S TH QC 9S "
    "JH TD 3C 3H KS 7D JC 8S 3D 2H 5D AD 8C JD QS 4H TS 8H 9H 5C 5S"
)


def solved(state, *budget):
    return final(verdict(state, *budget))


@pytest.mark.parametrize("seed", range(60))
def test_the_solvers_reach_and_its_price_are_those_of_really_drawing(seed):
    random = Random(seed)
    cards = dealt(seed).stock[: random.randint(1, 24)]
    drawn, draw, passes = random.randint(0, len(cards)), random.choice((1, 3)), random.randint(1, 3)
    state = replace(dealt(seed, draw, passes), waste=cards[:drawn], stock=cards[drawn:])
    found = reach.reach_from(drawn, len(cards), reach.terms_for(draw, passes - 1))
    first_seen = {}
    while True:
        first_seen.setdefault(len(state.waste), state.redeals_left)
        if not state.can_draw:
            break
        state = apply(state, DRAW)
    first_seen.pop(0, None)
    assert {place for place in range(1, 25) if found >> place & 1} == first_seen.keys()
    for place, left in first_seen.items():
        assert reach.redeals_in(reach.after_taking(found, place, len(cards))) == left


@pytest.mark.parametrize(("draw", "passes"), [(1, 1), (1, 2), (3, 2), (3, 3), (3, 5)])
def test_every_winning_line_keeps_to_the_limit(draw, passes):
    states = [dealt(seed, draw, passes) for seed in range(20)]
    wins = [(s, found.moves) for s in states if (found := solved(s, 100_000)).verdict == "win"]
    assert 1 < len(wins) < 20
    for state, moves in wins:
        end = after(state, moves)
        assert end.won
        assert end.redeals < passes


def test_a_further_pass_never_turns_a_win_into_a_loss():
    rows = [[solved(dealt(n, 3, p), 300_000).verdict for p in (1, 2, 3, 30, 0)] for n in range(25)]
    assert ["loss", "loss", "win", "win", "win"] in rows
    assert all("loss" not in row[row.index("win") :] for row in rows if "win" in row)


def test_small_positions_agree_with_a_search_of_every_move():
    pairs = [(solved(s).verdict, every_move(s, 200)) for s in map(limited_endgame, range(60))]
    assert pairs.count(("loss", "loss")) > 5
    assert not {("loss", "win"), ("win", "loss")} & set(pairs)


def test_midgame_losses_agree_with_a_search_that_prunes_only_safe_moves():
    found = check_losses(map(limited_midgame, range(200)), lambda state: every_step(state, 30_000))
    assert found["loss"] > 60
    assert not found["win"]


def test_a_small_budget_gives_an_honest_unknown():
    states = [dealt(seed, 1, 1) for seed in range(15)]
    pairs = {(solved(state, 300).verdict, solved(state).verdict) for state in states}
    assert ("unknown", "loss") in pairs
    assert all(first in ("unknown", last) for first, last in pairs)


def test_the_win_that_is_shown_takes_few_passes():
    state = State.dealt(tuple(MANY_PASSES.split()), 3)
    for moves in (solved(state).moves, final(last_winnable([state])).moves):
        end = after(state, moves)
        assert end.won
        assert end.redeals + 1 <= 4


def test_a_card_under_the_waste_is_out_of_reach_on_the_last_pass():
    again, last = (table("5C", waste="AS 9H", up=(0,) * 4, draw=1, passes=n) for n in (3, 2))
    assert list(draws_to_reach(again)) == ["9H", "AS"]
    assert not is_stuck(again.view())
    assert list(draws_to_reach(last)) == ["9H"]
    assert is_stuck(last.view())


def test_a_game_finishes_by_itself_only_if_the_passes_suffice():
    again, last = (table("KS", waste="JS QS", draw=1, passes=passes) for passes in (3, 2))
    assert will_finish(again)
    assert not will_finish(last)


def test_vegas_is_not_stuck_while_a_card_can_go_home():
    lost = table("2H AC", waste="9H", up=(0,) * 4, draw=1, passes=2)
    assert is_stuck(lost.view())
    assert not is_stuck(replace(lost, vegas=True).view())
