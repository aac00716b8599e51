"""The constants that `python -m scripts.fit_klondike` writes: two files for each set of rules."""

import json
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from solitaires.games.klondike.learned.network import Floats
from solitaires.games.klondike.solver.position import Array
from solitaires.games.klondike.table import UNSEEN, Rules, Table

FOLDER = Path(__file__).with_name("constants")
GRAIN = 512  # weights are stored as whole numbers of this many parts, unless a file says another

# What a value rests on: looking ahead, or the best plan alone, in a stock that is known or sampled.
# Under a limit it always looks ahead, and the Vegas hint has a curve for each of its two values.
Basis = Literal["ahead", "plan", "vegas", "vegas home"]


def file_for(rules: Rules, suffix: str) -> Path:
    limit = f"-passes-{rules.passes}" if rules.passes else ""
    return FOLDER / f"draw-{rules.draw}{limit}{suffix}"


def fitted_rules(table: Table) -> Rules:
    """While the stock is unseen, any pass is like the first of those that are left."""
    is_blind = table.passes and UNSEEN in table.stock
    return table.rules._replace(passes=table.redeals_left + 1) if is_blind else table.rules


class Curve(NamedTuple):
    """From a value to the share that the hint wins. It rises, so it keeps the order of plans."""

    weights: list[float]  # of `terms`
    error: float  # the standard error of one chance near a half
    games: int  # that it was fitted to

    def chances(self, values: Floats, face_down: float) -> Floats:
        odds = terms(values, np.full(len(values), face_down)) @ self.weights
        chances: Floats = 1 / (1 + np.exp(-odds))
        return chances


def terms(values: Floats, face_down: Array) -> Floats:
    values, early = np.clip(values, 1e-4, 1 - 1e-4), face_down / 21
    return np.stack([early**0, early, early**2, np.log(values), -np.log(1 - values)], axis=1)


@cache
def weights_for(rules: Rules) -> Floats:
    with np.load(file_for(rules, ".npz")) as stored:
        weights: Floats = np.divide(stored["weights"], stored.get("grain", GRAIN), dtype=np.float32)
    return weights


@cache
def curve_for(rules: Rules, basis: Basis) -> Curve:
    return Curve(**json.loads(file_for(rules, ".json").read_text(encoding="utf-8"))[basis])
