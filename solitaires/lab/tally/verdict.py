"""Each pool beside its exact distributions, by the audit's tests; one verdict; and the report."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from solitaires.core.figures import Progress
from solitaires.core.report import Bars, Block, Column, Prose, Report, Rows
from solitaires.core.text import counted, listed, quoted
from solitaires.lab.audit.evidence import LEAST_CHANCE
from solitaires.lab.audit.report import VERDICT_TONES, chance_words, check_bars, count_words
from solitaires.lab.audit.verdict import ENOUGH_TO_SUSPECT, FALSE_ALARMS, Check, Count, Verdict
from solitaires.lab.tally.measures import CARD, MATCHES, WINS, Measure, is_judged, measures_of
from solitaires.lab.tally.sources import Pool, Pools
from solitaires.play.deals import seed_at

_FIRST_SHARE = 0.8  # of the allowed false alarms; most tallies are of one variant


@dataclass(frozen=True)
class Comparison:
    pool: Pool
    measures: Sequence[Measure]  # none for a game with choices

    @cached_property
    def checks(self) -> list[Check]:
        return [_check(self.pool, m) for m in self.measures if self.pool.has(m.name)]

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


def _check(pool: Pool, measure: Measure) -> Check:
    seen = pool.seen[measure.name]
    counts = []
    for label, subject, values, chance in measure.bins:
        hits = sum(n for value, n in seen.items() if value in values)
        # Not `coin`: either side may be too small to tell from 0 as a float.
        sides = max(float(1 - chance), LEAST_CHANCE), max(float(chance), LEAST_CHANCE)
        counts.append(Count(label, subject, hits, sides, seen.total()))
    if measure.name == WINS:  # the losses would only repeat its test
        return Check(measure.name, measure.title, counts[:1], 1)
    return Check.of_table(measure.name, measure.title, counts)


# The report

_MOST_NAMED = 6


def tally_json(found: TallyResult) -> Iterator[dict[str, Any]]:
    for variant in found.variants:
        pool = variant.pool
        yield {
            "game": pool.game.name,
            "variant": pool.game.variant,
            "games": pool.games,
            "wins": variant.wins,
            "expected": variant.expected,
            "p": found.p(variant),
            "repeats": pool.repeats,
            "unfinished": pool.unfinished,
            "verdict": found.verdict,
            "summary": verdict_sentence(found),
            "tests": {c.name: c.to_json(found.corrected(variant, c)) for c in variant.checks},
        }


def verdict_sentence(found: TallyResult) -> str:
    if not any(variant.measures for variant in found.variants):
        return "There is no verdict, because these games depend on how they are played."
    if not found.games:
        return "There is no verdict, because there is nothing that every game gives."
    if found.verdict == "too-few":
        return f"Too few games to judge: {found.games} so far, and it takes {ENOUGH_TO_SUSPECT}."
    games = f"These {found.games:,} games are" if found.games > 1 else "This game is"
    if found.verdict == "consistent":
        return f"{games} consistent with fair shuffles."
    return f"{games} suspicious: {_oddest(found)}."


def tally_report(found: TallyResult) -> Report:
    blocks: list[Block] = [Prose(verdict_sentence(found), VERDICT_TONES[found.verdict])]
    if faults := list(found.pools.faults):
        files = counted(len(faults), "file")
        blocks.append(Prose(f"Left out {files} that could not be read: {listed(faults)}.", "bad"))
    blocks.append(_table(found))
    if notes := " ".join(_notes(found)):
        blocks.append(Prose(notes, "dim"))
    blocks += _charts(found)
    if found.verdict != "too-few":
        blocks.append(Prose(_surprise(found)))
    return Report("Tally", blocks)


def _table(found: TallyResult) -> Rows:
    rows = [
        [v.pool.title, v.pool.games, v.wins if v.pool.game.headline_name else None, v.expected]
        for v in found.variants
    ]
    lit = frozenset(i for i, v in enumerate(found.variants) if (found.p(v) or 1) <= FALSE_ALARMS)
    counts = [Column("games", "count"), Column("wins", "count")]
    return Rows([Column("game"), *counts, Column("wins expected", "number")], rows, lit)


def _notes(found: TallyResult) -> Iterator[str]:
    """What was left out or added, so that the counts differ from the files that were given."""
    judged = [variant.pool for variant in found.variants if variant.measures]
    if repeats := sum(variant.pool.repeats for variant in found.variants):
        yield f"Each deal counts once, which leaves out {counted(repeats, 'repeat')}."
    if left := sum(pool.unfinished for pool in judged):
        yield f"The cards gave the result of {counted(left, 'game')} left early."
    if lost := sum(pool.from_runs for pool in judged):
        yield f"The games include {lost:,} lost while dealing until a win."
    for pool in judged:
        for name, seen in pool.seen.items():
            # A win gives these without anybody's saying so: it has no matches, and no losing card.
            implied = pool.wins if name in (MATCHES, CARD) else 0
            if not pool.has(name) and seen.total() > implied:
                lacking = counted(pool.games - seen.total(), "game")
                yield f"For {pool.title}, {name} is not counted, since it is missing for {lacking}."
        if seeds := _missing_seeds(pool):
            yield f"Skipped or not handed in for {pool.title}: {seeds}."
    if restacked := found.pools.restacked:
        yield f"The cards are not those of the seed in {listed(restacked)}."
    unjudged = (variant.pool.game.title for variant in found.variants if not variant.measures)
    if titles := list(dict.fromkeys(unjudged)):
        yield f"Wins in {listed(titles)} depend on the player, and are not judged."


def _missing_seeds(pool: Pool) -> str:
    """The seeds that have no save, although a later one of their series has."""
    series = sorted(pool.series.items())
    gaps = (seed_at(name, n) for name, seen in series for n in range(max(seen)) if n not in seen)
    named = [quoted(seed) for seed in islice(gaps, _MOST_NAMED)]
    if more := sum(max(seen) + 1 - len(seen) for _, seen in series) - len(named):
        named.append(f"{more:,} more")
    return listed(named, len(named))


def _charts(found: TallyResult) -> Iterator[Bars]:
    """Failed checks come first. Wins are drawn only if they fail or are all that there is."""
    shown = [pair for pair in found.ranked if found.fails(*pair)]
    for variant in found.variants:
        others = [check for check in variant.checks if check.name != WINS] or variant.checks
        shown += [(variant, check) for check in others if not found.fails(variant, check)]
    for variant, check in shown:
        yield check_bars(check, f"{variant.pool.title}: {check.title}", _caption(found, variant))


def _caption(found: TallyResult, variant: Comparison) -> str:
    """For a slide of one variant's chart, if the verdict is about others too."""
    if len(found.variants) == 1:
        return ""
    pool, total = variant.pool, sum(other.pool.games for other in found.variants)
    shows = f"This chart shows {counted(pool.games, 'game')} of {pool.title}, of {total:,} in all."
    if failed := [check for check in variant.checks if found.fails(variant, check)]:
        return f"{shows} Its counts are suspicious: {count_words(failed[0].oddest)}."
    if pool.games < ENOUGH_TO_SUSPECT:
        return f"{shows} That is too few to judge."
    return f"{shows} Its counts are consistent with fair shuffles."


def _oddest(found: TallyResult) -> str:
    variant, check = found.ranked[0]
    return f"in {variant.pool.title}, {count_words(check.oddest)}"


def _surprise(found: TallyResult) -> str:
    chance = chance_words(found.corrected(*found.ranked[0]), at_most=True)
    if found.verdict == "suspicious":
        return (
            f"The chance that fair games ever show such evidence is {chance}. "
            "Look for games that were picked or left out, and for cards that were badly shuffled."
        )
    return (
        f"The most surprising thing: {_oddest(found)}. Among all that was counted, and with a "
        "look after every game, that is not rare enough to be suspicious."
    )
