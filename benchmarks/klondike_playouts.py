"""The hint playing on from a position, for the fits and benchmarks that need many such games.

It makes the hint's own choice of plan at every event, and skips the chores between them. Each
card's luck is noted too. It averages 0, so a result less its luck has the same mean and a far
smaller spread.
"""

from typing import NamedTuple

import numpy as np

from solitaires.games.klondike.evaluator.evaluator import evaluator_for
from solitaires.games.klondike.evaluator.info_state import canonical, goes_on
from solitaires.games.klondike.evaluator.rollouts import Depth, after_event
from solitaires.games.klondike.evaluator.worlds import Observation, cards_in, rotations
from solitaires.games.klondike.solver.position import DEAL_SHAPE, face_down, is_won


class Outcome(NamedTuple):
    result: np.ndarray  # the win, and the share of the cards that went home
    luck: np.ndarray
    steps: list[
        tuple[Observation, Observation]
    ]  # each position that was not counted, and its plan's end

    @property
    def adjusted(self):
        return self.result - self.luck


def play_out(rules, seen, hidden, random, at_event=False, most=99):
    """`hidden` gives the unseen cards by place. `at_event`, the first of them comes at once."""
    luck, steps = np.zeros(2), []
    while len(steps) < most:
        end = seen
        if not at_event:
            if counted := evaluator_for(rules).counted(seen):
                return Outcome(np.full(2, counted.wins / counted.orders), luck, steps)
            if (plan := evaluator_for(rules).best(seen)) is None:
                break
            end = plan.end
        if not goes_on(end.info):
            home = 52 if is_won(end.info.position) else end.info.position.foundation.bit_count()
            return Outcome(np.array([home == 52, home / 52]), luck, steps)
        steps.append((seen, end))
        world = np.array([*end.stock, *hidden])
        others = rotations(end, 1, mixed=True)
        depth = Depth(1, evaluator_for(rules).quick_breadth)
        values = evaluator_for(rules).rollouts(end.info, _with(world, others, end, random), depth)
        luck += values[0] - values[1:].mean(axis=0)
        info = after_event(np.zeros(DEAL_SHAPE, np.int64), end.info, end.info, world)
        left = set(cards_in(int(face_down(info.position))))
        drawn = [card for card in hidden if info.position.ordered >> card & 1]
        seen, at_event = Observation(_plain(canonical(info)), (*end.stock, *drawn)), False
        hidden = [card for card in hidden if card in left]
    return Outcome(np.zeros(2), luck, steps)


def _with(world, others, end, random):
    """The true world, and then the others with their unseen cards dealt afresh."""
    labels = np.arange(52)
    labels[end.hidden] = random.sample(end.hidden, len(end.hidden))
    return np.vstack([world, labels[others]])


def _plain(info):
    return info._replace(
        position=info.position._make(map(int, info.position)), columns=int(info.columns)
    )


def shuffled(seen, random):
    return random.sample(seen.hidden, len(seen.hidden))
