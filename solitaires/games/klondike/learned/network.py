"""The value of a spot: its rows are summed, and the sum goes through one layer."""

from math import exp
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solitaires.games.klondike.learned.features import ROWS, select_rows
from solitaires.games.klondike.learned.spot import Spot
from solitaires.games.klondike.solver.cards import count
from solitaires.games.klondike.solver.position import Array, face_down

Floats: TypeAlias = NDArray[np.float32]

WIDTH = 32
STAGES = 8  # of a game, each with its own last layer; these follow the features' rows
SHAPE = (ROWS + STAGES, WIDTH)


class Desk(NamedTuple):
    """The network, and the arrays that a search works in."""

    weights: Floats
    deal: Array
    rows: Array
    sums: Floats
    nodes: Array
    marks: Array
    values: Floats  # of the nodes that are plans


def sum_rows(weights: Floats, rows: Array, size: int, sums: Floats) -> None:
    sums[:] = weights[rows[:size]].sum(axis=0)


def layer_of(spot: Spot) -> int:
    return ROWS + count(face_down(spot.position)) // 3


def value_of(desk: Desk, spot: Spot) -> float:
    """How often the plan of highest value wins from here, when it is taken at every turn."""
    sum_rows(desk.weights, desk.rows, select_rows(desk.deal, spot, desk.rows), desk.sums)
    return output(desk, layer_of(spot))


def output(desk: Desk, layer: int) -> float:
    odds = float(desk.sums[0])  # the first unit is linear
    for unit in range(1, WIDTH):
        odds += desk.weights[layer, unit] * max(desk.sums[unit], np.float32(0))
    return 1 / (1 + exp(-odds))
