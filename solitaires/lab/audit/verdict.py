"""What the audit finds, how its counts add up to a verdict, and what it could have missed.

Each test has a share of the false alarms that is fixed beforehand, and so has each of its counts.
That is Bonferroni's correction, which holds however they depend on each other.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil, exp, expm1, log, log1p, sqrt
from typing import Any, Literal

from solitaires.lab.audit import evidence
from solitaires.lab.audit.evidence import Distribution, at_least, count_evidence, mean_of, tilted

Verdict = Literal["consistent", "suspicious", "too-few"]

FALSE_ALARMS = 0.01
ENOUGH = 30  # layouts, to be called consistent
ENOUGH_TO_SUSPECT = 10
POWER = 0.9
_STEEPEST = 40  # the largest tilt; it makes even a chance of 1e-12 all but certain


@dataclass(frozen=True)
class Count:
    """How often something came, and that number's exact distribution under a fair shuffle."""

    label: str  # beside its bar: 'A'
    subject: str  # in a sentence: 'aces'
    seen: int
    distribution: Distribution
    draws: int

    @property
    def expected(self) -> float:
        return self.draws * mean_of(self.distribution)

    @property
    def is_high(self) -> bool:
        return self.seen > self.expected

    @property
    def deviation(self) -> float:
        return sqrt(self.draws * evidence.variance_of(self.distribution))

    @cached_property
    def tail(self) -> float:
        """The chance of a count so far out on this side, at one look. No verdict rests on it."""
        beyond = at_least if self.is_high else evidence.at_most
        return beyond(self.distribution, self.draws, self.seen)


@dataclass(frozen=True)
class Check:
    """One test: every count on its own, and how far they stray together."""

    name: str
    title: str
    counts: Sequence[Count]  # of a large table of like counts, only the least and the greatest
    looked_at: int  # how many counts there are in all
    together: float | None = None  # the evidence of the counts as a table, if they make one

    @classmethod
    def of_table(cls, name: str, title: str, counts: list[Count]) -> "Check":
        """A test of counts that exclude each other, and together cover every draw."""
        seen, chances = [c.seen for c in counts], [c.distribution[1] for c in counts]
        return cls(name, title, counts, len(counts), evidence.table_evidence(seen, chances))

    @cached_property
    def oddest(self) -> Count:
        return min(self.counts, key=lambda c: (c.tail, -abs(c.seen - c.expected)))

    @property
    def shares(self) -> int:
        """Each count gets one of this many shares of the false alarms; a table gets half."""
        return self.looked_at * (1 if self.together is None else 2)

    @cached_property
    def _best_single_evidence(self) -> float:
        best = max(count_evidence(c.distribution, c.draws, c.seen) for c in self.counts)
        return best - log(self.shares)

    @property
    def evidence(self) -> float:
        single = self._best_single_evidence
        return single if self.together is None else max(single, self.together - log(2))

    @property
    def by_table(self) -> bool:
        """Whether the counts together are stronger evidence than any one."""
        return self.evidence > self._best_single_evidence

    @property
    def p(self) -> float:
        """At most this share of fair logs ever shows as much evidence, however long they grow."""
        return max(exp(-max(self.evidence, 0)), evidence.LEAST_CHANCE)

    @property
    def surprise(self) -> tuple[float, float]:
        """A key that sorts the most surprising first, also among tests without evidence."""
        return self.p, self.oddest.tail * self.looked_at

    def to_json(self, corrected: float) -> dict[str, Any]:
        counts = {c.label: {"observed": c.seen, "expected": c.expected} for c in self.counts}
        return {"p": self.p, "corrected_p": corrected, "counts": counts}


@dataclass(frozen=True)
class Audit:
    layouts: int
    checks: Sequence[Check]  # none for an empty log
    first_repeat: tuple[int, int] | None = None  # two layouts of the same cards, counted from 1

    def __getitem__(self, name: str) -> Check:
        return next(check for check in self.checks if check.name == name)

    def corrected(self, check: Check) -> float:
        """At most this share of fair logs ever has any test as surprising."""
        return min(check.p * len(self.checks), 1.0)

    @property
    def ranked(self) -> list[Check]:
        """The most surprising first."""
        return sorted(self.checks, key=lambda check: check.surprise)

    @property
    def failed(self) -> list[Check]:
        if self.layouts < ENOUGH_TO_SUSPECT:
            return []
        failed = (check for check in self.checks if self.corrected(check) <= FALSE_ALARMS)
        return sorted(failed, key=lambda check: -check.evidence)

    @property
    def p(self) -> float:
        return min(map(self.corrected, self.checks), default=1.0)

    @property
    def verdict(self) -> Verdict:
        if self.failed:
            return "suspicious"
        return "consistent" if self.layouts >= ENOUGH else "too-few"


# Blind spots. A bias is *caught* if the test of that one count fails nine times in ten. The other
# tests only add to that chance, so the audit is at least as keen as these figures say.


def caught_above(audit: Audit, check: Check, count: Count) -> float | None:
    """The least mean of the count that is caught; None if even its greatest value would pass."""
    needed = log(len(audit.checks) * check.shares / FALSE_ALARMS)
    chances, draws = count.distribution, count.draws
    start, most = ceil(count.expected), draws * (len(chances) - 1)
    values = range(start, min(start + ceil(12 * count.deviation) + 30, most + 1))
    critical = start + bisect_left(values, needed, key=lambda k: count_evidence(chances, draws, k))
    if critical not in values:
        return None
    # The search starts where the mean is critical, and so spends few steps on exact tails.
    low = evidence.threshold(
        lambda t: draws * mean_of(tilted(chances, t)) > critical - 0.5, 0, _STEEPEST, 30
    )
    high = low + min(8 / count.deviation, 6)
    tilt = evidence.threshold(
        lambda t: at_least(tilted(chances, t), draws, critical) >= POWER, low, high, 13
    )
    return draws * mean_of(tilted(chances, tilt))


def caught_below(audit: Audit, check: Check, count: Count) -> float | None:
    """The greatest mean below the fair one that is caught; None if even zero would pass."""
    mirrored = caught_above(audit, check, replace(count, distribution=count.distribution[::-1]))
    return None if mirrored is None else count.draws * (len(count.distribution) - 1) - mirrored


def largest_stock_caught(audit: Audit) -> int:
    """A dealer who picks among this many stored deals, or fewer, is caught by the repeats."""
    check = audit["repeats"]
    needed = caught_above(audit, check, check.counts[0]) or audit.layouts
    stocks = range(2, 10**15)
    return 1 + bisect_left(stocks, True, key=lambda n: expected_repeats(audit.layouts, n) < needed)


def expected_repeats(draws: int, kinds: int) -> float:
    """How many of the draws, among equally likely kinds, repeat an earlier one."""
    if draws < kinds * 1e-6:  # the exact form below would cancel to nothing
        return draws * (draws - 1) / (2 * kinds)
    return draws + kinds * expm1(draws * log1p(-1 / kinds))
