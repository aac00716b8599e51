"""What a move gives away. Importing this loads numba."""

from solitaires.core.figures import Exact
from solitaires.core.parts import Cost, Luck, Move
from solitaires.games.klondike.advice.chance import chance_after, money, money_after, real_chance
from solitaires.games.klondike.advice.hints import first_choice
from solitaires.games.klondike.assist import is_out_of_step
from solitaires.games.klondike.rules import DRAW, FOUNDATION, parts_of
from solitaires.games.klondike.steps import anchors, is_safe
from solitaires.games.klondike.table import View

NOISE = 0.03  # two moves that are as good as each other are often rated this far apart


def cost_of(view: View, move: Move) -> Cost:
    if _is_harmless(view, move):
        return Cost()
    if view.vegas:
        dollars, better = money(view).value - money_after(view, (move,)).value, first_choice(view)
        lost = max(real_chance(view).value - chance_after(view, (move,)).value, 0.0)
        is_charged = dollars > 4 and better and better.moves[0] != move
        return Cost(lost, NOISE, better, dollars, 4.0) if is_charged else Cost()
    before, then = real_chance(view), chance_after(view, (move,))
    margin = 0.0 if isinstance(before, Exact) and isinstance(then, Exact) else NOISE
    lost = before.value - then.value
    better = first_choice(view) if lost > margin else None
    return Cost(lost, margin, better) if better and better.moves[0] != move else Cost()


def luck_of(before: View, move: Move, after: View) -> Luck:
    if len(before.unseen) == len(after.unseen):
        return Luck()
    dollars = money(after).value - money_after(before, (move,)).value if before.vegas else 0.0
    return Luck(real_chance(after).value - chance_after(before, (move,)).value, dollars)


def _is_harmless(view: View, move: Move) -> bool:
    """Whether it can be taken back by another move, or is proved to lose nothing."""
    if move == DRAW:
        return not (view.passes or is_out_of_step(view))
    card, target = parts_of(move)
    if card in view.waste:
        return view.draw == 1 and target == FOUNDATION and is_safe(view, card)
    return card not in anchors(view) or (target == FOUNDATION and is_safe(view, card))
