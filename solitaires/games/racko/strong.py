"""The `strong` bot: it weighs every set of cards that could stay, by the gaps left to fill.

A gap of k slots with w numbers to fill them weighs exp(−cost), a set of kept cards weighs the
product of its gaps, and a rack's *promise* is the sum over all sets. Under the run rule the sum is
also over every place where the run could be made, so a chain of gaps passes through stages.
"""

from collections.abc import Sequence
from functools import cache
from math import exp, log
from typing import NamedTuple

from solitaires.games.racko.fitted import constants, variant_key
from solitaires.games.racko.rack import SLOTS, Rack, Rules, winning_slot, with_ends

END = SLOTS + 1
TIE = 1 + 1e-9  # promises closer than this are equal, whatever the order of their sums
COST_CAP = 18.0
CURVE = 0.028

# Stages at a kept card: no run yet; the card before it will be its neighbour; the run is made.
NO_RUN, PAIRED, RUN_MADE = range(3)
# (stage before a gap, stage after it, exact cards that it must supply), earlier stages first.
STEPS = (
    (NO_RUN, NO_RUN, 0),
    (NO_RUN, PAIRED, 1),
    (NO_RUN, RUN_MADE, 2),
    (PAIRED, RUN_MADE, 1),
    (RUN_MADE, RUN_MADE, 0),
)


class Costs(NamedTuple):
    """A gap costs scale · k^slot_power / w^width_power − relief · k."""

    scale: float
    slot_power: float
    width_power: float
    relief: float
    last_turns: float  # the turns left of a rack whose promise is 1
    pair: float  # what two consecutive cards side by side are worth
    exact_card: float  # the cost of needing one particular card, for a run

    @classmethod
    def of(cls, rules: Rules) -> "Costs":
        return cls(**constants("strong")[variant_key(rules)])

    def weight(self, exact: int, at_end: bool, slots: int, width: int) -> float:
        """Of a gap that must put `exact` particular cards next to a kept one."""
        if width < slots:
            return 0.0
        if width == slots and not at_end and exact <= slots + 1:
            # Filled at all, it is a run that joins both kept cards.
            return self._plain_weight(slots, width) * exp(self.pair)
        if slots < exact:
            return 0.0
        return self._plain_weight(slots - exact, width - exact) * exp(-exact * self.exact_card)

    def _plain_weight(self, slots: int, width: int) -> float:
        if not slots:
            return 1.0
        cost = self.scale * slots**self.slot_power / width**self.width_power
        return exp(self.relief * slots - cost)

    def turns_left(self, promise: float) -> float:
        cost = min(-log(promise), COST_CAP)
        return self.last_turns + cost - CURVE * cost * cost


gap_weight = cache(Costs.weight)


class Plan:
    """A rack's promise, and by forward and backward sums its promise after any one change."""

    def __init__(self, rack: Rack, rules: Rules) -> None:
        self.rack, self.rules, self.costs = rack, rules, Costs.of(rules)
        self.cards = with_ends(rack, rules)
        self.steps = STEPS if rules.run_rule else STEPS[-1:]
        self.before = [[0.0] * (END + 1) for _ in range(3)]
        self.after = [[0.0] * (END + 1) for _ in range(3)]
        self.before[self.steps[0][0]][0] = self.after[RUN_MADE][END] = 1.0
        for place in range(1, END + 1):
            for stage, total in enumerate(self._reaching(place, self.cards[place])):
                self.before[stage][place] = total
        for place in range(SLOTS, 0, -1):
            for stage, total in enumerate(self._leaving(place, self.cards[place])):
                self.after[stage][place] = total
        self.promise = self.before[RUN_MADE][END]
        self.without = [self._skipping(slot + 1) for slot in range(SLOTS)]

    def _link(self, exact: int, i: int, j: int, width: int) -> float:
        if width < j - i - 1:
            return 0.0
        return gap_weight(self.costs, exact, i == 0 or j == END, j - i - 1, width)

    def _reaching(self, place: int, card: int) -> list[float]:
        totals = [0.0] * 3
        for source, target, exact in self.steps:
            for i in range(place):
                link = self._link(exact, i, place, card - self.cards[i] - 1)
                totals[target] += self.before[source][i] * link
        return totals

    def _leaving(self, place: int, card: int) -> list[float]:
        totals = [0.0] * 3
        for source, target, exact in self.steps:
            for j in range(place + 1, END + 1):
                link = self._link(exact, place, j, self.cards[j] - card - 1)
                totals[source] += link * self.after[target][j]
        return totals

    def _skipping(self, place: int) -> float:
        return sum(
            self.before[source][i]
            * self._link(exact, i, j, self.cards[j] - self.cards[i] - 1)
            * self.after[target][j]
            for source, target, exact in self.steps
            for i in range(place)
            for j in range(place + 1, END + 1)
        )

    def promise_with(self, slot: int, card: int) -> float:
        halves = zip(self._reaching(slot + 1, card), self._leaving(slot + 1, card), strict=True)
        return self.without[slot] + sum(left * right for left, right in halves)

    def best_use(self, card: int) -> tuple[int | None, float]:
        """The card's best slot, or None if none is a gain, and the turns then left."""
        slot = winning_slot(self.rack, card, self.rules)
        if slot is not None:
            return slot, 0.0
        best = self.promise
        for candidate in range(SLOTS):
            if (promise := self.promise_with(candidate, card)) > best * TIE:
                slot, best = candidate, promise
        return slot, self.costs.turns_left(best)


def strong_take(rack: Rack, card: int, rules: Rules, drawable: Sequence[int]) -> int | None:
    """The slot for the face-up card, if that is no worse than the mean blind draw."""
    plan = Plan(rack, rules)
    slot, turns = plan.best_use(card)
    if slot is None or not turns:
        return slot
    after_draw = sum(plan.best_use(other)[1] for other in drawable) / len(drawable)
    return slot if turns <= after_draw + (TIE - 1) else None


def strong_keep(rack: Rack, card: int, rules: Rules) -> int | None:
    return Plan(rack, rules).best_use(card)[0]
