"""Keeping a running game in the library, beside other running copies of the program."""

import os
from contextlib import suppress
from datetime import UTC
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from solitaires.core import storage
from solitaires.core.errors import InputError
from solitaires.play.background.writer import Writer
from solitaires.play.session import Session
from solitaires.play.stopwatch import Stopwatch
from solitaires.play.stored.ledger import games_among, ledger, row_of, unaided_result
from solitaires.play.stored.library import Shelf, saves_folder
from solitaires.play.stored.saves import Save, SaveHeader, decode, encode, mark_helped, save_of


def file_name_prefix(save: SaveHeader) -> str:
    """How the name of a game's file begins. Nothing that a user typed goes into it."""
    return f"{save.started.astimezone(UTC):%Y%m%d-%H%M%S}-{save.game}-"


def new_save_path(save: Save) -> Path:
    return saves_folder() / f"{file_name_prefix(save)}{os.urandom(3).hex()}.json"


def store_save(path: Path, save: Save, shelf: Shelf = "own") -> None:
    with storage.locked(), ledger().changing((shelf, path.stem)):
        storage.write(path, encode(save))


class Autosave:
    """Writes a game to its file, or to a new one if another copy has played on there."""

    def __init__(
        self, writer: Writer, path: Path | None = None, opened: Session | None = None
    ) -> None:
        """`opened` is the game as it was read from `path`."""
        self.writer, self.path = writer, path
        self.latest: Session | None = None  # the game as it was last handed to the writer
        # The last save as this game made it, and as it was written with other copies' edits.
        self._given = self._written = save_of(opened) if opened and path else None
        self._is_resumed = self._given is not None

    def keep(self, session: Session) -> None:
        """Hand the game to the writer. One for money is saved even before its first move."""
        if session.moves or session.is_staked:
            self.latest = session.copy()
            self.writer.submit(partial(self.write, self.latest), key=self)

    def keep_time(self, seconds: float) -> None:
        """Save the time alone. That never starts a new file, even if another copy has played on."""
        if self.latest:
            self.latest.stopwatch = Stopwatch(seconds)
        self.writer.submit(partial(self._write_time, seconds), key=(self, "time"))

    def _write_time(self, seconds: float) -> None:
        with storage.locked():
            found = self._read_if_ours()
            if found and self.path and seconds > (found.seconds or 0):
                store_save(self.path, replace(found, seconds=round(seconds, 3)))

    def write(self, session: Session) -> None:
        """Raises `NotSaved` if the folder is full or read-only; the old file is then intact."""
        given = save_of(session)
        with storage.locked():
            is_ledger_read = ledger().refresh()
            found = self._read_if_ours()
            path = self.path if found and self.path else new_save_path(given)
            save = given
            if self._given and (last := found or self._written):
                plays_on = (last.moves, last.ply) != (given.moves, given.ply)
                save = _merge_saves(given, self._given, self._note_other_tries(last, plays_on))
            if save.order is None and is_ledger_read:
                save = replace(save, order=ledger().next_order(save.started.timestamp()))
            store_save(path, save)
        self.path, self._given, self._written = path, given, save

    def _note_other_tries(self, last: Save, plays_on: bool) -> Save:
        """Mark the save as helped if it goes on after its cards were seen in another game."""
        ours = row_of(("own", self.path.stem if self.path else ""), last)
        files = [row for row in ledger().files(ours.deal) if row.place != ours.place]
        others = (row for row in games_among(files) if row.started != ours.started)
        later = [row for row in others if row.order > ours.order]
        if last.order is None and self._is_resumed:  # a save from before version 3
            if (unaided := unaided_result(last, later)) != unaided_result(last, ()):
                last = replace(last, unaided=unaided, assists=sorted({*last.assists, "explored"}))
            last = replace(last, order=ours.order)
        has_ended = any(row.own and row.ended and row.started == ours.started for row in files)
        return mark_helped(last, "explored") if plays_on and (later or has_ended) else last

    def _read_if_ours(self) -> Save | None:
        """The file's save, unless it is gone, damaged or of other moves."""
        if self.path and self._written:
            with suppress(OSError, InputError):
                found = decode(self.path.read_bytes(), "")
                return found if found.is_same_game(self._written) else None
        return None


def _merge_saves(ours: Save, before: Save, found: Save) -> Save:
    """Our save, with whatever others wrote on the game that we have not changed since."""
    kept = {
        name: getattr(found, name)
        for name in ("name", "note", "starred")
        if getattr(ours, name) == getattr(before, name)
    }
    if found.is_same_game(ours) and ours.reviewed == before.reviewed:
        kept["reviewed"] = found.reviewed
    if (found.shuffles, found.moves, found.ply) == (ours.shuffles, ours.moves, ours.ply):
        kept["updated"] = found.updated  # it says when the game was played
    kept |= {"order": found.order, "assists": sorted({*ours.assists, *found.assists})}
    if found.unaided and found.unaided != before.unaided:
        kept["unaided"] = found.unaided
    elif found.assists and not found.unaided:
        kept["unaided"] = None
    if found.result.status == "won" != before.result.status:
        kept["result"] = found.result
    if found.stake and found.stake.closed:
        kept["stake"] = found.stake
    if ours.seconds is not None:
        kept["seconds"] = max(ours.seconds, found.seconds or 0)
    return replace(ours, **kept)
