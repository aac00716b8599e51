"""The tutor, who judges a person's move before it is made, and so before its card turns."""

from collections.abc import Callable
from functools import partial

from solitaires.core.parts import Move
from solitaires.play.controller import Controller
from solitaires.play.puzzles.misplays import Misplay, Position, blunder_at
from solitaires.play.results import Mistake

_JOB = "tutor"


class Tutor:
    """A front end gives it a person's moves, in place of `Controller.act`."""

    def __init__(
        self,
        controller: Controller,
        is_on: Callable[[], bool],
        on_blunder: Callable[[Misplay], object],
    ) -> None:
        """After `on_blunder` the game stands before that move, unless `play_anyway` is called."""
        self._controller, self._is_on, self._on_blunder = controller, is_on, on_blunder
        self._waiting: tuple[Move, ...] = ()
        self._joined = False  # whether they go on with an action that has begun

    @property
    def is_judging(self) -> bool:
        return _JOB in self._controller.jobs

    def propose(self, *moves: Move) -> None:
        """One action's moves."""
        controller = self._controller
        if not (self._is_on() and controller.game.adviser):
            controller.act(*moves)
            return
        self._waiting, self._joined = tuple(map(controller.game.read_move, moves)), False
        self._go_on()

    def play_anyway(self) -> None:
        self.think_again()
        self._make_next()
        self._go_on()

    def think_again(self) -> None:
        self._controller.jobs.stop(_JOB)

    def _go_on(self) -> None:
        controller = self._controller
        while self._waiting:
            position = Position.of(controller.session, controller.session.ply, self._waiting[0])
            # The rules refuse an illegal move, in their own words.
            is_legal = position.move in controller.game.moves(position.view)
            if is_legal and not position.adviser.is_harmless(position.view, position.move):
                self._judge(position)
                return
            self._make_next()

    def _judge(self, position: Position) -> None:
        found: list[Misplay] = []

        def finish() -> None:
            if found:
                self._count(found[0])
                self._on_blunder(found[0])
            else:
                self.play_anyway()

        self._controller.assist("tutor")  # its silence is advice too
        call = partial(blunder_at, position)
        self._controller.jobs.start(_JOB, call, found.append, finish, urgent=True)

    def _count(self, blunder: Misplay) -> None:
        """It counts in the player's accuracy, whether or not it is made."""
        session, cause = self._controller.session, blunder.lesson.cause
        before = 1.0 if session.for_money else blunder.before
        mistake = Mistake.of(session.ply, cause and cause.kind, blunder.lost, before)
        session.aid = session.aid.cut_at(session.ply, [mistake])
        self._controller.save()

    def _make_next(self) -> None:
        move, self._waiting = self._waiting[0], self._waiting[1:]
        joined, self._joined = self._joined, True
        self._controller.act(move, joined=joined, goes_on=bool(self._waiting))
