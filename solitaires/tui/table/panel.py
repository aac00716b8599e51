"""The odds panel's headline: the chance, what the last move did to it, and the graph."""

from collections.abc import Callable

from solitaires.core.figures import Estimate, Exact, Number
from solitaires.core.numbers import interval, number_text, one_in, times
from solitaires.core.text import counted, sentence
from solitaires.play.controller import Controller
from solitaires.tui.drawing.charts import draw_large
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.table.graph import draw_graph

_LOOK_BACK = 12  # plies; bots may move faster than estimates come


class Panel:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self.jump: Callable[[int], object] | None = None  # what a click on the graph does

    @property
    def label(self) -> str:
        return self._controller.game.headline_label

    def draw_headline(self, sheet: Sheet) -> None:
        session, figure = self._controller.session, self._controller.snapshot.headline
        sheet.heading(
            self.label, "exact" if isinstance(figure, Exact) else "estimate" if figure else ""
        )
        if figure is None:
            sheet.note(self.waiting(), rows=3 if sheet.roomy else 1)
        else:
            _draw_value(sheet, figure)
        if isinstance(figure, Estimate):
            sheet.row(
                _basis(figure, sheet.width - len(interval(figure)) - 1), interval(figure), "dim"
            )
        elif figure is None:
            sheet.take(1)
        change, ink = self.change()
        cause = ": ".join(filter(None, [change, self._controller.snapshot.narration]))
        sheet.note(sentence(cause) or "Before the first move", ink, rows=2)
        area = sheet.take(7 if sheet.roomy else 3)
        draw_graph(area, session, len(session.moves) if self.jump else session.ply, self.jump)

    def one_line(self) -> str:
        figure = self._controller.snapshot.headline
        if figure is None:
            return f"{self.label}: {self.waiting()}"
        parts = [f"{self.label} {number_text(figure)}", _beside(figure), self.change()[0]]
        return " · ".join(filter(None, parts))

    def waiting(self) -> str:
        """What stands in for a slow figure."""
        errands = self._controller.errands
        if errands.runner.compiling:
            return "Compiling, once; play on"
        if "figures" not in errands:
            return "No figure here"
        progress = errands.progress.get("figures")
        share = f" {progress.done / progress.total:.0%}" if progress and progress.total else ""
        return f"Working it out…{share}"

    def change(self) -> tuple[str, str]:
        """The change since the last move in words, and its ink."""
        session, now = self._controller.session, self._controller.snapshot.headline
        earlier = range(session.ply - 1, max(session.ply - _LOOK_BACK, 0) - 1, -1)
        before = next(filter(None, map(session.headline_at, earlier)), None)
        return describe_change(before, now) if before and now else ("", "text")


def describe_change(before: Number, now: Number) -> tuple[str, str]:
    if isinstance(before, Exact) and isinstance(now, Exact):
        old, new = before.ratio, now.ratio
        if old == new:
            return "No change", "text"
        points = float(abs(new - old)) * 100
        if points >= 0.005:
            size = f"{points:.2f} points"
        elif old and new and not 0.99 < new / old < 1.01:
            size = f"×{times(new / old)}" if new > old else f"÷{times(old / new)}"
        else:
            size = "<0.01 points"
    else:
        old, new = before.value, now.value
        noise = sum(f.margin**2 for f in (before, now) if isinstance(f, Estimate)) ** 0.5
        if abs(new - old) <= max(noise, 0.005):
            return "No clear change", "text"
        size = f"about {counted(round(abs(new - old) * 100), 'point')}"
    return (f"▲ {size}", "good") if new > old else (f"▼ {size}", "bad")


def _basis(figure: Estimate, width: int) -> str:
    """The samples behind an estimate, in as many words as fit."""
    samples, undecided = counted(figure.samples, "sample"), f"{figure.undecided:,} open"
    if not figure.undecided:
        return samples
    forms = (f"{samples}, {undecided}", f"{undecided} of {figure.samples:,}")
    return next((form for form in forms if len(form) <= width), samples)


def _beside(figure: Number) -> str:
    if isinstance(figure, Exact):
        return one_in(figure.ratio)
    return f"about 1 in {1 / figure.value:.1f}" if 0.01 <= figure.value <= 0.95 else ""


def _draw_value(sheet: Sheet, figure: Number) -> None:
    text = number_text(figure)
    digits = text.lstrip("≈<>").removesuffix("%")
    if not sheet.roomy:
        sheet.row(text, _beside(figure), "text", "accent bold")
        return
    area = sheet.take(3)
    if len(digits) > 6:
        area.text(0, 2, text, "accent bold")
    else:
        x = area.text(0, 1, text[: text.index(digits)], "accent bold")
        area.text(draw_large(area, x, 0, digits, "accent bold"), 2, "%", "accent bold")
        area.line(1, text, "accent bold", "right")
    area.line(2, _beside(figure), "text", "right")
