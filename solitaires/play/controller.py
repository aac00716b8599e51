"""The game loop. The table, `--plain`, `trace` and the API all drive it, and it draws nothing."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any, Literal

from solitaires.core.errors import InputError
from solitaires.core.game import AnyGame
from solitaires.core.parts import Hint, LastWinnable, Move, Seat, Solution
from solitaires.play.analysis.changes import LiveAnalysis, since_of
from solitaires.play.background.jobs import JobSet, Runner, RunNow
from solitaires.play.deals import Deal, day_of, deal_after
from solitaires.play.session import Assist, Labels, Session, next_of_run
from solitaires.play.snapshot import Curtain, Snapshot, TableKind
from solitaires.play.stopwatch import Stopwatch
from solitaires.play.stored.autosave import Autosave

# By a move; by an undo, a jump or a new deal; or no move at all, but news of this position.
Event = Literal["moved", "jumped", "news"]


class Keyboard:
    """Who has the keyboard. All open tables share one, so that passing it on curtains them all."""

    holder: "tuple[Controller, int] | None" = None  # the table and seat that lifted the curtain


class Controller:
    """A refusal is an `InputError`, after which all is as it was."""

    def __init__(
        self,
        session: Session,
        runner: Runner | None = None,
        autosave: Autosave | None = None,
        kind: TableKind = "live",
        keyboard: Keyboard | None = None,
    ) -> None:
        self.session, self.autosave, self.kind = session, autosave, kind
        self._takes_moves = kind != "replay"
        self.standard_game = session.game  # what a new deal is of
        self.plays_safe_moves: Callable[[], bool] = lambda: False
        self.listener: Callable[[Event], object] = lambda event: None
        self.on_error: Callable[[str], object] = lambda message: None
        self.jobs = JobSet(runner or RunNow(), self._news)
        self.analysis = LiveAnalysis(self.jobs, self.save)
        self.hint: Hint = ()
        self._keyboard = keyboard or Keyboard()
        self._keyboard.holder = None
        self.deals = 1  # how many this table has dealt
        self._bot_move: Move | None = None
        self._snapshot: Snapshot[Any, Any] | None = None
        self.edition = 0  # counts the snapshots, so that a drawing of one can be kept
        self._at_table = False
        self._seat_people()
        if not session.moves:
            self.save()  # a game for money is kept from the deal

    @property
    def game(self) -> AnyGame:
        return self.session.game

    @property
    def deal(self) -> Deal:
        return self.session.deal

    @property
    def labels(self) -> Labels:
        return self.session.labels

    @property
    def stopwatch(self) -> Stopwatch:
        return self.session.stopwatch

    @property
    def people(self) -> Sequence[int]:
        """Their seats."""
        return self.session.people

    @property
    def bot_to_move(self) -> Seat | None:
        session = self.session
        return session.seats[session.mover_at(session.ply)] if session.bot_to_move else None

    @property
    def last_ply(self) -> int:
        """It lies ahead in a replay, and after an undo."""
        return len(self.session.moves)

    @property
    def finished_day(self) -> date | None:
        """The day of a daily deal that one person has played here to its end."""
        session = self.session
        day = day_of(session.deal.seed)
        return day if day and session.is_over and not (session.shared or session.imported) else None

    def copy(self) -> Session:
        """The game, to replay or review elsewhere."""
        return self.session.copy()

    def branch(self, ply: int) -> Session:
        """A new game from one of this game's positions."""
        return self.session.branch(ply)

    # What a front end shows

    @property
    def snapshot(self) -> Snapshot[Any, Any]:
        """Not to be shown while there is a `curtain`."""
        if self._snapshot is None:
            session = self.session
            self.edition += 1
            since = since_of(session)
            self._snapshot = Snapshot(
                game=self.game,
                kind=self.kind,
                seats=session.seats,
                seat=session.seat,
                view=session.view,
                status=session.status,
                ply=session.ply,
                deals=self.deals,
                narration=session.narration(),
                before=None if since is None else session.view_at(since),
                earlier={} if since is None else session.figures_at(since),
                figures=session.figures,
                headline=session.headline_at(session.ply),
                opening=session.headline_at(session.deal_start(session.ply)),
                change=self.analysis.change(session),
                hopes=self.analysis.hopes,
                hint=self.hint,
            )
        return self._snapshot

    @property
    def curtained(self) -> bool:
        """Whether the view is a secret of somebody who does not hold the keyboard."""
        session = self.session
        if not session.shared or self._keyboard.holder == (self, session.seat):
            return False
        if self._takes_moves:
            return session.to_move is not None
        return self.game.status(session.view_at(len(session.moves))) == "playing"

    @property
    def curtain(self) -> Curtain | None:
        session = self.session
        if not self.curtained:
            return None
        waiting = self._takes_moves and session.bot_to_move
        return Curtain(None if waiting else session.seats[session.seat], session.open_news())

    def start_analysis(self, samples: int | None = None) -> None:
        """Start on the position's slow figures, and on what the last action did to them."""
        if not self.curtained:
            self.analysis.start(self.session, samples)

    def make_first_guess(self) -> None:
        """Give the position a provisional figure, if the first real one is still to come."""
        if self.game.adviser and "figures" in self.jobs:
            self.analysis.guess(self.session)
            self._news(None)

    # A person's actions

    def act(self, *moves: Move, joined: bool = False, goes_on: bool = False) -> None:
        """Play moves as one action or, if `joined`, as more of the last.

        Safe cards follow them, unless the action `goes_on` in another call.
        """
        session, start, is_first = self.session, self.session.ply, not self.session.moves
        try:
            for move in moves:
                session.move(move, joined or session.ply > start)
            while not goes_on and self.plays_safe_moves() and (safe := self.safe_move()):
                session.move(safe, joined=True)
        finally:
            if session.ply > start:
                if is_first and self._at_table and self.game.scorer:
                    session.stopwatch = Stopwatch(0.0)
                self._changed("moved")

    def safe_move(self) -> Move | None:
        """The last cards are left for the front end to play, so that they can be seen going up."""
        auto_play, view = self.game.auto_play, self.session.view
        if auto_play is None or auto_play.finishing_move(view):
            return None
        return auto_play.safe_move(view)

    def obvious_move(self) -> Move | None:
        return None if self.curtained else self.game.obvious_move(self.session.view)

    def step(self, joined: bool = False) -> bool:
        """Make the move in which no choice matters, and say whether there was one."""
        if move := self.obvious_move():
            self.act(move, joined=joined)
        return bool(move)

    def undo(self) -> None:
        """Take back the last person's action, with all that followed from it."""
        ply = self.session.last_action(self.session.people)
        if ply is None:
            raise InputError("nothing to undo")
        self.session.take_back(ply)
        self._changed("jumped")

    def redo(self) -> None:
        if self.session.ply == self.last_ply:
            raise InputError("nothing to redo")
        self.session.ply = self.session.next_action()
        self._changed("jumped")

    def go_to(self, ply: int) -> None:
        """In a replay."""
        before, self.session.ply = self.session.ply, ply
        self._changed("moved" if ply == before + 1 else "jumped")

    def vary(self, **options: object) -> None:
        """Change an option for this deal alone."""
        self.session.vary(replace(self.game, **options))
        self._snapshot = None

    def star(self) -> bool:
        """Star the game or take its star away, and say whether it has one now."""
        labels = self.session.labels
        self.session.labels = replace(labels, starred=not labels.starred)
        self.save()
        return not labels.starred

    # The clock

    def set_at_table(self, at_table: bool) -> None:
        """Say whether the player is at the table. Only then does the clock run."""
        self._at_table = at_table
        self._run_clock(at_table)

    def _run_clock(self, wanted: bool) -> None:
        session, before = self.session, self.session.stopwatch
        if before.seconds is None:
            return
        session.stopwatch = after = before.running(wanted and not session.is_over)
        if self.autosave and before.is_running and not after.is_running:
            self.autosave.keep_time(after.seconds or 0.0)

    # Other deals

    def next_deal(self) -> Deal:
        return deal_after(self.session.deal, self.standard_game)

    def switch_to(self, session: Session) -> None:
        """Another deal at this table. The old one stays saved."""
        self._run_clock(False)
        self.autosave = self.autosave and Autosave(self.autosave.writer)
        self._change_session(session)

    def play_a_deal(self) -> bool:
        """Play a whole deal of a run that goes on until a win, and say whether it was won."""
        if self.session.status != "playing":
            session, continues = next_of_run(self.session, self.standard_game)
            if continues:
                self._change_session(session)
            else:
                self.switch_to(session)
        session = self.session
        while session.status == "playing" and (move := self.game.obvious_move(session.view)):
            session.move(move)
        self._changed("moved")
        return session.status == "won"

    def _change_session(self, session: Session) -> None:
        self.session = session
        self.deals += 1
        self._keyboard.holder = None
        self._changed("jumped")

    # Bots

    def start_bot(self) -> None:
        """Let the bot whose turn it is begin on its move. A slow one is always waited for."""
        multiplayer, session = self.game.multiplayer, self.session
        if not (multiplayer and session.bot_to_move) or self._bot_move or "bot" in self.jobs:
            return
        self._bot_move = multiplayer.quick_move(session.mover_view)
        if self._bot_move is None:
            call = partial(multiplayer.slow_move, session.mover_view)
            self.jobs.start("bot", call, partial(setattr, self, "_bot_move"), urgent=True)

    @property
    def bot_is_ready(self) -> bool:
        return self._bot_move is not None

    def move_bot(self) -> bool:
        """Make a bot's move if it is ready, and say whether it was."""
        self.start_bot()
        if move := self._bot_move:
            self.session.move(move)
            self._changed("moved")
        return bool(move)

    def move_bots(self) -> None:
        while self.move_bot():
            pass

    # People who share the keyboard

    def lift_curtain(self) -> None:
        """The person who is waited for has the keyboard."""
        if self._takes_moves and self.session.bot_to_move:
            raise InputError("the bots are still playing")
        self._keyboard.holder = (self, self.session.seat)
        self._show("jumped")

    def follow_person(self, seat: int) -> None:
        """In a replay, see the game as this person did. An unfinished one still has secrets."""
        self.session.seat, self._keyboard.holder = seat, None
        self._show("jumped")

    def _seat_people(self) -> None:
        """The curtain falls whenever the turn is not that of the person who last lifted it."""
        session, seat = self.session, self.session.to_move
        if session.shared and self._takes_moves and self._keyboard.holder != (self, seat):
            self._keyboard.holder = None
            if seat in session.people:
                session.seat = seat

    # Help

    def ask_hint(self, samples: int | None = None) -> None:
        adviser, session = self.game.adviser, self.session
        if not adviser or session.status != "playing" or session.bot_to_move or self.curtained:
            raise InputError("there is nothing for you to choose just now")

        def receive(hint: Hint) -> None:
            if hint:
                self.hint = hint
                self.session.note_hint()
                self.assist("hint")

        self.close_hint()
        call = partial(adviser.hints, session.view, samples)
        self.jobs.start("hint", call, receive, urgent=True)

    def close_hint(self) -> None:
        self.jobs.stop("hint")
        self.hint, self._snapshot = (), None

    def solve(self, then: Callable[[Solution], object]) -> None:
        """A spoiler: whether this very position can be won."""
        if solver := self.game.solver:
            self._spoil(partial(solver.solve, self.session.state), then)

    def go_back_to_winnable(self, then: Callable[[LastWinnable], object]) -> None:
        """A spoiler. `then` is told before the game goes back."""

        def go_back(found: LastWinnable) -> None:
            then(found)
            if found.position not in (None, self.session.ply):
                self.session.take_back(found.position or 0)
                self._changed("jumped")

        if solver := self.game.solver:
            states = self.session.states[: self.session.ply + 1]
            self._spoil(partial(solver.last_winnable, states), go_back)

    def _spoil(self, call: Callable[[], Any], then: Callable[[Any], object]) -> None:
        def receive(found: object) -> None:
            self.jobs.stop("spoiler")
            self.assist("spoiler")
            then(found)

        self.jobs.start("spoiler", call, receive, urgent=True)

    def assist(self, how: Assist) -> None:
        if how not in self.session.assists:
            self.session.assist(how)
            self.save()

    # Saying what changed

    def save(self) -> None:
        if self.autosave:
            self.autosave.keep(self.session)

    def close(self) -> None:
        self.set_at_table(False)
        self.jobs.stop_all()

    def _changed(self, event: Event) -> None:
        self._seat_people()
        self._run_clock(self._at_table)
        self.session.write_down()
        self.save()
        self._show(event)

    def _show(self, event: Event) -> None:
        self.jobs.stop_all()
        self.analysis.hopes, self.hint, self._bot_move, self._snapshot = None, (), None, None
        self.listener(event)

    def _news(self, error: str | None) -> None:
        self._snapshot = None
        if error:
            self.on_error(error)
        self.listener("news")
