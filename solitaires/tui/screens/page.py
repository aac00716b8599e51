"""A page to read: help, an explanation, whole fractions."""

from collections.abc import Callable

from solitaires.core.report import Report
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.keys import Key
from solitaires.tui.screens.base import CanvasScreen
from solitaires.tui.scroller import Scroller

_WIDEST = 104


class PageScreen(CanvasScreen):
    def __init__(self, write: Callable[[], Report]) -> None:
        super().__init__()
        self._write = write
        self._scroller = Scroller()
        self.rewrite()

    def rewrite(self) -> None:
        """The figures behind the page have changed."""
        report = self._write()
        self._title, self._body = report.title, Report("", report.blocks)

    def heading(self) -> tuple[str, str, str]:
        return self._title, "", ""

    def draw(self, canvas: Canvas) -> None:
        width = min(canvas.width - 2, _WIDEST)
        page = canvas.part((canvas.width - width + 1) // 2, 1, width, canvas.height - 1)
        self._scroller.draw(page, self._body)

    def keys(self) -> list[Key]:
        return self._scroller.keys()

    def pinned_keys(self) -> list[Key]:
        return [Key("escape enter q w x ?", "close", self.program.go_back, "Close this page")]

    def wheel(self, rows: int) -> None:
        self._scroller.scroll(rows)
