"""The two values of a spot. Its rows are summed, and each value has a last layer of its own."""

from math import exp

import numpy as np

from solitaires.games.klondike.learned.ahead import HOME, WIN
from solitaires.games.klondike.learned.network import WIDTH, Desk, sum_rows
from solitaires.games.klondike.learned.spot import Spot
from solitaires.games.klondike.limited.events import beneath, undrawn
from solitaires.games.klondike.limited.features import PHASES, ROWS, phase_of, select_rows
from solitaires.games.klondike.solver.cards import count
from solitaires.games.klondike.solver.reach import BLIND

_STAGES = 7  # of a phase
SHAPE = (ROWS + 2 * PHASES * _STAGES, WIDTH)


def layer_of(spot: Spot) -> int:
    """The row of the first value's last layer. The second's follows it."""
    reach = spot.position.reach
    stage = undrawn(spot) // 4 if reach & BLIND else min(beneath(spot.columns) // 3, _STAGES - 1)
    return ROWS + 2 * (phase_of(reach) * _STAGES + stage)


def values_of(desk: Desk, spot: Spot) -> tuple[float, float]:
    sum_rows(desk.weights, desk.rows, select_rows(desk.deal, spot, desk.rows), desk.sums)
    layer, home = layer_of(spot), count(spot.position.founded) / 52
    return output(desk, layer, WIN), home + (1 - home) * output(desk, layer, HOME)


def output(desk: Desk, layer: int, head: int) -> float:
    odds = float(desk.sums[head])  # each value has one linear unit
    for unit in range(2, WIDTH):
        odds += desk.weights[layer + head, unit] * max(desk.sums[unit], np.float32(0))
    return 1 / (1 + exp(-odds))


def merit(win: float, home: float, vegas: bool) -> float:
    """What a player goes by. Where a win is unlikely, the cards are a steadier guide to it."""
    return home if vegas else 0.95 * win + 0.05 * home
