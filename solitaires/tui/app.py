"""The program with its screens. Each loads when first opened, which keeps the launch short."""

from collections.abc import Callable

from textual.screen import Screen

from solitaires.core.options import Value
from solitaires.core.report import Report
from solitaires.play.background.jobs import Job
from solitaires.play.background.worker import Worker
from solitaires.play.deals import Deal
from solitaires.play.session import Session
from solitaires.play.stored.autosave import Autosave
from solitaires.tui.shell.program import Program
from solitaires.tui.shell.screen import BareScreen, CanvasScreen

_WARM_UP_AFTER = 1.0  # seconds

Opening = Callable[["Solitaires"], object]


class Solitaires(Program):
    def __init__(self, opening: Opening | None = None) -> None:
        """`opening` opens the first screen, if that is not the menu."""
        super().__init__()
        self.warms_up = False  # whether to compile the kernels in the background
        self._warmer = Worker(self.call_later)
        self._opening = opening or (lambda app: app.visit("menu"))

    def get_default_screen(self) -> Screen[None]:
        return BareScreen()

    def on_mount(self) -> None:
        self._opening(self)
        if self.first_message and isinstance(self.screen, CanvasScreen):
            self.screen.say(self.first_message, "bad")
        if self.warms_up:
            self.set_timer(_WARM_UP_AFTER, self._warm_up)

    def _warm_up(self) -> None:
        """In a worker of its own, so that a compilation never holds up the table's figures."""
        from solitaires.play.background.worker import is_warm, warm_up

        if self.worker.busy:
            self.set_timer(_WARM_UP_AFTER, self._warm_up)
        elif not is_warm():
            self._warmer.submit(Job(warm_up, lambda _: None, lambda _: self._warmer.close()))

    def on_unmount(self) -> None:
        self.worker.close()
        self._warmer.close()
        self.writer.close()

    def visit(self, place: str) -> None:
        self.wait_for_saves()
        screen: type[CanvasScreen]
        match place:
            case "library":
                from solitaires.tui.screens.library import LibraryScreen as screen
            case "record":
                from solitaires.tui.screens.record import RecordScreen as screen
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
