"""The hint's lines under a limit on passes. Importing this loads numba."""

from collections.abc import Iterator

from solitaires.games.klondike.advice.lines import first_line, reason_for
from solitaires.games.klondike.learned.fitted import fitted_rules
from solitaires.games.klondike.learned.routes import Plan
from solitaires.games.klondike.learned.seen import seen_of
from solitaires.games.klondike.limited.events import goes_on
from solitaires.games.klondike.limited.reckoner import ALL_PLANS, reckoner_for
from solitaires.games.klondike.rules import DRAW
from solitaires.games.klondike.steps import Line, rearrangements
from solitaires.games.klondike.table import View


def best_line(view: View) -> tuple[Line, str]:
    """With its reason. It is empty if nothing is worth playing."""
    reckoner, seen = reckoner_for(fitted_rules(view)), seen_of(view)
    picked = reckoner.picked(seen)
    is_plain = all(plan.steps and plan.steps[0] == picked[0].steps[0] for plan in picked)
    return _line_for(view, picked[0] if is_plain else reckoner.best(seen))


def lines(view: View) -> Iterator[tuple[Line, str]]:
    """The start of every plan, by the network's own ranking. Many begin alike."""
    plans, _ = reckoner_for(fitted_rules(view)).search(seen_of(view), ALL_PLANS)
    found = (_line_for(view, plan) for plan in plans)
    return ((line, reason) for line, reason in found if line)


def _line_for(view: View, plan: Plan) -> tuple[Line, str]:
    if not (view.vegas or goes_on(plan.end.spot) or plan.value == 1):
        return (), ""
    if plan.steps:
        line = first_line(view, plan.steps)
        reason = "leads to a win" if plan.value == 1 else _lesser_reason(view, line)
        return line, reason_for(view, line, plan.steps, reason)
    if goes_on(plan.end.spot):
        return (DRAW,), "shows more of the stock"
    _, line = max(rearrangements(view), key=lambda found: sum(found[0].foundations))
    return line, _lesser_reason(view, line) if line else ""


def _lesser_reason(view: View, line: Line) -> str:
    """For a plan that turns no card."""
    if line[-1].endswith("F"):
        return "pays $5" if view.vegas else "takes a card home"
    in_stock = line[-1][:2] in view.waste + view.stock
    return "takes a card before it is covered" if in_stock else "makes room"
