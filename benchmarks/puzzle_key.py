"""From its key to a puzzle on screen, on a new install: `python -m benchmarks.puzzle_key`."""

import os
import time
from statistics import median
from tempfile import TemporaryDirectory

import click

from solitaires.games import GAMES
from solitaires.play.puzzles.puzzle import games_with_puzzles
from tests.terminal import PROGRAM, Terminal


def seconds_to_a_puzzle(game: str) -> tuple[float, float]:
    """By the clock, and of the program's CPU. It has no data folder and no compiled kernel."""
    with TemporaryDirectory() as folder, Terminal() as terminal:
        os.environ.update(SOLITAIRES_HOME=f"{folder}/home", SOLITAIRES_CACHE=f"{folder}/cache")
        terminal.run(PROGRAM).expect("Puzzles")
        terminal.send("j" * list(GAMES).index(game))
        terminal.read(0.3)
        start, cpu = time.perf_counter(), sum(terminal.process.cpu_times()[:2])
        terminal.send("p")
        terminal.expect("Find the best move")
        taken = time.perf_counter() - start, sum(terminal.process.cpu_times()[:2]) - cpu
        for child in terminal.process.children():  # it may have begun to compile
            child.kill()
        return taken


@click.command()
@click.option("--runs", default=9)
def main(runs: int) -> None:
    for game in games_with_puzzles():
        wall, cpu = zip(*(seconds_to_a_puzzle(game) for _ in range(runs)), strict=True)
        print(
            f"{game}: median {median(wall):.2f} s, most {max(wall):.2f} s; CPU {median(cpu):.2f} s"
        )


if __name__ == "__main__":
    main()
