"""How the record draws its rows and the chosen variant."""

from solitaires.core.numbers import percent
from solitaires.core.text import counted
from solitaires.play.record import Line, Sight, error_trend, total_of
from solitaires.play.record_words import (
    COLUMNS,
    bests_lines,
    cells,
    rarity_text,
    sight_words,
    verdict,
    verdict_sentence,
)
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.charts import draw_columns
from solitaires.tui.drawing.palette import TONE_INKS
from solitaires.tui.drawing.sheet import Sheet

_COLUMN_WIDTH = 8


def draw_line(row: Canvas, line: Line | None, chosen: bool) -> None:
    """Without a line, the titles of the columns."""
    x = row.width - len(COLUMNS) * _COLUMN_WIDTH - 1
    if line:
        row.part(2, 0, x - 1, 1).line(0, line.title, "accent bold" if chosen else "text")
    for text in cells(line) if line else COLUMNS:
        x += _COLUMN_WIDTH
        row.text(x, 0, text, "text bold" if line else "dim", align="right")


def draw_sight(row: Canvas, sight: Sight) -> None:
    row.text(17, 0, rarity_text(sight), "accent bold", align="right")
    rest = Sheet(row.part(19, 0, row.width - 21, 1))
    game = sight.first.game
    rest.row(sight_words(sight), game if 2 * len(game) < rest.width else "", "dim", "text")


def draw_details(canvas: Canvas, line: Line) -> None:
    roomy = canvas.height > 12
    sheet = Sheet(canvas.part(2, roomy, canvas.width - 4, canvas.height - 2 * roomy))
    sheet.note(verdict_sentence(line), f"{TONE_INKS[verdict(line)[1]]} bold")
    for bests in bests_lines(line):
        sheet.note(bests, "text")
    sheet.take(1)
    rest, width = sheet.take(sheet.room), (sheet.width - 3) // 2
    left, right = (Sheet(rest.part(x, 0, width, rest.height)) for x in (0, rest.width - width))
    if line.kind.headline_name:
        _draw_results(left, line)
    else:
        right = Sheet(rest)
    if line.kind.adviser:
        _draw_errors(right, line)
    elif line.sights:
        right.heading("The rarest you have seen")
        for sight in line.sights[: right.room]:
            right.row(sight_words(sight), rarity_text(sight), "accent", "text")


def _draw_results(sheet: Sheet, line: Line) -> None:
    sheet.heading("Your latest games")
    across = (sheet.width + 1) // 2
    area = sheet.take(max(min(-(-line.games // across), sheet.room - 2), 1))
    sheet.row("Longest without a win", f"{line.streak(won=False)[1]:,}")
    sheet.note("● won  × lost  ○ left or helped")
    room = across * area.height
    latest = [played for played in line.played[-room:] for _ in range(min(played.times, room))]
    for index, played in enumerate(latest[-room:]):
        signs = {"won": ("●", "good bold"), "playing": ("○", "accent")}
        area.text(
            index % across * 2, index // across, *signs.get(played.standing.status, ("×", "dim"))
        )


def _draw_errors(sheet: Sheet, line: Line) -> None:
    sheet.heading("Your play")
    if not line.reviews:
        sheet.note("No game has been reviewed yet. A review tells luck from skill.")
        return
    total = total_of(line.reviews)
    sheet.row("Chance given away a deal", percent(total.errors / max(total.deals, 1), 1))
    sheet.row(f"Mistakes in {counted(total.deals, 'deal')}", f"{total.mistakes:,}")
    trend = error_trend(line.reviews, sheet.width // 2)
    if len(trend) > 1 and sheet.room > 2:
        peak, thickness = max(trend) or 1, min(sheet.width // len(trend), 4)
        columns = [rate / peak if x else 0 for rate in trend for x in reversed(range(thickness))]
        draw_columns(sheet.take(min(sheet.room - 1, 8)), columns)
        sheet.row("Given away, oldest first", f"top {percent(max(trend), 1)}", "dim")
