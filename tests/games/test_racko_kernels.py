from collections import Counter
from itertools import islice

import numpy as np
import pytest

from solitaires.games.racko.batch import bot_move
from solitaires.games.racko.bots import STALL_ROUNDS, quick_move
from solitaires.games.racko.estimates import Sampler
from solitaires.games.racko.kernels.expert import Expert, expert_move, points_share
from solitaires.games.racko.kernels.play import OWN_CHOICE, RESULT, play_deals
from solitaires.games.racko.kernels.table import END, PLAYING, STOCK, tables_of
from solitaires.games.racko.rack import Rules, goes_out
from solitaires.games.racko.view import View
from tests.games.racko_lockstep import Lockstep

RUNS = Rules(2, run_rule=True)
TABLES = [
    (Rules(4), ("strong", "novice", "casual", "strong")),
    (Rules(3, bonus=True), ("casual", "strong", "novice")),
    (Rules(2), ("novice", "strong")),
    (Rules(2, run_rule=True, bonus=True), ("strong", "casual")),
    (RUNS, ("novice", "novice")),
]


def reshuffled_positions(rules, levels, count):
    lockstep = Lockstep(rules, levels)
    states = (state for number in range(200) for state, _ in lockstep.deal(number, "long"))
    return islice((s for s in states if s.recycled and not s.ending), 0, 7 * count, 7)


@pytest.mark.parametrize(("rules", "levels"), TABLES)
def test_kernels_and_plain_rules_agree_move_for_move(rules, levels):
    lockstep = Lockstep(rules, levels)
    for number in range(6):
        for state, move in lockstep.deal(number, "agree"):
            if move:
                view = View.of(state, state.mover)
                assert move == quick_move(levels[state.mover], view) == bot_move(view, levels)
        racks = lockstep.table["cards"][: rules.players, 1:END].tolist()
        assert tuple(map(tuple, racks)) == state.racks
        results = np.zeros(1, RESULT)
        play_deals(lockstep.bot, lockstep.table, lockstep.log, results, 0, OWN_CHOICE)
        assert results[0]["winner"] == state.ending.winner
        assert tuple(results[0]["points"][: rules.players]) == state.ending.points
        assert tuple(results[0]["away"][: rules.players]) == View.of(state, 0).all_away


def test_novices_who_go_round_in_circles_finish_as_strong():
    lockstep = Lockstep(RUNS, ("novice", "novice"))
    deals = (list(lockstep.deal(number, "circles")) for number in range(200))
    deal = next(deal for deal in deals if View.of(deal[-1][0], 0).round > STALL_ROUNDS + 1)
    assert deal[-1][0].ending.winner is not None
    for state, move in deal[-30:-1]:
        assert move == quick_move("novice", View.of(state, state.mover))


@pytest.mark.parametrize(("rules", "levels"), [TABLES[0], TABLES[4]])
def test_a_sampled_world_fits_all_that_was_seen(rules, levels):
    early = [state for state, move in Lockstep(rules, levels).deal(0, "early") if move][::5]
    for state in (*early, *reshuffled_positions(rules, levels, 12)):
        view = View.of(state, 0)
        sampler = Sampler(view, levels)
        sampler.play(range(1))
        world = sampler.tables[1]
        racks = [tuple(rack) for rack in world["cards"][: rules.players, 1:END].tolist()]
        stock = world["cards"][STOCK, : world["stock_size"]].tolist()
        assert Counter([*sum(racks, ()), *stock, *view.discards]) == Counter(
            range(1, rules.top + 1)
        )
        assert (racks[0], world["winner"]) == (view.rack, PLAYING)
        if view.drawn:
            assert stock.pop() == view.drawn
        assert set(stock) <= set(view.drawable)
        for rack, slots in zip(racks, view.slots, strict=True):
            assert not goes_out(rack, rules)
            assert all(slot.card in (None, card) for card, slot in zip(rack, slots, strict=True))


@pytest.mark.parametrize(("rules", "levels"), TABLES)
def test_expert_moves_the_same_from_its_view_as_at_the_true_table(rules, levels):
    expert = Expert(rules, levels)
    states = [state for state, move in Lockstep(rules, levels).deal(1, "peek") if move]
    for state in states[::4]:
        view = View.of(state, state.mover)
        tables, log = tables_of(view, levels)
        tables[0]["cards"][: rules.players, 1:END] = state.racks
        tables[0]["cards"][STOCK, : len(state.stock)] = state.stock[::-1]
        assert view.turn_moves[expert.choose_place(tables[0], log)] == expert_move(view, levels)


def test_a_table_built_from_a_view_has_the_log_of_the_one_that_was_played():
    lockstep = Lockstep(RUNS, ("novice", "novice"))
    for number in range(5):
        for state, move in lockstep.deal(number, "log"):
            if move and not state.drawn:
                tables, log = tables_of(View.of(state, 1), lockstep.levels)
                turns = len(state.turns)
                assert log[:turns].tolist() == lockstep.log[:turns].tolist()
                assert tables[0]["unseen"] == lockstep.log[turns]["unseen"]


def test_the_score_sets_what_expert_plays_for():
    assert points_share(Rules(single=True), (0, 0, 0, 0), 0) == 0
    level, last_chance = (
        points_share(Rules(), (0, 0, 0, 0), 0),
        points_share(Rules(), (430, 480, 0, 0), 0),
    )
    assert last_chance < level
    assert 0.7 < level <= 1
