"""The key that writes a screen's report to a file."""

import os
import re
from collections.abc import Callable
from functools import partial
from itertools import count

from solitaires.core.errors import InputError
from solitaires.core.report import Report
from solitaires.core.text import source_name, typed_path
from solitaires.play.background.jobs import Job
from solitaires.render.files import main_chart, target_of, written
from solitaires.tui.keys import Key
from solitaires.tui.shell.screen import CanvasScreen

_HINT = "End the name with .html for a page, or with .svg, .png or .pdf for its main plot."
_WORDS_IN_A_NAME = 6


def export_key(screen: CanvasScreen, write: Callable[[], Report]) -> Key:
    """`write` may refuse, with `InputError`. No letter is free on all the screens that have it."""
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
        job = Job(partial(written, report, path), tell, partial(tell, ink="bad"), urgent=True)
        program.worker.submit(job)

    screen.ask("Export", _HINT, accept, _free_name(report.title))


def _free_name(title: str) -> str:
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", title.lower()))
    stem = "-".join(words[:_WORDS_IN_A_NAME]) or "report"
    names = (f"{stem}{f'-{n}' * (n > 1)}.html" for n in count(1))
    return next(name for name in names if not os.path.lexists(name))
