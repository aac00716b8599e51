"""The rules, plainly: the referee for play and for every line that the solver finds.

A move is `draw`, `9C-6` (that card, with what lies on it, to column 6) or `AC-F`.
"""

import re
from collections.abc import Iterable
from functools import reduce

from solitaires.core.cards import FRENCH, Card, Deck
from solitaires.core.errors import IllegalMove
from solitaires.core.notation import card_of
from solitaires.core.parts import Move
from solitaires.core.text import quoted
from solitaires.games.klondike import scoring
from solitaires.games.klondike.table import (
    COLUMNS,
    KING,
    RANK,
    RED,
    SUIT,
    AnyTable,
    Column,
    Table,
)

DRAW: Move = "draw"
FOUNDATION = COLUMNS  # as a target; columns are 0 to 6
_TARGETS = "1234567F"
_TYPED = re.compile(r"(.+?)[\ufe0e\ufe0f]?\s*[-–]\s*([1-7F])")

show = FRENCH.show


def move_of(card: Card, target: int) -> Move:
    return f"{card}-{_TARGETS[target]}"


def parts_of(move: Move) -> tuple[Card, int]:
    """The card and the target of a move other than `draw`."""
    card, _, target = move.partition("-")
    if card not in RANK or len(target) != 1 or target not in _TARGETS:
        raise IllegalMove(
            f"{quoted(move)} is not a move; moves look like draw, 9C-6 (columns 1 to 7) or AC-F"
        )
    return card, _TARGETS.index(target)


def read_move(text: str) -> Move:
    """A typed move in its one true spelling; anything else as it is, for `apply` to refuse."""
    text = text.strip()
    if (typed := _TYPED.fullmatch(text.upper())) and (card := card_of(typed[1], FRENCH)):
        return f"{card}-{typed[2]}"
    return DRAW if text.lower() == DRAW else text


def fits_on(card: Card, below: Card) -> bool:
    return RANK[card] + 1 == RANK[below] and RED[card] != RED[below]


def fits_column(card: Card, column: Column) -> bool:
    return fits_on(card, column.up[-1]) if column.up else RANK[card] == KING


def is_next_up(table: Table, card: Card) -> bool:
    """Whether its foundation is waiting for this card."""
    return RANK[card] == table.foundations[SUIT[card]] + 1


def legal_moves(table: Table) -> tuple[Move, ...]:
    if table.won:
        return ()
    uncovered = table.waste[-1:] + table.tops
    moves = [move_of(card, FOUNDATION) for card in uncovered if is_next_up(table, card)]
    face_up = (card for column in table.columns for card in column.up)
    for card in (*table.waste[-1:], *face_up, *filter(None, table.foundation_tops)):
        moves += [move_of(card, i) for i, to in enumerate(table.columns) if fits_column(card, to)]
    return (*moves, DRAW) if table.can_draw else tuple(moves)


def apply(table: AnyTable, move: Move) -> AnyTable:
    """The table after the move, or `IllegalMove` with the reason."""
    if table.won:
        raise IllegalMove("the game is won")
    if move == DRAW:
        return _drawn(table)
    card, target = parts_of(move)
    run = run_from(table, card)
    if target == FOUNDATION:
        _check_foundation(table, run)
    else:
        _check_column(table, card, target)
    return _moved(table, run, target)


def after(table: AnyTable, moves: Iterable[Move]) -> AnyTable:
    return reduce(apply, moves, table)


def run_from(table: Table, card: Card) -> Deck:
    """The card with what lies on it, or why it cannot be picked up."""
    if (source := table.column_of(card)) is not None:
        up = table.columns[source].up
        return up[up.index(card) :]
    if card in table.waste[-1:] or card in table.foundation_tops:
        return (card,)
    if card in table.waste:
        raise IllegalMove(f"{show(card)} is under {show(table.waste[-1])} in the waste")
    if table.on_foundation(card):
        raise IllegalMove(f"{show(card)} is under other cards on its foundation")
    # The same words for the stock and for a column: a refusal must not say where a card hides.
    raise IllegalMove(f"{show(card)} is not face up")


def _check_foundation(table: Table, run: Deck) -> None:
    card = run[0]
    if table.on_foundation(card):
        raise IllegalMove(f"{show(card)} is already on its foundation")
    if not is_next_up(table, card):
        wanted = FRENCH.cards[KING * SUIT[card] + table.foundations[SUIT[card]]]
        raise IllegalMove(f"{show(card)} cannot go up yet: its foundation needs {show(wanted)}")
    if len(run) > 1:
        raise IllegalMove(f"{show(card)} is covered by {show(run[1])}")


def _check_column(table: Table, card: Card, target: int) -> None:
    column = table.columns[target]
    if fits_column(card, column):
        return
    if card in column.up:
        raise IllegalMove(f"{show(card)} is already in column {target + 1}")
    if not column.up:
        raise IllegalMove(f"only a king may fill an empty column, not {show(card)}")
    top = column.up[-1]
    if RANK[top] == 1:
        raise IllegalMove(f"nothing goes on {show(top)} in a column")
    wanted = f"{'black' if RED[top] else 'red'} {FRENCH.ranks[RANK[top] - 2].name}"
    raise IllegalMove(f"{show(card)} does not go on {show(top)}, which takes a {wanted}")


def _drawn(table: AnyTable) -> AnyTable:
    if table.stock:
        drawn, stock = table.stock[: table.draw], table.stock[table.draw :]
        return table.but(stock=stock, waste=table.waste + drawn)
    if not table.waste:
        raise IllegalMove("the stock and the waste are empty")
    if table.last_pass:
        raise IllegalMove("that was the last pass through the stock")
    points = max(table.points + scoring.for_redeal(table), 0)
    return table.but(stock=table.waste, waste=(), redeals=table.redeals + 1, points=points)


def _moved(table: AnyTable, run: Deck, target: int) -> AnyTable:
    card = run[0]
    columns, foundations = list(table.columns), list(table.foundations)
    waste = table.waste
    brought_down: Deck = ()
    gain = scoring.HOME if target == FOUNDATION else 0
    if (source := table.column_of(card)) is not None:
        down, up = columns[source]
        left = up[: -len(run)]
        columns[source] = Column(down, left) if left else Column(down[:-1], down[-1:])
        gain += scoring.TURNED if down and not left else 0
    elif table.on_foundation(card):
        foundations[SUIT[card]] -= 1
        brought_down = (*table.brought_down, card)
        gain = scoring.BROUGHT_DOWN
    else:
        waste = waste[:-1]
        gain = gain or scoring.FROM_WASTE
    if target == FOUNDATION:
        foundations[SUIT[card]] += 1
    else:
        columns[target] = Column(columns[target].down, columns[target].up + run)
    return table.but(
        columns=tuple(columns),
        waste=waste,
        foundations=tuple(foundations),
        brought_down=brought_down,
        points=max(table.points + gain, 0),
    )
