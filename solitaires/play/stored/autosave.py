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
from solitaires.play.stored.saves import Save, SaveHeader, decode, encode, helped, save_of


def name_start(save: SaveHeader) -> str:
    """How the name of a game's file begins. Nothing that a user typed goes into it."""
    return f"{save.started.astimezone(UTC):%Y%m%d-%H%M%S}-{save.game}-"


def new_save_path(save: Save) -> Path:
    return saves_folder() / f"{name_start(save)}{os.urandom(3).hex()}.json"


def shelve(path: Path, save: Save, shelf: Shelf = "own") -> None:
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
        self._given = self._written = save_of(opened) if opened and path else None
        self._is_resumed = self._given is not None

    def keep(self, session: Session) -> None:
        """Returns at once; the writer does the rest. A stake is paid at the deal, moves or none."""
        if session.moves or session.is_staked:
            self.latest = session.copy()
            self.writer.submit(partial(self.write, self.latest), key=self)

    def keep_time(self, seconds: float) -> None:
        """The time alone, which is not worth a new file if another copy has played on."""
        if self.latest:
            self.latest.stopwatch = Stopwatch(seconds)
        self.writer.submit(partial(self._write_time, seconds), key=(self, "time"))

    def _write_time(self, seconds: float) -> None:
        with storage.locked():
            found = self._still_ours()
            if found and self.path and seconds > (found.seconds or 0):
                shelve(self.path, replace(found, seconds=round(seconds, 3)))

    def write(self, session: Session) -> None:
        """Raises `NotSaved` if the folder is full or read-only; the old file is then intact."""
        given = save_of(session)
        with storage.locked():
            knows_all = ledger().refresh()
            found = self._still_ours()
            path = self.path if found and self.path else new_save_path(given)
            save = given
            if self._given and (last := found or self._written):
                last = self._among_others(last, (last.moves, last.ply) != (given.moves, given.ply))
                save = _merged(given, self._given, last)
            if save.order is None and knows_all:
                save = replace(save, order=ledger().next_order(save.started.timestamp()))
            shelve(path, save)
        self.path, self._given, self._written = path, given, save

    def _among_others(self, last: Save, plays_on: bool) -> Save:
        """A game that goes on after its cards were seen in another counts as it stood."""
        ours = row_of(("own", self.path.stem if self.path else ""), last)
        files = [row for row in ledger().files(ours.deal) if row.place != ours.place]
        later = [
            r for r in games_among(files) if r.order > ours.order and r.started != ours.started
        ]
        if last.order is None and self._is_resumed:
            if (unaided := unaided_result(last, later)) != unaided_result(last, ()):
                last = replace(last, unaided=unaided, assists=sorted({*last.assists, "explored"}))
            last = replace(last, order=ours.order)
        has_ended = any(row.own and row.ended and row.started == ours.started for row in files)
        return helped(last, "explored") if plays_on and (later or has_ended) else last

    def _still_ours(self) -> Save | None:
        """The file's save, unless it is gone, damaged or of other moves."""
        if self.path and self._written:
            with suppress(OSError, InputError):
                found = decode(self.path.read_bytes(), "")
                return found if play_of(found) == play_of(self._written) else None
        return None


def _merged(ours: Save, before: Save, found: Save) -> Save:
    """Our save, with whatever others wrote on the game that we have not changed since."""
    kept = {
        name: getattr(found, name)
        for name in ("name", "note", "starred", "reviewed")
        if getattr(ours, name) == getattr(before, name)
    }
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


def play_of(save: Save) -> object:
    """Not the options, since a later release may know more of them."""
    return save.game, save.shuffles, save.moves
