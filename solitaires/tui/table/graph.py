"""The graph of a deal so far. Its bars start at the worst result."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise

from solitaires.present.change import Trail, scale_labels, scale_of
from solitaires.tui.drawing.canvas import Canvas, Span
from solitaires.tui.drawing.sheet import draw_columns

_TITLE = "move by move"  # until the bars need its room


def draw_graph(
    canvas: Canvas,
    trail: Trail,
    jump: Callable[[int], object] | None = None,
    marks: Mapping[int, Span] | None = None,
    here: int | None = None,
) -> None:
    """A column that stands for several positions shows the highest. A click calls `jump`.

    `marks` are signs by ply, for the last row. The most important come first, and one that would
    touch another is left out. `here` is the ply to light.
    """
    top = scale_of(trail)
    low, label = scale_labels(trail, top)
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
    """A position without a figure repeats the one before it, or else the first that is known.

    The last position has a column to itself, so that a lost game ends at zero.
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
