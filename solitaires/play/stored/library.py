"""The saved games: the player's own, and the notable ones that come with the program."""

import gc
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from io import FileIO
from itertools import islice
from pathlib import Path
from typing import Literal

import msgspec

from solitaires.core.errors import InputError
from solitaires.core.storage import data_folder
from solitaires.core.text import listed, printable, quoted, read_bytes
from solitaires.games import GAMES
from solitaires.play.stored.saves import SAVE_LIMIT, Save, SaveHeader, decode_as, game_of, read_save

Shelf = Literal["own", "notable", "deleted"]
State = Literal["unfinished", "won", "lost", "done", "damaged"]

OWN_SHELVES: tuple[Shelf, ...] = ("own", "deleted")
FEW = 500  # saves, which are read in a few hundredths of a second
_USUAL_SIZE = 100_000  # bytes
_LAST_STARTED = 200  # few enough to look through before the menu's first frame
_OWN_NAME = re.compile(r"\d{8}-\d{6}-.*-([0-9a-f]{6})")


def saves_folder() -> Path:
    return data_folder() / "saves"


def notable_folder() -> Path:
    """Inside the package when installed; beside it in a checkout."""
    package = Path(__file__).parents[2]
    return package / "notable" if (package / "notable").is_dir() else package.parent / "saves"


def folder_of(shelf: Shelf) -> Path:
    if shelf == "notable":
        return notable_folder()
    return saves_folder() if shelf == "own" else data_folder() / "deleted"


class SavedGame(msgspec.Struct, frozen=True, dict=True):
    """A file in a shelf's folder. One that cannot be read has a fault instead of a header."""

    shelf: Shelf
    id: str
    header: SaveHeader | None
    fault: str = ""

    @property
    def path(self) -> Path:
        return folder_of(self.shelf) / f"{self.id}.json"

    @property
    def short_id(self) -> str:
        return _short(self.id)

    @property
    def state(self) -> State:
        if self.header is None:
            return "damaged"
        status = self.header.summary.status
        return "unfinished" if status == "playing" else status

    @property
    def starred(self) -> bool:
        return bool(self.header and self.header.starred)

    @property
    def game(self) -> str:
        return game_of(self.header).full_title if self.header else ""

    @property
    def tags(self) -> list[str]:
        if self.header is None:
            return []
        return [*(["imported"] if self.header.imported else []), *self.header.assists]

    @property
    def needs_review(self) -> bool:
        """Whether the record lacks its accuracy. A game that was left has one too."""
        header = self.header
        if not header or header.imported or header.summary.shared or not header.ply:
            return False
        return bool(game_of(header).adviser) and not (header.reviewed and header.reviewed.decisions)

    @cached_property
    def _words(self) -> str:
        words = [self.id, self.state, self.shelf, self.game, *self.tags]
        if self.starred:
            words.append("starred")
        if header := self.header:
            day = f"{header.updated.astimezone():%F}"
            words += [header.name, header.note, header.seed or "", day]
        return "\n".join(words).casefold()

    def matches(self, wanted: str) -> bool:
        """Whether each word of `wanted` is somewhere in what a list says of it."""
        return all(word in self._words for word in wanted.casefold().split())


def _short(save_id: str) -> str:
    found = _OWN_NAME.fullmatch(save_id)
    return found[1] if found else save_id


def ids_in(folder: Path) -> Iterator[str]:
    with suppress(OSError), os.scandir(folder) as files:
        yield from (file.name[:-5] for file in files if file.name.endswith(".json"))


def is_short() -> bool:
    """Whether the library is small enough to read between a key and its frame."""
    ids = (save_id for shelf in OWN_SHELVES for save_id in ids_in(folder_of(shelf)))
    return next(islice(ids, FEW, None), None) is None


def read_entry(shelf: Shelf, save_id: str, folder: str = "") -> SavedGame:
    name = printable(f"{save_id}.json")
    path = f"{folder or folder_of(shelf)}{os.sep}{save_id}.json"
    try:
        header = decode_as(SaveHeader, save_bytes(path), name)
    except InputError as error:
        return SavedGame(shelf, save_id, None, str(error))
    try:
        game_of(header)
    except InputError as error:
        return SavedGame(shelf, save_id, None, f"{name}: {error}")
    return SavedGame(shelf, save_id, header)


def save_bytes(path: str) -> bytes:
    """Most saves come in one small read; `read_bytes` would make room for the largest."""
    if path != "-":  # which is standard input
        with suppress(OSError), FileIO(path) as file:
            if len(data := file.read(_USUAL_SIZE)) < _USUAL_SIZE:
                return data
    return read_bytes(path, SAVE_LIMIT)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause the garbage collector, which thousands of new objects would keep setting off."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()


@collector_paused()
def read_shelf(shelf: Shelf) -> list[SavedGame]:
    folder = str(folder_of(shelf))
    return [read_entry(shelf, save_id, folder) for save_id in ids_in(folder_of(shelf))]


def in_order(entries: list[SavedGame]) -> list[SavedGame]:
    """The player's own games, those worth coming back to first; then the examples."""
    return sorted(entries, key=_place)


def _place(entry: SavedGame) -> tuple[int, float, str]:
    if entry.header is None:
        return 4, 0, entry.id
    if entry.shelf == "notable":
        return 6, 0, entry.id
    state = entry.state
    group = 0 if state == "unfinished" else 1 if entry.starred else 2 if state == "won" else 5
    return group, -entry.header.updated.timestamp(), entry.id


def find_entry(name: str, *shelves: Shelf) -> SavedGame | None:
    """The game with this id, this end of an id, or this name."""
    ids = [(shelf, save_id) for shelf in shelves for save_id in ids_in(folder_of(shelf))]
    found = [read_entry(*key) for key in ids if name == key[1]][:1] or [
        read_entry(*key) for key in ids if name.lower() == _short(key[1])
    ]
    if not found and name and not _is_path(name):
        entries = (entry for shelf in shelves for entry in read_shelf(shelf))
        found = [e for e in entries if e.header and e.header.name.casefold() == name.casefold()]
    if len(found) > 1:
        choices = listed([printable(entry.id) for entry in found], 3)
        raise InputError(f"{quoted(name, 80)} could be {choices}; give the whole id")
    return found[0] if found else None


def _is_path(name: str) -> bool:
    return name.endswith(".json") or os.path.exists(os.path.expanduser(name))  # noqa: PTH110, PTH111 - never raises


def find_save(name: str) -> str | Path:
    """The file that SAVE means: a path, `-`, or the id or name of a saved or notable game."""
    if name != "-" and (entry := find_entry(name, "notable", "own")):
        return entry.path
    if name == "-" or _is_path(name):
        return name
    raise InputError(
        f"{quoted(name, 80)} is no file and no saved game; `solitaires saves` lists them"
    )


def _recent(among: int | None) -> Iterator[tuple[Path, Save]]:
    """The last written first, perhaps only from `among` the last started."""
    folder = saves_folder()
    paths = [folder / f"{save_id}.json" for save_id in sorted(ids_in(folder), reverse=True)[:among]]
    for path in sorted(paths, key=_changed, reverse=True):
        with suppress(InputError):
            yield path, read_save(path)


def latest_unfinished(among: int | None = None) -> tuple[Path, Save] | None:
    """The game that the menu offers to resume."""
    open_games = ((path, save) for path, save in _recent(among) if save.summary.status == "playing")
    return next(open_games, None)


def last_game() -> str | None:
    """The name of the game last played."""
    names = (save.game for _, save in _recent(_LAST_STARTED) if not save.imported)
    return next((name for name in names if name in GAMES), None)


def _changed(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0
