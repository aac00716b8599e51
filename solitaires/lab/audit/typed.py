"""The log that a person types: a text file in the data folder, a layout a line.

Every change rereads the file under a lock and touches one line, so two running copies lose
nothing, and a line that cannot be read keeps its bytes.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import count
from pathlib import Path

from filelock import FileLock

from solitaires.core.cards import Deck
from solitaires.core.errors import InputError
from solitaires.core.folders import data_folder, write_atomically
from solitaires.core.rows import is_remark
from solitaires.core.text import decoded, read_bytes, source_name
from solitaires.lab.audit.layouts import layout_in


@dataclass(frozen=True)
class LogLine:
    line: int  # from 0
    raw: bytes  # with its line end

    @property
    def text(self) -> str:
        return self.raw.decode(errors="replace").strip()

    @property
    def cards(self) -> Deck:
        """Empty if the line cannot be read."""
        return _reading(self.text)[0]

    @property
    def fault(self) -> str:
        return _reading(self.text)[1]


@lru_cache(maxsize=1 << 15)
def _reading(text: str) -> tuple[Deck, str]:
    try:
        return layout_in([text]), ""
    except InputError as error:
        return (), str(error)


def log_path() -> Path:
    return data_folder() / "layouts.txt"


def entries() -> list[LogLine]:
    """Every line but the blank ones and remarks."""
    found = (LogLine(line, raw) for line, raw in enumerate(_lines()))
    return [entry for entry in found if not is_remark(entry.text)]


def add(*layouts: Deck) -> None:
    with _editing() as lines:
        lines += map(_written, layouts)


def replace(entry: LogLine, cards: Deck) -> None:
    """A line that held anything but seven cards stays above the new one, as a remark."""
    kept = b"" if entry.text == " ".join(entry.cards) else b"# was: " + _ended(entry.raw)
    with _editing() as lines:
        lines[_find(entry, lines)] = kept + _written(cards)


def remove(entry: LogLine) -> None:
    with _editing() as lines:
        del lines[_find(entry, lines)]


def restore(entry: LogLine) -> None:
    """Put a removed line back."""
    with _editing() as lines:
        lines.insert(entry.line, _ended(entry.raw))


def set_aside() -> Path:
    """Keep the log under a dated name, which is returned, and start an empty one."""
    with _locked():
        stem = f"layouts-{date.today()}"
        names = (f"{stem}.txt" if n == 1 else f"{stem}-{n}.txt" for n in count(1))
        paths = map(log_path().with_name, names)
        return log_path().rename(next(path for path in paths if not path.exists()))


def _lines() -> list[bytes]:
    """In UTF-8, even if an editor has saved the log as UTF-16."""
    try:
        text = decoded(read_bytes(log_path()), "surrogateescape") if log_path().exists() else ""
    except UnicodeError as error:
        raise InputError(f"{source_name(log_path())}: damaged; save it as UTF-8") from error
    return text.encode(errors="surrogateescape").splitlines(keepends=True)


def _written(cards: Deck) -> bytes:
    return " ".join(cards).encode() + b"\n"


def _ended(raw: bytes) -> bytes:
    return raw if raw.endswith((b"\n", b"\r")) else raw + b"\n"


def _find(entry: LogLine, lines: list[bytes]) -> int:
    """Where the entry is now: another copy may have moved it."""
    places = [i for i, raw in enumerate(lines) if raw == _ended(entry.raw)]
    if not places:
        raise InputError("that layout was changed in another window; nothing was done")
    return min(places, key=lambda i: abs(i - entry.line))


@contextmanager
def _locked() -> Iterator[None]:
    try:
        data_folder().mkdir(parents=True, exist_ok=True)
        with FileLock(log_path().with_suffix(".lock"), timeout=3):
            yield
    except OSError as error:  # a lock's timeout too
        reason = error.strerror or "another program is holding it"
        raise InputError(f"{source_name(log_path())}: not saved: {reason}") from error


@contextmanager
def _editing() -> Iterator[list[bytes]]:
    with _locked():
        lines = [_ended(raw) for raw in _lines()]
        yield lines
        write_atomically(log_path().resolve(), b"".join(lines))
