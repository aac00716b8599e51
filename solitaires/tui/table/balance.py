"""The running balance, on the felt of a game for money."""

from functools import partial

from solitaires.play.controller import Controller
from solitaires.play.session import Session
from solitaires.play.stored.ledger import ledger
from solitaires.tui.shell.screen import CanvasScreen


class Balance:
    def __init__(self, screen: CanvasScreen, controller: Controller) -> None:
        self._screen, self._controller = screen, controller
        self._asked: Session | None = None
        self._known: Session | None = None  # the game before which all others are in the ledger

    @property
    def words(self) -> str:
        session, hidden = self._controller.session, self._screen.program.settings.hide_score
        return ledger().balance_words(session) if session is self._known and not hidden else ""

    def changed(self) -> None:
        if self._asked is not self._controller.session:
            self.read()

    def read(self) -> None:
        """After the writes that are waiting. Any game needs the ledger, to find its place there."""
        program, self._asked = self._screen.program, self._controller.session
        then = partial(program.call_later, self._show, self._asked, ledger().is_read)
        program.writer.submit(partial(ledger().refresh, then))

    def _show(self, session: Session, was_read: bool) -> None:
        self._known = session
        if not was_read and self._screen.is_attached:
            self._controller.save()
        if session.for_money:
            self._screen.program.redraw()
