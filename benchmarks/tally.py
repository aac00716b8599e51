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
from solitaires.counting.chains import kings_table
from solitaires.games import GAMES, make_game
from solitaires.play.stored.saves import encode, save_of
from tests.lab import classes
from tests.lab.classes import LAWFUL, fixed, hiding, looks, until_a_win, until_three_losses

SEED = 7_200_000  # no test, and no choice of the method, uses the classes from here on
_STOCK = 100_000  # games of each kind
_SAVES, _SECONDS = 10_000, 5
_PUPILS = 25

Pupil = Callable[..., Any]
_FAIR: dict[str, tuple[Sequence[str], Pupil, int]] = {  # and the games from one look to the next
    "frustration, each until a win": (["frustration"], until_a_win, 25),
    "chance, 40 each": (["chance"], fixed(40), 25),
    "chance, 6 each, a look after every game": (["chance"], fixed(6), 1),
    "chance, each until 3 losses running": (["chance"], until_three_losses, 25),
    "clock, 40 each": (["clock"], fixed(40), 25),
    "all four, 10 each": (LAWFUL, fixed(10), 25),
}


@cache
def _stock(game: AnyGame) -> list[Any]:
    rng = Random(f"{game.name}{SEED}")
    return [classes.fair_outcome(game, rng) for _ in range(_STOCK)]


def alarms(names: Sequence[str], pupil: Pupil, count: int, every: int) -> int:
    """The classes that are ever suspicious, judged after every so many games and at the end."""
    stocks = {name: _stock(make_game(name)) for name in names}

    def drawn(game: AnyGame, rng: Random) -> Any:
        return rng.choice(stocks[game.name])

    found = (looks(names, _PUPILS, pupil, seed, drawn, every) for seed in range(SEED, SEED + count))
    return sum(any(look.verdict == "suspicious" for look in each) for each in found)


def false_alarms(count: int) -> Iterator[bool]:
    for title, (names, pupil, every) in _FAIR.items():
        found = alarms(names, pupil, count, every)
        low, high = wilson(found, count)
        print(f"{title:<40}{found:>4} of {count:,}: {found / count:.2%} ({low:.2%} to {high:.2%})")
        yield found <= count / 100


def power(count: int) -> Iterator[bool]:
    """One look at the end, when half of the losses are hidden."""
    count //= 2
    for name, one_look in (("frustration", 0), ("chance", 0.99), ("clock", 0.73)):
        caught = [alarms([name], hiding(0.5, each), count, 10**9) / count for each in (20, 40)]
        print(f"{name}: caught in {caught[0]:.0%} with 500 games, {caught[1]:.0%} with 1,000")
        yield caught[1] >= one_look - 0.07  # what exact tails catch with 500, judged only once


def _wrong_kings(games: int) -> Pupil:
    """Half of the wins without a king get one, and as many losses lose theirs: the totals hold."""
    (_, none, win), (_, one, win_with_one), *_ = kings_table(13, 4)
    moved = {(0, True): 0.5, (1, False): float(none * win / 2 / (one * (1 - win_with_one)))}

    def pupil(play: Callable[[], Any], rng: Random) -> list[Any]:
        return [
            o | {"kings": 1 - o["kings"]}
            if rng.random() < moved.get((o["kings"], o["wins"]), 0)
            else o
            for o in fixed(games)(play, rng)
        ]

    return pupil


def kings(count: int) -> Iterator[bool]:
    """One look at the end, at classes that only the wins by kings can give away."""
    count //= 2
    for each in (4, 8, 20):
        caught = alarms(["chance"], _wrong_kings(each), count, 10**9)
        low, high = wilson(caught, count)
        share = f"{caught / count:.0%} ({low:.0%} to {high:.0%})"
        print(f"wrong kings, {each * _PUPILS} games: caught in {share}")
    yield caught >= 0.9 * count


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


PARTS = {"false-alarms": false_alarms, "power": power, "kings": kings, "speed": speed}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--classes", "count", default=1_000, help="How many classes of each kind.")
def main(parts: tuple[str, ...], count: int) -> None:
    passed = [ok for part in parts or PARTS for ok in PARTS[part](count)]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
