"""The chance solitaire's part of the odds panel: the kings table, and what is left."""

from gmpy2 import mpq

from solitaires.core.numbers import percent
from solitaires.games.chance.game import Chance
from solitaires.games.chance.table import View
from solitaires.tui.drawing.canvas import Ink
from solitaires.tui.drawing.sheet import Sheet

_WIDE = 34  # from here on, every cell has room for all its digits


def draw_kings(sheet: Sheet, game: Chance, view: View) -> None:
    king, table = game.pack.ranks[-1], view.kings_table
    held = sum(map(view.is_king, view.dealt_pile)) if view.dealt_pile else None
    wide = sheet.width >= _WIDE
    sheet.heading(f"{king.plural.capitalize()} in the pile")
    _draw_row(sheet, ("", "chance", "P(win) ", "product"), "dim")
    for row in table:
        product = row.chance * row.win
        cells = (
            str(row.kings),
            percent(row.chance, 2 if wide or row.chance > 0.001 else 1),
            percent(row.win),
            percent(product) if wide or product > 0.0001 else "<0.01%",
        )
        ink = "text" if held is None else "on_accent bold" if row.kings == held else "dim"
        _draw_row(sheet, cells, ink, lit=row.kings == held)
    sheet.row("sum, pile unseen", percent(sum(row.chance * row.win for row in table)))
    if view.dealt_pile and view.face_down:
        sheet.heading("Still to come")
        sheet.row("cards face down", str(len(view.face_down)))
        sheet.row("chains to run", str(view.open_chains))
        if view.open_chains:
            chance = mpq(view.open_chains, len(view.face_down))
            sheet.row(f"next is a {king.name}", percent(chance))


def _draw_row(sheet: Sheet, cells: tuple[str, str, str, str], ink: Ink, lit: bool = False) -> None:
    row = sheet.take(1)
    if lit:
        row.fill("accent")
    spare = sheet.width - 26
    row.text(0, 0, cells[0], ink)
    for cell, edge in zip(cells[1:], (9 + spare // 4, 19 + spare // 2, sheet.width), strict=True):
        row.text(edge, 0, cell, ink, align="right")
