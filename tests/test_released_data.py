"""A data folder as the first release wrote it, and what that release's `stats` said of it."""

import json
import shutil
from pathlib import Path

import pytest

from solitaires.games import GAMES
from solitaires.play.library import read_shelf
from solitaires.play.saves import load, read_save
from solitaires.play.settings import read_settings
from tests.tui.driver import running

RELEASED = Path(__file__).parent / "released"
SAVES = sorted((RELEASED / "version-1" / "saves").glob("*.json"))
UNFINISHED = [path.name for path in SAVES if read_save(path).summary.status == "playing"]


@pytest.fixture(autouse=True)
def released_folder(home):
    shutil.copytree(RELEASED / "version-1", home)


def test_it_has_an_unfinished_game_of_every_kind():
    assert {entry.cover.game for entry in read_shelf("own") if entry.state == "unfinished"} == set(
        GAMES
    )


def test_its_settings_and_layouts_open(run, home):
    settings = read_settings()
    assert (settings.theme, settings.four_colour, settings.bot_pace) == ("light", True, "quick")
    assert (settings.game("racko").players, settings.game("klondike").draw) == (3, 1)
    assert "2 so far" in run("audit", home / "layouts.txt").stdout


def test_its_record_is_the_same(run):
    def lines(text):
        return [json.loads(line) for line in text.splitlines()]

    then = lines((RELEASED / "version-1-stats.jsonl").read_text("utf-8"))
    for old, new in zip(then, lines(run("stats", "--json").stdout), strict=True):
        ceilings = {"expected", "open_wins"} if old["game"] == "klondike" else set()
        for key in {
            "game",
            "games",
            "wins",
            "open",
            "expected",
            "open_wins",
            "reviewed",
        } - ceilings:
            assert new[key] == old[key]


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_every_stored_estimate_opens_and_says_what_it_assumes(path):
    stored, session = read_save(path), load(path)
    name = session.game.ceiling_name or "win"
    found = {ply: figure for (_, ply), figure in session.store.series(name)}
    for ply, (value, *_) in stored.estimates.items():
        assert found[ply].value == value
        assert found[ply].assumes
        if session.game.ceiling_name:
            assert session.headline_at(ply) != found[ply], "a ceiling passes for the real chance"


@pytest.mark.parametrize("name", UNFINISHED)
async def test_each_unfinished_game_plays_on_in_its_own_file(home, name):
    path = home / "saves" / name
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
    kept = {ply for series in after.figures for ply in series.plies}
    assert kept >= set(before.estimates)
    assert len(list(path.parent.iterdir())) == len(SAVES)
