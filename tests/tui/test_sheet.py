from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.palette import Palette
from solitaires.tui.drawing.sheet import Sheet


def test_a_heading_shows_only_where_a_row_fits_under_it():
    for height, shown in ((3, True), (2, False)):
        sheet = Sheet(canvas := Canvas(20, height, Palette()))
        sheet.row("Cards left", "7")
        sheet.heading("Kings")
        assert ("Kings" in str(canvas)) == shown
