"""Each pool's shares beside the exact chances, the audit's tests on them, and one verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import fsum
from typing import NamedTuple

from gmpy2 import mpq

from solitaires.core.figures import Progress, wilson
from solitaires.lab.audit.evidence import LEAST_CHANCE, count_evidence
from solitaires.lab.audit.report import count_words
from solitaires.lab.audit.verdict import ENOUGH_TO_SUSPECT, FALSE_ALARMS, Check, Count, Verdict
from solitaires.lab.tally.measures import BY_KINGS, KINGS, WINS, Measure, is_judged, measures_of
from solitaires.lab.tally.pools import Pool, Pools

_FIRST_SHARE = 0.8  # of the allowed false alarms; most tallies are of one variant


class Share(NamedTuple):
    """How often something came, beside its exact chance."""

    label: str
    hits: int
    games: int
    exact: mpq

    @property
    def observed(self) -> float | None:
        return self.hits / self.games if self.games else None

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.hits, self.games)


@dataclass(frozen=True)
class Comparison:
    """It keeps what it has worked out, so make a new one when the pool has changed."""

    pool: Pool
    measures: Sequence[Measure]  # none for a game with choices

    @cached_property
    def shares(self) -> dict[str, list[Share]]:
        """For each measure that every game gives, by its name."""
        return {m.name: _shares(self.pool, m) for m in self.measures if self.pool.has(m.name)}

    @cached_property
    def checks(self) -> list[Check]:
        return [_check(m, self.shares[m.name]) for m in self.measures if m.name in self.shares]

    @property
    def wins(self) -> int | None:
        """None if the game can be won, but some result does not say whether it was."""
        pool = self.pool
        return None if pool.game.headline_name and not pool.has(WINS) else pool.wins

    @property
    def expected(self) -> float | None:
        return next((c.counts[0].expected for c in self.checks if c.name == WINS), None)


@dataclass(frozen=True)
class TallyResult:
    pools: Pools
    variants: Sequence[Comparison]  # the judged ones first, and the most played first

    @property
    def games(self) -> int:
        """How many games the verdict is about."""
        return sum(variant.pool.games for variant in self.variants if variant.checks)

    @property
    def ranked(self) -> list[tuple[Comparison, Check]]:
        """The most surprising first."""
        every = ((variant, check) for variant in self.variants for check in variant.checks)
        return sorted(every, key=lambda pair: (self.corrected(*pair), pair[1].surprise))

    def corrected(self, variant: Comparison, check: Check) -> float:
        """At most this share of fair classes ever has any check, of any game, as surprising.

        The number of variants is not known beforehand. So the first gets most of the allowed false
        alarms, and the kth gets 1/(k(k-1)) of the rest; these shares add up to 1. Since we cannot
        tell which came first, each of k variants gets the kth share.
        """
        k = sum(bool(other.measures) for other in self.variants)
        share = _FIRST_SHARE if k == 1 else (1 - _FIRST_SHARE) / (k * (k - 1))
        return min(check.p * len(variant.measures) / share, 1.0)

    def p(self, variant: Comparison) -> float | None:
        return min((self.corrected(variant, check) for check in variant.checks), default=None)

    def fails(self, variant: Comparison, check: Check) -> bool:
        return self.corrected(variant, check) <= FALSE_ALARMS

    @property
    def verdict(self) -> Verdict:
        if any(self.fails(variant, check) for variant in self.variants for check in variant.checks):
            return "suspicious"
        return "consistent" if self.games >= ENOUGH_TO_SUSPECT else "too-few"


def compare(pools: Pools) -> Iterator[TallyResult | Progress]:
    """Slow for a large deck or a band."""
    variants = []
    for pool in pools.by_variant.values():
        measures = (yield from measures_of(pool.game)) if is_judged(pool.game) else []
        variants.append(Comparison(pool, measures))
    variants.sort(key=lambda variant: (not variant.checks, -variant.pool.games, variant.pool.title))
    yield TallyResult(pools, variants)


def _shares(pool: Pool, measure: Measure) -> list[Share]:
    hits = pool.wins_by_kings if measure.name == BY_KINGS else pool.seen[measure.name]
    shares = []
    for label, _, values, chance in measure.bins:
        games = sum(pool.seen[KINGS][n] for n in values) if measure.name == BY_KINGS else pool.games
        shares.append(Share(label, sum(n for v, n in hits.items() if v in values), games, chance))
    return shares[:1] if measure.name == WINS else shares  # the losses would only repeat the wins


def _check(measure: Measure, shares: list[Share]) -> Check:
    counts = []
    for (label, hits, games, chance), found in zip(shares, measure.bins, strict=False):
        # Not `coin`: either side may be too small to tell from 0 as a float.
        sides = max(float(1 - chance), LEAST_CHANCE), max(float(chance), LEAST_CHANCE)
        counts.append(Count(label, found.subject, hits, sides, games))
    if measure.name == WINS:
        return Check(measure.name, measure.title, counts, 1)
    if measure.name == BY_KINGS:
        # A game moves only the e-value of its own number of kings, so their product is one too.
        together = fsum(count_evidence(c.distribution, c.draws, c.seen) for c in counts)
        return Check(measure.name, measure.title, counts, len(counts), together)
    return Check.of_table(measure.name, measure.title, counts)


def verdict_sentence(found: TallyResult) -> str:
    if not any(variant.measures for variant in found.variants):
        return "There is no verdict, because these games depend on how they are played."
    if not any(variant.checks for variant in found.variants):
        return "There is no verdict, because there is nothing that every game gives."
    if found.verdict == "too-few":
        return f"Too few games to judge: {found.games} so far, and it takes {ENOUGH_TO_SUSPECT}."
    games = f"These {found.games:,} games are" if found.games > 1 else "This game is"
    if found.verdict == "consistent":
        return f"{games} consistent with fair shuffles."
    return f"{games} suspicious: {oddest_words(found)}."


def oddest_words(found: TallyResult) -> str:
    variant, check = found.ranked[0]
    return f"in {variant.pool.title}, {count_words(check.oddest)}"
