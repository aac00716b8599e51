"""The program's folders, and the one way in which anything that a user made reaches a file.

A change is worked out from what the file holds at that moment, so running copies lose nothing of
each other's. It takes the file's place whole, or raises `NotSaved` and leaves the file as it was.
The screens' `Writer` tries a failed change again, until the program ends.
"""

import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from solitaires.core.errors import InputError
from solitaires.core.text import read_bytes, source_name, user_path

if TYPE_CHECKING:
    from filelock import BaseFileLock

_LOCK_WAIT = 2.0  # seconds
# Windows cannot move or replace a file that anybody, such as a virus scanner, is reading.
_PATIENCE = 1.0 if sys.platform == "win32" else 0.0  # seconds
_locks: dict[Path, "BaseFileLock"] = {}  # one object each, so that a thread may nest them


def data_folder() -> Path:
    """Saves, settings and the layout log. Whoever writes there makes it."""
    home = os.environ.get("SOLITAIRES_HOME")
    return user_path(home) if home else platformdirs.user_data_path("solitaires", False)


def compile_cache() -> Path:
    """Compiled kernels. Safe to delete."""
    cache = os.environ.get("SOLITAIRES_CACHE")
    root = user_path(cache) if cache else platformdirs.user_cache_path("solitaires", False)
    return root / "kernels"


class NotSaved(InputError):
    """The disk is full, read-only or busy. The same change may work later."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(path, reason)
        self.path, self.reason = path, reason

    def __str__(self) -> str:
        return f"{source_name(self.path)}: not saved: {self.reason}"


def read(path: Path) -> bytes | None:
    """None if there is no such file. Raises `InputError` if there is, and it cannot be read."""
    return read_bytes(path) if os.path.exists(path) else None  # noqa: PTH110 - never raises


def update(path: Path, change: Callable[[bytes | None], bytes | None]) -> None:
    """Store what `change` makes of the file's contents, which are None if there is no file.

    To leave the file alone, `change` gives None, or refuses with `InputError`.
    """
    with _writing(path):
        found = read(path)
        if (wanted := change(found)) not in (None, found):
            write(path, wanted or b"")


def write(path: Path, data: bytes, replace: bool = True) -> None:
    """For a new file, or one that the user named. A link is followed, and a file keeps its mode.

    A reader, a crash or a power cut finds the old contents or the new.
    """
    with _writing(path):
        if not replace and os.path.lexists(path):
            raise InputError(f"{source_name(path)} is there already; it was left as it is")
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():  # a device or a pipe must stay one
            target.write_bytes(data)
        else:
            _replace(target, data, keep_mode=target.exists())


def write_unlocked(path: Path, data: bytes) -> None:
    """`write`, for plain files in a folder that one copy has to itself, from any thread."""
    with _failing_as(path):
        _replace(path, data)


def _replace(target: Path, data: bytes, keep_mode: bool = False) -> None:
    draft = target.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if keep_mode:
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _rename(draft, target)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def move(path: Path, target: Path) -> Path:
    """Gives where the file went: to `target` or, if that is taken, to a numbered name beside it."""
    with _writing(target):
        target = free_name(target)
        _rename(path, target)
    return target


def set_aside(path: Path, why: str = "") -> Path:
    """Keep a file under a dated name, which is returned, so that its own starts afresh."""
    return move(path, path.with_stem("-".join(filter(None, [path.stem, why, str(date.today())]))))


def free_name(path: Path) -> Path:
    """The path or, if it is taken, the first of `name-2`, `name-3`, … that is not."""
    paths = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


@contextmanager
def locked() -> Iterator[None]:
    """Keeps other copies out of the data folder, for a step that spans files. It may be nested."""
    from filelock import FileLock

    folder = data_folder()
    with _failing_as(folder):
        folder.mkdir(parents=True, exist_ok=True)
        lock = _locks.get(folder) or _locks.setdefault(folder, FileLock(folder / ".lock"))
        with lock.acquire(_LOCK_WAIT, poll_interval=0.002):
            yield


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    """Turns system errors into `NotSaved`. In the data folder, also locks and makes folders."""
    if path.is_relative_to(data_folder()):
        with locked(), _failing_as(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            yield
    else:
        with _failing_as(path):
            yield


@contextmanager
def _failing_as(path: Path) -> Iterator[None]:
    try:
        yield
    except TimeoutError as error:
        raise NotSaved(path, "another copy holds the data folder") from error
    except OSError as error:
        raise NotSaved(path, error.strerror or str(error)) from error


def _rename(path: Path, target: Path) -> None:
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            path.replace(target)
            return
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.005)
