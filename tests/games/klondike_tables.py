"""Klondike positions, written briefly."""

import json

from solitaires.core.cards import FRENCH
from solitaires.core.shuffle import shuffled
from solitaires.games.klondike.table import RANK, SUIT, Column, State


def dealt(seed, draw=3, passes=0, vegas=False):
    return State.dealt(shuffled(FRENCH.cards, str(seed)), draw, passes, vegas)


def table(*columns, stock="", waste="", up=None, draw=3, redeals=1, **rules):
    """A column is "2C 5D | 9S 8H", face down before the bar.

    Without `up`, each foundation rises to just below the lowest card that is named.
    """
    piles = [column.rpartition("|") for column in (*columns, *[""] * (7 - len(columns)))]
    built = tuple(Column(tuple(down.split()), tuple(top.split())) for down, _, top in piles)
    named = [*stock.split(), *waste.split(), *(card for c in built for card in c.down + c.up)]
    up = up or tuple(
        min((RANK[card] for card in named if SUIT[card] == suit), default=14) - 1
        for suit in range(4)
    )
    return State(draw, built, tuple(stock.split()), tuple(waste.split()), up, redeals, **rules)


def as_json(table, **more):
    """Solvitaire's JSON for a game in progress."""
    piles = [[c[0] + c[1].lower() for c in down] + list(up) for down, up in table.columns]
    others = {
        "stock": table.stock[::-1],
        "waste": table.waste,
        "foundations": table.foundation_cards,
    }
    return json.dumps({"tableau piles": piles, **others, "passes used": table.redeals} | more)
