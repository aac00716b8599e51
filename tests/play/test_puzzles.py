import json
from dataclasses import replace
from datetime import date, timedelta
from random import Random

import pytest
from msgspec import structs

from solitaires.core.errors import InputError
from solitaires.core.jobs import final
from solitaires.core.parts import Cost, Lesson
from solitaires.core.shuffle import Dealer
from solitaires.games import make_game
from solitaires.games.klondike.table import UNSEEN
from solitaires.play.analysis.changes import luck_words
from solitaires.play.controller import Controller
from solitaires.play.deals import Deal
from solitaires.play.history import History
from solitaires.play.puzzles.misplays import Misplay, Position, find_last_misplay
from solitaires.play.puzzles.puzzle import Rated, games_with_puzzles, shipped
from solitaires.play.puzzles.sets import DAILY, MIXED, OWN, Practice, own_blunders
from solitaires.play.puzzles.study import Attempt
from solitaires.play.puzzles.tutor import Tutor
from solitaires.play.session import Session
from solitaires.play.stored.saves import load
from solitaires.present.lesson import lesson_lines
from tests.play.puzzles import (
    BEST,
    PUZZLE,
    before_the_trap,
    missed_win,
    ship_one_puzzle,
    win_on_offer,
)
from tests.play.reviewed_games import racko_deal
from tests.play.saved_games import shelved


def attempt_at(puzzle, history=None):
    history = history or puzzle.history()
    attempt = Attempt(Position.of(history, history.ply, puzzle.key.trap.moves[0]), is_own=False)
    attempt.receive(puzzle.key)
    return attempt


def practice():
    return Practice(lambda write: write())


@pytest.mark.parametrize("game", games_with_puzzles())
def test_a_shipped_puzzle_takes_its_answers_and_refuses_its_trap(game):
    assert all(p.key.answers[-1].worth - p.key.trap.worth >= 0.10 for p in shipped(game))
    for puzzle in shipped(game)[::7]:
        history = puzzle.history()
        for choice in [puzzle.key.trap, *puzzle.key.choices]:
            attempt = attempt_at(puzzle, history)
            attempt.act(*choice.moves)
            assert attempt.was_solved == (choice in puzzle.key.answers), (puzzle.seed, choice)
        attempt.give_up()
        assert len(list(lesson_lines(attempt))) >= 5


@pytest.mark.parametrize(("worth", "is_right"), [(0.63, True), (0.629, False)])
def test_an_answer_within_four_points_is_right(worth, is_right):
    other = Rated(("5C-7",), worth)
    key = structs.replace(PUZZLE.key, choices=(PUZZLE.key.best, other))
    attempt = attempt_at(structs.replace(PUZZLE, key=key))
    attempt.receive(structs.replace(key, trap=Rated(("draw",), 0.1)))
    attempt.act("5c-7")
    assert attempt.is_right == is_right


def test_only_the_first_answer_counts_and_draws_are_none():
    attempt = attempt_at(PUZZLE)
    attempt.act("draw")
    assert (attempt.stage, attempt.was_solved) == ("asking", None)
    with pytest.raises(InputError):
        attempt.act("draw", "KS-1")
    attempt.undo()
    attempt.act("5C-7")
    attempt.start_again()
    attempt.act(*BEST)
    assert (attempt.is_right, attempt.was_solved) == (True, False)


def test_an_answer_waits_for_its_key():
    attempt = Attempt(Position.of(PUZZLE.history(), 41, "5C-7"), is_own=True)
    attempt.act(*BEST)
    assert attempt.stage == "checking"
    attempt.receive(PUZZLE.key)
    assert attempt.was_solved


def test_an_answer_that_the_key_does_not_list_is_worked_out():
    attempt = attempt_at(PUZZLE)
    attempt.receive(structs.replace(PUZZLE.key, choices=(Rated(("5C-7",), 0.5),)))
    attempt.act(*BEST)
    attempt.receive(final(attempt.work()()))
    assert (attempt.is_right, attempt.answer.worth) == (True, pytest.approx(0.67, abs=0.05))


def test_no_move_in_a_puzzle_shows_a_card():
    chance = Random(1)
    for seed in map(str, range(20)):
        history = History(make_game("klondike"), Dealer(seed))
        history.follow(["draw"] * chance.choice([0, 3, 9]))
        attempt = Attempt(Position.of(history, history.ply, "draw"), is_own=True)
        for _ in range(30):
            if attempt.stage == "asking":
                attempt.act(chance.choice(history.game.moves(attempt.view)))
        assert attempt.view.unseen == history.view.unseen


def test_racko_foresees_what_the_rules_do_but_for_the_card_drawn():
    session = racko_deal("novice", "3")
    own = [ply for ply in range(session.ply - 1) if session.mover_at(ply) == 0]
    assert {session.moves[ply][:4] for ply in own} >= {"draw", "take", "keep"}
    for ply in own:
        foreseen = session.game.adviser.foresee(session.view_at(ply), session.moves[ply])
        real = session.view_at(ply + 1)
        assert real.recycled or foreseen == replace(real, drawn=None)


# The sets


def test_an_own_blunder_comes_back_until_it_is_solved():
    shelved(missed_win())
    firsts = []
    for solved in (False, False, True, True):
        sitting = practice()
        sitting.own = own_blunders()
        exercise = sitting.members("racko", "missed-win")[0:1] or sitting.members("racko", OWN)
        firsts.append(exercise[0].source == "own" and not sitting.is_solved(exercise[0]))
        sitting.note(exercise[0], solved)
    assert firsts == [True, True, True, False]


def test_a_deal_that_is_still_open_gives_no_puzzle():
    lost = missed_win()
    shelved(lost)
    [exercise] = own_blunders()
    assert exercise.attempt().position.view == lost.view_at(0)
    shelved(lost.branch(1))
    assert own_blunders() == []


def test_a_game_that_went_on_after_the_list_was_read_is_passed_over():
    entry = shelved(missed_win())
    sitting = practice()
    sitting.own = own_blunders()
    entry.path.write_text(entry.path.read_text("utf-8").replace('"moves": ["take-7"', '"x": ['))
    assert list(sitting.course("racko", OWN)) == []


def test_there_is_one_puzzle_a_day_and_it_comes_first(monkeypatch):
    found = set()
    for days in range(5):
        day = date(2027, 3, 17) + timedelta(days)
        monkeypatch.setattr("solitaires.play.stored.ledger.today", lambda day=day: day)
        sitting = practice()
        [daily] = sitting.members("racko", DAILY)
        assert sitting.members("racko", MIXED)[0].id == daily.id
        sitting.note(daily, True)
        assert practice().members("racko", MIXED)[0].id != daily.id
        found.add(daily.id)
    assert len(found) == 5


def test_two_running_copies_keep_each_others_results():
    one, other = practice(), practice()
    first, second, *_ = one.members("racko", MIXED)
    one.note(first, True)
    other.note(second, False)
    one.note(first, False)  # it is known by now
    assert [practice().tries[e.id].solved for e in (first, second)] == [True, False]


@pytest.mark.parametrize("damage", [b"", b'{"a": {"day": 3', b"[1]", b"\xff\x00", b"[" * 10**5])
def test_a_damaged_file_is_told_of_and_kept(home, damage):
    home.mkdir()
    (home / "puzzles.json").write_bytes(damage)
    sitting = practice()
    assert "puzzles.json" in sitting.fault
    sitting.note(sitting.members("racko", MIXED)[0], True)
    assert [path.read_bytes() for path in home.glob("puzzles-damaged-*")] == [damage]
    assert (practice().fault, len(practice().tries)) == ("", 1)


# At the table


def tutored(session):
    stops = []
    return Tutor(Controller(session), lambda: True, stops.append), stops


def test_the_tutor_stops_a_blunder_before_its_card_is_drawn():
    session = win_on_offer()
    tutor, stops = tutored(session)
    tutor.propose("draw")
    assert (session.ply, session.assists) == (0, {"tutor"})
    assert (stops[0].position.view, stops[0].lesson.better) == (session.view, ("take-5",))
    assert [mistake.ply for mistake in session.aid.taken_back] == [0]
    tutor.play_anyway()
    assert session.moves == ["draw"]


def test_a_blunder_at_an_estimate_above_one_leaves_a_save_that_opens(monkeypatch):
    def blunder_at(position):
        yield Misplay(position, 1.002, 0.5, Lesson(None, ("take-5",), ("draw",)))

    monkeypatch.setattr("solitaires.play.puzzles.tutor.blunder_at", blunder_at)
    session = win_on_offer()
    tutored(session)[0].propose("draw")
    assert load(shelved(session).path).aid.taken_back[0].before == 1


def test_the_tutor_lets_a_good_move_pass_and_leaves_a_bad_one_to_the_rules():
    session = win_on_offer()
    tutor, stops = tutored(session)
    with pytest.raises(InputError, match="no card has been drawn"):
        tutor.propose("discard")
    assert not session.assists
    tutor.propose("take-5")
    assert (session.status, stops, session.assists) == ("won", [], {"tutor"})


def test_the_tutor_keeps_several_moves_one_action():
    session = before_the_trap()
    tutor, stops = tutored(session)
    tutor.propose(*BEST)
    assert (session.moves[41:], session.starts[-1], stops) == (list(BEST), 41, [])


def test_undoing_a_mistake_is_help_once_the_better_move_has_been_shown():
    session, found = win_on_offer(), []
    controller = Controller(session)
    controller.act("take-7")
    controller.undo()
    controller.redo()
    find_last_misplay(controller, found.append)
    assert (found[0].position.ply, found[0].grade, session.assists) == (0, "blunder", set())
    resumed = Controller(load(shelved(session).path))
    resumed.undo()
    assert resumed.session.assists == {"hint"}


def test_the_last_mistake_gives_no_hint_for_the_cards_that_are_still_in_play():
    session, found = before_the_trap(), []
    controller = Controller(session)
    session.ply -= 1
    controller.act("6S-4")
    find_last_misplay(controller, found.append)
    assert (found[0].lesson.played, session.assists) == (("6S-4",), set())
    controller.act("5C-7")
    session.store.judged.add(session.ply - 1)
    session.store.costs[session.ply - 1] = Cost()
    assert session.is_over
    find_last_misplay(controller, found.append)
    assert found[1].position == found[0].position
    assert found[1].lesson.played[1:]


def test_a_card_that_an_automatic_move_turns_is_not_put_down_to_the_player():
    told = []
    for seed in map(str, range(60)):
        session = Session(Deal(make_game("klondike"), seed))
        controller = Controller(session)
        controller.plays_safe_moves = lambda: True
        while UNSEEN in session.view.stock:
            session.move("draw")
        since, before = session.ply, session.view
        controller.act("draw")
        if before.face_down - session.view.face_down == 1:
            told.append(luck_words(session, since, session.ply))
    assert any(" went up, turning " in words for words in told)
    assert all(words.startswith(("A", "2", "then you saw")) for words in told)


# Without the full screen


def test_the_command_prints_puzzles_that_replay(run):
    printed = run("puzzles", "racko", "--json", "--count", 3, "--seed", "a").stdout
    assert printed == run("puzzles", "racko", "--json", "--count", 3, "--seed", "A").stdout
    assert printed != run("puzzles", "racko", "--json", "--count", 3, "--seed", "b").stdout
    for puzzle in map(json.loads, printed.splitlines()):
        history = History(make_game(puzzle["game"], puzzle["options"]), Dealer(puzzle["seed"]))
        history.follow([*puzzle["moves"], *puzzle["answers"][0]["moves"]])
        assert puzzle["answers"][0]["win"] - puzzle["trap"]["win"] >= 0.10
    assert run("puzzles", "--count", 3).exit_code == 2


def test_a_puzzle_in_plain_words(run, monkeypatch):
    ship_one_puzzle(monkeypatch)
    typed = ["nonsense", "5c-7", "to 5d", "5d-4", "sets", "set 2", "set 99"]
    printed = run("puzzles", "klondike", "--plain", stdin="\n".join(typed)).stdout
    wanted = ["Today's puzzle", "Within reach", "No: 'nonsense'", "Not that one."]
    wanted += ["You tried: 5♣ (waste) onto 6♥; ≈10% to win."]
    wanted += ["Right.", "Haste: Taking 5♣", "1. Today's puzzle: missed.", "none yet", "0 of 1"]
    assert [words for words in wanted if words not in printed] == []


def test_the_coach_in_plain_words(run):
    path = shelved(missed_win(moves=3)).path
    [moment, *_] = json.loads(run("review", path, "--json").stdout)["moments"]
    assert (moment["habit"], moment["line"]) == ("missed-win", ["take-5"])
    assert "18" in moment["why"]
    again = run("review", path, "--try-again", stdin="draw\ntake-5\n").stdout
    assert again.index("You played: Swap 23 for 18 (slot 7)") < again.index("Right.")
    cards = " ".join(win_on_offer().deal.cards)
    options = ["--bots", "strong", "--single", "--plain", "--samples", 128, "--cards", cards]
    typed = "mistake\ntutor\ndraw discard\nwhy\nanyway\nmistake\nagain\n"
    before, stop, after = run("play", "racko", *options, stdin=typed).stdout.split("Type anyway")
    assert "no mistake" in before
    assert "A blunder" in before
    assert "drew" not in before + stop
    assert "Better is: Swap 60 for 18 (slot 5)" in stop
    assert "That was a blunder: a win missed." in after
    assert "You played: Leave the 18, draw blind" in after
    assert "that is for a deal that is over" in after
