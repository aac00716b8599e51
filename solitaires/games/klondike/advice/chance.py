"""The real chance: of winning from here, without foresight, by following the hint.

Importing this loads numba.
"""

from functools import lru_cache

import numpy as np
from gmpy2 import mpq

from solitaires.core.figures import Estimate, Exact, Number
from solitaires.games.klondike.advice.estimates import estimate_of
from solitaires.games.klondike.advice.limited import prospect, prospect_after
from solitaires.games.klondike.advice.lines import waste_line
from solitaires.games.klondike.assist import is_out_of_step, will_finish
from solitaires.games.klondike.learned.fitted import curve_for
from solitaires.games.klondike.learned.reckoner import Score, reckoner_for
from solitaires.games.klondike.learned.routes import Plan
from solitaires.games.klondike.learned.seen import MOST_WORLDS, Seen, seen_of, stock_orders
from solitaires.games.klondike.rules import DRAW, after
from solitaires.games.klondike.steps import Line
from solitaires.games.klondike.table import UNSEEN, Rules, View
from solitaires.games.klondike.words import BEST_PLAY


@lru_cache(maxsize=256)
def real_chance(view: View) -> Number:
    """The view may be about to turn a card."""
    if view.passes:
        return prospect(view).win
    if UNSEEN in view.stock:
        line = waste_line(view) if is_out_of_step(view) else ()
        chances = [_drawing_on(view), *([real_chance(after(view, line))] if line else [])]
        return max(chances, key=lambda chance: chance.value)
    if UNSEEN not in view.tops and will_finish(view):
        return Exact(mpq(1), assumes=BEST_PLAY)
    rules, seen = view.rules, seen_of(view)
    if counted := reckoner_for(rules).counted(seen):
        return Exact(mpq(counted.wins, counted.orders), assumes=BEST_PLAY)
    plan = best_plan(rules, seen)
    score = reckoner_for(rules).score(plan.end) if plan else Score(0.0, 0.0, 1)
    curve = curve_for(rules, "ahead")
    chance = curve.chances(np.array([score.value], np.float32), len(seen.hidden))[0]
    return estimate_of(float(chance), score.error, score.worlds, curve)


def chance_after(view: View, line: Line) -> Number:
    """Before any card that the line uncovers has been seen."""
    if view.passes:
        return prospect_after(view, line).win
    if UNSEEN in view.stock and line[0] == DRAW:
        return _drawing_on(view)
    return real_chance(after(view, line))


def money(view: View) -> Number:
    """In Vegas, the whole deal's result to expect."""
    return prospect(view).money


def money_after(view: View, line: Line) -> Number:
    return prospect_after(view, line).money


def best_plan(rules: Rules, seen: Seen) -> Plan | None:
    reckoner = reckoner_for(rules)
    if counted := reckoner.counted(seen):
        return counted.plan
    return max(reckoner.finalists(seen), key=lambda p: reckoner.score(p.end).value, default=None)


@lru_cache(maxsize=256)
def _drawing_on(view: View) -> Estimate:
    """Of a player who sees the rest of the stock before moving any card."""
    rules, seen = view.rules, seen_of(view)
    values = reckoner_for(rules).values(seen.spot, stock_orders(view, seen, MOST_WORLDS), 0)
    curve = curve_for(rules, "plan")
    chances = curve.chances(values, len(view.unseen) - view.stock.count(UNSEEN))
    error = float(chances.std()) / MOST_WORLDS**0.5
    return estimate_of(float(chances.mean()), error, MOST_WORLDS, curve)
