"""A review in words, as a report and as JSON."""

from collections.abc import Sequence
from typing import Any

from solitaires.core.figures import Estimate, Exact, Number, fraction_text
from solitaires.core.game import AnyGame, Feat
from solitaires.core.numbers import number_text, one_in, percent
from solitaires.core.report import Block, Column, Heading, Plot, Prose, Report, Rows, Series, Tone
from solitaires.core.text import sentence
from solitaires.play.change_words import GRADE_WORDS, luck_word
from solitaires.play.review import DealReview, Moment
from solitaires.play.session import Session


def split(deal: DealReview) -> list[tuple[str, str]]:
    """Start, luck, errors and result, rounded so that they still add up."""
    start, result = deal.chances[deal.first], deal.chances[deal.last]
    if isinstance(start, Exact) and isinstance(result, Exact) and deal.exact and not deal.errors:
        change = result.ratio - start.ratio
        luck, errors = _signed(percent(abs(change)), change), "0%"
        ends = [number_text(start), number_text(result)]
    else:
        first, last, lost = _whole(start), _whole(result), round(100 * deal.errors)
        gain = last - first + lost
        luck, errors = _signed(f"{abs(gain)}%", gain), _signed(f"{lost}%", -lost)
        ends = [number_text(start, 0), number_text(result, 0)]
    settled = isinstance(result, Exact) and result.ratio in (0, 1)
    return [
        ("Your chance at first", ends[0]),
        ("Luck", luck),
        ("Your choices", errors),
        ("At the end" if settled else "Your chance now", ends[1]),
    ]


def _signed(size: str, change: float) -> str:
    return ("+" if change > 0 else "−" if change < 0 else "") + size


def _whole(chance: Number) -> int:
    """As printed: only a certainty is 0 or 100."""
    if isinstance(chance, Exact) and chance.ratio in (0, 1):
        return 100 * int(chance.ratio)
    return min(max(round(100 * chance.value), 1), 99)


def split_line(deal: DealReview, game: AnyGame) -> str:
    (_, start), (_, luck), (_, errors), (name, result) = split(deal)
    choices = f" and your choices {errors}" if game.adviser else ""
    end = "ended at" if name == "At the end" else "stands at"
    return f"Your chance began at {start}. Luck made it {luck}{choices}, and it {end} {result}."


def mark(moment: Moment) -> tuple[str, Tone]:
    if moment.cost:
        return ("?", "bad") if moment.is_mistake else ("", "plain")
    return ("▲", "good") if moment.luck > 0 else ("▼", "bad")


def name_of(moment: Moment) -> str:
    if moment.grade:
        return GRADE_WORDS[moment.grade]
    return luck_word(moment.luck)


def size_of(moment: Moment) -> str:
    """'−0.09%', '+12.3%' or, of estimates, '+12%'."""
    gain, change = moment.luck - moment.error, moment.change
    exact = isinstance(change.before, Exact) and isinstance(change.after, Exact)
    size = percent(min(abs(gain), 1.0), 1) if exact else f"{100 * abs(gain):.0f}%"
    return size if size == "0%" else _signed(size, gain)


def comment(moment: Moment) -> str:
    """What the review makes of a choice."""
    better = moment.cost and moment.cost.better
    advice = f" Better was {better.words}." if better and moment.is_mistake else ""
    verb = "was " if moment.is_mistake else ""
    return f"{sentence(moment.words)} {verb}{name_of(moment)}.{advice}"


def feat_words(feat: Feat) -> str:
    return f"{sentence(feat.words)}: {one_in(feat.chance)}."


def deal_json(deal: DealReview, game: AnyGame) -> dict[str, Any]:
    return {
        "deal": deal.deal + 1,
        "start": deal.start,
        "luck": deal.luck,
        "errors": deal.errors,
        "result": deal.result,
        "basis": "play" if game.ceiling_name else "exact" if deal.exact else "estimate",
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
        "before": moment.before,
        "after": moment.after,
        "luck": moment.luck,
        "error": moment.error,
        "grade": moment.grade,
    }
    if cost := moment.cost:
        before = moment.change.before
        samples = before.samples if isinstance(before, Estimate) else 0
        spread = Estimate(
            cost.chance, cost.chance - cost.margin, cost.chance + cost.margin, samples
        )
        best = cost.better.moves if cost.better else [moment.move]
        return data | {"best": " ".join(best), "cost": spread.to_json()}
    return data


def review_report(
    deals: Sequence[DealReview], session: Session, every_choice: bool = False
) -> Report:
    game = session.game
    blocks: list[Block] = []
    if len(deals) > 1:
        columns = [
            Column(title, "count")
            for title in ("Deal", "At first", "Luck", "Choices", "At the end")
        ]
        rows = [[d.deal + 1, *(text for _, text in split(d)), len(d.mistakes)] for d in deals]
        blocks.append(Rows([*columns, Column("Mistakes", "count")], rows))
        blocks.append(_match_plot(deals))
    for deal in deals:
        if len(deals) > 1:
            blocks.append(Heading(f"Deal {deal.deal + 1}"))
        blocks += _deal_blocks(deal, game, every_choice, plotted=len(deals) == 1)
    whose = f", {session.seats[session.seat].name}" if session.shared else ""
    return Report(f"Review: {game.title}{whose}", [*blocks, Prose(method(game), "dim")])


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
        "what you could see at the time, beside the hint's first choice."
    )


def _deal_blocks(deal: DealReview, game: AnyGame, every_choice: bool, plotted: bool) -> list[Block]:
    blocks: list[Block] = [Prose(split_line(deal, game), "strong")] if deal.chances else []
    facts = [*(spoiler.words for spoiler in deal.spoilers), *map(feat_words, deal.feats)]
    blocks += [Prose(" ".join(facts))] if facts else []
    if plotted and len(deal.chances) > 2:
        plies = sorted(deal.chances)
        label = game.headline_label
        series = Series(label, [deal.chances[ply].value for ply in plies])
        y_label = label.lower() + ("" if deal.exact else ", estimated")
        blocks.append(Plot(plies, [series], "move", y_label, shows="percent"))
    moments = {*deal.key_moments, *(deal.choices if every_choice else ())}
    if moments:
        columns = [Column("Move", "count"), Column(""), Column("What happened")]
        columns += [Column("Your chance", "count")]
        ordered = sorted(moments, key=deal.moments.index)
        blocks.append(Rows(columns, [_moment_row(moment) for moment in ordered]))
    return blocks


def _moment_row(moment: Moment) -> list[str]:
    words = comment(moment) if moment.cost else f"{sentence(moment.words)}: {name_of(moment)}."
    return [str(moment.ply), mark(moment)[0], words, size_of(moment)]
