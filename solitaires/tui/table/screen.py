"""A board with the odds panel beside it, and what may cover it: an ending's card, or the curtain.

Playing, replaying and `advise` all build on this screen.
"""

from collections.abc import Callable, Sequence
from functools import partial
from pkgutil import resolve_name
from textwrap import wrap
from typing import TYPE_CHECKING, Any, ClassVar

from textual.timer import Timer

from solitaires.core.exact import ExactGame
from solitaires.core.figures import is_provisional
from solitaires.core.report import Block, Prose, Report
from solitaires.core.text import sentence
from solitaires.play.controller import Controller, Event
from solitaires.play.session import Session
from solitaires.play.snapshot import Curtain, Snapshot, TableKind
from solitaires.play.stored.autosave import Autosave
from solitaires.present.games import GamePresenter
from solitaires.present.panel import Ending, Headline
from solitaires.present.table import Presenter
from solitaires.tui import boards
from solitaires.tui.boards.base import Board, EndingCard, Host
from solitaires.tui.drawing.canvas import CachedDrawing, Canvas
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key
from solitaires.tui.shell.program import GameScreen
from solitaires.tui.shell.screen import CanvasScreen
from solitaires.tui.table.aids import Guessing, Hints
from solitaires.tui.table.panel import (
    HOPES_ROWS,
    NEWS_ROWS,
    draw_graph,
    draw_headline,
    draw_section,
    draw_sections,
)

if TYPE_CHECKING:
    from solitaires.tui.table.pinned import Pinned

_UNFOLDED = (80, 21)  # the canvas of an 80×24 window
_GATHER, _SHARPEN_EVERY = 0.05, 0.25  # seconds
_BOTH_PAGES = 40  # rows


def board_for(
    screen: CanvasScreen,
    look: Callable[[], Snapshot[Any, Any]],
    odds_hidden: Callable[[], bool] = lambda: True,
    has_ended: Callable[[], bool] = lambda: False,
    kind: type[Board[Any, Any]] | None = None,
) -> Board[Any, Any]:
    """Of the kind that is registered for the game, unless another is given."""
    program = screen.program
    kind = kind or resolve_name(f"{boards.__name__}.{boards.BOARDS[look().game.name]}")
    return kind(
        Host(
            look=look,
            odds_hidden=odds_hidden,
            has_ended=has_ended,
            stock_hidden=lambda: program.settings.hide_stock,
            more_figures=lambda: program.settings.more_figures,
            animated=lambda: program.settings.animations,
            dragging=lambda: screen.dragging,
            begin=screen.begin,
            fraction=screen.motion.fraction,
            say=screen.say,
            ask=screen.ask,
        )
    )


def is_folded(canvas: Canvas) -> bool:
    """Whether the panel must fold into one line."""
    return canvas.width < _UNFOLDED[0] or canvas.height < _UNFOLDED[1]


def draw_folded(canvas: Canvas, line: str) -> None:
    row = canvas.part(0, 0, canvas.width, 1).fill("panel")
    row.part(1, 0, row.width - 2, 1).line(0, line, "accent")


def panel_sheet(canvas: Canvas) -> Sheet:
    margin, top = (2, 1) if canvas.height >= 32 and canvas.width >= 33 else (1, 0)
    width, height = canvas.width - 2 * margin, canvas.height - top
    return Sheet(canvas.fill("panel").part(margin, top, width, height))


class TableScreen(CanvasScreen, GameScreen):
    kind: ClassVar[TableKind]
    # In place of the two that are registered for the game:
    board_class: ClassVar[type[Board[Any, Any]] | None] = None
    presenter_class: ClassVar[type[GamePresenter[Any, Any]] | None] = None
    jump: Callable[[int], object] | None = None  # what a click on the graph does

    def __init__(self, session: Session, autosave: Autosave | None = None) -> None:
        super().__init__()
        program = self.program
        self.controller = Controller(session, program.worker, autosave, self.kind, program.keyboard)
        self.controller.listener = self._on_game_event
        self.controller.on_error = partial(self.say, ink="bad")
        self.guessing = Guessing(self, self.controller)
        settings, hidden = lambda: program.settings, lambda: self.odds_hidden
        self.presenter = Presenter(self.controller, settings, hidden, self.presenter_class)
        self.hints = Hints(self, self.controller, self.presenter)
        self.board = board_for(
            self, self.look, hidden, lambda: self.presenter.ending() is not None, self.board_class
        )
        self._pinned: Pinned | None = None  # loaded with the first question
        self._panel_drawing = CachedDrawing()
        self._was_working = self._gathering = self._awaits_change = False
        self._outline: object = None  # what kinds of figure were last drawn
        self._sharpening: Timer | None = None

    @property
    def now(self) -> Snapshot[Any, Any]:
        return self.controller.snapshot

    def look(self) -> Snapshot[Any, Any]:
        """What the board is to show."""
        return self.controller.snapshot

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

    def _on_game_event(self, event: Event) -> None:
        """A new kind of figure is drawn soon; one that only sharpens, a few times a second."""
        if event != "news":
            self.changed(forward=event == "moved")
            return
        now = self.now
        arrived = [len(now.figures), is_provisional(now.headline), bool(now.change), bool(now.hint)]
        outline = (arrived, now.hopes, self.controller.jobs.names)
        if self._awaits_change and now.change:
            self._outline, self._awaits_change = outline, False
            self._take_news()  # at once: the player is waiting to hear what the move did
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
        self._gathering = False
        if self._sharpening:
            self._sharpening.stop()
        self._sharpening = None
        self.attempt(self.news)

    def changed(self, forward: bool) -> None:
        """The game stands at another position."""
        self._outline = None
        self.hints.close()
        self.controller.start_analysis()
        self._awaits_change = not self.now.change
        if self.controller.analysis.is_cold and "figures" in self.controller.jobs:
            self._guess_after_frame()
        self.guessing.waiting = True
        if not forward:
            self.motion.stop()
        self.presenter.game.changed()
        self.board.changed(forward)
        if self._pinned:
            self._pinned.changed()
        self.redraw()

    def _guess_after_frame(self) -> None:
        """A first guess loads numpy, which must not hold up the first frame of a launch."""
        if self.surface.is_drawn:
            self.call_after_refresh(self.controller.make_first_guess)
        else:
            self.set_timer(0.005, self._guess_after_frame)

    def news(self) -> None:
        """Slow work on this position has come a step further."""
        working = "figures" in self.controller.jobs
        if self._was_working and not working:
            self.program.rewrite_page()
        self._was_working = working
        self.hints.news()

    # Drawing

    def heading(self) -> tuple[str, str, str]:
        game = self.controller.game
        return game.title, self.presenter.details(), game.progress(self.now.view)

    def draw(self, canvas: Canvas) -> None:
        if curtain := self.controller.curtain:
            draw_curtain(canvas, curtain, self.controller.lift_curtain)
            return
        width, height = canvas.width, canvas.height
        panel_width = self.board.panel_width(width)
        pinned = self._pinned
        if self.odds_hidden:
            self.draw_felt(canvas)
        elif is_folded(canvas):
            self.draw_felt(canvas.part(0, 1, width, height - 1))
            draw_folded(canvas, (pinned.line() if pinned else "") + self.folded_line())
        else:
            self.draw_felt(canvas.part(0, 0, width - panel_width, height))
            if panel_width:
                panel = canvas.part(width - panel_width, 0, panel_width, height)
                key = self.panel_key(), pinned and (pinned.question, pinned.words)
                self._panel_drawing.draw(panel, key, self._draw_panel)

    def panel_key(self) -> object:
        """All that the panel depends on. An animation or a cursor leaves it as it is."""
        controller = self.controller
        shown = controller.snapshot and controller.edition
        return shown, self.hints.showing, self.program.settings, controller.jobs.runner.compiling

    def _draw_panel(self, canvas: Canvas) -> None:
        sheet = panel_sheet(canvas)
        self.draw_panel(self._pinned.draw(sheet) if self._pinned else sheet)

    def draw_felt(self, canvas: Canvas) -> None:
        self.board.draw(canvas.fill("felt"))
        self.draw_over_felt(canvas)
        if (ending := self.presenter.ending()) and (card := self.board.ending_card()):
            draw_ending(canvas, ending, card, () if self.kind == "replay" else self.keys())

    def draw_over_felt(self, canvas: Canvas) -> None:
        pass

    def draw_panel(self, sheet: Sheet) -> None:
        presenter = self.presenter
        if self.program.settings.more_figures and not self.hints.showing:
            draw_headline(sheet, presenter.headline())
            draw_sections(sheet, presenter.second_page())
            return
        panel = presenter.panel()
        if isinstance(panel.headline, Headline):
            draw_headline(sheet, panel.headline)
            trail = presenter.trail(whole_deal=self.jump is not None)
            draw_graph(sheet.take(4 if sheet.roomy else 2), trail, self.jump)
        else:
            draw_section(sheet, panel.headline, pick=self.board.pick)
        draw_section(sheet, panel.news, NEWS_ROWS)
        if self.hints.showing:
            self.hints.draw(sheet)
            return
        if panel.hopes:
            draw_section(sheet, panel.hopes, HOPES_ROWS)
        draw_sections(sheet, panel.extras)
        if sheet.canvas.height >= _BOTH_PAGES:
            draw_sections(sheet, presenter.second_page(), only_whole=True)

    def folded_line(self) -> str:
        return self.presenter.one_line()

    def help_blocks(self) -> list[Block]:
        return [Prose(paragraph) for paragraph in self.about or self.controller.game.rules]

    # The mouse and the keys

    @property
    def takes_the_mouse(self) -> bool:
        return False

    def click(self, target: object, double: bool) -> None:
        if self.takes_the_mouse:
            self.board.click(target, double)

    def drop(self, source: object, target: object) -> None:
        if self.takes_the_mouse:
            self.board.drop(source, target)

    def curtain_keys(self) -> list[Key]:
        curtain = self.controller.curtain
        if not (curtain and curtain.waiting_for):
            return []
        # Not Space or Enter, which the last person may still be pressing.
        return [Key("y", "show my cards", self.controller.lift_curtain, "Lift the curtain")]

    def odds_keys(self) -> list[Key]:
        game, more = self.controller.game, self.program.settings.more_figures
        keys = [
            Key("w", "why", lambda: self.program.show(self._why), "Why the odds are what they are"),
            Key("o", "show odds" * self.odds_hidden, self._toggle_odds, "Hide or show the odds"),
            Key("x", "", lambda: self.program.show(self._fractions), "The whole fractions"),
            Key("c", "", self._copy_code, "Copy the deal's share code"),
        ]
        if isinstance(game, ExactGame):
            keys.insert(2, Key("/", "ask", self._ask_question, "Ask for the chance of anything"))
        if game.headline_name:
            keys.append(Key("g", "", self.guessing.ask, "Guess the odds"))
        if not self.odds_hidden:
            turn = partial(self.program.change_settings, more_figures=not more)
            label = "back" if more else "more odds"
            keys.insert(0, Key("tab", label, turn, "More figures, or back"))
        return keys

    def _ask_question(self) -> None:
        from solitaires.tui.table.pinned import Pinned

        self._pinned = self._pinned or Pinned(self, self.controller)
        self._pinned.ask()

    def _why(self) -> Report:
        return self.controller.game.explain(self.now.view, self.now.figures)

    def _fractions(self) -> Report:
        from solitaires.render.figures import fractions_report

        return fractions_report(self.controller.game, self.now.figures)

    def _toggle_odds(self) -> None:
        hide = not self.odds_hidden and not self.guessing.on
        self.guessing.on = False
        self.program.change_until_quit(hide_odds=hide)

    def _copy_code(self) -> None:
        code = self.controller.deal.code
        self.program.copy_to_clipboard(code)
        self.say(f"Copied, if your terminal allows it: {code}")


_WIDEST = 50


def draw_ending(felt: Canvas, ending: Ending, style: EndingCard, keys: Sequence[Key]) -> None:
    """Of the card's presses, those among `keys` are shown, and can be clicked."""
    width = min(felt.width - 2, _WIDEST)
    lines = [line for part in ending.facts for line in wrap(part, width - 4)]
    runs = {name: key.run for key in reversed(keys) for name in key.names.split()}
    presses = [(name, words) for name, words in style.presses if name in runs]
    height = 3 + len(lines) + bool(presses)
    left, is_framed = (felt.width - width) // 2, True
    if style.shrinks and (free := _free_rows(felt.part(left, 0, width, felt.height))) < height:
        # No frame, and the last press shares the result's row. At worst it covers a card's foot.
        lines, presses, is_framed = lines[: max(free - 1, 1)], presses[-1:], False
        height = 1 + len(lines)
    top = round((felt.height - height) * style.place)
    card = felt.part(left, top, width, height).hit_region(lambda: None)
    ink = "on_accent" if ending.won else "text"
    key_ink = "on_accent bold reverse" if ending.won else "accent bold"
    card.fill("accent" if ending.won else "panel")
    inside = card.frame(ink if ending.won else "dim") if is_framed else card
    result = f"★ {ending.result} ★" if ending.won else ending.result
    if is_framed or not presses:
        inside.line(0, result, f"{ink} bold", "centre")
    else:
        inside.text(1, 0, result, f"{ink} bold")
    for y, line in enumerate(lines, 1):
        inside.line(y, line, ink, "centre")
    spare = inside.width - sum(len(name) + len(words) + 4 for name, words in presses) + 3
    x, y = (spare // 2, inside.height - 1) if is_framed else (spare - 1, 0)
    for name, words in presses:
        button = inside.part(x, y, len(name) + len(words) + 1, 1).hit_region(runs[name])
        button.spans(0, 0, [(name, key_ink), (f" {words}", ink)])
        x += button.width + 3


def _free_rows(felt: Canvas) -> int:
    """The rows at its foot on which nothing is drawn."""
    rows = (felt.part(0, y, felt.width, 1) for y in reversed(range(felt.height)))
    return next((free for free, row in enumerate(rows) if not row.is_all("felt")), felt.height)


_CURTAIN_WIDTH, _CURTAIN_HEIGHT = 56, 15


def draw_curtain(canvas: Canvas, curtain: Curtain, lift: Callable[[], object]) -> None:
    canvas.fill("back", "░", "back_ink")
    card = canvas.centred(_CURTAIN_WIDTH, _CURTAIN_HEIGHT).fill("panel").frame("accent")
    sheet = Sheet(card.part(2, 1, card.width - 4, card.height - 1))
    if person := curtain.waiting_for:
        sheet.take(2).line(0, f"Pass the keyboard to {person.name}", "accent bold", "centre")
        sheet.take(2).line(0, "Everyone else: look away.", "text", "centre")
        button = sheet.take(2).part(0, 0, sheet.width, 1).hit_region(lift)
        words = [(" y ", "accent bold reverse"), (f"  I am {person.name}: show my cards", "text")]
        button.spans(button.width // 2, 0, words, "centre")
    else:
        sheet.take(6).line(0, "The bots are playing", "text bold", "centre")
    if curtain.news:
        sheet.heading("The last turns")
        for line in curtain.news:
            sheet.note(sentence(line), "text")
