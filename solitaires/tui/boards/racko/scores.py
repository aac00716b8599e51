"""The score sheet: a row for each seat, and a column for each deal."""

from rich.cells import cell_len

from solitaires.games.racko.rack import OUT_POINTS
from solitaires.games.racko.rules import ScoreSheet
from solitaires.games.racko.seating import NAME_LIMIT
from solitaires.games.racko.view import View
from solitaires.tui.drawing.canvas import Canvas, cached_drawing, clipped

_DEAL, _EARLIER, _TOTAL = 4, 6, 7  # columns


def draw_scores(canvas: Canvas, view: View) -> None:
    names = view.names[: view.rules.players]
    _draw_sheet(canvas, names, view.score_sheet, view.rules.target, view.game_over)


@cached_drawing
def _draw_sheet(
    canvas: Canvas, names: tuple[str, ...], deals: ScoreSheet, target: int, over: bool
) -> None:
    inside = canvas.fill("shade").part(1, 0, canvas.width - 2, canvas.height)
    if inside.height > len(names) + 1:
        inside.text(0, 0, "Score sheet", "text bold")
        inside.line(0, f"to {target}", "dim", "right")
        inside = inside.part(0, 1, inside.width, inside.height - 1)
    left = min(max(len("Deal"), *map(cell_len, names)), NAME_LIMIT)
    room = inside.width - left - _TOTAL
    folded = 0 if len(deals) * _DEAL <= room else len(deals) - max(room - _EARLIER, 0) // _DEAL
    heads = "".join(f"{deal + 1:{_DEAL}}" for deal in range(folded, len(deals)))
    earlier = f"1–{folded}".rjust(_EARLIER) if folded else ""
    inside.text(0, 0, f"{'deal':>{left}}{earlier}{heads}", "dim")
    inside.line(0, "Total", "dim", "right")
    totals = [sum(deal[seat] for deal in deals) for seat in range(len(names))]
    for seat, name in enumerate(names):
        won = over and totals[seat] == max(totals)
        row = inside.part(0, seat + 1, inside.width, 1).fill("accent" if won else "shade")
        plain, strong = ("on_accent", "on_accent bold") if won else ("text", "text bold")
        row.text(0, 0, clipped(name, left), strong if won else plain)
        x = left
        if folded:
            x = row.text(x, 0, f"{sum(deal[seat] for deal in deals[:folded]):{_EARLIER}}", plain)
        for deal in deals[folded:]:
            went_out = deal[seat] >= OUT_POINTS and not won
            x = row.text(x, 0, f"{deal[seat]:{_DEAL}}", "accent bold" if went_out else plain)
        row.line(0, f"{'★ ' if won else ''}{totals[seat]}", strong, "right")
