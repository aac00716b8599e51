"""The save format, as docs/saves.md describes it."""

from codecs import BOM_UTF8
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec

from solitaires.core.errors import InputError
from solitaires.core.figures import Estimate
from solitaires.core.folders import write_atomically
from solitaires.core.game import Status
from solitaires.core.notation import deck_fault
from solitaires.core.options import Value, values_of
from solitaires.core.shuffle import Dealer, clean_seed
from solitaires.core.text import MEGABYTE, printable, read_bytes, source_name
from solitaires.games import make_game
from solitaires.play.deals import Deal
from solitaires.play.session import Assist, Labels, Session
from solitaires.play.standing import Count, Reviewed, Share, Standing

FORMAT = "solitaires-save"
VERSION = 1
SAVE_LIMIT = 8 * MEGABYTE
NAME_LIMIT = 200
NOTE_LIMIT = 10_000

Moment = Annotated[datetime, msgspec.Meta(tz=True)]


class Header(msgspec.Struct):
    format: str = ""
    version: int = 0


class Summary(msgspec.Struct, frozen=True):
    """What lists show without replaying the game. It follows from the rest of the save."""

    status: Status
    variant: str
    progress: str


class Cover(msgspec.Struct, frozen=True, kw_only=True, gc=False):
    """A save without its long parts: all that the library and the record read."""

    format: str
    version: int
    game: str
    options: dict[str, Value]
    seed: str | None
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
    shuffles: dict[str, str]
    ply: Count

    def __post_init__(self) -> None:
        # Not every system can give a local time outside these years.
        if not (1971 <= self.started.year < 3000 and 1971 <= self.updated.year < 3000):
            raise ValueError("its dates must lie between 1971 and 2999")

    @property
    def labels(self) -> Labels:
        return Labels(self.name, self.note, self.starred)


class Save(Cover, frozen=True, kw_only=True):
    moves: list[str]
    estimates: dict[Count, tuple[Share, Share, Share, Count, Count]] = {}


C = TypeVar("C", bound=Cover)


def save_of(session: Session) -> Save:
    game = session.game
    return Save(
        format=FORMAT,
        version=VERSION,
        game=game.name,
        options=values_of(game),
        seed=session.deal.seed,
        name=session.labels.name,
        note=session.labels.note,
        starred=session.labels.starred,
        started=session.started,
        updated=datetime.now(UTC),
        assists=sorted(session.assists),
        imported=session.imported,
        summary=Summary(session.status, game.variant, game.progress(session.view)),
        standing=session.standing(),
        unaided=session.unaided,
        reviewed=session.reviewed,
        shuffles={label: " ".join(deck) for label, deck in session.dealer.results.items()},
        moves=list(session.moves),
        ply=session.ply,
        estimates={ply: _stored(figure) for ply, figure in session.estimates.items()},
    )


@lru_cache(maxsize=4096)
def _stored(figure: Estimate) -> tuple[float, float, float, int, int]:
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
    session.assists = set(save.assists)
    session.started = save.started
    session.labels = save.labels
    session.imported = save.imported
    session.unaided, session.reviewed = save.unaided, save.reviewed
    session.rarest = save.standing.rarest
    chances = {save.ply: save.standing.chance, 0: save.standing.expected}
    session.chances = {ply: chance for ply, chance in chances.items() if chance is not None}
    session.estimates = {
        ply: Estimate(*stored) for ply, stored in save.estimates.items() if ply <= len(save.moves)
    }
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
        clean_seed(save.seed)
    deal = Deal(game, save.seed, first if save.seed is None else ())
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
    ]
    return b"{\n" + b",\n".join(lines) + b"\n}\n"


def decode(data: bytes, source: str) -> Save:
    return decode_as(Save, data, source)


def decode_as(kind: type[C], data: bytes, source: str) -> C:
    try:
        text = data.removeprefix(BOM_UTF8)
        with suppress(msgspec.ValidationError):
            save = msgspec.json.decode(text, type=kind)
            if (save.format, save.version) == (FORMAT, VERSION):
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
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{source}: damaged, or not a save: {printable(str(error))}") from error


def read_save(path: str | Path) -> Save:
    return decode(read_bytes(path, SAVE_LIMIT), source_name(path))


def load(path: str | Path) -> Session:
    return session_of(read_save(path), source_name(path))


def write_save(save: Save, path: str | Path) -> None:
    """Write a save where the user asks. Only another save is ever replaced."""
    target = Path(path).expanduser()
    try:
        if target.exists() and not (target.is_file() and target.stat().st_size == 0):
            try:
                read_save(target)
            except InputError as error:
                raise InputError(f"{error}; it was left as it is") from error
        write_atomically(target, encode(save))
    except OSError as error:
        raise InputError(f"{source_name(path)}: cannot write: {error.strerror}") from error
