"""True best play without foresight, for a table with few cards face down.

A position's *count* is the number of orders of its face-down cards in which the best play wins.
Before a card turns, it is the sum over the cards; after it, the count of the best plan.
"""

from math import factorial
from typing import NamedTuple

import numpy as np

from solitaires.games.klondike.evaluator.info_state import (
    ANCHOR_BITS,
    InfoState,
    covered_only,
    search_key,
    turn_card,
    with_stock,
)
from solitaires.games.klondike.evaluator.network import Workspace
from solitaires.games.klondike.evaluator.plans import NO_PLAN, find_plans, position_in, put_position
from solitaires.games.klondike.solver.cards import count, lowest
from solitaires.games.klondike.solver.position import Array, face_down

FEW = 7
ORDERS = tuple(factorial(cards) for cards in range(FEW + 1))
_MOST_PLANS, _MEMORY = 96, 8_191

# For each number of cards face down: its plans, the one being tried, the cards that it has yet to
# try, its count so far, the best plan's count, and the row of the memory that waits for the result.
_PLANS, _TRYING, _CARDS, _TOTAL, _BEST, _COLUMNS, _ROW, _COMPLETE = range(8)
_COUNT = 4  # a row of the memory has four numbers that name a position, and then its count plus 1


class Stack(NamedTuple):
    plans: Array
    levels: Array
    memory: Array


def new_stack() -> Stack:
    plans, levels = np.zeros((FEW + 1, _MOST_PLANS, 7), np.int64), np.zeros((FEW + 1, 8), np.int64)
    return Stack(plans, levels, np.zeros((_MEMORY, _COUNT + 1), np.int64))


def best_play(
    space: Workspace, stack: Stack, start: InfoState, stock: Array, breadth: int, budget: int
) -> tuple[int, bool, int]:
    """Just before a card turns: the count, whether it is proved the most, and the budget left."""
    plans, levels, memory = stack
    top = left = count(face_down(start.position))
    put_position(plans[top], 0, with_stock(space.deal, start, stock).position)
    _begin(stack, top, 1, start.columns, True)
    while budget > 0:
        level = levels[left]
        cards = level[_CARDS]
        if cards and level[_TOTAL] + count(cards) * ORDERS[left - 1] > level[_BEST]:
            level[_CARDS] &= cards - 1
            plan = InfoState(position_in(plans[left], level[_TRYING]), level[_COLUMNS])
            info = turn_card(plan, lowest(cards))
            row = _row_for(memory, info)
            if memory[row, _COUNT]:
                level[_TOTAL] += memory[row, _COUNT] - 1
            else:
                left -= 1
                budget -= _descend(space, stack, info, breadth)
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


def _begin(stack: Stack, left: int, plans: int, columns: int, complete: bool) -> None:
    level = stack.levels[left]
    level[_PLANS], level[_COLUMNS], level[_COMPLETE] = plans, columns, complete
    level[_TRYING] = level[_TOTAL] = level[_BEST] = 0
    level[_CARDS] = face_down(position_in(stack.plans[left], 0)) if plans else 0


def _descend(space: Workspace, stack: Stack, info: InfoState, breadth: int) -> int:
    """Begin on the position's plans, the likeliest first. Gives the work that it took."""
    left, plans = count(face_down(info.position)), 0
    nodes, best, _, _, _, complete = find_plans(space, info, breadth, False)
    while left and best >= 0 and plans < _MOST_PLANS:
        put_position(stack.plans[left], plans, position_in(space.nodes, best))
        plans, space.values[best], best = plans + 1, NO_PLAN, -1
        for node in range(nodes):
            if space.values[node] >= 0 and (best < 0 or space.values[node] > space.values[best]):
                best = node
    _begin(stack, left, plans, info.columns, complete and best < 0)
    stack.levels[left, _TOTAL] = not left and best >= 0
    return nodes


def _row_for(memory: Array, info: InfoState) -> int:
    """The position's row, which is emptied if another position had it."""
    position = info.position
    piles = search_key(position) & ~ANCHOR_BITS
    name = (face_down(position), position.anchors, piles, covered_only(info.columns))
    row = (
        name[0] % 8_179 + name[1] % 8_171 * 31 + name[2] % 8_167 * 67 + name[3] % 8_161
    ) % _MEMORY
    for field in range(_COUNT):
        if memory[row, field] != name[field]:
            memory[row, field], memory[row, _COUNT] = name[field], 0
    return row
