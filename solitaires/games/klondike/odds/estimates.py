"""From rollouts to the figures that a player sees. None of it needs compiled code."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from math import hypot
from typing import NamedTuple

import numpy as np
from gmpy2 import mpq

from solitaires.core.figures import Z95, Estimate, Exact, Figures, Number
from solitaires.games.klondike.evaluator.info_state import InfoState, beneath
from solitaires.games.klondike.evaluator.network import HOME, WIN, Floats, Workspace
from solitaires.games.klondike.evaluator.plans import new_workspace
from solitaires.games.klondike.evaluator.rollouts import Depth, limited_play_on, play_on
from solitaires.games.klondike.evaluator.weights import Share, curve_for, network_rules, weights_for
from solitaires.games.klondike.evaluator.worlds import Observation, observe, rotations
from solitaires.games.klondike.odds import measured
from solitaires.games.klondike.scoring import money_for
from solitaires.games.klondike.solver.position import Array
from solitaires.games.klondike.table import UNSEEN, Rules, View
from solitaires.games.klondike.words import BEST_PLAY, FOLLOWING

_BATCH = 100  # shuffles whose worlds are in memory at once
_GUESS_WORLDS, _GUESS_BREADTH = 16, 12
_ROUGHNESS = 0.05  # about how far the network alone lies from looking ahead

Rollouts = Callable[[InfoState, Array, Depth], Floats]


class Forecast(NamedTuple):
    win: Number
    money: Number | None = None  # in Vegas, the whole deal's result

    @property
    def figures(self) -> Figures:
        return {"win": self.win, "money": self.money} if self.money else {"win": self.win}

    @property
    def worth(self) -> Number:
        """What the player plays for."""
        return self.money or self.win


def certain(view: View, cards_home: int) -> Forecast:
    money = Exact(mpq(money_for(cards_home)), "dollars", BEST_PLAY) if view.vegas else None
    return Forecast(Exact(mpq(cards_home == 52), assumes=BEST_PLAY), money)


class RawForecast(NamedTuple):
    """What rollouts say, before it is rounded into figures."""

    win: Share
    samples: int
    home: int = 0  # cards that are there already
    salvage: Share = Share(0.0)  # the share of the others that go home, if the game is lost

    @classmethod
    def of_rollouts(cls, results: Floats, home: int) -> "RawForecast":
        wins = results[:, WIN].astype(float)
        saved = (52 * results[:, HOME] - home) / (52 - home) - wins
        losses = max(1 - wins.mean(), 1e-4)
        salvage = float(np.clip(saved.mean() / losses, 0, 1))
        error = _mean(saved - salvage * (1 - wins)).error / losses
        return cls(_mean(wins), len(wins), home, Share(salvage, error))

    def calibrated(self, rules: Rules, early: float, kind: str = "") -> "RawForecast":
        """Through the usual curves, or those for one kind of deal or position."""
        win, salvage = self.win, self.salvage
        if kind != "winnable" or rules.passes:
            win = curve_for(rules, f"{kind} win".strip()).applied(win, early)
        if rules.vegas:
            salvage = curve_for(rules, f"{kind} salvage".strip()).applied(salvage, early)
        return self._replace(win=win, salvage=salvage)

    def given_winnable(self, share: Share) -> "RawForecast":
        """A win proves that the deal was winnable, so Bayes' rule only divides by that share."""
        value, error = self.win
        share = share._replace(value=max(share.value, value, 1e-3))
        error = hypot(error, value * share.error / share.value)
        # A finite sample never proves that no lost arrangement is left.
        given = max(min(value / share.value, 0.995), value)
        return self._replace(win=Share(given, error / share.value))

    def forecast(self, vegas: bool) -> Forecast:
        (win, win_error), (salvage, salvage_error) = self.win, self.salvage
        chance = self._estimate(self.win)
        if not vegas:
            return Forecast(chance)
        error = hypot((1 - salvage) * win_error, (1 - win) * salvage_error)
        share = self._estimate(Share(win + (1 - win) * salvage, error))
        value, low, high = (
            money_for(self.home + (52 - self.home) * part)
            for part in (share.value, share.low, share.high)
        )
        return Forecast(chance, replace(share, value=value, low=low, high=high, unit="dollars"))

    def _estimate(self, share: Share) -> Estimate:
        low, high = share.value - Z95 * share.error, share.value + Z95 * share.error
        return Estimate(share.value, max(low, 0.0), min(high, 1.0), self.samples, assumes=FOLLOWING)


def _mean(values: Floats) -> Share:
    """One world says nothing of the spread, so the widest is assumed."""
    spread = values.std(ddof=1) if len(values) > 1 else 0.5
    return Share(float(values.mean()), float(spread) / len(values) ** 0.5)


def sampled(rollouts: Rollouts, seen: Observation, depth: Depth, samples: int) -> Floats:
    """The results in so many worlds.

    They are not the worlds in which the hint chose its plan, since those flatter the winner.
    """
    shuffles = -(-samples // len(seen.hidden))
    batches = (
        rotations(seen, min(shuffles - done, _BATCH), mixed=True, seed=1 + done)
        for done in range(0, shuffles, _BATCH)
    )
    results = [rollouts(seen.info, worlds[:samples], depth) for worlds in batches]
    return np.concatenate(results)[:samples]


def earliness(seen: Observation, rules: Rules) -> float:
    """1 at the deal, and 0 when no card is left to come."""
    return len(seen.hidden) / 45 if rules.passes else beneath(seen.info.columns) / 21


def of_best_plans(rules: Rules, results: Floats, early: float) -> RawForecast:
    """Without a limit on passes, from the network's value of the best plan in each world."""
    win = _mean(curve_for(rules, "plan").shares(results[:, WIN], early))
    return RawForecast(curve_for(rules, "win").widened(win), len(results))


def in_picked_deal(raw: RawForecast, view: View, kind: str, winnable: Share) -> RawForecast:
    """`winnable` is the share of the unseen cards' arrangements whose deal could be won.

    Under a limit on passes it is given as 1, and the curves allow for it.
    """
    return raw.given_winnable(winnable).calibrated(view.rules, len(view.unseen) / 45, kind)


def first_guess(view: View, picked: str = "") -> Figures:
    """By the same functions as the real figure, run as plain Python, and so on far fewer tables."""
    rules, seen = network_rules(view), observe(view)
    play = limited_play_on if view.passes else play_on
    is_blind = UNSEEN in view.stock and not view.passes

    def rollouts(info: InfoState, worlds: Array, depth: Depth) -> Floats:
        results = np.zeros((len(worlds), 2), np.float32)
        play(_workspace_for(rules), info, worlds, depth, view.vegas, results)
        return results

    if not seen.hidden:
        return {}
    depth = Depth(0, 1 if is_blind else _GUESS_BREADTH, plans_first=True)
    results = sampled(rollouts, seen, depth, _GUESS_WORLDS if is_blind else 1)
    if not results[:, WIN].any():
        return {}  # too narrow a search to say that the game ends here
    early = earliness(seen, rules)
    if view.passes:
        guess = RawForecast.of_rollouts(results, sum(view.foundations)).calibrated(rules, early)
    else:
        guess = of_best_plans(rules, results, early)
    error = hypot(guess.win.error if is_blind else 0.0, _ROUGHNESS)
    guess = guess._replace(
        win=Share(guess.win.value, error), salvage=Share(guess.salvage.value, _ROUGHNESS)
    )
    if picked:
        share = 1.0 if view.passes else measured.winnable(view.rules).value
        guess = in_picked_deal(guess, view, picked, Share(share))
    return {
        name: replace(figure, provisional=True)
        for name, figure in guess.forecast(view.vegas).figures.items()
        if isinstance(figure, Estimate)
    }


@cache
def _workspace_for(rules: Rules) -> Workspace:
    return new_workspace(weights_for(rules))
