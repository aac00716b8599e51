"""From the plain table to the solver's numbers, and back."""

from collections.abc import Iterable

import numpy as np

from solitaires.core.cards import FRENCH, Card
from solitaires.games.klondike.solver import position
from solitaires.games.klondike.solver.cards import NO_CARD
from solitaires.games.klondike.solver.position import Array
from solitaires.games.klondike.solver.reach import terms_for
from solitaires.games.klondike.steps import Step
from solitaires.games.klondike.table import RANK, Table


def _number(card: Card) -> int:
    rank = RANK[card] - 1
    return 4 * rank + ("HDCS".index(card[1]) ^ 2 * (rank % 2))


NUMBER = {card: _number(card) for card in FRENCH.cards}
CARD = {number: card for card, number in NUMBER.items()}


def code_of(table: Table) -> Array:
    """The code of a table whose cards are all known."""
    code = [NO_CARD] * position.CODE_SIZE
    for index, (down, up) in enumerate(table.columns):
        for place, card in enumerate(down + up[:1], index * (index + 1) // 2):
            code[place] = NUMBER[card]
    for place, card in enumerate(table.waste + table.stock, position.STOCK_START):
        code[place] = NUMBER[card]
    code[position.RIDERS] = bits_of(card for column in table.columns for card in column.up[1:])
    code[position.ON_FOUNDATION] = bits_of(table.foundation_cards)
    code[position.DRAWN], code[position.DRAW] = len(table.waste), table.draw
    code[position.LIMIT] = 0
    # Each card needs one redeal at most, so a limit that allows as many is none.
    if table.passes and table.redeals_left < len(table.waste + table.stock):
        code[position.LIMIT] = terms_for(table.draw, table.redeals_left)
    return np.array(code, np.int64)


def step_of(number: int) -> Step:
    return Step(CARD[number % position.UP], number >= position.UP)


def bits_of(cards: Iterable[Card]) -> int:
    return sum(1 << NUMBER[card] for card in cards)
