"""The quick bots in plain Python, which the kernels are checked against, and the fitted weights.

Each bot names a slot for a card, or None to pass it by. `strong` weighs every set of cards that
could stay. A gap of k slots with w numbers to fill them weighs exp(−cost), a set of kept cards
weighs the product of its gaps, and a rack's *promise* is the sum over all sets. Under the run rule
the sum is also over every place where the run could be made, so a chain of gaps has stages.
"""

import json
from collections.abc import Sequence
from functools import cache
from math import exp, log
from pathlib import Path
from typing import Any, NamedTuple

from solitaires.core.errors import InputError
from solitaires.core.text import quoted
from solitaires.games.racko.rack import (
    SLOTS,
    Rack,
    Rules,
    cards_away,
    placed,
    winning_slot,
    with_ends,
)
from solitaires.games.racko.rules import KEEPS, TAKES
from solitaires.games.racko.view import View

QUICK_LEVELS = ("novice", "casual", "strong")
LEVELS = (*QUICK_LEVELS, "expert")
BEST_QUICK = "strong"
# After this many rounds every bot plays as `strong`. Under the run rule a novice can otherwise
# undo its own work for ever, and two casual bots can each wait for a card that the other holds.
STALL_ROUNDS = 40


def read_level(text: str) -> str:
    name = text.strip().lower()
    if name not in LEVELS:
        raise InputError(f"there is no bot {quoted(name)}; the bots are {', '.join(LEVELS)}")
    return name


def quick_move(level: str, view: View) -> str:
    """The move of the seat whose view and turn it is."""
    level = BEST_QUICK if view.round > STALL_ROUNDS else level
    slot = _slot(level, view, view.card_on_offer)
    if view.holding:
        return "discard" if slot is None else KEEPS[slot]
    return "draw" if slot is None else TAKES[slot]


def _slot(level: str, view: View, card: int) -> int | None:
    rack, rules = view.rack, view.rules
    if level == "novice" and not _settled(rack, rules):
        return novice_slot(rack, card, rules)
    if level in ("novice", "casual"):
        return casual_slot(rack, card, rules, face_up=not view.holding)
    if view.holding:
        return strong_keep(rack, card, rules)
    return strong_take(rack, card, rules, view.drawable)


def _home(card: int, rules: Rules) -> int:
    """The slot that the card would have in an evenly spaced rack."""
    return (SLOTS * card - 1) // rules.top


def _settled(rack: Rack, rules: Rules) -> bool:
    """Whether every card is at home. Such a rack has gone out, unless it lacks a run."""
    return all(_home(card, rules) == slot for slot, card in enumerate(rack))


def novice_slot(rack: Rack, card: int, rules: Rules) -> int | None:
    home = _home(card, rules)
    return None if _home(rack[home], rules) == home else home


def _casual_key(rack: Rack, rules: Rules) -> tuple[int, int]:
    """Cards away, then how far the cards are from an evenly spaced rack."""
    # A slot's ideal card is top · (slot + ½) / 10 + ½; times 20, the offsets are whole numbers.
    offsets = (20 * card - rules.top * (2 * slot + 1) - 10 for slot, card in enumerate(rack))
    return cards_away(rack, rules), sum(map(abs, offsets))


def casual_slot(rack: Rack, card: int, rules: Rules, face_up: bool) -> int | None:
    key, slot = min((_casual_key(placed(rack, s, card), rules), s) for s in range(SLOTS))
    now = _casual_key(rack, rules)
    return slot if (key[0] < now[0] if face_up else key < now) else None


# Weights, which `scripts/fit_racko.py` fits for each variant

WEIGHTS_FOLDER = Path(__file__).with_name("weights")


def variant_key(rules: Rules) -> str:
    """'60', '40 run bonus'."""
    return f"{rules.top}{' run' * rules.run_rule}{' bonus' * rules.bonus}"


def stand_in_key(rules: Rules) -> str:
    """`expert` plays for points in a match, and only to go out in a single deal."""
    return f"{variant_key(rules)} {'deal' if rules.single else 'match'}"


@cache
def load_weights(name: str) -> dict[str, Any]:
    """One JSON file of weights, by variant."""
    by_variant: dict[str, Any] = json.loads((WEIGHTS_FOLDER / f"{name}.json").read_bytes())
    return by_variant


# The `strong` bot

END = SLOTS + 1
TIE = 1 + 1e-9  # promises closer than this are equal, whatever the order of their sums
COST_CAP, CURVE = 18.0, 0.028  # turns left are a parabola in the cost, which is cut off at its top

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


class GapCosts(NamedTuple):
    """A gap costs scale · k^slot_power / w^width_power − relief · k."""

    scale: float
    slot_power: float
    width_power: float
    relief: float
    last_turns: float  # the turns left of a rack whose promise is 1
    pair: float  # what two consecutive cards side by side are worth
    exact_card: float  # the cost of needing one particular card, for a run

    @classmethod
    def of(cls, rules: Rules) -> "GapCosts":
        return cls(**load_weights("strong")[variant_key(rules)])

    def weight(self, exact: int, at_end: bool, slots: int, width: int) -> float:
        """The weight of a gap that must put `exact` particular cards next to a kept one."""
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


gap_weight = cache(GapCosts.weight)


class RackAnalysis:
    """A rack's promise and, from forward and backward sums, its promise after any one change."""

    def __init__(self, rack: Rack, rules: Rules) -> None:
        self.rack, self.rules, self.costs = rack, rules, GapCosts.of(rules)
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
        # For each slot, the part of the promise that does not keep its card.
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
    analysis = RackAnalysis(rack, rules)
    slot, turns = analysis.best_use(card)
    if slot is None or not turns:
        return slot
    after_draw = sum(analysis.best_use(other)[1] for other in drawable) / len(drawable)
    return slot if turns <= after_draw + (TIE - 1) else None


def strong_keep(rack: Rack, card: int, rules: Rules) -> int | None:
    return RackAnalysis(rack, rules).best_use(card)[0]
