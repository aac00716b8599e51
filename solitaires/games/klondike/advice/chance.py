"""The real chance, and the money to expect: of following the hint from here, without foresight.

docs/klondike-methods.md gives the method. Importing this loads numba.
"""

from functools import lru_cache
from math import hypot
from types import ModuleType

from gmpy2 import mpq

from solitaires.core.figures import Z95, Exact
from solitaires.games.klondike.advice.ceiling import ceiling_below, winnable_deals
from solitaires.games.klondike.advice.estimates import (
    Forecast,
    Prospect,
    certain,
    earliness,
    in_picked_deal,
    of_best_plans,
    sampled,
)
from solitaires.games.klondike.advice.lines import waste_line
from solitaires.games.klondike.assist import is_out_of_step, is_stuck, will_finish
from solitaires.games.klondike.learned import reckoner as unlimited
from solitaires.games.klondike.learned.ahead import Depth
from solitaires.games.klondike.learned.fitted import Share, fitted_rules
from solitaires.games.klondike.learned.seen import Seen, seen_of
from solitaires.games.klondike.limited import reckoner as limited
from solitaires.games.klondike.limited.events import goes_on
from solitaires.games.klondike.rules import DRAW, after
from solitaires.games.klondike.solver.position import is_won
from solitaires.games.klondike.steps import Line
from solitaires.games.klondike.table import UNSEEN, Rules, View
from solitaires.games.klondike.words import BEST_PLAY

WORLDS, STOCK_ORDERS = 200, 600  # the usual samples: for rollouts, and for an unseen stock
_EVENTS, _FADING, _SETTLED = 30, 0.93, 0.01  # deeper than the hint's own, so it misjudges less
_FAINT = 0.01  # a chance below this is not worth holding against the ceiling
# Out of step, each draw may show a card that the next pass will not. Without seeing the rest of
# the stock, the hint gets this share of what a player who knew it would make of those cards.
_PASSING_CARDS = 0.5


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
    return found.forecast(view.vegas) if isinstance(found, Prospect) else found


def _given(picked: str, view: View, found: Forecast | Prospect) -> Forecast | Prospect:
    if isinstance(found, Forecast) and found.win.value in (0, 1):
        return found
    deals = winnable_deals(view.deal, view.rules)
    if isinstance(found, Forecast):
        assert isinstance(found.win, Exact)
        if picked == "winnable" and isinstance(deals, Exact):
            return Forecast(Exact(found.win.ratio / deals.ratio, assumes=BEST_PLAY))
        found = Prospect(Share(found.win.value), getattr(deals, "samples", WORLDS))
    share = max(deals.value, found.win.value, 1e-3)
    error = 0.0 if isinstance(deals, Exact) else (share * (1 - share) / deals.samples) ** 0.5
    return in_picked_deal(found, view, picked, Share(share, error))


def in_any_deal(view: View, line: Line, samples: int | None) -> Forecast | Prospect:
    """A `Forecast` where it can be counted. An estimate is held below the position's ceiling."""
    draws = UNSEEN in view.stock and DRAW in line
    table = after(view, line[: line.index(DRAW)] if draws else line)
    if not (table.passes or UNSEEN in table.stock or is_out_of_step(table)):
        # Such draws change nothing, so they all share one figure and the work for it.
        table = table.but(stock=table.waste + table.stock, waste=(), redeals=1, points=0)
    return _of_table(table, draws, samples)


@lru_cache(maxsize=256)
def _of_table(table: View, draws: bool, samples: int | None) -> Forecast | Prospect:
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


def _with_the_stock(view: View, samples: int) -> Forecast | Prospect:
    reckoner, seen = unlimited.reckoner_for(view.rules), seen_of(view)
    if counted := reckoner.counted(seen):
        return Forecast(Exact(mpq(counted.wins, counted.orders), assumes=BEST_PLAY))
    plan = reckoner.best(seen)
    return _of_end(view.rules, plan.end, samples) if plan else Prospect(Share(0.0), samples)


def _before_the_stock(view: View, draws: bool, samples: int) -> Forecast | Prospect:
    """Each order of the stock gets the network's value, since its errors average out over them."""
    prospect = _over_stock_orders(view.rules, seen_of(view), UNSEEN in view.tops, samples)
    if not is_out_of_step(view):
        return prospect
    ahead = seen_of(view, len(view.waste) + min(view.draw, len(view.stock)))
    knowing = _over_stock_orders(view.rules, ahead, UNSEEN in view.tops, samples).win.value
    value, error = prospect.win
    prospect = prospect._replace(win=Share(value + _PASSING_CARDS * (knowing - value), error))
    line = () if draws else waste_line(view)
    if not line or UNSEEN in view.tops:
        return prospect
    return max(prospect, in_any_deal(view, line, samples), key=lambda found: found.win.value)


@lru_cache(maxsize=256)
def _over_stock_orders(rules: Rules, seen: Seen, is_turning: bool, samples: int) -> Prospect:
    depth = Depth(int(is_turning), unlimited.QUICK_BREADTH, plans_first=not is_turning)
    results = sampled(unlimited.reckoner_for(rules).rollouts, seen, depth, samples)
    return of_best_plans(rules, results, earliness(seen, rules) - is_turning / 21)


def _under_a_limit(view: View, draws: bool, samples: int) -> Forecast | Prospect:
    rules, seen = fitted_rules(view), seen_of(view)
    end = seen if draws else limited.reckoner_for(rules).best(seen).end
    if goes_on(end.spot):
        return _of_end(rules, end, samples)
    plans, complete = limited.reckoner_for(rules).search(seen, limited.ALL_PLANS)
    home = 52 if is_won(end.spot.position) else end.spot.position.founded.bit_count()
    if home == 52 or (complete and not any(goes_on(plan.end.spot) for plan in plans)):
        return certain(view, home)
    return Prospect(Share(0.0), 1, home)


@lru_cache(maxsize=1_024)
def _of_end(rules: Rules, end: Seen, samples: int) -> Prospect:
    return rolled_out(rules, end, samples).calibrated(rules, earliness(end, rules))


def rolled_out(rules: Rules, end: Seen, samples: int = WORLDS) -> Prospect:
    """What the network's own play makes of a plan's end. The hint makes a little more."""
    model = model_for(rules)
    depth = Depth(_EVENTS, model.QUICK_BREADTH, False, _FADING, _SETTLED)
    results = sampled(model.reckoner_for(rules).rollouts, end, depth, samples)
    return Prospect.of_rollouts(results, end.spot.position.founded.bit_count())


def model_for(rules: Rules) -> ModuleType:
    return limited if rules.passes else unlimited
