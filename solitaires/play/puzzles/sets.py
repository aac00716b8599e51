"""Which puzzle comes next, and which ones the player has solved. That is no part of the record."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from solitaires.core import storage
from solitaires.core.errors import InputError
from solitaires.core.shuffle import sampling_seed
from solitaires.core.text import decoded
from solitaires.play.analysis.changes import grade_of
from solitaires.play.puzzles.misplays import Misplay, Position
from solitaires.play.puzzles.puzzle import Puzzle, games_with_puzzles, shipped
from solitaires.play.puzzles.study import Attempt
from solitaires.play.stored import ledger
from solitaires.play.stored.library import OWN_SHELVES, SavedGame, last_game, read_shelf
from solitaires.play.stored.saves import SaveHeader, game_of, load

# The sets that are not named for a habit.
MIXED, DAILY, OWN = "mixed", "daily", "own"
_DAMAGE = (ValueError, RecursionError, msgspec.DecodeError)


class Exercise(NamedTuple):
    """A puzzle that has not been set up yet."""

    source: Literal["daily", "shipped", "own", "review"]
    attempt: Callable[[], Attempt]  # raises InputError if its save has changed or gone
    id: str = ""  # empty if its result is not kept
    game: str = ""
    habit: str | None = None
    day: date | None = None  # on which an own mistake was made


def _shipped_exercise(puzzle: Puzzle) -> Exercise:
    def attempt() -> Attempt:
        history = puzzle.history()
        begun = Attempt(Position.of(history, history.ply, puzzle.key.trap.moves[0]), is_own=False)
        begun.receive(puzzle.key)
        return begun

    name = f"{puzzle.game} {puzzle.seed} {len(puzzle.moves.split())}"
    return Exercise("shipped", attempt, name, puzzle.game, puzzle.habit)


def game_to_practise(wanted: str | None) -> str:
    """That one or else the last played, if it has puzzles."""
    games = games_with_puzzles()
    return wanted if wanted in games else last if (last := last_game()) in games else games[0]


def tries_again(misplays: Sequence[Misplay]) -> list[Exercise]:
    """A smaller slip is left out, since it would itself be near enough to the best."""
    costly = (misplay for misplay in misplays if misplay.grade in ("mistake", "blunder"))
    return [Exercise("review", partial(Attempt, misplay.position, True)) for misplay in costly]


def own_blunders() -> list[Exercise]:
    """From the player's reviewed games, the latest first. It reads the whole library.

    A deal is left out while any game of it is open, as its positions show cards to come.
    """
    saved = [(e, e.header) for shelf in OWN_SHELVES for e in read_shelf(shelf) if e.header]
    open_deals = {_deal_of(header) for entry, header in saved if entry.state == "unfinished"}
    found: dict[str, Exercise] = {}
    for entry, header in sorted(saved, key=lambda pair: pair[1].updated, reverse=True):
        is_own = entry.shelf == "own" and not (header.imported or header.summary.shared)
        if not (is_own and header.reviewed) or _deal_of(header) in open_deals:
            continue
        for ply, habit, cost, _ in map(msgspec.structs.astuple, header.reviewed.costly):
            if grade_of(cost, game_of(header).unit) == "blunder":
                name = f"{header.game} {header.started:%Y%m%d-%H%M%S.%f} {ply}"
                attempt, day = partial(_attempt_at, entry, ply), header.updated.astimezone().date()
                found.setdefault(name, Exercise("own", attempt, name, header.game, habit, day))
    return list(found.values())


def _deal_of(header: SaveHeader) -> bytes:
    return ledger.deal_hash(header.game, header.run, header.shuffles.get("0", ""))


def _attempt_at(entry: SavedGame, ply: int) -> Attempt:
    session = load(entry.path)
    is_there = ply < session.ply and session.mover_at(ply) == session.seat
    if not (session.is_over and session.game.adviser and is_there):
        raise InputError("that game has been played on since its review")
    return Attempt(Position.of(session, ply), is_own=True)


# What has been solved


class Try(msgspec.Struct, frozen=True):
    """The last time that a puzzle was set."""

    day: date
    solved: bool  # at the first answer


def _path() -> Path:
    return storage.data_folder() / "puzzles.json"


def _tries_in(data: bytes | None) -> dict[str, Try]:
    return {} if data is None else msgspec.json.decode(decoded(data), type=dict[str, Try])


def keep_tries(tries: Mapping[str, Try]) -> None:
    """Add to what is stored, which another running copy may have written."""

    def merged(found: bytes | None) -> bytes:
        try:
            stored = _tries_in(found)
        except _DAMAGE:
            storage.set_aside(_path(), "damaged")
            stored = {}
        return msgspec.json.format(msgspec.json.encode(stored | dict(tries))) + b"\n"

    storage.update(_path(), merged)


class Practice:
    """One sitting at the puzzles."""

    def __init__(self, submit: Callable[[Callable[[], object]], object]) -> None:
        """`submit` takes a write to the data folder."""
        self._submit = submit
        self.own: list[Exercise] = []  # for the front end to fill, which may take a while
        self.tries: dict[str, Try] = {}
        self.fault = ""
        self._noted: set[str] = set()
        try:
            self.tries = _tries_in(storage.read(_path()))
        except (*_DAMAGE, InputError):
            self.fault = "puzzles.json cannot be read, so every puzzle counts as new"

    def members(self, game: str, name: str) -> list[Exercise]:
        """A set, in the order in which it is given."""
        # Shuffled, or two puzzles from one deal would follow each other.
        given = sorted(map(_shipped_exercise, shipped(game)), key=lambda e: sampling_seed(e.id))
        own = [exercise for exercise in self.own if exercise.game == game]
        today = ledger.today()
        daily = [e._replace(source="daily") for e in given[today.toordinal() % (len(given) or 1) :]]
        if name in (DAILY, OWN):
            return daily[:1] if name == DAILY else sorted(own, key=self._urgency)
        found = sorted(own + given, key=self._urgency)
        if name != MIXED:
            return [exercise for exercise in found if exercise.habit == name]
        if daily and self.todays(daily[0]) is None:
            return [daily[0], *(exercise for exercise in found if exercise.id != daily[0].id)]
        return found

    def _urgency(self, exercise: Exercise) -> tuple[int, date]:
        """Unsolved own mistakes, earlier days' misses, new ones, today's misses, solved ones."""
        last = self.tries.get(exercise.id)
        day = last.day if last else date.min
        if last and last.solved:
            return 4, day
        if exercise.source == "own":
            return 0, day
        return (2 if last is None else 1 if day < ledger.today() else 3), day

    def todays(self, exercise: Exercise) -> Try | None:
        last = self.tries.get(exercise.id)
        return last if last and last.day == ledger.today() else None

    def is_solved(self, exercise: Exercise) -> bool:
        return exercise.id in self.tries and self.tries[exercise.id].solved

    def course(self, game: str, name: str) -> Iterator[tuple[Exercise, Attempt]]:
        """A set's puzzles, one after another. Own mistakes join as soon as they have been read."""
        met: set[str] = set()
        while exercise := next((e for e in self.members(game, name) if e.id not in met), None):
            met.add(exercise.id)
            with suppress(InputError):
                yield exercise, exercise.attempt()

    def note(self, exercise: Exercise, solved: bool) -> None:
        """Only a sitting's first answer counts: after it, the player knows the puzzle."""
        if exercise.id and exercise.id not in self._noted:
            self._noted.add(exercise.id)
            self.tries[exercise.id] = last = Try(ledger.today(), solved)
            self._submit(partial(keep_tries, {exercise.id: last}))
