"""The clock, the bests in the record, and the Vegas balance."""

import json
import shutil

import pytest

from solitaires.play.analysis.record import read_record
from solitaires.play.stored.edits import delete, import_saves, mark_spoiled
from solitaires.play.stored.library import notable_folder, read_shelf, saves_folder
from solitaires.play.stored.saves import load, read_save
from solitaires.present.score import balance_line, time_text
from tests.play.scored_games import TWO_UP, WINNING, at_table, dealt, resumed


def test_time_in_words():
    assert [time_text(s) for s in (0, 59.9, 372, 3972)] == ["0:00", "0:59", "6:12", "1:06:12"]


def test_the_clock_runs_from_the_first_move_while_the_player_is_there(wait):
    with at_table(dealt("5")) as table:
        wait(100)
        table.act("draw")
        wait(7)
        table.set_at_table(False)
        wait(100)
        table.set_at_table(True)
        wait(2)
        table.undo()
        wait(1)
    wait(100)
    with resumed(table) as table:
        wait(5)
        table.act("AC-F")
    assert read_save(table.autosave.path).seconds == 15


def test_leaving_an_idle_table_forks_no_game(wait):
    with at_table(dealt("5")) as idle:
        idle.act("draw")
        idle.autosave.writer.flush()
        with resumed(idle) as busy:
            busy.act("draw")
        wait(9)
    assert [entry.header.ply for entry in read_shelf("own")] == [2]


def test_undo_restores_the_score():
    with at_table(dealt("5")) as table:
        scores = []
        for step in (lambda: table.act(*TWO_UP), table.undo, table.redo):
            step()
            scores.append(table.session.score)
    assert scores == [30, 0, 30]


def win(table, wait, seconds):
    table.act(WINNING[0])
    wait(seconds)
    table.act(*WINNING[1:])
    wait(1000)  # the clock has stopped


def bests():
    return {line.assisted: tuple(line.bests) for line in read_record().variants}


def test_a_win_sets_the_bests_and_a_replayed_deal_cannot_beat_them(run, wait):
    with at_table(dealt("1")) as table:
        win(table, wait, 372)
    with at_table(dealt("1")) as again:
        win(again, wait, 40)
    score, moves = table.session.score, len(WINNING)
    assert bests() == {False: (score, 372, moves), True: (None, None, None)}
    assert f"Best score {score} · best time 6:12 · fewest moves {moves}" in run("stats").stdout
    line = json.loads(run("stats", "--json").stdout.splitlines()[0])
    assert (line["best_score"], line["best_time"], line["fewest_moves"]) == (score, 372, moves)


def test_a_helped_game_counts_as_it_stood_before_the_help(wait):
    with at_table(dealt("1")) as table:
        table.act(*WINNING[:9])
        table.assist("hint")
        table.act(*WINNING[9:])
    assert bests()[False] == (5, None, None)


def test_a_game_that_went_on_after_its_deal_was_explored_sets_no_best():
    with at_table(dealt("1")) as first:
        first.act(WINNING[0])
    with at_table(first.session.branch(0)) as second:
        second.act(*WINNING)
    with resumed(first) as first:
        first.act(*WINNING[1:])
    assert bests()[False] == (0, None, None)


def test_a_save_without_a_time_never_gets_one(wait):
    saves_folder().mkdir(parents=True)
    path = saves_folder() / "old.json"
    shutil.copy(notable_folder() / "klondike-win.json", path)
    assert bests() == {False: (None, None, len(WINNING))}
    with at_table(load(path), path) as table:
        table.undo()
        wait(3)
        table.redo()
    assert bests()[False][1:] == (None, len(WINNING))


def test_playing_without_a_score_keeps_the_same_line_of_the_record():
    for seed, scoring in (("1", "standard"), ("5", "none")):
        with at_table(dealt(seed, scoring=scoring)) as table:
            table.act(*(TWO_UP if seed == "5" else ["draw"]))
    (line,) = read_record().variants
    assert (len(line.played), line.bests.score) == (2, 0)


def vegas(seed="5", **options):
    return at_table(dealt(seed, scoring="vegas", **options))


def balances():
    return {line.game.variant: line.balance for line in read_record().variants}


def test_every_deal_is_paid_for_even_if_skipped_or_deleted(run):
    with vegas() as table:
        table.act(*TWO_UP)
    with vegas("6"), vegas("7", draw=1):
        pass
    for entry in read_shelf("own"):
        delete(entry)
    assert balances() == {"Vegas": -94, "Vegas, draw 1": -52}
    assert balance_line(table.session) == "Balance −$94"
    assert "Balance −$94 · best score −$42" in run("stats").stdout


def test_a_hint_leaves_the_deal_in_play():
    with vegas() as table:
        table.assist("hint")
        table.act("AC-F")
        table.act("2C-F")
    assert balances() == {"Vegas": -42}


@pytest.mark.parametrize("peek", ["undo", "spoiler", "library"])
def test_seeing_ahead_freezes_the_deal(peek):
    with vegas() as table:
        table.act("AC-F")
        if peek == "undo":
            table.act("draw")
            table.undo()
        elif peek == "spoiler":
            table.assist("spoiler")
    if peek == "library":
        mark_spoiled(table.session)
    with resumed(table) as table:
        table.act("2C-F")
    assert (table.session.score, balances()) == (-42, {"Vegas": -47})
    assert "−$47 · frozen" in balance_line(table.session)


def test_a_deal_counts_once_and_a_chosen_or_imported_one_never(tmp_path):
    with vegas() as first:
        first.act("AC-F")
    for session in (first.session.branch(0), dealt("5", scoring="vegas")):
        with at_table(session) as again:
            again.act(*TWO_UP)
        assert balance_line(session) == "Balance −$47 · this deal is only practice"
    with vegas("6", known=True) as chosen:
        chosen.act("draw")
    with vegas("7") as other:
        pass
    import_saves([other.autosave.path.rename(tmp_path / "gift.json")])
    assert balances() == {"Vegas": -47}
    assert balance_line(first.session).startswith("Balance −$47 · frozen")


def test_plain_play_says_the_score_and_the_balance(run):
    with vegas("6"):
        pass
    flags = ("--scoring", "vegas", "--seed", 5, "--plain", "--samples", 1)
    lines = run("play", "klondike", *flags, stdin="AC-F\npause\n").stdout.splitlines()
    assert "This deal −$47 · 1 move" in lines
    assert "Balance −$52 · this deal is only practice" in lines
    assert "This is pass 1 of 3 through the stock." in lines
    assert lines[-1].startswith("Paused")
