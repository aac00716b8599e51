"""The 28 patterns: each one's chance given the cards so far, beside its chance before any."""

from gmpy2 import mpq

from solitaires.core.figures import Figures, Table
from solitaires.core.numbers import percent
from solitaires.counting import patterns
from solitaires.games.klondike.inspection.game import Inspection
from solitaires.games.klondike.inspection.table import View
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.sheet import Sheet, draw_bar

TABLE_ROWS = 12
_COLUMNS = (("multiples",), ("straights",), ("colours", "flushes"))
_SHORT_NAMES = {"2": "a pair", "2+2": "2 pairs", "2+2+2": "3 pairs", "3+2+2": "3, 2 and 2"}
_TITLES = {
    "multiples": "Of a kind",
    "straights": "Straight",
    "colours": "Colour",
    "flushes": "Suit",
}
_NAME_WIDTH = 18
_NARROW = 23  # a narrower table has bare labels
_WIDE = 34  # a table this wide has whole names and two decimals


def draw_tables(canvas: Canvas, game: Inspection, view: View, figures: Figures) -> None:
    gap = 1 + (canvas.width >= 78) + (canvas.width >= 120)
    width = (canvas.width - 2 * gap) // len(_COLUMNS)
    before = game.figures(View())
    for number, families in enumerate(_COLUMNS):
        sheet = Sheet(canvas.part(number * (width + gap), 0, width, canvas.height))
        for family in families:
            now, at_first = figures[family], before[family]
            assert isinstance(now, Table) and isinstance(at_first, Table)
            _draw_heading(sheet, family)
            for label in patterns.PATTERNS[family]:
                chances = (now.ratios[label], at_first.ratios[label])
                _draw_row(sheet.take(1), family, label, chances)
            sheet.take(canvas.height > TABLE_ROWS)
        if families == ("straights",):
            sheet.take(sheet.room > 3)
            left = patterns.completions(len(view.up_cards))
            ways = f", of {left:,} ways to finish" if left > 1 else ""
            sheet.note(
                "Exact." if sheet.width < _NARROW else f"Exact{ways}. Start is before any card."
            )


def _draw_heading(sheet: Sheet, family: str) -> None:
    row = sheet.take(1).fill("bar")
    row.text(0, 0, _TITLES[family], "text bold")
    if row.width < _NARROW:
        row.line(0, "now start", "dim", "right")
        return
    row.text(row.width - _cell_width(row), 0, "now", "dim", align="right")
    row.line(0, "start", "dim", "right")


def _cell_width(row: Canvas) -> int:
    return 9 if row.width >= _WIDE else 8 if row.width >= _NARROW else 7


def _draw_row(row: Canvas, family: str, label: str, chances: tuple[mpq, mpq]) -> None:
    cell, name = _cell_width(row), _name(family, label, row.width)
    now, before = chances
    if now == 1:
        row.fill("accent")
        name_ink = now_ink = before_ink = "on_accent bold"
    else:
        name_ink, before_ink = "text" if now else "dim", "dim"
        now_ink = "good bold" if now > before else "text" if now else "faint"
    row.text(0, 0, name, name_ink)
    row.text(row.width - cell, 0, _chance_text(now, row), now_ink, align="right")
    row.line(0, _chance_text(before, row), before_ink, "right")
    if 0 < now < 1 and (room := row.width - _NAME_WIDTH - 2 * cell) >= 4:
        draw_bar(row.part(_NAME_WIDTH, 0, room, 1), float(now))


def _chance_text(chance: mpq, row: Canvas) -> str:
    text = percent(chance, 2 if row.width >= _WIDE else 1)
    return text if len(text) < _cell_width(row) else "<0.01%"


def _name(family: str, label: str, width: int) -> str:
    if width >= _WIDE:
        return patterns.pattern_name(family, label)
    if width < _NARROW:
        return label
    if family == "multiples":
        return _SHORT_NAMES.get(label, label.replace("+", " and "))
    return "none" if label == "1" else f"{label} {'ranks' if family == 'straights' else 'cards'}"
