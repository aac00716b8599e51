"""Users' text: showing it safely, reading it from a file, and saying where it came from."""

import os
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from solitaires.core.errors import InputError

MEGABYTE = 1024 * 1024
FILE_LIMIT = 128 * MEGABYTE

# Joiners and flag tags, which emoji and some scripts need, and emoji newer than this Python.
_HARMLESS = re.compile("[\u200c\u200d\U0001f000-\U0001faff\U000e0020-\U000e007f]")


def printable(text: str) -> str:
    """The text on one line, with nothing in it that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(
        c if c.isprintable() or _HARMLESS.match(c) else " " if c.isspace() else "\ufffd"
        for c in text
    )


def quoted(text: str, most: int = 30) -> str:
    """A piece of bad input, short and safe enough to go into a message."""
    return f"'{printable(text[:most])}{'…' if len(text) > most else ''}'"


def check_text(text: str, noun: str, limit: int) -> str:
    """A seed, name or note, without the spaces round it. Refused unless it can be stored."""
    text = text.strip()
    if len(text) > limit:
        raise InputError(f"the {noun} has {len(text):,} characters; the limit is {limit:,}")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"the {noun} is not valid text") from error
    return text


def sentence(text: str) -> str:
    """The text with a capital first letter; `str.capitalize` would lower the cards in it."""
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str, plural: str = "") -> str:
    """'1 card', '1,200 cards'."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: list[str], most: int = 6) -> str:
    """'AS', 'AS and 2S', 'AS, 2S and 3 more'."""
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most:,} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def source_name(path: str | Path) -> str:
    """What messages call a file."""
    return "standard input" if path == "-" else printable(str(path))


def user_path(path: str | Path) -> Path:
    """`~` is the home folder, but `~x.json` is a file."""
    expanded = Path(os.path.expanduser(path))  # noqa: PTH111 - never raises
    # Windows makes up a home folder for any name.
    named = Path(path).parts[:1] != ("~",)
    return Path(path) if named and len(Path(path).parts) == 1 else expanded


def typed_path(text: str) -> str:
    """A path as it was typed, copied or dragged into a prompt."""
    return text.strip().strip("'\"“”‘’")


def read_bytes(path: str | Path, limit: int = FILE_LIMIT) -> bytes:
    """A file's contents, or standard input's for `-`."""
    try:
        if path == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with user_path(path).open("rb") as file:
                data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{source_name(path)}: {reason}") from error
    if len(data) > limit:
        raise InputError(f"{source_name(path)}: larger than the limit of {limit // MEGABYTE} MB")
    return data


def decoded(data: bytes, errors: str = "replace") -> str:
    """UTF-8, or UTF-16 by its byte-order mark. Other encodings agree on cards in ASCII."""
    import webencodings

    text: str = webencodings.decode(data, "utf-8", errors)[0]
    return text


@dataclass
class Source:
    name: str = ""  # a file or a flag, for messages
    column: str = ""  # where the user says that the cards are
    _choices: dict[str, list[int]] = field(default_factory=dict)

    def sheet(self, name: str) -> "Source":
        """For one sheet of a workbook."""
        return Source(f"{self.name} sheet {quoted(name)}", self.column)

    def message(self, line: int, words: str) -> str:
        """Line 0 is the whole text."""
        place = f"{self.name} line {line}".strip() if line else self.name
        return f"{place}: {words}" if place else words

    def refuse(self, line: int, fault: str) -> NoReturn:
        raise InputError(self.message(line, fault))

    def chose(self, line: int, choice: str) -> None:
        """Note a choice that the reader made, to be told to the user."""
        lines = self._choices.setdefault(choice, [])
        if line:
            lines.append(line)

    @property
    def choices(self) -> tuple[str, ...]:
        """One notice for each choice: 'log.csv: lines 1 and 3 taken for a title'."""
        return tuple(
            self.message(0, _named(lines) + choice) for choice, lines in self._choices.items()
        )


def sheet_names(sheets: Iterable[str]) -> str:
    return listed([quoted(name) for name in sheets])


def _named(lines: list[int]) -> str:
    noun = "line" if len(lines) == 1 else "lines"
    return f"{noun} {listed([str(line) for line in sorted(lines)])} " if lines else ""
