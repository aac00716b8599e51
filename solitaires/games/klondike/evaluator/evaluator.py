"""The plans of a position, ranked. Importing this loads numba.

The network's value picks some plans, and playing on through several events gives each its *score*.
That depends only on what has been seen, so one position has one figure, however it was reached.
"""

from abc import ABC, abstractmethod
from functools import cache, lru_cache
from itertools import pairwise
from typing import ClassVar, NamedTuple

import numpy as np

import solitaires.games.klondike.solver.compiling  # noqa: F401 - ours call the solver's functions
from solitaires.core.compiled import compile_as, kernel, share, sum_wide_rows
from solitaires.games.klondike.evaluator import (
    endgame,
    features,
    info_state,
    limited_features,
    limited_plans,
    network,
    plans,
    reachability,
    rollouts,
)
from solitaires.games.klondike.evaluator.endgame import FEW, ORDERS, new_stack
from solitaires.games.klondike.evaluator.info_state import InfoState, goes_on
from solitaires.games.klondike.evaluator.network import WIN, Floats, merit
from solitaires.games.klondike.evaluator.plans import PARENT, STEP, new_workspace
from solitaires.games.klondike.evaluator.rollouts import Depth, PlayOn
from solitaires.games.klondike.evaluator.weights import weights_for
from solitaires.games.klondike.evaluator.worlds import Observation, cards_in, rotations
from solitaires.games.klondike.solver.cards import DECK
from solitaires.games.klondike.solver.position import UP, Array, Position
from solitaires.games.klondike.table import Rules

compile_as(network.sum_rows, sum_wide_rows)
share(network, network.sum_rows)
share(rollouts, rollouts.play_on, rollouts.limited_play_on)
for module in (info_state, reachability, features, limited_features, plans, limited_plans, endgame):
    share(module)
play_on, limited_play_on = kernel(rollouts.play_on), kernel(rollouts.limited_play_on)
best_play = kernel(endgame.best_play)

ALL_PLANS = 200
# Positions searched for the plans of a real table. In draw 3 with a few passes, plans are long.
_BREADTH, _FOR_A_FEW_PASSES = 300, 3_000
_EVENTS = 6  # of playing on, for a score


class PlannedStep(NamedTuple):
    """A step that cannot be taken back."""

    step: int
    foundation: int  # no other cards may be on the foundations when it is made


class Plan(NamedTuple):
    steps: tuple[PlannedStep, ...]
    end: Observation  # about to show a card, or at the end of the game
    value: float


class Counted(NamedTuple):
    """The orders of the face-down cards in which the best play wins."""

    wins: int
    orders: int
    plan: Plan | None


class Evaluator(ABC):
    """The steps that are the same with a limit on passes and without one."""

    quick_breadth: int  # positions searched for the plans of a table that is only imagined

    def __init__(self, rules: Rules, play_on: PlayOn) -> None:
        self._space, self._vegas = new_workspace(weights_for(rules)), rules.vegas
        self._play_on = play_on
        self._breadth = _FOR_A_FEW_PASSES if rules.passes > 1 and rules.draw > 1 else _BREADTH
        # A game returns to the same positions as it draws, takes back, and is reviewed.
        self.search = lru_cache(64)(self._search)
        self.score = lru_cache(1_024)(self._score)
        self.counted = lru_cache(256)(self._counted)

    @abstractmethod
    def picked(self, seen: Observation) -> list[Plan]:
        """The plans that the network rates near the best."""

    def finalists(self, seen: Observation) -> list[Plan]:
        """Those that are worth a score."""
        return self.picked(seen)

    @abstractmethod
    def _score(self, end: Observation) -> float: ...

    def _counted(self, seen: Observation) -> Counted | None:
        return None

    def best(self, seen: Observation) -> Plan | None:
        if counted := self.counted(seen):
            return counted.plan
        found = self.finalists(seen)
        return max(found, key=lambda p: self.score(p.end)) if found[1:] else next(iter(found), None)

    def rollouts(self, info: InfoState, worlds: Array, depth: Depth) -> Floats:
        results = np.zeros((len(worlds), 2), np.float32)
        self._play_on(self._space, info, worlds, depth, self._vegas, results)
        return results

    def _play_out(self, end: Observation, worlds: int, mixed: bool) -> Floats:
        shuffles = min(-(-worlds // len(end.hidden)), len(end.hidden))
        depth = Depth(_EVENTS, self.quick_breadth)
        return self.rollouts(end.info, rotations(end, shuffles, mixed), depth)

    def _search(self, seen: Observation, most: int) -> tuple[list[Plan], bool]:
        """The plans of highest value, and whether the search met all that there are."""
        stock, results = np.array([seen.stock], np.int64), np.zeros((1, 2), np.float32)
        depth = Depth(0, self._breadth, plans_first=True)
        size, complete = self._play_on(self._space, seen.info, stock, depth, self._vegas, results)
        values = self._space.values[:size]
        ranked = np.argsort(-values, kind="stable")[: min((values >= 0).sum(), most)]
        return [self._plan_to(seen, node) for node in ranked.tolist()], complete

    def _plan_to(self, seen: Observation, node: int) -> Plan:
        value, rows = float(self._space.values[node]), []
        while node >= 0:
            rows.append(self._space.nodes[node].tolist())
            node = rows[-1][PARENT]
        way = [(seen.info.position, 0), *((Position(*row[:7]), row[STEP]) for row in rows[::-1])]
        steps: list[PlannedStep] = []
        for (before, _), (after, step) in pairwise(way):
            gone = _unmoved(before) & ~_unmoved(after)
            if step >= 0 and gone >> step % UP & 1:
                steps.append(PlannedStep(step, before.foundation))
                gone ^= 1 << step % UP
            if gone:  # safe cards, which the search sends up without a step
                steps += [PlannedStep(UP + card, after.foundation) for card in cards_in(gone)]
        return Plan(tuple(steps), seen.moved_to(way[-1][0]), value)


def _unmoved(position: Position) -> int:
    return position.anchors | position.ordered | position.loose


class UnlimitedEvaluator(Evaluator):
    """For a stock that is known. The mean over the next card picks the finalists."""

    # By draw. In draw 3, a long plan is often the only one that brings a card within reach.
    _QUICK_BREADTH: ClassVar = {1: 12, 3: 60}
    _PICKED, _FINALISTS, _WORLDS = 8, 4, 36
    _NEAR, _NEARER = 0.12, 0.06  # how far behind a plan may be, to be picked or to be a finalist
    _TRUST = 0.8  # the weight of playing on, beside the next card's mean, which has no noise
    _ENDGAME_WORK, _NARROW = 40_000, 12  # positions: in all, and for each plan of a first try

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules, play_on)
        self.quick_breadth = self._QUICK_BREADTH[rules.draw]
        self.next_card = lru_cache(1_024)(self._next_card)

    def picked(self, seen: Observation) -> list[Plan]:
        found, _ = self.search(seen, self._PICKED)
        return [plan for plan in found if plan.value >= found[0].value - self._NEAR]

    def finalists(self, seen: Observation) -> list[Plan]:
        picked = self.picked(seen)
        if len(picked) < 2:
            return picked
        means = {plan: float(self.next_card(plan.end).mean()) for plan in picked}
        best = max(means.values())
        least = best if best > 0.99 else max(best - self._NEARER, 0.7 * best)
        ranked = sorted(picked, key=lambda plan: -means[plan])
        return [plan for plan in ranked[: self._FINALISTS] if means[plan] >= least]

    def _next_card(self, end: Observation) -> Floats:
        return self.rollouts(end.info, rotations(end, 1), Depth(1, self.quick_breadth))[:, WIN]

    def _score(self, end: Observation) -> float:
        played = self._play_out(end, self._WORLDS, mixed=False)[:, WIN].mean()
        return float(self._TRUST * played + (1 - self._TRUST) * self.next_card(end).mean())

    def _counted(self, seen: Observation) -> Counted | None:
        (found, complete), cards = self.search(seen, self._PICKED), len(seen.hidden)
        if not (found and cards):
            return Counted(len(found), 1, next(iter(found), None)) if found or complete else None
        if cards > FEW:
            return None
        # A narrow search finds most sure wins at a fraction of the work.
        first = self._count(found[:1], cards, self._NARROW, needs_all=False)
        if first is None or first.wins == first.orders:
            return first
        found, complete = self.search(seen, ALL_PLANS)
        has_all = complete and len(found) < ALL_PLANS
        return self._count(found, cards, 10 * _BREADTH, needs_all=True) if has_all else None

    def _count(
        self, found: list[Plan], cards: int, breadth: int, needs_all: bool
    ) -> Counted | None:
        best, work = Counted(0, ORDERS[cards], None), self._ENDGAME_WORK
        for plan in found:
            stack, stock = new_stack(), np.array(plan.end.stock, np.int64)
            wins, known, work = best_play(self._space, stack, plan.end.info, stock, breadth, work)
            if work <= 0 or (needs_all and not known):
                return None
            best = Counted(wins, best.orders, plan) if wins > best.wins else best
            if wins == best.orders:
                break
        return best

    def load_endgame(self) -> None:
        """Compile the count now, which a fresh deal never reaches, by asking for no work."""
        won = InfoState(Position(0, 0, DECK, 0, 0, 0, 0), 0)
        best_play(self._space, new_stack(), won, np.zeros(1, np.int64), 0, 0)


class LimitedEvaluator(Evaluator):
    """Under a limit on passes. There is always a plan, since stopping is one."""

    quick_breadth = 30
    _PICKED, _WORLDS = 4, 48
    # A plan's promise is its merit beyond the cards that are home. A picked one lacks at most this
    # share of the best one's: for a win, and for money. With very little promise, one plan will do.
    _NEAR, _FAINT = (0.3, 0.05), 0.005

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules, limited_play_on)

    def picked(self, seen: Observation) -> list[Plan]:
        found, _ = self.search(seen, self._PICKED)
        in_hand = merit(0.0, seen.info.position.foundation.bit_count() / 52, self._vegas)
        promise = found[0].value - in_hand
        least = found[0].value - self._NEAR[self._vegas] * promise
        return [p for p in found if p.value >= least] if promise > self._FAINT else found[:1]

    def _score(self, end: Observation) -> float:
        if not goes_on(end.info):
            return merit(*limited_plans.end_values(self._space, end.info), self._vegas)
        win, home = self._play_out(end, self._WORLDS, mixed=True).mean(axis=0)
        return merit(float(win), float(home), self._vegas)


def evaluator_for(rules: Rules) -> Evaluator:
    return _limited_evaluator(rules) if rules.passes else unlimited_evaluator(rules)


unlimited_evaluator, _limited_evaluator = cache(UnlimitedEvaluator), cache(LimitedEvaluator)
