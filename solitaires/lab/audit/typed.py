"""The log that a person types: a text file in the data folder, a layout a line.

Every change rereads the file under a lock and touches one line, so two running copies lose
nothing, and a line that cannot be read keeps its bytes.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from solitaires.core import storage
from solitaires.core.cards import Deck
from solitaires.core.errors import InputError
from solitaires.core.rows import is_remark
from solitaires.core.storage import data_folder
from solitaires.core.text import decoded, source_name
from solitaires.lab.audit.layouts import Layouts, layout_in, packed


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
    found = (LogLine(line, raw) for line, raw in enumerate(_lines(storage.read(log_path()))))
    return [entry for entry in found if not is_remark(entry.text)]


def layouts_of(log: Sequence[LogLine]) -> Layouts:
    """What is judged, on screen and by the command: the lines that can be read."""
    return b"".join(packed(entry.cards) for entry in log)


def add(*layouts: Deck) -> None:
    _edit(lambda lines: lines.extend(map(_written, layouts)))


def replace(entry: LogLine, cards: Deck) -> None:
    """A line that held anything but seven cards stays above the new one, as a remark."""
    kept = b"" if entry.text == " ".join(entry.cards) else b"# was: " + _ended(entry.raw)

    def put(lines: list[bytes]) -> None:
        lines[_find(entry, lines)] = kept + _written(cards)

    _edit(put)


def remove(entry: LogLine) -> None:
    _edit(lambda lines: lines.pop(_find(entry, lines)))


def restore(entry: LogLine) -> None:
    """Put a removed line back."""
    _edit(lambda lines: lines.insert(entry.line, _ended(entry.raw)))


def set_aside() -> Path:
    """Keep the log under a dated name, which is returned, and start an empty one."""
    return storage.set_aside(log_path())


def _edit(edit: Callable[[list[bytes]], object]) -> None:
    def change(found: bytes | None) -> bytes:
        lines = [_ended(raw) for raw in _lines(found)]
        edit(lines)
        return b"".join(lines)

    storage.update(log_path(), change)


def _lines(data: bytes | None) -> list[bytes]:
    """In UTF-8, even if an editor has saved the log as UTF-16."""
    try:
        text = decoded(data or b"", "surrogateescape")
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
