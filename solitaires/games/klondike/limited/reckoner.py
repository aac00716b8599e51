"""The plans of a spot under a limit on passes, ranked. Importing this loads numba.

The network picks some plans, and playing on through several events gives each its *score*. That
depends on the spot alone, so one position has one figure, however it was reached.
"""

from functools import cache, lru_cache

import numpy as np

from solitaires.games.klondike.learned.ahead import Depth
from solitaires.games.klondike.learned.fitted import weights_for
from solitaires.games.klondike.learned.network import Floats
from solitaires.games.klondike.learned.plans import new_desk
from solitaires.games.klondike.learned.routes import Plan, ranked_plans
from solitaires.games.klondike.learned.seen import Seen, rotations
from solitaires.games.klondike.learned.spot import Spot
from solitaires.games.klondike.limited.events import goes_on
from solitaires.games.klondike.limited.kernels import play_on
from solitaires.games.klondike.limited.network import merit
from solitaires.games.klondike.limited.plans import end_values
from solitaires.games.klondike.solver.position import Array
from solitaires.games.klondike.table import Rules

BREADTH = 300  # positions searched for the plans of a real table
QUICK_BREADTH = 30  # and of one that is only imagined
ALL_PLANS, _PICKED = 200, 4
# A plan's promise is its merit beyond the cards that are home. A picked one lacks at most this
# share of the best one's: for a win, and for money. With very little promise, one plan will do.
_NEAR, _FAINT = (0.3, 0.05), 0.005
_WORLDS, _EVENTS = 48, 6  # of playing on


class Reckoner:
    def __init__(self, rules: Rules) -> None:
        self._desk, self._vegas = new_desk(weights_for(rules)), rules.vegas
        # A game returns to the same spots as it draws, takes back, and is reviewed.
        self.search = lru_cache(64)(self._search)
        self.score = lru_cache(1_024)(self._score)

    def rollouts(self, spot: Spot, worlds: Array, depth: Depth) -> Floats:
        results = np.zeros((len(worlds), 2), np.float32)
        play_on(self._desk, spot, worlds, depth, self._vegas, results)
        return results

    def _search(self, seen: Seen, most: int = _PICKED) -> tuple[list[Plan], bool]:
        """The plans of highest merit, and whether the search met all that there are."""
        stock, results = np.array([seen.stock], np.int64), np.zeros((1, 2), np.float32)
        depth = Depth(0, BREADTH, plans_first=True)
        size, complete = play_on(self._desk, seen.spot, stock, depth, self._vegas, results)
        return ranked_plans(self._desk, seen, size, most), complete

    def picked(self, seen: Seen) -> list[Plan]:
        plans, _ = self.search(seen)
        in_hand = merit(0.0, seen.spot.position.founded.bit_count() / 52, self._vegas)
        promise = plans[0].value - in_hand
        least = plans[0].value - _NEAR[self._vegas] * promise
        return [plan for plan in plans if plan.value >= least] if promise > _FAINT else plans[:1]

    def best(self, seen: Seen) -> Plan:
        picked = self.picked(seen)
        return max(picked, key=lambda plan: self.score(plan.end)) if picked[1:] else picked[0]

    def _score(self, end: Seen) -> float:
        if not goes_on(end.spot):
            return merit(*end_values(self._desk, end.spot), self._vegas)
        cards = len(end.hidden)
        worlds = rotations(end, min(-(-_WORLDS // cards), cards), mixed=True)
        win, home = self.rollouts(end.spot, worlds, Depth(_EVENTS, QUICK_BREADTH)).mean(axis=0)
        return merit(float(win), float(home), self._vegas)


@cache
def reckoner_for(rules: Rules) -> Reckoner:
    return Reckoner(rules)
