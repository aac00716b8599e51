"""What a move gave away, and what its card then did. Importing this loads numba."""

from math import hypot

from solitaires.core.figures import Estimate, Number
from solitaires.core.parts import Cost, Luck, Move
from solitaires.games.klondike.assist import is_harmless
from solitaires.games.klondike.decisions import open_steps
from solitaires.games.klondike.hints import first_choice
from solitaires.games.klondike.odds.chance import forecast, forecast_after
from solitaires.games.klondike.odds.estimates import Forecast
from solitaires.games.klondike.odds.lessons import lesson_of
from solitaires.games.klondike.rules import DRAW
from solitaires.games.klondike.scoring import A_CARD
from solitaires.games.klondike.steps import waste_line
from solitaires.games.klondike.table import UNSEEN, View

# Two estimates share most of their error. A loss within a share of it is not charged: the rises
# that error alone brings then make up for the small losses that go free. For each unit: that share,
# and the least and the most that may go free.
_FREE = {"chance": (0.25, 0.005, 1.0), "dollars": (0.45, 2.0, 10.0)}


def cost_of(view: View, move: Move, picked: str = "", samples: int | None = None) -> Cost:
    if is_harmless(view, move):
        return Cost()
    before, then = forecast(view, picked, samples), forecast_after(view, (move,), picked, samples)
    lost, dollars = _above(before, then)
    margin = _margin(before.win, then.win)
    money_margin = _margin(before.worth, then.worth) if view.vegas else 0.0
    is_charged = dollars > money_margin if view.vegas else lost > margin
    better = first_choice(view) if is_charged else None
    if not better or better.moves[0] == move:
        return Cost()
    lesson = lesson_of(view, move, dollars / (52 * A_CARD) if view.vegas else lost)
    return Cost(max(lost, 0.0), margin, better, dollars, money_margin, lesson=lesson)


def _margin(*figures: Number) -> float:
    margins = [figure.margin for figure in figures if isinstance(figure, Estimate)]
    share, least, most = _FREE[figures[0].unit]
    return min(max(share * hypot(*margins), least), most) if margins else 0.0


def luck_of(
    before: View, move: Move, after: View, picked: str = "", samples: int | None = None
) -> Luck:
    """A forecast made before a card is seen is the mean of those made after it."""
    if len(before.unseen) == len(after.unseen):
        return Luck()
    expected = forecast_after(before, (move,), picked, samples)
    return Luck(*_above(forecast(after, picked, samples), expected))


def _above(one: Forecast, other: Forecast) -> tuple[float, float]:
    """In chance, and in dollars."""
    dollars = one.money.value - other.money.value if one.money and other.money else 0.0
    return one.win.value - other.win.value, dollars


def is_real_choice(view: View, move: Move) -> bool:
    """A draw is one only if it passes over a card that plays, and the next pass may differ."""
    if move == DRAW:
        is_first_look = view.draw > 1 and UNSEEN in view.stock
        return bool((view.passes or is_first_look) and waste_line(view))
    if is_harmless(view, move):
        return False
    return UNSEEN in view.stock or len(open_steps(view)) > 1
