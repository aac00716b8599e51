"""Reading an opponent from its public moves: how far along it is, and what it may still need.

A small network, fitted for each bot on its own deals, turns the signs into chances for sixteen
bands of `strong`'s turns left, and as many of cards away.
"""

import math
from typing import Any

import numpy as np

from solitaires.core.compiled import (
    LANES,
    entry,
    inner,
    larger,
    load,
    store,
    tiny,
    total,
)
from solitaires.games.racko.kernels.table import CARDS, END, FACE_UP, PASS

SIGNS = HIDDEN = 32
BANDS = LANES
TURNS, AWAY = range(2)  # the measures, each with its bands
MEMORY = 24  # the most turns of an opponent that are looked back on
RECENT = 3  # and those that are looked at one by one
DRAWN, DOUBTFUL, VOUCHED = range(3)  # kinds of hidden slot; the last two are as dealt

READER = np.dtype(
    [
        # Fitted. A layer's last row is its bias.
        ("first_layer", np.float32, (SIGNS + 1, HIDDEN)),
        ("second_layer", np.float32, (HIDDEN + 1, 2 * BANDS)),
        ("affinity", np.float32, (3, END, CARDS)),  # how often a kind of slot holds each card
        # Found by `read`.
        ("signs", np.float32, SIGNS),
        ("hidden", np.float32, HIDDEN),
        ("bands", np.float32, 2 * BANDS),
        ("centres", np.float32, LANES),  # the card that would suit each place
        ("spacings", np.float32, LANES),
        ("doubts", np.float32, LANES),  # 1 for a slot as dealt, less as cards for it are refused
        ("kinds", np.int64, LANES),
    ]
)


@inner
def dense(layer: Any, inputs: Any, outputs: Any, floor: float) -> None:
    """One layer of a network; no output is under `floor`."""
    bias = len(layer) - 1
    for first in range(0, layer.shape[1], LANES):
        lanes = load(layer, (bias, first))
        for index in range(bias):
            lanes += load(layer, (index, first)) * inputs[index]
        store(outputs, (first,), larger(lanes, floor))


@entry
def read(readers: Any, table: Any, log: Any, seat: int) -> None:
    reader = readers[seat]
    for index in range(SIGNS):
        reader.signs[index] = 0.0
    _read_pinned_cards(reader, table, seat)
    _read_turns(reader, table, log, seat)
    _read_doubts(reader, table)
    dense(reader.first_layer[:], reader.signs[:], reader.hidden[:], np.float64(0))
    dense(reader.second_layer[:], reader.hidden[:], reader.bands[:], np.float64(-30))
    for band in range(2 * BANDS):
        reader.bands[band] = math.exp(reader.bands[band])
    for first in range(0, 2 * BANDS, BANDS):
        bands = load(reader.bands, (first,))
        store(reader.bands, (first,), bands * (1 / total(bands)))


@tiny
def suits(reader: Any, place: int, card: int) -> Any:
    """From 1 where the card is just what the place needs, to 0 a spacing away."""
    offset = (card - reader.centres[place]) / reader.spacings[place]
    return 1.0 - offset * offset if abs(offset) < 1.0 else 0.0


@inner
def _read_pinned_cards(reader: Any, table: Any, seat: int) -> None:
    """Space the other places evenly between the cards that were taken face up."""
    i = 0
    for j in range(1, END + 1):
        if j < END and table.origins[seat, j] != FACE_UP:
            continue
        low = table.cards[seat, i]
        spacing = (table.cards[seat, j] - low) / (j - i)
        reader.signs[0] += spacing < 1
        reader.signs[1] += spacing == 1 and i > 0 and j < END
        reader.signs[2] += 0.2 * (j < END)
        for place in range(i + 1, j + 1):
            reader.centres[place] = low + spacing * (place - i)
            reader.spacings[place] = spacing if spacing > 2 else 2.0
            reader.doubts[place] = 1.0
        i = j


@inner
def _read_turns(reader: Any, table: Any, log: Any, seat: int) -> None:
    signs, changed, oldest = reader.signs, 0, table.turns - MEMORY * table.players
    for index in range((seat - table.first) % table.players, table.turns, table.players):
        turn, age = log[index], (table.turns - 1 - index) // table.players
        again = changed >> turn.place & (turn.place != PASS)
        changed |= 1 << turn.place
        if index < oldest:
            continue
        # A card that leaves a slot which it suited is a sign of polishing.
        offset = abs(turn.discarded / table.top - (turn.place - 0.5) / (END - 1))
        polish = 1.0 - 4 * offset if turn.place != PASS and offset < 0.25 else 0.0
        signs[3] += 0.1
        signs[4] += 0.15 * (turn.place != PASS)
        signs[5] += 0.2 * turn.took
        signs[6] += 0.4 * polish
        signs[7] += 0.4 * polish * turn.took
        signs[8] = signs[8] * 0.8 + 0.4 if turn.place == PASS else 0.0
        if age < RECENT:
            signs[20 + 4 * age], signs[21 + 4 * age] = turn.took, turn.place == PASS
            signs[22 + 4 * age], signs[23 + 4 * age] = again, polish
        if not turn.took:
            _refuse(reader, turn.offered, np.float64(0.7))
        if turn.place == PASS:
            _refuse(reader, turn.discarded, np.float64(0.95))
    if table.holding and table.mover == seat:
        signs[9] = 1.0
        _refuse(reader, table.discards[table.discard_count - 1], np.float64(0.7))
    for place in range(1, END):
        reader.kinds[place] = DRAWN if changed >> place & 1 else DOUBTFUL
        reader.doubts[place] *= not changed >> place & 1


@inner
def _refuse(reader: Any, card: int, force: float) -> None:
    for place in range(1, END):
        reader.doubts[place] *= 1.0 - force * suits(reader, place, card)


@inner
def _read_doubts(reader: Any, table: Any) -> None:
    signs, doubts = reader.signs, reader.doubts
    for place in range(1, END):
        dealt, doubt = reader.kinds[place] != DRAWN, doubts[place]
        crowding = table.top / END / reader.spacings[place]
        signs[10] += 0.2 * dealt
        signs[11] += 0.3 * doubt
        signs[12] += 0.3 * doubt * doubt
        signs[13] += 0.3 * doubt * crowding
        signs[14] += 0.2 * dealt * crowding
        signs[15] += 0.1 * crowding
        if place > 1:
            signs[16] += 0.3 * doubt * doubts[place - 1]
            signs[17] += 0.3 * (dealt and reader.kinds[place - 1] != DRAWN)
    signs[18] = doubts[1] + doubts[END - 1]
    signs[19] = table.reshuffles > 0
    for place in range(1, END):
        if reader.kinds[place] == DOUBTFUL and doubts[place] < 0.5:
            reader.kinds[place] = VOUCHED
