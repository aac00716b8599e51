"""The graph of a deal so far. Its bars start at zero, and its scale holds their peak."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise
from math import floor, log10
from typing import NamedTuple

from solitaires.core.figures import Exact, is_provisional
from solitaires.core.numbers import scientific
from solitaires.play.session import Session
from solitaires.tui.drawing.canvas import Canvas, Span
from solitaires.tui.drawing.charts import draw_columns

_MOST_ASKED = 120  # positions of a long game whose figures are looked up for one graph
_SMALLEST_TOP = 1e-300
_TITLE = "move by move"  # until the bars need its room


class Trail(NamedTuple):
    """The win chance at some of a deal's positions, by ply."""

    first: int
    last: int  # where the axis ends, which in a replay lies ahead
    chances: Mapping[int, float]
    exact: bool


def trail_of(session: Session, last: int | None = None) -> Trail:
    first, now = session.deal_start(session.ply), session.ply
    plies = (*range(first, now, (now - first) // _MOST_ASKED + 1), now)
    found = {ply: f for ply in plies if (f := session.headline_at(ply)) and not is_provisional(f)}
    exact = all(isinstance(figure, Exact) for figure in found.values())
    chances = {ply: figure.value for ply, figure in found.items()}
    return Trail(first, now if last is None else last, chances, exact and not session.game.adviser)


def scale_of(trail: Trail) -> float:
    """The least round figure at or above the peak. A magnified estimate would show only noise."""
    peak = max(trail.chances.values(), default=0.0)
    if not trail.exact or peak < _SMALLEST_TOP:
        return 1.0
    unit = 10.0 ** floor(log10(peak))
    return min(next(step * unit for step in (1, 2, 3, 5, 10) if step * unit >= peak), 1.0)


def draw_graph(
    canvas: Canvas,
    trail: Trail,
    jump: Callable[[int], object] | None = None,
    marks: Mapping[int, Span] | None = None,
    here: int | None = None,
) -> None:
    """A column that stands for several positions shows the highest. `marks` take the last row."""
    top = scale_of(trail)
    label = f"{100 * top:g}%" if top >= 1e-5 else f"{scientific(100 * top).replace('.00', '')}%"
    margin, rows = max(len(label), 4) + 1, canvas.height - (marks is not None)
    canvas.text(margin - 1, rows - 1, "0%", "dim", align="right")
    canvas.text(margin - 1, 0, label, "dim", align="right")
    area = canvas.part(margin, 0, canvas.width - margin, canvas.height)
    count = trail.last - trail.first + 1
    # A game in play grows a column a move, until it fills the width.
    width = area.width if jump else min(count, area.width)
    heights = _heights(trail, width, top)
    plot = area.part(0, 0, width, rows)
    area.text(0, rows - 1, "▁" * area.width, "faint")
    draw_columns(plot.part(0, 0, len(heights), rows), heights, "accent" if here is None else "dim")
    if not jump and width + len(_TITLE) < area.width:
        area.line(0, _TITLE, "dim", "right")
    for x, height in enumerate(heights):
        if not height:
            plot.text(x, rows - 1, "▁", "faint")

    def column(ply: int) -> int:
        return ((2 * (ply - trail.first) + 1) * width) // (2 * count)

    if here is not None and (x := column(here)) < len(heights):
        draw_columns(plot.part(x, 0, 1, rows).fill("bar"), heights[x : x + 1], "accent")
    for x in range(width if jump else 0):
        ply = trail.first + round(x * (count - 1) / max(width - 1, 1))
        area.part(x, 0, 1, area.height).spot(partial(jump or int, ply))
    for ply, (sign, ink) in (marks or {}).items():
        cell = area.part(column(ply), rows, 1, 1).spot(partial(jump or int, ply))
        cell.text(0, 0, sign, ink)


def _heights(trail: Trail, width: int, top: float) -> list[float]:
    """A position that was left before its figure came takes the one before it. The last has a
    column to itself, so that a lost game ends at zero.
    """
    if not trail.chances:
        return []
    count, plies = trail.last - trail.first + 1, sorted(trail.chances, reverse=True)
    heights: list[float] = []
    latest = 0.0
    shared = count > width > 1
    edges = [trail.first + x * (count - shared) // (width - shared) for x in range(width)]
    for start, end in pairwise([*edges, trail.last + 1]):
        if not plies and start > max(trail.chances):
            break
        stop, found = max(end, start + 1), []
        while plies and plies[-1] < stop:
            found.append(trail.chances[plies.pop()])
        heights.append(max(found, default=latest) / top)
        latest = found[-1] if found else latest
    return heights
