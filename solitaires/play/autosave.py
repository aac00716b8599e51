"""Keeping a running game in the library, beside other running copies of the program."""

import os
from contextlib import AbstractContextManager, suppress
from datetime import UTC
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from solitaires.core.errors import InputError
from solitaires.core.folders import data_folder, write_atomically
from solitaires.play.saves import Cover, Save, decode, encode, save_of
from solitaires.play.session import Session


def saves_folder() -> Path:
    return data_folder() / "saves"


def data_lock() -> AbstractContextManager[Any]:
    """Held while a file in the data folder is read and then rewritten. May raise OSError."""
    from filelock import FileLock

    data_folder().mkdir(parents=True, exist_ok=True)
    return FileLock(data_folder() / ".lock", timeout=2, poll_interval=0.002)


def name_start(save: Cover) -> str:
    """How the name of a game's file begins. Nothing that a user typed goes into it."""
    return f"{save.started.astimezone(UTC):%Y%m%d-%H%M%S}-{save.game}-"


def new_save_path(save: Save) -> Path:
    return saves_folder() / f"{name_start(save)}{os.urandom(3).hex()}.json"


class Autosave:
    """Writes a session to its file, or to a new one if another copy has played on there."""

    def __init__(self, session: Session, path: Path | None = None) -> None:
        self.session = session
        self.path = path
        self._known = save_of(session) if path else None

    def write(self) -> None:
        """Raises OSError if the folder is full or read-only; the old file is then intact."""
        if not self.session.moves:
            return
        with data_lock():
            found = self._catch_up()
            save = save_of(self.session)
            if found and (found.moves, found.ply) == (save.moves, save.ply):
                save = replace(save, updated=found.updated)  # it says when the game was played
            path = self.path or new_save_path(save)
            path.parent.mkdir(exist_ok=True)
            write_atomically(path, encode(save))
        self.path, self._known = path, save

    def _catch_up(self) -> Save | None:
        """Take in what others wrote on the game, and give its file's save if it is still ours."""
        if self.path is None or self._known is None:
            return None
        found = None
        with suppress(OSError, InputError):
            found = decode(self.path.read_bytes(), "")
        if found is None or play_of(found) != play_of(self._known):
            self.path = None
            return None
        session = self.session
        if found.assists and not session.assists:
            session.unaided = found.unaided
        session.assists.update(found.assists)
        session.reviewed = found.reviewed or session.reviewed
        if found.labels != self._known.labels:
            session.labels = found.labels
        return found


def play_of(save: Save) -> object:
    return save.game, save.options, save.shuffles, save.moves
