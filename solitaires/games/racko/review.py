"""Judging the player's choices in a deal. Importing this loads numba.

The best of eleven noisy estimates looks better than it is. So `strong`'s move counts as the best
unless one series of samples shows another to be clearly better, and a second series measures it.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from solitaires.core.figures import Estimate, Progress
from solitaires.core.parts import Choice, Judgement, Move, Valuation
from solitaires.games.racko.bots import BEST_QUICK, quick_move
from solitaires.games.racko.estimates import Sampler
from solitaires.games.racko.rules import CLOSING_MOVES, OPENING_MOVES
from solitaires.games.racko.view import View
from solitaires.games.racko.words import assumption, choice_words

MOST_SAMPLES = 1000  # a choice
DEAL_SAMPLES = 8000  # shared by a deal's choices, so that a long deal takes no longer
_BATCH = 400  # deals played out between two pauses
_RIVALS = 2
_RUN_RULE_COST = 3  # how much slower it makes a deal to play out


def judge(
    views: Sequence[View], moves: Sequence[Move], levels: Sequence[str], samples: int | None
) -> Iterator[Judgement | Valuation | Progress]:
    last = len(moves)
    plies = [
        p for p, view in enumerate(views) if not view.ending and (view.my_turn or p in (0, last))
    ]
    effort = min(MOST_SAMPLES, DEAL_SAMPLES // max(len(plies), 1))
    samples = samples or effort // (_RUN_RULE_COST if views[0].rules.run_rule else 1) + 1
    for done, ply in enumerate(plies):
        position = _Position(views[ply], levels, Progress(done, len(plies), "Reviewing"))
        if views[ply].my_turn and ply < last:
            yield (yield from position.judged(ply, moves[ply], samples))
        else:
            won = yield from position.outcomes([], samples)
            yield Valuation(ply, position.chance(won[:, 0]))


class _Position:
    def __init__(self, view: View, levels: Sequence[str], progress: Progress) -> None:
        self._view, self._levels, self._progress = view, levels, progress
        self._sampler = Sampler(view, levels, "review")
        self._used = 0  # samples

    def outcomes(self, moves: Sequence[Move], samples: int) -> Generator[Progress, None, Any]:
        """1 or 0 by sample and move, on worlds that no earlier call has used."""
        columns, first = max(len(moves), 1), self._used
        self._used += samples
        batches, step = [], _BATCH // columns
        for start in range(first, self._used, step):
            played = self._sampler.play(range(start, min(start + step, self._used)), moves)
            batches.append(played["won"][:, :columns].astype(np.int64))
            yield self._progress
        return np.concatenate(batches)

    def chance(self, won: Any) -> Estimate:
        return Estimate.of_share(int(won.sum()), len(won), assumes=assumption(self._levels))

    def judged(self, ply: int, move: Move, samples: int) -> Generator[Progress, None, Judgement]:
        best = yield from self._best(samples)
        compared = list(dict.fromkeys([best, move]))
        # With nothing to compare, the samples only draw the graph.
        won = yield from self.outcomes(compared, samples if best != move else samples // 2 + 1)
        choices = [
            Choice((name,), choice_words(self._view, name), self.chance(column))
            for name, column in zip(compared, won.T, strict=True)
        ]
        return Judgement(ply, choices[-1], choices[0], _lead(won[:, 0], won[:, -1]))

    def _best(self, samples: int) -> Generator[Progress, None, Move]:
        usual = quick_move(BEST_QUICK, self._view)
        legal = CLOSING_MOVES if self._view.holding else OPENING_MOVES
        others = [move for move in legal if move != usual]
        won = yield from self.outcomes(others, samples // 32 + 1)
        rivals = [others[i] for i in np.argsort(-won.sum(0), kind="stable")[:_RIVALS]]
        won = yield from self.outcomes([*rivals, usual], samples // 5 + 1)
        leader = int(won[:, :-1].sum(0).argmax())
        return rivals[leader] if _lead(won[:, leader], won[:, -1]).low > 0 else usual


def _lead(ahead: Any, behind: Any) -> Estimate:
    """The difference of paired shares. Two made-up samples keep its interval from closing."""
    count, gained, lost = len(ahead), int((ahead > behind).sum()), int((ahead < behind).sum())
    padded = Estimate.of_mean(gained - lost, gained + lost + 1, count + 2, unit="chance")
    return replace(padded, value=(gained - lost) / count, samples=count)
