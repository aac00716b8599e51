"""Playing a game."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from solitaires.core.errors import InputError
from solitaires.core.game import Move
from solitaires.play.autosave import Autosave
from solitaires.play.deals import fresh_deal
from solitaires.play.session import Assist, Session
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.confetti import draw_confetti
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key
from solitaires.tui.table.bots import BotTurns
from solitaires.tui.table.hints import Hints
from solitaires.tui.table.pacer import Pacer
from solitaires.tui.table.screen import TableScreen

AUTO_PACE = 0.14


class PlayScreen(TableScreen):
    live = True

    def __init__(self, session: Session, path: Path | None = None) -> None:
        self.autosave = Autosave(session, path)
        self.standard_game = session.game  # what a new deal is of
        self._unsaved = False
        self.hints = Hints(self)
        self.pacer = Pacer(self)  # any key stops it
        self._bots = BotTurns(self)
        super().__init__(session)

    # For boards

    def move(self, *moves: Move, joined: bool = False) -> None:
        """Play moves as one action, which one undo takes back. Raises IllegalMove."""
        self._write()
        session, start = self.session, self.session.ply
        try:
            for move in moves:
                session.move(move, joined=joined or session.ply > start)
            while session.status == "playing" and (following := self.board.follow_up()):
                session.move(following, joined=True)
        finally:
            if session.ply > start:
                self.moved()

    def moved(self) -> None:
        """Moves were made on the session."""
        self.changed(forward=True)
        self.save()
        if self.session.status == "won":
            self.begin("win", 2.5)

    def step(self) -> bool:
        """Make the move in which no choice matters, and say whether there was one."""
        move = (
            None if self.session.bot_to_move else self.session.game.obvious_move(self.session.view)
        )
        if move:
            self.move(move)
        return bool(move)

    def auto_play(self, go_on: Callable[[], bool] = lambda: True, pace: float = AUTO_PACE) -> None:
        """Step by itself, while `go_on` says so after each move."""
        if self.step() and go_on():
            self.pacer.start(pace, lambda: self.step() and go_on())

    def switch_to(self, session: Session) -> None:
        """Another deal of the same game on this table. The old one stays saved."""
        self._write()
        self.session, self.autosave = session, Autosave(session)
        self.changed(forward=False)

    def deal_again(self) -> None:
        self.program.settle(fresh_deal(self.standard_game), self.switch_to)

    def extend(self, **options: object) -> None:
        """Change an option for this deal alone."""
        self.session.vary(replace(self.session.game, **options))

    def assisted(self, how: Assist) -> None:
        if how not in self.session.assists:
            self.session.assist(how)
            self.save()

    def went_back(self) -> None:
        """The session was moved to another of its positions."""
        self.changed(forward=False)
        self.save()

    def save(self) -> None:
        """Once the move is on the screen, and in any case before the next one."""
        if not self._unsaved:
            self._unsaved = True
            self.surface.call_after_refresh(self._write)

    def _write(self) -> None:
        if self._unsaved:
            self._unsaved, warning = False, self.program.warning
            self.program.store(self.autosave.write)
            if self.program.warning != warning:
                self.redraw()

    def on_unmount(self) -> None:
        self._write()

    # The screen

    def changed(self, forward: bool) -> None:
        self.hints.close()
        super().changed(forward)
        self._bots.changed()

    def interrupt(self) -> None:
        self._write()
        super().interrupt()
        self.pacer.stop()

    def draw_felt(self, canvas: Canvas) -> None:
        super().draw_felt(canvas)
        if self.board.confetti:
            draw_confetti(canvas, self.motion.fraction("win"))

    def draw_aside(self, sheet: Sheet) -> bool:
        if self.hints.showing:
            self.hints.draw(sheet)
        return self.hints.showing

    def tip(self) -> str:
        if self.hints.showing:
            return self.hints.words()
        return "Any key stops it." if self.pacer.running else self.board.tip()

    def click(self, target: object, double: bool) -> None:
        if self.session.bot_to_move:
            self._bots.hurry()
        else:
            self.board.click(target, double)

    def drop(self, source: object, target: object) -> None:
        if not self.session.bot_to_move:
            self.board.drop(source, target)

    def hover(self, target: object) -> None:
        self.board.hover(target)

    def pinned_keys(self) -> list[Key]:
        _, *others = super().pinned_keys()
        return [Key("escape", "", self.program.go_back, "Back to the menu"), *others]

    def keys(self) -> list[Key]:
        session = self.session
        if self.pacer.running:
            return [Key("space a enter escape", "stop", lambda: None), *self._shared_keys()]
        if session.bot_to_move:
            hurry = Key("space enter", "hurry", self._bots.hurry, "Hurry the bots")
            return [hurry, *self._shared_keys()]
        keys = [*self.hints.keys(), *self.board.keys()]
        if session.status != "playing":
            keys.append(Key("n", "new", self.deal_again, "A new deal; this one stays saved"))
            keys.append(Key("enter", "", self.deal_again))
            keys.append(Key("v", "review", self._review, "Review the game: luck and mistakes"))
        game = session.game
        if obvious := game.obvious_move(session.view):
            keys.append(Key("space", "next", self.step, "The next move"))
            keys.append(Key("enter", "", self.step))
            label = "" if game.has_choices else "auto"
            keys.append(Key("a", label, self.auto_play, "Play on while no choice matters"))
        if game.has_choices and session.status == "playing":
            label = "" if obvious else "hint"
            keys.append(Key("h", label, self.hints.ask, "Rank your choices, without peeking"))
        return keys + self._shared_keys()

    def _shared_keys(self) -> list[Key]:
        can_redo = self.session.ply < len(self.session.moves)
        why, *others = super().keys()
        return [
            Key("u", "undo", self._undo, "Undo; past a revealed card, the game counts as assisted"),
            Key("r", "redo" * can_redo, self._redo, "Redo"),
            why,
            Key("n", "new", self.deal_again, "A new deal; this one stays saved"),
            *others,
            Key("R", "", self._restart, "Restart this deal as a new game"),
            Key("p", "", self._replay, "Replay this game"),
            Key("*", "", self._star, "Star this game in the library"),
        ]

    def _undo(self) -> None:
        if not self.session.undo():
            raise InputError("nothing to undo")
        self.went_back()

    def _redo(self) -> None:
        if not self.session.redo():
            raise InputError("nothing to redo")
        self.went_back()

    def _restart(self) -> None:
        self.switch_to(self.session.branch(0))
        self.say("The same deal, from the start. The game you left stays saved.")

    def _star(self) -> None:
        labels = self.session.labels
        self.session.labels = replace(labels, starred=not labels.starred)
        self.save()
        self.say("No longer starred." if labels.starred else "★ Starred.")

    def _replay(self) -> None:
        self.program.replay(self.session.copy())

    def _review(self) -> None:
        self.program.review(self.session.copy())
