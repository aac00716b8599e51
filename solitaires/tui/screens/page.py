"""A page on which to read a report, and the key that exports any screen's report to a file."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from solitaires.core.errors import InputError
from solitaires.core.report import Report
from solitaires.core.storage import free_name
from solitaires.core.text import source_name, typed_path
from solitaires.play.background.jobs import Job
from solitaires.render.export import main_chart, target_of, write_job
from solitaires.render.report import render_report
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.keys import Key, step_keys
from solitaires.tui.shell.screen import CanvasScreen
from solitaires.tui.shell.widgets import WidgetScreen

_HINT = "End the name with .html for a page, or with .svg, .png or .pdf for its main plot."
_WORDS_IN_A_NAME = 6


def export_key(screen: CanvasScreen, write: Callable[[], Report]) -> Key:
    """`write` may refuse, with `InputError`. It is Ctrl+S because no letter is free everywhere."""
    return Key("ctrl+s", "export", partial(_ask, screen, write), "Export as a page or a plot")


def _ask(screen: CanvasScreen, write: Callable[[], Report]) -> None:
    shown, program = write(), screen.program
    report = Report(shown.title, shown.blocks)

    def tell(words: str | None, ink: str = "text") -> None:
        """On whichever screen is open by then: leaving this one does not stop the job."""
        screens = (s for s in reversed(program.screen_stack) if isinstance(s, CanvasScreen))
        if words and (top := next(screens, None)):
            top.say(words, ink)

    def accept(text: str) -> None:
        path = target_of(typed_path(text))
        if os.path.lexists(path):
            raise InputError(f"{source_name(path.name)} is there already; type another name")
        if path.suffix.lower() != ".html":
            main_chart(report)
        screen.say("Writing…")
        job = Job(partial(write_job, report, path), tell, partial(tell, ink="bad"), urgent=True)
        program.worker.submit(job)

    screen.ask("Export", _HINT, accept, _suggested_name(report.title))


def _suggested_name(title: str) -> str:
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", title.lower()))
    stem = "-".join(words[:_WORDS_IN_A_NAME]) or "report"
    return free_name(Path(f"{stem}.html")).name


_WIDEST = 104


class ReportView(VerticalScroll, can_focus=False):
    DEFAULT_CSS = """
    ReportView { scrollbar-size-vertical: 1; background: $background; }
    ReportView > Static { text-wrap: nowrap; min-height: 100%; }
    """
    BLANK = True  # its text covers it, so a scroll need not render it too

    def __init__(self) -> None:
        self._text = Static()
        self._shown: object = None
        self._page = self._hidden_rows = 0
        super().__init__(self._text)

    def draw(self, canvas: Canvas, report: Report) -> None:
        """The last two columns are the scroll bar's."""
        if (shown := (report.blocks, canvas.width, canvas.height, canvas.palette)) != self._shown:
            lines = render_report(Report("", report.blocks), canvas.width - 2, canvas.palette.tones)
            self._shown, self._page = shown, canvas.height - 1
            self._hidden_rows = len(lines) - canvas.height
            self._text.update(Content("\n").join(map(Content.from_rich_text, lines)))
        canvas.hit_region(self)

    def scroll(self, rows: int) -> None:
        self.scroll_relative(y=rows, animate=False, immediate=bool(self.max_scroll_y))

    def keys(self) -> list[Key]:
        keys = step_keys(self.scroll, "scroll", "Scroll", self._page, self._hidden_rows)
        space = Key("space", "", partial(self.scroll, self._page))
        return [*keys, space] if self._hidden_rows > 0 else []


class PageScreen(WidgetScreen):
    def __init__(self, write: Callable[[], Report]) -> None:
        super().__init__()
        self._write, self._report, self._view = write, write(), ReportView()
        self.widgets = [self._view]

    def rewrite(self) -> None:
        self._report = self._write()
        self.redraw()

    def heading(self) -> tuple[str, str, str]:
        return self._report.title, "", ""

    def report_for(self, width: int, height: int) -> Report:
        return self._report

    def draw(self, canvas: Canvas) -> None:
        width, top = min(canvas.width - 1, _WIDEST), int(canvas.height > 21)
        page = canvas.part((canvas.width - width + 1) // 2, top, width, canvas.height - top)
        self._view.draw(page, self.report_for(width - 2, page.height))

    def keys(self) -> list[Key]:
        return [*self._view.keys(), export_key(self, lambda: self._report)]

    def pinned_keys(self) -> list[Key]:
        return [Key("escape enter q w x ?", "close", self.program.go_back, "Close this page")]
