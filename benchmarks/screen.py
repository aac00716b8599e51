"""The real program in a pseudo-terminal: launch, key to repaint, a held key, idling and memory.

python -m benchmarks.screen [--size 140x45]
"""

import argparse
import os
import signal
import sys
import tempfile
from itertools import cycle, islice
from statistics import median, quantiles
from time import perf_counter

from solitaires.games import GAMES
from tests.terminal import PROGRAM, Terminal

BARE_APP = """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self): yield Static("quit")
Bare().run()
"""
# The program as it is, but for a count of keys in its title bar, which ties a frame to its key,
# and a job that keeps the worker busy.
COUNTING_PROGRAM = """
from benchmarks.busy import spin
from solitaires.cli.main import main
from solitaires.play.background.jobs import Job
from solitaires.tui.shell.screen import CanvasScreen
from solitaires.play.background.jobs import Job
from solitaires.tui.shell.screen import CanvasScreen
take_key, draw_title, keys = CanvasScreen.take_key, CanvasScreen._draw_title, []
def counting(self, event):
    if not keys:
        self.program.worker.submit(Job(spin, lambda step: None))
    keys.append(event)
    return take_key(self, event)
def titled(self, bar):
    draw_title(self, bar)
    bar.text(0, 0, f"#{len(keys)}#")
CanvasScreen.take_key, CanvasScreen._draw_title = counting, titled
main()
"""
RIGHT = "\x1b[C"
# For each game, keys that make real moves, round and round.
KEYS = {
    "frustration": [*" " * 20, "n"],
    "chance": [*" " * 30, "n"],
    "clock": [*" " * 30, "n"],
    "klondike-deal": [*" " * 7, "n"],
    "klondike": [*"dd", RIGHT, *"7f6f5fd", *"7163"] * 3 + ["n"],
    "racko": ["d", RIGHT, RIGHT, "3", *" " * 4] * 3 + ["n"],
}


def launch(command, size):
    with Terminal(size) as terminal:
        start = perf_counter()
        terminal.run(command).expect("quit")
        return perf_counter() - start


def report_launches(size, runs):
    """Each launch follows one of the bare app, so that both meet the same load on the machine."""
    commands = {"menu": PROGRAM} | {game: [*PROGRAM, "play", game, "--seed", "5"] for game in GAMES}
    print(f"Launch to the first frame, beside a bare Textual app; medians of {runs}")
    for name, command in commands.items():
        pairs = [
            (launch([sys.executable, "-c", BARE_APP], size), launch(command, size))
            for _ in range(runs + 1)
        ][1:]
        bare, ours = (median(seconds) * 1000 for seconds in zip(*pairs, strict=True))
        ratio = median(second / first for first, second in pairs)
        print(f"  {name:<14}{ours:6.0f} ms{bare:6.0f} ms  {ratio:.2f}x", flush=True)


def time_keys(game, size, presses):
    """Seconds from each key to its frame, and the lag after a key held at 60 repeats a second."""
    with Terminal(size) as terminal:
        terminal.run([sys.executable, "-c", COUNTING_PROGRAM, "play", game, "--seed", "5"])
        terminal.expect("#0#")
        terminal.send("z")
        terminal.read(2)
        keys, delays = cycle(KEYS[game]), []
        for count, key in enumerate(islice(keys, presses), 2):
            terminal.output, start = b"", perf_counter()
            terminal.send(key)
            terminal.expect(f"#{count}#")
            delays.append(perf_counter() - start)
            terminal.read(0.04)
        for key in islice(keys, 120):
            terminal.read(1 / 60)
            terminal.output, start = b"", perf_counter()
            terminal.send(key)
        terminal.expect(f"#{presses + 121}#")
        return delays, perf_counter() - start, terminal.process.memory_info().rss


def idle_share(game, size, seconds=3):
    """The share of a core that the program and its worker use, once the figures are final."""
    # A data folder of its own, with no earlier game to review.
    home = f"SOLITAIRES_HOME={tempfile.mkdtemp(dir=os.environ['SOLITAIRES_HOME'])}"
    with Terminal(size).run(["env", home, *PROGRAM, "play", game, "--seed", "5"]) as terminal:
        terminal.expect("quit")
        while terminal.output:
            terminal.output = b""
            terminal.read(3)

        def used():
            family = [terminal.process, *terminal.process.children()]
            return sum(sum(process.cpu_times()[:2]) for process in family)

        before = used()
        terminal.read(seconds)
        return (used() - before) / seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="80x24")
    parser.add_argument("--launches", type=int, default=21)
    parser.add_argument("--presses", type=int, default=150)
    args = parser.parse_args()
    size = tuple(map(int, args.size.split("x")))
    if args.launches:
        report_launches(size, args.launches)
    if args.presses:
        print(f"Key to repaint with the worker busy, {args.presses} keys at {args.size}")
        print(f"  {'':<14}    median       95%  held lag  idle CPU  memory")
    for game in GAMES if args.presses else ():
        delays, lag, memory = time_keys(game, size, args.presses)
        times = (median(delays), quantiles(delays, n=20)[-1], lag)
        print(
            f"  {game:<14}{''.join(f'{seconds * 1000:7.1f} ms' for seconds in times)}"
            f"{idle_share(game, size):10.1%}{memory / 2**20:5.0f} MB"
        )


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that no child is left behind
    with tempfile.TemporaryDirectory() as home:
        os.environ["SOLITAIRES_HOME"] = home
        main()
