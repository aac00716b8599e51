"""How soon figures appear in a real terminal: the first of a new install, and Klondike's once warm.

python -m benchmarks.klondike_live
"""

import asyncio
import os
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import click

from solitaires.games.klondike.assist import will_finish
from solitaires.games.klondike.hints import first_choice
from tests.terminal import PROGRAM, Terminal
from tests.tui.driver import playing


def cold_start(game):
    """Seconds to the table, and to a first figure, with an empty compile cache."""
    with TemporaryDirectory() as cache, Terminal() as terminal:
        start = perf_counter()
        terminal.run(["env", f"SOLITAIRES_CACHE={cache}", *PROGRAM, "play", game, "--seed", "5"])
        terminal.expect("quit")
        table = perf_counter() - start
        terminal.expect("≈")
        return table, perf_counter() - start


async def waits_in_a_game(seed, draw):
    """Seconds from each move to its chance and split on screen. The worker never sees the hint."""
    waits = []
    async with playing("klondike", seed, draw=draw) as driver:
        controller = driver.screen.controller
        await driver.until(lambda: not controller.jobs.names)
        while not will_finish(view := driver.session.view) and (choice := first_choice(view)):
            for move in choice.moves:
                if move not in driver.session.game.moves(driver.session.view):
                    break  # a safe card went up by itself
                start = perf_counter()
                controller.act(move)
                while not controller.snapshot.change:
                    await asyncio.sleep(0.002)
                await driver.settle()
                waits.append(perf_counter() - start)
                await asyncio.sleep(0.2)
    return waits


@click.command(help=__doc__)
@click.option("--games", default=3)
@click.option("--launches", default=7)
def main(games, launches):
    for game in ("klondike", "racko") if launches else ():
        times = [cold_start(game) for _ in range(launches)]
        table, figure = map(median, zip(*times, strict=True))
        ratios = [second / first for first, second in times]
        print(
            f"{game}, cold: table in {table:.2f} s, a figure in {figure:.2f} s; "
            f"{median(ratios):.2f} times ({min(ratios):.2f} to {max(ratios):.2f})"
        )
    for draw in (3, 1):
        played = (asyncio.run(waits_in_a_game(f"live-{n}", draw)) for n in range(games))
        ms = [1000 * wait for waits in played for wait in waits]
        print(
            f"Draw {draw}, {len(ms)} moves: median {median(ms):.0f} ms, "
            f"95% within {quantiles(ms, n=20)[-1]:.0f} ms, worst {max(ms):.0f} ms"
        )


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["SOLITAIRES_HOME"] = home
        main()
