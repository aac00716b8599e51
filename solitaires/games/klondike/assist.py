"""What a board does for the player. All of it is quick, and sees only the view."""

from functools import lru_cache

from gmpy2 import mpq

from solitaires.core.cards import Card
from solitaires.core.errors import IllegalMove
from solitaires.core.parts import Move
from solitaires.games.klondike.rules import (
    DRAW,
    FOUNDATION,
    after,
    apply,
    fits_column,
    is_next_up,
    move_of,
    parts_of,
    run_from,
    show,
)
from solitaires.games.klondike.steps import anchors, is_safe, lasting_steps, rearrangements
from solitaires.games.klondike.table import COLUMNS, KING, RANK, UNSEEN, Table, View


def safe_move(table: Table) -> Move | None:
    """A move to a foundation that cannot lose the game, and takes back nothing just brought down.

    In draw 3 no waste card is safe, not even an ace: taking it shifts every later triple.
    """
    cards = table.tops + (table.waste[-1:] if table.draw == 1 else ())
    safe = [
        card
        for card in cards
        if is_next_up(table, card) and is_safe(table, card) and card not in table.brought_down
    ]
    return move_of(min(safe, key=RANK.__getitem__), FOUNDATION) if safe else None


def finishing_move(table: Table) -> Move | None:
    """The next move of auto-finish, if it is sure to win."""
    return upward_move(table) if not table.brought_down and will_finish(table) else None


@lru_cache(maxsize=64)
def will_finish(table: Table) -> bool:
    """Whether playing cards up, and drawing when none can go, is sure to win."""
    if table.face_down:
        return False
    if table.passes and UNSEEN in table.stock + table.waste:
        return False
    if table.draw == 1 and not table.passes:
        return True  # the lowest card left is always on top of its run, or in the stock
    idle = 0
    while (move := upward_move(table)) and idle <= 2 * len(table.stock + table.waste) + 2:
        table = apply(table, move)
        idle = idle + 1 if move == DRAW else 0
    return table.won


def upward_move(table: Table) -> Move | None:
    """The lowest card that can go up, or else a draw."""
    cards = table.tops + table.waste[-1:]
    if ready := [card for card in cards if card != UNSEEN and is_next_up(table, card)]:
        return move_of(min(ready, key=RANK.__getitem__), FOUNDATION)
    return DRAW if table.can_draw else None


@lru_cache(maxsize=64)
def is_stuck(view: View) -> bool:
    """Whether no useful move is left: no play can turn a card, or take one from the stock.

    In Vegas, any card that can still go home is useful.
    """
    if UNSEEN in view.stock + view.waste + view.tops or will_finish(view):
        return False
    queue = [view]
    met = set()
    for start in queue:
        if (start.foundations, anchors(start)) in met:
            continue
        for table, _ in rearrangements(start):
            met.add((table.foundations, anchors(table)))
            if view.vegas and sum(table.foundations) > sum(view.foundations):
                return False
            for step, moves in lasting_steps(table):
                source = table.column_of(step.card)
                if source is None or table.columns[source].down:
                    return False
                queue.append(after(table, moves))  # an emptied column counts by what follows
    return True


def is_out_of_step(table: Table) -> bool:
    """Whether drawing on shows other cards than the next pass will, since some were played."""
    return bool(table.stock and len(table.waste) % table.draw)


def is_harmless(view: View, move: Move) -> bool:
    """Whether it can be taken back by another move, or is proved to lose nothing."""
    if move == DRAW:
        return not (view.passes or is_out_of_step(view))
    card, target = parts_of(move)
    if card in view.waste:
        return view.draw == 1 and target == FOUNDATION and is_safe(view, card)
    return card not in anchors(view) or (target == FOUNDATION and is_safe(view, card))


def certain_chance(view: View) -> mpq | None:
    """The chance of winning, where it is plain to see."""
    return mpq(1) if will_finish(view) else mpq(0) if is_stuck(view) else None


def natural_move(view: View, card: Card) -> Move:
    """Where a double-click sends a card: up if it can go, or else to the next column that fits."""
    if len(run_from(view, card)) == 1 and is_next_up(view, card):
        return move_of(card, FOUNDATION)
    source = view.column_of(card)
    if source is not None and RANK[card] == KING and card not in anchors(view):
        raise IllegalMove(f"{show(card)} already has a column to itself")
    first = 0 if source is None else source + 1
    for target in (*range(first, COLUMNS), *range(first)):
        if fits_column(card, view.columns[target]):
            return move_of(card, target)
    raise IllegalMove(f"{show(card)} has nowhere to go")
