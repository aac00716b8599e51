"""Accuracy counts real decisions only, and no help flatters the record's."""

import json
from itertools import islice

import pytest

from solitaires.core.figures import Estimate
from solitaires.core.jobs import final
from solitaires.core.parts import Cost, Lesson, Reason
from solitaires.games.klondike.decisions import open_steps
from solitaires.games.klondike.rules import apply
from solitaires.play.analysis.accuracy import accuracy_of
from solitaires.play.analysis.record import read_record
from solitaires.play.analysis.review import review, review_totals
from solitaires.play.controller import Controller
from solitaires.play.results import Aid, Decisions, Mistake
from solitaires.play.stored.saves import load
from solitaires.present.habits import Habit
from solitaires.present.record import record_page
from tests.games.klondike_following import habit_moves
from tests.play.reviewed_games import one_card_from_racko, shelve_review
from tests.play.saved_games import shelved, started

TWIN = Lesson(Reason("twin"), (), ())


def judged(session, chance=0.5, costs=None):
    """As if the worker had found this chance everywhere, and these costs by ply."""
    for ply in range(len(session.states)):
        session.remember(ply, 0, {"win": Estimate(chance, chance, chance, 100)})
        session.store.settled.add((0, ply))
    for ply in set(range(len(session.moves))) - session.store.judged:
        session.store.costs[ply] = Cost((costs or {}).get(ply, 0.0), lesson=TWIN)
        session.store.judged.add(ply)
    return session


def habit_game(seed="4", padding=0):
    """Before each move, so many whole passes through the stock, wherever they change nothing."""
    session = started(seed, "klondike", moves=0)
    session.follow(["draw"] * 9)
    for move in islice(habit_moves(session.state), 30):
        view = session.view
        for _ in range(padding if view.stock and not len(view.waste) % 3 else 0):
            session.move("draw")
            while session.view.waste != view.waste:
                session.move("draw")
        session.move(move)
    return session


def deal_of(session):
    return final(review(session, spoilers=False))


def own(session):
    return final(review_totals(judged(session))).decisions


def first_decision(session):
    """That moves a card."""
    plies = (change.made for change in deal_of(judged(session.copy())).decisions)
    return next(ply for ply in plies if session.moves[ply] != "draw")


def test_going_round_the_stock_changes_nothing():
    plain, padded = habit_game(), habit_game(padding=2)
    deals = [deal_of(judged(each, 0.5, {first_decision(each): 0.2})) for each in (plain, padded)]
    assert len(padded.moves) > 3 * len(plain.moves)
    assert len(deals[0].decisions) == len(deals[1].decisions) > 3
    assert 0 < deals[0].accuracy == deals[1].accuracy < 100


def test_forced_moves_and_those_that_can_be_reversed_are_no_decisions():
    session, kinds = habit_game(seed="7"), set()
    for ply, move in enumerate(session.moves):
        view = session.view_at(ply)
        for other in session.game.moves(view) if ply > 9 else ():
            there = apply(view, other)
            is_turning = "??" in there.tops
            backs = () if is_turning or other == "draw" else session.game.moves(there)
            if any(apply(there, back).columns == view.columns for back in backs if back != "draw"):
                kinds.add("reversible")
                assert not session.game.adviser.is_real_choice(view, other)
        if ply > 9 and move != "draw" and len(open_steps(view)) == 1:
            kinds.add("forced")
            assert not session.game.adviser.is_real_choice(view, move)
    assert kinds == {"reversible", "forced"}


def test_under_a_limit_a_draw_is_a_decision_only_past_a_card_that_plays():
    session, found = started("3", "klondike", moves=0, draw=1, scoring="vegas"), set()
    while session.view.stock:
        view = session.view
        plays = any(move[:2] in view.waste[-1:] for move in session.game.moves(view))
        assert session.game.adviser.is_real_choice(view, "draw") == plays
        found.add(plays)
        session.move("draw")
    assert found == {False, True}


@pytest.mark.parametrize("chance", [0.01, 0.99])
def test_a_game_that_is_as_good_as_over_has_no_decisions(chance):
    assert deal_of(judged(habit_game(), chance)).accuracy is None


def test_a_sure_win_that_is_thrown_away_counts_all_the_same():
    assert deal_of(judged(habit_game(), 0.99, {12: 0.6})).accuracy < 10


def test_a_loss_weighs_by_what_there_was_to_lose():
    def accuracy(chance, cost):
        session = habit_game()
        return deal_of(judged(session, chance, {first_decision(session): cost})).accuracy

    assert accuracy(0.8, 0.0) == 100 > accuracy(0.8, 0.1) > accuracy(0.2, 0.1) == accuracy(0.8, 0.4)


@pytest.mark.parametrize("is_resumed", [False, True])
def test_a_blunder_that_is_taken_back_still_counts_in_the_record(is_resumed):
    session = habit_game()
    ply = first_decision(session)
    session = judged(session.branch(ply + 1), 0.5, {ply: 0.2})
    session.aid, before = Aid(), deal_of(session)
    if is_resumed:
        session.reviewed = final(review_totals(session))
        session = load(shelved(session).path)
    session.take_back(ply)
    session.move("draw")
    session = load(shelved(session).path)
    assert session.aid.taken_back == (Mistake(ply, "twin", 0.2, 0.5),)
    assert deal_of(judged(session)).accuracy == 100
    assert accuracy_of([own(session)]) <= before.accuracy < 80


def test_a_hint_takes_the_credit_for_one_decision_but_hides_no_mistake():
    session = habit_game()
    ply, whole = first_decision(session), own(session.copy())
    session.aid = Aid(hints=(ply,))
    assert own(session.copy()) == Decisions(whole.count - 1, 0.0)
    assert own(judged(session, 0.5, {ply: 0.5})) == Decisions(whole.count, 1.0)


def test_the_table_notes_each_hint_and_where_a_spoiler_came():
    table = Controller(session := one_card_from_racko())
    table.ask_hint(50)
    table.act("draw")
    table.assist("spoiler")
    table.act("discard")
    assert load(shelved(session).path).aid == Aid(hints=(0,), spoiled=1)
    assert own(judged(session, 0.5, {1: 0.3})) == Decisions(0, 0.0)


def test_the_trend_runs_across_variants_and_leaves_out_a_deal_played_again():
    for number in range(10):
        shelve_review(str(number), float(number < 5), chance=number / 10, draw=(1, 3)[number % 2])
    shelve_review("0", 0.0)
    [row] = record_page(read_record()).progress
    assert row.cells[0] == "10"
    assert "100 in your last 5 games, up from" in row.verdict.text
    assert list(row.trend) == sorted(row.trend)
    assert "You left 6 games" in row.given_up


def test_the_dearest_habits_come_first_in_points_and_dollars(run, monkeypatch):
    names = {name: Habit(name.title(), "") for name in ("often", "dear", "paid", "cheap")}
    monkeypatch.setattr("solitaires.present.progress.habits_of", lambda game: names)
    often = [Mistake(ply, "often", 0.1) for ply in range(3)]
    shelve_review(
        "1", 1, [*often, Mistake(4, "dear", 0.6), Mistake(5, None, 0.9), Mistake(6, "cheap", 0.05)]
    )
    shelve_review("2", 1, [Mistake(0, "paid", 100), Mistake(1, "[/b]", 30)], scoring="vegas")
    [row] = record_page(read_record()).progress
    assert [(habit.title, habit.times, habit.cost) for habit in row.habits] == [
        ("Dear", "1 time", "60 points"),
        ("Paid", "1 time", "$100"),
        ("Often", "3 times", "30 points"),
    ]
    line = json.loads(run("stats", "--json").stdout.splitlines()[0])
    assert line["habits"][1] == {"habit": "often", "times": 3, "cost": 0.3}
    assert "Your progress at Klondike" in run("stats").stdout
