"""CPU time beside another solver, on the same seeds: to the verdict, and of the whole command.

python -m benchmarks.klondike_peer --peer PATH     # about ten minutes, most of it the peer's

The peer is run as `PEER DRAW SECONDS`. It reads deals in our own format, one a line, and answers
each with a line such as `win 0.25`: win, loss or unknown, and its CPU milliseconds.

A few hard deals take most of the time, so the ratio varies much from sample to sample. Its interval
comes from resampling the deals.
"""

import json
import os
import shlex
import subprocess
import sys
from typing import NamedTuple

import click
import numpy as np

from solitaires.core.cards import FRENCH
from solitaires.core.shuffle import shuffled


class Run(NamedTuple):
    verdicts: list[str]
    ms: np.ndarray  # to each verdict
    whole: float  # the process's CPU milliseconds, with its start and its winning lines


def run(command: list[str], text: str, read) -> Run:
    before = sum(os.times()[2:4])
    answer = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
    whole = 1000 * (sum(os.times()[2:4]) - before)
    verdicts, ms = zip(*map(read, answer.stdout.splitlines()), strict=True)
    return Run(list(verdicts), np.array(ms, float), whole)


def ours(text: str, draw: int, seconds: float) -> Run:
    flags = f"solve --file - --json --jobs 1 --draw {draw} --seconds {seconds}".split()
    command = [sys.executable, "-m", "solitaires", *flags]
    return run(command, text, lambda line: map(json.loads(line).get, ("verdict", "ms")))


def joined(runs: list[Run]) -> Run:
    verdicts = [verdict for each in runs for verdict in each.verdicts]
    return Run(verdicts, np.concatenate([r.ms for r in runs]), sum(r.whole for r in runs))


def report(name: str, found: Run) -> None:
    print(
        f"  {name:5} {found.ms.sum() / 1000:.2f} s to the verdicts, {found.whole / 1000:.1f} s in "
        f"all; median {np.median(found.ms):.3f} ms, {(found.ms <= 100).mean():.1%} within 100 ms, "
        f"{found.verdicts.count('unknown')} unknown"
    )


def ratios(own: Run, other: Run, picks: np.ndarray) -> np.ndarray:
    """To the verdicts, and in all. What is not search is taken to be the same for any deals."""
    searches = [found.ms[picks].sum(axis=-1) for found in (own, other)]
    rests = [found.whole - found.ms.sum() for found in (own, other)]
    return np.array(
        [searches[1] / searches[0], (searches[1] + rests[1]) / (searches[0] + rests[0])]
    )


@click.command(help=__doc__)
@click.option("--peer", metavar="COMMAND", required=True)
@click.option("--samples", default=5)
@click.option("--deals", default=1_000, help="In each sample.")
@click.option("--seconds", default=5.0)
def main(peer: str, samples: int, deals: int, seconds: float) -> None:
    conflicts = 0
    ours(" ".join(shuffled(FRENCH.cards, "warm")), 3, seconds)  # so that nothing is left to compile
    for draw in (3, 1):
        pairs = []
        for sample in range(samples):
            decks = (shuffled(FRENCH.cards, f"peer-{sample}-{n}") for n in range(deals))
            text = "".join(" ".join(deck) + "\n" for deck in decks)
            command = [*shlex.split(peer), str(draw), str(seconds)]
            pairs.append((ours(text, draw, seconds), run(command, text, str.split)))
        own, other = map(joined, zip(*pairs, strict=True))
        clashes = sum({*p} == {"win", "loss"} for p in zip(own[0], other[0], strict=True))
        conflicts += clashes
        print(f"draw {draw}, {samples} × {deals:,} deals, {seconds:g} s cap, {clashes} conflicts")
        report("ours", own)
        report("peer", other)
        size = samples * deals
        resampled = ratios(own, other, np.random.default_rng(0).integers(size, size=(2_000, size)))
        by_sample = np.array([ratios(*pair, np.arange(deals)) for pair in pairs]).T
        for index, name in enumerate(("to the verdict", "the whole command")):
            low, high = np.quantile(resampled[index], [0.025, 0.975])
            print(
                f"  {name}: {ratios(own, other, np.arange(size))[index]:.1f} times less CPU "
                f"({low:.1f} to {high:.1f}); by sample {by_sample[index].round(1)}",
                flush=True,
            )
    raise SystemExit(bool(conflicts))


if __name__ == "__main__":
    main()
