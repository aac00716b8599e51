"""The record in words, as a report and as JSON."""

from bisect import bisect
from typing import Any

from msgspec.structs import asdict

from solitaires.core.numbers import dollars, one_in, percent
from solitaires.core.report import Block, Cell, Column, Heading, Prose, Report, Rows, Tone
from solitaires.core.text import counted, sentence
from solitaires.play.analysis.record import Line, Record, Sight, error_trend, total_of
from solitaires.present.score import score_text, time_text

EMPTY = "No games yet. Each one that you play counts here, even if you delete it."
METHOD = (
    "Your luck compares your wins with the wins that your chances at the start promised. A game "
    "that you leave, or go on with after help, counts at the chance that it then had, so leaving a "
    "bad game or undoing a loss gains nothing.",
    "Games with undo, hints, spoilers, a chosen seed or a deal played before are counted apart. "
    "Deleted games count; imported ones and those shared by several people do not.",
)
COLUMNS = ("Played", "Won", "Share", "Streak", "Best")

# Two standard deviations and one, either side.
_STEPS = (0.025, 0.16, 0.84, 0.975)
_LUCK = ("very unlucky", "unlucky", "as expected", "lucky", "very lucky")
_LUCK_AND_SKILL = ("far behind", "behind", "as expected", "ahead", "far ahead")
_LUCK_OPENINGS = (
    "You have been very unlucky",
    "You have been unlucky",
    "Your luck has been ordinary",
    "You have been lucky",
    "You have been very lucky",
)
_LUCK_AND_SKILL_OPENINGS = tuple(
    f"By luck and skill together you are {words} a good player"
    for words in ("far behind", "behind", "level with", "ahead of", "far ahead of")
)
_TONES: tuple[Tone, ...] = ("bad", "bad", "plain", "good", "good")
_TREND_STRETCHES = 6


def verdict(line: Line) -> tuple[str, Tone]:
    """In a word or two."""
    if line.assisted or line.luck is None:
        return "", "dim"
    step = bisect(_STEPS, line.luck.percentile)
    return (_LUCK_AND_SKILL if line.kind.adviser else _LUCK)[step], _TONES[step]


def _wins_text(wins: float) -> str:
    return "under 0.01" if 0 < wins < 0.005 else f"{wins:,.{2 if wins < 1 else 1}f}"


def verdict_sentence(line: Line) -> str:
    if line.kind.headline_name is None:
        return "There is nothing to win or lose."
    if line.assisted:
        return "These games had help or a chosen deal, so they say nothing about your luck."
    if (luck := line.luck) is None:
        return "Your chance in these games is not known, so neither is your luck."
    openings = _LUCK_AND_SKILL_OPENINGS if line.kind.adviser else _LUCK_OPENINGS
    games = counted(luck.games, "game")
    if luck.games < line.games:
        games = f"the {games} with a known chance"
    words = f"in {games} the odds promised {_wins_text(luck.expected)} wins"
    if worth := sum(luck.open_chances):
        left = counted(len(luck.open_chances), "game")
        words += f"; you had {luck.wins:,}, and {left} left or helped worth {_wins_text(worth)}"
    else:
        words += f", and you had {luck.wins or 'none'}"
    return f"{openings[bisect(_STEPS, luck.percentile)]}: {words}."


def cells(line: Line) -> list[str]:
    """Under `COLUMNS`."""
    games = line.games
    if line.kind.headline_name is None:
        return [f"{games:,}", *[""] * (len(COLUMNS) - 1)]
    share = percent(line.wins / games, 0 if games < 100 else 1)
    return [f"{games:,}", f"{line.wins:,}", share, *map(str, line.streak(won=True))]


def bests_lines(line: Line) -> list[str]:
    """'Best score 640 · best time 6:12 · fewest moves 141' after any balance; then the times."""
    score, seconds, moves = line.bests
    bests = [
        "" if line.balance is None else f"balance {dollars(line.balance)}",
        "" if score is None else f"best score {score_text(score, bool(line.kind.money_name))}",
        "" if seconds is None else f"best time {time_text(seconds)}",
        "" if moves is None else f"fewest moves {moves:,}",
    ]
    times = [
        "" if line.average_time is None else f"average win {time_text(line.average_time)}",
        "" if line.total_time is None else f"total time {time_text(line.total_time)}",
    ]
    return [sentence(" · ".join(filter(None, parts))) for parts in (bests, times) if any(parts)]


def rarity_text(sight: Sight) -> str:
    return one_in(sight.rarity.chance) if sight.rarity.chance else "under 1 in 1e300"


def sight_words(sight: Sight) -> str:
    return sight.rarity.words + (f", {sight.times:,} times" if sight.times > 1 else "")


def line_json(line: Line) -> dict[str, Any]:
    (streak, best), (dry, driest) = line.streak(won=True), line.streak(won=False)
    luck, reviewed = line.luck, None
    if line.reviews:
        trend = error_trend(line.reviews, len(line.reviews))
        reviewed = asdict(total_of(line.reviews)) | {"errors_by_game": trend}
    return {
        "game": line.kind.name,
        "variant": line.kind.variant,
        "key": line.kind.key,
        "assisted": line.assisted,
        "games": line.games,
        "wins": line.wins,
        "open": line.open_games,
        "known_games": luck.games if luck else 0,
        "known_wins": luck.wins if luck else 0,
        "open_wins": sum(luck.open_chances if luck else (), 0.0),
        "expected": luck.expected if luck else None,
        "percentile": luck.percentile if luck and not line.assisted else None,
        "verdict": verdict(line)[0] or None,
        "streak": streak,
        "best_streak": best,
        "drought": dry,
        "worst_drought": driest,
        "best_score": line.bests.score,
        "best_time": line.bests.seconds,
        "fewest_moves": line.bests.moves,
        "average_time": line.average_time and round(line.average_time, 1),
        "total_time": line.total_time and round(line.total_time, 1),
        "balance": line.balance,
        "reviewed": reviewed,
        "rarest": [
            asdict(sight.rarity) | {"times": sight.times, "id": sight.first.id}
            for sight in line.sights[:5]
        ],
    }


def record_report(record: Record) -> Report:
    blocks: list[Block] = [] if record.lines else [Prose(EMPTY)]
    for assisted, title in ((False, "On your own"), (True, "With help, or on a chosen deal")):
        if lines := [line for line in record.lines if line.assisted == assisted]:
            blocks += [Heading(title), _results(lines)]
            judged = (line for line in lines if line.luck and not assisted)
            blocks += [Prose(f"{line.title}: {verdict_sentence(line)}") for line in judged]
            bests = ((line.title, ". ".join(bests_lines(line))) for line in lines)
            blocks += [Prose(f"{name}: {words}.") for name, words in bests if words]
    if lines := [line for line in record.lines if line.reviews]:
        blocks += [Heading("Chance given away in a deal, on average"), _errors(lines)]
    if record.sights:
        blocks += [Heading("The rarest things you have seen"), _sights(record.sights[:8])]
    if record.damaged:
        blocks.append(Prose(damage_words(record), "bad"))
    return Report("Your record", [*blocks, Prose(" ".join(METHOD), "dim")])


def damage_words(record: Record) -> str:
    return f"{counted(record.damaged, 'damaged save')} could not be counted."


def _results(lines: list[Line]) -> Rows:
    columns = [Column("Game"), *(Column(title, "count") for title in COLUMNS)]
    return Rows(columns, [[line.title, *cells(line)] for line in lines])


def _errors(lines: list[Line]) -> Rows:
    rows: list[list[Cell]] = []
    for line in lines:
        total = total_of(line.reviews)
        trend = (percent(rate, 1) for rate in error_trend(line.reviews, _TREND_STRETCHES))
        rate = percent(total.errors / max(total.deals, 1), 1)
        title = f"{line.title}, with help" if line.assisted else line.title
        rows.append([title, total.deals, total.mistakes, rate, " → ".join(trend)])
    numbers = (Column(title, "count") for title in ("Deals reviewed", "Mistakes", "Given away"))
    return Rows([Column("Game"), *numbers, Column("Oldest to latest")], rows)


def _sights(sights: list[Sight]) -> Rows:
    rows = [[rarity_text(s), s.first.game, sight_words(s), s.first.short_id] for s in sights]
    return Rows([Column("Chance", "one-in"), Column("Game"), Column("You"), Column("Id")], rows)
