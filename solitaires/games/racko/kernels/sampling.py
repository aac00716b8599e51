"""Samples: a world dealt afresh, then played to its end once for each move that is being tried."""

from typing import Any

import numpy as np

from solitaires.core.compiled import entry, flag, whole
from solitaires.games.racko.kernels.play import OWN_CHOICE, note_away, play_on, score_with_stand_ins
from solitaires.games.racko.kernels.table import (
    END,
    LOG_LENGTH,
    PLAYING,
    SEATS,
    STOCK,
    deal,
    move,
)
from solitaires.games.racko.kernels.worlds import deal_hidden

SAMPLE = np.dtype(
    [
        ("seed", np.uint64),  # given
        ("plays_match", np.int64),  # given
        ("won", np.int64, END),  # after each move tried
        ("next_card", np.int64),  # of the draw pile
        ("turns", np.int64),  # the viewer's, still to be finished
        ("away", np.int64, SEATS),
        ("won_match", np.int64),
    ],
    align=True,
)


@entry
def play_samples(
    world: Any, readers: Any, mind: Any, tables: Any, log: Any, viewer: int, places: Any, out: Any
) -> None:
    """`tables` holds the position, then room for a world and for play. `log` is written over."""
    dealt, table = tables[1], tables[2]
    no_limit, stand_in = whole(LOG_LENGTH), flag(True)
    for sample in out:
        tables[1] = tables[0]
        dealt.random = sample.seed
        if dealt.winner == PLAYING:
            deal_hidden(world, readers, mind, dealt, viewer)
        else:
            deal(dealt)
        sample.next_card = dealt.cards[STOCK, dealt.stock_size - 1]
        note_away(mind, dealt, sample.away[:])
        for index in range(len(places)):
            tables[2] = dealt
            if places[index] != OWN_CHOICE:
                move(table, log, places[index])
            play_on(mind, table, log, no_limit, stand_in)
            sample.won[index] = table.winner == viewer
        wait = (viewer - dealt.mover) % dealt.players
        sample.turns = (table.turns - dealt.turns - wait + dealt.players - 1) // dealt.players
        if sample.plays_match:
            highest = score_with_stand_ins(table)
            while highest < table.target:
                deal(table)
                play_on(mind, table, log, no_limit, stand_in)
                highest = score_with_stand_ins(table)
            sample.won_match = table.scores[viewer] == highest
