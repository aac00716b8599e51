"""The review screen: a replay, with a panel for how the deal went and its key moments."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from msgspec import structs

from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.report import Block, Report
from solitaires.core.text import sentence
from solitaires.play.analysis.review import DealReview
from solitaires.play.background.jobs import Job
from solitaires.play.puzzles.sets import tries_again
from solitaires.play.puzzles.study import Study
from solitaires.play.session import Session
from solitaires.play.snapshot import Snapshot
from solitaires.play.stored.edits import keep_review, mark_spoiled
from solitaires.present.lesson import NOTHING_TO_TRY, lesson_report, one_line, page_of
from solitaires.present.review import LiveReview
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.palette import TONE_INKS
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key
from solitaires.tui.screens.page import export_key
from solitaires.tui.screens.replay import ReplayScreen
from solitaires.tui.screens.study import AttemptScreen
from solitaires.tui.table.lesson import LinePlayer, draw_page
from solitaires.tui.table.panel import NEWS_ROWS, draw_graph, draw_heading, draw_section

_UNFINISHED = "the review is not finished yet"


class ReviewScreen(ReplayScreen):
    def __init__(self, session: Session, on_spoiler: Callable[[], object] | None = None) -> None:
        self._study: Study | None = None  # of the mistake that is about to be made
        super().__init__(session, on_spoiler, session.ply)
        self._lines = LinePlayer(self, self.board.changed, "enter b")
        self.review = LiveReview(self.controller)
        self._job: Job | None = None
        self._shows_odds = self._spoiled = False

    @property
    def odds_hidden(self) -> bool:
        return False

    @property
    def _ply(self) -> int:
        return self.controller.snapshot.ply

    def look(self) -> Snapshot[Any, Any]:
        now, study = self.controller.snapshot, self._study
        return structs.replace(now, view=study.view, pointers=study.pointers) if study else now

    def on_mount(self) -> None:
        if len(self.controller.people) == 1:  # or else `follow` starts it
            self._start()

    def follow(self, seat: int) -> None:
        self.review.restart()  # the last person's mistakes show their cards
        super().follow(seat)
        self._start()

    def _start(self) -> None:
        self.stop_job(self._job)
        self.review.restart()
        if self.review.is_slow:
            self._job = self.start_job(self.review.job(), self._receive, self._keep, urgent=True)
        else:
            for step in self.review.job()():
                self._receive(step)

    def _receive(self, step: DealReview | Progress) -> None:
        if not (story := self.review.receive(step)):
            return
        if not self._study and self._ply in self.review.misplays:
            self._find_study()
            self.board.changed(False)
        if story.complete:
            self.program.rewrite_page()
            self._comment()
        if story.spoiler:
            self._spoil()

    def _spoil(self) -> None:
        if not self._spoiled:
            self._spoiled = True
            if self.on_spoiler:
                self.on_spoiler()
            else:
                self.program.writer.submit(partial(mark_spoiled, self.controller.copy()))

    def _find_study(self) -> None:
        is_shown = self._shows_review and not self.controller.curtained
        misplay = self.review.misplays.get(self._ply) if is_shown else None
        self._lines.stop()
        self._study = Study.of(misplay) if misplay else None
        if misplay and self.review.gives_help(self._ply):
            self._spoil()

    def _keep(self) -> None:
        if totals := self.review.totals():
            self.program.writer.submit(partial(keep_review, self.controller.copy(), totals))

    def heading(self) -> tuple[str, str, str]:
        _, details, move = super().heading()
        if self._study:
            move = f"before move {self._ply + 1} of {self.controller.last_ply}"
        deals = len(self.review.stories)
        deal = f"deal {self.review.story.number} of {deals} · " if deals > 1 else ""
        return f"Review: {self.controller.game.title}", details, deal + move

    def tip(self) -> str:
        if self._study:
            return self._lines.tip(self._study)
        return sentence(super().tip())

    def changed(self, forward: bool) -> None:
        self._find_study()
        super().changed(forward)
        self._comment()

    def _comment(self) -> None:
        """As a message, which unlike a tip may take several rows."""
        is_quiet = self.controller.curtained or self._study
        words = "" if is_quiet else self.review.story.remark_at(self._ply)
        self.message = (words, "text") if words else None

    def help_blocks(self) -> list[Block]:
        return self.review.help()

    # Keys

    def keys(self) -> list[Key]:
        replaying = super().keys()
        if self.controller.curtained:
            return replaying
        step, *others = (key for key in replaying if key.names not in ("v", "o", "g", "tab"))
        keys = [
            *self._coaching_keys(step),
            Key(
                "down tab ]",
                "key moment",
                partial(self._jump, 1),
                "The next key moment, or the last",
                "↑↓",
            ),
            Key("up shift+tab [", "", partial(self._jump, -1)),
            Key(
                "s",
                "summary",
                partial(self.program.show, self.review.report),
                "The whole review as a page",
            ),
            Key("o", "", self._toggle_panel, "The odds panel in place of the review, or back"),
        ]
        if len(self.review.stories) > 1:
            keys.append(Key("pagedown d", "deal", partial(self._turn, 1), "The next deal", "d"))
            keys.append(Key("pageup D", "", partial(self._turn, -1), "The deal before", "D"))
        play_on = [key for key in others if key.names == "p"]
        return [
            *keys,
            *play_on,
            export_key(self, self._finished_report),
            *(replace(key, help="") if key.sign in "↑↓" else key for key in others),
        ]

    def _coaching_keys(self, step: Key) -> list[Key]:
        """With the replay's `step`, in the order in which the key bar is to have them."""
        if not self.controller.game.adviser:
            return [step]
        study, words = self._study, "Go to the next mistake, and see why it was one"
        mistakes = [
            Key("m", "next" if study else "mistakes", self._next_mistake, words),
            Key("t", "try again", self._try_again, "Try your mistakes again, one by one"),
        ]
        if not study:
            return [step, *mistakes]
        first, *lines = self._lines.keys(study)
        show = partial(self.program.show, partial(lesson_report, study, page_of(study)))
        why = Key("w", "why", show, "All that the panel says, as a page")
        if study.watching:
            return [first, *lines, *mistakes, why]
        return [first, *mistakes, *lines, why, step]

    def _next_mistake(self) -> None:
        """After the last one comes the end of the game, with its summary."""
        if not (plies := list(self.review.misplays)):
            raise InputError("you made no mistake" if self.review.is_complete else _UNFINISHED)
        otherwise = self.controller.last_ply if self._study else plies[0]
        self.go_to(next((ply for ply in plies if ply > self._ply), otherwise))

    def _jump(self, step: int) -> None:
        """Past the last key moment it goes round to the first, as a review opens at the end."""
        if not (stops := self.review.stops()[::step]):
            raise InputError("no moment stands out" + (" yet" if self.review.waiting else ""))
        self.go_to(next((ply for ply in stops if step * (ply - self._ply) > 0), stops[0]))

    def _turn(self, step: int) -> None:
        stories = self.review.stories
        self.go_to(stories[(self.review.story.number - 1 + step) % len(stories)].first)

    def _toggle_panel(self) -> None:
        self._shows_odds = not self._shows_odds
        self.changed(forward=False)

    def _try_again(self) -> None:
        """Any answer can be marked at a position that the game may still go back to: a hint."""
        misplays = self.review.misplays
        if not (exercises := tries_again(list(misplays.values()))):
            raise InputError(NOTHING_TO_TRY if self.review.is_complete else _UNFINISHED)
        if any(map(self.review.gives_help, misplays)):
            self._spoil()
        self.program.open(AttemptScreen(((e, e.attempt()) for e in exercises), len(exercises)))

    def _finished_report(self) -> Report:
        if not self.review.is_complete:
            raise InputError(_UNFINISHED)
        return self.review.report()

    # Drawing

    @property
    def _shows_review(self) -> bool:
        return bool(self.controller.game.headline_name) and not self._shows_odds

    def panel_key(self) -> object:
        page = self._study and page_of(self._study)
        return super().panel_key(), self._shows_odds, self.review.story, self.review.waiting, page

    def folded_line(self) -> str:
        if not self._shows_review:
            return super().folded_line()
        if self._study:
            return one_line(page_of(self._study))
        breakdown = self.review.story.breakdown
        return self.review.waiting or (breakdown.one_line if breakdown else "")

    def draw_panel(self, sheet: Sheet) -> None:
        if not self._shows_review:
            super().draw_panel(sheet)
            return
        if study := self._study:
            buttons = [key for key in self._lines.keys(study) if key.label]
            draw_page(sheet, page_of(study), self.board.marked_cards(), buttons)
            if sheet.roomy:
                self._draw_key_moments(sheet)
            return
        self._draw_breakdown(sheet)
        sheet.gap()
        self._draw_graph(sheet.take(9 if sheet.roomy else 4))
        draw_section(sheet, self.presenter.news(), NEWS_ROWS)
        self._draw_key_moments(sheet)

    def _draw_breakdown(self, sheet: Sheet) -> None:
        sheet.heading("How this deal went")
        if self.review.waiting or not (shown := self.review.story.breakdown):
            sheet.note(self.review.waiting, "accent", rows=4)
            return
        for label, text, tone, _ in (shown.start, *shown.gains):
            sheet.row(label, text, "dim" if tone == "dim" else f"{TONE_INKS[tone]} bold")
        if not shown.choices:
            sheet.row("No choice matters here", "")
        sheet.row(shown.result.label, shown.result.text, "accent bold")
        if shown.accuracy:
            sheet.row(shown.accuracy.label, shown.accuracy.text)

    def _draw_graph(self, canvas: Canvas) -> None:
        trail = self.presenter.trail(whole_deal=True)
        trail = trail._replace(values={**trail.values, **self.review.figures()})
        moments = sorted(self.review.story.key_moments, key=lambda moment: -moment.weight)
        marks = {m.stop: (m.sign, f"{TONE_INKS[m.tone]} bold") for m in moments}
        draw_graph(canvas, trail, self.go_to, marks, self._ply)

    def _draw_key_moments(self, sheet: Sheet) -> None:
        story, moments = self.review.story, self.review.story.key_moments
        draw_heading(sheet, "Key moments", "↑↓")
        if story.complete and not moments:
            sheet.note("No moment stands out.")
        reached = sum(moment.stop <= self._ply for moment in moments)
        top = max(min(reached - (sheet.room + 1) // 2, len(moments) - sheet.room), 0)
        for moment in moments[top : top + max(sheet.room, 0)]:
            number = f"{'move ' if sheet.width > 33 else ''}{moment.ply:>{len(str(story.last))}}"
            label = f"{number} {moment.sign} {moment.name}"
            ink = "accent bold" if moment.stop == self._ply else "text"
            row = sheet.row(label, moment.size, TONE_INKS[moment.tone], ink)
            row.hit_region(partial(self.go_to, moment.stop))
