"""The bots' turns, at a pace that can be followed."""

from functools import partial
from typing import TYPE_CHECKING

from solitaires.core.figures import Progress
from solitaires.core.game import Move
from solitaires.play.worker import Job
from solitaires.tui.table.pacer import Pacer

if TYPE_CHECKING:
    from solitaires.tui.screens.play import PlayScreen

_SECONDS_A_MOVE = {"slow": 1.2, "steady": 0.65, "quick": 0.25}
_HURRIED = 0.02
_PATIENCE = 0.25  # how long a slow bot may think before its stand-in moves


class BotTurns:
    def __init__(self, screen: "PlayScreen") -> None:
        self._screen = screen
        self._pacer = Pacer(screen)
        self._job: Job | None = None
        self._thought: Move | None = None
        self._hurried = False

    def changed(self) -> None:
        screen, session = self._screen, self._screen.session
        screen.stop_job(self._job)
        self._job = self._thought = None
        self._pacer.stop()
        if not session.bot_to_move:
            self._hurried = False
            return
        if session.game.thinks_slowly(session.to_move):
            call = partial(session.game.slow_bot_move, session.mover_view)
            self._job = screen.start_job(call, self._receive, urgent=True)
        self._schedule()

    def hurry(self) -> None:
        if not self._hurried:
            self._hurried = True
            self._schedule()

    def _schedule(self) -> None:
        seconds = _SECONDS_A_MOVE[self._screen.program.settings.bot_pace]
        if self._hurried:
            seconds = _PATIENCE if self._job and not self._thought else _HURRIED
        self._pacer.start(seconds, self._move)

    def _receive(self, step: Move | Progress) -> None:
        if not isinstance(step, Progress):
            self._thought = step
            if self._hurried:
                self._schedule()

    def _move(self) -> bool:
        session = self._screen.session
        if move := self._thought or session.game.bot_move(session.mover_view):
            self._screen.move(move)
        return False
