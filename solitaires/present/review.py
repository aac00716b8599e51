"""A review in words, as a report and as JSON."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from solitaires.core.figures import Estimate, Exact, Number, Unit, fraction_text
from solitaires.core.game import AnyGame
from solitaires.core.numbers import number_text, one_in, percent
from solitaires.core.report import Block, Column, Heading, Plot, Prose, Report, Rows, Series, Tone
from solitaires.core.text import sentence
from solitaires.play.analysis.changes import Split
from solitaires.play.analysis.review import DealReview, Moment
from solitaires.play.session import Session
from solitaires.present.change import GRADE_WORDS, LUCK_WORDS, TONES, signed, size_text

_RARE = 0.05
_SCALES: dict[Unit, int] = {"chance": 100, "dollars": 1}  # to the whole numbers that are shown


class Term(NamedTuple):
    label: str
    text: str
    tone: Tone = "plain"


class Sum(NamedTuple):
    """A deal's split as it is shown, rounded so that it still adds up."""

    start: Term
    luck: Term
    choices: Term | None  # None in a game without choices
    revision: Term | None  # None unless the sum needs it
    result: Term
    is_over: bool

    @property
    def gains(self) -> list[Term]:
        return [term for term in (self.luck, self.choices, self.revision) if term]


def sum_of(deal: DealReview, game: AnyGame) -> Sum:
    split = deal.lead
    start, result = split.before, split.after
    is_over = isinstance(deal.chance.after, Exact) and deal.chance.after.ratio in (0, 1)
    is_over = is_over and isinstance(result, Exact)
    if isinstance(start, Exact) and isinstance(result, Exact) and not game.adviser:
        decimals, gain = 2, result.ratio - start.ratio
        luck = Term("Luck", signed(percent(abs(gain)), gain), TONES[(gain > 0) - (gain < 0)])
        choices = revision = None
    else:
        decimals, (lucky, chosen, revised) = 0, _rounded(split)
        luck = _gain("Luck", lucky, split.unit)
        choices = _gain("Your choices", chosen, split.unit)
        revision = _gain("Re-estimated", revised, split.unit, "dim") if revised else None
    first = Term("At the deal", number_text(start, decimals))
    last = Term("At the end" if is_over else "Now", number_text(result, decimals), "accent")
    return Sum(first, luck, choices, revision, last, is_over)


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


def _gain(label: str, whole: int, unit: Unit, tone: Tone | None = None) -> Term:
    text = size_text(whole / _SCALES[unit], unit)
    return Term(label, text, tone or TONES[(whole > 0) - (whole < 0)])


def subject_of(game: AnyGame) -> str:
    """What the review is of."""
    return "money to expect" if game.money_name else "chance"


def split_line(deal: DealReview, game: AnyGame) -> str:
    shown = sum_of(deal, game)
    gains = ", ".join(f"{term.label.lower()} {term.text}" for term in shown.gains)
    return (
        f"Your {subject_of(game)} began at {shown.start.text} and "
        f"{'ended' if shown.is_over else 'stands'} at {shown.result.text}: {gains}."
    )


def mark(moment: Moment) -> tuple[str, Tone]:
    if moment.is_mistake:
        return "?", "bad"
    return {1: "▲", 0: "", -1: "▼"}[moment.fortune], TONES[moment.fortune]


def name_of(moment: Moment) -> str:
    """Of a choice, or of clear luck."""
    return GRADE_WORDS[moment.grade] if moment.grade else LUCK_WORDS[moment.fortune]


def size_of(moment: Moment) -> str:
    """'−12 points', '+$25' or, in a game of exact figures, '+12.3%'."""
    split, gain = moment.change.lead, moment.gain
    if split.noise:
        return size_text(gain, split.unit)
    return signed(percent(min(abs(gain), 1.0), 1), gain)


def comment(moment: Moment) -> str:
    """What the review makes of a choice."""
    better = moment.cost and moment.cost.better
    advice = f" Better was {better.words}." if better and moment.is_mistake else ""
    verb = "was " if moment.is_mistake else ""
    return f"{sentence(moment.words)} {verb}{name_of(moment)}.{advice}"


def rarities(deal: DealReview, game: AnyGame) -> list[str]:
    """Where there were choices to tell of, only what is rare earns a word."""
    feats = (feat for feat in deal.feats if feat.chance < _RARE or not game.adviser)
    return [f"{sentence(feat.words)}: {one_in(feat.chance)}." for feat in feats]


def deal_json(deal: DealReview, game: AnyGame) -> dict[str, Any]:
    return {
        "deal": deal.deal + 1,
        **_sum_json(deal.chance),
        **({"money": _sum_json(deal.money)} if deal.money else {}),
        "basis": "play" if game.ceiling_name else "exact" if deal.exact else "estimate",
        "moments": [_moment_json(moment) for moment in deal.moments],
        "spoilers": [{"ply": spoiler.ply, "words": spoiler.words} for spoiler in deal.spoilers],
        "feats": [
            {"words": f.words, "chance": float(f.chance), "fraction": fraction_text(f.chance)}
            for f in deal.feats
        ],
    }


def _sum_json(split: Split) -> dict[str, float]:
    return {
        "start": split.before.value,
        "luck": split.luck,
        "errors": split.errors,
        "revision": split.revision,
        "result": split.after.value,
    }


def _moment_json(moment: Moment) -> dict[str, Any]:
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
    return data


def _step_json(moment: Moment, split: Split, margin: float) -> dict[str, Any]:
    step, lost = moment.step(split)._asdict(), split.errors
    samples = split.before.samples if isinstance(split.before, Estimate) else 0
    cost = Estimate(lost, lost - margin, lost + margin, samples)
    return step | {"cost": cost.to_json()} if moment.cost else step


def review_report(
    deals: Sequence[DealReview], session: Session, every_choice: bool = False
) -> Report:
    game = session.game
    blocks: list[Block] = []
    if len(deals) > 1:
        blocks += [_match_rows(deals, game), _match_plot(deals)]
    for deal in deals:
        if len(deals) > 1:
            blocks.append(Heading(f"Deal {deal.deal + 1}"))
        blocks += _deal_blocks(deal, game, every_choice, plotted=len(deals) == 1)
    whose = f", {session.seats[session.seat].name}" if session.shared else ""
    return Report(f"Review: {game.title}{whose}", [*blocks, Prose(method(game), "dim")])


def _match_rows(deals: Sequence[DealReview], game: AnyGame) -> Rows:
    sums = [sum_of(deal, game) for deal in deals]
    terms: dict[str, list[Term | None]] = {
        "At first": [shown.start for shown in sums],
        "Luck": [shown.luck for shown in sums],
        "Choices": [shown.choices for shown in sums],
        "Re-estimated": [shown.revision for shown in sums],
        "At the end": [shown.result for shown in sums],
    }
    used = {title: column for title, column in terms.items() if any(column)}
    rows = [
        [deal.deal + 1, *(term.text if term else "" for term in row), len(deal.mistakes)]
        for deal, *row in zip(deals, *used.values(), strict=True)
    ]
    return Rows([Column(title, "count") for title in ("Deal", *used, "Mistakes")], rows)


def _match_plot(deals: Sequence[DealReview]) -> Plot:
    series = [
        Series("luck", [deal.luck for deal in deals], "bars"),
        Series("your choices", [-deal.errors for deal in deals], "bars", "bad"),
    ]
    numbers = [deal.deal + 1 for deal in deals]
    return Plot(numbers, series, "deal", "change in your chance, estimated", shows="percent")


def method(game: AnyGame) -> str:
    if game.headline_name is None:
        return "There is nothing to win or lose here, and so nothing to split."
    if not game.adviser:
        return "No choice can change this game's result: it is all luck, and the figures are exact."
    return (
        "These are estimates, and the same ones that the table shows. Each choice is judged on "
        "what you could see at the time, beside the hint's first choice. Luck is what a card or an "
        "opponent did. Where an estimate only changed its mind, that is counted as re-estimating."
    )


def _deal_blocks(deal: DealReview, game: AnyGame, every_choice: bool, plotted: bool) -> list[Block]:
    blocks: list[Block] = [Prose(split_line(deal, game), "strong")] if deal.changes else []
    facts = [*(spoiler.words for spoiler in deal.spoilers), *rarities(deal, game)]
    blocks += [Prose(" ".join(facts))] if facts else []
    if plotted and len(deal.changes) > 2:
        blocks.append(_deal_plot(deal, game))
    key_moments = deal.key_moments
    if moments := [m for m in deal.moments if m in key_moments or (every_choice and m.cost)]:
        columns = [Column("Move", "count"), Column(""), Column("What happened")]
        columns += [Column("Your money" if deal.money else "Your chance", "count")]
        blocks.append(Rows(columns, [_moment_row(moment) for moment in moments]))
    return blocks


def _deal_plot(deal: DealReview, game: AnyGame) -> Plot:
    label = game.labels[game.money_name] if game.money_name else game.headline_label
    plies, series = list(deal.trail), [Series(label, list(deal.trail.values()))]
    y_label = label.lower() + ("" if deal.exact else ", estimated")
    return Plot(plies, series, "move", y_label, shows="dollars" if deal.money else "percent")


def _moment_row(moment: Moment) -> list[str]:
    words = comment(moment) if moment.cost else f"{sentence(moment.words)}: {name_of(moment)}."
    return [str(moment.ply), mark(moment)[0], words, size_of(moment)]
