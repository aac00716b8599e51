"""Keeping a running game in the library, beside other running copies of the program."""

import os
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any

from solitaires.core.errors import InputError
from solitaires.core.folders import data_folder, write_atomically
from solitaires.play.saves import Save, decode, encode, save_of
from solitaires.play.session import Session


def saves_folder() -> Path:
    return data_folder() / "saves"


def data_lock() -> AbstractContextManager[Any]:
    """Held while a file in the data folder is read and then rewritten. May raise OSError."""
    from filelock import FileLock

    data_folder().mkdir(parents=True, exist_ok=True)
    return FileLock(data_folder() / ".lock", timeout=2, poll_interval=0.002)


def new_save_path(save: Save) -> Path:
    """Nothing that a user typed goes into a file's name."""
    return saves_folder() / f"{save.updated:%Y%m%d-%H%M%S}-{save.game}-{os.urandom(3).hex()}.json"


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
            self._catch_up()
            save = save_of(self.session)
            path = self.path or new_save_path(save)
            path.parent.mkdir(exist_ok=True)
            write_atomically(path, encode(save))
        self.path, self._known = path, save

    def _catch_up(self) -> None:
        if self.path is None or self._known is None:
            return
        found = None
        with suppress(OSError, InputError):
            found = decode(self.path.read_bytes(), "")
        if found is None or _play_of(found) != _play_of(self._known):
            self.path = None
            return
        self.session.assists.update(found.assists)
        if found.labels != self._known.labels:
            self.session.labels = found.labels


def _play_of(save: Save) -> object:
    return save.game, save.options, save.shuffles, save.moves
