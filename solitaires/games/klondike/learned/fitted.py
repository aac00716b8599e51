"""The constants that `python -m scripts.fit_klondike` writes: two files for each set of rules."""

import json
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple, get_args

import numpy as np

from solitaires.games.klondike.learned.network import Floats
from solitaires.games.klondike.solver.position import Array
from solitaires.games.klondike.table import Table

FOLDER = Path(__file__).with_name("constants")
GRAIN = 512  # weights are stored as whole numbers of this many parts

# What a value rests on: looking ahead, or the best plan alone, in a stock that is known or sampled.
Basis = Literal["ahead", "plan"]
BASES: tuple[Basis, ...] = get_args(Basis)


class Rules(NamedTuple):
    """All that the constants depend on."""

    draw: int

    @classmethod
    def of(cls, table: Table) -> "Rules":
        return cls(table.draw)

    def file(self, suffix: str) -> Path:
        return FOLDER / f"draw-{self.draw}{suffix}"


class Curve(NamedTuple):
    """From a value to the share that the hint wins. It rises, so it keeps the order of plans."""

    weights: list[float]  # of `terms`
    error: float  # the standard error of one chance near a half
    games: int  # that it was fitted to

    def chances(self, values: Floats, face_down: int) -> Floats:
        odds = terms(values, np.full(len(values), face_down)) @ self.weights
        chances: Floats = 1 / (1 + np.exp(-odds))
        return chances


def terms(values: Floats, face_down: Array) -> Floats:
    values, early = np.clip(values, 1e-4, 1 - 1e-4), face_down / 21
    return np.stack([early**0, early, early**2, np.log(values), -np.log(1 - values)], axis=1)


@cache
def weights_for(rules: Rules) -> Floats:
    with np.load(rules.file(".npz")) as stored:
        weights: Floats = np.divide(stored["weights"], GRAIN, dtype=np.float32)
    return weights


@cache
def curve_for(rules: Rules, basis: Basis) -> Curve:
    return Curve(**json.loads(rules.file(".json").read_text(encoding="utf-8"))[basis])
