"""What a player can commit to. Drawing seen cards, or a move that can be undone, only prepares."""

from collections.abc import Sequence

from solitaires.core.parts import Move
from solitaires.games.klondike.rules import DRAW, FOUNDATION, apply, parts_of
from solitaires.games.klondike.steps import Line, Step, anchors, lasting_steps, rearrangements
from solitaires.games.klondike.table import UNSEEN, Table, View


def decision(view: View, moves: Sequence[Move]) -> str | None:
    """'9C down', '9C up', or 'draw' for new cards. Two columns that take a card are one choice."""
    table = view
    for move in moves:
        if move == DRAW:
            if UNSEEN in table.stock:
                return DRAW
        elif is_lasting(table, step := step_in(move)):
            spent = table.redeals - view.redeals if view.passes else 0
            return f"{step.card} {'up' if step.up else 'down'}" + ", a pass later" * spent
        table = apply(table, move)
    return None


def step_in(move: Move) -> Step:
    card, target = parts_of(move)
    return Step(card, target == FOUNDATION)


def is_lasting(table: Table, step: Step) -> bool:
    return step.card in table.waste + table.stock + anchors(table)


def open_steps(view: View) -> dict[Step, Line]:
    """Every lasting step that can be made next, with the shortest way to it."""
    lines: dict[Step, Line] = {}
    for table, setup in rearrangements(view):
        for step, moves in lasting_steps(table):
            lines.setdefault(step, setup + moves)
    return lines
