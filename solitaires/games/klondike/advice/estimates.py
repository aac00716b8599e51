"""The real chance as an estimate, and a first guess at it that needs no compiled code."""

from dataclasses import replace
from functools import cache
from math import hypot

import numpy as np

from solitaires.core.figures import Z95, Estimate
from solitaires.games.klondike.learned.ahead import play_on
from solitaires.games.klondike.learned.fitted import Curve, Rules, curve_for, weights_for
from solitaires.games.klondike.learned.network import Desk
from solitaires.games.klondike.learned.plans import new_desk
from solitaires.games.klondike.learned.seen import seen_of, stock_orders
from solitaires.games.klondike.table import UNSEEN, View
from solitaires.games.klondike.words import FOLLOWING

_GUESS_WORLDS, _GUESS_BREADTH = 16, 12
_ROUGHNESS = 0.05  # about how far the network alone lies from looking ahead


def estimate_of(chance: float, error: float, samples: int, curve: Curve) -> Estimate:
    """The interval allows for the sampling, and for the error of the curve's fit."""
    margin = Z95 * hypot(error, curve.error * 4 * chance * (1 - chance))
    low, high = max(chance - margin, 0.0), min(chance + margin, 1.0)
    return Estimate(chance, low, high, samples, assumes=FOLLOWING)


def first_guess(view: View) -> Estimate:
    """By the same functions as the real figure, run as plain Python, and so on far fewer tables."""
    rules, seen, known = Rules.of(view), seen_of(view), UNSEEN not in view.stock
    worlds = np.array([seen.stock], np.int64) if known else stock_orders(view, seen, _GUESS_WORLDS)
    values = np.zeros(len(worlds), np.float32)
    play_on(_desk_for(rules), seen.spot, worlds, 0, _GUESS_BREADTH if known else 1, values)
    curve = curve_for(rules, "plan")
    chances = curve.chances(values, view.face_down)
    error = hypot(chances.std() / len(worlds) ** 0.5, _ROUGHNESS)
    return replace(estimate_of(float(chances.mean()), error, len(worlds), curve), provisional=True)


@cache
def _desk_for(rules: Rules) -> Desk:
    return new_desk(weights_for(rules))
