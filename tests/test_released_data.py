"""Data folders as each release wrote them, and what that release's `stats` said of them."""

import json
import shutil
from datetime import date
from pathlib import Path

import pytest

from solitaires.games import GAMES, make_game
from solitaires.lab.logbooks import RESULT_FORMS
from solitaires.play.settings import read_settings
from solitaires.play.stored.ledger import DailyResults
from solitaires.play.stored.library import read_shelf
from solitaires.play.stored.saves import load, read_save
from tests.play.saved_games import Saving
from tests.play.scored_games import at_table
from tests.tui.driver import running

RELEASED = Path(__file__).parent / "released"
SAVES = sorted(RELEASED.glob("*/saves/*.json"))
UNFINISHED = [path for path in SAVES if read_save(path).summary.status == "playing"]


@pytest.fixture
def first(home):
    shutil.copytree(RELEASED / "version-1", home)


@pytest.fixture
def second(home):
    shutil.copytree(RELEASED / "version-2", home)


def test_it_has_an_unfinished_game_of_every_kind(first):
    assert {entry.header.game for entry in read_shelf("own") if entry.state == "unfinished"} == set(
        GAMES
    )


def test_its_settings_and_layouts_open(first, run, home):
    settings = read_settings()
    assert (settings.theme, settings.four_colour, settings.bot_pace) == ("light", True, "quick")
    assert (settings.game("racko").players, settings.game("klondike").draw) == (3, 1)
    assert "2 so far" in run("audit", home / "layouts.txt").stdout


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize("is_rewritten", [False, True])
@pytest.mark.parametrize("version", [1, 2])
def test_its_record_is_the_same(run, home, version, is_rewritten):
    shutil.copytree(RELEASED / f"version-{version}", home)
    for entry in read_shelf("own") if is_rewritten else ():
        Saving(load(entry.path), entry.path).write()
    then = lines((RELEASED / f"version-{version}-stats.jsonl").read_text("utf-8"))
    for old, new in zip(then, lines(run("stats", "--json").stdout), strict=True):
        if luck := old.pop("luck", None):
            old |= {"expected": luck["expected"], "open_wins": luck["open_wins"]}
        elif old["game"] == "klondike":  # by the ceiling
            del old["expected"], old["open_wins"]
        if version == 1:
            kept = ("game", "games", "wins", "open", "expected", "open_wins", "best_streak")
            old = {key: old[key] for key in kept if key in old}
        assert new.pop("rarest") == old.pop("rarest", None) or version == 1
        assert {key: new[key] for key in old} == pytest.approx(old, abs=1e-4)


def test_its_win_survives_an_undo_though_the_deal_was_restarted(second, run):
    (won,) = (e for e in read_shelf("own") if (e.header.game, e.state) == ("klondike", "won"))
    with at_table(load(won.path), won.path) as table:
        table.undo()
    line = next(line for line in lines(run("stats", "--json").stdout) if line["key"] == "klondike")
    assert (line["wins"], line["best_score"], line["best_time"]) == (1, 555, 3)


async def test_its_daily_streak_typed_results_and_typed_game_open(second):
    assert DailyResults(make_game("clock")).streak(date(2026, 12, 30)) == 1
    spanish = RESULT_FORMS["Chance"].logbook(make_game("chance", {"deck": "spanish40"}))
    assert "won" in spanish.entries()[-1].text
    assert "9" in RESULT_FORMS["Frustration"].logbook(make_game("frustration")).entries()[-1].text
    async with running(worker=False) as d:
        await d.press("h")
        assert d.session.view.waste == ("9S", "7S", "TH")


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_stored_estimates_open_but_klondikes_are_worked_out_again(path):
    stored, session = json.loads(path.read_bytes()), load(path)
    rows = stored.get("estimates") or next(iter(stored.get("figures", [])), {}).get("plies", {})
    found = {str(ply): f for (_, ply), f in session.store.series("win") if hasattr(f, "samples")}
    values = {} if session.game.name == "klondike" else {ply: row[0] for ply, row in rows.items()}
    assert {ply: figure.value for ply, figure in found.items()} == values
    assert all(figure.assumes for figure in found.values())


@pytest.mark.parametrize("source", UNFINISHED, ids=lambda path: path.stem)
async def test_each_unfinished_game_plays_on_in_its_own_file(home, source):
    path = shutil.copytree(source.parents[1], home) / "saves" / source.name
    before, session = read_save(path), load(path)
    async with running(lambda app: app.play(session, path), worker=False) as table:
        move = session.game.moves(session.mover_view)[0]
        table.screen.controller.act(move)
    after = read_save(path)
    assert after.moves[: before.ply + 1] == [*before.moves[: before.ply], move]
    assert (after.labels, after.started, after.assists) == (
        before.labels,
        before.started,
        before.assists,
    )
    kept = [{ply for series in save.figures for ply in series.plies} for save in (before, after)]
    assert kept[0] <= kept[1]
    assert len(list(path.parent.iterdir())) == len(list(source.parent.iterdir()))
