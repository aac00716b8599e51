"""A board with the odds beside it. Playing and replaying both build on this."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from solitaires.core.figures import Figures, Number, Progress
from solitaires.core.report import Block, Prose, Report
from solitaires.play.session import Session
from solitaires.play.worker import Job
from solitaires.tui.boards.base import board_for
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key
from solitaires.tui.screens.base import CanvasScreen
from solitaires.tui.table.guess import Guessing
from solitaires.tui.table.panel import Panel

_UNFOLDED = (80, 21)  # the canvas of an 80×24 window


class TableScreen(CanvasScreen):
    live: ClassVar[bool] = False  # whether moves can be made
    jump: Callable[[int], object] | None = None  # what a click on the graph does

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.panel = Panel(self)
        self.guessing = Guessing(self)
        self.progress: Progress | None = None
        self._slow: Figures = {}
        self._figures_job: Job | None = None
        self.board = board_for(self)

    @property
    def figures(self) -> Figures:
        return self.session.figures | self._slow

    @property
    def headline(self) -> Number | None:
        figure = self.figures.get(self.session.game.headline_name)
        return figure if isinstance(figure, Number) else self.session.headline_at(self.session.ply)

    @property
    def working(self) -> bool:
        """Whether slow figures are still to come."""
        return self._figures_job is not None

    @property
    def odds_hidden(self) -> bool:
        return self.guessing.waiting if self.guessing.on else self.program.settings.hide_odds

    @property
    def last_ply(self) -> int:
        """Where the graph ends."""
        return self.session.ply

    def on_mount(self) -> None:
        self.changed(forward=False)

    def changed(self, forward: bool) -> None:
        """The session stands at another position."""
        self.stop_job(self._figures_job)
        self._slow, self.progress, self._figures_job = {}, None, None
        game, view = self.session.game, self.session.view
        if game.has_slow_figures(view):
            self._figures_job = self.start_job(
                partial(game.slow_figures, view), self._receive, self._figures_done
            )
        self.guessing.moved()
        self.board.changed(forward)
        self.redraw()

    def _receive(self, step: Figures | Progress) -> None:
        if isinstance(step, Progress):
            self.progress = step
        else:
            is_first = not self._slow
            self._slow = self._slow | step
            self.session.remember(step)
            if is_first:
                self.save()

    def _figures_done(self) -> None:
        self._figures_job = None
        self.save()
        self.program.rewrite_page()

    def save(self) -> None:
        """Keep the session with its latest estimate. A replay keeps nothing."""

    # Drawing

    def heading(self) -> tuple[str, str, str]:
        session = self.session
        seed = "typed deal" if session.deal.seed is None else f"seed {session.deal.seed}"
        details = [seed, session.game.variant, "assisted" * bool(session.assists - {"known-deal"})]
        progress = session.game.progress(session.view)
        return session.game.title, " · ".join(filter(None, details)), progress

    def draw(self, canvas: Canvas) -> None:
        width, height = canvas.width, canvas.height
        if width < _UNFOLDED[0] or height < _UNFOLDED[1]:
            self.draw_felt(canvas.part(0, 1, width, height - 1))
            line = canvas.part(0, 0, width, 1).fill("panel").part(1, 0, width - 2, 1)
            line.line(0, self.folded_line(), "accent")
            return
        panel_width = self.board.panel_width(width)
        self.draw_felt(canvas.part(0, 0, width - panel_width, height))
        panel = canvas.part(width - panel_width, 0, panel_width, height).fill("panel")
        margin, top = (2, 1) if height >= 32 and width >= 110 else (1, 0)
        sheet = Sheet(panel.part(margin, top, panel_width - 2 * margin, height - top))
        if self.odds_hidden:
            self.guessing.draw_curtain(sheet)
            self.draw_aside(sheet)
        else:
            self.board.draw_odds(sheet)

    def draw_felt(self, canvas: Canvas) -> None:
        self.board.draw(canvas.fill("felt"))

    def folded_line(self) -> str:
        return "Odds hidden; o shows them" if self.odds_hidden else self.board.folded_odds()

    def draw_aside(self, sheet: Sheet) -> bool:
        """Draw whatever takes the place of the board's own figures, and say if there is any."""
        return False

    def help_blocks(self) -> list[Block]:
        return [Prose(paragraph) for paragraph in self.session.game.rules]

    # Keys

    def keys(self) -> list[Key]:
        keys = [
            Key("w", "why", lambda: self.show(self._why), "Why: how these odds come about"),
            Key("o", "odds", self._toggle_odds, "Hide or show the odds"),
            Key("x", "", lambda: self.show(self._fractions), "The whole fractions"),
            Key("c", "", self._copy_code, "Copy this deal's share code"),
        ]
        if self.panel.label:
            keys.append(Key("g", "", self.guessing.ask, "Guess the odds, and be scored"))
        return keys

    def _why(self) -> Report:
        return self.session.game.explain(self.session.view, self.figures)

    def _fractions(self) -> Report:
        from solitaires.render.figures import fractions_report

        return fractions_report(self.session.game, self.figures)

    def _toggle_odds(self) -> None:
        hide = not self.odds_hidden and not self.guessing.on
        self.guessing.on = False
        self.program.change_settings(hide_odds=hide)

    def _copy_code(self) -> None:
        code = self.session.deal.code
        self.program.copy_to_clipboard(code)
        self.say(f"Copied, if your terminal allows it: {code}")
