"""A class's folder: an ordinary save for each game, and the rest in `.class/`, out of their way."""

import secrets
from datetime import date
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from filelock import FileLock, Timeout

from solitaires.core import storage
from solitaires.core.errors import InputError
from solitaires.core.game import AnyGame
from solitaires.core.text import printable, read_bytes, source_name
from solitaires.play.stored.library import folder_of

CODE_LENGTH = 6
T = TypeVar("T")


class Switches(msgspec.Struct, frozen=True):
    """What a restart must keep of the class as a whole."""

    game: str  # its key
    code: Annotated[str, msgspec.Meta(pattern="^[0-9]+$")]
    port: Annotated[int, msgspec.Meta(ge=0, le=65_535)] = 0
    paused: bool = False
    closed: bool = False
    hidden: bool = False


class Entry(msgspec.Struct, frozen=True):
    """One pupil. Their files are named by the id, so that nothing they type is ever in a path."""

    id: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]+$")]
    name: str
    digest: str  # of their browser's secret; empty while another browser may take their place
    number: int = 1  # of the game that they are at


def usual_folder(game: AnyGame) -> Path:
    """The same all day for one variant, so that the same command goes on with the same class."""
    return storage.data_folder() / "classes" / f"{date.today()}-{game.name}{game.file_tag}"


class Folder:
    """One program at a time has it, so its writes need not wait for one another."""

    def __init__(self, path: Path, game: AnyGame) -> None:
        self.path, self._own = path, path / ".class"
        shelves = (folder_of("own").resolve(), folder_of("deleted").resolve())
        if path.resolve() == storage.data_folder().resolve() or path.resolve() in shelves:
            raise InputError(
                f"{source_name(path)} holds your own games; a class needs its own folder"
            )
        self._lock = FileLock(self._own / "lock")
        try:
            self._own.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(timeout=0)
        except Timeout as error:
            raise InputError(f"{source_name(path)}: this class is running already") from error
        except OSError as error:
            raise InputError(f"{source_name(path)}: {error.strerror}") from error
        code = f"{secrets.randbelow(10**CODE_LENGTH):0{CODE_LENGTH}}"
        kept = self._own / "class.json"
        self.switches = _read(kept, Switches) if kept.exists() else Switches(game.key, code)
        if self.switches.game != game.key:
            raise InputError(
                f"{source_name(path)} holds a class of {printable(self.switches.game)}; "
                "name that game and its options, or another --folder"
            )

    def close(self) -> None:
        self._lock.release()

    def switch(self, **changes: object) -> None:
        """The change holds even if it cannot be saved."""
        self.switches = msgspec.structs.replace(self.switches, **changes)
        storage.write_unlocked(self._own / "class.json", msgspec.json.encode(self.switches))

    def entries(self) -> list[Entry]:
        return [_read(path, Entry) for path in self._own.glob("pupil-*.json")]

    def write_entry(self, entry: Entry) -> None:
        storage.write_unlocked(self._entry_path(entry), msgspec.json.encode(entry))

    def remove_entry(self, entry: Entry) -> None:
        storage.move(path := self._entry_path(entry), path.with_stem(f"removed-{entry.id}"))

    def _entry_path(self, entry: Entry) -> Path:
        return self._own / f"pupil-{entry.id}.json"

    def save_path(self, entry: Entry) -> Path:
        return self.path / f"{entry.id}-{entry.number:03}.json"


def _read(path: Path, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(read_bytes(path), type=kind)
    except ValueError as error:
        raise InputError(
            f"{source_name(path)} is damaged; delete it to go on, which loses no game"
        ) from error
