"""The graph of a deal so far. Its bars start at the worst result; its scale holds their peak."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise
from math import ceil, floor, log10
from typing import NamedTuple

from solitaires.core.figures import Exact
from solitaires.core.numbers import dollars, scientific
from solitaires.play.analysis.changes import lead_at
from solitaires.play.session import Session
from solitaires.tui.drawing.canvas import Canvas, Span
from solitaires.tui.drawing.sheet import draw_columns

_MOST_ASKED = 120  # positions of a long game whose figures are looked up for one graph
_SMALLEST_TOP = 1e-300
_TITLE = "move by move"  # until the bars need its room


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


def _labels(trail: Trail, top: float) -> tuple[str, str]:
    """Of the scale's bottom and top."""
    if trail.stake:
        return dollars(-trail.stake), dollars(top)
    high = f"{100 * top:g}" if top >= 1e-5 else scientific(100 * top).replace(".00", "")
    return "0%", f"{high}%"


def draw_graph(
    canvas: Canvas,
    trail: Trail,
    jump: Callable[[int], object] | None = None,
    marks: Mapping[int, Span] | None = None,
    here: int | None = None,
) -> None:
    """A column that stands for several positions shows the highest.

    `marks` take the last row. They come weightiest first, and one that would crowd is left out.
    """
    top = scale_of(trail)
    low, label = _labels(trail, top)
    margin, rows = max(len(label), 4) + 1, canvas.height - (marks is not None)
    canvas.text(margin - 1, rows - 1, low, "dim", align="right")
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
        area.part(x, 0, 1, area.height).hit_region(partial(jump or int, ply))
    taken: set[int] = set()
    for ply, (sign, ink) in (marks or {}).items():
        if (x := column(ply)) not in taken:
            area.part(x, rows, 1, 1).hit_region(partial(jump or int, ply)).text(0, 0, sign, ink)
            taken |= {x - 1, x, x + 1}


def _heights(trail: Trail, width: int, top: float) -> list[float]:
    """A position that was left before its figure came takes the one before it, or else the first.
    The last has a column to itself, so that a lost game ends at zero.
    """
    if not trail.values:
        return []
    count, plies = trail.last - trail.first + 1, sorted(trail.values, reverse=True)
    heights: list[float] = []
    latest = trail.values[plies[-1]]
    shared = count > width > 1
    edges = [trail.first + x * (count - shared) // (width - shared) for x in range(width)]
    for start, end in pairwise([*edges, trail.last + 1]):
        if not plies and start > max(trail.values):
            break
        stop, found = max(end, start + 1), []
        while plies and plies[-1] < stop:
            found.append(trail.values[plies.pop()])
        heights.append((max(found, default=latest) + trail.stake) / (top + trail.stake))
        latest = found[-1] if found else latest
    return heights
