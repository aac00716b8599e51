"""The tally as a report, which gives the observed shares and then the verdict, and as JSON.

With `exact=False`, a report holds only what was observed, so that a class can guess the rest.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from solitaires.core.figures import wilson
from solitaires.core.numbers import percent
from solitaires.core.report import Bars, Block, Cell, Column, Prose, Report, Rows, Series
from solitaires.core.text import counted, listed, quoted
from solitaires.lab.audit.report import VERDICT_TONES, chance_words, count_words
from solitaires.lab.audit.verdict import ENOUGH_TO_SUSPECT, FALSE_ALARMS, Check
from solitaires.lab.tally.measures import BY_KINGS, CARD, MATCHES, WINS
from solitaires.lab.tally.pools import Pool
from solitaires.lab.tally.verdict import (
    Comparison,
    TallyResult,
    oddest_words,
    verdict_sentence,
)
from solitaires.play.deals import seed_at

_MOST_NAMED = 6
_NEVER = 1e-9  # a chance too small to keep a row for, until it has games
_OBSERVED = [Column(title, "percent", 1) for title in ("observed", "95% low", "95% high")]
_EXACT = Column("exact", "percent")


def tally_report(found: TallyResult, exact: bool = True, most_pupils: int | None = None) -> Report:
    blocks = _lead_blocks(found, exact)
    if faults := list(found.pools.faults):
        files = counted(len(faults), "file")
        blocks.append(Prose(f"Left out {files} that could not be read: {listed(faults)}.", "bad"))
    if notes := " ".join(_notes(found)):
        blocks.append(Prose(notes, "dim"))
    blocks += _details(found, exact)
    for variant in found.variants:
        blocks += _pupils(variant, exact, most_pupils)
    blocks.append(Prose(_INTERVALS, "dim"))
    if exact and found.verdict != "too-few":
        blocks.append(Prose(_surprise(found)))
    return Report("Tally", blocks)


_INTERVALS = (
    "From 95% low to 95% high is the range of chances that fit an observed share. Even with fair "
    "shuffles, about one such range in 20 misses the exact chance."
)


def _lead_blocks(found: TallyResult, exact: bool) -> list[Block]:
    """The top of the report: the shares that a lesson is about, and then the verdict."""
    blocks: list[Block] = []
    if won := [v for v in found.variants if v.pool.game.headline_name and v.wins is not None]:
        blocks.append(_wins_table(found, won, exact))
    blocks += (_table(found, v, c, exact) for v in found.variants for c in v.checks if _leads(v, c))
    if exact:
        blocks.append(Prose(verdict_sentence(found), VERDICT_TONES[found.verdict]))
    return blocks


def _leads(variant: Comparison, check: Check) -> bool:
    """The wins by kings do, and so does a variant's first measure if it has no wins to show."""
    return check.name == BY_KINGS or (check is variant.checks[0] and check.name != WINS)


def _details(found: TallyResult, exact: bool) -> Iterator[Block]:
    """Failed checks come first. Wins are drawn only if they fail or are all that there is."""
    failed = [pair for pair in found.ranked if found.fails(*pair)] if exact else []
    shown = list(failed)
    for variant in found.variants:
        others = [check for check in variant.checks if check.name != WINS] or variant.checks
        shown += [(variant, check) for check in others if (variant, check) not in failed]
    for variant, check in shown:
        if variant.pool.games:
            yield _share_bars(found, variant, check, exact)
        if check.name != WINS and not _leads(variant, check):
            yield _table(found, variant, check, exact)


# Tables and charts


def _observed(hits: int, games: int) -> list[Cell]:
    return [hits / games, *wilson(hits, games)] if games else [None] * 3


def _share_rows(
    titles: tuple[str, str, str], rows: list[tuple[str, int, int, Cell]], exact: bool
) -> tuple[list[Column], list[list[Cell]]]:
    """Each row is a label, its games, its hits among them, and their exact chance."""
    columns = [Column(titles[0]), *(Column(title, "count") for title in titles[1:]), *_OBSERVED]
    cells = [[label, games, hits, *_observed(hits, games), p] for label, games, hits, p in rows]
    if exact and any(row[-1] is not None for row in rows):
        return [*columns, _EXACT], cells
    return columns, [row[:-1] for row in cells]


def _win_chance(variant: Comparison) -> Cell:
    return variant.shares[WINS][0].exact if WINS in variant.shares else None


def _wins_table(found: TallyResult, variants: list[Comparison], exact: bool) -> Rows:
    rows = [(v.pool.title, v.pool.games, v.pool.wins, _win_chance(v)) for v in variants]
    lit = (i for i, v in enumerate(variants) if exact and (found.p(v) or 1) <= FALSE_ALARMS)
    caption = "The share of games that were won, with its 95% interval."
    caption += f" {verdict_sentence(found)}" * exact
    return Rows(
        *_share_rows(("game", "games", "wins"), rows, exact), frozenset(lit), "Wins", caption
    )


def _table(found: TallyResult, variant: Comparison, check: Check, exact: bool) -> Rows:
    shares = variant.shares[check.name]
    titles = ("outcome", "games", "times")
    if check.name == BY_KINGS:
        shares, titles = (
            [s for s in shares if s.games or s.exact > _NEVER],
            ("pile", "games", "wins"),
        )
    rows = [(s.label, s.games, s.hits, s.exact) for s in shares]
    oddest = check.oddest.label if exact and found.fails(variant, check) else None
    lit = frozenset(i for i, share in enumerate(shares) if share.label == oddest)
    title, caption = _title(variant, check), _caption(found, variant, check, exact)
    return Rows(*_share_rows(titles, rows, exact), lit, title, caption)


def _share_bars(found: TallyResult, variant: Comparison, check: Check, exact: bool) -> Bars:
    shares = [share for share in variant.shares[check.name] if share.games]
    labels = [
        f"{s.label} ({s.hits:,} of {s.games:,})" if check.name in (WINS, BY_KINGS) else s.label
        for s in shares
    ]
    observed = [s.hits / s.games for s in shares]
    series = [Series("observed", observed, intervals=[s.interval for s in shares])]
    if exact:
        series.append(Series("exact", [s.exact for s in shares], tone="dim"))
    caption = _caption(found, variant, check, exact)
    return Bars(labels, series, "percent", _title(variant, check), caption)


def _title(variant: Comparison, check: Check) -> str:
    return f"{variant.pool.title}: {check.title}"


def _caption(found: TallyResult, variant: Comparison, check: Check, exact: bool) -> str:
    """It speaks for one check of one variant, where the verdict is about them all."""
    pool, total = variant.pool, sum(other.pool.games for other in found.variants)
    among = f", of {total:,} in all" if total > pool.games else ""
    what = {WINS: "The share won", BY_KINGS: "The share won with each pile"}.get(check.name)
    shows = (
        f"{what or 'How often each came'}, in {counted(pool.games, 'game')} of {pool.title}{among}."
    )
    if not exact:
        return shows
    if found.fails(variant, check):
        return f"{shows} These counts are suspicious: {count_words(check.oddest)}."
    if pool.games < ENOUGH_TO_SUSPECT:
        return f"{shows} That is too few to judge."
    if others := [other.title for other in variant.checks if found.fails(variant, other)]:
        return f"{shows} These counts pass, but the games are suspicious for {listed(others)}."
    return f"{shows} These counts are consistent with fair shuffles."


def _pupils(variant: Comparison, exact: bool, most: int | None) -> Iterator[Block]:
    pool, everyone = variant.pool, variant.pool.pupils
    if not everyone:
        return
    rows = [(p.name or "(no name)", p.games, p.wins, _win_chance(variant)) for p in everyone[:most]]
    columns, cells = _share_rows(("pupil", "games", "wins"), rows, exact)
    caption = f"Who played the {counted(pool.games, 'game')} of {pool.title}."
    if not pool.game.headline_name or variant.wins is None:
        columns, cells = columns[:2], [row[:2] for row in cells]
    else:
        caption += f" Together they won {percent(pool.wins / pool.games, 1)}."
        caption += " One pupil's share says little, so no pupil is judged."
    yield Rows(columns, cells, title=f"{pool.title}: each pupil", caption=caption)
    if more := len(everyone) - len(rows):
        yield Prose(f"And {counted(more, 'more pupil')}; the command lists them all.", "dim")


# Words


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


def _surprise(found: TallyResult) -> str:
    chance = chance_words(found.corrected(*found.ranked[0]), at_most=True)
    if found.verdict == "suspicious":
        return (
            f"The chance that fair games ever show such evidence is {chance}. "
            "Look for games that were picked or left out, and for cards that were badly shuffled."
        )
    return (
        f"The most surprising thing: {oddest_words(found)}. Among all that was counted, and with a "
        "look after every game, that is not rare enough to be suspicious."
    )


# JSON


def tally_json(found: TallyResult) -> Iterator[dict[str, Any]]:
    for variant in found.variants:
        pool = variant.pool
        has_wins = pool.game.headline_name and variant.wins is not None
        line = {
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
            "pupils": [
                {"pupil": p.name or None, "games": p.games, "wins": p.wins if has_wins else None}
                for p in pool.pupils
            ],
        }
        is_crossed = any(measure.name == BY_KINGS for measure in variant.measures)
        yield line | ({BY_KINGS: _by_kings(variant)} if is_crossed else {})


def _by_kings(variant: Comparison) -> dict[str, Any] | None:
    if BY_KINGS not in variant.shares:
        return None
    (measure,) = (m for m in variant.measures if m.name == BY_KINGS)
    return {
        str(kings): {"games": s.games, "wins": s.hits, "expected": float(s.games * s.exact)}
        for s, found in zip(variant.shares[BY_KINGS], measure.bins, strict=True)
        for kings in found.values
    }
