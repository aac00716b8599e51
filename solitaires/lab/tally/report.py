"""A tally in plain words."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from solitaires.core.report import Bars, Block, Column, Prose, Report, Rows, Series
from solitaires.core.text import counted, listed, quoted
from solitaires.lab.audit.findings import ENOUGH_TO_SUSPECT, FALSE_ALARMS, Check
from solitaires.lab.audit.report import VERDICT_TONES, chance_words, check_json, count_words
from solitaires.lab.tally.findings import Compared, Findings
from solitaires.lab.tally.outcomes import CARD, MATCHES, WINS
from solitaires.lab.tally.pools import Pool
from solitaires.play.deals import seed_at

TITLE = "Tally"
_MOST_NAMED = 6


def tally_json(found: Findings) -> Iterator[dict[str, Any]]:
    for line in found.lines:
        pool = line.pool
        yield {
            "game": pool.game.name,
            "variant": pool.game.variant,
            "games": pool.games,
            "wins": line.wins,
            "expected": line.expected,
            "p": found.p(line),
            "repeats": pool.repeats,
            "unfinished": pool.unfinished,
            "verdict": found.verdict,
            "summary": verdict_sentence(found),
            "tests": {c.name: check_json(c, found.corrected(line, c)) for c in line.checks},
        }


def verdict_sentence(found: Findings) -> str:
    if not any(line.measures for line in found.lines):
        return "There is no verdict, because these games depend on how they are played."
    if not found.games:
        return "There is no verdict, because there is nothing that every game gives."
    if found.verdict == "too-few":
        return f"Too few games to judge: {found.games} so far, and it takes {ENOUGH_TO_SUSPECT}."
    games = f"These {found.games:,} games are" if found.games > 1 else "This game is"
    if found.verdict == "consistent":
        return f"{games} consistent with fair shuffles."
    return f"{games} suspicious: {_oddest(found)}."


def tally_report(found: Findings) -> Report:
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
    return Report(TITLE, blocks)


def _table(found: Findings) -> Rows:
    counts = [Column("games", "count"), Column("wins", "count")]
    return Rows(
        [Column("game"), *counts, Column("wins expected", "number")],
        [
            [
                line.pool.title,
                line.pool.games,
                line.wins if line.pool.game.headline_name else None,
                line.expected,
            ]
            for line in found.lines
        ],
        frozenset(i for i, line in enumerate(found.lines) if (found.p(line) or 1) <= FALSE_ALARMS),
    )


def _notes(found: Findings) -> Iterator[str]:
    """Wherever the games counted are not simply the files that were given."""
    judged = [line.pool for line in found.lines if line.measures]
    if repeats := sum(line.pool.repeats for line in found.lines):
        yield f"Each deal counts once, which leaves out {counted(repeats, 'repeat')}."
    if left := sum(pool.unfinished for pool in judged):
        yield f"The cards gave the result of {counted(left, 'game')} left early."
    if lost := sum(pool.from_runs for pool in judged):
        yield f"The games include {lost:,} lost while dealing until a win."
    for pool in judged:
        for name, seen in pool.seen.items():
            if not pool.has(name) and seen.total() > _implied(pool, name):
                lacking = counted(pool.games - seen.total(), "game")
                yield f"For {pool.title}, {name} is not counted, since it is missing for {lacking}."
        if seeds := _missing_seeds(pool):
            yield f"Skipped or not handed in for {pool.title}: {seeds}."
    if restacked := found.pools.restacked:
        yield f"The cards are not those of the seed in {listed(restacked)}."
    if titles := list(dict.fromkeys(x.pool.game.title for x in found.lines if not x.measures)):
        yield f"Wins in {listed(titles)} depend on the player, and are not judged."


def _implied(pool: Pool, measure: str) -> int:
    """The games that give a measure without anybody's saying so: a win has no matches."""
    return pool.seen.get(WINS, Counter())[1] if measure in (MATCHES, CARD) else 0


def _missing_seeds(pool: Pool) -> str:
    """Those that come before a series' last save, and have none."""
    series = sorted(pool.series.items())
    gaps = (seed_at(name, n) for name, seen in series for n in range(max(seen)) if n not in seen)
    named = [quoted(seed) for seed in islice(gaps, _MOST_NAMED)]
    if more := sum(max(seen) + 1 - len(seen) for _, seen in series) - len(named):
        named.append(f"{more:,} more")
    return listed(named, len(named))


def _charts(found: Findings) -> Iterator[Bars]:
    """A check that failed leads. Wins are in the table, so they are drawn only then, or alone."""
    shown = [pair for pair in found.ranked if found.fails(*pair)]
    for line in found.lines:
        others = [check for check in line.checks if check.name != WINS] or line.checks
        shown += [(line, check) for check in others if not found.fails(line, check)]
    return (_bars(line, check) for line, check in shown)


def _bars(line: Compared, check: Check) -> Bars:
    series = [
        Series("seen", [count.seen for count in check.counts]),
        Series("expected", [count.expected for count in check.counts], tone="dim"),
    ]
    labels = [count.label for count in check.counts]
    return Bars(labels, series, title=f"{line.pool.title}: {check.title}")


def _oddest(found: Findings) -> str:
    line, check = found.ranked[0]
    return f"in {line.pool.title}, {count_words(check.oddest)}"


def _surprise(found: Findings) -> str:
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
