"""Fit the readers on each quick bot's own deals: `python -m scripts.fit_racko readers`."""

import numpy as np

from scripts.fit_racko_network import Adam, backward, forward, random_layer
from solitaires.core.compiled import entry
from solitaires.games.racko.compiled import new_log, new_mind, new_tables, records
from solitaires.games.racko.kernels.quick import choose, level_at, pick_up, study
from solitaires.games.racko.kernels.reading import (
    BANDS,
    HIDDEN,
    READER,
    SIGNS,
    read,
)
from solitaires.games.racko.kernels.table import END, FACE_UP, PLAYING, card_in_hand, deal, move
from solitaires.games.racko.kernels.worlds import standing
from solitaires.games.racko.rack import Rules
from solitaires.games.racko.strong import Costs

ROWS, BATCH, EPOCHS = 250_000, 512, 3
SIGHTING = np.dtype(
    [
        ("signs", np.float32, SIGNS),
        ("standings", np.float32, 2),
        ("kinds", np.int8, END),  # negative where there is no hidden card
        ("cards", np.int8, END),
    ],
    align=True,
)


@entry
def _watch(mind, readers, table, log, sightings):
    """A sighting of a rack as dealt, then of the mover's after each move that ends nothing."""
    for sighting in sightings:
        seat = table.mover
        if table.winner == PLAYING:
            pick_up(mind, table, seat)
            study(mind, table, level_at(table, seat, table.turns))
            card = card_in_hand(table)
            move(table, log, choose(mind, table, card, not table.holding, table.live))
        while table.winner != PLAYING:
            deal(table)
        read(readers, table, log, seat)
        for measure in range(2):
            sighting.standings[measure] = standing(mind, table, seat, measure)
        for index in range(SIGNS):
            sighting.signs[index] = readers[seat].signs[index]
        for place in range(END):
            hidden = place > 0 and table.origins[seat, place] != FACE_UP
            sighting.kinds[place] = readers[seat].kinds[place] if hidden else -1
            sighting.cards[place] = table.cards[seat, place]


def _affinity(sightings, top: int):
    counts = np.zeros(READER["affinity"].shape)
    rows, places = np.nonzero(sightings["kinds"] >= 0)
    spots = sightings["kinds"][rows, places], places, sightings["cards"][rows, places]
    counts.flat = np.bincount(np.ravel_multi_index(spots, counts.shape), minlength=counts.size)
    return (counts + 1) / (counts.sum(2, keepdims=True) / top + 1)


def fit_reader(rules: Rules, level: str) -> dict[str, np.ndarray]:
    rng, sightings = np.random.default_rng(0), np.zeros(ROWS, SIGHTING)
    table = new_tables(rules, [level] * rules.players)[0]
    _watch(new_mind(Costs.of(rules)), records(READER, rules.players), table, new_log(), sightings)
    signs = sightings["signs"].copy()
    bands = sightings["standings"].clip(0, BANDS - 1).astype(int)
    layers = random_layer(rng, SIGNS, HIDDEN), random_layer(rng, HIDDEN, 2 * BANDS)
    adam, steps = Adam(layers), EPOCHS * ROWS // BATCH
    for step in range(steps):
        rows = rng.integers(ROWS, size=BATCH)
        inputs = signs[rows]
        hidden, scores = forward(*layers, inputs)
        odds = np.exp(scores.clip(-30, 30)).reshape(2 * BATCH, BANDS)
        errors = odds / odds.sum(1, keepdims=True)
        errors[np.arange(2 * BATCH), bands[rows].ravel()] -= 1
        errors = errors.reshape(BATCH, -1)
        adam.step(backward(*layers, inputs, hidden, errors)[:2], [0.02 * (1 - step / steps)] * 2)
    affinity = _affinity(sightings, rules.top)
    return {"first_layer": layers[0], "second_layer": layers[1], "affinity": affinity}
