"""Fit `expert`'s stand-in to real deals: `python -m scripts.fit_racko stand_in`.

One `strong` sits among experts. `edge` is set so that it wins as few deals among stand-ins, and
`extra_cards` so that it falls as far behind on points.
"""

from itertools import product

import numpy as np

from scripts.fit_racko_opening import MIXED_DEALS, first_seat_wins
from solitaires.core.compiled import entry
from solitaires.games.racko.batch import play_batch
from solitaires.games.racko.bots import BEST_QUICK, LEVELS
from solitaires.games.racko.kernels.play import new_bot_state, play_on
from solitaires.games.racko.kernels.table import LOG_LENGTH, deal, new_log, new_tables, score_deal
from solitaires.games.racko.rack import CARD_POINTS, Rules

DEALS, MATCHES, STAND_IN_DEALS, SEED = 20_000, 2000, 30_000, 77
EDGES = (0.0, 0.15, 0.3, 0.45)


@entry
def _play(bot, table, log, deals):
    """Seat 0's wins. The points add up in `table.scores`."""
    wins = 0
    for _ in range(deals):
        deal(table)
        play_on(bot, table, log, np.int64(LOG_LENGTH), np.bool_(True))
        wins += table.winner == 0
        score_deal(table)
    return wins


def _table(rules: Rules, levels, edge: float):
    table = new_tables(rules, levels)[0]
    table["edge"], table["random"] = edge, SEED
    return new_bot_state(rules), table, new_log()


def _lag(points, deals: int) -> float:
    """How many points a deal seat 0 is behind the others' mean."""
    return (np.mean(points[1:]) - points[0]) / deals


def fit_stand_in(rules: Rules) -> dict:
    levels = [BEST_QUICK] + ["expert"] * (rules.players - 1)
    real = play_batch(rules, levels, DEALS if rules.single else MATCHES, SEED)
    share = real.winners[0] / real.deals
    lag = _lag([real.points[seat] for seat in range(rules.players)], real.deals)
    shares, lags = [], []
    for edge in EDGES:
        bot, table, log = _table(rules, levels, edge)
        shares.append(_play(bot, table, log, STAND_IN_DEALS) / STAND_IN_DEALS)
        lags.append(_lag(table["scores"][: rules.players], STAND_IN_DEALS))
    slope, start = np.polyfit(EDGES, shares, 1)
    edge = float((share - start) / slope)
    lost = 1 - (1 - share) / (rules.players - 1)  # the share of deals that a stand-in loses
    extra = (lag - np.polyval(np.polyfit(EDGES, lags, 1), edge)) / lost / CARD_POINTS
    fitted = {"edge": round(edge, 3), "extra_cards": 0 if rules.single else round(float(extra), 2)}
    print(rules, f"{real.deals:,} deals, strong won {share:.1%}, lag {lag:.1f}", fitted, flush=True)
    wins = {
        ",".join(bots): [
            first_seat_wins(*_table(rules, [BEST_QUICK, *bots], edge), MIXED_DEALS),
            MIXED_DEALS,
        ]
        for bots in product(LEVELS, repeat=rules.players - 1)
        if "expert" in bots
    }
    return {**fitted, "wins": wins}
