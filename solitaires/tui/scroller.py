"""A report that scrolls within part of a screen."""

from functools import partial

from rich.text import Text

from solitaires.core.report import Report
from solitaires.render.report import render_report
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.keys import Key


class Scroller:
    def __init__(self) -> None:
        self.top = 0
        self._page = 1
        self._lines: list[Text] = []
        self._report: Report | None = None
        self._layout: object = None

    def scroll(self, rows: int) -> None:
        self.top = max(0, min(self.top + rows, len(self._lines) - self._page))

    def keys(self) -> list[Key]:
        label = "scroll" if len(self._lines) > self._page else ""
        return [
            Key("down j", label, partial(self.scroll, 1), "Scroll", "↑↓"),
            Key("up k", "", partial(self.scroll, -1)),
            Key("pagedown space", "", partial(self.scroll, self._page - 1), "A page down"),
            Key("pageup", "", partial(self.scroll, 1 - self._page), "A page up"),
            Key("home", "", partial(self.scroll, -len(self._lines))),
            Key("end", "", partial(self.scroll, len(self._lines))),
        ]

    def draw(self, canvas: Canvas, report: Report) -> None:
        """The last two columns are the scroll bar's."""
        layout = (canvas.width, canvas.palette)
        if report is not self._report or layout != self._layout:
            self._report, self._layout = report, layout
            self._lines = render_report(report, canvas.width - 2, canvas.palette.tones)
        self._page = max(canvas.height, 1)
        self.scroll(0)
        for y, line in enumerate(self._lines[self.top : self.top + self._page]):
            canvas.styled(0, y, line)
        if (hidden := len(self._lines) - self._page) > 0:
            length = max(1, self._page**2 // len(self._lines))
            start = round(self.top / hidden * (self._page - length))
            for y in range(self._page):
                on_thumb = start <= y < start + length
                cell = canvas.part(canvas.width - 1, y, 1, 1)
                cell.text(0, 0, "┃" if on_thumb else "│", "accent" if on_thumb else "faint")
                cell.spot(partial(self.scroll, round(y / self._page * hidden) - self.top))
