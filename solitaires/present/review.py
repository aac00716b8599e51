"""The review as a player is told it: frozen data, which the screen and the commands only lay out.

`deal_story` words one deal, `LiveReview` follows a review while it is worked out, and the rest
makes the report and the JSON. `play/analysis/review.py` does the sums.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from solitaires.core.figures import Estimate, Exact, Number, Progress, Unit, fraction_text
from solitaires.core.game import AnyGame
from solitaires.core.numbers import dollars, number_text, one_in, percent
from solitaires.core.report import Block, Column, Heading, Plot, Prose, Report, Rows, Series, Tone
from solitaires.core.text import sentence
from solitaires.play.analysis.accuracy import accuracy_of
from solitaires.play.analysis.changes import Split
from solitaires.play.analysis.review import DealReview, Moment, Spoiler, deals_of, review, totals
from solitaires.play.controller import Controller
from solitaires.play.puzzles.misplays import Misplay, misplays_of
from solitaires.play.puzzles.study import Study
from solitaires.play.results import Reviewed
from solitaires.play.session import Session
from solitaires.present.change import LUCK_WORDS, TONES, grade_words, signed, size_text
from solitaires.present.habits import why_words
from solitaires.present.lesson import lesson_lines
from solitaires.present.progress import ACCURACY, OWN_ACCURACY, accuracy_text

_RARE = 0.05  # in a game with choices, a likelier feat is not mentioned
_SCALES: dict[Unit, int] = {"chance": 100, "dollars": 1}  # to the whole numbers that are shown
_WINNABLE_UNTIL = "This deal was winnable; {left} after move {ply}, {played}. "
_SPOILERS = {
    "unwinnable": "This deal could not be won, by any play.",
    "unknown": "The solver could not tell whether this deal can be won.",
    "won": "This deal was winnable, and you won it.",
    "winnable": "This deal was winnable, and still is.",
    "bad luck": _WINNABLE_UNTIL + "Bad luck: no move was clearly better on what could be seen.",
    "poor choice": _WINNABLE_UNTIL + "A poor choice on what could be seen: better was {better}.",
}


class Term(NamedTuple):
    label: str
    text: str
    tone: Tone = "plain"
    brief: str = ""  # label and text, for a small window


@dataclass(frozen=True)
class Breakdown:
    """From the figure at the deal to the result, rounded so that it still adds up."""

    subject: str
    start: Term
    luck: Term
    choices: Term | None  # None in a game without choices
    revision: Term | None  # None unless the sum needs it
    result: Term
    is_over: bool
    accuracy: Term | None = None  # None without a real decision

    @property
    def gains(self) -> list[Term]:
        return [term for term in (self.luck, self.choices, self.revision) if term]

    @property
    def sentence(self) -> str:
        gains = ", ".join(f"{term.label.lower()} {term.text}" for term in self.gains)
        end = f"{'ended' if self.is_over else 'stands'} at {self.result.text}"
        graded = f" Your accuracy was {self.accuracy.text}." if self.accuracy else ""
        return f"Your {self.subject} began at {self.start.text} and {end}: {gains}.{graded}"

    @property
    def one_line(self) -> str:
        return f"{self.start.text} → {self.result.text}: {', '.join(t.brief for t in self.gains)}"


class MomentRow(NamedTuple):
    """A choice, or a stroke of luck."""

    ply: int
    sign: str  # ?, ▲, ▼ or none
    tone: Tone
    name: str  # "blunder", "lucky"
    size: str
    comment: str
    weight: float  # where marks would crowd a graph, the greater one is drawn
    is_mistake: bool

    @property
    def stop(self) -> int:
        """Where the table shows it: before a mistake, and after anything else."""
        return self.ply - self.is_mistake


@dataclass(frozen=True)
class DealStory:
    """All that is said of one deal. It grows until it is `complete`."""

    number: int  # from 1
    first: int  # plies
    last: int
    complete: bool
    breakdown: Breakdown | None  # None where there is nothing to win
    key_moments: tuple[MomentRow, ...]
    other_choices: tuple[MomentRow, ...]
    spoiler: str
    spoiler_ply: int | None  # the position that it is about
    rarities: tuple[str, ...]

    def remark_at(self, ply: int) -> str:
        """For the message line: the spoiler, or how rare the ending was."""
        if self.spoiler and ply in (self.spoiler_ply, self.first, self.last):
            return self.spoiler
        return " ".join(self.rarities if ply == self.last else ())


def deal_story(deal: DealReview, game: AnyGame) -> DealStory:
    key_moments = deal.key_moments
    feats = (feat for feat in deal.feats if feat.chance < _RARE or not game.adviser)
    return DealStory(
        number=deal.deal + 1,
        first=deal.first,
        last=deal.last,
        complete=deal.complete,
        breakdown=_breakdown(deal, game) if deal.changes else None,
        key_moments=tuple(map(_moment_row, key_moments)),
        other_choices=tuple(_moment_row(m) for m in deal.choices if not m.is_mistake),
        spoiler=_spoiler_words(deal.spoiler) if deal.spoiler else "",
        spoiler_ply=deal.spoiler.ply if deal.spoiler else None,
        rarities=tuple(f"{sentence(feat.words)}: {one_in(feat.chance)}." for feat in feats),
    )


def _breakdown(deal: DealReview, game: AnyGame) -> Breakdown:
    split, chance = deal.lead, deal.chance.after
    start, result = split.before, split.after
    is_over = isinstance(chance, Exact) and chance.ratio in (0, 1) and isinstance(result, Exact)
    if isinstance(start, Exact) and isinstance(result, Exact) and not game.adviser:
        decimals, gain = 2, result.ratio - start.ratio
        text = signed(percent(abs(gain)), gain)
        luck = Term("Luck", text, TONES[(gain > 0) - (gain < 0)], f"luck {text}")
        choices = revision = None
    else:
        decimals, (lucky, chosen, revised) = 0, _rounded(split)
        luck = _gain("Luck", "luck", lucky, split.unit)
        choices = _gain("Your choices", "choices", chosen, split.unit)
        revision = _gain("Re-estimated", "re-estimated", revised, split.unit)._replace(tone="dim")
        revision = revision if revised else None
    first = Term("At the deal", number_text(start, decimals))
    last = Term("At the end" if is_over else "Now", number_text(result, decimals), "accent")
    accuracy = deal.accuracy
    graded = None if accuracy is None else Term("Accuracy", f"{accuracy_text(accuracy)} of 100")
    return Breakdown(_subject(game), first, luck, choices, revision, last, is_over, graded)


def _rounded(split: Split) -> tuple[int, int, int]:
    """Luck, choice and revision. Rounding alone never makes a revision, nor turns luck's sign."""
    scale = _SCALES[split.unit]
    luck, choice = round(scale * split.luck), round(scale * split.choice)
    rest = _whole(split.after) - _whole(split.before) - luck - choice
    if round(scale * split.revision) or abs(rest) > abs(luck):
        return luck, choice, rest
    return luck + rest, choice, 0


def _whole(figure: Number) -> int:
    """As printed: '<1%' counts as 0, and '>99%' as 100."""
    return round(_SCALES[figure.unit] * figure.value)


def _gain(label: str, short: str, whole: int, unit: Unit) -> Term:
    brief = dollars(whole) if unit == "dollars" else signed(str(abs(whole)), whole)
    text, tone = size_text(whole / _SCALES[unit], unit), TONES[(whole > 0) - (whole < 0)]
    return Term(label, text, tone, f"{short} {brief}")


def _moment_row(moment: Moment) -> MomentRow:
    split, gain = moment.change.lead, moment.gain
    exact_size = signed(percent(min(abs(gain), 1.0), 1), gain)
    size = size_text(gain, split.unit) if split.noise else exact_size
    name = grade_words(split) if moment.cost else LUCK_WORDS[moment.fortune]
    sign = "?" if moment.is_mistake else {1: "▲", 0: "", -1: "▼"}[moment.fortune]
    tone = TONES[-1 if moment.is_mistake else moment.fortune]
    comment = f"{sentence(moment.words)}: {name}."
    if moment.is_mistake and (better := moment.change.cost.better):
        comment += f" Better was {better.words}."
    return MomentRow(
        moment.ply, sign, tone, name.removeprefix("a "), size, comment, abs(gain), moment.is_mistake
    )


def _spoiler_words(spoiler: Spoiler) -> str:
    left = "no win was left" if spoiler.proved else "the solver found no win"
    return _SPOILERS[spoiler.kind].format(left=left, **spoiler._asdict())


def _subject(game: AnyGame) -> str:
    return "money to expect" if game.money_name else "chance"


def _method(game: AnyGame) -> str:
    if game.headline_name is None:
        return "There is nothing to win or lose here, and so nothing to split."
    if not game.adviser:
        return "No choice can change this game's result: it is all luck, and the figures are exact."
    return (
        "These are estimates, and the same ones that the table shows. Each choice is judged on "
        "what you could see at the time, beside the hint's first choice. Luck is what a card or an "
        "opponent did. Where an estimate only changed its mind, that is counted as re-estimating. "
        f"Each part is added up over the deal, so it can pass 100 points. {ACCURACY}"
    )


class LiveReview:
    """The review of the game that a replay shows, as far as it has been worked out."""

    def __init__(self, controller: Controller) -> None:
        self._controller, self._game = controller, controller.game
        self._as_played = controller.copy()
        self._as_played.ply = controller.last_ply  # a replay may have opened it anywhere
        self.restart()

    def restart(self) -> None:
        self._deals = deals_of(self._controller.session)
        self.stories = [deal_story(deal, self._game) for deal in self._deals]
        self._progress: Progress | None = None
        self.misplays: dict[int, Misplay] = {}  # by the ply before each

    def job(self) -> Callable[[], Iterator[DealReview | Progress]]:
        """The work, whose steps go to `receive`. It begins with the deal on the table."""
        return partial(review, self._controller.session.copy(), None, self.story.number - 1)

    @property
    def is_slow(self) -> bool:
        game = self._game
        return bool(game.adviser) or game.has_slow_figures(self._controller.session.view_at(0))

    def receive(self, step: DealReview | Progress) -> DealStory | None:
        """Gives the story that has grown, if one has."""
        if isinstance(step, Progress):
            self._progress = step
            return None
        self._deals[step.deal], self.stories[step.deal] = step, deal_story(step, self._game)
        new = (change for change in step.changes if change.made not in self.misplays)
        self.misplays = dict(
            sorted((self.misplays | misplays_of(new, self._controller.session)).items())
        )
        return self.stories[step.deal]

    def gives_help(self, ply: int) -> bool:
        """Whether the game could go back there unassisted, and then make the better move."""
        return self._as_played.can_return_to(ply)

    @property
    def story(self) -> DealStory:
        """Of the deal on the table."""
        return next(story for story in self.stories if self._controller.session.ply <= story.last)

    @property
    def is_complete(self) -> bool:
        return all(story.complete for story in self.stories)

    @property
    def waiting(self) -> str:
        """Empty once the deal on the table has been reviewed."""
        if self.story.complete:
            return ""
        if self._controller.jobs.runner.compiling:
            return "Getting ready, this once…"
        progress = self._progress
        share = f" {progress.done / progress.total:.0%} done" if progress and progress.total else ""
        return f"Reviewing…{share}"

    def figures(self) -> dict[int, float]:
        """By ply, for the graph; empty until the deal is complete."""
        return self._deals[self.story.number - 1].trail if self.story.complete else {}

    def stops(self) -> list[int]:
        """The positions worth jumping to, in all the deals."""
        moments = {row.stop for story in self.stories for row in story.key_moments}
        return sorted(moments | {s.spoiler_ply for s in self.stories if s.spoiler_ply is not None})

    def totals(self) -> Reviewed | None:
        """For the record, which takes a finished review of one person's choices."""
        counts = self._game.adviser and not self._controller.session.shared and self.is_complete
        return totals(self._deals, self._controller.session) if counts else None

    def report(self) -> Report:
        report = review_report([d for d in self._deals if d.complete], self._controller.session)
        waiting = [] if self.is_complete else [Prose("Still reviewing…", "accent")]
        return Report(report.title, [*waiting, *report.blocks])

    def help(self) -> list[Block]:
        words = (
            f"Your {_subject(self._game)} at the deal, plus luck, less what your choices gave "
            "away, is the result. Under the graph, ▲ and ▼ mark the best and worst luck, and ? a "
            "mistake. The table stops before each mistake, with × on the move that was made and ✓ "
            "on the better one."
        )
        return [Prose(words), Prose(_method(self._game))]


# As a report


def review_report(
    deals: Sequence[DealReview], session: Session, every_choice: bool = False
) -> Report:
    game, is_match = session.game, len(deals) > 1
    stories = [deal_story(deal, game) for deal in deals]
    blocks: list[Block] = [_match_rows(stories), _match_plot(deals)] if is_match else []
    for deal, story in zip(deals, stories, strict=True):
        if is_match:
            blocks.append(Heading(f"Deal {story.number}"))
        if story.breakdown:
            blocks.append(Prose(story.breakdown.sentence, "strong"))
        if facts := " ".join(filter(None, [story.spoiler, *story.rarities])):
            blocks.append(Prose(facts))
        if rows := [*(story.other_choices if every_choice else ()), *story.key_moments]:
            columns = [Column("Move", "count"), Column(""), Column("What happened")]
            columns += [Column("Your money" if deal.money else "Your chance", "count")]
            rows.sort(key=lambda row: row.ply)
            blocks.append(Rows(columns, [[str(r.ply), r.sign, r.comment, r.size] for r in rows]))
        for misplay in misplays_of(deal.changes, session).values():
            if misplay.grade != "inaccuracy" or every_choice:
                heading, *lines = lesson_lines(Study.of(misplay))
                blocks += [Prose(heading, "strong"), Prose(" ".join(lines))]
        if not is_match and len(deal.changes) > 2:
            blocks.append(_deal_plot(deal, game, story.breakdown))
    if game.adviser and (session.aid.taken_back or session.assists & {"hint", "spoiler"}):
        own = accuracy_text(accuracy_of([totals(deals, session).decisions]))
        blocks += (
            [] if session.shared else [Prose(f"Accuracy in your record: {own}. {OWN_ACCURACY}")]
        )
    whose = f", {session.seats[session.seat].name}" if session.shared else ""
    return Report(f"Review: {game.title}{whose}", [*blocks, Prose(_method(game), "dim")])


def _match_rows(stories: Sequence[DealStory]) -> Rows:
    sums = [story.breakdown for story in stories if story.breakdown]
    terms: dict[str, list[Term | None]] = {
        "At first": [shown.start for shown in sums],
        "Luck": [shown.luck for shown in sums],
        "Choices": [shown.choices for shown in sums],
        "Re-estimated": [shown.revision for shown in sums],
        "At the end": [shown.result for shown in sums],
    }
    used = {title: column for title, column in terms.items() if any(column)}
    rows = [
        [s.number, *(t.text if t else "" for t in row), sum(m.is_mistake for m in s.key_moments)]
        for s, *row in zip(stories, *used.values(), strict=True)
    ]
    columns = [Column(title, "count") for title in ("Deal", *used, "Mistakes")]
    return Rows(columns, rows, caption="How your chance went in each deal of the match.")


def _match_plot(deals: Sequence[DealReview]) -> Plot:
    series = [
        Series("luck", [deal.chance.luck for deal in deals], "bars"),
        Series("your choices", [deal.chance.choice for deal in deals], "bars", "bad"),
    ]
    numbers = [deal.deal + 1 for deal in deals]
    label, words = (
        "change in your chance, estimated",
        "What luck and your choices did in each deal.",
    )
    return Plot(numbers, series, "deal", label, shows="percent", caption=words)


def _deal_plot(deal: DealReview, game: AnyGame, breakdown: Breakdown | None) -> Plot:
    label = game.labels[game.money_name] if game.money_name else game.headline_label
    plies, series = list(deal.trail), [Series(label, list(deal.trail.values()))]
    y_label = label.lower() + ("" if deal.exact else ", estimated")
    words = breakdown.sentence if breakdown else ""
    return Plot(
        plies, series, "move", y_label, "", "dollars" if deal.money else "percent", caption=words
    )


# As JSON


def deal_json(deal: DealReview, session: Session) -> dict[str, Any]:
    spoiler = deal.spoiler
    return {
        "deal": deal.deal + 1,
        **_sum_json(deal.chance),
        **({"money": _sum_json(deal.money)} if deal.money else {}),
        "accuracy": deal.accuracy,
        "decisions": len(deal.decisions),
        "basis": "play" if session.game.ceiling_name else "exact" if deal.exact else "estimate",
        "moments": [_moment_json(moment, session) for moment in deal.moments],
        "spoilers": [{"ply": spoiler.ply, "words": _spoiler_words(spoiler)}] if spoiler else [],
        "feats": [
            {"words": f.words, "chance": float(f.chance), "fraction": fraction_text(f.chance)}
            for f in deal.feats
        ],
        "seat": session.seat,
    }


def _sum_json(split: Split) -> dict[str, float]:
    return {
        "start": split.before.value,
        "luck": split.luck,
        "errors": split.errors,
        "revision": split.revision,
        "result": split.after.value,
    }


def _moment_json(moment: Moment, session: Session) -> dict[str, Any]:
    change, cost = moment.change, moment.cost
    data: dict[str, Any] = {
        "ply": moment.ply,
        "move": moment.move,
        "words": moment.words,
        "grade": moment.grade,
    }
    data |= _step_json(moment, change, change.cost.margin)
    if change.money:
        data["money"] = _step_json(moment, change.money, change.cost.money_margin)
    if cost:
        data["best"] = " ".join(cost.better.moves if cost.better else [moment.move])
    if moment.is_mistake and cost and (lesson := cost.lesson):
        why = why_words(session.game, lesson, session.view_at(change.made))
        data |= {"habit": moment.habit, "why": why, "line": list(lesson.better)}
    return data


def _step_json(moment: Moment, split: Split, margin: float) -> dict[str, Any]:
    step, lost = moment.step(split)._asdict(), split.errors
    samples = split.before.samples if isinstance(split.before, Estimate) else 0
    cost = Estimate(lost, lost - margin, lost + margin, samples)
    return step | {"cost": cost.to_json()} if moment.cost else step
