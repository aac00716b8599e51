"""A board with the odds beside it. Playing and replaying both build on this."""

from dataclasses import replace
from functools import partial
from pkgutil import resolve_name
from typing import Any

from textual.timer import Timer

from solitaires.core.figures import is_provisional
from solitaires.core.report import Block, Prose, Report
from solitaires.play.controller import Controller, Event
from solitaires.play.session import Session
from solitaires.play.stored.autosave import Autosave
from solitaires.present.score import final_lines
from solitaires.tui import boards
from solitaires.tui.boards.base import Board, Stage
from solitaires.tui.drawing.canvas import CachedDrawing, Canvas
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key
from solitaires.tui.shell.program import GameScreen
from solitaires.tui.shell.screen import CanvasScreen
from solitaires.tui.table.aids import Guessing
from solitaires.tui.table.overlays import draw_curtain, draw_ending
from solitaires.tui.table.panel import Panel

_UNFOLDED = (80, 21)  # the canvas of an 80×24 window
_GATHER, _SHARPEN_EVERY = 0.05, 0.25  # seconds
_HOPES_ROWS = 4
_BOTH_PAGES = 40  # rows


class TableScreen(CanvasScreen, GameScreen):
    def __init__(self, session: Session, autosave: Autosave | None = None) -> None:
        """Without `autosave` it is a replay."""
        super().__init__()
        program, live = self.program, autosave is not None
        self.controller = Controller(session, program.worker, autosave, live, program.keyboard)
        self.controller.listener = self._heard
        self.controller.on_error = partial(self.say, ink="bad")
        self.panel = Panel(self.controller)
        self.guessing = Guessing(self, self.controller)
        self.board: Board[Any, Any] = resolve_name(
            f"{boards.__name__}.{boards.BOARDS[session.game.name]}"
        )(
            Stage(
                look=lambda: self.controller.snapshot,
                odds_hidden=lambda: self.odds_hidden,
                more_figures=lambda: self.program.settings.more_figures,
                animated=lambda: self.program.settings.animations,
                dragging=lambda: self.dragging,
                begin=self.begin,
                fraction=self.motion.fraction,
                say=self.say,
                ask=self.ask,
            )
        )
        self._panel_drawing = CachedDrawing()
        self._was_working = self._gathering = self._awaits_change = False
        self._outline: object = None  # what kinds of figure were last drawn
        self._sharpening: Timer | None = None

    @property
    def session(self) -> Session:
        return self.controller.session

    @property
    def odds_hidden(self) -> bool:
        return self.guessing.odds_hidden

    def on_mount(self) -> None:
        self.changed(forward=False)

    def on_unmount(self) -> None:
        self.controller.close()

    def cover(self) -> None:
        self.message = None
        self.changed(forward=False)
        self.surface.on_idle()  # now, or the next frame would be the old drawing

    def _heard(self, event: Event) -> None:
        if event != "news":
            self.changed(forward=event == "moved")
            return
        now = self.controller.snapshot
        arrived = [len(now.figures), is_provisional(now.headline), bool(now.change), bool(now.hint)]
        outline = (arrived, now.hopes, self.controller.jobs.names)
        if self._awaits_change and now.change:
            self._outline, self._awaits_change = outline, False
            self._take_news()  # It is what the player is waiting for.
        elif outline != self._outline:
            self._outline = outline
            self._gather_news()
        elif self._sharpening is None:
            self._sharpening = self.set_timer(_SHARPEN_EVERY, self._take_news)

    def _gather_news(self) -> None:
        """Several jobs give their first results close together, and one frame does for them."""
        if len(self.controller.jobs.names) < 2:
            self._take_news()
        elif not self._gathering:
            if self._sharpening:
                self._sharpening.stop()
            self._gathering, self._sharpening = True, self.set_timer(_GATHER, self._take_news)

    def _take_news(self) -> None:
        """A new figure is drawn soon, and one that only sharpens a few times a second."""
        self._gathering = False
        if self._sharpening:
            self._sharpening.stop()
        self._sharpening = None
        self.attempt(self.news)

    def changed(self, forward: bool) -> None:
        """The game stands at another position."""
        self._outline = None
        self.controller.work_out()
        self._awaits_change = not self.controller.snapshot.change
        if self.controller.analysis.is_cold and "figures" in self.controller.jobs:
            self._guess_after_frame()
        self.guessing.moved()
        if not forward:
            self.motion.stop()
        self.board.changed(forward)
        self.redraw()

    def _guess_after_frame(self) -> None:
        """A guess loads numpy, and at the launch Textual calls back before it has drawn."""
        if self.surface.is_drawn:
            self.call_after_refresh(self.controller.guess)
        else:
            self.set_timer(0.005, self._guess_after_frame)

    def news(self) -> None:
        """Slow work on this position has come a step further."""
        working = "figures" in self.controller.jobs
        if self._was_working and not working:
            self.program.rewrite_page()
        self._was_working = working

    # Drawing

    def heading(self) -> tuple[str, str, str]:
        session = self.session
        seed = "typed deal" if session.deal.seed is None else f"seed {session.deal.seed}"
        whose = (
            session.seats[session.seat].name
            if session.shared and not self.controller.curtained
            else ""
        )
        assisted = "assisted" if session.assists - {"known-deal"} else ""
        details = [whose, seed, self.board.variant, assisted]
        progress = session.game.progress(session.view)
        return session.game.title, " · ".join(filter(None, details)), progress

    def draw(self, canvas: Canvas) -> None:
        if curtain := self.controller.curtain:
            draw_curtain(canvas, curtain, self.controller.lift_curtain)
        else:
            self.draw_table(canvas)

    def draw_table(self, canvas: Canvas) -> None:
        width, height = canvas.width, canvas.height
        panel_width = self.board.panel_width(width)
        if self.odds_hidden:
            self.draw_felt(canvas)
        elif width < _UNFOLDED[0] or height < _UNFOLDED[1]:
            self.draw_felt(canvas.part(0, 1, width, height - 1))
            line = canvas.part(0, 0, width, 1).fill("panel").part(1, 0, width - 2, 1)
            line.line(0, self.folded_line(), "accent")
        else:
            self.draw_felt(canvas.part(0, 0, width - panel_width, height))
            if panel_width:
                panel = canvas.part(width - panel_width, 0, panel_width, height)
                self._panel_drawing.draw(panel, self.panel_key(), self._draw_panel)

    def panel_key(self) -> object:
        """All that the panel depends on. An animation or a cursor leaves it as it is."""
        controller = self.controller
        shown = controller.snapshot and controller.edition
        return shown, self.has_aside, self.program.settings, controller.jobs.runner.compiling

    def _draw_panel(self, canvas: Canvas) -> None:
        margin, top = (2, 1) if canvas.height >= 32 and canvas.width >= 33 else (1, 0)
        area = canvas.fill("panel").part(
            margin, top, canvas.width - 2 * margin, canvas.height - top
        )
        self.draw_panel(Sheet(area))

    def draw_felt(self, canvas: Canvas) -> None:
        self.board.draw(canvas.fill("felt"))
        self.draw_over_felt(canvas)
        if ending := self.board.ending():
            ending = replace(ending, fact="\n".join([*self.closing_lines(), ending.fact]))
            draw_ending(canvas, ending, self.keys() if self.controller.live else ())

    def closing_lines(self) -> list[str]:
        """What the ending's card says before the board's own words."""
        return final_lines(self.session, self.program.settings)

    def draw_over_felt(self, canvas: Canvas) -> None:
        pass

    def draw_panel(self, sheet: Sheet) -> None:
        if not self.session.game.headline_name:
            self.board.draw_figures(sheet)
            return
        self.panel.draw_chance(sheet)
        if self.program.settings.more_figures and not self.has_aside:
            self._draw_second_page(sheet)
            return
        self.panel.draw_graph(sheet)
        self.panel.draw_news(sheet)
        if self.has_aside:
            self.draw_aside(sheet)
            return
        sheet.gap()
        self.board.draw_hopes(Sheet(sheet.take(_HOPES_ROWS), sheet.roomy))
        self.board.draw_figures(sheet)
        if sheet.canvas.height >= _BOTH_PAGES:
            self._draw_second_page(sheet)

    def _draw_second_page(self, sheet: Sheet) -> None:
        self.board.draw_more(sheet)
        self.panel.draw_basis(sheet)

    def folded_line(self) -> str:
        return self.board.folded_odds() or self.panel.one_line()

    @property
    def has_aside(self) -> bool:
        """Whether something else takes the lower half of the panel."""
        return False

    def draw_aside(self, sheet: Sheet) -> None:
        pass

    def help_blocks(self) -> list[Block]:
        return [Prose(paragraph) for paragraph in self.session.game.rules]

    # Keys

    def curtain_keys(self) -> list[Key]:
        curtain = self.controller.curtain
        if not (curtain and curtain.waiting_for):
            return []
        # Not Space or Enter, which the last person may still be pressing.
        return [Key("y", "show my cards", self.controller.lift_curtain, "Lift the curtain")]

    def odds_keys(self) -> list[Key]:
        game, more = self.session.game, self.program.settings.more_figures
        keys = [
            Key("w", "why", lambda: self.show(self._why), "Why the odds are what they are"),
            Key(
                "o",
                "show odds" if self.odds_hidden else "",
                self._toggle_odds,
                "Hide or show the odds",
            ),
            Key("x", "", lambda: self.show(self._fractions), "The whole fractions"),
            Key("c", "", self._copy_code, "Copy the deal's share code"),
        ]
        if game.headline_name:
            keys.append(Key("g", "", self.guessing.ask, "Guess the odds"))
        if not self.odds_hidden:
            turn = partial(self.program.change_settings, more_figures=not more)
            keys.insert(
                0, Key("tab", "back" if more else "more odds", turn, "More figures, or back")
            )
        return keys

    def _why(self) -> Report:
        return self.session.game.explain(self.session.view, self.session.figures)

    def _fractions(self) -> Report:
        from solitaires.render.figures import fractions_report

        return fractions_report(self.session.game, self.session.figures)

    def _toggle_odds(self) -> None:
        hide = not self.odds_hidden and not self.guessing.on
        self.guessing.on = False
        self.program.change_until_quit(hide_odds=hide)

    def _copy_code(self) -> None:
        code = self.session.deal.code
        self.program.copy_to_clipboard(code)
        self.say(f"Copied, if your terminal allows it: {code}")
