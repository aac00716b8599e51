"""A rough chance to go out first, from a fitted formula. It needs no compiled code."""

from collections.abc import Sequence
from dataclasses import replace
from math import exp, log

from solitaires.core.figures import Z95, Estimate
from solitaires.games.racko.fitted import constants, variant_key
from solitaires.games.racko.odds import opening_chance
from solitaires.games.racko.rack import winning_slot
from solitaires.games.racko.strong import Plan
from solitaires.games.racko.view import View
from solitaires.games.racko.words import ASSUMES

LONG_DEAL = 12  # rounds, after which more say little


def signs(view: View, levels: Sequence[str]) -> list[float]:
    """What the formula weighs: the rack, the card on offer, and the opponents' skill and work."""
    players, plan = view.rules.players, Plan(view.rack, view.rules)
    turns = plan.costs.turns_left(plan.promise)
    gain = turns - plan.best_use(view.drawn or view.face_up)[1] if view.my_turn else 0.0
    others = [(view.seat + later) % players for later in range(1, players)]
    usual = opening_chance(view.rules, [levels[seat] for seat in others]).value
    changed = [sum(slot.came != "dealt" for slot in view.slots[seat]) for seat in others]
    return [
        1.0,
        turns,
        turns * turns / 10,
        gain,
        gain if view.drawn else 0.0,
        1.0 if view.drawn else 0.0,
        (view.seat - view.mover) % players,
        log(usual / (1 - usual)),
        sum(changed) / len(changed),
        max(changed),
        min(view.round, LONG_DEAL),
    ]


def first_guess(view: View, levels: Sequence[str]) -> Estimate:
    card = view.drawn or view.face_up
    fitted = constants("guess")[variant_key(replace(view.rules, bonus=False))]
    if view.my_turn and winning_slot(view.rack, card, view.rules) is not None:
        chance = 1.0
    else:
        terms = zip(fitted["weights"], signs(view, levels), strict=True)
        chance = 1 / (1 + exp(-sum(weight * sign for weight, sign in terms)))
    margin = Z95 * fitted["error"]
    low, high = max(chance - margin, 0.0), min(chance + margin, 1.0)
    return Estimate(chance, low, high, 0, assumes=ASSUMES, provisional=True)
