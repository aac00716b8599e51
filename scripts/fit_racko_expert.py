"""Fit `expert`'s network by temporal differences: `python -m scripts.fit_racko expert`.

It plays deals against the quick bots, mostly `strong`. The target for each position that it leaves
behind is what it expects at its next turn, before drawing, plus a share of the later surprises.
"""

from dataclasses import replace
from itertools import product

import numpy as np

from scripts.fit_racko_network import Adam, backward, forward, random_layer
from solitaires.core.compiled import LANES, entry, inner, load, store
from solitaires.games.racko.bots import RUN_MADE, GapCosts
from solitaires.games.racko.kernels.expert import (
    BETWEEN_KNOTS,
    BONUS,
    EXPERT_STATE,
    HIDDEN,
    KNOTS,
    MOVE_INPUTS,
    POINTS_UNIT,
    TABLE_INPUTS,
    VARIETIES,
    decide,
    gap,
    gap_entries,
    load_network,
    rate,
    scale_promises,
    set_drawable,
    sum_chains,
)
from solitaires.games.racko.kernels.play import (
    SOURCE,
    STEP_TABLE,
    TARGET,
    first_step,
    new_bot_state,
    play_on,
)
from solitaires.games.racko.kernels.sampling import new_opponent_models
from solitaires.games.racko.kernels.table import (
    END,
    LOG_LENGTH,
    PASS,
    PLAYING,
    aligned_records,
    card_in_hand,
    deal,
    move,
    new_log,
    new_tables,
    points,
    random_below,
)
from solitaires.games.racko.rack import Rules

TRACE = 0.6  # the share of each later surprise that a target takes in
FRESH, BATCH, STEPS, MEMORY = 2048, 1024, 8, 131_072  # positions, and steps for each fresh lot
INPUTS = MOVE_INPUTS + TABLE_INPUTS
POSITION = np.dtype(
    [
        ("inputs", np.float32, INPUTS),
        ("rack", np.int64, END + 1),
        ("drawable", np.int64),
        ("rated", np.float32, 2),
        ("target", np.float32, 2),
    ],
    align=True,
)


@inner
def _take_turn(expert, models, bot, table, log, position, previous):
    place = decide(expert, models, bot, table, log)
    previous.target[0], previous.target[1] = expert.expected[0], expert.expected[1]
    if place == PASS:
        move(table, log, place)
        place = decide(expert, models, bot, table, log)
    rate(expert, table, bot.rack[:], place, card_in_hand(table))
    move(table, log, place)
    for index in range(INPUTS):
        of_table = index - MOVE_INPUTS
        inputs = expert.move_inputs[index] if of_table < 0 else expert.table_inputs[of_table]
        position.inputs[index] = inputs
    for place in range(END + 1):
        position.rack[place] = table.cards[0, place]
    position.drawable = expert.drawable
    position.rated[0], position.rated[1] = expert.rated[0], expert.rated[1]


@entry
def _play(expert, models, bot, table, log, positions):
    """Fill at least FRESH positions from seat 0's deals; give their count, the deals and wins."""
    count = deals = wins = 0
    while count < FRESH:
        table.first, start = random_below(table, table.players), count
        deal(table)
        play_on(bot, table, log, np.int64(LOG_LENGTH), np.bool_(False))
        while table.winner == PLAYING:
            previous = positions[count - 1 if count > start else len(positions) - 1]
            _take_turn(expert, models, bot, table, log, positions[count], previous)
            if table.winner == PLAYING:
                count += 1
                positions[count - 1].target[0] = -1.0
            play_on(bot, table, log, np.int64(LOG_LENGTH), np.bool_(False))
        if count > start and positions[count - 1].target[0] < 0:
            positions[count - 1].target[0] = table.winner == 0
            positions[count - 1].target[1] = points(table, np.int64(0)) / POINTS_UNIT
        for index in range(count - 2, start - 1, -1):
            for rating in range(2):
                surprise = positions[index + 1].target[rating] - positions[index + 1].rated[rating]
                positions[index].target[rating] += TRACE * surprise
        deals, wins = deals + 1, wins + (table.winner == 0)
    return count, deals, wins


@entry
def _find_flows(expert, table, positions, inputs, sums):
    """Each position's scaled promises with the present weights, and the sums behind them."""
    for index in range(len(positions)):
        set_drawable(expert, positions[index].drawable)
        sum_chains(expert, table, positions[index].rack[:])
        store(inputs, (index,), scale_promises(load(expert.before, (RUN_MADE, END))))
        for stage in range(3):
            for place in range(END + 1):
                store(sums, (index, 0, stage, place), load(expert.before, (stage, place)))
                store(sums, (index, 1, stage, place), load(expert.after, (stage, place)))


@entry
def _add_gap_gradients(expert, table, positions, sums, slopes, by_spare, by_drawable):
    """By the logarithm of each gap weight, from the slopes by each promise."""
    for index in range(len(positions)):
        rack = positions[index].rack
        set_drawable(expert, positions[index].drawable)
        for step in range(first_step(table), len(STEP_TABLE)):
            for i in range(END):
                before = load(sums, (index, 0, STEP_TABLE[step, SOURCE], i)) * load(
                    slopes, (index,)
                )
                for j in range(i + 1, END + 1):
                    flow = before * load(sums, (index, 1, STEP_TABLE[step, TARGET], j))
                    flow = flow * gap(expert, step, i, j, rack[i], rack[j])
                    spare, drawable = gap_entries(expert, step, i, j, rack[i], rack[j])
                    store(by_spare, spare, load(by_spare, spare) + flow)
                    store(by_drawable, drawable, load(by_drawable, drawable) + flow)


def first_network() -> dict[str, np.ndarray]:
    """Lanes that start as variations on `strong`, some of which count only drawable cards."""
    rng, costs = np.random.default_rng(0), GapCosts.of(Rules())
    by_spare = np.zeros((1, 3, END, len(KNOTS), LANES), np.float32)
    by_drawable = np.zeros((1, END, len(KNOTS), LANES), np.float32)
    for lane, slots, (knot, count) in product(range(LANES), range(END), enumerate(KNOTS)):
        steepness, share = 0.6 + 0.3 * (lane // 4), 0.25 * (lane % 4)
        spare, drawable = (
            np.log(costs.weight(0, False, slots, slots + numbers) + 1e-9)
            for numbers in (count, max(round(1.4 * count) - slots, 0))
        )
        by_spare[0, :, slots, knot, lane] = steepness * (1 - share) * spare
        by_drawable[0, slots, knot, lane] = steepness * share * drawable
    first, second = random_layer(rng, INPUTS, HIDDEN), random_layer(rng, HIDDEN, 2, 0.1)
    first[:, 0], second[0] = np.arange(INPUTS + 1) < LANES, 0.05
    first[-1, 0] = LANES
    first[:, 0] /= 4
    return {
        "by_spare": by_spare,
        "by_drawable": by_drawable,
        "first_layer": first,
        "second_layer": second,
    }


def with_runs(network) -> dict[str, np.ndarray]:
    """A start for the run rule: a gap that needs exact cards is a shorter one, at a cost."""
    exact = (np.arange(VARIETIES) + 1) // 2
    slots = np.maximum(np.arange(END) - exact[:, None], 0)
    by_spare = network["by_spare"][0][:, slots].swapaxes(0, 1).copy()
    by_drawable = network["by_drawable"][0][slots]
    by_drawable -= (2.5 * exact + 1.5 * (np.arange(VARIETIES) % 2))[:, None, None, None]
    return network | {"by_spare": by_spare, "by_drawable": by_drawable}


def _gradients(network, expert, table, positions, sums):
    inputs = positions["inputs"].copy()
    _find_flows(expert, table, positions, inputs, sums)
    layers = network["first_layer"], network["second_layer"]
    hidden, ratings = forward(*layers, inputs)
    ratings[:, 0] = 1 / (1 + np.exp(-ratings[:, 0]))
    errors = ratings - positions["target"]
    errors[:, 1] *= 2 - 1.6 * inputs[:, MOVE_INPUTS + BONUS]  # bonus points are far noisier
    first, second, by_input = backward(*layers, inputs, hidden, errors)
    slopes = by_input[:, :LANES] * (inputs[:, :LANES] + 2) / (8 * sums[:, 0, RUN_MADE, END])
    varieties = len(network["by_spare"])
    by_spare, by_drawable = (
        np.zeros_like(expert[f][:varieties]) for f in ("by_spare", "by_drawable")
    )
    _add_gap_gradients(expert, table, positions, sums, slopes, by_spare, by_drawable)
    return BETWEEN_KNOTS[:-1].T @ by_spare[..., 1:, :], BETWEEN_KNOTS.T @ by_drawable, first, second


def _settings(rules: Rules) -> list[tuple]:
    """The tables at which it practises, each listed as often as it should come up."""
    settings = []
    for level, bonus, times in (
        ("strong", 0, 14),
        ("strong", 1, 3),
        ("casual", 0, 2),
        ("novice", 0, 1),
    ):
        variant, levels = (
            replace(rules, bonus=bool(bonus)),
            ["expert", *[level] * (rules.players - 1)],
        )
        table = new_tables(variant, levels)[0]
        settings += [(new_opponent_models(variant, levels), new_bot_state(variant), table)] * times
    return settings


def fit_network(rules: Rules, network, lots: int, top_rate: float, seed: int = 0):
    """A better network, after so many lots of fresh positions."""
    network = {name: values.copy() for name, values in network.items()}
    rng, expert, log = (
        np.random.default_rng([rules.top, seed]),
        aligned_records(EXPERT_STATE)[0],
        new_log(),
    )
    fresh, memory = np.zeros(FRESH + LOG_LENGTH, POSITION), np.zeros(MEMORY, POSITION)
    sums = np.zeros((BATCH, 2, 3, END + 1, LANES), np.float32)
    settings, adam = _settings(rules), Adam(list(network.values()))
    filled, record = 0, np.zeros(2)
    load_network(expert, network)
    for lot in range(lots):
        models, bot, table = settings[lot % len(settings) * 7 % len(settings)]
        table["random"] = rng.integers(1 << 63)
        expert["points_share"] = min(rng.uniform(0.5, 1.05), 1) * (
            table["bonus"] or rng.random() < 0.4
        )
        count, deals, wins = _play(expert, models, bot, table, log, fresh)
        memory[np.arange(filled, filled + count) % MEMORY] = fresh[:count]
        filled += count
        if table is settings[0][2] and not expert["points_share"]:
            record += wins, deals
        for _ in range(STEPS):
            batch = memory[rng.integers(min(filled, MEMORY), size=BATCH)]
            gradients = _gradients(network, expert, table, batch, sums)
            rate_now = top_rate * min(1.0, (lot + 1) / 20, 1.5 * (1 - lot / lots))
            adam.step(gradients, [rate_now * boost for boost in (4, 4, 1, 0.5)])
            load_network(expert, network)
        if (lot + 1) % 100 == 0:
            print(
                f"  lot {lot + 1}: won {record[0] / record[1]:.1%} of {record[1]:,.0f}", flush=True
            )
            record[:] = 0
    return network
