"""A change in a player's words, as data. No word is given beside a figure that belies it.

The revision has no line of its own. A small one hides in the steps; beside a large one, the parts
give their own sizes in place of steps, as they always do in dollars, and the figure is said to be
revised.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from solitaires.core.figures import Exact, Number, Unit
from solitaires.core.numbers import dollars, estimated_percent, number_text
from solitaires.core.report import Tone
from solitaires.core.text import counted, sentence
from solitaires.play.analysis.changes import Change, Split

GRADE_WORDS = {
    "best": "cost you nothing",
    "close": "cost very little",
    "inaccuracy": "a small slip",
    "mistake": "a mistake",
    "blunder": "a blunder",
}
LUCK_WORDS = {1: "lucky", -1: "unlucky"}
TONES: dict[int, Tone] = {1: "good", 0: "dim", -1: "bad"}


class Part(NamedTuple):
    """The choice, or the luck: what it was, and what it did."""

    event: str
    verdict: str
    step: str  # "58% → 37%", "−21 points" or "+$12"; empty if there is nothing to tell
    tone: Tone
    kind: Literal["choice", "luck"]


@dataclass(frozen=True)
class News:
    """All that is said of a change. In a game for money, it is of the money."""

    trend: str  # beside the figure: "▲ up from 2.59%"
    tone: Tone
    parts: tuple[Part, ...] = ()  # none in a game without choices


def news_of(change: Change, reason: str) -> News:
    """`reason` says what luck brought."""
    split = change.lead
    before, after = split.before, split.after
    if isinstance(before, Exact) and isinstance(after, Exact) and not split.noise:
        return News(*_arrow(_sign(after.ratio - before.ratio), number_text(before)))
    return News(*_trend(split), tuple(parts_of(change, reason)))


def parts_of(change: Change, reason: str) -> list[Part]:
    """For a game with choices."""
    split, parts = change.lead, []
    has_luck = bool(reason or split.fortune)
    between = split.between if has_luck else split.after.value
    middle = _estimated(between, split.unit) if has_luck else whole_text(split.after)
    if change.played:
        step = ""
        if split.is_mistake:
            is_fair = between - split.before.value <= split.choice / 2
            step = _step_or_size(split, whole_text(split.before), middle, split.choice, is_fair)
        tone = TONES[-split.is_mistake]
        parts.append(Part(f"You: {change.played}", GRADE_WORDS[split.grade], step, tone, "choice"))
    if has_luck:
        verdict, step = _luck(split, middle if split.is_mistake else whole_text(split.before))
        parts.append(Part(sentence(reason) or "Then", verdict, step, TONES[split.fortune], "luck"))
    return parts


def _luck(split: Split, start: str) -> tuple[str, str]:
    after, end = split.after, whole_text(split.after)
    if split.fortune:
        return LUCK_WORDS[split.fortune], _step_or_size(split, start, end, split.luck)
    step = after.value - (split.between if split.is_mistake else split.before.value)
    if max(abs(step), abs(split.luck) / 2) > split.noise:  # too large to call little
        return "about average" if abs(split.luck) <= split.noise else "hard to judge", ""
    if isinstance(after, Exact) and after.unit == "chance" and after.ratio in (0, 1):
        return "as expected", ""
    if start == end:
        return "no change", ""
    return "little change", "" if split.unit == "dollars" else f"{start} → {end}"


def _step_or_size(split: Split, start: str, end: str, size: float, is_fair: bool = True) -> str:
    is_step = is_fair and start != end and abs(split.revision) <= split.noise
    return f"{start} → {end}" if is_step and split.unit == "chance" else size_text(size, split.unit)


def _trend(split: Split) -> tuple[str, Tone]:
    """An arrow only where a mistake or clear luck accounts for it."""
    before, after = split.before, split.after
    was, rise = whole_text(before), after.value - before.value
    sign = 0 if was == whole_text(after) else _sign(rise)
    has_cause = sign == split.fortune or (sign < 0 and split.is_mistake)
    is_revised = sign * split.revision > max(split.noise, abs(rise)) / 2
    if sign and has_cause and not is_revised:
        return _arrow(sign, was)
    if abs(rise) > split.noise:
        return f"{'revised from' if is_revised else 'was'} {was}", "dim"
    if isinstance(after, Exact) and not isinstance(before, Exact):
        return "now settled", "dim"
    return "about the same" if sign else "no change", "dim"


def _arrow(sign: int, was: str) -> tuple[str, Tone]:
    return {1: f"▲ up from {was}", 0: "no change", -1: f"▼ down from {was}"}[sign], TONES[sign]


def _sign(value: float) -> int:
    return (value > 0) - (value < 0)


def whole_text(figure: Number) -> str:
    """Without its ≈, beside a headline that has one."""
    return number_text(figure, 0).removeprefix("≈")


def _estimated(value: float, unit: Unit) -> str:
    return dollars(value) if unit == "dollars" else estimated_percent(value)


def size_text(gain: float, unit: Unit) -> str:
    """'−$25' or '+12 points'. As a percentage, a gain of over 100 would read as an error."""
    if unit == "dollars":
        return dollars(gain)
    points = round(100 * gain)
    return signed(counted(abs(points), "point"), points)


def signed(size: str, gain: float) -> str:
    return {1: "+", 0: "", -1: "−"}[_sign(gain)] + size
