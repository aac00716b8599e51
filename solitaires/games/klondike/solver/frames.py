"""The stack of a depth-first search: a row for each position on the way, with its untried steps."""

import numpy as np

from solitaires.games.klondike.solver.compiling import helper
from solitaires.games.klondike.solver.position import UP, Array, Position

DEEPEST = 1_000

# A frame is a position's seven fields, and then these.
DOWNS, UPS = 7, 8  # the steps not tried yet
STEP = 9  # the step being tried
TRAIL = 10  # if the frame opened a class, the trail's length before it; or else -1


def new_frames() -> Array:
    return np.empty((DEEPEST, TRAIL + 1), np.int64)


@helper
def push(frames: Array, top: int, position: Position, downs: int, ups: int) -> None:
    for field in range(len(position)):
        frames[top, field] = position[field]
    frames[top, DOWNS], frames[top, UPS] = downs, ups


@helper
def position_at(frames: Array, top: int) -> Position:
    row = frames[top]
    return Position(row[0], row[1], row[2], row[3], row[4], row[5], row[6])


@helper
def is_spent(frames: Array, top: int) -> bool:
    return not frames[top, DOWNS] | frames[top, UPS]


@helper
def take(frames: Array, top: int, step: int) -> None:
    frames[top, UPS if step >= UP else DOWNS] ^= 1 << step % UP
    frames[top, STEP] = step
