"""The review's fairness and speed: `python -m benchmarks.review [PART]... [--deals N]`."""

import asyncio
import os
import sys
import time
from collections.abc import Iterator
from functools import partial
from statistics import fmean, median, stdev
from tempfile import TemporaryDirectory

import click

from solitaires.core.jobs import spread
from solitaires.play.controller import Controller
from solitaires.play.session import Session
from tests.play.reviewed_games import klondike_game, racko_deal, reviewed
from tests.tui.driver import running

LEVELS = ("novice", "casual", "strong")
REDUCED_SAMPLES = 60


def _split(level: str, samples: int, number: int) -> tuple[float, ...]:
    deal = reviewed(racko_deal(level, f"review-{number}"), samples)
    return deal.start, deal.luck, deal.errors, deal.result, len(deal.mistakes)


def _mean_and_error(values: tuple[float, ...]) -> tuple[float, float]:
    return fmean(values), stdev(values) / len(values) ** 0.5


def fairness(deals: int | None, samples: int, jobs: int | None) -> Iterator[bool]:
    deals, errors_of = deals or 300, {}
    print(f"{deals:,} deals a bot at {samples} samples; points, ± one standard error")
    for level in LEVELS:
        rows = list(spread(partial(_split, level, samples), range(deals), jobs))
        *shares, (mistakes, _) = map(_mean_and_error, zip(*rows, strict=True))
        figures = dict(zip(("start", "luck", "errors", "result"), shares, strict=True))
        words = (f"{name} {100 * m:5.1f} ± {100 * e:.1f}" for name, (m, e) in figures.items())
        print(f"{level:<7}", *words, f"named mistakes a deal {mistakes:.2f}", sep="  ", flush=True)
        errors_of[level] = figures["errors"]
        yield abs(figures["luck"][0]) <= 3 * figures["luck"][1]
    (novice, one), (strong, other) = errors_of["novice"], errors_of["strong"]
    yield novice - strong > 3 * (one**2 + other**2) ** 0.5


async def screen_times(session: Session) -> tuple[float, float]:
    """From the key, seconds to the graph and to the whole review, with the worker's start."""
    Controller(session).work_out(
        100
    )  # compiled, and with an estimate for the graph as after real play
    async with running(lambda app: app.replay(session)) as driver:
        start = time.perf_counter()
        await driver.press("v")
        assert "Key moments" in driver.text
        drawn = time.perf_counter() - start
        await driver.until(lambda: driver.screen.deal.complete)
        return drawn, time.perf_counter() - start


def speed(deals: int | None, samples: int, jobs: int | None) -> Iterator[bool]:
    kinds = {
        "RACK-O, casual": partial(racko_deal, "casual"),
        "RACK-O, novice, 2 players": partial(racko_deal, "novice", players=2),
        "Klondike, draw 3": klondike_game,
        "Klondike, draw 1": partial(klondike_game, draw=1),
    }
    for name, play in kinds.items():
        sessions, seconds = [play(f"speed-{number}") for number in range(deals or 3)], []
        reviewed(sessions[0], 1)
        for session in sessions:
            start = time.process_time()
            reviewed(session)
            seconds.append(time.process_time() - start)
        drawn, complete = asyncio.run(screen_times(sessions[0]))
        print(
            f"{name:<26} CPU median {median(seconds):.1f} s, most {max(seconds):.1f} s; "
            f"on screen, graph in {1000 * drawn:.0f} ms, complete in {complete:.1f} s"
        )
        yield max(*seconds, complete) <= 5 and drawn <= 0.25


PARTS = {"fairness": fairness, "speed": speed}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--deals", type=int, help="Deals of each kind.")
@click.option("--samples", default=REDUCED_SAMPLES, help="For fairness.")
@click.option("--jobs", type=int, help="Processes for fairness; one a core by default.")
def main(parts: tuple[str, ...], deals: int | None, samples: int, jobs: int | None) -> None:
    with TemporaryDirectory() as home:
        os.environ["SOLITAIRES_HOME"] = home
        met = [ok for part in parts or PARTS for ok in PARTS[part](deals, samples, jobs)]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
