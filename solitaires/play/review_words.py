"""A review in words, as a report and as JSON."""

from collections.abc import Sequence
from typing import Any

from solitaires.core.figures import Exact, Number, fraction_text
from solitaires.core.game import AnyGame, Feat
from solitaires.core.numbers import number_text, one_in, percent
from solitaires.core.report import Block, Column, Heading, Plot, Prose, Report, Rows, Series, Tone
from solitaires.core.text import counted, sentence
from solitaires.play.review import DealReview, Moment
from solitaires.play.session import Session

CEILING = (
    "The split rests on the ceiling, which assumes perfect foresight: what no choice could have "
    "saved without seeing the hidden cards counts as bad luck."
)
_MARKS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}


def split(deal: DealReview) -> list[tuple[str, str]]:
    """Start, luck, errors and result, rounded so that they still add up."""
    start, result = deal.chances[deal.first], deal.chances[deal.last]
    settled = isinstance(result, Exact) and result.ratio in (0, 1)
    if isinstance(start, Exact) and isinstance(result, Exact) and deal.exact:
        change = result.ratio - start.ratio
        luck = ("+" if change > 0 else "−" * (change < 0)) + percent(abs(change))
        errors, ends = "0%", [number_text(start), number_text(result)]
    else:
        first, last, lost = _whole(start), _whole(result), round(100 * deal.errors)
        luck, errors = f"≈{last - first + lost:+}%".replace("-", "−"), f"≈{lost}%"
        ends = [number_text(start, 0), number_text(result, 0)]
    name = "Result" if settled else "So far"
    return [("Start", ends[0]), ("Luck", luck), ("Errors", errors), (name, ends[1])]


def _whole(chance: Number) -> int:
    """As printed: only a certainty is 0 or 100."""
    if isinstance(chance, Exact) and chance.ratio in (0, 1):
        return 100 * int(chance.ratio)
    return min(max(round(100 * chance.value), 1), 99)


def split_line(deal: DealReview) -> str:
    (_, start), (_, luck), (_, errors), (name, result) = split(deal)
    sign, size = ("−" if "−" in luck else "+"), luck.replace("−", "").replace("+", "")
    return f"start {start} {sign} luck {size} − errors {errors} = {name.lower()} {result}"


def mark(moment: Moment) -> tuple[str, Tone]:
    if moment.judgement:
        return _MARKS.get(moment.grade or "", ""), "bad" if moment.is_mistake else "plain"
    return ("▲", "good") if moment.luck > 0 else ("▼", "bad")


def change(moment: Moment) -> str:
    """In points: '−0.09', '+12.3' or, of estimates, '+12'."""
    gain = -moment.judgement.cost.value if moment.judgement else moment.luck
    size = f"{100 * abs(gain):.0f}"
    if isinstance(moment.before, Exact) and isinstance(moment.after, Exact):
        size = percent(min(abs(gain), 1.0), 1).removesuffix("%")
    return size if size == "0" else ("+" if gain > 0 else "−") + size


def comment(moment: Moment) -> str:
    """What the review makes of it."""
    if not (judgement := moment.judgement):
        if not moment.is_clear_luck:
            return "No clear luck either way."
        run = moment.ply - moment.since
        over = f" over {counted(run, 'move')}" * (run > 1)
        return f"{'Good' if moment.luck > 0 else 'Bad'} luck{over}: {change(moment)} points."
    if moment.grade == "best":
        return "No move is clearly better."
    if moment.grade == "close":
        return f"Too close to call against: {judgement.best.words}."
    cost = f"{100 * judgement.cost.value:.0f} ± {100 * judgement.cost.margin:.0f}"
    return f"{sentence(moment.grade or '')}, {cost} points. Better: {judgement.best.words}."


def feat_words(feat: Feat) -> str:
    return f"{sentence(feat.words)}: {one_in(feat.chance)}."


def deal_json(deal: DealReview, game: AnyGame) -> dict[str, Any]:
    return {
        "deal": deal.deal + 1,
        "start": deal.start,
        "luck": deal.luck,
        "errors": deal.errors,
        "result": deal.result,
        "basis": "ceiling" if game.ceiling_name else "exact" if deal.exact else "estimate",
        "moments": [_moment_json(moment) for moment in deal.moments],
        "spoilers": [{"ply": spoiler.ply, "words": spoiler.words} for spoiler in deal.spoilers],
        "feats": [
            {"words": f.words, "chance": float(f.chance), "fraction": fraction_text(f.chance)}
            for f in deal.feats
        ],
    }


def _moment_json(moment: Moment) -> dict[str, Any]:
    data = {
        "ply": moment.ply,
        "move": moment.move,
        "words": moment.words,
        "before": moment.before.value,
        "after": moment.after.value,
        "luck": moment.luck,
        "error": moment.error,
        "grade": moment.grade,
    }
    if judgement := moment.judgement:
        return data | {"best": " ".join(judgement.best.moves), "cost": judgement.cost.to_json()}
    return data


def review_report(
    deals: Sequence[DealReview], session: Session, every_choice: bool = False
) -> Report:
    game = session.game
    blocks: list[Block] = []
    if len(deals) > 1:
        columns = [
            Column(title, "count") for title in ("Deal", "Start", "Luck", "Errors", "Result")
        ]
        rows = [[d.deal + 1, *(text for _, text in split(d)), len(d.mistakes)] for d in deals]
        blocks.append(Rows([*columns, Column("Mistakes", "count")], rows))
    for deal in deals:
        blocks += [Heading(f"Deal {deal.deal + 1}")] * (len(deals) > 1)
        blocks += _deal_blocks(deal, game, every_choice, plotted=len(deals) == 1)
    whose = f", {session.seats[session.seat].name}" if session.shared else ""
    return Report(f"Review: {game.title}{whose}", [*blocks, Prose(method(game), "dim")])


def method(game: AnyGame) -> str:
    if game.headline_name is None:
        return "There is nothing to win or lose here, and so nothing to split."
    if not game.adviser:
        return "No choice can change this game's result: it is all luck, and the figures are exact."
    judged = (
        "These are estimates. Each choice is judged on what you could see, beside the best one on "
        "the same samples; a difference within the sampling error is no mistake."
    )
    return f"{judged} {CEILING}" if game.ceiling_name else judged


def _deal_blocks(deal: DealReview, game: AnyGame, every_choice: bool, plotted: bool) -> list[Block]:
    blocks: list[Block] = [Prose(sentence(split_line(deal)), "strong")] if deal.chances else []
    facts = [*(spoiler.words for spoiler in deal.spoilers), *map(feat_words, deal.feats)]
    blocks += [Prose(" ".join(facts))] if facts else []
    if plotted and len(deal.chances) > 2:
        plies = sorted(deal.chances)
        label = game.headline_label
        series = Series(label, [deal.chances[ply].value for ply in plies])
        blocks.append(Plot(plies, [series], "move", label.lower(), shows="percent"))
    moments = {*deal.key_moments, *(deal.choices if every_choice else ())}
    if moments:
        columns = [Column("Move", "count"), Column(""), Column("What happened")]
        columns += [Column("Points", "count"), Column("Chance after", "count")]
        ordered = sorted(moments, key=deal.moments.index)
        blocks.append(Rows(columns, [_moment_row(moment) for moment in ordered]))
    return blocks


def _moment_row(moment: Moment) -> list[str]:
    plies = f"{moment.since + 1}–" * (moment.ply - moment.since > 1) + str(moment.ply)
    words = sentence(moment.words) + (f". {comment(moment)}" if moment.judgement else "")
    return [plies, mark(moment)[0], words, change(moment), number_text(moment.after)]
