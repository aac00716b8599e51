"""The bots' turns, at a pace that can be followed."""

from solitaires.play.controller import Controller
from solitaires.tui.shell.screen import CanvasScreen
from solitaires.tui.table.pacer import Pacer

_SECONDS_A_MOVE = {"slow": 1.2, "steady": 0.65, "quick": 0.25}
_HURRIED = 0.02


class BotTurns:
    def __init__(self, screen: CanvasScreen, controller: Controller) -> None:
        self._screen, self._controller = screen, controller
        self._pacer = Pacer(screen)
        self._hurried = False
        self._late = False  # its time has come, and it is still thinking

    def changed(self) -> None:
        self._pacer.stop()
        self._late = False
        if self._controller.session.bot_to_move:
            self._controller.think()
            self._schedule()
        else:
            self._hurried = False

    def news(self) -> None:
        if self._late and self._controller.bot_is_ready and not self._pacer.running:
            self._pacer.start(_HURRIED, self._move)

    def hurry(self) -> None:
        if not (self._hurried and self._pacer.running):
            self._hurried = True
            self._schedule()

    def words(self) -> str:
        """Why the table is waiting, if that is not plain."""
        if not (self._late and self._controller.jobs.runner.compiling):
            return ""
        session = self._controller.session
        name = session.seats[session.mover_at(session.ply)].name
        return f"{name} is waiting for its code to be compiled. That happens only once."

    def _schedule(self) -> None:
        pace = _SECONDS_A_MOVE[self._screen.program.settings.bot_pace]
        self._pacer.start(_HURRIED if self._hurried else pace, self._move)

    def _move(self) -> bool:
        if not self._controller.move_bot():
            self._late = True
        elif self._hurried:
            self._controller.move_bots()
        return False
