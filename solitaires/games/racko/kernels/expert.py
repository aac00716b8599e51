"""The `expert` bot: a network rates the table as each move would leave it.

Its first stage is sixteen of `strong`'s promises at once, each with learned gap weights that depend
on how many of a gap's cards can still be drawn. It also sees how close the opponents look, and how
much the next player may want the discard. It gives two ratings, the chance to go out first and the
points to expect, and the score sets how much the second counts.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from solitaires.core.compiled import (
    LANES,
    entry,
    flag,
    inner,
    larger,
    load,
    root,
    store,
    tiny,
    total,
    whole,
    zeros,
)
from solitaires.games.racko import bots
from solitaires.games.racko.bots import NO_RUN, PAIRED, RUN_MADE
from solitaires.games.racko.kernels.play import (
    EXACT,
    SOURCE,
    STEP_TABLE,
    STRONG,
    TARGET,
    WITHOUT,
    evaluate_rack,
    first_step,
    load_rack,
    new_bot_state,
    price,
)
from solitaires.games.racko.kernels.sampling import (
    BANDS,
    dense,
    new_opponent_models,
    read_opponent,
    suits,
)
from solitaires.games.racko.kernels.table import (
    CARDS,
    END,
    PASS,
    aligned_records,
    ascending_start,
    card_in_hand,
    list_cards,
    load_arrays,
    longest_run,
    rack_bits,
    tables_of,
)
from solitaires.games.racko.rack import OUT_POINTS, Rules
from solitaires.games.racko.view import View

VARIETIES = 5  # of gap: plain, then needing one or two exact cards that are gone or are not
MOVE_INPUTS, TABLE_INPUTS, HIDDEN = LANES + 8, 16, 64
# A move's inputs, after its promises.
START, MENDED_START, RUN_LENGTH, START_HEIGHT = range(LANES, LANES + 4)  # of the rack
WANTED, REFUSED, EXTREME, DANGER = range(LANES + 4, MOVE_INPUTS)  # of the discard
# The table's inputs: three for each opponent from the next player on, and then the rest.
MEAN_BAND, CLOSE, VERY_CLOSE = range(3)
STOCK_SIZE, DRAWABLE, ROUND, RESHUFFLED, POINTS_SHARE, BONUS, WEAKNESS = range(9, TABLE_INPUTS)
CHANCE, POINTS = range(2)  # the ratings
POINTS_UNIT = 100
FLOOR = 1e-12  # under every sum, so that products stay clear of subnormal numbers

EXPERT_STATE = np.dtype(
    [
        # Fitted. A gap weighs its entry by (variety, at the front, inside or at the back, slots,
        # 1 + numbers to spare) times its entry by (variety, slots, drawable numbers).
        ("by_spare", np.float32, (VARIETIES, 3, END, CARDS, LANES)),
        ("by_drawable", np.float32, (VARIETIES, END, CARDS, LANES)),
        ("table_layer", np.float32, (TABLE_INPUTS + 1, HIDDEN)),
        # Its bias is the table layer's output.
        ("move_layer", np.float32, (MOVE_INPUTS + 1, HIDDEN)),
        ("last_layer", np.float32, (2, HIDDEN + LANES)),  # by rating; the bias follows the weights
        # Filled as it decides.
        ("before", np.float32, (3, END + 1, LANES)),
        ("after", np.float32, (3, END + 1, LANES)),
        ("hidden", np.float32, HIDDEN),
        ("table_inputs", np.float32, TABLE_INPUTS),
        ("move_inputs", np.float32, 2 * LANES),
        ("wants", np.float32, CARDS),
        ("refusals", np.float32, CARDS),
        ("drawable_below", np.int64, CARDS),
        ("cards", np.int64, CARDS),
        ("rated", np.float64, 2),  # the last move rated
        ("best", np.float64, 2),  # the best use of the last card
        ("expected", np.float64, 2),  # the move chosen; for a draw, the mean over the cards
        ("drawable", np.int64),
        ("points_share", np.float64),
    ]
)


@tiny
def gap_entries(expert: Any, step: int, i: int, j: int, low: int, high: int) -> Any:
    """Where the weights are of the gap from card `low` at place i to card `high` at place j."""
    slots, exact, variety = j - i - 1, STEP_TABLE[step, EXACT], 0
    spare = high - low - slots
    if exact:
        wanted = (1 << exact) - 1  # as many neighbouring cards, above `low` or under `high`
        above = expert.drawable >> (low + 1) & wanted == wanted
        under = expert.drawable << exact >> high & wanted == wanted
        above &= STEP_TABLE[step, TARGET] != PAIRED
        under &= STEP_TABLE[step, SOURCE] != PAIRED
        variety = 2 * exact - 1 + (above or under)
    drawable = expert.drawable_below[np.uint64(high)] - expert.drawable_below[np.uint64(low + 1)]
    where = 0 if i == 0 else 1 + (j == END)
    return (variety, where, slots, spare * (spare > 0)), (variety, slots, drawable * (drawable > 0))


@tiny
def gap(expert: Any, step: int, i: int, j: int, low: int, high: int) -> Any:
    by_spare, by_drawable = gap_entries(expert, step, i, j, low, high)
    return load(expert.by_spare, by_spare) * load(expert.by_drawable, by_drawable)


@inner
def set_drawable(expert: Any, drawable: int) -> None:
    expert.drawable, count = drawable, 0
    for card in range(CARDS):
        expert.drawable_below[card] = count
        count += drawable >> card & 1


@inner
def sum_chains(expert: Any, table: Any, rack: Any) -> None:
    for stage in range(3):
        for place in range(END + 1):
            store(expert.before, (stage, place), 0.0)
            store(expert.after, (stage, place), 0.0)
    store(expert.before, (NO_RUN if table.run_rule else RUN_MADE, 0), 1.0)
    store(expert.after, (RUN_MADE, END), 1.0)
    for step in range(first_step(table), len(STEP_TABLE)):
        back = len(STEP_TABLE) - 1 - step + first_step(table)
        for j in range(1, END + 1):
            i = END - j
            ahead, behind = (STEP_TABLE[step, TARGET], j), (STEP_TABLE[back, SOURCE], i)
            reaching = load(expert.before, ahead) + _reaching(expert, rack, step, j, rack[j])
            leaving = load(expert.after, behind) + _leaving(expert, rack, back, i, rack[i])
            store(expert.before, ahead, larger(reaching, FLOOR))
            store(expert.after, behind, larger(leaving, FLOOR))


@inner
def _reaching(expert: Any, rack: Any, step: int, place: int, card: int) -> Any:
    lanes = zeros(expert.before)
    for i in range(place):
        weight = gap(expert, step, i, place, rack[i], card)
        lanes += weight * load(expert.before, (STEP_TABLE[step, SOURCE], i))
    return lanes


@inner
def _leaving(expert: Any, rack: Any, step: int, place: int, card: int) -> Any:
    lanes = zeros(expert.after)
    for j in range(place + 1, END + 1):
        weight = gap(expert, step, place, j, card, rack[j])
        lanes += weight * load(expert.after, (STEP_TABLE[step, TARGET], j))
    return lanes


@inner
def _promises(expert: Any, table: Any, rack: Any, place: int, card: int) -> Any:
    promises = load(expert.before, (RUN_MADE, END))
    if place == PASS:
        return promises
    for stage in range(NO_RUN if table.run_rule else RUN_MADE, 3):
        reaching = leaving = zeros(expert.before)
        for step in range(first_step(table), len(STEP_TABLE)):
            if STEP_TABLE[step, TARGET] == stage:
                reaching += _reaching(expert, rack, step, place, card)
            if STEP_TABLE[step, SOURCE] == stage:
                leaving += _leaving(expert, rack, step, place, card)
        through = load(expert.before, (stage, place)) * load(expert.after, (stage, place))
        promises = promises + through * -1.0 + reaching * leaving
    return promises


@tiny
def scale_promises(promises: Any) -> Any:
    """Eighth roots, shifted to lie about zero, as inputs for the network."""
    return root(root(root(larger(promises, FLOOR)))) * 3.0 + -2.0


@inner
def rate(expert: Any, table: Any, rack: Any, place: int, card: int) -> Any:
    """Put the card at a place, or discard it: fill `expert.rated`, and give the move's worth."""
    inputs = expert.move_inputs
    store(inputs, (0,), scale_promises(_promises(expert, table, rack, place, card)))
    old = rack[place]
    discarded, rack[place] = (card, old) if place == PASS else (old, card)
    start = mended = ascending_start(rack)
    while mended < END - 1 and (mended <= start + 1 or rack[mended] < rack[mended + 1]):
        mended += 1
    inputs[START], inputs[MENDED_START] = start / 4 - 1, mended / 4 - 1
    inputs[RUN_LENGTH] = (longest_run(rack) - 2) / 2
    inputs[START_HEIGHT] = rack[start] * (1 / table.top) - start * (1 / END)
    rack[place] = old
    inputs[WANTED], inputs[REFUSED] = expert.wants[discarded], expert.refusals[discarded]
    inputs[EXTREME] = abs(discarded * (4 / table.top) - 2) - 1
    inputs[DANGER] = expert.wants[discarded] * expert.table_inputs[CLOSE]
    dense(expert.move_layer[:], inputs[:], expert.hidden[:], np.float64(0))
    for rating in range(2):
        lanes = zeros(expert.hidden)
        for first in range(0, HIDDEN, LANES):
            lanes += load(expert.hidden, (first,)) * load(expert.last_layer, (rating, first))
        expert.rated[rating] = total(lanes) + expert.last_layer[rating, HIDDEN]
    expert.rated[CHANCE] = 1 / (1 + math.exp(-expert.rated[CHANCE]))
    return _worth(expert, expert.rated)


@tiny
def _worth(expert: Any, ratings: Any) -> Any:
    return (1 - expert.points_share) * ratings[CHANCE] + expert.points_share * ratings[POINTS]


@tiny
def _sensible(bot: Any, place: int, best_price: float) -> Any:
    if place == PASS:
        return bot.promise > 0.45 * best_price
    kept = bot.prices[place] > 1.1 * bot.sums[WITHOUT, 0, place]
    return kept and bot.prices[place] > 0.45 * best_price


@inner
def _best_use(expert: Any, bot: Any, table: Any, card: int, may_pass: bool, prune: bool) -> Any:
    """The best place for a card, with its ratings in `expert.best`.

    With `prune`, places are rated only where `strong` sees some sense in the card.
    """
    if bot.winners >> card & 1:
        expert.best[CHANCE], expert.best[POINTS] = 1.0, bot.winning_points[card] / POINTS_UNIT
        return bot.winning_places[card]
    choice, best, best_price = PASS, -math.inf, price(bot, table, card)
    for place in range(PASS if may_pass else 1, END):
        if not prune or _sensible(bot, place, best_price):
            worth = rate(expert, table, bot.rack[:], place, card)
            if worth > best:
                choice, best = place, worth
                expert.best[CHANCE] = expert.rated[CHANCE]
                expert.best[POINTS] = expert.rated[POINTS]
    return choice


@inner
def _read_table(expert: Any, models: Any, table: Any, log: Any) -> None:
    inputs, weakness = expert.table_inputs, 0
    store(inputs, (0,), 0.0)
    for later in range(table.players - 1):
        seat = (table.mover + 1 + later) % table.players
        read_opponent(models, table, log, seat)
        for band in range(BANDS):
            chance = models[seat].bands[band]
            inputs[3 * later + MEAN_BAND] += chance * (band - 7) / 4
            inputs[3 * later + CLOSE] += chance * 2 * (band < 6)
            inputs[3 * later + VERY_CLOSE] += chance * 4 * (band < 4)
        weakness += STRONG - table.levels[seat] if table.levels[seat] < STRONG else 0
    rounds = table.turns // table.players
    inputs[STOCK_SIZE] = table.stock_size / 10 - 1
    inputs[DRAWABLE] = expert.drawable_below[CARDS - 1] / 15 - 2
    inputs[ROUND], inputs[RESHUFFLED] = rounds / 6 - 1 if rounds < 18 else 2, table.reshuffles > 0
    inputs[POINTS_SHARE], inputs[BONUS] = expert.points_share, table.bonus
    inputs[WEAKNESS] = weakness / (table.players - 1)
    bias = expert.move_layer[MOVE_INPUTS]
    dense(expert.table_layer[:], inputs[:], bias, -math.inf)
    _read_wants(expert, models[(table.mover + 1) % table.players], table, log)


@inner
def _read_wants(expert: Any, model: Any, table: Any, log: Any) -> None:
    """How well each card suits the next player's doubtful slots, and is like one it refused."""
    for card in range(1, table.top + 1):
        expert.wants[card] = expert.refusals[card] = 0.0
    for place in range(1, END):
        for card in range(1, table.top + 1 if model.doubts[place] > 0.02 else 0):
            expert.wants[card] += model.doubts[place] * suits(model, place, card)
    freshness = 1.0
    for index in range(table.turns + 1 - table.players, -1, -table.players):
        turn = log[index]
        for card in range(1, table.top + 1 if not turn.took else 0):
            distance = abs(card - turn.offered)
            if turn.place == PASS and abs(card - turn.discarded) < distance:
                distance = abs(card - turn.discarded)
            likeness = freshness * (1 - distance / 6)
            if likeness > expert.refusals[card]:
                expert.refusals[card] = likeness
        freshness *= 0.95 if turn.place == PASS else 0.85


@entry
def decide(expert: Any, models: Any, bot: Any, table: Any, log: Any) -> Any:
    """The mover's place for the card in hand, or PASS. No hidden card is looked at."""
    load_rack(bot, table, table.mover)
    evaluate_rack(bot, table, whole(STRONG))
    set_drawable(expert, table.unseen & ~rack_bits(bot.rack))
    sum_chains(expert, table, bot.rack[:])
    _read_table(expert, models, table, log)
    card, yes, no = card_in_hand(table), flag(True), flag(False)
    choice = _best_use(expert, bot, table, card, table.holding, no)
    expert.expected[CHANCE], expert.expected[POINTS] = expert.best[CHANCE], expert.best[POINTS]
    if table.holding or bot.winners >> card & 1:
        return choice
    count, chance, points = list_cards(expert.drawable, expert.cards), 0.0, 0.0
    for index in range(count):
        _best_use(expert, bot, table, expert.cards[index], yes, yes)
        chance += expert.best[CHANCE] / count
        points += expert.best[POINTS] / count
    if _worth(expert, expert.expected) > _worth(expert, (chance, points)):
        return choice
    expert.expected[CHANCE], expert.expected[POINTS] = chance, points
    return PASS


# Loading the network, and weighing points against going out, in plain Python

# The logarithms of the gap weights are stored at these counts, and are linear between them.
KNOTS = (0, 1, 2, 3, 5, 8, 14, 25, 60)
BETWEEN_KNOTS = np.array(
    [np.interp(range(CARDS), KNOTS, knot) for knot in np.eye(len(KNOTS))], np.float32
).T
LOG_LIMITS = (-13.0, 3.0)

# Round figures for a deal, which only steer the choice between going out and scoring.
LOSER_POINTS, LOSER_SPREAD, LEADER_POINTS, LUCK = 30, 15, 50, 22


def _possible_gaps() -> Any:
    """1 where a gap can be filled at all, in the shape of `by_spare` but for its lanes."""
    variety, where, slots, spare = np.ogrid[tuple(map(slice, EXPERT_STATE["by_spare"].shape[:-1]))]
    exact, joined = (variety + 1) // 2, (spare == 1) & (where == 1)
    return ((spare > 0) & (exact <= slots + joined)).astype(np.float32)[..., None]


_POSSIBLE = _possible_gaps()


def load_network(expert: Any, network: Mapping[str, Any]) -> None:
    """Spread a network, as it is fitted and stored, into the bot's state."""
    varieties = len(network["by_spare"])
    spare = np.exp((BETWEEN_KNOTS[:-1] @ network["by_spare"]).clip(*LOG_LIMITS))
    expert["by_spare"][:varieties, :, :, 1:] = spare * _POSSIBLE[:varieties, :, :, 1:]
    drawable = np.exp((BETWEEN_KNOTS @ network["by_drawable"]).clip(*LOG_LIMITS))
    expert["by_drawable"][:varieties] = drawable
    expert["move_layer"][:MOVE_INPUTS] = network["first_layer"][:MOVE_INPUTS]
    expert["table_layer"] = network["first_layer"][MOVE_INPUTS:]
    expert["last_layer"][:, : HIDDEN + 1] = network["second_layer"].T


def _match_chance(scores: Sequence[float], seat: int, target: int) -> float:
    """Roughly: the lead counts for more as the deals to come get fewer."""
    deals_left = max(target - max(scores), 0) / LEADER_POINTS
    spread = LUCK * math.sqrt(deals_left + 0.2)
    return 1 / sum(math.exp(min((score - scores[seat]) / spread, 50)) for score in scores)


@lru_cache(maxsize=64)
def points_share(rules: Rules, scores: tuple[int, ...], seat: int) -> float:
    """From 0 where only going out first matters, to 1 where only the seat's own points do."""
    if rules.single:
        return 0.0

    def chance(winner: int, own_points: int) -> float:
        after = [s + (OUT_POINTS if i == winner else LOSER_POINTS) for i, s in enumerate(scores)]
        after[seat] = scores[seat] + own_points
        return _match_chance(after, seat, rules.target)

    others = [other for other in range(rules.players) if other != seat]
    low, high = (
        sum(chance(winner, LOSER_POINTS + swing) for winner in others) / len(others)
        for swing in (-LOSER_SPREAD, LOSER_SPREAD)
    )
    per_point = max(high - low, 1e-30) / (2 * LOSER_SPREAD)
    by_points_alone = (low + high) / 2 + (OUT_POINTS - LOSER_POINTS) * per_point
    for_going_out = max(chance(seat, OUT_POINTS) - by_points_alone, 0.0)
    return POINTS_UNIT * per_point / (POINTS_UNIT * per_point + for_going_out)


class Expert:
    def __init__(self, rules: Rules, levels: Sequence[str]) -> None:
        self.rules, self.state = rules, aligned_records(EXPERT_STATE)[0]
        key = bots.variant_key(replace(rules, bonus=False))
        load_network(self.state, load_arrays("expert", key))
        self.models, self.bot = new_opponent_models(rules, levels), new_bot_state(rules)

    def choose_place(self, table: Any, log: Any) -> int:
        """The mover's place for the card in hand, or PASS."""
        scores = tuple(table["scores"][: self.rules.players].tolist())
        self.state["points_share"] = points_share(self.rules, scores, int(table["mover"]))
        return int(decide(self.state, self.models, self.bot, table, log))


def expert_move(view: View, levels: Sequence[str]) -> str:
    if view.round > bots.STALL_ROUNDS:
        return bots.quick_move(bots.BEST_QUICK, view)
    tables, log = tables_of(view, levels)
    place = Expert(view.rules, levels).choose_place(tables[0], log)
    return view.turn_moves[place]
