"""What has happened is written down once: no later play, clock or wording changes it."""

import json
import random
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from solitaires.core.errors import InputError
from solitaires.games import make_game
from solitaires.games.klondike.assist import will_finish
from solitaires.games.klondike.game import Klondike
from solitaires.play.analysis.record import read_record
from solitaires.play.deals import daily_deal
from solitaires.play.results import Losses, Run
from solitaires.play.session import Session
from solitaires.play.stored import edits as library_edits
from solitaires.play.stored import ledger as daily
from solitaires.play.stored.autosave import store_save
from solitaires.play.stored.ledger import DAY, DailyResults, ledger
from solitaires.play.stored.library import read_shelf
from solitaires.play.stored.saves import load, read_save
from solitaires.present.score import balance_line
from tests.play.saved_games import LOSS, saved, shelved, started
from tests.play.scored_games import TWO_UP, WINNING, at_table, dealt, resumed
from tests.tui.driver import playing, running

STUCK = ["draw"] * 8  # of seed 267


@pytest.fixture
def clock(monkeypatch):
    """The computer's clock, which is `clock.now` until that is set again."""
    clock = SimpleNamespace(now=datetime(2027, 3, 17, 12, tzinfo=UTC))

    def now(zone):
        clock.now += timedelta(seconds=1)
        return clock.now

    for module in ("session", "stored.saves"):
        stand_in = type("datetime", (datetime,), {"now": staticmethod(now)})
        monkeypatch.setattr(f"solitaires.play.{module}.datetime", stand_in)
    return clock


def own_line():
    return read_record().variants[0]


def test_a_win_stays_with_its_bests_and_its_time(wait):
    with at_table(dealt("1")) as table:
        table.act(*WINNING[:-1])
        wait(70)
        table.act(WINNING[-1])
        table.undo()  # before the win has reached the disk
    won = (1, (own_line().bests.score, 70, len(WINNING)), 70)
    for step in ("redo", "undo", "undo", "redo", "redo"):
        with resumed(table) as table:
            wait(100)
            getattr(table, step)()
        (line,) = read_record().variants
        assert (line.count("won"), line.bests, line.win_times[0]) == won


def test_stats_give_the_average_time_of_a_win_and_the_time_of_all_games(run, wait):
    for seed, moves, seconds in (("1", WINNING, 200), ("267", STUCK, 45)):
        with at_table(dealt(seed)) as table:
            table.act(moves[0])
            wait(seconds)
            table.act(*moves[1:])
    line = json.loads(run("stats", "--json").stdout)
    assert (line["average_time"], line["total_time"], "luck" in line) == (200, 245, False)
    assert "Average win 3:20 · total time 4:05" in " ".join(run("stats").stdout.split())


def test_a_stuck_game_is_lost_everywhere_and_stays_so_after_an_undo(run):
    with at_table(dealt("267")) as table:
        for move in STUCK:
            table.act(move)
    assert json.loads(run("saves", "--json", "--filter", "own").stdout)["status"] == "lost"
    told = run("play", "--resume", table.autosave.path, "--plain", "--samples", 1, stdin="").stdout
    assert "Lost. Type new" in told
    with resumed(table) as table:
        table.undo()
    assert table.session.status == "playing"
    assert [played.result.status for played in own_line().played] == ["lost"]


@pytest.mark.parametrize("help", ["hint", "spoiler"])
def test_help_in_a_game_that_is_sure_to_come_out_costs_no_win(help):
    with at_table(dealt("1")) as table:
        for move in WINNING:
            if will_finish(table.session.view):
                table.assist(help)
            table.act(move)
    assert table.session.assists == {help}
    assert [(line.assisted, line.games, line.count("won")) for line in read_record().variants] == [
        (False, 1, 1)
    ]


@pytest.mark.parametrize("again", ["restart", "the same seed"])
def test_setting_the_clock_back_does_not_change_which_game_was_first(clock, again):
    with at_table(dealt("5", scoring="vegas")) as first:
        pass
    clock.now -= timedelta(hours=1)
    session = first.session.branch(0) if again == "restart" else dealt("5", scoring="vegas")
    with at_table(session) as table:
        table.act(*TWO_UP)
    with resumed(first) as first:
        first.act(*TWO_UP)
    assert own_line().balance == -52
    assert balance_line(first.session).startswith("Balance −$52 · frozen")


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be set")
@pytest.mark.parametrize("version", [2, 3])
def test_a_daily_deal_keeps_its_day_on_a_journey(monkeypatch, request, version):
    game, last = make_game("clock"), datetime(2027, 1, 9).date()
    for day in (last - 2 * DAY, last - DAY, last):
        session = Session(daily_deal(game, day))
        session.move(game.moves(session.view)[0])
        session.started = datetime.fromisoformat(f"{day}T20:30-05:00")
        session.day = day if version == 3 else None
        path = shelved(session).path
        store_save(path, replace(read_save(path), version=version))
    request.addfinalizer(time.tzset)
    for zone, today in (("GMT0", last + DAY), ("JST-9", last + DAY), ("HST10", last - DAY)):
        with monkeypatch.context() as journey:
            journey.setenv("TZ", zone)
            time.tzset()
            journey.setattr(daily, "today", lambda today=today: today)
            assert DailyResults(game).present_streak == 3


def test_rewording_a_variant_changes_nothing(monkeypatch):
    for seed, words in (("5", "Vegas, draw 1"), ("6", "Vegas, turn 1")):
        monkeypatch.setattr(Klondike, "variant", words)
        with at_table(dealt(seed, scoring="vegas", draw=1)) as table:
            pass
    (line,) = read_record().variants
    assert (line.played[0].entry.game, line.games, line.balance) == (
        "Klondike, Vegas, turn 1",
        2,
        -104,
    )
    assert balance_line(table.session) == "Balance −$104"


def test_a_long_run_is_counted_without_listing_its_games(run):
    path = saved(LOSS).path
    store_save(path, replace(read_save(path), run=Run("x", (Losses(10**7),))))
    line = json.loads(run("stats", "--json").stdout)
    assert (line["games"], line["drought"], line["verdict"]) == (
        10**7 + 1,
        10**7 + 1,
        "very unlucky",
    )
    assert len(own_line().played) == 2


def test_playing_on_from_the_middle_of_a_game_shows_no_time(wait):
    with at_table(dealt("1")) as table:
        table.act(*WINNING[:50])
        wait(60)
    assert [table.session.branch(ply).stopwatch.seconds for ply in (35, 50)] == [None, 60]


async def test_the_table_promises_nothing_and_says_when_a_review_comes():
    async with playing("klondike", "267", worker=False) as d:
        await d.press("v")
        assert "v reviews a game once it is over" in d.text
        await d.press(*"d" * 8)
        assert "whether this deal could have been won" in d.text
    async with running(worker=False) as d:
        await d.press("l", "enter", "u")
        assert (d.session.ply, d.session.status) == (7, "playing")


def past():
    """By game, each unaided result; and by variant, what can only grow."""
    lines = [line for line in read_record().variants if not line.assisted]
    results = {
        played.header.started: (s.status, s.score, s.seconds, s.moves, played.header.stake)
        for line in lines
        for played in line.played
        if (s := played.result).status != "playing"
    }
    stakes = {
        entry.header.started: entry.header.stake
        for entry in read_shelf("own") + read_shelf("deleted")
        if entry.header.stake and entry.header.stake.closed
    }
    counts = {
        line.game.key: (line.games, line.count("won"), line.streak(won=True)[1]) for line in lines
    }
    money = {line.game.key: line.balance for line in lines if line.balance is not None}
    assert money == {key: ledger().balances[key] for key in money}
    return results, stakes, counts, money


@pytest.mark.parametrize("seed", range(6))
def test_no_undo_restart_deletion_or_clock_takes_back_what_has_happened(clock, wait, seed):
    rng = random.Random(seed)
    scripts = {"1": WINNING, "267": STUCK, "5": [*TWO_UP, "draw"], "6": ["draw"] * 3}
    scoring = rng.choice(["standard", "vegas"]) if seed > 1 else ["standard", "vegas"][seed]
    before = past()

    def play(table):
        script, ply = scripts.get(table.session.deal.seed, ["turn"] * 52), table.session.ply
        table.act(*script[ply : rng.choice([ply + 1, -1, None, None])])

    for _ in range(40):
        entries = sorted(read_shelf("own"), key=lambda entry: entry.header.order)
        step = rng.choice(["deal", "resume", "resume", "restart", "delete"]) if entries else "deal"
        clock.now += timedelta(hours=rng.uniform(-50, 50))
        if step == "delete":
            library_edits.delete(rng.choice(entries))
        else:
            path = None if step == "deal" else rng.choice(entries).path
            if path is None:
                session = dealt(rng.choice([*scripts]), scoring=scoring)
                session = rng.choice([session, started(rng.choice("12359"), moves=0)])
            else:
                session = load(path)
            if step == "restart":
                session, path = session.branch(rng.randint(0, session.ply)), None
            with at_table(session, path) as table:
                for action in rng.choices([play, play, type(table).undo, type(table).redo], k=3):
                    wait(rng.randrange(100))
                    with suppress(InputError):
                        action(table)
        results, stakes, counts, money = now = past()
        assert before[0].items() <= results.items()
        assert before[1].items() <= stakes.items()
        for key, old in before[2].items():
            assert all(new >= then for new, then in zip(counts[key], old, strict=True))
        if step in ("restart", "delete"):
            assert money == before[3]
        before = now
    assert results
