"""Each pool beside its laws, by the audit's tests, and one verdict over all of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from solitaires.core.figures import Progress
from solitaires.lab.audit.checks import table_check
from solitaires.lab.audit.evidence import LEAST_CHANCE
from solitaires.lab.audit.findings import ENOUGH_TO_SUSPECT, FALSE_ALARMS, Check, Count, Verdict
from solitaires.lab.tally.laws import Measure, measures_of
from solitaires.lab.tally.outcomes import WINS, has_law
from solitaires.lab.tally.pools import Pool, Pools

_FIRST_SHARE = 0.8  # most tallies are of one variant


@dataclass(frozen=True)
class Compared:
    pool: Pool
    measures: Sequence[Measure]  # none for a game with choices

    @cached_property
    def checks(self) -> list[Check]:
        return [_check(self.pool, m) for m in self.measures if self.pool.has(m.name)]

    @property
    def wins(self) -> int | None:
        """None if there are wins to be had, and some result does not say whether it was one."""
        pool = self.pool
        return None if pool.game.headline_name and not pool.has(WINS) else _wins(pool)

    @property
    def expected(self) -> float | None:
        return next((c.counts[0].expected for c in self.checks if c.name == WINS), None)


@dataclass(frozen=True)
class Findings:
    pools: Pools
    lines: Sequence[Compared]  # those with a law first, and of them the most played

    @property
    def games(self) -> int:
        """Those that the verdict is about."""
        return sum(line.pool.games for line in self.lines if line.checks)

    @property
    def ranked(self) -> list[tuple[Compared, Check]]:
        """The most surprising first."""
        every = ((line, check) for line in self.lines for check in line.checks)
        return sorted(every, key=lambda pair: (self.corrected(*pair), pair[1].surprise))

    def corrected(self, line: Compared, check: Check) -> float:
        """At most this share of fair classes ever has any check, of any game, as surprising.

        Nobody says beforehand how many variants there will be. The first to come has most of the
        false alarms, and the kth has 1/(k(k-1)) of the rest, which adds up to all of it. Their
        order is not known, so each gets the last one's share.
        """
        k = sum(bool(other.measures) for other in self.lines)
        share = _FIRST_SHARE if k == 1 else (1 - _FIRST_SHARE) / (k * (k - 1))
        return min(check.p * len(line.measures) / share, 1.0)

    def p(self, line: Compared) -> float | None:
        return min((self.corrected(line, check) for check in line.checks), default=None)

    def fails(self, line: Compared, check: Check) -> bool:
        return self.corrected(line, check) <= FALSE_ALARMS

    @property
    def verdict(self) -> Verdict:
        if any(self.fails(line, check) for line in self.lines for check in line.checks):
            return "suspicious"
        return "consistent" if self.games >= ENOUGH_TO_SUSPECT else "too-few"


def compare(pools: Pools) -> Iterator[Findings | Progress]:
    """Slow for a large deck or a band."""
    lines = []
    for pool in pools.by_variant.values():
        measures = (yield from measures_of(pool.game)) if has_law(pool.game) else []
        lines.append(Compared(pool, measures))
    lines.sort(key=lambda line: (not line.checks, -line.pool.games, line.pool.title))
    yield Findings(pools, lines)


def _wins(pool: Pool) -> int:
    return pool.seen[WINS][1] if WINS in pool.seen else 0


def _check(pool: Pool, measure: Measure) -> Check:
    seen = pool.seen[measure.name]
    counts = [
        Count(
            label,
            subject,
            sum(n for value, n in seen.items() if value in values),
            # Not `coin`: either side may be too small to tell from 0 as a float.
            (max(float(1 - chance), LEAST_CHANCE), max(float(chance), LEAST_CHANCE)),
            seen.total(),
        )
        for label, subject, values, chance in measure.bins
    ]
    if measure.name == WINS:  # the losses would only repeat its test
        return Check(measure.name, measure.title, counts[:1], 1)
    return table_check(measure.name, measure.title, counts)
