"""A long library is read once, aside, and its index holds nothing of its own."""

import threading
from datetime import timedelta

import pytest
from msgspec.structs import replace

from solitaires.play.stored import library
from solitaires.play.stored.autosave import new_save_path
from solitaires.play.stored.ledger import Ledger, ledger
from solitaires.play.stored.library import FEW, saves_folder
from solitaires.play.stored.saves import encode, save_of
from tests.play.scored_games import dealt
from tests.tui.driver import running

KEY, COUNT = "klondike,scoring=vegas", FEW + 1
VEGAS = {"klondike": {"scoring": "vegas"}}


def add_saves(numbers):
    save = save_of(dealt("1", scoring="vegas"))
    saves_folder().mkdir(parents=True, exist_ok=True)
    for number in numbers:
        started = save.started - timedelta(days=1, seconds=number)
        copy = replace(save, started=started, shuffles={"0": str(number)})
        new_save_path(copy).write_bytes(encode(copy))


@pytest.fixture(autouse=True)
def reads(monkeypatch):
    """The long library's files, as they are read. Reading waits while `reads.go` is clear."""
    add_saves(range(COUNT))
    reads = type("Reads", (list,), {"go": threading.Event()})()
    old, read = {str(path) for path in saves_folder().iterdir()}, library.save_bytes

    def save_bytes(path):
        if path in old:
            reads.go.wait()
            reads.append(path)
        return read(path)

    monkeypatch.setattr(library, "save_bytes", save_bytes)
    reads.go.set()
    threads = set(threading.enumerate())
    yield reads
    reads.go.set()
    join_readers(threads)


def join_readers(others=()):
    for thread in set(threading.enumerate()).difference(others):
        if "_read_long" in thread.name or "<lambda>" in thread.name:
            thread.join()


def balance_at_a_launch(home):
    fresh = Ledger(home)
    fresh.refresh()
    join_readers()
    return fresh.balances[KEY]


def test_the_index_spares_reading_and_may_be_stale_damaged_or_deleted(home, reads):
    assert (balance_at_a_launch(home), len(reads)) == (-52 * COUNT, COUNT)
    (index,) = home.glob("index*")
    next(saves_folder().iterdir()).unlink()
    add_saves([-1, -2])
    assert (balance_at_a_launch(home), len(reads)) == (-52 * (COUNT + 1), COUNT)
    for spoil in (lambda: index.write_bytes(b"\x93torn"), index.unlink):
        spoil()
        assert balance_at_a_launch(home) == -52 * (COUNT + 1)


async def test_no_key_at_a_table_goes_through_the_library_again(monkeypatch):
    async with running(lambda app: app.play(dealt("2", scoring="vegas")), worker=False) as d:
        await d.until(f"Balance −${52 * (COUNT + 1):,}")
        readings = []
        monkeypatch.setattr(Ledger, "_read", lambda self: readings.append(self) or 0)
        await d.press("n", "?", "escape", "w", "escape", "n", "n")
        await d.until(f"Balance −${52 * (COUNT + 4):,}")
    assert readings == []


@pytest.mark.parametrize("keys", ["5nnn", "l", "y", "d"])
async def test_quitting_does_not_wait_for_a_read(reads, keys):
    reads.go.clear()
    async with running(worker=False, games=VEGAS) as d:
        await d.press(*keys)
        assert keys == "5nnn" or "Reading your games" in d.text
    assert (reads, d.app.writer.trouble) == ([], "")
    reads.go.set()
    ledger().refresh()
    join_readers()
    assert ledger().balances[KEY] == -52 * (COUNT + 4 * (keys == "5nnn"))
