"""The value of an information state: its rows are summed, and the sum goes through one layer.

Under a limit on passes there are two values, or *heads*, each with a last layer of its own.
"""

from math import exp
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solitaires.games.klondike.evaluator import features, limited_features
from solitaires.games.klondike.evaluator.info_state import InfoState, beneath, undrawn
from solitaires.games.klondike.solver.cards import count
from solitaires.games.klondike.solver.position import Array, face_down
from solitaires.games.klondike.solver.reach import BLIND

Floats: TypeAlias = NDArray[np.float32]

WIN, HOME = 0, 1  # the heads: the chance to win, and the share of the cards that go home
WIDTH = 32
# Each stage of a game has its own last layer. These follow the features' rows.
_STAGES, _LIMITED_STAGES = 8, 7
SHAPE = (features.ROWS + _STAGES, WIDTH)
LIMITED_SHAPE = (limited_features.ROWS + 2 * limited_features.PHASES * _LIMITED_STAGES, WIDTH)


class Workspace(NamedTuple):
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


def output(space: Workspace, layer: int, head: int, heads: int) -> float:
    odds = float(space.sums[head])  # each head has one linear unit, and these come first
    for unit in range(heads, WIDTH):
        odds += space.weights[layer + head, unit] * max(space.sums[unit], np.float32(0))
    return 1 / (1 + exp(-odds))


def layer_of(info: InfoState) -> int:
    return features.ROWS + count(face_down(info.position)) // 3


def value_of(space: Workspace, info: InfoState) -> float:
    """How often the plan of highest value wins from here, when it is taken at every turn."""
    size = features.select_rows(space.deal, info, space.rows)
    sum_rows(space.weights, space.rows, size, space.sums)
    return output(space, layer_of(info), WIN, 1)


def limited_layer_of(info: InfoState) -> int:
    """The row of the first head's last layer. The second's follows it."""
    reach, last = info.position.reach, _LIMITED_STAGES - 1
    stage = undrawn(info) // 4 if reach & BLIND else min(beneath(info.columns) // 3, last)
    return limited_features.ROWS + 2 * (limited_features.phase_of(reach) * _LIMITED_STAGES + stage)


def limited_values_of(space: Workspace, info: InfoState) -> tuple[float, float]:
    size = limited_features.select_rows(space.deal, info, space.rows)
    sum_rows(space.weights, space.rows, size, space.sums)
    layer, home = limited_layer_of(info), count(info.position.foundation) / 52
    return output(space, layer, WIN, 2), home + (1 - home) * output(space, layer, HOME, 2)


def merit(win: float, home: float, vegas: bool) -> float:
    """What a player goes by under a limit. Where wins are rare, the cards are a steadier guide."""
    return home if vegas else 0.95 * win + 0.05 * home
