"""`play --plain`: a game line by line, for screen readers and pipes."""

import sys
from collections.abc import Callable
from pathlib import Path

from solitaires.cli.games import settled
from solitaires.cli.output import print_report, with_progress
from solitaires.cli.positions import status_words, title_of
from solitaires.core.errors import InputError
from solitaires.core.figures import Table
from solitaires.core.jobs import final
from solitaires.core.notation import words
from solitaires.core.numbers import number_text
from solitaires.play.autosave import Autosave
from solitaires.play.deals import fresh_deal
from solitaires.play.session import Session
from solitaires.render.figures import number_lines, number_words, table_line

_HELP = (
    "Type a move, or press Enter where no choice matters. Other words: moves, table, odds, why, "
    "hint, auto, undo, redo, new, rules, help, quit."
)


class PlainGame:
    def __init__(self, session: Session, path: Path | None, samples: int | None) -> None:
        self.session = session
        self._autosave = Autosave(session, path)
        self._samples = samples
        self._commands: dict[str, Callable[[], object]] = {
            "moves": lambda: print("Moves:", ", ".join(self._legal_moves) or "none"),
            "table": self.show,
            "odds": self._odds,
            "why": self._why,
            "hint": self._hint,
            "auto": self._auto,
            "undo": lambda: self._went(self.session.undo(), "undo"),
            "redo": lambda: self._went(self.session.redo(), "redo"),
            "new": self._new,
            "rules": lambda: print(*self.session.game.rules, sep="\n"),
            "help": lambda: print(_HELP),
            "?": lambda: print(_HELP),
        }

    @property
    def _legal_moves(self) -> tuple[str, ...]:
        return self.session.game.moves(self.session.view)

    def obey(self, line: str) -> None:
        if command := self._commands.get(line.strip().lower()):
            command()
            return
        for move in words(line) or [self._obvious_move()]:
            self._move(move)
            self.let_bots_move()
        self.show()

    def show(self) -> None:
        session, game = self.session, self.session.game
        print(*game.describe(session.view), sep="\n")
        figure = session.all_figures(self._samples).get(game.headline_name)
        if figure and not isinstance(figure, Table):
            print(f"{game.labels[game.headline_name]}: {number_words(figure)}")
        if session.ply in session.estimates:
            self._save()
        if session.status != "playing":
            print(status_words(session.status), "Type new to deal again.")

    def let_bots_move(self) -> None:
        while self.session.bot_to_move and (move := self.session.next_move()):
            self._move(move)

    def _obvious_move(self) -> str:
        if move := self.session.next_move():
            return move
        raise InputError(
            "type a move; moves lists them" if self._legal_moves else "the game is over"
        )

    def _move(self, move: str) -> None:
        self.session.move(move)
        self._save()
        print(self.session.narration())

    def _save(self) -> None:
        try:
            self._autosave.write()
        except OSError as error:
            print(f"Not saved: {error.strerror or error}. Play goes on.", file=sys.stderr)

    def _auto(self) -> None:
        self._move(self._obvious_move())
        while move := self.session.next_move():
            self._move(move)
        self.show()

    def _went(self, moved: bool, what: str) -> None:
        if not moved:
            raise InputError(f"nothing to {what}")
        self._save()
        self.let_bots_move()
        self.show()

    def _new(self) -> None:
        self.session = Session(settled(fresh_deal(self.session.game)))
        self._autosave = Autosave(self.session)
        print(title_of(self.session))
        self.show()

    def _odds(self) -> None:
        game, figures = self.session.game, self.session.all_figures(self._samples)
        tables = [table_line(game, name, f) for name, f in figures.items() if isinstance(f, Table)]
        print(*number_lines(game, figures), *tables, sep="\n")

    def _why(self) -> None:
        figures = self.session.all_figures(self._samples)
        print_report(self.session.game.explain(self.session.view, figures))

    def _hint(self) -> None:
        session = self.session
        choices = final(with_progress(session.game.hints(session.view, self._samples)))
        if not choices:
            raise InputError("there is no choice here that a hint could help with")
        session.assist("hint")
        self._save()
        for choice in choices[:5]:
            chance = f", {number_text(choice.chance)}" if choice.chance else ""
            print(f"{choice.words}{chance}: {' '.join(choice.moves)}")


def play_plainly(session: Session, path: Path | None, samples: int | None) -> None:
    game = PlainGame(session, path, samples)
    print(title_of(session), _HELP, sep="\n")
    game.let_bots_move()
    game.show()
    while True:
        try:
            sys.stdout.flush()
            line = input("> " if sys.stdin.isatty() else "")
            if line.strip().lower() in ("q", "quit", "exit"):
                return
            game.obey(line)
        except EOFError:
            return
        except UnicodeDecodeError as error:
            raise InputError("standard input is not text") from error
        except InputError as error:
            print(f"No: {error}.")
