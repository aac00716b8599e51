"""Progress as a player is told it: accuracy, its trend, and the dearest habits."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from solitaires.core.game import AnyGame
from solitaires.core.numbers import percent
from solitaires.core.report import Block, Column, Heading, Prose, Rows, Tone
from solitaires.core.text import counted
from solitaires.play.analysis.skill import FAIR_CHANCE, HABIT_GAMES, LEAST_STRETCH, HabitCost, Skill
from solitaires.present.habits import habits_of

ACCURACY = (
    "Accuracy runs from 0 to 100, which the hint gets. It counts real decisions only: no forced "
    "or harmless move, and none in a game that is as good as won or lost."
)
OWN_ACCURACY = "Hinted moves earn nothing, and undone mistakes count."
COLUMNS = ("Games", "Accuracy")
_LATELY = 10  # games
_CLEAR_STEP = 10  # a smaller change of accuracy is within the luck of the deals
_TREND_STEPS = 24


class HabitRow(NamedTuple):
    name: str
    title: str
    advice: str
    times: str
    cost: str


@dataclass(frozen=True)
class ProgressRow:
    """One game, in all its variants."""

    game: str  # its name
    title: str
    cells: tuple[str, ...]  # under `COLUMNS`
    verdict: Prose
    trend: tuple[float, ...]  # accuracies, oldest first
    trend_words: str
    habits_title: str
    habits: tuple[HabitRow, ...]  # the three dearest
    given_up: str  # empty if none was
    caveat: str  # what became of any help


def accuracy_text(accuracy: float | None) -> str:
    """Only play without any loss reads 100."""
    if accuracy is None:
        return "none"
    return "100" if accuracy == 100 else f"{min(accuracy, 99):.0f}"


def progress_row(game: AnyGame, skill: Skill) -> ProgressRow:
    games = min(len(skill.saves), HABIT_GAMES)
    latest = f"{games} games" if games > 1 else "game"
    left = f"You left {counted(skill.given_up, 'game')} with a chance of {percent(FAIR_CHANCE, 0)}"
    return ProgressRow(
        game=game.name,
        title=game.title,
        cells=(f"{skill.games:,}", accuracy_text(skill.accuracy())),
        verdict=_verdict(skill),
        trend=tuple(skill.trend(_TREND_STEPS)),
        trend_words=f"a running {skill.stretch(_TREND_STEPS):,} games,",
        habits_title=f"Costliest habits, in the last {latest}",
        habits=habit_rows(game, skill),
        given_up=f"{left} or more. Play such games out." if skill.given_up else "",
        caveat=OWN_ACCURACY if skill.had_help else "",
    )


def _verdict(skill: Skill) -> Prose:
    lately = min(skill.games // 2, _LATELY)
    if not skill.games:
        return Prose("You have made no real decision of your own yet.", "dim")
    if lately < LEAST_STRETCH:
        accuracy, decisions = accuracy_text(skill.accuracy()), counted(skill.decisions, "decision")
        return Prose(f"Your accuracy is {accuracy} out of 100, over {decisions}.")
    now, before = skill.accuracy(-lately) or 0.0, skill.accuracy(None, -lately) or 0.0
    tone: Tone = "plain" if abs(now - before) < _CLEAR_STEP else "good" if now > before else "bad"
    turn = {"good": "up from", "bad": "down from"}.get(tone, "and was")
    words = f"{accuracy_text(now)} of 100 in your last {lately} games, {turn}"
    return Prose(f"Your accuracy is {words} {accuracy_text(before)} before.", tone)


def habit_rows(game: AnyGame, skill: Skill) -> tuple[HabitRow, ...]:
    """A name that this version does not know has no words, and is left out."""
    known = habits_of(game)
    return tuple(
        HabitRow(cost.habit, *known[cost.habit][:2], counted(cost.times, "time"), _cost_text(cost))
        for cost in skill.habits
        if cost.habit in known
    )[:3]


def _cost_text(cost: HabitCost) -> str:
    points = counted(round(100 * cost.chance), "point") if cost.chance else ""
    return " and ".join(filter(None, [points, f"${cost.dollars:,.0f}" if cost.dollars else ""]))


def progress_blocks(row: ProgressRow) -> list[Block]:
    blocks: list[Block] = [Heading(f"Your progress at {row.title}"), row.verdict]
    if len(row.trend) > LEAST_STRETCH:
        steps = row.trend[::-LEAST_STRETCH][::-1]
        blocks.append(Prose(f"Oldest to latest: {' → '.join(map(accuracy_text, steps))}."))
    if row.habits:
        columns = [Column(row.habits_title), Column("Made", "count"), Column("Cost", "count")]
        blocks.append(
            Rows(columns, [[habit.title, habit.times, habit.cost] for habit in row.habits])
        )
        blocks += [Prose(f"{habit.title}: {habit.advice}") for habit in row.habits]
    return [*blocks, *(Prose(note, "dim") for note in (row.given_up, row.caveat) if note)]


def skill_json(skill: Skill) -> dict[str, Any]:
    return {
        "accuracy": skill.accuracy(),
        "decisions": skill.decisions,
        "accuracy_by_game": [skill.accuracy(game, game + 1) for game in range(skill.games)],
        "habits": [
            {"habit": cost.habit, "times": cost.times, "cost": round(cost.chance + cost.dollars, 4)}
            for cost in skill.habits
        ],
    }
