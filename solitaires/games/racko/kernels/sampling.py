"""Sampling the hidden cards, so that each opponent is as far along as its moves suggest.

An *opponent model* is a small network, fitted for each bot on its own deals. It turns features of
the moves into two distributions, each over sixteen *bands*: of `strong`'s turns left, and of cards
away. A *world* is one way to deal the hidden cards, and a *sample* is a world played to its end.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from solitaires.core.compiled import (
    LANES,
    entry,
    flag,
    inner,
    larger,
    load,
    store,
    tiny,
    total,
    whole,
)
from solitaires.games.racko.bots import BEST_QUICK, variant_key
from solitaires.games.racko.kernels.play import (
    CASUAL,
    OWN_CHOICE,
    STRONG,
    count_all_away,
    count_away,
    load_rack,
    play_on,
    score_with_stand_ins,
    sum_forward,
    turns_left,
)
from solitaires.games.racko.kernels.table import (
    CARDS,
    END,
    FACE_UP,
    LOG_LENGTH,
    PASS,
    PLAYING,
    SEATS,
    STOCK,
    aligned_records,
    deal,
    going_out_points,
    list_cards,
    load_arrays,
    move,
    random_below,
    shuffle,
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


# Worlds. Each opponent draws targets from its model's bands. Hidden cards are then swapped: first
# towards the slots that usually hold them, and then only if no rack gets further from its targets.

SETTLING_SWAPS = 30  # tried for each hidden slot, before targets count
MATCHING_SWAPS = 120  # and at most, after
TOLERANCE = 0.35  # in bands
BAND_WIDTH, FIRST_BAND = 0.8, -3.8  # in turns left, less `last_turns`
GONE_OUT = 100.0  # the miss of a rack that would have ended the deal

WORLD = np.dtype(
    [
        # The hidden cells of `table.cards`, in groups that came from one shuffle.
        *((name, np.int64, CARDS) for name in ("rows", "columns", "group_starts", "group_sizes")),
        ("slots", np.int64, CARDS),  # those cells that are in racks
        ("slot_count", np.int64),
        ("targets", np.float64, (SEATS, 2)),
        ("misses", np.float64, SEATS + 1),
    ]
)


@tiny
def _uniform(table: Any) -> float:
    return random_below(table, whole(1 << 30)) / (1 << 30)


@inner
def deal_hidden(world: Any, models: Any, bot: Any, table: Any, viewer: int) -> None:
    """Deal again what the viewer has not seen. The models have read this position."""
    _scatter(world, table, viewer)
    for row in range(SEATS + 1):
        world.misses[row] = 0.0
    for _ in range(SETTLING_SWAPS * world.slot_count):
        _try_swap(world, models, bot, table, flag(False))
    for seat in range(table.players):
        if seat != viewer:
            _draw_targets(models[seat], table, world.targets[seat])
            world.misses[seat] = _miss(world, bot, table, seat, np.float64(GONE_OUT))
    for _ in range(MATCHING_SWAPS * world.slot_count):
        if world.misses[0] + world.misses[1] + world.misses[2] + world.misses[3] == 0:
            break
        _try_swap(world, models, bot, table, flag(True))


@tiny
def _draw_targets(model: Any, table: Any, targets: Any) -> None:
    """One quantile serves both measures, so that some rack can meet the two."""
    quantile = _uniform(table)
    for measure in range(2):
        band, left = 0, quantile
        while left > model.bands[measure * BANDS + band] and band < BANDS - 1:
            left -= model.bands[measure * BANDS + band]
            band += 1
        targets[measure] = band + (_uniform(table) if measure == TURNS else 0.5)


@inner
def _scatter(world: Any, table: Any, viewer: int) -> None:
    """Shuffle the hidden cards. Each group is sorted first, so that its true order cannot leak."""
    count = world.slot_count = 0
    for origin in range(table.reshuffles + 1):
        start, cards = count, 0
        for row in range(SEATS + 1):
            for column in range(table.stock_size if row == STOCK else END):
                if _hidden_origin(table, viewer, row, column) == origin:
                    world.rows[count], world.columns[count] = row, column
                    world.slots[world.slot_count] = count
                    world.slot_count += row != STOCK
                    cards |= 1 << table.cards[row, column]
                    count += 1
        shuffle(table, table.deck[:], list_cards(cards, table.deck))
        for cell in range(start, count):
            table.cards[world.rows[cell], world.columns[cell]] = table.deck[cell - start]
            world.group_starts[cell], world.group_sizes[cell] = start, count - start


@tiny
def _hidden_origin(table: Any, viewer: int, row: int, column: int) -> Any:
    """The shuffle from which a cell's card came; negative if the viewer knows it."""
    if row == STOCK:
        in_hand = table.holding and table.mover == viewer and column == table.stock_size - 1
        return -1 if in_hand else table.reshuffles
    if row == viewer or row >= table.players or column == 0:
        return -1
    return table.origins[row, column]


@tiny
def _affinity(models: Any, row: int, column: int, card: int) -> Any:
    if row == STOCK:
        return 1.0
    return models[row].affinity[models[row].kinds[column], column, card]


@tiny
def _try_swap(world: Any, models: Any, bot: Any, table: Any, matching: bool) -> None:
    one = world.slots[random_below(table, world.slot_count)]
    row, column = world.rows[one], world.columns[one]
    if matching and world.misses[row] == 0:
        return
    other = world.group_starts[one] + random_below(table, world.group_sizes[one])
    other_row, other_column = world.rows[other], world.columns[other]
    card, other_card = table.cards[row, column], table.cards[other_row, other_column]
    old = _affinity(models, row, column, card)
    old *= _affinity(models, other_row, other_column, other_card)
    new = _affinity(models, row, column, other_card)
    new *= _affinity(models, other_row, other_column, card)
    if new < old * _uniform(table):
        return
    table.cards[row, column], table.cards[other_row, other_column] = other_card, card
    if matching and not _accept_swap(world, bot, table, row, other_row):
        table.cards[row, column], table.cards[other_row, other_column] = card, other_card


@inner
def _accept_swap(world: Any, bot: Any, table: Any, row: int, other_row: int) -> bool:
    """Whether two racks now miss their targets by no more than before; if so, note by how much."""
    allowed = world.misses[row] + world.misses[other_row] * (other_row != row)
    miss = other_miss = spent = _miss(world, bot, table, row, allowed)
    if other_row != row and spent <= allowed:
        other_miss = 0.0
        if other_row != STOCK:
            other_miss = _miss(world, bot, table, other_row, allowed - spent)
        spent += other_miss
    if spent > allowed:
        return False
    world.misses[row], world.misses[other_row] = miss, other_miss
    return True


@inner
def band_of(bot: Any, table: Any, seat: int, measure: int) -> Any:
    """Where a rack lies among the bands of a measure."""
    load_rack(bot, table, seat)
    bot.level = STRONG if measure == TURNS else CASUAL
    sum_forward(bot, table)
    if measure == AWAY:
        return count_away(bot) + 0.5
    return (turns_left(bot, bot.promise) - bot.last_turns - FIRST_BAND) / BAND_WIDTH


@inner
def _miss(world: Any, bot: Any, table: Any, seat: int, allowed: float) -> Any:
    """How far a rack is from its targets. It stops adding once it is past `allowed`.

    For `strong`, matching turns left gets cards away right too. For weaker bots it does not.
    """
    if going_out_points(table, table.cards[seat]):
        return GONE_OUT
    misses = 0.0
    for measure in range(1 if table.levels[seat] >= STRONG else 2):
        miss = abs(band_of(bot, table, seat, measure) - world.targets[seat, measure])
        misses += miss if miss > TOLERANCE else 0.0
        if misses > allowed:
            break
    return misses


SAMPLE = np.dtype(
    [
        ("seed", np.uint64),  # set by the caller
        ("plays_match", np.int64),  # set by the caller
        ("won", np.int64, END),  # after each move tried
        ("next_card", np.int64),  # of the draw pile
        ("turns", np.int64),  # that the viewer still took
        ("away", np.int64, SEATS),
        ("won_match", np.int64),
    ],
    align=True,
)


@entry
def play_samples(
    world: Any, models: Any, bot: Any, tables: Any, log: Any, viewer: int, places: Any, out: Any
) -> None:
    """`tables` holds the position, then room for a world and for play. `log` is written over."""
    dealt, table = tables[1], tables[2]
    no_limit, stand_in = whole(LOG_LENGTH), flag(True)
    for sample in out:
        tables[1] = tables[0]
        dealt.random = sample.seed
        if dealt.winner == PLAYING:
            deal_hidden(world, models, bot, dealt, viewer)
        else:
            deal(dealt)
        sample.next_card = dealt.cards[STOCK, dealt.stock_size - 1]
        count_all_away(bot, dealt, sample.away[:])
        for index in range(len(places)):
            tables[2] = dealt
            if places[index] != OWN_CHOICE:
                move(table, log, places[index])
            play_on(bot, table, log, no_limit, stand_in)
            sample.won[index] = table.winner == viewer
        wait = (viewer - dealt.mover) % dealt.players
        sample.turns = (table.turns - dealt.turns - wait + dealt.players - 1) // dealt.players
        if sample.plays_match:
            highest = score_with_stand_ins(table)
            while highest < table.target:
                deal(table)
                play_on(bot, table, log, no_limit, stand_in)
                highest = score_with_stand_ins(table)
            sample.won_match = table.scores[viewer] == highest
