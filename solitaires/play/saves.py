"""The save format, as docs/saves.md describes it."""

from collections import defaultdict
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec

from solitaires.core.errors import InputError
from solitaires.core.figures import Estimate
from solitaires.core.folders import write_atomically
from solitaires.core.game import AnyGame, Status
from solitaires.core.notation import deck_fault
from solitaires.core.options import Value, values_of
from solitaires.core.shuffle import FOLDED_SEED_LIMIT, SEED_LIMIT, Dealer, clean_seed
from solitaires.core.text import MEGABYTE, decoded, printable, read_bytes, source_name, user_path
from solitaires.games import make_game
from solitaires.play.deals import Deal
from solitaires.play.session import Assist, Labels, Session
from solitaires.play.standing import Count, Reviewed, Run, Seconds, Share, Stake, Standing
from solitaires.play.stopwatch import Stopwatch

FORMAT = "solitaires-save"
VERSION = 2
SAVE_LIMIT = 8 * MEGABYTE
NAME_LIMIT = 200
NOTE_LIMIT = 10_000

Moment = Annotated[datetime, msgspec.Meta(tz=True)]
Row = tuple[Share, Share, Share, Count, Count]  # value, low, high, samples, undecided


class Header(msgspec.Struct):
    format: str = ""
    version: int = 0


class Summary(msgspec.Struct, frozen=True):
    """What lists show without replaying the game. It follows from the rest of the save."""

    status: Status
    variant: str
    progress: str
    shared: bool = False  # by several people, and so in nobody's record


class Cover(msgspec.Struct, frozen=True, kw_only=True, gc=False):
    """A save without its long parts: all that the library and the record read."""

    format: str
    version: int
    game: str
    options: dict[str, Value]
    seed: str | None
    next_seed: Annotated[str, msgspec.Meta(max_length=SEED_LIMIT)] = ""
    name: Annotated[str, msgspec.Meta(max_length=NAME_LIMIT)] = ""
    note: Annotated[str, msgspec.Meta(max_length=NOTE_LIMIT)] = ""
    starred: bool = False
    started: Moment
    updated: Moment
    assists: list[Assist] = []
    imported: bool = False
    summary: Summary
    standing: Standing = Standing()
    unaided: Standing | None = None
    reviewed: Reviewed | None = None
    run: Run | None = None
    seconds: Seconds | None = None
    stake: Stake | None = None
    shuffles: dict[str, str]
    ply: Count

    def __post_init__(self) -> None:
        # Not every system can give a local time outside these years.
        if not (1971 <= self.started.year < 3000 and 1971 <= self.updated.year < 3000):
            raise ValueError("its dates must lie between 1971 and 2999")

    @property
    def labels(self) -> Labels:
        return Labels(self.name, self.note, self.starred)


class Series(msgspec.Struct, frozen=True):
    """One seat's estimates of one figure as they stood, by ply."""

    seat: Count
    name: str
    assumes: str
    plies: dict[Count, Row]


class Save(Cover, frozen=True, kw_only=True):
    moves: list[str]
    joined: list[Count] = []  # the moves, from 0, that belong to the action before them
    figures: list[Series] = []
    estimates: dict[Count, Row] = {}  # where version 1 kept its one series


C = TypeVar("C", bound=Cover)


def save_of(session: Session) -> Save:
    game, view = session.game, session.view_at(session.ply, session.people[0])
    seconds = session.stopwatch.seconds
    return Save(
        format=FORMAT,
        version=VERSION,
        game=game.name,
        options=values_of(game),
        seed=session.deal.seed,
        next_seed=session.deal.next_seed,
        name=session.labels.name,
        note=session.labels.note,
        starred=session.labels.starred,
        started=session.started,
        updated=datetime.now(UTC),
        assists=sorted(session.assists),
        imported=session.imported,
        summary=Summary(game.status(view), game.variant, game.progress(view), session.shared),
        standing=session.standing(),
        unaided=session.unaided,
        reviewed=session.reviewed,
        run=session.run,
        seconds=seconds and round(seconds, 3),
        stake=session.stake,
        shuffles={label: " ".join(deck) for label, deck in session.dealer.results.items()},
        moves=list(session.moves),
        ply=session.ply,
        joined=sorted(set(range(len(session.moves))).difference(session.starts)),
        figures=_series_of(session),
    )


def _series_of(session: Session) -> list[Series]:
    game = session.game
    rows: dict[tuple[int, str, str], dict[int, Row]] = defaultdict(dict)
    for name in filter(None, dict.fromkeys([game.headline_name, game.ceiling_name])):
        for (seat, ply), figure in session.store.series(name):
            if isinstance(figure, Estimate):
                rows[seat, name, figure.assumes][ply] = _stored(figure)
    return [Series(*key, plies) for key, plies in rows.items()]


def _series_in(save: Save, game: AnyGame) -> list[Series]:
    """Version 1 kept the ceiling of a game that has one, and never what an estimate assumed."""
    if game.ceiling_name:
        return [Series(0, game.ceiling_name, "perfect foresight", save.estimates), *save.figures]
    return [Series(0, "win", "strong play by you", save.estimates), *save.figures]


@lru_cache(maxsize=4096)
def _stored(figure: Estimate) -> Row:
    shares = figure.value, figure.low, figure.high
    value, low, high = (min(max(round(share, 4), 0.0), 1.0) for share in shares)
    return value, low, high, figure.samples, figure.undecided


def session_of(save: Save, source: str) -> Session:
    """Replay a save, which checks every card and move in it."""
    try:
        session = _replayed(save)
    except InputError as error:
        raise InputError(f"{source}: {error}") from error
    session.ply = save.ply
    session.starts = sorted(set(session.starts) - (set(save.joined) - {0}))
    session.run = save.run
    session.stopwatch = Stopwatch(save.seconds)
    session.closed_stake = save.stake if save.stake and save.stake.closed else None
    session.assists = set(save.assists)
    session.started = save.started
    session.labels = save.labels
    session.imported = save.imported
    session.unaided, session.reviewed = save.unaided, save.reviewed
    session.rarest = save.standing.rarest
    chances = {save.ply: save.standing.chance, 0: save.standing.expected}
    session.saved_chances = {ply: chance for ply, chance in chances.items() if chance is not None}
    for series in _series_in(save, session.game):
        for ply, row in series.plies.items():
            if ply <= len(save.moves) and series.seat in session.people:
                figure = Estimate(*row, printable(series.assumes))
                session.remember(ply, series.seat, {series.name: figure})
    return session


def _replayed(save: Save) -> Session:
    game = make_game(save.game, save.options)
    shuffles = {label: tuple(cards.split()) for label, cards in save.shuffles.items()}
    first = shuffles.get("0", ())
    if fault := deck_fault(first, game.pack.cards):
        raise InputError(f"shuffle 0: {fault}")
    if save.ply > len(save.moves):
        raise InputError(f"it stands at move {save.ply:,} of only {len(save.moves):,}")
    if save.seed is not None:
        clean_seed(save.seed, FOLDED_SEED_LIMIT)
    deal = Deal(game, save.seed, first if save.seed is None else (), next_seed=save.next_seed)
    session = Session(deal, Dealer(deal.dealer().seed, dict(shuffles)))
    session.follow(save.moves)
    for label, deck in session.dealer.results.items():
        if fault := deck_fault(shuffles.get(label, ()), deck):
            raise InputError(f"shuffle {label}: {fault}")
    return session


def encode(save: Save) -> bytes:
    """One field a line: readable, and short enough to write after every move."""
    lines = [
        b'  "%b": %b' % (name.encode(), msgspec.json.format(msgspec.json.encode(value), indent=0))
        for name, value in msgspec.structs.asdict(save).items()
        if value or name != "estimates"
    ]
    return b"{\n" + b",\n".join(lines) + b"\n}\n"


def decode(data: bytes, source: str) -> Save:
    return decode_as(Save, data, source)


def decode_as(kind: type[C], data: bytes, source: str) -> C:
    try:
        text = decoded(data, "strict")  # a replaced letter would change a name or a seed
        with suppress(msgspec.ValidationError):
            save = msgspec.json.decode(text, type=kind)
            if save.format == FORMAT and 1 <= save.version <= VERSION:
                return save
        # The header alone, so that a later format is called newer rather than damaged.
        header = msgspec.json.decode(text, type=Header)
        if header.format != FORMAT:
            raise InputError(f"{source}: not a solitaires save")
        if header.version > VERSION:
            raise InputError(
                f"{source}: saved by a newer solitaires (format {header.version}; "
                f"this one reads up to {VERSION}). Upgrade to open it"
            )
        if header.version < 1:
            raise InputError(f"{source}: damaged save: its version is missing or below 1")
        return msgspec.json.decode(text, type=kind)
    except UnicodeDecodeError as error:
        raise InputError(f"{source}: damaged, or not a save: not UTF-8 text") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{source}: damaged, or not a save: {printable(str(error))}") from error


def read_save(path: str | Path) -> Save:
    return decode(read_bytes(path, SAVE_LIMIT), source_name(path))


def load(path: str | Path) -> Session:
    return session_of(read_save(path), source_name(path))


def write_save(save: Save, path: str | Path) -> None:
    """Write a save where the user asks. Only another save is ever replaced."""
    target = user_path(path)
    try:
        if target.exists() and not (target.is_file() and target.stat().st_size == 0):
            try:
                read_save(target)
            except InputError as error:
                raise InputError(f"{error}; it was left as it is") from error
        write_atomically(target, encode(save))
    except OSError as error:
        raise InputError(f"{source_name(path)}: cannot write: {error.strerror}") from error
