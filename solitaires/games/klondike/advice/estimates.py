"""The real chance as an estimate, and a first guess at it that needs no compiled code."""

from dataclasses import replace
from functools import cache
from math import hypot
from typing import NamedTuple

import numpy as np
from gmpy2 import mpq

from solitaires.core.figures import Z95, Estimate, Exact, Figures, Number
from solitaires.games.klondike.learned.ahead import play_on
from solitaires.games.klondike.learned.fitted import Curve, curve_for, fitted_rules, weights_for
from solitaires.games.klondike.learned.network import Desk
from solitaires.games.klondike.learned.plans import new_desk, position_in
from solitaires.games.klondike.learned.seen import seen_of, stock_orders
from solitaires.games.klondike.learned.spot import Spot, restocked
from solitaires.games.klondike.limited.events import goes_on
from solitaires.games.klondike.limited.network import Score
from solitaires.games.klondike.limited.plans import find_plans
from solitaires.games.klondike.scoring import money_for
from solitaires.games.klondike.solver.cards import count
from solitaires.games.klondike.solver.position import face_down
from solitaires.games.klondike.table import UNSEEN, Rules, View
from solitaires.games.klondike.words import BEST_PLAY, FOLLOWING

_GUESS_WORLDS, _GUESS_BREADTH = 16, 12
_ROUGHNESS = 0.05  # about how far the network alone lies from looking ahead


class Prospect(NamedTuple):
    win: Number
    money: Number  # in Vegas


def certain(cards_home: int) -> Prospect:
    money = Exact(mpq(money_for(cards_home)), "dollars", BEST_PLAY)
    return Prospect(Exact(mpq(cards_home == 52), assumes=BEST_PLAY), money)


def prospect_of(view: View, end: Spot, score: Score) -> Prospect:
    """Under a limit on passes, of a plan with this end."""
    rules, home = fitted_rules(view), count(end.position.founded)
    win = share = Estimate(0.0, 0.0, 0.0, 1, assumes=FOLLOWING)
    if goes_on(end):
        value, share_value, stage = curve_inputs(end, score)
        win = _through(curve_for(rules, "vegas" if view.vegas else "ahead"), value, stage, score, 0)
        if view.vegas:
            share = _through(curve_for(rules, "vegas home"), share_value, stage, score, 1)
    value, low, high = (
        money_for(home + (52 - home) * part) for part in (share.value, share.low, share.high)
    )
    return Prospect(win, replace(share, value=value, low=low, high=high, unit="dollars"))


def curve_inputs(end: Spot, score: Score) -> tuple[float, float, float]:
    """The value of a win, the share of the other cards that will go home, and how early it is."""
    home = count(end.position.founded) / 52
    return score.win, (score.home - home) / (1 - home), count(face_down(end.position)) * 21 / 45


def _through(curve: Curve, value: float, stage: float, score: Score, head: int) -> Estimate:
    chance = curve.chances(np.array([value], np.float32), stage)[0]
    return estimate_of(float(chance), score.errors[head], score.worlds, curve)


def estimate_of(chance: float, error: float, samples: int, curve: Curve) -> Estimate:
    """The interval allows for the sampling, and for the error of the curve's fit."""
    margin = Z95 * hypot(error, curve.error * 4 * chance * (1 - chance))
    low, high = max(chance - margin, 0.0), min(chance + margin, 1.0)
    return Estimate(chance, low, high, samples, assumes=FOLLOWING)


def first_guess(view: View) -> Figures:
    """By the same functions as the real figure, run as plain Python, and so on far fewer tables."""
    guess = _limited_guess(view) if view.passes else {"win": _unlimited_guess(view)}
    return {
        name: replace(figure, provisional=True) if isinstance(figure, Estimate) else figure
        for name, figure in guess.items()
    }


def _limited_guess(view: View) -> Figures:
    desk, seen = _desk_for(fitted_rules(view)), seen_of(view)
    spot = restocked(desk.deal, seen.spot, np.array(seen.stock, np.int64))
    found = find_plans(desk, spot, _GUESS_BREADTH, view.vegas)
    end = Spot(position_in(desk.nodes, found.best), spot.columns)
    if not goes_on(end):
        return {}  # too narrow a search to say that the game ends here
    guess = prospect_of(view, end, Score(found.win, found.home, (_ROUGHNESS, _ROUGHNESS)))
    return {"win": guess.win, "money": guess.money} if view.vegas else {"win": guess.win}


def _unlimited_guess(view: View) -> Estimate:
    rules, seen, known = fitted_rules(view), seen_of(view), UNSEEN not in view.stock
    worlds = np.array([seen.stock], np.int64) if known else stock_orders(view, seen, _GUESS_WORLDS)
    values = np.zeros(len(worlds), np.float32)
    play_on(_desk_for(rules), seen.spot, worlds, 0, _GUESS_BREADTH if known else 1, values)
    curve = curve_for(rules, "plan")
    chances = curve.chances(values, view.face_down)
    error = hypot(chances.std() / len(worlds) ** 0.5, _ROUGHNESS)
    return estimate_of(float(chances.mean()), error, len(worlds), curve)


@cache
def _desk_for(rules: Rules) -> Desk:
    return new_desk(weights_for(rules))
