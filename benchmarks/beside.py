"""This checkout beside another, in interleaved runs: launch, keys and reading a log.

git worktree add ../other COMMIT
python -m benchmarks.beside ../other [--size 140x45] [--games frustration,racko,library]

First play Klondike and RACK-O in each until a figure shows, so that both have compiled.
Each ratio is the median over pairs of runs, with a 95% bootstrap interval. CPU is that of the
screen's process from one key to the next, with its animation, its saving and the worker's news.
"""

import argparse
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from itertools import cycle, islice, pairwise
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from benchmarks.audit import write_log
from benchmarks.screen import KEYS
from solitaires.games import GAMES
from tests.terminal import PROGRAM, Terminal

# The program as it is, but for a count of keys in its title bar, and the CPU time at each key.
COUNTING_PROGRAM = """
import atexit, json, os, time
from solitaires.cli.main import main
from solitaires.tui.app import CanvasScreen
take_key, draw_title, keys = CanvasScreen.take_key, CanvasScreen._draw_title, []
def counting(self, event):
    keys.append(time.process_time())
    return take_key(self, event)
def titled(self, bar):
    draw_title(self, bar)
    bar.text(0, 0, f"#{len(keys)}#")
CanvasScreen.take_key, CanvasScreen._draw_title = counting, titled
atexit.register(lambda: json.dump(keys, open(os.environ["SOLITAIRES_HOME"] + "/cpu", "w")))
main()
"""
DOWN, UP = "\x1b[B", "\x1b[A"
# The screens without a table: the keys that lead there from the menu, and those that are timed.
PLACES = {
    "menu": ([], [DOWN]),
    "library": (["l"], [DOWN] * 9 + [UP] * 9),
    "record": (["y"], [DOWN] * 4 + [UP] * 4),
    "form": ([","], [DOWN]),
    "page": (["1", "w"], [DOWN] * 3 + [UP] * 3),
    "lab": (["x", "\r"], [DOWN] * 5 + [UP] * 5),
    "audit": (["a"], [*"jdqh9c", *"\x7f" * 3]),
}
SAVES = Path(__file__).parents[1] / "tests" / "released" / "version-1" / "saves"
BETWEEN_KEYS = 0.15  # seconds, in which a short animation ends


def enter(checkout, home):
    os.environ.update(PYTHONPATH=str(checkout), SOLITAIRES_HOME=home)


def launch(checkout, size, game):
    command = PROGRAM if game == "menu" else [*PROGRAM, "play", game, "--seed", "5"]
    with tempfile.TemporaryDirectory() as home:
        enter(checkout, home)
        with Terminal(size) as terminal:
            start = perf_counter()
            terminal.run(command, cwd=checkout).expect("quit")
            return [perf_counter() - start]


def keys(checkout, size, game, presses):
    """The medians of the time from a key to its frame, and of the CPU a key."""
    command = [sys.executable, "-c", COUNTING_PROGRAM]
    command += ["play", game, "--seed", "5"] if game in GAMES else []
    way, timed = PLACES.get(game) or ([], KEYS[game])
    with tempfile.TemporaryDirectory() as home:
        enter(checkout, home)
        if game in PLACES:
            shutil.copytree(SAVES, Path(home, "saves"))
        with Terminal(size) as terminal:
            terminal.run(command, cwd=checkout).expect("#0#")
            terminal.send("".join(way))
            terminal.read(4 if game in ("klondike", "racko", "lab") else 1 if way else 0.3)
            delays = []
            for count, key in enumerate(islice(cycle(timed), presses), len(way) + 1):
                terminal.output, start = b"", perf_counter()
                terminal.send(key)
                terminal.expect(f"#{count}#")
                delays.append(perf_counter() - start)
                terminal.read(BETWEEN_KEYS)
            terminal.send("\x11")  # Ctrl+Q
            terminal.exit_status()
        times = json.loads(Path(home, "cpu").read_text())[len(way) :]
    return [median(delays), median(b - a for a, b in pairwise(times))]


def audit(checkout, log):
    enter(checkout, str(log.parent))
    start = perf_counter()
    subprocess.run([*PROGRAM, "audit", log], cwd=checkout, check=True, capture_output=True)
    return [perf_counter() - start]


def compare(name, measure, checkouts, pairs):
    """The first pair only warms the caches, and the order within a pair alternates."""
    rows = []
    for pair in range(pairs + 1):
        found = {place: measure(place) for place in checkouts[:: 1 if pair % 2 else -1]}
        rows.append([found[place] for place in checkouts])
    cells, rng = [], Random(0)
    for column in range(len(rows[0][0])):
        ours, theirs = ([row[side][column] for row in rows[1:]] for side in (0, 1))
        ratios = [a / b for a, b in zip(ours, theirs, strict=True)]
        again = sorted(median(rng.choices(ratios, k=pairs)) for _ in range(1000))
        cells.append(
            f"{1000 * median(ours):6.1f} / {1000 * median(theirs):6.1f} ms "
            f"= {median(ratios):.2f} ({again[25]:.2f}–{again[974]:.2f})"
        )
    print(f"  {name:<14}", *cells, sep="  ", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("--size", default="80x24")
    parser.add_argument("--games", default=",".join([*GAMES, *PLACES]))
    parser.add_argument("--launches", type=int, default=15)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--presses", type=int, default=30)
    parser.add_argument("--audits", type=int, default=7)
    args = parser.parse_args()
    size, games = tuple(map(int, args.size.split("x"))), args.games.split(",")
    checkouts = [Path(__file__).parents[1], args.other.resolve()]
    print(f"Ours / theirs at {args.size}. Launch to the first frame:")
    for game in ["menu", *(game for game in games if game in GAMES)] if args.launches else ():
        compare(game, lambda place, game=game: launch(place, size, game), checkouts, args.launches)
    print("Key to repaint, and CPU a key:")
    for game in games if args.rounds else ():
        compare(
            game, lambda p, game=game: keys(p, size, game, args.presses), checkouts, args.rounds
        )
    print("The audit of a million layouts:")
    for name in ("log.txt", "log.csv") if args.audits else ():
        with tempfile.TemporaryDirectory() as folder:
            write_log(log := Path(folder, name), 1_000_000)
            compare(name, lambda place, log=log: audit(place, log), checkouts, args.audits)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that no child is left behind
    main()
