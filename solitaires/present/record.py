"""The record as a player is told it: frozen data, which the screen and `stats` only lay out.

`play/analysis/verdict.py` decides the verdict, and its words are here.
"""

from dataclasses import dataclass
from itertools import chain, islice, repeat
from statistics import fmean
from typing import Any, NamedTuple

from msgspec.structs import asdict

from solitaires.core.game import Status
from solitaires.core.numbers import dollars, one_in, percent
from solitaires.core.report import Block, Column, Heading, Prose, Report, Rows, Tone
from solitaires.core.text import counted, sentence
from solitaires.games import GAMES
from solitaires.play.analysis.record import RareEvent, Record, VariantRecord
from solitaires.play.stored.library import SavedGame
from solitaires.present.progress import (
    ACCURACY,
    ProgressRow,
    accuracy_text,
    habit_rows,
    progress_blocks,
    progress_row,
    skill_json,
)
from solitaires.present.score import score_text, time_text

EMPTY = "No games yet. Each one that you play counts here, even if you delete it."
METHOD = (
    "Your luck compares your wins with the wins that your chances at the start promised. A game "
    "that you leave, or go on with after help, counts at the chance that it then had, so leaving a "
    "bad game or undoing a loss gains nothing.",
    "Games with undo, hints, spoilers, a chosen seed or a deal played before are counted apart. "
    "Deleted games count; imported ones and those shared by several people do not.",
    ACCURACY,
)
COLUMNS = ("Played", "Won", "Share", "Streak", "Best")

# By the verdict's level: its name in JSON, and how its sentence opens.
_LUCK = {
    -2: ("very unlucky", "You have been very unlucky"),
    -1: ("unlucky", "You have been unlucky"),
    0: ("as expected", "Your luck has been ordinary"),
    1: ("lucky", "You have been lucky"),
    2: ("very lucky", "You have been very lucky"),
}
_LUCK_AND_SKILL = {
    -2: ("far behind", "You have won far less often than a good player would"),
    -1: ("behind", "You have won less often than a good player would"),
    0: ("as expected", "Your wins so far are within a good player's usual range"),
    1: ("ahead", "You have won more often than a good player would"),
    2: ("far ahead", "You have won far more often than a good player would"),
}
_GOOD_PLAY = 80  # the least accuracy that may pass for it
_MOST_LATEST = 500  # results; more than any window has room for


class RareRow(NamedTuple):
    chance: str
    words: str
    first: SavedGame  # the game to replay


@dataclass(frozen=True)
class VariantRow:
    title: str
    assisted: bool
    has_choices: bool
    cells: tuple[str, ...]  # under `COLUMNS`
    verdict: Prose
    is_judged: bool  # False if `verdict` only says why there is none
    bests: tuple[str, ...]
    latest: tuple[Status, ...]  # oldest first; empty where there is nothing to win
    longest_drought: int
    accuracy: str  # empty without one
    habit: str  # the dearest, if any
    rarest: tuple[RareRow, ...]


@dataclass(frozen=True)
class RecordPage:
    variants: tuple[VariantRow, ...] = ()
    rarest: tuple[RareRow, ...] = ()
    progress: tuple[ProgressRow, ...] = ()
    unreviewed: int = 0
    damage: str = ""


def record_page(record: Record) -> RecordPage:
    events = (event for variant in record.variants for event in variant.rare_events)
    damage = f"{counted(record.damaged, 'damaged save')} could not be counted."
    games = {variant.game.name: variant.game for variant in record.variants if variant.game.adviser}
    skills = ((games[name], record.skill_at(name)) for name in GAMES if name in games)
    return RecordPage(
        tuple(map(variant_row, record.variants)),
        tuple(map(_rare_row, sorted(events, key=lambda event: event.rarity.chance))),
        tuple(progress_row(game, skill) for game, skill in skills if skill.saves),
        record.unreviewed,
        damage if record.damaged else "",
    )


def variant_row(variant: VariantRecord) -> VariantRow:
    games, wins, can_win = variant.games, variant.count("won"), variant.game.headline_name
    share = percent(wins / games, 0 if games < 100 else 1)
    cells = (f"{wins:,}", share, *map(str, variant.streak(won=True))) if can_win else ("",) * 4
    backwards = chain.from_iterable(repeat(p.result.status, p.times) for p in variant.played[::-1])
    return VariantRow(
        title=variant.played[0].entry.game,
        assisted=variant.assisted,
        has_choices=bool(variant.game.adviser),
        cells=(f"{games:,}", *cells),
        verdict=_verdict(variant),
        is_judged=bool(variant.verdict) and not variant.assisted,
        bests=_bests(variant),
        latest=tuple(islice(backwards, _MOST_LATEST))[::-1] if can_win else (),
        longest_drought=variant.streak(won=False)[1],
        accuracy=accuracy_text(variant.skill.accuracy()) if variant.skill.games else "",
        habit=next((habit.title for habit in habit_rows(variant.game, variant.skill)), ""),
        rarest=tuple(map(_rare_row, variant.rare_events)),
    )


def _verdict(variant: VariantRecord) -> Prose:
    if variant.game.headline_name is None:
        return Prose("There is nothing to win or lose.", "dim")
    if variant.assisted:
        words = "These games had help or a chosen deal, so they say nothing about your luck."
        return Prose(words, "dim")
    if (verdict := variant.verdict) is None:
        return Prose("Your chance in these games is not known, so neither is your luck.", "dim")
    _, opening = (_LUCK_AND_SKILL if variant.game.adviser else _LUCK)[verdict.level]
    games = counted(verdict.games, "game")
    if verdict.games < variant.games:
        games = f"the {games} with a known chance"
    words = f"{opening}: in {games} the odds promised {_wins_text(verdict.expected)} wins"
    if worth := sum(verdict.open_chances):
        left = counted(len(verdict.open_chances), "game")
        words += f"; you had {verdict.wins:,}, and {left} left or helped worth {_wins_text(worth)}."
    else:
        words += f", and you had {verdict.wins or 'none'}."
    # Reviews show poor play long before the count of wins does.
    accuracy = variant.skill.accuracy()
    if verdict.level >= 0 and accuracy is not None and accuracy < _GOOD_PLAY:
        words += " But your reviews show costly choices, which will tell over more games."
    tone: Tone = "good" if verdict.level > 0 else "bad" if verdict.level < 0 else "plain"
    return Prose(words, tone)


def _wins_text(wins: float) -> str:
    return "under 0.01" if 0 < wins < 0.005 else f"{wins:,.{2 if wins < 1 else 1}f}"


def _bests(variant: VariantRecord) -> tuple[str, ...]:
    """'Best score 640 · best time 6:12 · fewest moves 141' after any balance; then the times."""
    (score, seconds, moves), total = variant.bests, variant.total_time
    bests = [
        "" if variant.balance is None else f"balance {dollars(variant.balance)}",
        "" if score is None else f"best score {score_text(score, bool(variant.game.money_name))}",
        "" if seconds is None else f"best time {time_text(seconds)}",
        "" if moves is None else f"fewest moves {moves:,}",
    ]
    times = [
        f"average win {time_text(fmean(variant.win_times))}" if variant.win_times else "",
        "" if total is None else f"total time {time_text(total)}",
    ]
    return tuple(sentence(" · ".join(filter(None, line))) for line in (bests, times) if any(line))


def _rare_row(event: RareEvent) -> RareRow:
    chance = one_in(event.rarity.chance) if event.rarity.chance else "under 1 in 1e300"
    times = f", {event.times:,} times" if event.times > 1 else ""
    return RareRow(chance, event.rarity.words + times, event.first)


# As a report, and as JSON


def record_report(page: RecordPage) -> Report:
    blocks: list[Block] = [] if page.variants else [Prose(EMPTY)]
    for assisted, title in ((False, "On your own"), (True, "With help, or on a chosen deal")):
        if rows := [row for row in page.variants if row.assisted == assisted]:
            columns = [Column("Game"), *(Column(name, "count") for name in COLUMNS)]
            cells = [[row.title, *row.cells] for row in rows]
            if any(row.accuracy for row in rows):
                columns.append(Column("Accuracy", "count"))
                cells = [[row.title, *row.cells, row.accuracy] for row in rows]
            blocks += [Heading(title), Rows(columns, cells)]
            blocks += [Prose(f"{row.title}: {row.verdict.text}") for row in rows if row.is_judged]
            blocks += [Prose(f"{row.title}: {'. '.join(row.bests)}.") for row in rows if row.bests]
    blocks += [block for row in page.progress for block in progress_blocks(row)]
    if page.unreviewed:
        games = counted(page.unreviewed, "game")
        blocks.append(Prose(f"Not reviewed yet: {games}. `solitaires stats --review` does that."))
    if rarest := [[r.chance, r.first.game, r.words, r.first.short_id] for r in page.rarest[:8]]:
        columns = [Column("Chance", "one-in"), Column("Game"), Column("You"), Column("Id")]
        blocks += [Heading("The rarest things you have seen"), Rows(columns, rarest)]
    if page.damage:
        blocks.append(Prose(page.damage, "bad"))
    return Report("Your record", [*blocks, Prose(" ".join(METHOD), "dim")])


def _reviews_json(variant: VariantRecord) -> dict[str, Any] | None:
    reviews = [save.reviewed for save in variant.whole_saves if save.reviewed]
    names = ("deals", "choices", "mistakes", "luck", "errors")
    totals = {name: sum(getattr(review, name) for review in reviews) for name in names}
    by_game = [review.errors / max(review.deals, 1) for review in reviews]
    return totals | {"errors_by_game": by_game} if reviews else None


def variant_json(variant: VariantRecord) -> dict[str, Any]:
    (streak, best), (drought, worst) = variant.streak(won=True), variant.streak(won=False)
    known, bests = variant.verdict, variant.bests
    judged = None if variant.assisted else known
    names = _LUCK_AND_SKILL if variant.game.adviser else _LUCK
    return {
        "game": variant.game.name,
        "variant": variant.game.variant,
        "key": variant.game.key,
        "assisted": variant.assisted,
        "games": variant.games,
        "wins": variant.count("won"),
        "open": variant.count("playing"),
        "known_games": known.games if known else 0,
        "known_wins": known.wins if known else 0,
        "open_wins": sum(known.open_chances if known else (), 0.0),
        "expected": known and known.expected,
        "percentile": judged and judged.percentile,
        "verdict": judged and names[judged.level][0],
        "streak": streak,
        "best_streak": best,
        "drought": drought,
        "worst_drought": worst,
        "best_score": bests.score,
        "best_time": bests.seconds,
        "fewest_moves": bests.moves,
        "average_time": round(fmean(variant.win_times), 1) if variant.win_times else None,
        "total_time": variant.total_time and round(variant.total_time, 1),
        "balance": variant.balance,
        **skill_json(variant.skill),
        "reviewed": _reviews_json(variant),
        "rarest": [
            asdict(event.rarity) | {"times": event.times, "id": event.first.id}
            for event in variant.rare_events[:5]
        ],
    }
