"""Opponent models: from a player's public moves, how far along it is and what it may still need.

A small network, fitted for each bot on its own deals, turns features of the moves into two
distributions, each over sixteen *bands*: one of `strong`'s turns left, and one of cards away.
"""

import math
from collections.abc import Sequence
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
from solitaires.games.racko.bots import BEST_QUICK, variant_key
from solitaires.games.racko.kernels.table import (
    CARDS,
    END,
    FACE_UP,
    PASS,
    aligned_records,
    load_arrays,
)
from solitaires.games.racko.rack import Rules

FEATURES = HIDDEN = 32
BANDS = LANES
TURNS, AWAY = range(2)  # the measures, each with its bands
MEMORY = 24  # the most turns of an opponent that are looked back on
RECENT = 3  # and those that are looked at one by one
# Kinds of hidden slot: drawn blind; as dealt; as dealt, and cards that suit it have been refused.
DRAWN, IN_DOUBT, SETTLED = range(3)
OFFER_REFUSED, DRAW_REFUSED = 0.7, 0.95  # how much of a slot's doubt a refused card removes

# The features, which are scaled to be near 1: of the cards taken face up, of the turns, and of the
# slots. Four for each of the recent turns come last.
SQUEEZED_GAPS, FORCED_RUNS, TAKEN_CARDS = range(3)
TURN_COUNT, PLACINGS, TAKES, POLISH, TAKEN_POLISH, PASS_STREAK, HOLDING = range(3, 10)
DEALT_SLOTS, DOUBT, DOUBT_SQUARED, CROWDED_DOUBT, CROWDED_DEALT, CROWDING = range(10, 16)
PAIRED_DOUBT, PAIRED_DEALT, END_DOUBT, RESHUFFLED, RECENT_TURNS = range(16, 21)

OPPONENT_MODEL = np.dtype(
    [
        # Fitted. A layer's last row is its bias.
        ("first_layer", np.float32, (FEATURES + 1, HIDDEN)),
        ("second_layer", np.float32, (HIDDEN + 1, 2 * BANDS)),
        ("affinity", np.float32, (3, END, CARDS)),  # how often a kind of slot holds each card
        # Filled by `read_opponent`.
        ("features", np.float32, FEATURES),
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
def read_opponent(models: Any, table: Any, log: Any, seat: int) -> None:
    model = models[seat]
    for index in range(FEATURES):
        model.features[index] = 0.0
    _read_pinned_cards(model, table, seat)
    _read_turns(model, table, log, seat)
    _read_doubts(model, table)
    dense(model.first_layer[:], model.features[:], model.hidden[:], np.float64(0))
    dense(model.second_layer[:], model.hidden[:], model.bands[:], np.float64(-30))
    for band in range(2 * BANDS):
        model.bands[band] = math.exp(model.bands[band])
    for first in range(0, 2 * BANDS, BANDS):
        bands = load(model.bands, (first,))
        store(model.bands, (first,), bands * (1 / total(bands)))


@tiny
def suits(model: Any, place: int, card: int) -> Any:
    """From 1 where the card is just what the place needs, to 0 a spacing away."""
    offset = (card - model.centres[place]) / model.spacings[place]
    return 1.0 - offset * offset if abs(offset) < 1.0 else 0.0


@inner
def _read_pinned_cards(model: Any, table: Any, seat: int) -> None:
    """Space the other places evenly between the cards that were taken face up."""
    i = 0
    for j in range(1, END + 1):
        if j < END and table.origins[seat, j] != FACE_UP:
            continue
        low = table.cards[seat, i]
        spacing = (table.cards[seat, j] - low) / (j - i)
        model.features[SQUEEZED_GAPS] += spacing < 1
        model.features[FORCED_RUNS] += spacing == 1 and i > 0 and j < END
        model.features[TAKEN_CARDS] += 0.2 * (j < END)
        for place in range(i + 1, j + 1):
            model.centres[place] = low + spacing * (place - i)
            model.spacings[place] = spacing if spacing > 2 else 2.0
            model.doubts[place] = 1.0
        i = j


@inner
def _read_turns(model: Any, table: Any, log: Any, seat: int) -> None:
    features, changed, oldest = model.features, 0, table.turns - MEMORY * table.players
    for index in range((seat - table.first) % table.players, table.turns, table.players):
        turn, age = log[index], (table.turns - 1 - index) // table.players
        again = changed >> turn.place & (turn.place != PASS)
        changed |= 1 << turn.place
        if index < oldest:
            continue
        # Replacing a card that already suited its slot is polish: the rack is nearly done.
        offset = abs(turn.discarded / table.top - (turn.place - 0.5) / (END - 1))
        polish = 1.0 - 4 * offset if turn.place != PASS and offset < 0.25 else 0.0
        features[TURN_COUNT] += 0.1
        features[PLACINGS] += 0.15 * (turn.place != PASS)
        features[TAKES] += 0.2 * turn.took
        features[POLISH] += 0.4 * polish
        features[TAKEN_POLISH] += 0.4 * polish * turn.took
        features[PASS_STREAK] = features[PASS_STREAK] * 0.8 + 0.4 if turn.place == PASS else 0.0
        if age < RECENT:
            first = RECENT_TURNS + 4 * age
            features[first], features[first + 1] = turn.took, turn.place == PASS
            features[first + 2], features[first + 3] = again, polish
        if not turn.took:
            _note_refusal(model, turn.offered, np.float64(OFFER_REFUSED))
        if turn.place == PASS:
            _note_refusal(model, turn.discarded, np.float64(DRAW_REFUSED))
    if table.holding and table.mover == seat:
        features[HOLDING] = 1.0
        _note_refusal(model, table.discards[table.discard_count - 1], np.float64(OFFER_REFUSED))
    for place in range(1, END):
        model.kinds[place] = DRAWN if changed >> place & 1 else IN_DOUBT
        model.doubts[place] *= not changed >> place & 1


@inner
def _note_refusal(model: Any, card: int, force: float) -> None:
    for place in range(1, END):
        model.doubts[place] *= 1.0 - force * suits(model, place, card)


@inner
def _read_doubts(model: Any, table: Any) -> None:
    features, doubts = model.features, model.doubts
    for place in range(1, END):
        dealt, doubt = model.kinds[place] != DRAWN, doubts[place]
        crowding = table.top / END / model.spacings[place]
        features[DEALT_SLOTS] += 0.2 * dealt
        features[DOUBT] += 0.3 * doubt
        features[DOUBT_SQUARED] += 0.3 * doubt * doubt
        features[CROWDED_DOUBT] += 0.3 * doubt * crowding
        features[CROWDED_DEALT] += 0.2 * dealt * crowding
        features[CROWDING] += 0.1 * crowding
        if place > 1:
            features[PAIRED_DOUBT] += 0.3 * doubt * doubts[place - 1]
            features[PAIRED_DEALT] += 0.3 * (dealt and model.kinds[place - 1] != DRAWN)
    features[END_DOUBT] = doubts[1] + doubts[END - 1]
    features[RESHUFFLED] = table.reshuffles > 0
    for place in range(1, END):
        if model.kinds[place] == IN_DOUBT and doubts[place] < 0.5:
            model.kinds[place] = SETTLED


def new_opponent_models(rules: Rules, levels: Sequence[str]) -> Any:
    models = aligned_records(OPPONENT_MODEL, len(levels))
    for model, level in zip(models, levels, strict=True):
        key = f"{variant_key(rules)} {BEST_QUICK if level == 'expert' else level}"
        for field, values in load_arrays("opponents", key).items():
            model[field] = values
    return models
