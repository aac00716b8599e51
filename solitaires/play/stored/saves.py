"""The save format, as docs/saves.md describes it."""

import os
from collections import defaultdict
from datetime import UTC, date, datetime, timedelta
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec.structs import astuple, replace

from solitaires.core import storage
from solitaires.core.errors import InputError
from solitaires.core.figures import Estimate, Unit
from solitaires.core.game import AnyGame, Status
from solitaires.core.notation import deck_fault
from solitaires.core.options import Value, values_of
from solitaires.core.shuffle import FOLDED_SEED_LIMIT, SEED_LIMIT, Dealer, clean_seed
from solitaires.core.text import MEGABYTE, decoded, printable, read_bytes, source_name, user_path
from solitaires.games import GAMES, game_class, make_game
from solitaires.play.deals import Deal, day_of
from solitaires.play.results import Aid, Count, Result, Reviewed, Run, Seconds, Share, Stake
from solitaires.play.session import Assist, Labels, Session
from solitaires.play.stopwatch import Stopwatch

FORMAT = "solitaires-save"
VERSION = 3
SAVE_LIMIT = 8 * MEGABYTE
NAME_LIMIT = 200
NOTE_LIMIT = 10_000

Moment = Annotated[datetime, msgspec.Meta(tz=True)]
EstimateRow = tuple[Share, Share, Share, Count, Count]  # value, low, high, samples, undecided
Dollars = Annotated[float, msgspec.Meta(ge=-1000, le=1000)]
MoneyRow = tuple[Dollars, Dollars, Dollars, Count, Count]


class FormatTag(msgspec.Struct):
    """The two fields that every version has, later ones included."""

    format: str = ""
    version: int = 0


class Summary(msgspec.Struct, frozen=True):
    """What lists show without replaying the game. It follows from the rest of the save."""

    status: Status
    variant: str
    progress: str
    shared: bool = False  # by several people, and so in nobody's record


class SaveHeader(msgspec.Struct, frozen=True, kw_only=True, gc=False):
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
    pupil: Annotated[str, msgspec.Meta(max_length=NAME_LIMIT)] = ""
    started: Moment
    updated: Moment
    day: date | None = None
    order: Annotated[float, msgspec.Meta(ge=0, le=1e11)] | None = None
    assists: list[Assist] = []
    aid: Aid = Aid()
    imported: bool = False
    summary: Summary
    result: Result = msgspec.field(default=Result(), name="standing")
    unaided: Result | None = None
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
        return Labels(self.name, self.note, self.starred, self.pupil)


class SavedEstimates(msgspec.Struct, frozen=True, omit_defaults=True):
    """One seat's estimates of one figure as they stood, by ply."""

    seat: Count
    name: str
    assumes: str
    plies: dict[Count, EstimateRow] = {}
    dollars: dict[Count, MoneyRow] = {}  # instead of `plies`, for the money to expect


class Save(SaveHeader, frozen=True, kw_only=True):
    moves: list[str]
    joined: list[Count] = []  # the moves, from 0, that belong to the action before them
    figures: list[SavedEstimates] = []

    def is_same_game(self, other: "Save") -> bool:
        """By its cards and moves. A later release may add options, so they are left out."""
        return (self.game, self.shuffles, self.moves) == (other.game, other.shuffles, other.moves)


class _RealChances(msgspec.Struct):
    """Versions 1 and 2 had the ceiling where the chances now are, and the chances here."""

    real_expected: Share | None = None
    real_chance: Share | None = None


class _OldFields(msgspec.Struct):
    """What earlier versions had, and this one has not."""

    estimates: dict[Count, EstimateRow] = {}  # version 1's one series of figures
    standing: _RealChances = msgspec.field(default_factory=_RealChances)
    unaided: _RealChances | None = None


H = TypeVar("H", bound=SaveHeader)


def game_of(header: SaveHeader) -> AnyGame:
    return _game(header.game, tuple(header.options.items()))


@lru_cache(maxsize=1024)
def _game(name: str, options: tuple[tuple[str, Value], ...]) -> AnyGame:
    return make_game(name, dict(options))


def mark_helped(save: Save, how: Assist) -> Save:
    """The save marked as helped, for help taken elsewhere than at the game's own table."""
    if save.summary.status != "playing" or save.result.status == "won":
        return save
    return replace(
        save,
        assists=sorted({*save.assists, how}),
        unaided=save.unaided or (None if save.assists else save.result),
        stake=save.stake and replace(save.stake, closed=True),
    )


def save_of(session: Session) -> Save:
    game, view = session.game, session.view_at(session.ply, session.people[0])
    seconds = session.stopwatch.seconds
    session.write_down()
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
        pupil=session.labels.pupil,
        started=session.started,
        updated=datetime.now(UTC),
        day=session.day,
        order=session.order,
        assists=sorted(session.assists),
        aid=session.aid,
        imported=session.imported,
        summary=Summary(game.status(view), game.variant, game.progress(view), session.shared),
        result=session.result(),
        unaided=session.unaided,
        reviewed=session.reviewed,
        run=session.run,
        seconds=seconds and round(seconds, 3),
        stake=session.stake,
        shuffles={label: " ".join(deck) for label, deck in session.dealer.results.items()},
        moves=list(session.moves),
        ply=session.ply,
        joined=sorted(set(range(len(session.moves))).difference(session.starts)),
        figures=_saved_estimates(session),
    )


def _saved_estimates(session: Session) -> list[SavedEstimates]:
    game = session.game
    rows: dict[tuple[int, str, str], dict[int, EstimateRow]] = defaultdict(dict)
    for name in filter(None, [game.headline_name, game.ceiling_name, game.money_name]):
        for (seat, ply), figure in session.store.series(name):
            if isinstance(figure, Estimate):
                rows[seat, name, figure.assumes][ply] = _estimate_row(figure)
    return [
        SavedEstimates(*key, dollars=plies)
        if key[1] == game.money_name
        else SavedEstimates(*key, plies)
        for key, plies in rows.items()
    ]


@lru_cache(maxsize=4096)
def _estimate_row(figure: Estimate) -> EstimateRow:
    value, low, high = (round(number, 4) for number in (figure.value, figure.low, figure.high))
    if figure.unit == "chance":
        value, low, high = (min(max(share, 0.0), 1.0) for share in (value, low, high))
    return value, low, high, figure.samples, figure.undecided


def session_of(save: Save, source: str) -> Session:
    """Replay a save, which checks every card and move in it."""
    try:
        session = _replay_moves(save)
    except InputError as error:
        raise InputError(f"{source}: {error}") from error
    session.ply = save.ply
    session.starts = sorted(set(session.starts) - (set(save.joined) - {0}))
    session.run = save.run
    session.stopwatch = Stopwatch(save.seconds)
    session.closed_stake = save.stake if save.stake and save.stake.closed else None
    session.assists, session.aid = set(save.assists), save.aid
    if "spoiler" in save.assists and save.aid.spoiled is None:  # it was seen away from the table
        session.aid = replace(save.aid, spoiled=len(save.moves))
    session.started, session.day, session.order = save.started, save.day, save.order
    session.labels = save.labels
    session.imported = save.imported
    session.unaided, session.reviewed = save.unaided, save.reviewed
    # Before version 3, `unaided` was not set by the game's end.
    if save.result.status != "playing" and not save.assists:
        session.unaided = save.unaided or save.result
    session.win = save.result if save.result.status == "won" else None
    session.rarest = save.result.rarest
    chances = {save.ply: save.result.chance, 0: save.result.expected}
    session.saved_chances = {ply: chance for ply, chance in chances.items() if chance is not None}
    for series in save.figures:
        is_money = series.name == session.game.money_name
        unit: Unit = "dollars" if is_money else "chance"
        for ply, row in (series.dollars if is_money else series.plies).items():
            if ply <= len(save.moves) and series.seat in session.people:
                figure = Estimate(*row, printable(series.assumes), unit)
                session.remember(ply, series.seat, {series.name: figure})
    return session


def _replay_moves(save: Save) -> Session:
    game = game_of(save)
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
        for name, value in zip(save.__struct_encode_fields__, astuple(save), strict=True)
    ]
    return b"{\n" + b",\n".join(lines) + b"\n}\n"


def decode(data: bytes, source: str) -> Save:
    return decode_as(Save, data, source)


def decode_as(kind: type[H], data: bytes, source: str) -> H:
    try:
        text = decoded(data, "strict")  # a replaced letter would change a name or a seed
        try:
            save = msgspec.json.decode(text, type=kind)
        except msgspec.ValidationError:  # a later format is to be called newer, not damaged
            _check_format(msgspec.json.decode(text, type=FormatTag), source)
            raise
        _check_format(save, source)
        return save if save.version == VERSION else _upgrade_save(save, text)
    except UnicodeDecodeError as error:
        raise InputError(f"{source}: damaged, or not a save: not UTF-8 text") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{source}: damaged, or not a save: {printable(str(error))}") from error


def _check_format(tag: FormatTag | SaveHeader, source: str) -> None:
    if tag.format != FORMAT:
        raise InputError(f"{source}: not a solitaires save")
    if tag.version > VERSION:
        raise InputError(
            f"{source}: saved by a newer solitaires (format {tag.version}; "
            f"this one reads up to {VERSION}). Upgrade to open it"
        )
    if tag.version < 1:
        raise InputError(f"{source}: damaged save: its version is missing or below 1")


def _upgrade_save(save: H, text: str) -> H:
    """An older save, as this version would have written it."""
    old, result, unaided = msgspec.json.decode(text, type=_OldFields), save.result, save.unaided
    changes: dict[str, object] = {}
    if save.game in GAMES and _has_ceiling(save.game):
        result = _with_real_chances(result, old.standing)
        unaided = unaided and _with_real_chances(unaided, old.unaided or _RealChances())
        if result.status == "won" and not save.assists:
            result = replace(result, moves=result.moves or save.ply)
        # Its review and figures came from other formulas, and are worked out again.
        changes = {"reviewed": None} | ({"figures": []} if isinstance(save, Save) else {})
    elif isinstance(save, Save) and old.estimates:
        estimates = SavedEstimates(0, "win", "strong play by you", old.estimates)
        changes["figures"] = [estimates, *save.figures]
    if result.status == "lost" != save.summary.status:
        changes["summary"] = replace(save.summary, status="lost")
    # The time zone was not kept, so a daily deal was on time if it was that day anywhere.
    if day := day_of(save.seed):
        since = save.started - datetime(day.year, day.month, day.day, tzinfo=UTC)
        changes["day"] = day if timedelta(hours=-14) <= since < timedelta(hours=36) else None
    return replace(save, version=VERSION, result=result, unaided=unaided, **changes)


@cache
def _has_ceiling(game: str) -> bool:
    return bool(game_class(game).ceiling_name)


def _with_real_chances(result: Result, real: _RealChances) -> Result:
    chance = real.real_chance if result.status == "playing" else result.chance
    return replace(result, expected=real.real_expected, chance=chance)


def read_save(path: str | Path) -> Save:
    return decode(read_bytes(path, SAVE_LIMIT), source_name(path))


def load(path: str | Path) -> Session:
    return session_of(read_save(path), source_name(path))


def write_save(save: Save, path: str | Path) -> None:
    """Write a save where the user asks. Only another save is ever replaced."""
    target = user_path(path)
    if os.path.exists(target) and not (target.is_file() and target.stat().st_size == 0):  # noqa: PTH110 - never raises
        try:
            read_save(target)
        except InputError as error:
            raise InputError(f"{error}; it was left as it is") from error
    storage.write(target, encode(save))
