"""Laying out the odds panel. What it says comes from `present/`.

The first page has the chance, what just happened and the hopes, each at the same rows in every
game, with a blank row between sections. A window that is too low loses the last items.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from textwrap import wrap

from rich.cells import cell_len

from solitaires.core.cards import FRENCH
from solitaires.core.parts import Move
from solitaires.core.report import Prose
from solitaires.present.change import Trail, scale_labels, scale_of
from solitaires.present.hints import Advice
from solitaires.present.panel import (
    Cards,
    Chart,
    Grid,
    Headline,
    Item,
    Part,
    RankCounts,
    Row,
    Section,
)
from solitaires.tui.drawing.canvas import Canvas, Span
from solitaires.tui.drawing.cards import draw_back, draw_card, largest_size
from solitaires.tui.drawing.palette import TONE_INKS
from solitaires.tui.drawing.sheet import Sheet, draw_columns, wrapped

NEWS_ROWS, HOPES_ROWS = 4, 2  # under their headings, so that what follows does not jump
_SIGNS = {"good": "▲ ", "bad": "▼ "}
_GRAPH_TITLE = "move by move"  # until the bars need its room
_CHIP = (4, 1)  # a card's size in a row of text
_WIDE = 38  # columns, from which a ten is written 10

Pick = Callable[[int], object]  # is told the number of a row that is clicked


def draw_headline(sheet: Sheet, headline: Headline) -> None:
    """An earlier position's figure is dimmed."""
    sheet.take(1).line(0, headline.label, "text bold")
    ground, ink = ("accent", "on_accent") if headline.kind else ("bar", "dim")
    plate = sheet.take(3 if sheet.roomy else 1).fill(ground)
    row = plate.part(1, plate.height // 2, plate.width - 2, 1)
    row.text(0, 0, headline.figure, f"{ink} bold")
    row.line(0, headline.beside, ink, "right")
    fits = len(headline.trend + headline.kind) < sheet.width
    sheet.row(headline.trend, headline.kind if fits else "", "dim", TONE_INKS[headline.tone])


def draw_heading(sheet: Sheet, title: str, aside: str = "") -> None:
    """With a blank row above it, which `Sheet` gives only where it is roomy."""
    sheet.take(bool(sheet.y and not sheet.roomy))
    sheet.heading(title, aside)


def draw_section(
    sheet: Sheet, section: Section, least_rows: int = 0, pick: Pick = int, only_whole: bool = False
) -> None:
    """Its items, up to the first that does not fit. It is left out if none does."""
    heights = [_height(item, sheet) for item in section.items]
    if not only_whole:  # a grid can make do with two of its rows
        items = zip(section.items, heights, strict=True)
        heights = [bool(i.titles) + 2 if isinstance(i, Grid) else rows for i, rows in items]
    if sheet.room < bool(sheet.y) + 1 + sum(heights if only_whole else heights[:1]):
        return
    draw_heading(sheet, section.title, section.aside)
    end = sheet.y + least_rows
    for item, height in zip(section.items, heights, strict=True):
        if height > sheet.room:
            break
        _draw_item(sheet, item, height, pick)
    sheet.y = max(sheet.y, end)


def draw_sections(sheet: Sheet, sections: Iterable[Section], only_whole: bool = False) -> None:
    for section in sections:
        draw_section(sheet, section, only_whole=only_whole)
        if sheet.room < 3:  # a blank row, a heading and one more
            return


def draw_advice(
    sheet: Sheet, choices: Sequence[Advice], aside: str, play: Callable[[Sequence[Move]], object]
) -> None:
    """The hint's choices, with the reason for the first. A click plays one."""
    draw_heading(sheet, "Hint", aside)
    width = sheet.width - 1 - max((len(choice.worth) for choice in choices), default=0)
    for rank, choice in enumerate(choices):
        words = wrap(choice.action, width, subsequent_indent=" ")
        why = [] if rank else wrap(choice.why, sheet.width)
        if len(words) + len(why) > sheet.room:
            return
        area = sheet.take(len(words) + len(why)).hit_region(partial(play, choice.moves))
        ink = "text" if rank else "accent bold"
        area.line(0, choice.worth, ink, "right")
        for y, line in enumerate([*words, *why]):
            area.text(0, y, line, ink if y < len(words) else "accent")


# The items of a section


def _height(item: Item, sheet: Sheet) -> int:
    match item:
        case Prose():
            return len(wrapped(item.text, sheet.width))
        case Row():
            return 1 + (bool(item.value) and cell_len(item.label + item.value) >= sheet.width)
        case Part():
            return 2
        case Cards():
            return _card_size(item, sheet)[1]
        case Grid():
            return bool(item.titles) + len(item.rows)
        case RankCounts():
            return 1 + len(item.rows)
        case Chart():
            return 3 + sheet.roomy if item.labels else 2


def _draw_item(sheet: Sheet, item: Item, height: int, pick: Pick) -> None:
    match item:
        case Prose():
            sheet.note(item.text, TONE_INKS[item.tone], height)
        case Row():
            _draw_row(sheet, item, height, pick)
        case Part():
            sheet.take(1).line(0, item.event)
            ink = TONE_INKS[item.tone]
            sheet.row(_SIGNS.get(item.tone, "  ") + item.verdict, item.step, ink, ink)
        case Cards():
            _draw_cards(sheet, item)
        case Grid():
            _draw_grid(sheet, item)
        case RankCounts():
            _draw_rank_counts(sheet, item)
        case Chart():
            _draw_chart(sheet, item)


def _draw_row(sheet: Sheet, row: Row, height: int, pick: Pick) -> None:
    """A value that does not fit beside its label goes under it."""
    area, ink = sheet.take(height), TONE_INKS[row.tone]
    if row.number is not None:
        area.hit_region(partial(pick, row.number))
    area.line(0, row.label, ink)
    area.line(height - 1, row.value, "text bold" if row.tone == "plain" else ink, "right")


def _card_size(cards: Cards, sheet: Sheet) -> tuple[int, int]:
    widest = (sheet.width + 1) // len(cards.cards) - 1
    return largest_size(widest, 5 if sheet.roomy else 3) if cards.large else _CHIP


def _draw_cards(sheet: Sheet, cards: Cards) -> None:
    width, height = _card_size(cards, sheet)
    row = sheet.take(height)
    row = row.centred(len(cards.cards) * (width + 1) - 1, height) if cards.large else row
    for index, card in enumerate(cards.cards):
        place = row.part(index * (width + 1), 0, width, height)
        if card:
            draw_card(place, FRENCH, card)
        else:
            draw_back(place)


def _draw_grid(sheet: Sheet, grid: Grid) -> None:
    """The first column is at the left, and the others are packed against the right."""
    columns = zip(*filter(None, [grid.titles, *grid.rows]), strict=True)
    widths = [2 + max(map(len, column)) for column in columns]

    def draw(cells: Sequence[str], ink: str, mark: str = " ") -> None:
        others = (cell.rjust(width) for cell, width in zip(cells[1:], widths[1:], strict=True))
        sheet.row(mark + cells[0], "".join(others).lstrip(), ink, ink)

    if grid.titles:
        draw(grid.titles, "dim")
    first = max((grid.marked or 0) + 1 - sheet.room, 0)
    for index in range(first, min(first + sheet.room, len(grid.rows))):
        cells, mark = grid.rows[index], "▸" if index == grid.marked else " "
        ink = "text" if grid.marked is None else "text bold" if index == grid.marked else "dim"
        if grid.bars:
            bar_ink = "accent" if index == grid.marked else "dim"
            sheet.bar(mark + cells[0], grid.bars[index], cells[1], bar_ink)
        else:
            draw(cells, ink, mark)


def _draw_rank_counts(sheet: Sheet, counts: RankCounts) -> None:
    signs = counts.signs if sheet.width >= _WIDE else counts.codes
    pitch = 1 + max(*map(len, signs), len(str(max(map(max, counts.rows)))))
    shown = min((sheet.width + 1) // pitch, len(signs))
    first, area = min(counts.marked, len(signs) - shown), sheet.take(1 + len(counts.rows))
    for column, rank in enumerate(range(first, first + shown), 1):
        x, ink = column * pitch - 1, "accent bold underline" if rank == counts.marked else "dim"
        area.text(x, 0, signs[rank], ink, align="right")
        for y, row in enumerate(counts.rows, 1):
            area.text(x, y, str(row[rank]), "text" if row[rank] else "faint", align="right")


def _draw_chart(sheet: Sheet, chart: Chart) -> None:
    if not chart.labels:
        # Where room is short, a column is the mean of a few values.
        values, ink = chart.series[0].values, TONE_INKS[chart.series[0].tone]
        cuts = [len(values) * column // sheet.width for column in range(sheet.width + 1)]
        groups = [values[a : max(b, a + 1)] for a, b in pairwise(cuts)]
        means = [sum(group) / len(group) for group in groups]
        top = max(means) or 1
        draw_columns(sheet.take(2), [mean / top for mean in means], ink)
        return
    pitch = len(chart.series) + 1
    labels = chart.labels[: sheet.width // pitch]
    plot, axis = sheet.take(2 + sheet.roomy), sheet.take(1)
    top = max(max(series.values[: len(labels)]) for series in chart.series) or 1
    for index, label in enumerate(labels):
        axis.text(pitch * index, 0, label, "dim")
        for x, series in enumerate(chart.series, pitch * index):
            bar = plot.part(x, 0, 1, plot.height)
            draw_columns(bar, [series.values[index] / top], TONE_INKS[series.tone])


# The graph of a deal so far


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
    heights = _bar_heights(trail, width, top)
    plot = area.part(0, 0, width, rows)
    area.text(0, rows - 1, "▁" * area.width, "faint")
    draw_columns(plot.part(0, 0, len(heights), rows), heights, "accent" if here is None else "dim")
    if not jump and width + len(_GRAPH_TITLE) < area.width:
        area.line(0, _GRAPH_TITLE, "dim", "right")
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


def _bar_heights(trail: Trail, width: int, top: float) -> list[float]:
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
