"""The win chance over a deal, with its key moments. A click on it moves the replay."""

from bisect import bisect
from collections.abc import Callable
from functools import partial

from solitaires.core.figures import Exact, Number
from solitaires.core.numbers import number_text
from solitaires.play.review import DealReview
from solitaires.play.review_words import mark
from solitaires.play.session import Session
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.charts import draw_columns
from solitaires.tui.drawing.palette import TONE_INKS

_AXIS = 8  # columns for the scale, where there is room


def draw_review_graph(
    canvas: Canvas, session: Session, deal: DealReview, jump: Callable[[int], object]
) -> None:
    """The scale starts at 0, so that a step's height is its luck or its error."""
    margin = _AXIS * (canvas.width > 60)
    area = canvas.part(margin, 0, canvas.width - margin, canvas.height)
    plot = area.part(0, 0, area.width, max(area.height - 1, 1))
    plies = _plies(deal, area.width)
    chances = _chances(session, deal, plies)
    peak = max(filter(None, chances), key=lambda chance: chance.value, default=None)
    top = (peak.value or 1.0) if peak and not session.game.adviser else 1.0
    heights = [chance.value / top if chance else 0.0 for chance in chances]
    here = min(plies, key=lambda ply: abs(ply - session.ply), default=0)
    draw_columns(plot, heights, "faint")
    for x, ply in enumerate(plies):
        area.part(x, 0, 1, area.height).spot(partial(jump, ply))
        if ply == here:
            draw_columns(plot.part(x, 0, 1, plot.height).fill("bar"), heights[x : x + 1], "accent")
        if not heights[x]:
            lost = isinstance(chances[x], Exact)
            plot.text(x, plot.height - 1, "×" if lost else "·", "bad" if lost else "faint")
    if margin:
        highest = number_text(peak, 1) if peak and top < 1 else "100%"
        canvas.text(margin - 1, 0, highest, "dim", align="right")
        canvas.text(margin - 1, plot.height - 1, "0%", "dim", align="right")
    if area.height > 1:
        _draw_marks(area.part(0, plot.height, area.width, 1), deal, plies, jump)


def _plies(deal: DealReview, width: int) -> list[int]:
    """One a column, from the deal's first to its last."""
    span = deal.last - deal.first
    if span < width:
        return [deal.first + x * (span + 1) // width for x in range(width)]
    return [deal.first + round(x * span / max(width - 1, 1)) for x in range(width)]


def _chances(session: Session, deal: DealReview, plies: list[int]) -> list[Number | None]:
    """The review's own where it has one, or the one from the game, or else the one before."""
    known = {m.ply: m.after for m in deal.moments} | dict(deal.chances)
    known = {
        ply: c for ply in plies if ply not in known and (c := session.headline_at(ply))
    } | known
    order = sorted(known)
    reach = deal.last if deal.complete else max(known, default=0)
    return [
        known[order[place - 1]] if (place := bisect(order, ply)) and ply <= reach else None
        for ply in plies
    ]


def _draw_marks(
    row: Canvas, deal: DealReview, plies: list[int], jump: Callable[[int], object]
) -> None:
    """Mistakes are drawn last, and so lie on top."""
    moments = sorted(deal.key_moments, key=lambda moment: moment.is_mistake)
    marks = [(moment.ply, *mark(moment)) for moment in moments]
    marks += [(spoiler.ply, "✗", "bad") for spoiler in deal.spoilers if spoiler.ply is not None]
    for ply, sign, tone in marks:
        nearest = min(plies, key=lambda shown: abs(shown - ply))
        x = plies.index(nearest) + (plies.count(nearest) - len(sign) + 1) // 2
        cell = row.part(min(x, row.width - len(sign)), 0, len(sign), 1).spot(partial(jump, ply))
        cell.text(0, 0, sign, f"{TONE_INKS[tone]} bold")
