"""A change in the win chance, in a player's words."""

from typing import NamedTuple

from solitaires.core.figures import Exact, Number
from solitaires.core.numbers import estimated_percent, number_text
from solitaires.core.report import Tone
from solitaires.core.text import sentence
from solitaires.play.changes import Change, grade_of

GRADE_WORDS = {
    "best": "cost you nothing",
    "close": "cost very little",
    "inaccuracy": "a small slip",
    "mistake": "a mistake",
    "blunder": "a blunder",
}


class Part(NamedTuple):
    """The choice, or the luck: what it was, and what it did."""

    event: str
    verdict: str
    step: str  # "58% → 37%"; empty if the chance stayed as it was
    tone: Tone


def parts_of(change: Change, reason: str) -> list[Part]:
    """For a game with choices. `reason` says what luck brought."""
    before, after = whole_percent(change.before), whole_percent(change.after)
    between = estimated_percent(change.between) if change.cost.chance else before
    if abs(change.luck) < 0.005 and not reason:
        between = after if change.cost.chance else before
    parts = []
    if change.played:
        grade = grade_of(change.cost)
        blamed = grade not in ("best", "close")
        step = _step(before, between) if blamed else ""
        parts.append(
            Part(f"You: {change.played}", GRADE_WORDS[grade], step, "bad" if blamed else "dim")
        )
    if change.is_clear_luck:
        tone: Tone = "good" if change.luck > 0 else "bad"
        verdict = luck_word(change.luck)
        parts.append(Part(sentence(reason) or "Then", verdict, _step(between, after), tone))
    elif reason and isinstance(change.after, Exact) and change.after.ratio in (0, 1):
        parts.append(Part(sentence(reason), "as expected", "", "dim"))
    elif reason:
        step = _step(between, after)
        parts.append(Part(sentence(reason), "little change" if step else "no change", step, "dim"))
    return parts


def luck_word(luck: float) -> str:
    return "lucky" if luck > 0 else "unlucky"


def came_from(change: Change) -> tuple[str, Tone]:
    """'▲ up from 2.59%'."""
    before, after = change.before, change.after
    if isinstance(before, Exact) and isinstance(after, Exact):
        was, rise = number_text(before), after.ratio - before.ratio
    else:
        was = whole_percent(before)
        rise = 0 if was == whole_percent(after) else after.value - before.value
    if not rise and isinstance(after, Exact) and not isinstance(before, Exact):
        return "now settled", "dim"
    if not rise:
        return "no change", "dim"
    return (f"▲ up from {was}", "good") if rise > 0 else (f"▼ down from {was}", "bad")


def whole_percent(figure: Number) -> str:
    """Without its ≈, beside a headline that has one."""
    return number_text(figure, 0).removeprefix("≈")


def _step(before: str, after: str) -> str:
    return "" if before == after else f"{before} → {after}"
