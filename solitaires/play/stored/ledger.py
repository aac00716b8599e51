"""An index of the saves, for what a table asks of them all: the balance, the daily deals, and
whether its cards have been played before.

The ledger has a short row for each save. It is read once, and told of each write after that. A long
one is cached in a file, which can always be rebuilt from the saves.
"""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date, timedelta
from functools import cache
from hashlib import blake2b
from pathlib import Path
from threading import Lock, Thread
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from solitaires.core import storage
from solitaires.core.errors import InputError
from solitaires.core.game import AnyGame
from solitaires.core.storage import data_folder
from solitaires.play.deals import day_of
from solitaires.play.results import Result, Run
from solitaires.play.session import Session
from solitaires.play.stored import library
from solitaires.play.stored.library import FEW, OWN_SHELVES, SavedGame, Shelf, read_entry
from solitaires.play.stored.saves import SaveHeader, game_of

Place = tuple[Shelf, str]  # a file's shelf and id
Stamp = tuple[int, int]  # when a file last changed, and its size

_INDEX = "index-1.msgpack"  # to be numbered anew whenever a row changes its meaning
_SOON_AFTER = 0.001  # seconds


class Row(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """One save, as the index holds it."""

    place: Place
    deal: bytes
    started: float  # with the deal, it tells one game from another
    order: float
    fork: tuple[bool, bool, float]  # of the files into which a game has forked, the least counts
    own: bool  # neither imported nor shared with other people
    key: str  # the variant's
    money: int | None  # what it adds to the balance, if it is its deal's first game
    closed: bool  # whether that money can change no more
    ended: bool
    won: bool
    daily: tuple[str, date] | None  # the game's name, and the day whose deal it is
    on_its_day: bool


_Known = tuple[Stamp, Row | None]  # a damaged file has no row
_Index = list[tuple[Stamp, Row]]


def deal_hash(game: str, run: Run | None, deck: str) -> bytes:
    """A run's deals are all new, even where a tiny deck brings the same cards again."""
    return blake2b(f"{game} {run.seed if run else deck}".encode(), digest_size=12).digest()


@cache
def _key_of(game: AnyGame) -> str:
    return game.key


def row_of(place: Place, header: SaveHeader) -> Row:
    started, day = header.started.timestamp(), day_of(header.seed)
    updated = header.updated.timestamp()
    ended = (header.unaided or header.result).status != "playing"
    return Row(
        place,
        deal_hash(header.game, header.run, header.shuffles.get("0", "")),
        started,
        started if header.order is None else header.order,
        ("explored" in header.assists, not ended, updated if ended else -updated),
        own=not (header.imported or header.summary.shared),
        key=_key_of(game_of(header)),
        money=header.stake.dollars if header.stake and "known-deal" not in header.assists else None,
        closed=bool(header.stake and header.stake.closed),
        ended=ended,
        won=header.result.status == "won",
        daily=(header.game, day) if day else None,
        on_its_day=day is not None and header.day == day,
    )


def games_among(files: Iterable[Row]) -> list[Row]:
    """The player's own games on one deal, each once, in the order played."""
    games = {row.started: row for row in sorted(files, key=lambda row: row.fork)[::-1] if row.own}
    return sorted(games.values(), key=lambda row: row.order)


def unaided_result(header: SaveHeader, later: Sequence[Row]) -> Result | None:
    """The result at which a game counts as the player's own. `later` games had the same cards."""
    result = header.unaided or (None if header.assists else header.result)
    if result and result.is_sure_win and header.result.status == "won":
        result = header.result
    # A save from before version 3 does not say that it went on after a later game had begun.
    if result and header.order is None and later and later[0].started < header.updated.timestamp():
        result = replace(result, score=None, seconds=None, moves=None)
        if result.status == "won":
            return replace(result, status="playing", chance=result.expected, rarest=None)
    return result


class Balance(NamedTuple):
    """A variant's running total, and whether the game at the table can still change it."""

    dollars: int
    state: Literal["open", "frozen", "practice"]


class Ledger:
    """It may be asked from any thread, and never makes one wait for a long library."""

    def __init__(self, folder: Path) -> None:
        self.is_read = False
        self.balances: Counter[str] = Counter()  # by variant
        self._index = folder / _INDEX
        self._folders = {shelf: library.folder_of(shelf) for shelf in OWN_SHELVES}
        self._known: dict[Place, _Known] = {}
        self._deals: dict[bytes, tuple[Row, ...]] = {}
        self._latest = 0.0  # the highest `order` so far
        self._as_of: object = None  # the folders' stamps, which show another copy's writes
        self._waiting: list[Callable[[], object]] = []  # for the thread that is reading
        self._lock = Lock()  # never held while a save is read or written

    def files(self, deal: bytes) -> tuple[Row, ...]:
        return self._deals.get(deal, ())

    def dailies(self, game: str) -> list[Row]:
        deals = [files for files in list(self._deals.values()) if any(r.daily for r in files)]
        rows = (row for files in deals for row in games_among(files))
        return sorted((r for r in rows if r.daily and r.daily[0] == game), key=lambda r: r.order)

    def next_order(self, started: float) -> float:
        """After every game so far, whatever the clock says."""
        return max(started, self._latest + _SOON_AFTER)

    def balance(self, session: Session) -> Balance | None:
        """The variant's balance, with this game as it stands at the table."""
        if not (self.is_read and (stake := session.stake)):
            return None
        deck = " ".join(session.dealer.results["0"])
        with self._lock:
            games = games_among(self.files(deal_hash(session.game.name, session.run, deck)))
            total = self.balances[session.game.key]
        first = games[0] if games else None
        if not session.is_staked or (first and first.started != session.started.timestamp()):
            return Balance(total, "practice")
        is_closed = first and (first.closed or len(games) > 1)
        if not is_closed:
            total += stake.dollars - ((first and first.money) or 0)
        is_frozen = (is_closed or stake.closed) and not session.is_over
        return Balance(total, "frozen" if is_frozen else "open")

    # Keeping up with the files

    def refresh(self, then: Callable[[], object] = lambda: None) -> bool:
        """Says whether it has been read. A long library is read in a thread, which calls `then`."""
        if len(self._known) <= FEW and library.is_short():
            self._read()
        else:
            with self._lock:
                if not self._waiting and self._as_of != (stamps := self._stamps()):
                    self._as_of = stamps
                    Thread(target=self._read_long, daemon=True).start()
                    self._waiting.append(lambda: None)
                if self._waiting:
                    self._waiting.append(then)
                    return self.is_read
        then()
        return True

    @contextmanager
    def changing(self, *places: Place) -> Iterator[None]:
        """Around a write to these files, with the data folder locked."""
        was_current = self._as_of == self._stamps()
        try:
            yield
        finally:
            for place in places:
                self._look_at(place, has_changed=True)
            if was_current:
                self._as_of = self._stamps()

    def _stamps(self) -> list[Stamp | None]:
        return [_stamp(str(folder)) for folder in self._folders.values()]

    def _read_long(self) -> None:
        if not self.is_read:
            with suppress(OSError, msgspec.DecodeError):
                for stamp, row in msgspec.msgpack.decode(self._index.read_bytes(), type=_Index):
                    self._enter(row.place, stamp, row, None)
        news = self._read()
        with self._lock:
            waiting, self._waiting = self._waiting, []
        for then in waiting:
            then()
        if news >= FEW:
            rows = [known for known in list(self._known.values()) if known[1]]
            with suppress(InputError):
                storage.write(self._index, msgspec.msgpack.encode(rows))

    def _read(self) -> int:
        """Gives the number of files that had changed."""
        folders = self._folders.items()
        listed = ((shelf, name) for shelf, folder in folders for name in library.ids_in(folder))
        news = sum(map(self._look_at, {*list(self._known), *listed}))
        self.is_read = True
        return news

    def _look_at(self, place: Place, has_changed: bool = False) -> bool:
        folder, known = str(self._folders[place[0]]), self._known.get(place)
        stamp = _stamp(f"{folder}{os.sep}{place[1]}.json")
        if stamp == (known and known[0]) and not has_changed:
            return False
        header = read_entry(*place, folder).header if stamp else None
        is_entered = self._enter(place, stamp, row_of(place, header) if header else None, known)
        return is_entered or self._look_at(place, has_changed)

    def _enter(
        self, place: Place, stamp: Stamp | None, row: Row | None, old: _Known | None
    ) -> bool:
        """In place of `old`, unless another thread has replaced that meanwhile."""
        with self._lock:
            if self._known.get(place) is not old:
                return False
            if gone := self._known.pop(place, (None, None))[1]:
                self._set_files(gone.deal, [r for r in self.files(gone.deal) if r is not gone])
            if stamp:
                self._known[place] = stamp, row
            if row:
                self._set_files(row.deal, [*self.files(row.deal), row])
                self._latest = max(self._latest, row.order if row.own else 0)
        return True

    def _set_files(self, deal: bytes, files: list[Row]) -> None:
        for sign, rows in ((-1, self.files(deal)), (1, files)):
            if any(row.money for row in rows):
                for first in games_among(rows)[:1]:
                    self.balances[first.key] += sign * (first.money or 0)
        self._deals[deal] = tuple(files)


def _stamp(path: str) -> Stamp | None:
    try:
        found = os.stat(path)  # noqa: PTH116 - much quicker
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size


_ledger_of = cache(Ledger)


def ledger() -> Ledger:
    return _ledger_of(data_folder())


# Daily deals

DAY = timedelta(days=1)


def today() -> date:
    return date.today()


class DailyResults:
    """One game's daily deals, whatever their options. It is empty until the ledger is read."""

    def __init__(self, game: AnyGame) -> None:
        self.tries: dict[date, list[Row]] = defaultdict(list)  # in the order begun
        for row in ledger().dailies(game.name) if ledger().refresh() else ():
            if row.daily:
                self.tries[row.daily[1]].append(row)

    def is_won(self, day: date) -> bool:
        return any(row.won for row in self.tries.get(day, ()))

    def streak(self, day: date) -> int:
        """Days in a row, up to this one, whose deal was begun on the day, won or not."""
        length = 0
        while any(row.on_its_day for row in self.tries.get(day, ())):
            length, day = length + 1, day - DAY
        return length

    @property
    def present_streak(self) -> int:
        """It may end yesterday, today or, after a change of time zone, tomorrow."""
        return next(filter(None, (self.streak(today() + days * DAY) for days in (1, 0, -1))), 0)

    def unfinished(self, day: date, game: AnyGame) -> SavedGame | None:
        """The day's latest game with these options, if it can go on."""
        same = [row for row in self.tries.get(day, ()) if row.key == game.key]
        latest = read_entry(*same[-1].place) if same and not same[-1].won else None
        return latest if latest and (latest.shelf, latest.state) == ("own", "unfinished") else None
