"""The program with its screens. Each loads when first opened, which keeps the launch short."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.screen import Screen
from textual.timer import Timer

from solitaires.core.options import Value
from solitaires.core.report import Report
from solitaires.play.deals import Deal
from solitaires.play.session import Session
from solitaires.play.stored.autosave import Autosave
from solitaires.tui.shell.program import Program
from solitaires.tui.shell.screen import BareScreen, CanvasScreen

if TYPE_CHECKING:
    from solitaires.play.puzzles.misplays import Misplay
    from solitaires.tui.shell.idle import IdleWork

_IDLE_AFTER = 1.0  # seconds

Opening = Callable[["Solitaires"], object]


class Solitaires(Program):
    def __init__(self, opening: Opening | None = None) -> None:
        """`opening` opens the first screen, if that is not the menu."""
        super().__init__()
        self.works_when_idle = False  # whether to compile and review in the background
        self._idle_work: IdleWork | None = None
        self._idle_timer: Timer | None = None
        self._opening = opening or (lambda app: app.visit("menu"))

    def get_default_screen(self) -> Screen[None]:
        return BareScreen()

    def on_mount(self) -> None:
        self._opening(self)
        if self.first_message and isinstance(self.screen, CanvasScreen):
            self.screen.say(self.first_message, "bad")
        self.review_later()

    def review_later(self) -> None:
        if self.works_when_idle and not self._idle_timer and self.is_running:
            self._idle_timer = self.set_timer(_IDLE_AFTER, self._start_idle_work)

    def _start_idle_work(self) -> None:
        from solitaires.tui.shell.idle import IdleWork

        self._idle_timer = None
        if self.worker.busy:
            self.review_later()
        else:
            self._idle_work = self._idle_work or IdleWork(self)
            self._idle_work.start()

    def on_unmount(self) -> None:
        self.worker.close()
        if self._idle_work:
            self._idle_work.close()
        self.writer.close()

    def visit(self, place: str, game: str = "") -> None:
        if place == "puzzles":
            self.practise(game)
            return
        if place == "how to win":
            from solitaires.tui.screens.how_to_win import HowToWinScreen

            self.open(HowToWinScreen(game))
            return
        self.wait_for_saves()
        screen: type[CanvasScreen]
        match place:
            case "library":
                from solitaires.tui.screens.library import LibraryScreen as screen
            case "record":
                from solitaires.tui.screens.record import RecordScreen as screen

                if self._idle_work:  # the record does them itself, and sooner
                    self._idle_work.stop_reviews()
            case "advise":
                from solitaires.tui.screens.advise import AdviseScreen as screen
            case "lab":
                from solitaires.tui.screens.lab import LabScreen as screen
            case "tally":
                from solitaires.tui.screens.tally import TallyScreen as screen
            case "audit":
                from solitaires.tui.screens.audit import AuditScreen as screen
            case _:
                from solitaires.tui.screens.menu import MenuScreen as screen
        self.open(screen())

    def open_session(self, deal: Deal, then: Callable[[Session], object]) -> None:
        if deal.game.picker:
            from solitaires.tui.screens.dealing import DealingScreen

            self.open(DealingScreen(deal, then))
        else:
            then(Session(deal))

    def open_table(self, session: Session, autosave: Autosave) -> None:
        from solitaires.tui.screens.play import PlayScreen

        self.last_game = session.game.name
        self.open(PlayScreen(session, autosave))

    def replay(self, session: Session, on_spoiler: Callable[[], object] | None = None) -> None:
        from solitaires.tui.screens.replay import ReplayScreen

        self.open(ReplayScreen(session, on_spoiler))

    def review(self, session: Session, on_spoiler: Callable[[], object] | None = None) -> None:
        from solitaires.tui.screens.review import ReviewScreen

        self.open(ReviewScreen(session, on_spoiler))

    def explain(self, misplay: "Misplay", play_anyway: Callable[[], object] | None = None) -> None:
        from solitaires.play.puzzles.study import Study
        from solitaires.tui.screens.study import StudyScreen, TutorScreen

        self.open(
            TutorScreen(misplay, play_anyway) if play_anyway else StudyScreen(Study.of(misplay))
        )

    def practise(self, game: str | None = None, habit: str = "") -> None:
        from solitaires.tui.screens.study import PuzzleScreen

        self.wait_for_saves()
        self.open(PuzzleScreen(game, habit, self.writer.submit))

    def show(self, write: Callable[[], Report]) -> None:
        from solitaires.tui.screens.page import PageScreen

        self.open(PageScreen(write))

    def show_help(self) -> None:
        from solitaires.tui.screens.help import HelpScreen

        if isinstance(self.screen, CanvasScreen):
            self.open(HelpScreen(self.screen))

    def edit(self, title: str, owner: object, apply: Callable[[dict[str, Value]], object]) -> None:
        from solitaires.tui.screens.form import FormScreen

        self.open(FormScreen(title, owner, apply))

    def action_command_palette(self) -> None:
        from solitaires.tui.screens.help import CommandsScreen

        if isinstance(self.screen, CanvasScreen):
            self.open(CommandsScreen(self.screen))
