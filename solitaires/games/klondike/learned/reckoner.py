"""The plans of a spot whose stock is known, ranked. Importing this loads numba.

The network's value picks some plans, the mean over the next card picks the finalists among those,
and playing on through several cards gives each finalist its *score*. All of that depends on the
spot alone, so one position has one figure, however it was reached.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from solitaires.games.klondike.learned.ahead import WIN, Depth
from solitaires.games.klondike.learned.endgame import FEW, ORDERS, new_ledger
from solitaires.games.klondike.learned.fitted import weights_for
from solitaires.games.klondike.learned.kernels import best_play, play_on
from solitaires.games.klondike.learned.network import Floats
from solitaires.games.klondike.learned.plans import new_desk
from solitaires.games.klondike.learned.routes import Plan, ranked_plans
from solitaires.games.klondike.learned.seen import Seen, rotations
from solitaires.games.klondike.learned.spot import Spot
from solitaires.games.klondike.solver.cards import DECK
from solitaires.games.klondike.solver.position import Array, Position
from solitaires.games.klondike.table import Rules

BREADTH = 300  # positions searched for the plans of a real table
QUICK_BREADTH = 12  # and of one that is only imagined
ALL_PLANS, _PICKED, _FINALISTS = 200, 8, 4
_NEAR, _NEARER = 0.12, 0.06  # how far behind the best a plan may be, to be picked or a finalist
_WORLDS, _TURNS = 36, 6  # of playing on
_TRUST = 0.8  # the weight of playing on, beside the next card's mean, which has no sampling error
_ENDGAME_WORK = 40_000  # positions


class Counted(NamedTuple):
    wins: int
    orders: int
    plan: Plan | None


class Reckoner:
    def __init__(self, rules: Rules) -> None:
        self._desk = new_desk(weights_for(rules))
        # A game returns to the same spots as it draws, takes back, and is reviewed.
        self.search = lru_cache(64)(self._search)
        self.next_card = lru_cache(1_024)(self._next_card)
        self.score = lru_cache(1_024)(self._score)
        self.counted = lru_cache(256)(self._counted)

    def rollouts(self, spot: Spot, worlds: Array, depth: Depth) -> Floats:
        results = np.zeros((len(worlds), 2), np.float32)
        play_on(self._desk, spot, worlds, depth, False, results)
        return results

    def best(self, seen: Seen) -> Plan | None:
        if counted := self.counted(seen):
            return counted.plan
        plans = self.finalists(seen)
        return max(plans, key=lambda p: self.score(p.end)) if plans[1:] else next(iter(plans), None)

    def load_endgame(self) -> None:
        """Compile the count now, which a fresh deal never reaches, by asking for no work."""
        won = Spot(Position(0, 0, DECK, 0, 0, 0, 0), 0)
        best_play(self._desk, new_ledger(), won, np.zeros(1, np.int64), 0, 0)

    def _search(self, seen: Seen, most: int = _PICKED) -> tuple[list[Plan], bool]:
        """The plans of highest value, and whether they are all that there are."""
        stock, desk = np.array([seen.stock], np.int64), self._desk
        depth, results = Depth(0, BREADTH, plans_first=True), np.zeros((1, 2), np.float32)
        size, complete = play_on(desk, seen.spot, stock, depth, False, results)
        plans = ranked_plans(desk, seen, size, most)
        return plans, complete and len(plans) == (desk.values[:size] >= 0).sum()

    def _next_card(self, end: Seen) -> Floats:
        return self.rollouts(end.spot, rotations(end, 1), Depth(1, QUICK_BREADTH))[:, WIN]

    def picked(self, seen: Seen) -> list[Plan]:
        plans, _ = self.search(seen)
        return [plan for plan in plans if plan.value >= plans[0].value - _NEAR]

    def finalists(self, seen: Seen) -> list[Plan]:
        picked = self.picked(seen)
        if len(picked) < 2:
            return picked
        means = {plan: float(self.next_card(plan.end).mean()) for plan in picked}
        best = max(means.values())
        least = best if best > 0.99 else max(best - _NEARER, 0.7 * best)
        ranked = sorted(picked, key=lambda plan: -means[plan])
        return [plan for plan in ranked[:_FINALISTS] if means[plan] >= least]

    def _score(self, end: Seen) -> float:
        cards = len(end.hidden)
        worlds = rotations(end, min(-(-_WORLDS // cards), cards))
        values = self.rollouts(end.spot, worlds, Depth(_TURNS, QUICK_BREADTH))[:, WIN]
        return float(_TRUST * values.mean() + (1 - _TRUST) * self.next_card(end).mean())

    def _counted(self, seen: Seen) -> Counted | None:
        """What the best play wins, if that can be counted."""
        (plans, complete), cards = self.search(seen), len(seen.hidden)
        if not (plans and cards):
            return Counted(len(plans), 1, next(iter(plans), None)) if plans or complete else None
        if cards > FEW:
            return None
        # A narrow search finds most sure wins at a fraction of the work.
        first = self._count(plans[:1], cards, QUICK_BREADTH, needs_all=False)
        if first is None or first.wins == first.orders:
            return first
        plans, complete = self.search(seen, ALL_PLANS)
        return self._count(plans, cards, 10 * BREADTH, needs_all=True) if complete else None

    def _count(
        self, plans: list[Plan], cards: int, breadth: int, needs_all: bool
    ) -> Counted | None:
        best, work = Counted(0, ORDERS[cards], None), _ENDGAME_WORK
        for plan in plans:
            ledger, stock = new_ledger(), np.array(plan.end.stock, np.int64)
            wins, known, work = best_play(self._desk, ledger, plan.end.spot, stock, breadth, work)
            if work <= 0 or (needs_all and not known):
                return None
            best = Counted(wins, best.orders, plan) if wins > best.wins else best
            if wins == best.orders:
                break
        return best


@cache
def reckoner_for(rules: Rules) -> Reckoner:
    return Reckoner(rules)
