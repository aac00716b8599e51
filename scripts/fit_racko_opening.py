"""Measure what is known before a card is seen: `python -m scripts.fit_racko opening`."""

import random
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np

from solitaires.core.compiled import entry
from solitaires.games.racko.bots import BEST_QUICK, QUICK_LEVELS
from solitaires.games.racko.kernels.play import count_all_away, new_bot_state, play_on
from solitaires.games.racko.kernels.sampling import BANDS, TURNS, band_of
from solitaires.games.racko.kernels.table import LOG_LENGTH, PLAYING, deal, new_log, new_tables
from solitaires.games.racko.rack import SLOTS, Rules, cards_away, helpful_cards

FRESH_RACKS, DEALS, MIXED_DEALS, WATCHED_DEALS = 20_000, 20_000, 4000, 10_000


@entry
def first_seat_wins(bot, table, log, deals):
    wins = 0
    for _ in range(deals):
        deal(table)
        play_on(bot, table, log, np.int64(LOG_LENGTH), np.bool_(True))
        wins += table.winner == 0
    return wins


@entry
def _watch_opponents(bot, table, log, deals, away, counts):
    """Count the opponents' bands at the start of seat 0's turns, by its cards away."""
    for index in range(deals):
        table.first = index % table.players
        deal(table)
        while table.winner == PLAYING:
            if table.mover == 0:
                count_all_away(bot, table, away)
                for seat in range(1, table.players):
                    band = min(max(int(band_of(bot, table, seat, TURNS)), 0), BANDS - 1)
                    counts[away[0] - 1, band] += 1
            play_on(bot, table, log, table.turns + 1, np.bool_(True))


@cache
def _fresh_racks(rules: Rules) -> dict[str, int]:
    rng = random.Random(rules.top)
    sums = dict.fromkeys(("away", "away_squared", "improve", "go_out"), 0)
    for _ in range(FRESH_RACKS):
        face_up, blind, *cards = rng.sample(range(1, rules.top + 1), SLOTS + 2)
        away, helpful = cards_away(tuple(cards), rules), helpful_cards(tuple(cards), rules)
        sums["away"] += away
        sums["away_squared"] += away**2
        sums["improve"] += blind in helpful
        sums["go_out"] += away <= 1 and not (away and helpful.isdisjoint((face_up, blind)))
    return {"racks": FRESH_RACKS, **sums}


def measure(rules: Rules) -> dict:
    bot, log, wins = new_bot_state(rules), new_log(), {}
    for bots in product(QUICK_LEVELS, repeat=rules.players - 1):
        table = new_tables(rules, [BEST_QUICK, *bots])[0]
        deals = DEALS if len(set(bots)) == 1 else MIXED_DEALS
        wins[",".join(bots)] = [first_seat_wins(bot, table, log, deals), deals]
    measured = {"wins": wins, "fresh": _fresh_racks(replace(rules, bonus=False))}
    if not rules.bonus:
        counts = np.zeros((SLOTS, BANDS), np.int64)
        table = new_tables(rules, [BEST_QUICK] * rules.players)[0]
        _watch_opponents(bot, table, log, WATCHED_DEALS, np.zeros(4, np.int64), counts)
        counts[-2:] += counts[-3]  # racks nine and ten away are too rare to count alone
        measured["opponents"] = counts.tolist()
    return measured
