"""The real chance, and the money to expect: of following the hint from here, without foresight.

docs/klondike-methods.md gives the method. Importing this loads numba.
"""

from functools import lru_cache
from math import hypot

from gmpy2 import mpq

from solitaires.core.figures import Z95, Exact
from solitaires.games.klondike.assist import is_out_of_step, is_stuck, will_finish
from solitaires.games.klondike.evaluator.evaluator import ALL_PLANS, evaluator_for
from solitaires.games.klondike.evaluator.info_state import goes_on
from solitaires.games.klondike.evaluator.rollouts import Depth
from solitaires.games.klondike.evaluator.weights import Share, network_rules
from solitaires.games.klondike.evaluator.worlds import Observation, observe
from solitaires.games.klondike.odds.ceiling import ceiling_below, winnable_deals
from solitaires.games.klondike.odds.estimates import (
    Forecast,
    RawForecast,
    certain,
    earliness,
    in_picked_deal,
    of_best_plans,
    sampled,
)
from solitaires.games.klondike.rules import DRAW, after
from solitaires.games.klondike.solver.position import is_won
from solitaires.games.klondike.solver.reach import BLIND
from solitaires.games.klondike.steps import Line, waste_line
from solitaires.games.klondike.table import UNSEEN, Rules, View
from solitaires.games.klondike.words import BEST_PLAY

WORLDS, STOCK_ORDERS = 200, 600  # the usual samples: for rollouts, and for an unseen stock
_EVENTS, _FADING, _SETTLED = 30, 0.93, 0.01  # deeper than the hint's own, so it misjudges less
# Positions searched for each plan: by draw, and under a limit once the stock is known. A player may
# leave the stock in a tangle that only a long plan undoes. A narrow search would then blame the
# move before it, and call the next card lucky.
_ROLLOUT_BREADTH, ORDER_BREADTH = {1: 12, 3: 100}, {1: 12, 3: 30}
_KNOWN_BREADTH = {1: 300, 3: 1_000}
_FAINT = 0.01  # a chance below this is not worth holding against the ceiling
# Out of step, each draw may show a card that the next pass will not. Without seeing the rest of
# the stock, the hint gets this share of what a player who knew it would make of those cards.
_PASSING_CARDS = 0.8


def forecast(view: View, picked: str = "", samples: int | None = None) -> Forecast:
    """`picked` is what the deal is known to be: winnable, or of a grade."""
    return forecast_after(view, (), picked, samples)


@lru_cache(maxsize=256)
def forecast_after(
    view: View, line: Line, picked: str = "", samples: int | None = None
) -> Forecast:
    """Before any card that the line brings to light has been seen."""
    found = in_any_deal(view, line, samples)
    if picked and view.deal:
        found = _given(picked, view, found)
    return found.forecast(view.vegas) if isinstance(found, RawForecast) else found


def _given(picked: str, view: View, found: Forecast | RawForecast) -> Forecast | RawForecast:
    if isinstance(found, Forecast):
        assert isinstance(found.win, Exact)
        if found.win.value in (0, 1):
            return found
        deals = winnable_deals(view.deal, view.rules)
        if picked == "winnable" and isinstance(deals, Exact):
            return Forecast(Exact(found.win.ratio / deals.ratio, assumes=BEST_PLAY))
        found = RawForecast(Share(found.win.value), getattr(deals, "samples", WORLDS))
    return in_picked_deal(found, view, picked, winnable_share(view))


def winnable_share(view: View) -> Share:
    """Of the deals that agree with the view. Under a limit the solver is too slow to ask."""
    if view.passes:
        return Share(1.0)
    deals = winnable_deals(view.deal, view.rules)
    return Share(deals.value, 0.0 if isinstance(deals, Exact) else deals.margin / Z95)


def in_any_deal(view: View, line: Line, samples: int | None) -> Forecast | RawForecast:
    """A `Forecast` where it can be counted. An estimate is held below the position's ceiling."""
    draws = UNSEEN in view.stock and DRAW in line
    table = after(view, line[: line.index(DRAW)] if draws else line)
    if not (table.passes or UNSEEN in table.stock or is_out_of_step(table)):
        # Such draws change nothing, so they all share one figure and the work for it.
        table = table.but(stock=table.waste + table.stock, waste=(), redeals=1, points=0)
    found = _of_table(table, draws, samples)
    is_plan = line and UNSEEN in table.tops and not (table.passes or UNSEEN in table.stock)
    if not (is_plan and isinstance(found, RawForecast)):
        return found
    # The curves allow for the best plan's being flattered by its choice. Another plan is not, so
    # half of a small gap between the two is only the estimates' error.
    value, error = found.win
    gap = max(in_any_deal(view, (), samples).win.value - value, 0.0)
    return found._replace(win=Share(value + min(gap / 2, error), error))


@lru_cache(maxsize=256)
def _of_table(table: View, draws: bool, samples: int | None) -> Forecast | RawForecast:
    if UNSEEN not in table.tops and will_finish(table):
        return certain(table, 52)
    if is_stuck(table):
        return certain(table, sum(table.foundations))
    if table.passes:
        found = _under_a_limit(table, draws, samples or WORLDS)
    elif UNSEEN in table.stock:
        found = _before_the_stock(table, draws, samples or STOCK_ORDERS)
    else:
        found = _with_the_stock(table, samples or WORLDS)
    if isinstance(found, Forecast) or found.win.value < _FAINT or table.untouched:
        return found
    ceiling = ceiling_below(after(table, (DRAW,)) if draws else table, found.win.value)
    if ceiling is None:
        return found
    error = 0.0 if isinstance(ceiling, Exact) else ceiling.margin / Z95
    return found._replace(
        win=Share(ceiling.value, hypot(error, found.win.error * ceiling.value / found.win.value))
    )


def _with_the_stock(view: View, samples: int) -> Forecast | RawForecast:
    evaluator, seen = evaluator_for(view.rules), observe(view)
    if counted := evaluator.counted(seen):
        return Forecast(Exact(mpq(counted.wins, counted.orders), assumes=BEST_PLAY))
    plan = evaluator.best(seen)
    return _of_end(view.rules, plan.end, samples) if plan else RawForecast(Share(0.0), samples)


def _before_the_stock(view: View, draws: bool, samples: int) -> Forecast | RawForecast:
    """Each order of the stock gets the network's value, since its errors average out over them."""
    is_turning = UNSEEN in view.tops
    raw = _over_stock_orders(view.rules, observe(view), is_turning, samples)
    if not is_out_of_step(view):
        return raw
    drawn = len(view.waste) + (0 if is_turning else min(view.draw, len(view.stock)))
    knowing = _over_stock_orders(view.rules, observe(view, drawn), is_turning, samples).win.value
    value, error = raw.win
    raw = raw._replace(win=Share(value + _PASSING_CARDS * (knowing - value), error))
    line = () if draws or is_turning else waste_line(view)
    if not line:
        return raw
    return max(raw, in_any_deal(view, line, samples), key=lambda found: found.win.value)


@lru_cache(maxsize=256)
def _over_stock_orders(
    rules: Rules, seen: Observation, is_turning: bool, samples: int
) -> RawForecast:
    depth = Depth(int(is_turning), ORDER_BREADTH[rules.draw], plans_first=not is_turning)
    results = sampled(evaluator_for(rules).rollouts, seen, depth, samples)
    return of_best_plans(rules, results, earliness(seen, rules) - is_turning / 21)


def _under_a_limit(view: View, draws: bool, samples: int) -> Forecast | RawForecast:
    rules, seen = network_rules(view), observe(view)
    plan = None if draws else evaluator_for(rules).best(seen)
    end = plan.end if plan else seen
    if goes_on(end.info):
        return _of_end(rules, end, samples)
    plans, complete = evaluator_for(rules).search(seen, ALL_PLANS)
    home = 52 if is_won(end.info.position) else end.info.position.foundation.bit_count()
    if home == 52 or (complete and not any(goes_on(plan.end.info) for plan in plans)):
        return certain(view, home)
    return RawForecast(Share(0.0), 1, home)


@lru_cache(maxsize=1_024)
def _of_end(rules: Rules, end: Observation, samples: int) -> RawForecast:
    kind = "known" if is_known_under_a_limit(rules, end) else ""
    return rolled_out(rules, end, samples).calibrated(rules, earliness(end, rules), kind)


def is_known_under_a_limit(rules: Rules, end: Observation) -> bool:
    """Whether the stock has been seen, in a game that goes through it again."""
    return rules.passes > 1 and not end.info.position.reach & BLIND


def rolled_out(rules: Rules, end: Observation, samples: int = WORLDS) -> RawForecast:
    """What the network's own play makes of a plan's end. The hint makes a little more."""
    evaluator = evaluator_for(rules)
    breadth = evaluator.quick_breadth if rules.passes else _ROLLOUT_BREADTH[rules.draw]
    breadth = _KNOWN_BREADTH[rules.draw] if is_known_under_a_limit(rules, end) else breadth
    depth = Depth(_EVENTS, breadth, False, _FADING, _SETTLED)
    results = sampled(evaluator.rollouts, end, depth, samples)
    return RawForecast.of_rollouts(results, end.info.position.foundation.bit_count())
