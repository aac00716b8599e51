"""How the record draws its rows and the chosen variant."""

from solitaires.core.text import counted
from solitaires.play.record import Line, Sight, error_trend, total_of
from solitaires.play.record_words import (
    COLUMNS,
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

_VERDICT_WIDTH = 14


def draw_line(row: Canvas, line: Line | None, chosen: bool) -> None:
    """Without a line, the titles of the columns."""
    shown = len(COLUMNS) if row.width >= 100 else 4
    widths = [
        max(len(title), 5) + (1 + row.width // 70 + row.width // 100) for title in COLUMNS[:shown]
    ]
    x = row.width - sum(widths) - _VERDICT_WIDTH - 1
    if line:
        row.part(2, 0, x - 2, 1).line(0, line.title, "accent bold" if chosen else "text")
        words, tone = verdict(line)
        row.text(row.width - _VERDICT_WIDTH + 1, 0, words, TONE_INKS[tone])
    for text, width in zip(cells(line) if line else COLUMNS, widths, strict=False):
        x += width
        row.text(x, 0, text, "text" if line else "dim", align="right")


def draw_sight(row: Canvas, sight: Sight) -> None:
    row.text(17, 0, rarity_text(sight), "accent bold", align="right")
    rest = Sheet(row.part(19, 0, row.width - 21, 1))
    game = sight.first.game
    rest.row(sight_words(sight), game if 2 * len(game) < rest.width else "", "dim", "text")


def draw_details(canvas: Canvas, line: Line) -> None:
    roomy = canvas.height > 12
    margin = 3 if roomy else 1
    width = (canvas.width - 3 * margin - 1) // 2
    height = canvas.height - 2 * roomy
    _draw_luck(Sheet(canvas.part(margin, roomy, width, height)), line, roomy)
    right = Sheet(canvas.part(canvas.width - margin - width, roomy, width, height))
    if line.kind.adviser:
        _draw_errors(right, line)
    elif not line.assisted:
        right.heading("The rarest you have seen")
        right.take(roomy)
        for sight in line.sights[: right.room]:
            right.row(sight_words(sight), rarity_text(sight), "accent", "text")
        right.note("" if line.sights else "Nothing rare yet.")


def _draw_luck(sheet: Sheet, line: Line, roomy: bool) -> None:
    words, tone = verdict(line)
    sheet.heading(line.title if line.percentile is None else words.capitalize())
    sheet.take(roomy)
    if line.percentile is not None:
        ends = ("behind", "ahead") if line.kind.adviser else ("unlucky", "lucky")
        gauge = sheet.row(*ends, "dim")
        track = gauge.part(len(ends[0]) + 1, 0, sheet.width - len("".join(ends)) - 2, 1)
        track.text(0, 0, "─" * track.width, "faint")
        track.text(track.width // 2, 0, "┼", "faint")
        marker = "accent" if tone == "plain" else TONE_INKS[tone]
        track.text(int(line.percentile * track.width), 0, "●", f"{marker} bold")
        sheet.take(roomy)
    sheet.note(verdict_sentence(line), "text")
    if line.expected is None and not line.wins:
        return
    sheet.take(sheet.room > 2)
    for label, won in (("Wins in a row", True), ("Without a win", False)):
        present, longest = line.streak(won)
        sheet.row(label, f"{present:,}, most {longest:,}")
    if sheet.room >= 5:
        sheet.take(1)
        _draw_results(sheet, line)


def _draw_results(sheet: Sheet, line: Line) -> None:
    sheet.heading("The latest games", "● won  · not  ○ open")
    area = sheet.take(sheet.room)
    across = (area.width + 1) // 2
    for index, played in enumerate(line.played[-across * area.height :]):
        signs = {"won": ("●", "good bold"), "playing": ("○", "accent")}
        area.text(
            index % across * 2, index // across, *signs.get(played.standing.status, ("·", "dim"))
        )


def _draw_errors(sheet: Sheet, line: Line) -> None:
    sheet.heading("Errors", "points of win chance")
    if not line.reviews:
        sheet.note("No game has been reviewed yet. Reviews tell luck from skill.")
        return
    total = total_of(line.reviews)
    deals = max(total.deals, 1)
    sheet.row("Errors a deal", f"{100 * total.errors / deals:.1f}")
    sheet.row("Luck a deal", f"{100 * total.luck / deals:+.1f}")
    sheet.row(f"Mistakes in {counted(total.deals, 'deal')}", f"{total.mistakes:,}")
    sheet.take(sheet.room > 8)
    trend = error_trend(line.reviews, sheet.width // 2)
    peak, thickness = max(trend), min(sheet.width // len(trend), 4)
    chart = sheet.take(sheet.room - 1)
    columns = [rate / (peak or 1) * (x > 0) for rate in trend for x in reversed(range(thickness))]
    draw_columns(chart, columns)
    sheet.row("oldest to latest", f"top {100 * peak:.1f}", "dim")
