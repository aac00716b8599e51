"""True best play without foresight, for a table with few cards face down.

A spot's *count* is the number of orders of its face-down cards in which the best play wins. Before
a card turns, it is the sum over the cards; after it, the count of the best plan.
"""

from math import factorial
from typing import NamedTuple

import numpy as np

from solitaires.games.klondike.learned.network import Desk
from solitaires.games.klondike.learned.plans import NO_PLAN, find_plans, position_in, put_position
from solitaires.games.klondike.learned.spot import (
    ANCHOR_BITS,
    Spot,
    covered_only,
    name_of,
    restocked,
    turned,
)
from solitaires.games.klondike.solver.cards import count, lowest
from solitaires.games.klondike.solver.position import Array, face_down

FEW = 7
ORDERS = tuple(factorial(cards) for cards in range(FEW + 1))
_MOST_PLANS, _MEMORY = 96, 8_191

# For each number of cards face down: its plans, the one being tried, the cards that it has yet to
# try, its count so far, the best plan's count, and the row of the memory that waits for the result.
_PLANS, _TRYING, _CARDS, _TOTAL, _BEST, _COLUMNS, _ROW, _COMPLETE = range(8)
_COUNT = 4  # in a row of the memory, after the four numbers that name a spot; one more than it is


class Ledger(NamedTuple):
    plans: Array
    levels: Array
    memory: Array


def new_ledger() -> Ledger:
    plans, levels = np.zeros((FEW + 1, _MOST_PLANS, 7), np.int64), np.zeros((FEW + 1, 8), np.int64)
    return Ledger(plans, levels, np.zeros((_MEMORY, _COUNT + 1), np.int64))


def best_play(
    desk: Desk, ledger: Ledger, start: Spot, stock: Array, breadth: int, budget: int
) -> tuple[int, bool, int]:
    """For a spot about to turn a card: its count, whether that is the most, and the budget left."""
    plans, levels, memory = ledger
    top = left = count(face_down(start.position))
    put_position(plans[top], 0, restocked(desk.deal, start, stock).position)
    _begin(ledger, top, 1, start.columns, True)
    while budget > 0:
        level = levels[left]
        cards = level[_CARDS]
        if cards and level[_TOTAL] + count(cards) * ORDERS[left - 1] > level[_BEST]:
            level[_CARDS] &= cards - 1
            plan = Spot(position_in(plans[left], level[_TRYING]), level[_COLUMNS])
            spot = turned(plan, lowest(cards))
            row = _row_for(memory, spot)
            if memory[row, _COUNT]:
                level[_TOTAL] += memory[row, _COUNT] - 1
            else:
                left -= 1
                budget -= _descend(desk, ledger, spot, breadth)
                levels[left, _ROW] = row
            continue
        level[_BEST] = max(level[_BEST], level[_TOTAL])
        level[_TRYING] += 1
        if level[_BEST] < ORDERS[left] and level[_TRYING] < level[_PLANS]:
            level[_CARDS], level[_TOTAL] = face_down(position_in(plans[left], 0)), 0
            continue
        complete = level[_BEST] == ORDERS[left] or level[_COMPLETE] != 0
        if left == top:
            return level[_BEST], complete, budget
        if complete and count(memory[level[_ROW], 0]) == left:  # or else the row has been reused
            memory[level[_ROW], _COUNT] = level[_BEST] + 1
        left += 1
        levels[left, _TOTAL] += level[_BEST]
        levels[left, _COMPLETE] &= complete
    return 0, False, 0


def _begin(ledger: Ledger, left: int, plans: int, columns: int, complete: bool) -> None:
    level = ledger.levels[left]
    level[_PLANS], level[_COLUMNS], level[_COMPLETE] = plans, columns, complete
    level[_TRYING] = level[_TOTAL] = level[_BEST] = 0
    level[_CARDS] = face_down(position_in(ledger.plans[left], 0)) if plans else 0


def _descend(desk: Desk, ledger: Ledger, spot: Spot, breadth: int) -> int:
    """Begin on the spot's plans, the likeliest first. Gives the work that it took."""
    left, plans = count(face_down(spot.position)), 0
    nodes, best, _, complete = find_plans(desk, spot, breadth)
    while left and best >= 0 and plans < _MOST_PLANS:
        put_position(ledger.plans[left], plans, position_in(desk.nodes, best))
        plans, desk.values[best], best = plans + 1, NO_PLAN, -1
        for node in range(nodes):
            if desk.values[node] >= 0 and (best < 0 or desk.values[node] > desk.values[best]):
                best = node
    _begin(ledger, left, plans, spot.columns, complete and best < 0)
    ledger.levels[left, _TOTAL] = not left and best >= 0
    return nodes


def _row_for(memory: Array, spot: Spot) -> int:
    """The spot's row, which is emptied if another spot had it."""
    position = spot.position
    piles = name_of(position) & ~ANCHOR_BITS
    name = (face_down(position), position.anchors, piles, covered_only(spot.columns))
    row = (
        name[0] % 8_179 + name[1] % 8_171 * 31 + name[2] % 8_167 * 67 + name[3] % 8_161
    ) % _MEMORY
    for field in range(_COUNT):
        if memory[row, field] != name[field]:
            memory[row, field], memory[row, _COUNT] = name[field], 0
    return row
