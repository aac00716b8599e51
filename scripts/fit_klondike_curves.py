"""Fits the curves that turn the network's values into the share of games that the hint wins.

python -m scripts.fit_klondike_curves --draw 3
"""

import json
from functools import partial
from random import Random

import click
import numpy as np

from solitaires.cli.flags import jobs_flag
from solitaires.core.jobs import spread
from solitaires.core.shuffle import Dealer
from solitaires.games.klondike.advice.chance import best_plan
from solitaires.games.klondike.assist import will_finish
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.learned.fitted import BASES, Curve, Rules, terms
from solitaires.games.klondike.learned.reckoner import reckoner_for
from solitaires.games.klondike.learned.seen import seen_of
from solitaires.games.klondike.table import UNSEEN
from tests.games.klondike_following import careless, following

CARELESS = 0.25  # the share of games that begin with random moves
NOTED = 0.25  # the share of positions


def game_rows(draw: int, number: int) -> list[tuple[float, float, int, bool]]:
    """For some positions: the value on each basis, the cards face down, and the game's result."""
    random, rules = Random(number), Rules(draw)
    reckoner, state = reckoner_for(rules), Klondike(draw).start(Dealer(f"curves-{number}"))
    if random.random() < CARELESS:
        state = careless(state, random)
        while UNSEEN in state.view().stock:  # the hint would need the curves to choose here
            state = Klondike(draw).apply(state, "draw", Dealer(""))
    rows, first = [], True
    for state in following(state):  # noqa: B020
        view = state.view()
        if UNSEEN in view.stock or not (first or random.random() < NOTED):
            continue
        first, seen = False, seen_of(view)
        if not reckoner.counted(seen) and (plan := best_plan(rules, seen)):
            quick = reckoner.values(seen.spot, np.array([seen.stock], np.int64), 0)[0]
            rows.append((reckoner.score(plan.end).value, float(quick), view.face_down))
    return [(*row, will_finish(state)) for row in rows]


def fitted(values: np.ndarray, face_down: np.ndarray, won: np.ndarray, games: int) -> Curve:
    """Logistic regression, by Newton's method."""
    inputs = terms(values, face_down)
    weights = np.zeros(inputs.shape[1])
    for _ in range(30):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        curvature = (inputs.T * chances * (1 - chances)) @ inputs
        weights += np.linalg.solve(curvature, inputs.T @ (won - chances))
    assert min(weights[-2:]) > 0, "the curve must rise"
    # A game's positions share one result, so only games count; half of them pass near a half.
    return Curve(weights.round(4).tolist(), round((0.5 / games) ** 0.5, 4), games)


@click.command(help=__doc__)
@click.option("--draw", default=3)
@click.option("--games", default=2_000)
@jobs_flag
def main(draw: int, games: int, jobs: int | None) -> None:
    played = spread(partial(game_rows, draw), range(games), jobs)
    *values, face_down, won = np.array([row for rows in played for row in rows]).T
    curves = {
        basis: fitted(column, face_down, won, games)._asdict()
        for basis, column in zip(BASES, values, strict=True)
    }
    Rules(draw).file(".json").write_text(json.dumps(curves, indent=2) + "\n", encoding="utf-8")
    print(curves)


if __name__ == "__main__":
    main()
