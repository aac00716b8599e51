"""Changing the library. Nothing here erases a file, and a refusal leaves all as it was."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from solitaires.core import storage
from solitaires.core.errors import InputError
from solitaires.core.text import check_text, source_name, user_path
from solitaires.play.results import Reviewed
from solitaires.play.session import Session
from solitaires.play.stored import saves
from solitaires.play.stored.autosave import file_name_prefix, new_save_path, store_save
from solitaires.play.stored.ledger import ledger, row_of
from solitaires.play.stored.library import OWN_SHELVES, SavedGame, Shelf, folder_of, read_entry
from solitaires.play.stored.saves import Save, SaveHeader, read_save, save_of


def rename(entry: SavedGame, name: str) -> SavedGame:
    return _relabel(entry, name=check_text(name, "name", saves.NAME_LIMIT))


def annotate(entry: SavedGame, note: str) -> SavedGame:
    return _relabel(entry, note=check_text(note, "note", saves.NOTE_LIMIT))


def star(entry: SavedGame, starred: bool) -> SavedGame:
    return _relabel(entry, starred=starred)


def _relabel(entry: SavedGame, **labels: str | bool) -> SavedGame:
    editable(entry)
    with storage.locked():
        store_save(entry.path, replace(read_save(entry.path), **labels), entry.shelf)
    return read_entry(entry.shelf, entry.id)


def editable(entry: SavedGame) -> SaveHeader:
    """The header of a game that can be named, annotated and starred."""
    _require_own(entry)
    if entry.header is None:
        raise InputError(entry.fault)
    return entry.header


def _require_own(entry: SavedGame) -> None:
    if entry.shelf == "notable":
        raise InputError("a notable game comes with the program, and cannot be changed")


def delete(entry: SavedGame) -> SavedGame:
    """The game still counts in the record."""
    _require_own(entry)
    return _move(entry, "deleted")


def restore(entry: SavedGame) -> SavedGame:
    return _move(entry, "own")


def _move(entry: SavedGame, shelf: Shelf) -> SavedGame:
    with storage.locked():
        target = storage.free_name(folder_of(shelf) / entry.path.name)
        with ledger().changing((entry.shelf, entry.id), (shelf, target.stem)):
            storage.move(entry.path, target)
    return read_entry(shelf, target.stem)


def export(source: str | Path, target: str | Path) -> Path:
    """Write a copy, into `target` if that is a folder. It replaces no other game."""
    save = read_save(source)
    path = user_path(target)
    if os.path.isdir(path):  # noqa: PTH112
        path /= Path(source).name
    if os.path.isfile(path) and path.stat().st_size:  # noqa: PTH113
        there = None
        with suppress(InputError):
            there = read_save(path)
        if there is None or (there.game, there.started) != (save.game, save.started):
            raise InputError(f"{source_name(path)} holds something else; it was left as it is")
    saves.write_save(save, path)
    return path


def import_saves(paths: Sequence[str | Path]) -> list[tuple[SavedGame, bool]]:
    """Each file's entry, and whether it is new. All are replayed before any is written."""
    verified = [_verify_save(path) for path in paths]
    with storage.locked():
        return [_add_save(save) for save in verified]


def _verify_save(path: str | Path) -> Save:
    given = read_save(path)
    session = saves.session_of(given, source_name(path))
    return replace(save_of(session), updated=given.updated, imported=True)


def _add_save(save: Save) -> tuple[SavedGame, bool]:
    for _, path, _ in _find_copies(save, "own"):
        return read_entry("own", path.stem), False
    store_save(path := new_save_path(save), save)
    return read_entry("own", path.stem), True


def _find_copies(save: Save, *shelves: Shelf) -> Iterator[tuple[Shelf, Path, Save]]:
    """The library's files that hold this very game."""
    if ledger().refresh():
        places = [row.place for row in ledger().files(row_of(("own", ""), save).deal)]
    else:
        pattern = f"{file_name_prefix(save)}*.json"
        places = [(s, path.stem) for s in shelves for path in folder_of(s).glob(pattern)]
    for shelf, save_id in (place for place in places if place[0] in shelves):
        with suppress(InputError):
            found = read_save(path := folder_of(shelf) / f"{save_id}.json")
            if found.started == save.started and found.is_same_game(save):
                yield shelf, path, found


def keep_review(session: Session, reviewed: Reviewed) -> None:
    """Store a review's totals in the game's file, if it has one."""
    save = save_of(session)
    for shelf, path, _ in _find_copies(save, *OWN_SHELVES):
        store_review(shelf, path, save, reviewed)


def store_review(shelf: Shelf, path: Path, save: Save, reviewed: Reviewed) -> None:
    """Unless the file has gone, or no longer holds the game of `save`."""
    with storage.locked(), suppress(OSError):
        before = path.stat()
        if (found := read_save(path)).is_same_game(save) and found.reviewed != reviewed:
            store_save(path, replace(found, reviewed=reviewed), shelf)
            # The menu finds the game last played by the files' times.
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def mark_spoiled(session: Session) -> None:
    """A look at the hidden cards is help, if the game can still be played."""
    save = save_of(session)
    if any(_find_copies(save, *OWN_SHELVES)):
        with storage.locked():
            for shelf, path, found in _find_copies(save, *OWN_SHELVES):
                store_save(path, saves.mark_helped(found, "spoiler"), shelf)
