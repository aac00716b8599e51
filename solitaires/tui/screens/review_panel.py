"""The review's panel: how the deal went, its graph, the move on the table, and the key moments."""

from collections.abc import Callable
from functools import partial

from solitaires.core.figures import Progress
from solitaires.play.controller import Controller
from solitaires.play.review import DealReview, deals_of
from solitaires.play.review_words import comment, mark, name_of, rarities, size_of, sum_of
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.palette import TONE_INKS
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.table.graph import draw_graph, trail_of
from solitaires.tui.table.panel import Panel


class ReviewPanel:
    def __init__(self, controller: Controller, odds: Panel, go_to: Callable[[int], object]) -> None:
        self._controller, self._odds, self._go_to = controller, odds, go_to
        self.deals = deals_of(controller.session)
        self.progress: Progress | None = None

    @property
    def deal(self) -> DealReview:
        """The one that the replay stands in."""
        return next(deal for deal in self.deals if self._controller.session.ply <= deal.last)

    def remark(self) -> str:
        """For the message line: a better move, a spoiler, or how rare the ending was."""
        ply, deal = self._controller.session.ply, self.deal
        spoilers = [s.words for s in deal.spoilers if ply in (s.ply, deal.first, deal.last)]
        mistakes = [comment(moment) for moment in deal.mistakes if moment.ply == ply]
        feats = rarities(deal, self._controller.game) if ply == deal.last else []
        return " ".join(spoilers or mistakes or feats)

    def one_line(self) -> str:
        if not self.deal.complete:
            return self._waiting()
        shown = sum_of(self.deal, self._controller.game)
        gains = ", ".join(f"{t.label.split()[-1].lower()} {t.text.split()[0]}" for t in shown.gains)
        return f"{shown.start.text} → {shown.result.text}: {gains}"

    def draw(self, sheet: Sheet) -> None:
        self._draw_split(sheet)
        sheet.gap()
        self._draw_graph(sheet.take(9 if sheet.roomy else 4))
        self._odds.draw_news(sheet)
        self._draw_key_moments(sheet)

    def _waiting(self) -> str:
        if self._controller.errands.runner.compiling:
            return "Getting ready, this once…"
        progress = self.progress
        share = f" {progress.done / progress.total:.0%} done" if progress and progress.total else ""
        return f"Reviewing…{share}"

    def _draw_split(self, sheet: Sheet) -> None:
        sheet.heading("How this deal went")
        if not self.deal.complete:
            sheet.note(self._waiting(), "accent", rows=4)
            return
        shown = sum_of(self.deal, self._controller.game)
        for label, text, tone in (shown.start, *shown.gains):
            sheet.row(label, text, "dim" if tone == "dim" else f"{TONE_INKS[tone]} bold")
        if not shown.choices:
            sheet.row("No choice matters here", "")
        sheet.row(shown.result.label, shown.result.text, "accent bold")

    def _draw_graph(self, canvas: Canvas) -> None:
        session, deal = self._controller.session, self.deal
        trail = trail_of(session, deal.last)
        if deal.complete:
            trail = trail._replace(values={**trail.values, **deal.trail})
        moments = sorted(deal.key_moments, key=lambda moment: -abs(moment.gain))
        marks = {m.ply: (mark(m)[0], f"{TONE_INKS[mark(m)[1]]} bold") for m in moments}
        draw_graph(canvas, trail, self._go_to, marks, session.ply)

    def _draw_key_moments(self, sheet: Sheet) -> None:
        moments, ply = self.deal.key_moments, self._controller.session.ply
        sheet.heading("Key moments", "↑↓")
        if self.deal.complete and not moments:
            sheet.note("No moment stands out.")
        reached = sum(moment.ply <= ply for moment in moments)
        top = max(min(reached - (sheet.room + 1) // 2, len(moments) - sheet.room), 0)
        digits = len(str(self.deal.last))
        for moment in moments[top : top + max(sheet.room, 0)]:
            sign, tone = mark(moment)
            number = f"{'move ' if sheet.roomy else ''}{moment.ply:>{digits}}"
            ink = "accent bold" if moment.ply == ply else "text"
            row = sheet.row(
                f"{number} {sign} {name_of(moment)}", size_of(moment), TONE_INKS[tone], ink
            )
            row.spot(partial(self._go_to, moment.ply))
