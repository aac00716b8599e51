"""Playing deals and matches with the quick bots.

`expert` is too slow for samples, so it has a stand-in: `strong`, with fitted luck in its blind
draws that wins it as many deals, and a fitted addition to its score when it loses.
"""

from typing import Any

import numpy as np

from solitaires.core.compiled import entry, flag, inner, tiny, whole
from solitaires.games.racko.bots import load_weights, stand_in_key
from solitaires.games.racko.kernels.quick import (
    CASUAL,
    EXPERT,
    choose,
    count_away,
    evaluate_rack,
    level_at,
    load_rack,
    price,
    sum_forward,
)
from solitaires.games.racko.kernels.table import (
    END,
    PASS,
    PLAYING,
    SEATS,
    STOCK,
    all_cards,
    card_in_hand,
    deal,
    going_out_points,
    mix_bits,
    move,
    random_below,
    score_deal,
)
from solitaires.games.racko.rack import CARD_POINTS, SLOTS, Rules
from solitaires.games.racko.rules import ROUND_LIMIT

OWN_CHOICE = -1  # instead of a place: whatever the seat's bot would do
EARLY_ROUNDS = 16  # the rounds after which racks are looked at

# One deal of an arena.
RESULT = np.dtype(
    [
        *((name, np.int64) for name in ("first", "winner", "turns", "ends_match")),
        *((name, np.int64, SEATS) for name in ("away", "scores", "points")),
        ("away_after", np.int64, (EARLY_ROUNDS, SEATS)),  # by rounds played; 0 once it is over
    ]
)


@entry
def play_on(bot: Any, table: Any, log: Any, until_turn: int, stand_in: bool) -> None:
    """Play until the deal ends, `until_turn` comes, or `expert` must move and has no stand-in."""
    while table.winner == PLAYING and table.turns < until_turn:
        seat = table.mover
        level = level_at(table, seat, table.turns)
        if level == EXPERT and not stand_in:
            return
        load_rack(bot, table, seat)
        evaluate_rack(bot, table, level)
        while table.mover == seat:
            if level == EXPERT and table.holding:
                _bias_draw(bot, table)
            place = choose(bot, table, card_in_hand(table), not table.holding, table.unseen)
            move(table, log, place)


@inner
def _bias_draw(bot: Any, table: Any) -> None:
    """With chance `edge`, draw the better of two cards; the worse, if that is negative.

    The table's random series is not advanced, so moves that are compared meet the same luck.
    """
    bits = np.int64(mix_bits(table.random + np.uint64(table.turns + 1)) >> np.uint64(24))
    if bits >> 20 < abs(table.edge) * (1 << 20):  # the top 20 of these 40 bits are the chance
        stock, last, other = table.cards[STOCK], table.stock_size - 1, bits % table.stock_size
        is_better = _worth(bot, table, stock[other]) > _worth(bot, table, stock[last])
        if is_better == (table.edge > 0):
            stock[last], stock[other] = stock[other], stock[last]


@tiny
def _worth(bot: Any, table: Any, card: int) -> Any:
    return np.inf if bot.winners >> card & 1 else price(bot, table, card)


@inner
def score_with_stand_ins(table: Any) -> int:
    """As `score_deal`. A stand-in that lost scores for `extra_cards` more, on average."""
    for seat in range(table.players):
        if table.levels[seat] == EXPERT and seat != table.winner:
            cards = np.floor(table.extra_cards + random_below(table, whole(1024)) / 1024)
            table.scores[seat] += CARD_POINTS * int(cards)
    return score_deal(table)


@inner
def count_all_away(bot: Any, table: Any, away: Any) -> None:
    for seat in range(table.players):
        load_rack(bot, table, seat)
        bot.level = CASUAL
        sum_forward(bot, table)
        away[seat] = count_away(bot)


@entry
def play_deals(bot: Any, table: Any, log: Any, results: Any, done: int, place: int) -> int:
    """Fill `results` from `done` on, and give how many are now done.

    It stops early whenever `expert` is to move. Call it again with the place chosen.
    """
    if place != OWN_CHOICE:
        move(table, log, place)
    while done < len(results):
        result, rounds = results[done], table.turns // table.players
        if table.winner != PLAYING:
            _finish(bot, table, result)
            deal(table)
            done += 1
            continue
        if table.turns % table.players == 0 and rounds < EARLY_ROUNDS:
            count_all_away(bot, table, result.away_after[rounds])
        until_turn = (rounds + 1) * table.players
        play_on(bot, table, log, until_turn, flag(False))
        if table.winner == PLAYING and table.turns < until_turn:
            break
    return done


@inner
def _finish(bot: Any, table: Any, result: Any) -> None:
    result.first, result.winner, result.turns = table.first, table.winner, table.turns
    count_all_away(bot, table, result.away[:])
    for seat in range(table.players):
        result.points[seat] = -table.scores[seat]
    result.ends_match = score_deal(table) >= table.target or table.single
    for seat in range(table.players):
        result.points[seat] += table.scores[seat]
        result.scores[seat] = table.scores[seat]
        table.scores[seat] *= not result.ends_match


@entry
def play_alone(bot: Any, table: Any, turns: Any) -> None:
    """Count the turns that racks take alone. Each card offered is any of those outside the rack."""
    rack, deck, everything = bot.rack[:], table.deck[:], all_cards(table)
    for game in range(len(turns)):
        deal(table)
        for place in range(END + 1):
            rack[place] = deck[place - 1] if 0 < place < END else table.cards[0, place]
        while not going_out_points(table, rack) and turns[game] < ROUND_LIMIT:
            evaluate_rack(bot, table, level_at(table, whole(0), turns[game] * table.players))
            turns[game] += 1
            for face_up in (True, False):
                index = SLOTS + random_below(table, table.top - SLOTS)
                place = choose(bot, table, deck[index], face_up, everything)
                if place != PASS:
                    deck[index], rack[place] = rack[place], deck[index]
                    break


def seat_stand_ins(tables: Any, rules: Rules) -> None:
    fitted = load_weights("stand_in")[stand_in_key(rules)]
    tables["edge"], tables["extra_cards"] = fitted["edge"], fitted["extra_cards"]
