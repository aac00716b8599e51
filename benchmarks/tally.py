"""The tally's false alarms, power and speed: `python -m benchmarks.tally [PART]... [--classes N]`.

A class draws its games from a stock of fairly shuffled ones, which is quicker than dealing each
afresh. The stock's own small error can only add to the alarms.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import click
from msgspec.structs import replace

from benchmarks.audit import measured
from benchmarks.library import played
from solitaires.core.figures import wilson
from solitaires.core.game import AnyGame
from solitaires.core.shuffle import shuffled
from solitaires.games import GAMES, make_game
from solitaires.play.saves import encode, save_of
from tests.lab import classes
from tests.lab.classes import LAWFUL, fixed, hiding, judged, until_a_win, until_three_losses

_STOCK = 300_000  # games of each kind
_SAVES, _SECONDS = 10_000, 5
_PUPILS = 25

Pupil = Callable[..., Any]
_FAIR: dict[str, tuple[Sequence[str], Pupil]] = {
    "frustration, 1 game each": (["frustration"], fixed(1)),
    "frustration, 20 each": (["frustration"], fixed(20)),
    "frustration, each until a win": (["frustration"], until_a_win),
    "chance, 20 each": (["chance"], fixed(20)),
    "chance, each until 3 losses running": (["chance"], until_three_losses),
    "clock, 20 each": (["clock"], fixed(20)),
    "layouts, 20 each": (["klondike-deal"], fixed(20)),
    "all four, 1 each": (LAWFUL, fixed(1)),
    "all four, 20 each": (LAWFUL, fixed(20)),
    "frustration, 200 each": (["frustration"], fixed(200)),
}


@cache
def _stock(game: AnyGame) -> list[Any]:
    rng = Random(game.name)
    return [classes.fair_outcome(game, rng) for _ in range(_STOCK)]


def alarms(names: Sequence[str], pupil: Pupil, count: int) -> int:
    stocks = {name: _stock(make_game(name)) for name in names}

    def drawn(game: AnyGame, rng: Random) -> Any:
        return rng.choice(stocks[game.name])

    found = (judged(names, _PUPILS, pupil, seed, drawn) for seed in range(count))
    return sum(findings.verdict == "suspicious" for findings in found)


def false_alarms(count: int) -> Iterator[bool]:
    for title, (names, pupil) in _FAIR.items():
        found = alarms(names, pupil, count)
        low, high = wilson(found, count)
        print(f"{title:<38}{found:>4} of {count:,}: {found / count:.2%} ({low:.2%} to {high:.2%})")
        yield high <= 0.01


def power(count: int) -> Iterator[bool]:
    count //= 10
    for name in LAWFUL[:3]:
        caught = [alarms([name], hiding(share, 20), count) / count for share in (0.25, 0.5, 0.75)]
        shares = ", ".join(f"{share:.0%}" for share in caught)
        print(f"{name}, 20 each, hiding 25%, 50% and 75% of the losses: caught in {shares}")
    yield True


def speed(count: int) -> Iterator[bool]:
    for title, names in (("every game", list(GAMES)), *((name, [name]) for name in LAWFUL)):
        kinds = [(make_game(name).pack.cards, save_of(played(name, "5"))) for name in names]
        with TemporaryDirectory() as folder:
            for number in range(_SAVES):
                (cards, save), seed = kinds[number % len(kinds)], f"pupil+{number}"
                shuffles = save.shuffles | {"0": " ".join(shuffled(cards, seed))}
                data = encode(replace(save, seed=seed, shuffles=shuffles))
                Path(folder, f"{number}.json").write_bytes(data)
            wall, cpu, megabytes = measured("tally", folder)
        print(f"{_SAVES:,} saves of {title}: {cpu:.1f} s CPU, {wall:.1f} s, {megabytes:.0f} MB")
        yield cpu <= _SECONDS


PARTS = {"false-alarms": false_alarms, "power": power, "speed": speed}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--classes", "count", default=5_000, help="How many classes of each kind.")
def main(parts: tuple[str, ...], count: int) -> None:
    passed = [ok for part in parts or PARTS for ok in PARTS[part](count)]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
