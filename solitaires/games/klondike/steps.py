"""Steps: the moves that matter, with the chores left out.

A step sends a card up to its foundation, or down onto a column. The chores are drawing until the
card shows, hopping a run over to a twin (the card of the same rank and colour) to uncover it,
and choosing between two columns that are as good as each other.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from solitaires.core.cards import Card, Deck
from solitaires.core.parts import Move
from solitaires.games.klondike.rules import (
    DRAW,
    FOUNDATION,
    after,
    fits_column,
    is_next_up,
    move_of,
)
from solitaires.games.klondike.table import KING, RANK, RED, SUIT, UNSEEN, AnyTable, Table

Line = tuple[Move, ...]


class Step(NamedTuple):
    card: Card
    up: bool


def is_safe(table: Table, card: Card) -> bool:
    """Whether the columns can do without this card for good (Blake and Gent's rule)."""
    heights = table.foundations
    twin = 3 - SUIT[card]
    opposite = min(heights[0], heights[3]) if RED[card] else min(heights[1], heights[2])
    return opposite >= RANK[card] - 2 and heights[twin] >= RANK[card] - 3


def anchors(table: Table) -> Deck:
    """The face-up cards that can never return once they leave their place."""
    return tuple(up[0] for down, up in table.columns if down or (up and RANK.get(up[0]) != KING))


def draws_to_reach(table: Table) -> dict[Card, int]:
    """The cards that drawing brings to the top of the waste, up to the first unseen one."""
    cards = table.waste + table.stock
    found: dict[Card, int] = {}
    for place, draws in _tops(len(table.waste), len(cards), table.draw, table.last_pass):
        if cards[place] == UNSEEN:
            break
        found[cards[place]] = draws
    return found


@cache
def _tops(drawn: int, size: int, draw: int, last_pass: bool) -> tuple[tuple[int, int], ...]:
    """Each place, from 0, that comes to the top in this pass or the next, and after which draw."""
    ends = [*range(drawn, size, draw), size] + ([] if last_pass else [*range(0, size, draw), size])
    return tuple((end - 1, ends.index(end)) for end in dict.fromkeys(ends) if end)


def moves_for(table: Table, step: Step, later: Sequence[Step] = ()) -> Line:
    """The moves that carry out a step, with later ones in mind; none if it cannot be made."""
    card = step.card
    if step.up:
        target = FOUNDATION if is_next_up(table, card) else None
    else:
        target = _home(table, card, later)
    if target is None:
        return ()
    move = move_of(card, target)
    if card in table.waste or card in table.stock:
        draws = draws_to_reach(table).get(card)
        return () if draws is None else (*[DRAW] * draws, move)
    if (source := table.column_of(card)) is None:
        return (move,) if card in table.foundation_tops else ()
    up = table.columns[source].up
    if not step.up or card == up[-1]:
        return (move,)
    cover = up[up.index(card) + 1]
    twin_column = _home(table, cover)
    return () if twin_column is None else (move_of(cover, twin_column), move)


def lasting_steps(table: Table) -> Iterator[tuple[Step, Line]]:
    """The steps that cannot be taken back: an anchor leaves, or a stock card does."""
    cards = (*anchors(table), *draws_to_reach(table))
    return _possible(table, [Step(card, up) for card in cards for up in (True, False)])


def rearrangements(table: AnyTable) -> Iterator[tuple[AnyTable, Line]]:
    """The table, then every other that steps to and from the foundations reach and can undo."""
    queue: list[tuple[AnyTable, Line]] = [(table, ())]
    # With the anchors in place, the foundations say which cards lie face up, and that is enough.
    met = {table.foundations}
    for reached, line in queue:
        yield reached, line
        for step, moves in _undoable_steps(reached):
            heights = list(reached.foundations)
            heights[SUIT[step.card]] += 1 if step.up else -1
            if tuple(heights) not in met and not reached.won:
                met.add(tuple(heights))
                queue.append((after(reached, moves), line + moves))


def _undoable_steps(table: Table) -> Iterator[tuple[Step, Line]]:
    fixed = anchors(table)
    loose = (card for column in table.columns for card in column.up if card not in fixed)
    steps = [Step(card, True) for card in loose if is_next_up(table, card)]
    steps += [Step(top, False) for top in table.foundation_tops if top and not is_safe(table, top)]
    return _possible(table, steps)


def _possible(table: Table, steps: list[Step]) -> Iterator[tuple[Step, Line]]:
    return ((step, moves) for step in steps if (moves := moves_for(table, step)))


def _home(table: Table, card: Card, later: Sequence[Step] = ()) -> int | None:
    """A column that takes the card. Of two twins, it leaves clear the one that goes up first."""
    turned = ((i, column) for i, column in enumerate(table.columns) if UNSEEN not in column.up)
    homes = [i for i, column in turned if fits_column(card, column)]
    if len(homes) == 2 and RANK[card] != KING:
        twins = {table.columns[home].up[-1]: home for home in homes}
        if first := next((step.card for step in later if step.up and step.card in twins), None):
            homes.remove(twins[first])
    return homes[0] if homes else None


def waste_line(table: Table) -> Line:
    """A way to play the waste's top card; none if there is none."""
    steps = [Step(card, up) for card in table.waste[-1:] for up in (True, False)]
    for rearranged, setup in rearrangements(table):
        for step in steps:
            if moves := moves_for(rearranged, step):
                return setup + moves
    return ()
