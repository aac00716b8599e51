"""Users' text: reading it, and showing it safely."""

import sys
from pathlib import Path

from solitaires.core.errors import InputError

MEGABYTE = 1024 * 1024
FILE_LIMIT = 128 * MEGABYTE


def printable(text: str) -> str:
    """The text on one line, with nothing in it that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c.isspace() else "\ufffd" for c in text)


def quoted(text: str, most: int = 30) -> str:
    """A piece of bad input, short and safe enough to go into a message."""
    return f"'{printable(text[:most])}{'…' if len(text) > most else ''}'"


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


def read_bytes(path: str | Path, limit: int = FILE_LIMIT) -> bytes:
    """A file's contents, or standard input's for `-`."""
    try:
        if path == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(path).expanduser().open("rb") as file:
                data = file.read(limit + 1)
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{source_name(path)}: {reason}") from error
    if len(data) > limit:
        raise InputError(f"{source_name(path)}: larger than the limit of {limit // MEGABYTE} MB")
    return data


def read_text(path: str | Path, limit: int = FILE_LIMIT) -> str:
    """A UTF-8 file's text, or standard input's for `-`."""
    data = read_bytes(path, limit)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{source_name(path)} line {line}: not UTF-8 text; save the file as UTF-8"
        ) from error
