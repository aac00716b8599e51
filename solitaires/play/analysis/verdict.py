"""The record's verdict: whether a player has won more or less often than the odds promised.

A win chance is its own mean over whatever comes next. So if a game that is left, or helped, counts
at the chance that it had just then, no way of choosing when to stop can improve the verdict.
`present/record.py` has its words.
"""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import exp, lgamma, log, log1p
from statistics import fmean

from solitaires.play.results import Result

# The percentiles between the five verdicts: two standard deviations and one, on either side.
THRESHOLDS = (0.025, 0.16, 0.84, 0.975)


@dataclass(frozen=True)
class RecordVerdict:
    """Wins beside the wins that the odds expected."""

    games: int
    wins: int
    open_chances: list[float]  # of the games that were left, or went on with help
    expected: float

    @cached_property
    def percentile(self) -> float:
        """The share of records of this length that the odds would make worse."""
        return percentile(self.wins, self.open_chances, self.games, self.expected)

    @property
    def level(self) -> int:
        """From -2, far below what was expected, to 2, far above it."""
        return bisect(THRESHOLDS, self.percentile) - 2


def judge_results(results: Sequence[tuple[Result, int]], has_choices: bool) -> RecordVerdict | None:
    """Each result comes with its number of games. None if no game's first chance is known.

    With choices, a game whose chance was never worked out is left out, won or not. Without, it
    counts at the mean chance of the rest, since it is the quick losses that lack one.
    """
    known = [(result, times) for result, times in results if result.expected is not None]
    if not known:
        return None
    usual = fmean([result.expected or 0.0 for result, _ in known], [times for _, times in known])
    judged = known if has_choices else results
    games, wins = sum(times for _, times in judged), sum(r.status == "won" for r, _ in judged)
    left = [usual if r.chance is None else r.chance for r, _ in judged if r.status == "playing"]
    return RecordVerdict(games, wins, left, usual * games)


def percentile(wins: int, open_chances: Sequence[float], games: int, expected: float) -> float:
    """Ties count half, and open games are played out in every way, so that its mean is 1/2."""
    chances = _binomial(games, expected / games, wins + len(open_chances))
    worse = [total - tie / 2 for total, tie in zip(accumulate(chances), chances, strict=True)]
    to_come = _binomial(len(open_chances), fmean(open_chances or [0]), len(open_chances))
    share = sum(chance * worse[wins + more] for more, chance in enumerate(to_come))
    return min(max(share, 1e-6), 1 - 1e-6)


def _binomial(count: int, chance: float, most: int) -> list[float]:
    """The chances of 0 to `most` hits."""
    if not 0 < chance < 1:
        return [float(hits == count * round(chance)) for hits in range(most + 1)]
    orders, hit, miss = lgamma(count + 1), log(chance), log1p(-chance)
    return [
        exp(orders - lgamma(k + 1) - lgamma(count - k + 1) + k * hit + (count - k) * miss)
        for k in range(most + 1)
    ]
