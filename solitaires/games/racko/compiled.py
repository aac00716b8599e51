"""From rules and views to the records that kernels work on. Importing this loads numba."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np

from solitaires.games.racko.bots import LEVELS, quick_level
from solitaires.games.racko.fitted import FOLDER, constants, stand_in_key, variant_key
from solitaires.games.racko.kernels.quick import MIND, ROUGH_FLOOR, SLOT_COST, WEIGHTS
from solitaires.games.racko.kernels.reading import READER
from solitaires.games.racko.kernels.table import (
    CARDS,
    END,
    FACE_UP,
    LOG_LENGTH,
    PASS,
    PLAYING,
    STALLED,
    STOCK,
    TABLE,
    TURN,
)
from solitaires.games.racko.rack import Rules, with_ends
from solitaires.games.racko.rules import slot_of
from solitaires.games.racko.strong import Costs
from solitaires.games.racko.view import View

_COUNTING = Costs(0, 0, 0, relief=-SLOT_COST, last_turns=0, pair=0, exact_card=SLOT_COST)


def records(kind: np.dtype[Any], count: int = 1) -> Any:
    """Zeroed records that start on a cache line, where lanes load fastest."""
    room = np.zeros(kind.itemsize * count + 64, np.uint8)
    start = -room.ctypes.data % 64
    return room[start : start + kind.itemsize * count].view(kind)


@lru_cache(maxsize=16)
def _gap_weights(costs: Costs) -> Any:
    weights = np.zeros(WEIGHTS)
    for exact, at_end, slots in product(range(3), (0, 1), range(END)):
        row = [costs.weight(exact, bool(at_end), slots, width) for width in range(CARDS - 1)]
        weights[exact, at_end, CARDS + 1 :, END + 1 + slots] = row
        weights[exact, at_end, CARDS - 1 : 0 : -1, END - 1 - slots] = row
    return weights


def new_mind(costs: Costs) -> Any:
    mind = records(MIND)[0]
    weights = _gap_weights(costs)
    mind["weights"] = _gap_weights(_COUNTING), weights
    mind["rough_weights"] = weights * (weights > ROUGH_FLOOR)
    mind["last_turns"] = costs.last_turns
    return mind


@lru_cache(maxsize=16)
def fitted_arrays(file: str, prefix: str) -> dict[str, Any]:
    """The arrays of a file of constants whose names are `prefix: field`, by field."""
    with np.load(FOLDER / f"{file}.npz") as arrays:
        fields = (name.rpartition(": ") for name in arrays.files)
        return {
            field: arrays[f"{key}: {field}"].astype(np.float32)
            for key, _, field in fields
            if key == prefix
        }


def new_readers(rules: Rules, levels: Sequence[str]) -> Any:
    readers = records(READER, len(levels))
    for reader, level in zip(readers, levels, strict=True):
        key = f"{variant_key(rules)} {quick_level(level)}"
        for field, values in fitted_arrays("readers", key).items():
            reader[field] = values
    return readers


def new_log() -> Any:
    return np.zeros(LOG_LENGTH, TURN)


def new_tables(rules: Rules, levels: Sequence[str]) -> Any:
    """A table with no cards on it yet, then two more for kernels to copy it to."""
    tables = np.zeros(3, TABLE)
    for name in ("players", "top", "run_rule", "bonus", "single", "target"):
        tables[name] = getattr(rules, name)
    tables["levels"][:, : len(levels)] = [LEVELS.index(level) for level in levels]
    return tables


def seat_stand_ins(tables: Any, rules: Rules) -> None:
    fitted = constants("stand_in")[stand_in_key(rules)]
    tables["edge"], tables["extra_cards"] = fitted["edge"], fitted["extra_cards"]


def place_of(move: str) -> int:
    slot = slot_of(move)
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
    """The log, and with it the table's `live` and `origins`."""
    log, shuffles = new_log(), 0
    live = _bits(range(1, view.rules.top + 1))
    for index, turn in enumerate(view.turns):
        live &= ~(1 << turn.offered)
        place = PASS if turn.slot is None else turn.slot + 1
        log[index] = live, turn.offered, turn.took, place, turn.discarded
        if place != PASS:
            table["origins"][turn.seat, place] = FACE_UP if turn.took else shuffles
        if turn.reshuffled:
            live, shuffles = _bits(view.recycled[shuffles]), shuffles + 1
    table["live"] = live & ~_bits(view.discards)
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
