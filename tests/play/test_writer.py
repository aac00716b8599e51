"""Saving, while the data folder is busy or full."""

import threading
from functools import partial

import pytest

from solitaires.core import storage
from solitaires.core.errors import InputError
from solitaires.play.background.writer import Writer
from solitaires.play.stored.saves import load
from tests.tui.driver import playing


def plies(home):
    return [load(path).ply for path in home.glob("saves/*.json")]


async def test_keys_are_taken_while_another_copy_holds_the_lock(home, monkeypatch):
    threads, locked = set(), storage.locked
    monkeypatch.setattr(
        storage, "locked", lambda: threads.add(threading.current_thread()) or locked()
    )
    async with playing("frustration") as table:
        with locked():
            await table.press("space", "space", "space")
            await table.until(lambda: threads)
            assert ("card 3 of 52" in table.text, plies(home)) == (True, [])
        await table.until(lambda: plies(home) == [3])
    assert threading.main_thread() not in threads


async def test_moves_are_saved_once_the_disk_has_room_again(home, disk):
    async with playing("frustration") as table:
        await table.press("space", "space", "n", "space")
        await table.until("No space left on device")
        disk.full = False
        await table.until(lambda: sorted(plies(home)) == [1, 2] and "Not saved" not in table.text)


async def test_leaving_tries_once_more(home, disk):
    async with playing("frustration") as table:
        await table.press("space")
        await table.until("Not saved")
        disk.full = False
    assert plies(home) == [1]


def test_plain_play_says_when_the_last_try_fails_too(run, disk):
    result = run("play", "clock", "--plain", stdin="turn\n")
    assert "could not be saved: cannot write to the data folder (No space" in result.stderr


def test_a_write_that_fails_holds_no_other_back():
    writer, done = Writer(), []
    writer.submit(lambda: 1 / 0)
    writer.submit(lambda: done.append("first"), key="game")
    assert (writer.flush(), done) == (False, ["first"])
    assert "ZeroDivisionError" in writer.close()


def test_lines_typed_on_a_full_disk_arrive_later_and_in_order(home, disk):
    def add(line):
        if not line:
            raise InputError("blank")
        storage.update(home / "log.txt", lambda found: (found or b"") + line)

    writer = Writer()
    assert [writer.write_now(partial(add, line)) for line in (b"a", b"b")] == [False, False]
    with pytest.raises(InputError, match="blank"):
        writer.write_now(partial(add, b""))
    disk.full = False
    assert writer.write_now(partial(add, b"c"))
    assert (writer.close(), (home / "log.txt").read_bytes()) == ("", b"abc")


@pytest.mark.parametrize(("saved", "way_back"), [(0, ["r"]), (1, ["r"]), (1, ["l", "enter"])])
async def test_a_game_is_resumed_with_the_moves_that_wait_for_the_disk(home, disk, saved, way_back):
    disk.full = False
    async with playing("frustration") as table:
        await table.press(*["space"] * saved)
        table.app.writer.flush()
        disk.full = True
        await table.press("space", "space", "escape", *way_back, "space")
        assert f"card {saved + 3} of 52" in table.text
        disk.full = False
    assert plies(home) == [saved + 3]
