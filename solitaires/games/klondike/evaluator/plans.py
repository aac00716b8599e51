"""The ways to turn the next card.

A *plan* is a run of steps that turn no card, and then one that does. That last step is taken only
where it has just become possible, since any other step can wait until the card is known. With no
card left to turn, the one plan is a way to win.
"""

from typing import NamedTuple

import numpy as np

from solitaires.games.klondike.evaluator.features import SCRATCH_SIZE
from solitaires.games.klondike.evaluator.info_state import (
    InfoState,
    covering,
    search_key,
    send_up_safe_cards,
    with_search_key,
)
from solitaires.games.klondike.evaluator.network import Floats, Workspace, value_of
from solitaires.games.klondike.solver.cards import DECK, lowest
from solitaires.games.klondike.solver.choices import sequels, useful_steps
from solitaires.games.klondike.solver.position import (
    DEAL_SHAPE,
    NO_STEP,
    UP,
    Array,
    Position,
    forced_cards,
    is_won,
    played,
)

# A node is a position's seven fields, and then these.
PARENT, STEP, DOWNS, UPS, _KEY, _MARK = range(7, 13)
NODES_SHAPE = (6_000, 13)
MARKS = 16_381  # the size of the hash table of nodes: a prime
NO_PLAN = -1.0  # the value of a node that is only on the way to one
BRANCHES = 2 * 52  # the most children that a node can have


class Found(NamedTuple):
    nodes: int  # how many were written; the workspace holds the value of each that is a plan
    best: int  # the node of the best plan, or -1
    win: float  # that plan's two values, which differ only under a limit on passes
    home: float
    other: float  # for training: any plan's highest of the value that the player does not go by
    complete: bool  # whether no better plan can have been missed


def _found(nodes: int, best: int, value: float, complete: bool) -> Found:
    return Found(nodes, best, value, value, value, complete)


def position_in(nodes: Array, node: int) -> Position:
    row = nodes[node]
    return Position(row[0], row[1], row[2], row[3], row[4], row[5], row[6])


def put_position(nodes: Array, node: int, position: Position) -> None:
    for field in range(len(position)):
        nodes[node, field] = position[field]


def find_plans(space: Workspace, info: InfoState, breadth: int, _vegas: bool) -> Found:
    """Search outwards from the position, through `breadth` nodes or on until there is a plan."""
    deal, nodes, values = space.deal, space.nodes, space.values
    covers = covering(info.columns)
    root = send_up_safe_cards(deal, with_search_key(deal, info), covers, True)
    is_new(space, search_key(root), 0)
    add_node(nodes, 0, root, -1, NO_STEP, DECK, DECK)
    values[0] = NO_PLAN
    if is_won(root):
        values[0] = 1
        return _found(1, 0, 1.0, True)
    if covers & ~root.anchors:  # a card is about to turn already
        values[0] = value = value_of(space, InfoState(root, info.columns))
        return _found(1, 0, value, True)
    size, best, head, searched = 1, -1, 0, 0
    while head >= 0:
        if size > len(nodes) - BRANCHES or (searched >= breadth and best >= 0):
            break
        searched += 1
        parent = position_in(nodes, head)
        downs, ups = useful_steps(deal, parent, parent.reach)
        steps_down, steps_up = downs & nodes[head, DOWNS], ups & nodes[head, UPS]
        if forced_cards(parent):  # a safe card that covers another
            steps_down, steps_up = 0, 1 << lowest(forced_cards(parent))
        nodes[head, DOWNS] = -1
        while steps_down | steps_up:
            step = lowest(steps_down) if steps_down else UP + lowest(steps_up)
            card = 1 << step % UP
            steps_up &= ~card if not steps_down else DECK
            steps_down &= ~card
            turns = card & covers != 0
            arrived = played(deal, parent, step)
            child = send_up_safe_cards(deal, arrived, covers, turns)
            next_downs, next_ups = DECK & ~(downs & covers), DECK & ~(ups & covers)
            if card & parent.loose and child.key == arrived.key:
                sequel_downs, sequel_ups = sequels(child, step)
                next_downs, next_ups = next_downs & sequel_downs, next_ups & sequel_ups
                nodes[size, _MARK] = -1  # it hides no later visit, which may have more steps
            elif not is_new(space, search_key(child), size):
                continue
            add_node(nodes, size, child, head, step, next_downs, next_ups)
            values[size] = value_of(space, InfoState(child, info.columns)) if turns else NO_PLAN
            if is_won(child):
                values[size] = 1
                return _found(size + 1, size, 1.0, True)
            if turns and (best < 0 or values[size] > values[best]):
                best = size
            size += 1
        head = _next_node(space, head, size, covers == 0)
    return _found(size, best, float(values[best]) if best >= 0 else 0.0, head < 0)


def _next_node(space: Workspace, head: int, size: int, deepest: bool) -> int:
    """The next one that is neither searched nor a plan, or -1."""
    node = size - 1 if deepest else head + 1
    while 0 <= node < size and (space.nodes[node, DOWNS] < 0 or space.values[node] != NO_PLAN):
        node += -1 if deepest else 1
    return node if node < size else -1


def add_node(
    nodes: Array, node: int, position: Position, parent: int, step: int, downs: int, ups: int
) -> None:
    put_position(nodes, node, position)
    nodes[node, PARENT], nodes[node, STEP] = parent, step
    nodes[node, DOWNS], nodes[node, UPS] = downs, ups


def is_new(space: Workspace, key: int, size: int) -> bool:
    """If no node has this key, give it to the next one.

    A mark counts only if its node points back at it, so the marks never need wiping.
    """
    nodes, marks = space.nodes, space.marks
    mark = key % MARKS
    while marks[mark] < size and nodes[marks[mark], _MARK] == mark:
        if nodes[marks[mark], _KEY] == key:
            return False
        mark = (mark + 1) % MARKS
    marks[mark] = size
    nodes[size, _KEY], nodes[size, _MARK] = key, mark
    return True


def new_workspace(weights: Floats) -> Workspace:
    # Rows that start on a cache line are read much faster.
    room = np.empty(weights.size + 16, np.float32)
    start = -room.ctypes.data % 64 // room.itemsize
    aligned = room[start : start + weights.size].reshape(weights.shape)
    aligned[:] = weights
    deal, rows = np.zeros(DEAL_SHAPE, np.int64), np.zeros(SCRATCH_SIZE, np.int64)
    nodes, marks = np.zeros(NODES_SHAPE, np.int64), np.zeros(MARKS, np.int64)
    sums, values = np.zeros(weights.shape[1], np.float32), np.zeros(len(nodes), np.float32)
    return Workspace(aligned, deal, rows, sums, nodes, marks, values)
