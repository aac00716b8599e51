"""Playing deals and matches with the quick bots.

`expert` is too slow for samples, so it has a stand-in: `strong`, with fitted luck in its blind
draws that wins it as many deals, and a fitted addition to its score when it loses.
"""

from typing import Any

import numpy as np

from solitaires.core.compiled import entry, flag, inner, tiny, whole
from solitaires.games.racko.kernels.quick import (
    CASUAL,
    EXPERT,
    choose,
    counted_away,
    level_at,
    pick_up,
    price,
    study,
    sum_forward,
)
from solitaires.games.racko.kernels.table import (
    END,
    PASS,
    PLAYING,
    SEATS,
    STOCK,
    below,
    card_in_hand,
    deal,
    going_out_points,
    mixed,
    move,
    score_deal,
)
from solitaires.games.racko.rack import CARD_POINTS, SLOTS
from solitaires.games.racko.rules import ROUND_LIMIT

OWN_CHOICE = -1  # in place of a place: whatever the seat's bot would do
EARLY_ROUNDS = 16  # the rounds after which racks are looked at

# One deal of an arena.
RESULT = np.dtype(
    [
        *((name, np.int64) for name in ("first", "winner", "turns", "ends_match")),
        *((name, np.int64, SEATS) for name in ("away", "scores", "points")),
        ("away_after", np.int64, (EARLY_ROUNDS, SEATS)),  # so many rounds; 0 once it is over
    ]
)


@entry
def play_on(mind: Any, table: Any, log: Any, until_turn: int, stand_in: bool) -> None:
    """Until the deal ends or has had so many turns, or `expert` has no stand-in and must move."""
    while table.winner == PLAYING and table.turns < until_turn:
        seat = table.mover
        level = level_at(table, seat, table.turns)
        if level == EXPERT and not stand_in:
            return
        pick_up(mind, table, seat)
        study(mind, table, level)
        while table.mover == seat:
            if level == EXPERT and table.holding:
                _bend_luck(mind, table)
            place = choose(mind, table, card_in_hand(table), not table.holding, table.live)
            move(table, log, place)


@inner
def _bend_luck(mind: Any, table: Any) -> None:
    """With chance `edge`, draw the better of two cards; the worse, if that is negative.

    The table's random series is not advanced, so moves that are compared meet the same luck.
    """
    bits = np.int64(mixed(table.random + np.uint64(table.turns + 1)) >> np.uint64(24))
    if bits >> 20 < abs(table.edge) * (1 << 20):
        stock, last, other = table.cards[STOCK], table.stock_size - 1, bits % table.stock_size
        is_better = _worth(mind, table, stock[other]) > _worth(mind, table, stock[last])
        if is_better == (table.edge > 0):
            stock[last], stock[other] = stock[other], stock[last]


@tiny
def _worth(mind: Any, table: Any, card: int) -> Any:
    return np.inf if mind.winners >> card & 1 else price(mind, table, card)


@inner
def score_with_stand_ins(table: Any) -> int:
    """As `score_deal`. A stand-in that lost scores for `extra_cards` more, on average."""
    for seat in range(table.players):
        if table.levels[seat] == EXPERT and seat != table.winner:
            cards = np.floor(table.extra_cards + below(table, whole(1024)) / 1024)
            table.scores[seat] += CARD_POINTS * int(cards)
    return score_deal(table)


@inner
def note_away(mind: Any, table: Any, away: Any) -> None:
    for seat in range(table.players):
        pick_up(mind, table, seat)
        mind.level = CASUAL
        sum_forward(mind, table)
        away[seat] = counted_away(mind)


@entry
def play_deals(mind: Any, table: Any, log: Any, results: Any, done: int, place: int) -> int:
    """Fill `results` from `done` on, and give how many are now done.

    It stops early whenever `expert` is to move. Call it again with the place chosen.
    """
    if place != OWN_CHOICE:
        move(table, log, place)
    while done < len(results):
        result, rounds = results[done], table.turns // table.players
        if table.winner != PLAYING:
            _finish(mind, table, result)
            deal(table)
            done += 1
            continue
        if table.turns % table.players == 0 and rounds < EARLY_ROUNDS:
            note_away(mind, table, result.away_after[rounds])
        until_turn = (rounds + 1) * table.players
        play_on(mind, table, log, until_turn, flag(False))
        if table.winner == PLAYING and table.turns < until_turn:
            break
    return done


@inner
def _finish(mind: Any, table: Any, result: Any) -> None:
    result.first, result.winner, result.turns = table.first, table.winner, table.turns
    note_away(mind, table, result.away[:])
    for seat in range(table.players):
        result.points[seat] = -table.scores[seat]
    result.ends_match = score_deal(table) >= table.target or table.single
    for seat in range(table.players):
        result.points[seat] += table.scores[seat]
        result.scores[seat] = table.scores[seat]
        table.scores[seat] *= not result.ends_match


@entry
def play_alone(mind: Any, table: Any, turns: Any) -> None:
    """Each turn, the face-up and the blind card are any two of those outside the rack."""
    rack, deck, everything = mind.rack[:], table.deck[:], (2 << table.top) - 2
    for game in range(len(turns)):
        deal(table)
        for place in range(END + 1):
            rack[place] = deck[place - 1] if 0 < place < END else table.cards[0, place]
        while not going_out_points(table, rack) and turns[game] < ROUND_LIMIT:
            study(mind, table, level_at(table, whole(0), turns[game] * table.players))
            turns[game] += 1
            for face_up in (True, False):
                spot = SLOTS + below(table, table.top - SLOTS)
                place = choose(mind, table, deck[spot], face_up, everything)
                if place != PASS:
                    deck[spot], rack[place] = rack[place], deck[spot]
                    break
