"""Fit the first guess to the sampled chance: `python -m scripts.fit_racko guess`."""

import random
from dataclasses import replace

import numpy as np

from solitaires.games.racko.bots import BEST_QUICK, QUICK_LEVELS
from solitaires.games.racko.estimates import Sampler
from solitaires.games.racko.odds import guess_features
from solitaires.games.racko.rack import Rules
from solitaires.games.racko.view import View
from tests.games.racko_lockstep import Lockstep

DEALS, SAMPLES = 2000, 64


def _examples(rules: Rules):
    """One position a deal, against bots of any kind."""
    rng = random.Random(rules.top)
    for number in range(DEALS):
        levels = [BEST_QUICK, *rng.choices(QUICK_LEVELS, k=rules.players - 1)]
        states = [state for state, move in Lockstep(rules, levels).deal(number, "guess") if move]
        if states:
            view = View.of(rng.choice(states), 0)
            chance = Sampler(view, levels).play(range(SAMPLES))["won"][:, 0].mean()
            if chance < 1:  # a winning card in hand needs no formula
                yield guess_features(view, levels), chance


def fit_guess(rules: Rules) -> dict:
    """Logistic regression by Newton's method. `error` is the root mean square, less the noise."""
    inputs, chances = map(np.array, zip(*_examples(replace(rules, single=True)), strict=True))
    weights = np.zeros(inputs.shape[1])
    for _ in range(20):
        said = 1 / (1 + np.exp(-inputs @ weights))
        curvature = inputs.T * (said * (1 - said)) @ inputs + 0.01 * np.eye(len(weights))
        weights += np.linalg.solve(curvature, inputs.T @ (chances - said) - 0.01 * weights)
    variance = ((said - chances) ** 2 - chances * (1 - chances) / (SAMPLES - 1)).mean()
    return {"weights": weights.round(4).tolist(), "error": round(variance**0.5, 3)}
