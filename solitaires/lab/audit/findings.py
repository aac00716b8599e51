"""What the audit finds, and how single counts add up to a verdict.

Every correction is Bonferroni's, which holds however the counts depend on each other.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import Literal

from solitaires.lab.audit.tails import Law, at_least, at_most, mean_of, variance_of

Verdict = Literal["consistent", "suspicious", "too-few"]

FALSE_ALARMS = 0.01
ENOUGH = 30  # layouts, to be called consistent
ENOUGH_TO_SUSPECT = 10


@dataclass(frozen=True)
class Count:
    """How often something came, and the exact law of that number under a fair shuffle."""

    label: str  # beside its bar: 'A'
    subject: str  # in a sentence: 'aces'
    seen: int
    law: Law
    draws: int

    @property
    def expected(self) -> float:
        return self.draws * mean_of(self.law)

    @property
    def is_high(self) -> bool:
        return self.seen > self.expected

    @property
    def deviation(self) -> float:
        return sqrt(self.draws * variance_of(self.law))

    @cached_property
    def tail(self) -> float:
        """The chance of a count at least this far out on this side."""
        return (at_least if self.is_high else at_most)(self.law, self.draws, self.seen)


@dataclass(frozen=True)
class Check:
    """One test: every count on its own, and how far they stray together."""

    name: str
    title: str
    counts: Sequence[Count]  # of a large table of like counts, only the least and the greatest
    looked_at: int
    spread: float | None = None  # chi-square's tail, where the log is long enough for it

    @cached_property
    def oddest(self) -> Count:
        return min(self.counts, key=lambda c: (c.tail, -abs(c.seen - c.expected)))

    @property
    def chances_taken(self) -> int:
        """What the oddest count's tail is multiplied by: both sides of every count, and as much
        again for the spread.
        """
        return 2 * self.looked_at * (1 if self.spread is None else 2)

    @property
    def by_spread(self) -> bool:
        """Whether the counts together are more surprising than any one."""
        return self.spread is not None and 2 * self.spread < self.chances_taken * self.oddest.tail

    @property
    def bound(self) -> float:
        """`p`, before it is capped at 1."""
        if self.spread is not None and self.by_spread:
            return 2 * self.spread
        return self.chances_taken * self.oddest.tail

    @property
    def p(self) -> float:
        return min(self.bound, 1.0)


@dataclass(frozen=True)
class Audit:
    layouts: int
    checks: Sequence[Check]  # none for an empty log
    first_repeat: tuple[int, int] | None = None  # two layouts of the same cards, counted from 1

    def __getitem__(self, name: str) -> Check:
        return next(check for check in self.checks if check.name == name)

    def corrected(self, check: Check) -> float:
        """At most this share of fair logs has any test as surprising."""
        return min(check.bound * len(self.checks), 1.0)

    @property
    def ranked(self) -> list[Check]:
        """The most surprising first."""
        return sorted(self.checks, key=lambda check: check.bound)

    @property
    def failed(self) -> list[Check]:
        if self.layouts < ENOUGH_TO_SUSPECT:
            return []
        return [check for check in self.ranked if self.corrected(check) <= FALSE_ALARMS]

    @property
    def p(self) -> float:
        return min(map(self.corrected, self.checks), default=1.0)

    @property
    def verdict(self) -> Verdict:
        if self.failed:
            return "suspicious"
        return "consistent" if self.layouts >= ENOUGH else "too-few"
