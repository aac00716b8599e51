"""What a move gives away. Importing this loads numba."""

from solitaires.core.figures import Exact
from solitaires.core.parts import Cost, Move
from solitaires.games.klondike.advice.chance import chance_after, real_chance
from solitaires.games.klondike.advice.hints import first_choice
from solitaires.games.klondike.assist import is_out_of_step
from solitaires.games.klondike.rules import DRAW, FOUNDATION, parts_of
from solitaires.games.klondike.steps import anchors, is_safe
from solitaires.games.klondike.table import View

NOISE = 0.03  # two moves that are as good as each other are often rated this far apart


def cost_of(view: View, move: Move) -> Cost:
    if _is_harmless(view, move):
        return Cost()
    before, then = real_chance(view), chance_after(view, (move,))
    margin = 0.0 if isinstance(before, Exact) and isinstance(then, Exact) else NOISE
    lost = before.value - then.value
    better = first_choice(view) if lost > margin else None
    return Cost(lost, margin, better) if better and better.moves[0] != move else Cost()


def _is_harmless(view: View, move: Move) -> bool:
    """Whether it can be taken back by another move, or is proved to lose nothing."""
    if move == DRAW:
        return not (view.passes or is_out_of_step(view))
    card, target = parts_of(move)
    if card in view.waste:
        return view.draw == 1 and target == FOUNDATION and is_safe(view, card)
    return card not in anchors(view) or (target == FOUNDATION and is_safe(view, card))
