"""The chance solitaire's part of the odds panel: the kings table, and the chains."""

from gmpy2 import mpq

from solitaires.core.numbers import percent
from solitaires.core.text import counted
from solitaires.games.chance.table import View
from solitaires.tui.drawing.canvas import Ink
from solitaires.tui.drawing.sheet import Sheet

_KINGS = ("none", "one", "two", "three", "four")
_VALUE_WIDTH = 9


def draw_kings(sheet: Sheet, view: View) -> None:
    held = sum(map(view.is_king, view.dealt_pile)) if view.dealt_pile else None
    sheet.heading("Kings in the pile")
    _draw_row(sheet, "", "how often", "win rate", "dim")
    for row in view.kings_table:
        ink = "text" if held is None else "text bold" if row.kings == held else "dim"
        name = f"{'▸' if row.kings == held else ' '}{_KINGS[row.kings]}"
        _draw_row(sheet, name, _short(row.chance), _short(row.win), ink)


def draw_chains(sheet: Sheet, view: View) -> None:
    """The second page. Under the first, in a tall window, only the parts that have room."""
    if view.dealt_pile and view.face_down and sheet.room >= 4 + sheet.roomy:
        sheet.heading("Still to come")
        sheet.row("cards face down", str(len(view.face_down)))
        sheet.row("chains to run", str(view.open_chains))
        sheet.row("the next is a king", percent(mpq(view.open_chains, len(view.face_down))))
    if view.chains and sheet.room >= 1 + len(view.chains) + view.is_over + sheet.roomy:
        sheet.heading("The chains")
        for chain in view.chains:
            first, last = view.pack.show(chain[0]), view.pack.show(chain[-1])
            words = f"{first} to {last}" if view.is_king(chain[-1]) else f"{first}, so far"
            sheet.row(words if chain[1:] else f"{first} alone", counted(len(chain), "card"))
        if view.is_over:
            at_home = sum(len(cycle) == 1 for cycle in view.leftover_cycles)
            sheet.row("dealt at home", counted(at_home, "card"))
    if sheet.room >= 7 + sheet.roomy:
        sheet.heading("Deals won, by kings")
        for row in view.kings_table:
            sheet.row(f"{_KINGS[row.kings]} in the pile", _short(row.chance * row.win), "text")
        sheet.row("all deals", percent(sum(row.chance * row.win for row in view.kings_table)))


def _short(chance: mpq) -> str:
    """The why page has the digits of the tiny ones."""
    return percent(chance) if chance >= 1e-4 else "<0.01%"


def _draw_row(sheet: Sheet, name: str, often: str, win: str, ink: Ink) -> None:
    row = sheet.take(1)
    row.text(0, 0, name, ink)
    row.text(row.width - _VALUE_WIDTH - 1 - (row.width > 30), 0, often, ink, align="right")
    row.line(0, win, ink, "right")
