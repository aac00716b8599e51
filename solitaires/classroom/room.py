"""The pupils and their games. Everything runs on one event loop, and only writes leave it.

Nothing is shown before it is on the disk: a pupil's lock is held from a move until it is saved.
"""

import asyncio
import secrets
import unicodedata
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from solitaires.classroom.folder import Entry, Folder
from solitaires.classroom.tally import LiveTally, Results
from solitaires.core import storage
from solitaires.core.errors import InputError
from solitaires.core.game import AnyGame
from solitaires.core.text import check_text, listed, printable, quoted
from solitaires.play.background.worker import Worker
from solitaires.play.controller import Controller
from solitaires.play.deals import Deal
from solitaires.play.session import Labels, Session
from solitaires.play.stored.saves import encode, load, save_of
from solitaires.present.games.felts import FELTS
from solitaires.present.pupil import Table, table_of
from solitaires.present.table import Presenter

PUPIL_LIMIT = 200
NAME_LIMIT = 24  # characters
GAME_LIMIT = 500  # for each pupil
CARD_LIMIT = 260  # in the deck; beyond it, one pupil's move would keep the others waiting
_WRITERS = 32  # threads, so that one slow flush of the disk holds up nobody else

Action = Literal["next", "finish"]


class Refusal(InputError):
    """Fit to show to a pupil, with its HTTP status."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Page(Struct, frozen=True):
    """All that a pupil's browser is ever sent."""

    name: str
    turn: str  # names the position. A move must quote it, so one that is sent twice is made once
    table: Table
    record: str
    results: Results | None  # the class's, between two games
    paused: bool
    busy: bool  # a slow figure is still to come


class Pupil:
    def __init__(self, entry: Entry, controller: Controller) -> None:
        self.entry, self.controller = entry, controller
        controller.session.is_brief = True
        self.lock = asyncio.Lock()
        self.analysed = ""  # the turn whose slow figures were last asked for

    @property
    def turn(self) -> str:
        return f"{self.entry.number}.{self.controller.last_ply}"

    @property
    def is_playing(self) -> bool:
        return bool(self.controller.obvious_move())


class Classroom:
    def __init__(self, game: AnyGame, path: Path) -> None:
        if game.name not in FELTS:
            raise InputError(f"{game.title} has choices; a class can play {listed(list(FELTS))}")
        if (cards := len(game.pack.cards)) > CARD_LIMIT:
            raise InputError(f"that deck has {cards:,} cards; the limit in a class is {CARD_LIMIT}")
        self.game, self.folder = game, Folder(path, game)
        self.trouble = ""  # why the last write failed, for the teacher
        self.loop: asyncio.AbstractEventLoop | None = None  # once it is served
        # Its process starts only for a slow figure, which takes a band or a large deck.
        self._worker = Worker(lambda call: self.loop and self.loop.call_soon_threadsafe(call))
        self._writers = ThreadPoolExecutor(_WRITERS)
        self.pupils = [self._seat(entry) for entry in self.folder.entries()]
        open_games = {self.folder.save_path(p.entry) for p in self.pupils if p.is_playing}
        self.tally = LiveTally(game, set(path.glob("[!.]*.json")) - open_games)

    def close(self) -> None:
        self._worker.close()
        self._writers.shutdown()
        self.folder.close()

    def _seat(self, entry: Entry) -> Pupil:
        """A damaged save is left as it is, for the tally to name, and the pupil goes on."""
        while (path := self.folder.save_path(entry)).exists():
            try:
                return Pupil(entry, Controller(load(path), self._worker))
            except InputError:
                entry = replace(entry, number=entry.number + 1)
        return Pupil(entry, Controller(self._deal(entry), self._worker))

    def _deal(self, entry: Entry) -> Session:
        """The usual short seed could be found by trying them all against the first few cards."""
        session = Session(Deal(self.game, secrets.token_hex(16)))
        session.labels = Labels(pupil=entry.name)
        return session

    # What a pupil asks

    def find(self, secret: str) -> Pupil | None:
        digest = _digest(secret)
        return next((pupil for pupil in self.pupils if pupil.entry.digest == digest), None)

    async def join(self, secret: str, typed: str) -> Pupil:
        """The browser makes up its own secret, so a join that is sent twice is one join."""
        if pupil := self.find(secret):
            return pupil
        name = _clean_name(typed)
        namesakes = (p for p in self.pupils if p.entry.name.casefold() == name.casefold())
        if (pupil := next(namesakes, None)) and pupil.entry.digest:
            raise Refusal(
                409,
                f"There is a {quoted(name)} here already. Add the first letter of your surname. "
                "If that is you on another phone, ask your teacher to let you move.",
            )
        if pupil:
            pupil.entry = replace(pupil.entry, digest=_digest(secret))
        elif self.folder.switches.closed:
            raise Refusal(403, "This class is closed to newcomers. Ask your teacher to open it.")
        elif len(self.pupils) >= PUPIL_LIMIT:
            raise Refusal(403, f"This class is full: the limit is {PUPIL_LIMIT} pupils.")
        else:
            pupil = self._seat(Entry(secrets.token_hex(4), name, _digest(secret)))
            self.pupils.append(pupil)
        async with self._holding(pupil):
            try:
                await self._write(partial(self.folder.write_entry, pupil.entry))
            except Refusal:
                pupil.entry = replace(pupil.entry, digest="")  # so that they can try again
                raise
        return pupil

    async def page(self, pupil: Pupil) -> Page:
        async with self._holding(pupil):
            return self._page(pupil)

    async def act(self, pupil: Pupil, turn: str, action: Action) -> Page:
        async with self._holding(pupil):
            if self.folder.switches.paused:
                raise Refusal(409, "The class is paused.")
            if turn == pupil.turn and pupil.is_playing:
                await self._move(pupil, action)
            elif turn == pupil.turn and action == "next":
                await self._deal_again(pupil)
            return self._page(pupil)

    async def _move(self, pupil: Pupil, action: Action) -> None:
        controller, before = pupil.controller, pupil.controller.copy()
        controller.step()
        while action == "finish" and controller.step(joined=True):
            pass
        save, path = save_of(controller.copy()), self.folder.save_path(pupil.entry)
        try:
            await self._write(partial(storage.write_unlocked, path, encode(save)))
        except Refusal:
            controller.switch_to(before)
            raise
        if not pupil.is_playing:
            self.tally.add(save)

    async def _deal_again(self, pupil: Pupil) -> None:
        if pupil.entry.number >= GAME_LIMIT:
            raise Refusal(403, f"You have reached the limit of {GAME_LIMIT} games.")
        entry = replace(pupil.entry, number=pupil.entry.number + 1)
        await self._write(partial(self.folder.write_entry, entry))
        seated = self._seat(entry)
        pupil.entry, pupil.controller = seated.entry, seated.controller

    def _page(self, pupil: Pupil) -> Page:
        controller, switches = pupil.controller, self.folder.switches
        if pupil.analysed != pupil.turn:
            pupil.analysed = pupil.turn
            controller.start_analysis()
        return Page(
            pupil.entry.name,
            pupil.turn,
            table_of(controller, Presenter(controller, odds_hidden=lambda: switches.hidden)),
            self.tally.record_of(pupil.entry.name),
            None if pupil.is_playing else self.results,
            switches.paused,
            bool(controller.jobs.names),
        )

    @asynccontextmanager
    async def _holding(self, pupil: Pupil) -> AsyncIterator[None]:
        async with pupil.lock:
            if pupil not in self.pupils:
                raise Refusal(401, f"{pupil.entry.name} has left this class.")
            yield

    async def _write(self, write: Callable[[], None]) -> None:
        try:
            await asyncio.get_running_loop().run_in_executor(self._writers, write)
        except storage.NotSaved as error:
            self.trouble = (
                f"cannot write to the class's folder ({error.reason}), so nobody can move"
            )
            raise Refusal(503, "That could not be saved. Please tell your teacher.") from error
        self.trouble = ""

    # What the teacher does

    @property
    def results(self) -> Results:
        return self.tally.results(self.folder.switches.hidden)

    async def remove(self, pupil: Pupil) -> None:
        """Their games stay, and the open one now counts, or removals could bias the tally."""
        async with self._holding(pupil):
            await self._write(partial(self.folder.remove_entry, pupil.entry))
            self.pupils.remove(pupil)
            pupil.controller.close()
            if pupil.is_playing and pupil.controller.last_ply:
                self.tally.add(save_of(pupil.controller.copy()))

    async def release(self, pupil: Pupil) -> None:
        """Let the next browser that joins under this name go on with their game."""
        async with self._holding(pupil):
            entry = replace(pupil.entry, digest="")
            await self._write(partial(self.folder.write_entry, entry))
            pupil.entry = entry


def _digest(secret: str) -> str:
    """Only this is kept, so the folder can be handed round."""
    return sha256(secret.encode()).hexdigest()


def _clean_name(typed: str) -> str:
    name = check_text(" ".join(unicodedata.normalize("NFC", typed).split()), "name", NAME_LIMIT)
    if printable(name) != name:
        raise InputError("the name has a character that cannot be shown")
    if not any(map(str.isalnum, name)):
        raise InputError("type your first name")
    return name
