"""All that was typed of a game played elsewhere. It is one file, apart from saves and record."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

import msgspec

from solitaires.core import storage
from solitaires.core.cards import Deck
from solitaires.core.errors import InputError
from solitaires.core.options import configured, option, values_of
from solitaires.core.parts import Move
from solitaires.core.storage import data_folder
from solitaires.core.text import Source, decoded
from solitaires.games.klondike.external.game import External
from solitaires.games.klondike.external.unknown_cards import cards_seen, seeing, wanted
from solitaires.games.klondike.formats.partial import read_view
from solitaires.games.klondike.game import Klondike
from solitaires.play.background.writer import Writer
from solitaires.play.controller import Controller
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

    def following(self, controller: Controller, draft: str) -> "Notes":
        """As the game now stands at a table."""
        session = controller.session
        moves, starts = tuple(session.moves), tuple(session.starts)
        return replace(self, moves=moves, starts=starts, ply=session.ply, draft=draft)

    def session(self, source: Source | None = None) -> Session:
        """Raises `InputError` if the opening or a move does not fit the rules."""
        rules = configured(Options, "klondike", values_of(self.rules))
        game = External(rules.draw, passes=rules.passes, scoring="vegas" if rules.vegas else "none")
        if self.opening:
            view = read_view(self.opening, source or Source(), game.draw, game.limit, game.vegas)
            game = replace(game, opening=view)
        session = Session(Deal(game, "", known=True))
        for ply, move in enumerate(self.moves[: self.ply]):
            session.move(move, joined=ply not in self.starts)
        self._add_undone(session)
        return session

    def see(self, controller: Controller, cards: Deck) -> None:
        """Name the cards that have come to light. Mending an old slip loses no later move."""
        controller.act(seeing(cards))
        self._add_undone(controller.session)

    def _add_undone(self, session: Session) -> None:
        """The moves past the session's position can be redone, for as long as they are legal."""
        here = session.ply
        with suppress(InputError):
            for ply, move in enumerate(self.moves[here:], here):
                session.move(move, joined=ply not in self.starts)
        session.ply = here


def cards_wanted(controller: Controller) -> tuple[int, Deck]:
    """How many cards the position waits for, and those that were named there before an undo."""
    session, ply = controller.session, controller.session.ply
    count = wanted(session.view, session.view_at(max(ply - 1, 0)))
    return count, cards_seen("".join(session.moves[ply : ply + 1]))


def read_notes(data: bytes | None) -> Notes | None:
    """None unless these are the contents of such a file, and its game can be played."""
    try:
        notes = msgspec.convert(json.loads(decoded(data or b"")), Notes)
        notes.session()
    except (ValueError, RecursionError, msgspec.ValidationError):
        return None
    return notes


class NotesFile:
    """Keeps a game in `advise.json`, or in a new file if another copy has typed one there."""

    def __init__(self, writer: Writer, on_fork: Callable[[Path], object]) -> None:
        """`on_fork` is told the new file, on the writer's thread."""
        self._writer, self._on_fork = writer, on_fork
        self.path = data_folder() / "advise.json"
        self.damaged = False
        self.notes: Notes | None = None
        if earlier := writer.waiting(NotesFile):  # newer than the file
            self.path, self.notes = earlier[0].path, earlier[0].notes
        else:
            with suppress(InputError):
                self.notes = read_notes(storage.read(self.path))
            self.damaged = self.notes is None and os.path.lexists(self.path)
        self._stored = self.notes

    def keep(self, notes: Notes) -> None:
        self.notes = notes
        self._writer.submit(partial(self._write, notes), key=self)

    def _write(self, notes: Notes) -> None:
        with storage.locked():
            path, data = self.path, storage.read(self.path)
            if data is not None and data != _encoded(self._stored):
                found = read_notes(data)
                if found is None:
                    storage.set_aside(path, "damaged")
                elif not found.is_blank and found != self._stored:
                    path = storage.free_name(path.with_stem("advise"))
            storage.write(path, _encoded(notes))
        if path != self.path:
            self._on_fork(path)
        self.path, self._stored = path, notes


def _encoded(notes: Notes | None) -> bytes:
    return json.dumps(notes and asdict(notes)).encode() + b"\n"
