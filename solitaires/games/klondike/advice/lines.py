"""From a plan's steps to moves on the real table, and to a reason in a player's words."""

from collections.abc import Sequence

from solitaires.games.klondike.learned.routes import Lasting
from solitaires.games.klondike.rules import after, show
from solitaires.games.klondike.solver.encoding import bits_of, step_of
from solitaires.games.klondike.steps import (
    Line,
    Step,
    draws_to_reach,
    is_safe,
    moves_for,
    rearrangements,
)
from solitaires.games.klondike.table import KING, RANK, View


def first_line(view: View, steps: Sequence[Lasting]) -> Line:
    """The first step, after the fewest moves to and from the foundations that it needs."""
    step, *later = (step_of(lasting.step) for lasting in steps)
    for table, setup in rearrangements(view):
        if not bits_of(table.founded) & ~steps[0].founded and (
            moves := moves_for(table, step, later)
        ):
            return setup + moves
    raise RuntimeError(f"{step} cannot be made from {view}")


def waste_line(view: View) -> Line:
    """A way to play the waste's top card; none if there is none."""
    steps = [Step(card, up) for card in view.waste[-1:] for up in (True, False)]
    for table, setup in rearrangements(view):
        for step in steps:
            if moves := moves_for(table, step):
                return setup + moves
    return ()


def reason_for(view: View, line: Line, steps: Sequence[Lasting], otherwise: str = "") -> str:
    """It completes 'It …'."""
    first, *later = (step_of(lasting.step) for lasting in steps)
    if reason := plain_reason(view, first):
        return reason
    moved = after(view, line)
    gained = draws_to_reach(moved).keys() - draws_to_reach(view).keys()
    if wanted := [step.card for step in later if step.card in gained]:
        return f"brings {show(wanted[0])} within reach"
    kings = [step.card for step in later if RANK[step.card] == KING and not step.up]
    if kings and len(moved.tops) < len(view.tops):
        return f"empties a column for {show(kings[0])}"
    for step in later:
        if _turns(view, step):
            return f"leads to moving {show(step.card)}, which turns a card"
    return otherwise or ("leads to turning a card" if view.face_down else "leads to a win")


def plain_reason(view: View, step: Step) -> str:
    """What the step does by itself, whatever follows it; often nothing."""
    if turned := _turns(view, step):
        return f"turns a card in {turned}"
    return "is safe, since no card needs it" if step.up and is_safe(view, step.card) else ""


def _turns(view: View, step: Step) -> str:
    """The column in which the step turns a card, if it does."""
    source = view.column_of(step.card)
    down = [len(column.down) for column in view.columns]
    if source is None or not down[source]:
        return ""
    deepest = down[source] == max(down) and down.count(max(down)) == 1 and down.count(0) < 6
    return "the deepest pile" if deepest else f"column {source + 1}"
