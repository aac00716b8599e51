"""All that was typed of a game played elsewhere. It is one file, apart from saves and record."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import msgspec

from solitaires.core.errors import InputError
from solitaires.core.folders import data_folder, write_atomically
from solitaires.core.options import configured, option, values_of
from solitaires.core.parts import Move
from solitaires.core.source import Source
from solitaires.core.text import decoded
from solitaires.games.klondike.exchange.partial import read_view
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.outside.game import Outside
from solitaires.play.autosave import data_lock
from solitaires.play.deals import Deal
from solitaires.play.session import Session


@dataclass(frozen=True)
class Options:
    draw: int = option(3, "Draw", "Cards drawn at a time.", choices=(1, 3))
    passes: int = option(
        0, "Passes", "Times through the stock, if there is a limit.", limits=(1, 3)
    )
    vegas: bool = option(False, "Vegas", "Advice for money. One pass in draw 1, three in draw 3.")

    @classmethod
    def of(cls, game: Klondike) -> "Options":
        return cls(game.draw, game.passes, game.vegas)


@dataclass(frozen=True)
class Notes:
    rules: Options
    opening: str = ""  # a deal or position as it was pasted; empty for a table of unnamed cards
    moves: tuple[Move, ...] = ()
    starts: tuple[int, ...] = ()  # the ply at which each action begins
    ply: int = 0
    draft: str = ""  # typed, but not yet entered

    @property
    def is_blank(self) -> bool:
        return not (self.opening or self.moves or self.draft)

    def following(self, session: Session, draft: str) -> "Notes":
        moves, starts = tuple(session.moves), tuple(session.starts)
        return replace(self, moves=moves, starts=starts, ply=session.ply, draft=draft)

    def session(self, source: Source | None = None) -> Session:
        """Raises `InputError` if the opening or a move does not fit the rules."""
        rules = configured(Options, "klondike", values_of(self.rules))
        game = Outside(rules.draw, passes=rules.passes, scoring="vegas" if rules.vegas else "none")
        if self.opening:
            view = read_view(self.opening, source or Source(), game.draw, game.limit, game.vegas)
            game = replace(game, opening=view)
        session = Session(Deal(game, "", known=True))
        for ply, move in enumerate(self.moves[: self.ply]):
            session.move(move, joined=ply not in self.starts)
        self.add_undone(session)
        return session

    def add_undone(self, session: Session) -> None:
        """The moves past the session's position can be redone, for as long as they are legal."""
        here = session.ply
        with suppress(InputError):
            for ply, move in enumerate(self.moves[here:], here):
                session.move(move, joined=ply not in self.starts)
        session.ply = here


def _path() -> Path:
    return data_folder() / "advise.json"


def read_notes() -> Notes | None:
    """Raises `InputError` if the file is damaged."""
    try:
        notes = msgspec.convert(json.loads(decoded(_path().read_bytes())), Notes)
        notes.session()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, RecursionError, msgspec.ValidationError) as error:
        raise InputError(f"{_path().name} cannot be read; starting a new game") from error
    return notes


def write_notes(notes: Notes, over_damage: bool) -> None:
    """A file that was found damaged is set aside first. May raise OSError."""
    with data_lock():
        if over_damage:
            try:
                read_notes()
            except InputError:
                _path().rename(_path().with_name(f"advise-damaged-{os.urandom(3).hex()}.json"))
        write_atomically(_path(), json.dumps(asdict(notes)).encode() + b"\n")
