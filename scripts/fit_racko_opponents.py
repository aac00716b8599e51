"""Fit a model of each quick bot on its own deals: `python -m scripts.fit_racko opponents`."""

import numpy as np

from scripts.fit_racko_network import Adam, backward, forward, random_layer
from solitaires.core.compiled import entry
from solitaires.games.racko.kernels.play import (
    choose,
    evaluate_rack,
    level_at,
    load_rack,
    new_bot_state,
)
from solitaires.games.racko.kernels.sampling import (
    BANDS,
    FEATURES,
    HIDDEN,
    OPPONENT_MODEL,
    band_of,
    read_opponent,
)
from solitaires.games.racko.kernels.table import (
    END,
    FACE_UP,
    PLAYING,
    aligned_records,
    card_in_hand,
    deal,
    move,
    new_log,
    new_tables,
)
from solitaires.games.racko.rack import Rules

ROWS, BATCH, EPOCHS = 250_000, 512, 3
SIGHTING = np.dtype(
    [
        ("features", np.float32, FEATURES),
        ("bands", np.float32, 2),
        ("kinds", np.int8, END),  # negative where there is no hidden card
        ("cards", np.int8, END),
    ],
    align=True,
)


@entry
def _watch(bot, models, table, log, sightings):
    """A sighting of a rack as dealt, then of the mover's after each move that ends nothing."""
    for sighting in sightings:
        seat = table.mover
        if table.winner == PLAYING:
            load_rack(bot, table, seat)
            evaluate_rack(bot, table, level_at(table, seat, table.turns))
            card = card_in_hand(table)
            move(table, log, choose(bot, table, card, not table.holding, table.unseen))
        while table.winner != PLAYING:
            deal(table)
        read_opponent(models, table, log, seat)
        for measure in range(2):
            sighting.bands[measure] = band_of(bot, table, seat, measure)
        for index in range(FEATURES):
            sighting.features[index] = models[seat].features[index]
        for place in range(END):
            hidden = place > 0 and table.origins[seat, place] != FACE_UP
            sighting.kinds[place] = models[seat].kinds[place] if hidden else -1
            sighting.cards[place] = table.cards[seat, place]


def _affinity(sightings, top: int):
    counts = np.zeros(OPPONENT_MODEL["affinity"].shape)
    rows, places = np.nonzero(sightings["kinds"] >= 0)
    cells = sightings["kinds"][rows, places], places, sightings["cards"][rows, places]
    counts.flat = np.bincount(np.ravel_multi_index(cells, counts.shape), minlength=counts.size)
    return (counts + 1) / (counts.sum(2, keepdims=True) / top + 1)


def fit_opponent_model(rules: Rules, level: str) -> dict[str, np.ndarray]:
    rng, sightings = np.random.default_rng(0), np.zeros(ROWS, SIGHTING)
    table = new_tables(rules, [level] * rules.players)[0]
    _watch(
        new_bot_state(rules),
        aligned_records(OPPONENT_MODEL, rules.players),
        table,
        new_log(),
        sightings,
    )
    features = sightings["features"].copy()
    bands = sightings["bands"].clip(0, BANDS - 1).astype(int)
    layers = random_layer(rng, FEATURES, HIDDEN), random_layer(rng, HIDDEN, 2 * BANDS)
    adam, steps = Adam(layers), EPOCHS * ROWS // BATCH
    for step in range(steps):
        rows = rng.integers(ROWS, size=BATCH)
        inputs = features[rows]
        hidden, scores = forward(*layers, inputs)
        odds = np.exp(scores.clip(-30, 30)).reshape(2 * BATCH, BANDS)
        errors = odds / odds.sum(1, keepdims=True)
        errors[np.arange(2 * BATCH), bands[rows].ravel()] -= 1
        errors = errors.reshape(BATCH, -1)
        adam.step(backward(*layers, inputs, hidden, errors)[:2], [0.02 * (1 - step / steps)] * 2)
    affinity = _affinity(sightings, rules.top)
    return {"first_layer": layers[0], "second_layer": layers[1], "affinity": affinity}
