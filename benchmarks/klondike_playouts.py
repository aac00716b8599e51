"""The hint playing on from a position, for the fits and benchmarks that need many such games.

It makes the hint's own choice of plan at every event, and skips the chores between them. Each
card's luck is noted too. It averages 0, so a result less its luck has the same mean and a far
smaller spread.
"""

from typing import NamedTuple

import numpy as np

from solitaires.games.klondike.advice.chance import model_for
from solitaires.games.klondike.learned.ahead import Depth
from solitaires.games.klondike.learned.seen import Seen, cards_in, rotations
from solitaires.games.klondike.learned.spot import tidied
from solitaires.games.klondike.limited.ahead import after_event
from solitaires.games.klondike.limited.events import goes_on
from solitaires.games.klondike.solver.position import DEAL_SHAPE, face_down, is_won


class Outcome(NamedTuple):
    result: np.ndarray  # the win, and the share of the cards that went home
    luck: np.ndarray
    steps: list[tuple[Seen, Seen]]  # each position that was not counted, and its plan's end

    @property
    def adjusted(self):
        return self.result - self.luck


def reckoner_for(rules):
    return model_for(rules).reckoner_for(rules)


def play_out(rules, seen, hidden, random, at_event=False, most=99):
    """`hidden` gives the unseen cards by place. `at_event`, the first of them comes at once."""
    luck, steps = np.zeros(2), []
    while len(steps) < most:
        end = seen
        if not at_event:
            if not rules.passes and (counted := reckoner_for(rules).counted(seen)):
                return Outcome(np.full(2, counted.wins / counted.orders), luck, steps)
            if (plan := reckoner_for(rules).best(seen)) is None:
                break
            end = plan.end
        if not goes_on(end.spot):
            home = 52 if is_won(end.spot.position) else end.spot.position.founded.bit_count()
            return Outcome(np.array([home == 52, home / 52]), luck, steps)
        steps.append((seen, end))
        world = np.array([*end.stock, *hidden])
        others = rotations(end, 1, mixed=True)
        depth = Depth(1, model_for(rules).QUICK_BREADTH)
        values = reckoner_for(rules).rollouts(end.spot, _with(world, others, end, random), depth)
        luck += values[0] - values[1:].mean(axis=0)
        spot = after_event(np.zeros(DEAL_SHAPE, np.int64), end.spot, end.spot, world)
        left = set(cards_in(int(face_down(spot.position))))
        drawn = [card for card in hidden if spot.position.ordered >> card & 1]
        seen, at_event = Seen(_plain(tidied(spot)), (*end.stock, *drawn)), False
        hidden = [card for card in hidden if card in left]
    return Outcome(np.zeros(2), luck, steps)


def _with(world, others, end, random):
    """The true world, and then the others with their unseen cards dealt afresh."""
    labels = np.arange(52)
    labels[end.hidden] = random.sample(end.hidden, len(end.hidden))
    return np.vstack([world, labels[others]])


def _plain(spot):
    return spot._replace(
        position=spot.position._make(map(int, spot.position)), columns=int(spot.columns)
    )


def shuffled(seen, random):
    return random.sample(seen.hidden, len(seen.hidden))
