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
from solitaires.core.report import Prose, Report
from solitaires.core.storage import free_name
from solitaires.core.text import source_name, typed_path
from solitaires.play.background.jobs import Job
from solitaires.render.choose import Slide, main_slide, slides_of
from solitaires.render.export import is_page, target_of, write_job
from solitaires.render.report import render_report
from solitaires.tui.drawing.canvas import Canvas, clipped
from solitaires.tui.keys import Key, step_keys
from solitaires.tui.shell.screen import CanvasScreen
from solitaires.tui.shell.widgets import RowList, WidgetScreen, mark_row

_HINT = "End the name with .html for a page, or with .svg, .png or .pdf for a slide."
_WORDS_IN_A_NAME = 6


def export_key(screen: CanvasScreen, write: Callable[[], Report]) -> Key:
    """`write` may refuse, with `InputError`. It is Ctrl+S because no letter is free everywhere."""
    return Key("ctrl+s", "export", partial(_ask, screen, write), "Export as a page or a slide")


def _ask(screen: CanvasScreen, write: Callable[[], Report]) -> None:
    shown, program = write(), screen.program
    report = Report(shown.title, shown.blocks)

    def tell(words: str | None, ink: str = "text") -> None:
        """On whichever screen is open by then: leaving this one does not stop the job."""
        screens = (s for s in reversed(program.screen_stack) if isinstance(s, CanvasScreen))
        if words and (top := next(screens, None)):
            top.say(words, ink)

    def submit(path: Path, slide: int | None = None) -> None:
        screen.say("Writing…")
        write = partial(write_job, report, path, slide)
        program.worker.submit(Job(write, tell, partial(tell, ink="bad"), urgent=True))

    def accept(text: str) -> None:
        path = target_of(typed_path(text))
        if os.path.lexists(path):
            raise InputError(f"{source_name(path.name)} is there already; type another name")
        slides = [] if is_page(path) else slides_of(report)
        if not is_page(path):
            main_slide(slides)  # refuses a report that has none, while the name can be mended
        if len(slides) > 1:
            program.open(SlidesScreen(slides, path, partial(submit, path)))
        else:
            submit(path)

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


class SlidesScreen(WidgetScreen):
    about = ("Choose the plot or table for the slide. It shows below the list, with its caption.",)

    def __init__(self, slides: list[Slide], path: Path, write: Callable[[int], None]) -> None:
        super().__init__()
        self._path, self._write, self._view = path, write, ReportView()
        self._list: RowList[Slide] = RowList(self, _draw_slide_row, self._clicked)
        self._list.show(slides, main_slide(slides).number - 1)
        self.widgets = [self._list, self._view]

    def heading(self) -> tuple[str, str, str]:
        return "Which slide?", source_name(self._path.name), ""

    def keys(self) -> list[Key]:
        write = Key("enter", "write", self._accept, "Write this slide")
        return [*self._list.keys("Choose a plot or a table"), write]

    def _clicked(self, twice: bool) -> None:
        if twice:
            self._accept()

    def _accept(self) -> None:
        if slide := self._list.chosen:
            self.program.go_back()
            self._write(slide.number)

    def draw(self, canvas: Canvas) -> None:
        page = canvas.centred(min(canvas.width - 2, _WIDEST), canvas.height)
        rows = min(len(self._list.rows), page.height // 3)
        page.part(0, 0, page.width, rows).hit_region(self._list)
        if slide := self._list.chosen:
            preview = Report("", [Prose(slide.block.caption, "dim"), slide.block])
            self._view.draw(page.part(0, rows + 1, page.width, page.height - rows - 1), preview)


def _draw_slide_row(row: Canvas, slide: Slide, chosen: bool) -> None:
    ink = "accent bold" if chosen else "text"
    mark_row(row, chosen).text(1, 0, clipped(str(slide), row.width - 2), ink)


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
