"""How soon the live figures arrive, in CPU time, and how long the first compilation takes.

python -m benchmarks.klondike_live
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

import click
import psutil

from solitaires.core.jobs import final
from solitaires.core.shuffle import Dealer
from solitaires.games.klondike.advice.spoilers import verdict
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.rules import after
from solitaires.games.klondike.table import State

GAME = Klondike()


def use_every_kernel() -> None:
    state = after(GAME.start(Dealer("1")), ["draw"] * 8)
    final(GAME.adviser.hints(state.view(), samples=1))
    final(verdict(state))


def compile_seconds() -> float:
    code = "from benchmarks.klondike_live import *; use_every_kernel(); print(process_time())"
    with TemporaryDirectory() as empty:
        environment = os.environ | {"SOLITAIRES_CACHE": empty}
        return float(subprocess.check_output([sys.executable, "-c", code], env=environment))


def timed(steps: Iterator[Any]) -> list[tuple[float, Any]]:
    start = process_time()
    return [((process_time() - start) * 1000, step) for step in steps]


def positions(seed: str) -> Iterator[State]:
    """Every sixth position of a game that follows the hint."""
    state = GAME.start(Dealer(seed))
    while GAME.has_slow_figures(state.view()):
        yield state
        for _ in range(6):
            if hint := next(GAME.adviser.hints(state.view())):
                state = after(state, hint[0].moves)


@click.command(help=__doc__)
@click.option("--games", default=3)
@click.option("--compile/--no-compile", "compiles", default=True)
def main(games: int, compiles: bool) -> None:
    use_every_kernel()
    times: dict[str, list[float]] = {}
    memory = 0

    def note(name: str, *ms: float) -> None:
        times.setdefault(name, []).extend(ms)

    for game in range(games):
        for index, state in enumerate(positions(f"live-{game}")):
            figures, hints = (
                timed(GAME.slow_figures(state.view())),
                timed(GAME.adviser.hints(state.view())),
            )
            note("first figure", figures[0][0])
            note("last figure", figures[-1][0])
            if not index:
                close = (ms for ms, step in figures if step["winnable"].margin <= 0.05)
                note("±5 points at the opening", next(close))
            note("hint", hints[0][0])
            for steps in (figures, hints, timed(verdict(state))):
                note("between two yields", *(b - a for (a, _), (b, _) in pairwise(steps)))
            memory = max(memory, psutil.Process().memory_info().rss)
    for name, values in times.items():
        print(f"{name:26} median {median(values):7,.0f} ms, worst {max(values):7,.0f} ms")
    print(f"memory {memory / 2**20:.0f} MB")
    if compiles:
        print(f"first compilation {compile_seconds():.1f} s")


if __name__ == "__main__":
    main()
