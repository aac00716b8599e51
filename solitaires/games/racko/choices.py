"""Ranking a player's choices, and what a choice cost. Importing this loads numba.

Every move is played out on the samples that make the position's own chance, which is that of
`strong`'s move. The best of eleven noisy estimates looks better than it is, so another move comes
first only when it is clearly ahead.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from solitaires.core.figures import Z95, Estimate, Progress
from solitaires.core.parts import Choice, Cost, Hint
from solitaires.games.racko.bots import BEST_QUICK, quick_move
from solitaires.games.racko.estimates import BATCH, Sampler, is_enough, is_milestone, next_batch
from solitaires.games.racko.rules import CLOSING_MOVES, OPENING_MOVES
from solitaires.games.racko.view import View
from solitaires.games.racko.words import ASSUMES, choice_reason, choice_words

CLEARLY_AHEAD = 3.0  # standard errors; high, because ten moves get a try
HOPELESS = -2.5  # from this far behind, a move does not come to be clearly ahead
STEADY = 2 * BATCH  # a result on fewer samples would only flicker


class _Race:
    """Moves played out on the same samples. The first is the one to beat."""

    def __init__(self, sampler: Sampler, moves: Sequence[str], assumes: str) -> None:
        self.sampler, self.moves, self.assumes = sampler, list(moves), assumes
        self.count = 0
        self.both = np.zeros((len(moves), len(moves)), np.int64)  # the samples that two both won

    def run(self, samples: int | None) -> Iterator[bool]:
        """After each batch, whether there is a result worth showing."""
        done = False
        while not done:
            size = BATCH // 4 if len(self.moves) > 3 or self.count % BATCH else BATCH
            played = self.sampler.play(next_batch(self.count, size, samples), self.moves)
            won = played["won"][:, : len(self.moves)]
            self.both += won.T @ won
            self.count += len(won)
            done = is_enough(self.wins(0), self.count, samples)
            yield done or is_milestone(self.count, STEADY)

    def wins(self, index: int) -> int:
        return int(self.both[index, index])

    def _differing(self, one: int, other: int) -> int:
        return self.wins(one) + self.wins(other) - 2 * int(self.both[one, other])

    def lead(self, index: int) -> float:
        """Over the first move, in standard errors."""
        return float((self.wins(index) - self.wins(0)) / max(self._differing(index, 0), 1) ** 0.5)

    def drop_hopeless(self) -> None:
        kept = [index for index in range(len(self.moves)) if self.lead(index) > HOPELESS]
        self.moves, self.both = [self.moves[i] for i in kept], self.both[np.ix_(kept, kept)]

    @property
    def best(self) -> int:
        ahead = (index for index in range(len(self.moves)) if self.lead(index) > CLEARLY_AHEAD)
        return max(ahead, key=self.wins, default=0)

    def behind(self, index: int, best: int) -> Estimate:
        gap, differing = self.wins(best) - self.wins(index), self._differing(index, best)
        behind = Estimate.of_mean(gap, differing, self.count, self.assumes, "chance")
        if index != best and not differing:  # agreeing so far is not proof of being equal
            unseen = Estimate.of_share(0, self.count).high
            return replace(behind, low=-unseen, high=unseen)
        return replace(behind, value=max(behind.value, 0.0), high=max(behind.high, 0.0))

    def choice(self, index: int, best: int) -> Choice:
        """A move that is ahead of the best only by sampling noise is shown as its equal."""
        view, move = self.sampler.view, self.moves[index]
        wins = min(self.wins(index), self.wins(best))
        chance = Estimate.of_share(wins, self.count, assumes=self.assumes)
        words, reason = choice_words(view, move), choice_reason(view, move)
        return Choice((move,), words, chance, self.behind(index, best), reason)

    def ranking(self) -> Hint:
        best = self.best
        order = sorted(range(len(self.moves)), key=lambda i: (i != best, -self.wins(i)))
        return tuple(self.choice(index, best) for index in order)


def _usual_first(view: View, moves: Sequence[str]) -> list[str]:
    return sorted(moves, key=quick_move(BEST_QUICK, view).__ne__) if len(moves) > 1 else [*moves]


def _legal(view: View) -> Sequence[str]:
    return CLOSING_MOVES if view.holding else OPENING_MOVES


def hints(view: View, levels: Sequence[str], samples: int | None) -> Iterator[Hint | Progress]:
    return rankings(Sampler(view, levels), _legal(view), samples, ASSUMES)


def rankings(
    sampler: Sampler, moves: Sequence[str], samples: int | None, assumes: str
) -> Iterator[Hint | Progress]:
    race = _Race(sampler, _usual_first(sampler.view, moves), assumes)
    return (race.ranking() if news else Progress(race.count, 0) for news in race.run(samples))


def costs(
    view: View, levels: Sequence[str], move: str, samples: int | None
) -> Iterator[Cost | Progress]:
    """How far a move falls short of the position's chance; then which the hint would have made."""
    sampler, moves = Sampler(view, levels), _usual_first(view, _legal(view))
    race, cost = _Race(sampler, [moves[0], move], ASSUMES), Cost()
    for news in race.run(samples):
        behind = race.behind(1, 0)
        # While samples still come, a stricter test keeps a blame from showing and then going.
        settled = is_enough(race.wins(0), race.count, samples)
        if race.lead(1) < -(Z95 if settled else CLEARLY_AHEAD):
            cost = Cost(behind.value, behind.margin, race.choice(0, 0))
        else:
            # With its sign: to count only the errors that fall one way would bias the luck.
            gap = (race.wins(0) - race.wins(1)) / race.count
            cost = Cost(0.0, behind.margin, uncharged=gap)
        yield cost if news else Progress(race.count, 0)
    if cost.chance:
        total, race = race.count, _Race(sampler, [m for m in moves if m != move], ASSUMES)
        for _ in race.run(samples):
            race.drop_hopeless()
            if len(race.moves) == 1:
                return
            yield Progress(race.count, total)
        yield replace(cost, better=race.choice(race.best, race.best))
