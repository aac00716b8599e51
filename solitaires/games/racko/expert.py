"""The `expert` bot: its network, and what the score tells it to play for. This loads numba."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from math import exp, sqrt
from typing import Any

import numpy as np

from solitaires.games.racko.bots import BEST_QUICK, PATIENCE, quick_move
from solitaires.games.racko.compiled import fitted_arrays, new_mind, new_readers, records, tables_of
from solitaires.games.racko.fitted import variant_key
from solitaires.games.racko.kernels.expert import BRAIN, HIDDEN, MOVE_INPUTS, POINTS_UNIT, decide
from solitaires.games.racko.kernels.table import CARDS
from solitaires.games.racko.rack import OUT_POINTS, Rules
from solitaires.games.racko.rules import CLOSING_MOVES, OPENING_MOVES
from solitaires.games.racko.strong import Costs
from solitaires.games.racko.view import View

# The logarithms of the gap weights are stored at these counts, and are linear between them.
KNOTS = (0, 1, 2, 3, 5, 8, 14, 25, 60)
BETWEEN_KNOTS = np.array(
    [np.interp(range(CARDS), KNOTS, knot) for knot in np.eye(len(KNOTS))], np.float32
).T
LOG_LIMITS = (-13.0, 3.0)

# Round figures for a deal, which only steer the choice between going out and scoring.
LOSER_POINTS, LOSER_SPREAD, LEADER_POINTS, LUCK = 30, 15, 50, 22


def _possible_gaps() -> Any:
    """1 where a gap can be filled at all, in the shape of `by_spare` but for its lanes."""
    variety, where, slots, spare = np.ogrid[tuple(map(slice, BRAIN["by_spare"].shape[:-1]))]
    exact, joined = (variety + 1) // 2, (spare == 1) & (where == 1)
    return ((spare > 0) & (exact <= slots + joined)).astype(np.float32)[..., None]


_POSSIBLE = _possible_gaps()


def load_network(brain: Any, network: Mapping[str, Any]) -> None:
    """Spread a network, as it is fitted and stored, into a brain."""
    varieties = len(network["by_spare"])
    spare = np.exp((BETWEEN_KNOTS[:-1] @ network["by_spare"]).clip(*LOG_LIMITS))
    brain["by_spare"][:varieties, :, :, 1:] = spare * _POSSIBLE[:varieties, :, :, 1:]
    drawable = np.exp((BETWEEN_KNOTS @ network["by_drawable"]).clip(*LOG_LIMITS))
    brain["by_drawable"][:varieties] = drawable
    brain["move_layer"][:MOVE_INPUTS] = network["first_layer"][:MOVE_INPUTS]
    brain["table_layer"] = network["first_layer"][MOVE_INPUTS:]
    brain["last_layer"][:, : HIDDEN + 1] = network["second_layer"].T


def _match_chance(scores: Sequence[float], seat: int, target: int) -> float:
    """Roughly: the lead counts for more as the deals to come get fewer."""
    deals_left = max(target - max(scores), 0) / LEADER_POINTS
    spread = LUCK * sqrt(deals_left + 0.2)
    return 1 / sum(exp(min((score - scores[seat]) / spread, 50)) for score in scores)


@lru_cache(maxsize=64)
def greed(rules: Rules, scores: tuple[int, ...], seat: int) -> float:
    """From 0 where only going out first matters, to 1 where only the seat's own points do."""
    if rules.single:
        return 0.0

    def chance(winner: int, own_points: int) -> float:
        after = [s + (OUT_POINTS if i == winner else LOSER_POINTS) for i, s in enumerate(scores)]
        after[seat] = scores[seat] + own_points
        return _match_chance(after, seat, rules.target)

    others = [other for other in range(rules.players) if other != seat]
    low, high = (
        sum(chance(winner, LOSER_POINTS + swing) for winner in others) / len(others)
        for swing in (-LOSER_SPREAD, LOSER_SPREAD)
    )
    per_point = max(high - low, 1e-30) / (2 * LOSER_SPREAD)
    by_points_alone = (low + high) / 2 + (OUT_POINTS - LOSER_POINTS) * per_point
    for_going_out = max(chance(seat, OUT_POINTS) - by_points_alone, 0.0)
    return POINTS_UNIT * per_point / (POINTS_UNIT * per_point + for_going_out)


class Expert:
    def __init__(self, rules: Rules, levels: Sequence[str]) -> None:
        self.rules, self.brain = rules, records(BRAIN)[0]
        load_network(self.brain, fitted_arrays("expert", variant_key(replace(rules, bonus=False))))
        self.readers, self.mind = new_readers(rules, levels), new_mind(Costs.of(rules))

    def place(self, table: Any, log: Any) -> int:
        """Its choice as the mover."""
        scores = tuple(table["scores"][: self.rules.players].tolist())
        self.brain["greed"] = greed(self.rules, scores, int(table["mover"]))
        return int(decide(self.brain, self.readers, self.mind, table, log))


def expert_move(view: View, levels: Sequence[str]) -> str:
    if view.round > PATIENCE:
        return quick_move(BEST_QUICK, view)
    tables, log = tables_of(view, levels)
    place = Expert(view.rules, levels).place(tables[0], log)
    return (CLOSING_MOVES if view.holding else OPENING_MOVES)[place]
