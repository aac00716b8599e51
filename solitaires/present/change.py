"""How the chance has moved: its trend, what the choice and the luck each did, and its graph.

A word never disagrees with the figure beside it. An estimate also moves by revising itself, which
has no line of its own: a small revision hides in the steps ("58% → 37%"), and beside a large one
each part gives its size instead ("−21 points").
"""

from collections.abc import Mapping
from math import ceil, floor, log10
from typing import NamedTuple

from solitaires.core.figures import Exact, Number, Unit
from solitaires.core.numbers import dollars, estimated_percent, number_text, scientific
from solitaires.core.report import Tone
from solitaires.core.text import counted, sentence
from solitaires.play.analysis.changes import Change, Split, lead_at
from solitaires.play.session import Session
from solitaires.present.panel import Part

GRADE_WORDS = {
    "best": "cost you nothing",
    "close": "cost very little",
    "inaccuracy": "a small slip",
    "mistake": "a mistake",
    "blunder": "a blunder",
}
# Beside sums of money, "cost you nothing" would read as if a move had a price.
_MONEY_GRADE_WORDS = GRADE_WORDS | {"best": "a sound move", "close": "a fair move"}
LUCK_WORDS = {1: "lucky", -1: "unlucky"}
TONES: dict[int, Tone] = {1: "good", 0: "dim", -1: "bad"}
_NO_LUCK_WORDS = {
    "average": "about average",
    "unclear": "hard to judge",
    "expected": "as expected",
    "little": "little change",
    "none": "no change",
}
_TRENDS = {
    "up": "▲ up from {was}",
    "down": "▼ down from {was}",
    "revised": "revised from {was}",
    "moved": "was {was}",
    "settled": "now settled",
    "little": "about the same",
    "none": "no change",
}
_MOST_ASKED = 120  # positions of a long game whose figures are looked up for one graph
_SMALLEST_TOP = 1e-300


class Trend(NamedTuple):
    """What is said beside the figure. In a game for money, it is of the money."""

    kind: str  # a key of _TRENDS
    was: str

    @property
    def words(self) -> str:
        return _TRENDS[self.kind].format(was=self.was)

    @property
    def tone(self) -> Tone:
        return TONES[(self.kind == "up") - (self.kind == "down")]


def trend_of(change: Change) -> Trend:
    """An estimate gets an arrow only where a mistake or clear luck accounts for it."""
    split = change.lead
    before, after = split.before, split.after
    if isinstance(before, Exact) and isinstance(after, Exact) and not split.noise:
        kind = {1: "up", 0: "none", -1: "down"}[_sign(after.ratio - before.ratio)]
        return Trend(kind, number_text(before))
    was, rise = whole_text(before), after.value - before.value
    sign = 0 if was == whole_text(after) else _sign(rise)
    has_cause = sign == split.fortune or (sign < 0 and split.is_mistake)
    is_revised = sign * split.revision > max(split.noise, abs(rise)) / 2
    if sign and has_cause and not is_revised:
        return Trend("up" if sign > 0 else "down", was)
    if abs(rise) > split.noise:
        return Trend("revised" if is_revised else "moved", was)
    if isinstance(after, Exact) and not isinstance(before, Exact):
        return Trend("settled", was)
    return Trend("little" if sign else "none", was)


def grade_words(split: Split) -> str:
    return (_MONEY_GRADE_WORDS if split.unit == "dollars" else GRADE_WORDS)[split.grade]


def parts_of(change: Change, luck_words: str) -> list[Part]:
    """For a game with choices. `luck_words` say what luck brought."""
    split, parts = change.lead, []
    has_luck = bool(luck_words or split.fortune)
    between = split.between if has_luck else split.after.value
    estimated = dollars if split.unit == "dollars" else estimated_percent
    middle = estimated(between) if has_luck else whole_text(split.after)
    if change.played:
        step = ""
        if split.is_mistake:
            # A step is shown only if it leads on to the headline.
            leads_on = split.fortune != 0 or abs(split.after.value - between) <= split.noise
            is_fair = leads_on and between - split.before.value <= split.choice / 2
            step = _step_or_size(split, whole_text(split.before), middle, split.choice, is_fair)
        tone = TONES[-split.is_mistake]
        parts.append(Part(f"You: {change.played}", split.grade, grade_words(split), step, tone))
    if has_luck:
        kind, step = _luck(split, middle if split.is_mistake else whole_text(split.before))
        event = sentence(luck_words) or "Then"
        verdict = LUCK_WORDS.get(split.fortune) or _NO_LUCK_WORDS[kind]
        parts.append(Part(event, kind, verdict, step, TONES[split.fortune]))
    return parts


def _luck(split: Split, start: str) -> tuple[str, str]:
    """Its kind, and its step from the figure `start`."""
    after, end = split.after, whole_text(split.after)
    if split.fortune:
        kind = "lucky" if split.fortune > 0 else "unlucky"
        return kind, _step_or_size(split, start, end, split.luck)
    step = after.value - (split.between if split.is_mistake else split.before.value)
    if max(abs(step), abs(split.luck) / 2) > split.noise:  # too large to call little
        return "average" if abs(split.luck) <= split.noise else "unclear", ""
    if isinstance(after, Exact) and after.unit == "chance" and after.ratio in (0, 1):
        return "expected", ""
    if start == end:
        return "none", ""
    return "little", "" if split.unit == "dollars" else f"{start} → {end}"


def _step_or_size(split: Split, start: str, end: str, size: float, is_fair: bool = True) -> str:
    is_step = is_fair and start != end and abs(split.revision) <= split.noise
    return f"{start} → {end}" if is_step and split.unit == "chance" else size_text(size, split.unit)


def _sign(value: float) -> int:
    return (value > 0) - (value < 0)


def whole_text(figure: Number) -> str:
    """Without its ≈, beside a headline that has one."""
    return number_text(figure, 0).removeprefix("≈")


def size_text(gain: float, unit: Unit) -> str:
    """'−$25' or '+12 points'. As a percentage, a gain of over 100 would read as an error."""
    if unit == "dollars":
        return dollars(gain)
    points = round(100 * gain)
    return signed(counted(abs(points), "point"), points)


def signed(size: str, gain: float) -> str:
    return {1: "+", 0: "", -1: "−"}[_sign(gain)] + size


# The graph


class Trail(NamedTuple):
    """The win chance, or the money to expect, at some of a deal's positions, by ply."""

    first: int
    last: int  # where the axis ends, which in a replay lies ahead
    values: Mapping[int, float]
    exact: bool
    stake: int = 0  # in a game for money, what the deal cost


def trail_of(session: Session, last: int | None = None) -> Trail:
    first, now = session.deal_start(session.ply), session.ply
    plies = (*range(first, now, (now - first) // _MOST_ASKED + 1), now)
    found = {ply: f for ply in plies if (f := lead_at(session, ply))}
    exact = all(isinstance(figure, Exact) for figure in found.values())
    values, game = {ply: figure.value for ply, figure in found.items()}, session.game
    paid = game.scorer.score(session.view_at(first)) if game.scorer and game.money_name else 0
    end = now if last is None else last
    return Trail(first, end, values, exact and not game.adviser, -(paid or 0))


def scale_of(trail: Trail) -> float:
    """The least round figure at or above the peak. A magnified estimate would show only noise."""
    peak = max(trail.values.values(), default=0.0)
    if trail.stake:
        return trail.stake * max(ceil(peak / trail.stake), 0)
    if not trail.exact or peak < _SMALLEST_TOP:
        return 1.0
    unit = 10.0 ** floor(log10(peak))
    return min(next(step * unit for step in (1, 2, 3, 5, 10) if step * unit >= peak), 1.0)


def scale_labels(trail: Trail, top: float) -> tuple[str, str]:
    """Of the scale's bottom and top."""
    if trail.stake:
        return dollars(-trail.stake), dollars(top)
    high = f"{100 * top:g}" if top >= 1e-5 else scientific(100 * top).replace(".00", "")
    return "0%", f"{high}%"
