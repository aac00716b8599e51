"""The rules, on a table that is one record.

A rack has an imaginary card at each end, so its slots are *places* 1 to 10. A set of cards is an
integer with one bit for each.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from solitaires.core.compiled import entry, inner, tiny
from solitaires.games.racko.bots import LEVELS, WEIGHTS_FOLDER
from solitaires.games.racko.rack import (
    CARD_POINTS,
    OUT_POINTS,
    RUN,
    RUN_BONUS,
    SLOTS,
    Rules,
    with_ends,
)
from solitaires.games.racko.rules import ROUND_LIMIT, SPARE
from solitaires.games.racko.view import View

END = SLOTS + 1
SEATS = 4
CARDS = 64  # room for any card
STOCK = SEATS  # the row of `cards` that holds the draw pile, its next card last
PASS = 0  # a move that fills no place: draw, or discard what was drawn
FACE_UP = -1  # the origin of a card that the whole table saw go in
PLAYING, STALLED = -2, -1  # `winner` while the deal lasts, and when nobody went out in time

TABLE = np.dtype(
    [
        ("random", np.uint64),
        ("unseen", np.int64),  # a bit for each card of the last shuffle that has not been shown
        ("scores", np.int64, SEATS),
        ("turns", np.int64),
        ("cards", np.int64, (SEATS + 1, SPARE)),
        ("origins", np.int64, (SEATS, END)),  # the shuffle from which a hidden card came
        ("deck", np.int64, CARDS),  # room to shuffle in
        ("discards", np.int64, SPARE),
        ("levels", np.int64, SEATS),
        ("edge", np.float64),  # these two make `strong` a stand-in for `expert`: see `play.py`
        ("extra_cards", np.float64),
        *((name, np.int64) for name in ("players", "top", "first", "mover", "winner")),
        *((name, np.int64) for name in ("stock_size", "discard_count", "reshuffles", "target")),
        *((name, np.bool_) for name in ("run_rule", "bonus", "single")),
        ("holding", np.bool_),  # the mover has drawn; the card stays on the draw pile meanwhile
    ],
    align=True,
)
# A deal's log has one of these for each turn.
TURN = np.dtype(
    [(name, np.int64) for name in ("unseen", "offered", "took", "place", "discarded")], align=True
)
LOG_LENGTH = ROUND_LIMIT * SEATS

_CACHE_LINE = 64  # bytes
_BONUS = np.array(RUN_BONUS)
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_MIX = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


@tiny
def mix_bits(bits: Any) -> Any:
    """SplitMix64's finaliser."""
    bits = (bits ^ (bits >> np.uint64(30))) * _MIX[0]
    bits = (bits ^ (bits >> np.uint64(27))) * _MIX[1]
    return bits ^ (bits >> np.uint64(31))


@tiny
def random_below(table: Any, limit: int) -> int:
    """A random whole number from 0, less than `limit`."""
    table.random += _GOLDEN
    return int(np.int64(mix_bits(table.random) >> np.uint64(32))) * limit >> 32


@inner
def shuffle(table: Any, cards: Any, count: int) -> None:
    for last in range(count - 1, 0, -1):
        other = random_below(table, last + 1)
        cards[last], cards[other] = cards[other], cards[last]


@tiny
def rack_bits(rack: Any) -> int:
    bits = 0
    for place in range(1, END):
        bits |= 1 << rack[place]
    return bits


@tiny
def all_cards(table: Any) -> Any:
    """The set of cards 1 to `top`."""
    return (2 << table.top) - 2


@tiny
def list_cards(bits: int, cards: Any) -> int:
    """Write out the cards whose bits are set, in rising order, and count them."""
    count = 0
    for card in range(1, CARDS - 1):
        cards[count] = card
        count += bits >> card & 1
    return count


@tiny
def ascending_start(rack: Any) -> int:
    length = 1
    while length < SLOTS and rack[length] < rack[length + 1]:
        length += 1
    return length


@tiny
def longest_run(rack: Any) -> int:
    longest = length = 1
    for place in range(1, SLOTS):
        length = length + 1 if rack[place] + 1 == rack[place + 1] else 1
        longest = length if length > longest else longest
    return longest


@inner
def going_out_points(table: Any, rack: Any) -> int:
    """What the rack scores by going out; 0 if it may not."""
    if ascending_start(rack) < SLOTS:
        return 0
    run = longest_run(rack)
    if table.run_rule and run < RUN:
        return 0
    return int(OUT_POINTS + table.bonus * _BONUS[run])


@tiny
def card_in_hand(table: Any) -> Any:
    """The card on which the mover must decide: the drawn one, or else the face-up one."""
    if table.holding:
        return table.cards[STOCK, table.stock_size - 1]
    return table.discards[table.discard_count - 1]


@entry
def deal(table: Any) -> None:
    """Start a deal, with `table.first` to play."""
    deck = table.deck[:]
    for index in range(table.top):
        deck[index] = index + 1
    shuffle(table, deck, table.top)
    for index in range(SPARE - 1):
        table.cards[STOCK, index] = deck[index]
    table.discards[0] = deck[SPARE - 1]
    table.unseen = all_cards(table) - (1 << deck[SPARE - 1])
    table.stock_size, table.discard_count, table.reshuffles = SPARE - 1, 1, 0
    table.mover, table.turns, table.holding, table.winner = table.first, 0, False, PLAYING
    for later in range(table.players):
        seat = (table.first + later) % table.players
        table.cards[seat, 0], table.cards[seat, END] = 0, table.top + 1
        for place in range(1, END):
            table.cards[seat, place] = deck[SPARE + SLOTS * later + place - 1]
            table.origins[seat, place] = 0
        if table.winner == PLAYING and going_out_points(table, table.cards[seat]):
            table.winner = seat


@inner
def move(table: Any, log: Any, place: int) -> None:
    """Put the card in hand at a place, or pass: that draws, or discards what was drawn."""
    if place == PASS and not table.holding:
        table.holding = True
        return
    seat, card, turn = table.mover, card_in_hand(table), log[table.turns]
    turn.unseen, turn.offered = table.unseen, table.discards[table.discard_count - 1]
    if place != PASS:
        table.cards[seat, place], card = card, table.cards[seat, place]
        table.origins[seat, place] = table.reshuffles if table.holding else FACE_UP
    turn.took, turn.place, turn.discarded = not table.holding, place, card
    table.stock_size -= table.holding
    table.discard_count += table.holding
    table.discards[table.discard_count - 1] = card
    table.unseen &= ~(1 << card)
    table.holding = False
    table.turns += 1
    table.mover = seat + 1 if seat + 1 < table.players else 0
    if going_out_points(table, table.cards[seat]):
        table.winner = seat
    elif table.turns == ROUND_LIMIT * table.players:
        table.winner = STALLED
    elif table.stock_size == 0:
        _reshuffle(table)


@inner
def _reshuffle(table: Any) -> None:
    table.unseen = 0
    for index in range(SPARE - 1):
        table.cards[STOCK, index] = table.discards[index]
        table.unseen |= 1 << table.discards[index]
    table.discards[0] = table.discards[SPARE - 1]
    table.stock_size, table.discard_count = SPARE - 1, 1
    table.reshuffles += 1
    shuffle(table, table.cards[STOCK], table.stock_size)


@inner
def points(table: Any, seat: int) -> int:
    """What a seat scores for a finished deal."""
    if seat == table.winner:
        return going_out_points(table, table.cards[seat])
    return CARD_POINTS * ascending_start(table.cards[seat])


@inner
def score_deal(table: Any) -> int:
    """Add a finished deal's points, pass the first turn on, and give the highest total."""
    highest = 0
    for seat in range(table.players):
        table.scores[seat] += points(table, seat)
        highest = table.scores[seat] if table.scores[seat] > highest else highest
    table.first = (table.first + 1) % table.players
    return highest


# Building the records, in plain Python


def aligned_records(kind: np.dtype[Any], count: int = 1) -> Any:
    """Zeroed records that start on a cache line, where lanes load fastest."""
    room = np.zeros(kind.itemsize * count + _CACHE_LINE, np.uint8)
    start = -room.ctypes.data % _CACHE_LINE
    return room[start : start + kind.itemsize * count].view(kind)


@lru_cache(maxsize=16)
def load_arrays(file: str, prefix: str) -> dict[str, Any]:
    """The arrays of a file of weights whose names are `prefix: field`, by field."""
    with np.load(WEIGHTS_FOLDER / f"{file}.npz") as arrays:
        fields = (name.rpartition(": ") for name in arrays.files)
        return {
            field: arrays[f"{key}: {field}"].astype(np.float32)
            for key, _, field in fields
            if key == prefix
        }


def new_log() -> Any:
    return np.zeros(LOG_LENGTH, TURN)


def new_tables(rules: Rules, levels: Sequence[str]) -> Any:
    """A table with no cards on it yet, then two more for kernels to copy it to."""
    tables = np.zeros(3, TABLE)
    for name in ("players", "top", "run_rule", "bonus", "single", "target"):
        tables[name] = getattr(rules, name)
    tables["levels"][:, : len(levels)] = [LEVELS.index(level) for level in levels]
    return tables


def place_of(slot: int | None) -> int:
    return PASS if slot is None else slot + 1


def tables_of(view: View, levels: Sequence[str]) -> tuple[Any, Any]:
    """Tables and a log for a position. Hidden cards lie in rising order where they may be.

    After a deal's end, the table is ready for the next to be dealt.
    """
    tables, players = new_tables(view.rules, levels), view.rules.players
    table = tables[0]
    table["scores"][:players] = view.scores
    if view.ending:
        table["first"], table["winner"] = (view.deal + 1) % players, STALLED
        return tables, new_log()
    table["first"], table["mover"], table["winner"] = view.deal % players, view.mover, PLAYING
    table["turns"], table["reshuffles"] = len(view.turns), len(view.recycled)
    table["stock_size"], table["holding"] = view.stock_size + view.holding, view.holding
    table["discard_count"] = len(view.discards)
    table["discards"][: len(view.discards)] = view.discards
    log = _replay_turns(view, table)
    _lay_cards(view, table)
    return tables, log


def _bits(cards: Sequence[int]) -> int:
    return sum(1 << card for card in cards)


def _replay_turns(view: View, table: Any) -> Any:
    """The log, and with it the table's `unseen` and `origins`."""
    log, shuffles = new_log(), 0
    unseen = _bits(range(1, view.rules.top + 1))
    for index, turn in enumerate(view.turns):
        unseen &= ~(1 << turn.offered)
        place = place_of(turn.slot)
        log[index] = unseen, turn.offered, turn.took, place, turn.discarded
        if place != PASS:
            table["origins"][turn.seat, place] = FACE_UP if turn.took else shuffles
        if turn.reshuffled:
            unseen, shuffles = _bits(view.recycled[shuffles]), shuffles + 1
    table["unseen"] = unseen & ~_bits(view.discards)
    return log


def _lay_cards(view: View, table: Any) -> None:
    origin_of = {card: number for number, cards in enumerate(view.recycled, 1) for card in cards}
    groups = [
        iter([card for card in view.hidden if origin_of.get(card, 0) == origin])
        for origin in range(len(view.recycled) + 1)
    ]
    for seat, slots in enumerate(view.slots):
        origins = table["origins"][seat, 1:]
        rack = view.rack
        if seat != view.seat:
            rack = tuple(s.card or next(groups[o]) for s, o in zip(slots, origins, strict=True))
        table["cards"][seat, : END + 1] = with_ends(rack, view.rules)
    stock = [*groups[-1], *filter(None, [view.drawn])]
    table["cards"][STOCK, : len(stock)] = stock
