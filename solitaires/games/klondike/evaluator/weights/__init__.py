"""Each set of rules has a network (.npz) and curves (.json). The fitting scripts write them."""

import json
from functools import cache
from math import hypot
from pathlib import Path
from typing import NamedTuple

import numpy as np

from solitaires.games.klondike.evaluator.network import Floats
from solitaires.games.klondike.table import UNSEEN, Rules, Table

FOLDER = Path(__file__).parent
FOR_POINTS = " for points"
GRAIN = 512  # weights are stored as whole numbers of this many parts, unless a file says another


def file_for(rules: Rules, suffix: str) -> Path:
    limit = f"-passes-{rules.passes}" if rules.passes else ""
    return FOLDER / f"draw-{rules.draw}{limit}{suffix}"


def network_rules(table: Table) -> Rules:
    """While the stock is unseen, any pass is like the first of those that are left."""
    is_blind = table.passes and UNSEEN in table.stock
    return table.rules._replace(passes=table.redeals_left + 1) if is_blind else table.rules


class Share(NamedTuple):
    """A value from 0 to 1, with its standard error."""

    value: float
    error: float = 0.0


class Curve(NamedTuple):
    """From a model's value to the share that really comes about. It rises, from 0 to 1."""

    weights: list[float]  # of `terms`
    error: float  # how far it is out at one position near a half, root mean square

    def shares(self, values: Floats, early: float) -> Floats:
        odds = terms(values, np.full(len(values), early)) @ self.weights
        return np.where((values > 0) & (values < 1), 1 / (1 + np.exp(-odds)), values.clip(0, 1))

    def applied(self, share: Share, early: float) -> Share:
        steps = share.value + share.error * np.array([-1, 0, 1])
        low, value, high = self.shares(steps, early).tolist()
        return self.widened(Share(value, (high - low) / 2))

    def widened(self, share: Share) -> Share:
        return Share(share.value, hypot(share.error, self.error * doubt(share.value)))


def terms(values: Floats, early: Floats) -> Floats:
    """`early` runs from 1 at the deal to 0 at the end."""
    values = np.clip(values, 1e-4, 1 - 1e-4)
    return np.stack([early**0, early, early**2, np.log(values), -np.log(1 - values)], axis=1)


def doubt(share: float) -> float:
    """An error's size at this share, beside its size at a half."""
    return float(max(4 * share * (1 - share), 0.0) ** 0.5)


@cache
def weights_for(rules: Rules) -> Floats:
    with np.load(file_for(rules, ".npz")) as stored:
        weights: Floats = np.divide(stored["weights"], stored.get("grain", GRAIN), dtype=np.float32)
    return weights


@cache
def curve_for(rules: Rules, name: str) -> Curve:
    """Games for points and for money share a curve, unless the first has one of its own."""
    curves = json.loads(file_for(rules, ".json").read_text(encoding="utf-8"))
    own = None if rules.vegas else curves.get(name + FOR_POINTS)
    return Curve(**(own or curves[name]))
