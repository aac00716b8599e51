"""Fit `strong`'s gap costs for each variant: `python -m scripts.fit_racko strong`.

The costs for 60 cards without a bonus define the bot and stay as they are. The others start from
them and follow an evolution strategy, in which every candidate plays the same deals against the
present costs. The prize is going out first or, with a bonus, the lead in points.
"""

import numpy as np

from solitaires.core.compiled import entry
from solitaires.games.racko.bots import GapCosts
from solitaires.games.racko.kernels.play import new_bot_state, play_on
from solitaires.games.racko.kernels.table import (
    PLAYING,
    deal,
    mix_bits,
    new_log,
    new_tables,
    points,
)
from solitaires.games.racko.rack import Rules

DEFINING = GapCosts(9.6, 1.5, 0.64, 1.4, last_turns=4.8, pair=0.0, exact_card=3.0)
SPREADS = np.array(GapCosts(1.2, 0.12, 0.05, 0.3, last_turns=0.8, pair=0.3, exact_card=0.5))
GENERATIONS, PAIRS, DEALS = 14, 6, 1200


@entry
def _challenge(challenger, holder, table, log, seed, deals):
    """The mean prize of seat 0, which alone uses the challenger's costs."""
    prize = 0.0
    for index in range(deals):
        table.random, table.first = mix_bits(np.uint64(seed + index)), index % table.players
        deal(table)
        while table.winner == PLAYING:
            bot = holder if table.mover else challenger
            play_on(bot, table, log, table.turns + 1, np.bool_(True))
        if not table.bonus:
            prize += table.winner == 0
            continue
        for seat in range(table.players):
            prize += points(table, seat) * (-1 / (table.players - 1) if seat else 1)
    return prize / deals


def challenge(rules: Rules, challenger: GapCosts, holder: GapCosts, seed: int, deals: int) -> float:
    table = new_tables(rules, ["strong"] * rules.players)[0]
    bots = new_bot_state(rules, challenger), new_bot_state(rules, holder)
    return _challenge(*bots, table, new_log(), seed, deals)


def fit_costs(rules: Rules, start: GapCosts) -> GapCosts:
    rng, centre = np.random.default_rng(rules.top), np.array(start)
    free = GapCosts(1, 1, 1, 1, 1, pair=rules.run_rule or rules.bonus, exact_card=rules.run_rule)
    for generation in range(GENERATIONS):
        steps = rng.normal(size=(PAIRS, len(centre))) * SPREADS * free
        seed, holder = int(rng.integers(1 << 60)), GapCosts(*centre)
        leads = [
            challenge(rules, GapCosts(*(centre + step)), holder, seed, DEALS)
            - challenge(rules, GapCosts(*(centre - step)), holder, seed, DEALS)
            for step in steps
        ]
        rate = 0.7 * (1 - generation / GENERATIONS)
        centre += rate * (leads @ steps) / np.linalg.norm(leads) / np.sqrt(PAIRS)
    return GapCosts(*centre.round(3).tolist())


def fit_all() -> dict[Rules, GapCosts]:
    fitted = {Rules(4): DEFINING}
    for rules in (Rules(3), Rules(2), Rules(2, run_rule=True)):
        narrower = DEFINING.scale * (rules.top / 60) ** DEFINING.width_power
        fitted[rules] = fit_costs(rules, DEFINING._replace(scale=narrower))
    for rules, costs in list(fitted.items()):
        bonus = Rules(rules.players, rules.run_rule, bonus=True)
        fitted[bonus] = fit_costs(bonus, costs._replace(pair=costs.pair + 0.7))
    return fitted
