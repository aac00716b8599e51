"""The review's panel: how the deal went, its graph, the move on the table, and the key moments.

A replay with its review beside it.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.report import Block, Prose, Report
from solitaires.core.text import sentence
from solitaires.play.analysis.review import DealReview, deals_of, review, totals
from solitaires.play.background.jobs import Job
from solitaires.play.controller import Controller
from solitaires.play.session import Session
from solitaires.play.stored.edits import keep_review, mark_spoiled
from solitaires.present.review import (
    comment,
    mark,
    method,
    name_of,
    rarities,
    review_report,
    size_of,
    subject_of,
    sum_of,
)
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.palette import TONE_INKS
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key
from solitaires.tui.screens.page import export_key
from solitaires.tui.screens.replay import ReplayScreen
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
        if self._controller.jobs.runner.compiling:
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
            row.hit_region(partial(self._go_to, moment.ply))


class ReviewScreen(ReplayScreen):
    def __init__(self, session: Session, on_spoiler: Callable[[], object] | None = None) -> None:
        super().__init__(session, on_spoiler, session.ply)
        self._review_panel = ReviewPanel(self.controller, self.panel, self.go_to)
        self._job: Job | None = None
        self._shows_odds = False
        self._spoiled = False

    @property
    def deals(self) -> list[DealReview]:
        return self._review_panel.deals

    @property
    def deal(self) -> DealReview:
        return self._review_panel.deal

    @property
    def odds_hidden(self) -> bool:
        return False

    def on_mount(self) -> None:
        if not self.session.shared:  # or else `follow` does it
            self._start()

    def follow(self, seat: int) -> None:
        super().follow(seat)
        self._start()

    def _start(self) -> None:
        session, game = self.session, self.session.game
        self.stop_job(self._job)
        self._review_panel.deals = deals_of(session)
        call = partial(review, session.copy(), None, self.deal.deal)
        if game.adviser or game.has_slow_figures(session.view_at(0)):
            self._job = self.start_job(call, self._receive_review, self._keep, urgent=True)
        else:
            for step in call():
                self._receive_review(step)

    def _receive_review(self, step: DealReview | Progress) -> None:
        if isinstance(step, Progress):
            self._review_panel.progress = step
            return
        self.deals[step.deal] = step
        if step.complete:
            self.program.rewrite_page()
            self._comment()
        if step.spoilers and not self._spoiled:
            self._spoiled = True
            if self.on_spoiler:
                self.on_spoiler()
            else:
                self.program.writer.submit(partial(mark_spoiled, self.session.copy()))

    def _keep(self) -> None:
        session, self._review_panel.progress = self.session, None
        if session.game.adviser and not session.shared and all(d.complete for d in self.deals):
            self.program.writer.submit(partial(keep_review, session.copy(), totals(self.deals)))

    # Keys

    def heading(self) -> tuple[str, str, str]:
        title, details, aside = super().heading()
        deal = f"deal {self.deal.deal + 1} of {len(self.deals)} · " if len(self.deals) > 1 else ""
        return title.replace("Replay", "Review", 1), details, deal + aside

    def tip(self) -> str:
        return sentence(super().tip())

    def changed(self, forward: bool) -> None:
        super().changed(forward)
        self._comment()

    def _comment(self) -> None:
        """A message, unlike a tip, may take several rows."""
        words = "" if self.controller.curtained else self._review_panel.remark()
        self.message = (words, "text") if words else None

    def help_blocks(self) -> list[Block]:
        words = (
            f"Your {subject_of(self.session.game)} at the deal, plus luck, less what your choices "
            "gave away, is the result. Under the graph, ▲ and ▼ mark the best and worst luck, and "
            "? a mistake."
        )
        return [Prose(words), Prose(method(self.session.game))]

    def keys(self) -> list[Key]:
        replaying = super().keys()
        if self.controller.curtained:
            return replaying
        step, *others = (key for key in replaying if key.names not in ("v", "o", "g", "tab"))
        keys = [
            step,
            Key("down tab ]", "key moment", self._next, "The next key moment, or the last", "↑↓"),
            Key("up shift+tab [", "", self._previous),
            Key("s", "summary", lambda: self.show(self._summary), "The whole review as a page"),
            Key("o", "", self._toggle_panel, "The odds panel in place of the review, or back"),
        ]
        if len(self.deals) > 1:
            keys.append(Key("pagedown d", "deal", partial(self._turn, 1), "The next deal", "d"))
            keys.append(Key("pageup D", "", partial(self._turn, -1), "The deal before", "D"))
        play_on = [key for key in others if key.names == "p"]
        return [
            *keys,
            *play_on,
            export_key(self, self._finished_summary),
            *(replace(key, help="") if key.sign in "↑↓" else key for key in others),
        ]

    def _stops(self) -> list[int]:
        spoilers = (s.ply for deal in self.deals for s in deal.spoilers if s.ply is not None)
        return sorted({*(m.ply for deal in self.deals for m in deal.key_moments), *spoilers})

    def _next(self) -> None:
        """Past the last, round to the first: a review opens at the game's end."""
        self._stop_at([ply for ply in self._stops() if ply > self.session.ply] or self._stops(), 0)

    def _previous(self) -> None:
        self._stop_at([ply for ply in self._stops() if ply < self.session.ply] or self._stops(), -1)

    def _stop_at(self, plies: list[int], index: int) -> None:
        if not plies:
            raise InputError("no moment stands out" + ("" if self.deal.complete else " yet"))
        self.go_to(plies[index])

    def _turn(self, step: int) -> None:
        self.go_to(self.deals[(self.deal.deal + step) % len(self.deals)].first)

    def _toggle_panel(self) -> None:
        self._shows_odds = not self._shows_odds

    def _summary(self) -> Report:
        deals = [deal for deal in self.deals if deal.complete]
        report = review_report(deals, self.session)
        waiting = [Prose("Still reviewing…", "accent")] if len(deals) < len(self.deals) else []
        return Report(report.title, [*waiting, *report.blocks])

    def _finished_summary(self) -> Report:
        if not all(deal.complete for deal in self.deals):
            raise InputError("the review is not finished yet")
        return self._summary()

    # Drawing

    @property
    def _shows_review(self) -> bool:
        return bool(self.session.game.headline_name) and not self._shows_odds

    def panel_key(self) -> object:
        return super().panel_key(), self._shows_odds, self.deal, self._review_panel.progress

    def draw_panel(self, sheet: Sheet) -> None:
        if self._shows_review:
            self._review_panel.draw(sheet)
        else:
            super().draw_panel(sheet)

    def folded_line(self) -> str:
        return self._review_panel.one_line() if self._shows_review else super().folded_line()
