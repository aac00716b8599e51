"""The running balance, on the felt of a game for money."""

import asyncio

from solitaires.play.balance import Account, read_account
from solitaires.play.controller import Controller
from solitaires.play.session import Session
from solitaires.tui.screens.base import CanvasScreen


class Balance:
    def __init__(self, screen: CanvasScreen, controller: Controller) -> None:
        self._screen, self._controller = screen, controller
        self._session: Session | None = None  # the game whose account was last asked for
        self._account: Account | None = None

    @property
    def words(self) -> str:
        hidden = self._screen.program.settings.hide_score
        return self._account.words(self._controller.session) if self._account and not hidden else ""

    def changed(self) -> None:
        if self._session is not self._controller.session:
            self._account = None
            self.read()

    def read(self) -> None:
        """In a thread, so that a long library never slows the table."""
        session = self._session = self._controller.session
        if session.for_money:
            self._screen.call_next(self._screen.run_worker, self._read, exclusive=True)

    async def _read(self) -> None:
        session = self._controller.session
        account = await asyncio.to_thread(self._account_of, session.copy())
        if session is self._controller.session:
            self._account = account
            if account.explored:
                self._controller.close_stake()
            self._screen.redraw()

    def _account_of(self, session: Session) -> Account:
        self._screen.program.catch_up()
        return read_account(session)
