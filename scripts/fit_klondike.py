"""Fits the network behind Klondike's chance and hint, by self-play.

python -m scripts.fit_klondike --draw 3
python -m scripts.fit_klondike --draw 1 --games 1200000 --start-from 3

Then run `scripts.fit_klondike_curves`, since the hint has changed.
"""

from time import process_time

import click
import numpy as np

from scripts.klondike_self_play import self_play
from solitaires.games.klondike.learned.features import ROWS
from solitaires.games.klondike.learned.fitted import GRAIN, Rules, weights_for
from solitaires.games.klondike.learned.network import SHAPE, WIDTH, Floats
from solitaires.games.klondike.learned.plans import new_desk

ROUNDS = 40
RATES = (0.0015, 0.00004)  # in the first round and in the last


def first_weights() -> Floats:
    weights = np.random.default_rng(0).uniform(-0.04, 0.04, SHAPE).astype(np.float32)
    weights[:, 0] = 0
    weights[ROWS:] = np.resize([-1, 1], WIDTH) * (2 / WIDTH) ** 0.5
    return weights


@click.command(help=__doc__)
@click.option("--draw", default=3)
@click.option("--games", default=2_400_000)
@click.option("--start-from", type=int, help="Start from the network of this draw.")
def main(draw: int, games: int, start_from: int | None) -> None:
    start = first_weights()
    if start_from:
        known = weights_for(Rules(start_from))
        start = np.where(known.any(axis=1, keepdims=True), known, start)
    desk, visits = new_desk(start), np.zeros(len(start), np.float32)
    visits[ROWS:] = np.inf
    for done, rate in enumerate(np.geomspace(*RATES, ROUNDS), 1):
        played, won, surprise = self_play(desk, visits, draw, games // ROUNDS, rate, done)
        # Rows that are almost never met hold only their first noise, and zeros pack well.
        kept = np.round(desk.weights * GRAIN).astype(np.int16) * (visits >= 20)[:, None]
        np.savez_compressed(Rules(draw).file(".npz"), weights=kept)
        print(
            f"round {done} of {ROUNDS}: {won / played:.1%} won while exploring, "
            f"surprise {surprise:.4f}, {process_time():.0f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
