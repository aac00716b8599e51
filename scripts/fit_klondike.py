"""Fits a network behind Klondike's chance and hint, by self-play.

docs/klondike-methods.md lists the commands. Then run `scripts.fit_klondike_curves`, since the hint
has changed.
"""

from time import process_time

import click
import numpy as np

from scripts import klondike_limited_play, klondike_self_play
from solitaires.games.klondike.evaluator import features, limited_features
from solitaires.games.klondike.evaluator.network import LIMITED_SHAPE, SHAPE, WIDTH, Floats
from solitaires.games.klondike.evaluator.plans import new_workspace
from solitaires.games.klondike.evaluator.weights import GRAIN, file_for, weights_for
from solitaires.games.klondike.solver.reach import terms_for
from solitaires.games.klondike.table import Rules

ROUNDS = 40
LAST_RATE = 0.00004


def first_weights(is_limited: bool) -> tuple[Floats, int]:
    """With the number of rows before the last layers."""
    shape, rows = (LIMITED_SHAPE, limited_features.ROWS) if is_limited else (SHAPE, features.ROWS)
    noise, linear_units = (0.005, 2) if is_limited else (0.04, 1)
    weights = np.random.default_rng(0).uniform(-noise, noise, shape)
    weights[:, :linear_units] = 0
    weights[rows:] = np.resize([-1, 1], WIDTH) * (2 / WIDTH) ** 0.5
    return weights.astype(np.float32), rows


def write(rules: Rules, weights: Floats) -> None:
    """The six networks for limits get a byte a weight, to keep the package small."""
    grain, kind = (127 / abs(weights).max(), np.int8) if rules.passes else (GRAIN, np.int16)
    rounded = np.round(weights * grain).astype(kind)
    np.savez_compressed(file_for(rules, ".npz"), weights=rounded, grain=np.float32(grain))


def play(space, visits, rules: Rules, games: int, rate: float, seed: int):
    if not rules.passes:
        return klondike_self_play.self_play(space, visits, rules.draw, games, rate, seed)
    terms = terms_for(rules.draw, rules.passes - 1)
    return klondike_limited_play.self_play(space, visits, terms, games, rate, seed)


@click.command(help=__doc__)
@click.option("--draw", default=3)
@click.option("--passes", default=0)
@click.option("--games", default=2_400_000)
@click.option("--rate", "first_rate", default=0.0015, help="Of learning, in the first round.")
@click.option("--start-from", type=(int, int), help="The draw and passes of a network.")
def main(
    draw: int, passes: int, games: int, first_rate: float, start_from: tuple[int, int] | None
) -> None:
    rules = Rules(draw, passes)
    start, rows = first_weights(bool(passes))
    if start_from:
        known = weights_for(Rules(*start_from))
        start = np.where(known.any(axis=1, keepdims=True), known, start)
    space, visits = new_workspace(start), np.zeros(len(start), np.float32)
    visits[rows:] = np.inf
    for done, rate in enumerate(np.geomspace(first_rate, LAST_RATE, ROUNDS), 1):
        played, won, note = play(space, visits, rules, games // ROUNDS, rate, done)
        # Rows that are almost never met hold only their first noise, and zeros pack well.
        write(rules, space.weights * (visits >= (60 if passes else 20))[:, None])
        print(
            f"round {done} of {ROUNDS}: {won / played:.1%} won while exploring, "
            f"{'cards home' if passes else 'surprise'} {note:.4f}, {process_time():.0f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
