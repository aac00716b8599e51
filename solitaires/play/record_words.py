"""The record in words, as a report and as JSON."""

from bisect import bisect
from typing import Any

from msgspec.structs import asdict

from solitaires.core.numbers import one_in, percent
from solitaires.core.report import Block, Cell, Column, Heading, Prose, Report, Rows, Tone
from solitaires.core.text import counted
from solitaires.play.record import Line, Record, Sight, error_trend, total_of

EMPTY = "No games yet. Each one that you play counts here, even if you delete it."
METHOD = (
    "Expected is the wins that the odds promised at the start of your games. Open games were left "
    "unfinished, or went on with help; they count at the chance that they then had, so leaving a "
    "bad game or undoing a loss gains nothing.",
    "Games with undo, hints, spoilers, a chosen seed or a deal played before are counted apart. "
    "Deleted games count; imported ones and those shared by several people do not.",
)
COLUMNS = ("Games", "Won", "Open", "Expected", "Streak", "Best")

# Two standard deviations and one, either side.
_STEPS = (0.025, 0.16, 0.84, 0.975)
_LUCK = ("very unlucky", "unlucky", "as expected", "lucky", "very lucky")
_LUCK_AND_SKILL = ("far behind", "behind", "as expected", "ahead", "far ahead")
_TONES: tuple[Tone, ...] = ("bad", "bad", "plain", "good", "good")
_TREND_STRETCHES = 6


def verdict(line: Line) -> tuple[str, Tone]:
    """In a word or two."""
    kind = line.kind
    if line.percentile is None:
        return "a ceiling" * (bool(kind.ceiling_name) and line.expected is not None), "dim"
    step = bisect(_STEPS, line.percentile)
    return (_LUCK_AND_SKILL if kind.adviser else _LUCK)[step], _TONES[step]


def wins_text(wins: float) -> str:
    return "<0.01" if 0 < wins < 0.005 else f"{wins:,.{2 if wins < 10 else 1}f}"


def verdict_sentence(line: Line) -> str:
    kind = line.kind
    if kind.headline_name is None:
        return "There is nothing to win or lose."
    words = f"You won {line.wins:,} of {len(line.played):,}"
    if line.expected is None:
        return f"{words}; the odds were never worked out."
    if chances := line.open_chances:
        words += f", with {wins_text(sum(chances))} to come from {len(chances):,} open"
    expected = wins_text(line.expected)
    if kind.ceiling_name:
        return f"{words}. A player who could see every card would expect {expected}."
    words += f"; the odds expected {expected}."
    if line.percentile is None:
        return words
    share = percent(line.percentile, 0)
    if kind.adviser:
        return f"{words} Luck and skill together beat {share} of strong players' records."
    return f"{words} That is luckier than {share} of players."


def cells(line: Line) -> list[str]:
    """Under `COLUMNS`."""
    kind = line.kind
    games = f"{len(line.played):,}"
    if kind.headline_name is None:
        return [games, *[""] * (len(COLUMNS) - 1)]
    expected = "" if line.expected is None else wins_text(line.expected)
    streaks = map(str, line.streak(won=True))
    return [games, f"{line.wins:,}", f"{len(line.open_chances) or ''}", expected, *streaks]


def rarity_text(sight: Sight) -> str:
    return one_in(sight.rarity.chance) if sight.rarity.chance else "under 1 in 1e300"


def sight_words(sight: Sight) -> str:
    return sight.rarity.words + f" (×{sight.times:,})" * (sight.times > 1)


def line_json(line: Line) -> dict[str, Any]:
    (streak, best), (dry, driest) = line.streak(won=True), line.streak(won=False)
    reviewed = None
    if line.reviews:
        trend = error_trend(line.reviews, len(line.reviews))
        reviewed = asdict(total_of(line.reviews)) | {"errors_by_game": trend}
    return {
        "game": line.game,
        "variant": line.variant,
        "assisted": line.assisted,
        "games": len(line.played),
        "wins": line.wins,
        "open": len(line.open_chances),
        "open_wins": sum(line.open_chances, 0.0),
        "expected": line.expected,
        "percentile": line.percentile,
        "verdict": None if line.percentile is None else verdict(line)[0],
        "streak": streak,
        "best_streak": best,
        "drought": dry,
        "worst_drought": driest,
        "reviewed": reviewed,
        "rarest": [
            asdict(sight.rarity) | {"times": sight.times, "id": sight.first.id}
            for sight in line.sights[:5]
        ],
    }


def record_report(record: Record) -> Report:
    blocks: list[Block] = [] if record.lines else [Prose(EMPTY)]
    for assisted, title in ((False, "Unaided"), (True, "With help, or on a known deal")):
        if lines := [line for line in record.lines if line.assisted == assisted]:
            blocks += [Heading(title), _results(lines)]
            judged = (line for line in lines if line.expected is not None and not assisted)
            blocks += [Prose(f"{line.title}: {verdict_sentence(line)}") for line in judged]
    if lines := [line for line in record.lines if line.reviews]:
        blocks += [Heading("Errors, in points of win chance a deal"), _errors(lines)]
    if record.sights:
        blocks += [Heading("The rarest things you have seen"), _sights(record.sights[:8])]
    if record.damaged:
        blocks.append(Prose(damage_words(record), "bad"))
    return Report("Your record", [*blocks, Prose(" ".join(METHOD), "dim")])


def damage_words(record: Record) -> str:
    return f"{counted(record.damaged, 'damaged save')} could not be counted."


def _results(lines: list[Line]) -> Rows:
    columns = [Column("Game"), *(Column(title, "count") for title in COLUMNS), Column("")]
    return Rows(columns, [[line.title, *cells(line), verdict(line)[0]] for line in lines])


def _errors(lines: list[Line]) -> Rows:
    rows: list[list[Cell]] = []
    for line in lines:
        total = total_of(line.reviews)
        trend = (f"{100 * rate:.1f}" for rate in error_trend(line.reviews, _TREND_STRETCHES))
        rate = f"{100 * total.errors / max(total.deals, 1):.1f}"
        title = line.title + " (apart)" * line.assisted
        rows.append([title, total.deals, total.mistakes, rate, " → ".join(trend)])
    numbers = (Column(title, "count") for title in ("Deals reviewed", "Mistakes", "Errors"))
    return Rows([Column("Game"), *numbers, Column("Oldest to latest")], rows)


def _sights(sights: list[Sight]) -> Rows:
    rows = [[rarity_text(s), s.first.game, sight_words(s), s.first.short_id] for s in sights]
    return Rows([Column("Chance", "one-in"), Column("Game"), Column("You"), Column("Id")], rows)
