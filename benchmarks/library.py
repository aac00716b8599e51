"""The menu, library, record and table with many saves: `python -m benchmarks.library`."""

import asyncio
import gc
import os
import random
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta
from statistics import median
from tempfile import TemporaryDirectory

import click
from msgspec.structs import replace

from solitaires.core.figures import Estimate
from solitaires.games import make_game
from solitaires.play.deals import Deal
from solitaires.play.results import Decisions, Mistake, Reviewed
from solitaires.play.session import Session
from solitaires.play.stored.autosave import new_save_path
from solitaires.play.stored.ledger import ledger
from solitaires.play.stored.library import FEW, saves_folder
from solitaires.play.stored.saves import encode, save_of
from tests.play.saved_games import Saving, play_out
from tests.play.scored_games import dealt
from tests.tui.driver import running

# How many of a hundred saves are of each game. A RACK-O match is the longest kind of save.
_MIX = {
    "frustration": 50,
    "clock": 10,
    "chance": 10,
    "klondike-deal": 5,
    "klondike": 15,
    "racko": 10,
}
_PATTERNS = 4  # games really played of each kind; the others are copies under other decks


def played(name: str, seed: str) -> Session:
    """A whole game, with an estimate at every position if its odds are estimated."""
    session = Session(Deal(make_game(name), seed))
    play_out(session)
    rng = random.Random(seed)
    if name == "klondike":
        while len(session.moves) < 120:
            session.move(rng.choice(session.game.moves(session.view)))
    if session.game.adviser:
        for ply in range(len(session.states)):
            session.remember(ply, 0, {"win": Estimate.of_share(rng.randrange(2000), 2000)})
        session.saved_chances[0] = 0.4
        costly = (Mistake(10, None, 0.1, 0.4),) * 2
        session.reviewed = Reviewed(1, 20, 2, 0.0, 0.2, costly, Decisions(20, rng.random()))
    return session


def fill(count: int) -> None:
    patterns = {name: [save_of(played(name, str(n))) for n in range(_PATTERNS)] for name in _MIX}
    rng, now = random.Random(0), datetime.now(UTC)
    saves_folder().mkdir(parents=True, exist_ok=True)
    for number, name in enumerate(rng.choices(list(_MIX), list(_MIX.values()), k=count)):
        save, moment = rng.choice(patterns[name]), now - timedelta(minutes=20 * number)
        deck = save.shuffles["0"].split()
        shuffles = save.shuffles | {"0": " ".join(rng.sample(deck, len(deck)))}
        save = replace(save, started=moment, updated=moment, shuffles=shuffles)
        new_save_path(save).write_bytes(encode(save))


async def opening_times() -> tuple[float, float, float]:
    """Seconds to the menu's first frame, then from a key to the library's and the record's."""
    gc.collect()  # a real launch has no garbage from an earlier one
    start = time.perf_counter()
    async with running(worker=False) as driver:
        times = [time.perf_counter() - start]
        for key, words in (("l", "1 of "), ("y", "Streak")):
            start = time.perf_counter()
            await driver.press(key)
            await driver.until(words)
            times.append(time.perf_counter() - start)
            await driver.press("escape")
    return times[0], times[1], times[2]


def typical_times(repeats: int) -> list[float]:
    runs = [asyncio.run(opening_times()) for _ in range(repeats)]
    return [median(column) for column in zip(*runs, strict=True)]


async def at_a_table(waits: bool) -> None:
    """A Vegas table's `n n n q`, at once or after the balance has come."""
    start, opened = time.perf_counter(), []
    session = dealt(os.urandom(6).hex(), scoring="vegas")
    async with running(lambda app: app.play(session), worker=False) as driver:
        if waits:
            await driver.until("Balance", seconds=600)
            print(f"balance after {time.perf_counter() - start:.2f} s", end=", ")
            await driver.until(lambda: any(saves_folder().parent.glob("index*")))
            sys.addaudithook(lambda event, details: event == "open" and opened.append(details[0]))
        await driver.press("n", "?", "escape", "w", "escape", "n", "n")
        if waits:
            await driver.until("Balance")
            files = {str(path) for path in opened if str(path).endswith(".json")}
            print(f"7 keys opened {len(files)} saves", end=", ")
        else:
            print("read" if ledger().is_read else "still reading", end=", ")
        print(time.time(), flush=True)


def table_times() -> None:
    """Each launch is a process of its own, so that the time to quit is all there."""
    for title, waits in (
        ("no index, at once", False),
        ("no index", True),
        ("with the index", True),
    ):
        code = f"import asyncio, benchmarks.library as b; asyncio.run(b.at_a_table({waits}))"
        told = subprocess.run(
            [sys.executable, "-c", code], capture_output=True, text=True, check=True
        )
        words, _, left = told.stdout.rpartition(", ")
        print(f"a Vegas table, {title}: {words}, quit in {time.time() - float(left):.2f} s")


def save_time(name: str) -> float:
    autosave = Saving(played(name, "0"))
    times = []
    for _ in range(50):
        start = time.perf_counter()
        autosave.write()
        times.append(time.perf_counter() - start)
    return median(times)


@click.command()
@click.option("--saves", default=10_000, help="How many saves to make.")
def main(saves: int) -> None:
    with TemporaryDirectory() as few, TemporaryDirectory() as many:
        timings = []
        for folder, count in ((few, 50), (many, saves)):
            os.environ["SOLITAIRES_HOME"] = folder
            fill(count)
            if count > FEW:
                table_times()
            timings.append(typical_times(5 if count <= 10_000 else 1))
            menu, library, record = (f"{1000 * seconds:,.0f} ms" for seconds in timings[-1])
            print(f"{count:>7,} saves: menu {menu}, library {library}, record {record}")
        for name in ("frustration", "klondike", "racko"):
            print(f"saving a whole game of {name}: {1000 * save_time(name):.1f} ms")
    (usual_menu, _, _), (menu, library, record) = timings
    sys.exit(menu > 1.1 * usual_menu + 0.015 or max(library, record) > saves / 10_000)


if __name__ == "__main__":
    main()
