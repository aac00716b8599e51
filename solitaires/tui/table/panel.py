"""The odds panel. Its first page answers three questions, each in the same place in every game:
my chance, what just happened to it, and what I am hoping for.
"""

from collections.abc import Callable

from solitaires.core.figures import Estimate, Exact, Number, is_provisional
from solitaires.core.numbers import interval, number_text, one_in
from solitaires.core.text import counted, sentence
from solitaires.play.controller import Controller
from solitaires.present.change import News, news_of
from solitaires.tui.drawing.palette import TONE_INKS
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.table.graph import draw_graph, trail_of

_NEWS_ROWS = 4
_LONGEST_ODDS = 10**9  # beyond these, '1 in' would need an exponent
_SIGNS = {"good": "▲ ", "bad": "▼ "}


class Panel:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self.jump: Callable[[int], object] | None = None  # what a click on the graph does
        self._last_shown: tuple[object, Number] | None = None

    @property
    def _lead(self) -> tuple[str, Number | None]:
        """The panel's first figure with its label: the money to expect, or else the headline."""
        now = self._controller.snapshot
        if name := now.game.money_name:
            money = now.figures.get(name)
            return now.game.labels[name], money if isinstance(money, Number) else None
        return now.game.headline_label, now.headline

    @property
    def _news(self) -> News:
        now = self._controller.snapshot
        return news_of(now.change, now.reason) if now.change else News("", "dim")

    def _figure(self) -> tuple[Number | None, bool]:
        """The first figure and whether it is this position's. The last one stays while the next
        is worked out, so that the panel does not blink at every move.
        """
        now, session = self._controller.snapshot, self._controller.session
        whose = (now.deals, session.seat, session.deal_at(now.ply))
        if figure := self._lead[1]:
            self._last_shown = (whose, figure)
            return figure, True
        stale = self._last_shown and self._last_shown[0] == whose and now.game.adviser
        return (self._last_shown[1] if stale and self._last_shown else None), False

    def draw_chance(self, sheet: Sheet) -> None:
        figure, current = self._figure()
        sheet.take(1).line(0, self._lead[0], "text bold")
        plate = sheet.take(3 if sheet.roomy else 1).fill("accent" if current else "bar")
        row = plate.part(1, plate.height // 2, plate.width - 2, 1)
        ink = "on_accent" if current else "dim"
        if figure:
            row.text(0, 0, number_text(figure), f"{ink} bold")
        row.line(0, self._beside(figure) if current and figure else self._waiting(), ink, "right")
        now, news = self._controller.snapshot, self._news
        kind = "exact" if isinstance(figure, Exact) else "estimate"
        kind = "a first guess" if is_provisional(figure) else kind
        fits = current and len(news.trend) + len(kind) < sheet.width
        sheet.row(news.trend, kind if fits else "", "dim", TONE_INKS[news.tone])
        if now.game.money_name:
            chance = number_text(now.headline, 0) if now.headline else ""
            sheet.row(now.game.headline_label, chance, "text")

    def draw_graph(self, sheet: Sheet) -> None:
        session = self._controller.session
        last = session.deal_end(session.ply) if self.jump else None
        draw_graph(sheet.take(4 if sheet.roomy else 2), trail_of(session, last), self.jump)

    def draw_news(self, sheet: Sheet) -> None:
        now = self._controller.snapshot
        sheet.heading("What just happened")
        if parts := self._news.parts:
            rows = Sheet(sheet.take(_NEWS_ROWS))
            for event, verdict, step, tone, _ in parts:
                rows.take(1).line(0, event)
                ink = TONE_INKS[tone]
                rows.row(_SIGNS.get(tone, "  ") + verdict, step, ink, ink)
        elif now.at_deal:
            sheet.note("Nothing yet: the cards have just been dealt.", rows=_NEWS_ROWS)
        else:
            words = f"{sentence(now.narration)}." if now.game.adviser else now.reason
            sheet.note(words or f"{sentence(now.narration)}.", "text", rows=_NEWS_ROWS)

    def draw_basis(self, sheet: Sheet) -> None:
        """For the second page: how far an estimate can be trusted."""
        _, figure = self._lead
        if isinstance(figure, Estimate):
            sheet.heading("How sure is that?")
            sample = f", from {counted(figure.samples, 'trial')}" if figure.samples else ""
            assumes = f" It assumes {figure.assumes}." if figure.assumes else ""
            sheet.note(f"Very likely {interval(figure)}{sample}.{assumes}", "text")

    def one_line(self) -> str:
        """The panel in a small window."""
        now, (label, figure) = self._controller.snapshot, self._lead
        if figure is None:
            return f"{label}: {self._waiting()}"
        if now.game.money_name and now.headline:
            more = f"{now.game.headline_label} {number_text(now.headline, 0)}"
        else:
            more = self._news.trend or self._beside(figure)
        return f"{label} {number_text(figure)} · {more}"

    def _beside(self, figure: Number) -> str:
        if figure.unit == "dollars":
            return "the result" if self._controller.session.is_over else "if you play well"
        certain = isinstance(figure, Exact) and figure.ratio in (0, 1)
        if self._controller.game.adviser and not certain:
            return "if you play well"
        if certain and self._controller.game.match:
            return "deal won" if figure.value else "deal lost"
        if certain:
            return {"won": "won", "lost": "lost"}.get(self._controller.snapshot.status) or (
                "sure to win" if figure.value else "no way to win"
            )
        if isinstance(figure, Exact) and figure.ratio * _LONGEST_ODDS > 1:
            return one_in(figure.ratio)
        return ""

    def _waiting(self) -> str:
        jobs = self._controller.jobs
        if jobs.runner.compiling:
            return "getting ready…"
        progress = jobs.progress.get("figures")
        if progress and progress.total and not self._controller.game.adviser:
            return f"counting… {progress.done / progress.total:.0%} done"
        return "working it out…" if "figures" in jobs else "no figure here"
