"""Saving, while the data folder is busy or full."""

import errno
import os
import threading

import pytest

from solitaires.core.folders import write_atomically
from solitaires.play import autosave
from solitaires.play.autosave import data_lock
from solitaires.play.saves import load
from solitaires.play.writer import Writer
from tests.tui.driver import playing


@pytest.fixture
def disk(monkeypatch):
    """Writing fails while `disk.full` is set."""

    class Disk:
        full = True

    def write(path, data):
        if Disk.full:
            raise OSError(errno.ENOSPC, "No space left on device")
        write_atomically(path, data)

    monkeypatch.setattr(autosave, "write_atomically", write)
    return Disk


def plies(home):
    return [load(path).ply for path in home.glob("saves/*.json")]


async def test_keys_are_taken_while_another_copy_holds_the_lock(home, monkeypatch):
    threads = set()
    monkeypatch.setattr(
        autosave, "data_lock", lambda: threads.add(threading.current_thread()) or data_lock()
    )
    async with playing("frustration") as table:
        with data_lock():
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


def test_a_file_is_flushed_before_it_replaces_the_old_one(tmp_path, monkeypatch):
    path, seen = tmp_path / "game.json", []
    path.write_bytes(b"old")
    monkeypatch.setattr(
        os, "fsync", lambda fd: seen.append((os.fstat(fd).st_size, path.read_bytes()))
    )
    write_atomically(path, b"newer")
    assert (seen, path.read_bytes()) == ([(5, b"old")], b"newer")
