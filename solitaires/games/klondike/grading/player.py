"""The player who grades deals. Importing this loads numba.

It has no foresight, and whole numbers alone decide its moves, so it plays alike on every machine.
It looks for the quickest ways to turn a card, and takes one of them at random. Under a limit on
passes it goes through the stock card by card, and takes most of those that it can.

Tests pin its results, and the solver's functions that it calls hold nothing but the rules.
"""

import numpy as np

from solitaires.core.compiled import helper, kernel
from solitaires.games.klondike.solver.cards import count, lowest
from solitaires.games.klondike.solver.choices import legal_steps
from solitaires.games.klondike.solver.compiling import scrambled
from solitaires.games.klondike.solver.position import (
    DEAL_SHAPE,
    DEPTH,
    UP,
    Array,
    Position,
    face_down,
    is_won,
    opening,
    played,
    settled,
)
from solitaires.games.klondike.solver.reach import (
    LIMITED,
    REDEAL,
    SINGLY,
    TERMS,
    drawn_in,
    reach_from,
)
from solitaires.games.klondike.solver.search import position_at, push

_MOST_TABLES, _MARKS = 500, 2_039  # that one search keeps; a prime
_STEPS, _MARK = 7, 8  # in a table's row, after the position
_A_STEP, _A_CARD_BENEATH, _WHIM = 4, 1, 8  # what a way costs, is spared, and may be off by
_SKIPS = 4  # one in so many playable cards is drawn past
_SOBER_GAMES = 40  # in later ones, it also plays stock cards for no reason


@kernel
def wins_of(code: Array, games: int, least: int, most: int) -> int:
    """How many games it wins. It stops early when that cannot be from `least` to `most`."""
    deal = np.zeros(DEAL_SHAPE, np.int64)
    tables, marks = np.zeros((_MOST_TABLES, _MARK + 1), np.int64), np.zeros(_MARKS, np.int64)
    start, wins = opening(code, deal), 0
    for game in range(games):
        wins += _wins(deal, start, tables, marks, game, game >= _SOBER_GAMES)
        if wins > most or wins + games - game - 1 < least:
            break
    return wins


@helper
def _wins(
    deal: Array, position: Position, tables: Array, marks: Array, luck: int, wild: bool
) -> bool:
    position = settled(deal, position)
    while not is_won(position):
        luck = scrambled(luck + 1)
        moved = _at_random(deal, position, luck >> 8) if wild and luck % 3 == 0 else position
        if moved == position:
            moved = _turned(deal, position, tables, marks, luck)
        if moved == position and position.reach & LIMITED:
            moved = _with_stock_card(deal, position, luck)
        if moved == position:
            return False
        position = settled(deal, moved)
    return True


@helper
def _at_random(deal: Array, position: Position, luck: int) -> Position:
    """After playing any card of the stock, if one can be played."""
    downs, ups = legal_steps(deal, position, _at_hand(position))
    cards = (downs | ups) & (position.ordered | position.loose)
    if not cards:
        return position
    for _ in range(luck % count(cards)):
        cards &= cards - 1
    return played(deal, position, lowest(cards) + UP * (ups >> lowest(cards) & 1))


@helper
def _at_hand(position: Position) -> int:
    return 1 << drawn_in(position.reach) if position.reach & LIMITED else position.reach


@helper
def _turned(deal: Array, start: Position, tables: Array, marks: Array, luck: int) -> Position:
    """After a way to turn a card or, with none left to turn, to send one up from the stock."""
    push(tables, 0, start, 0, -1)
    best, lowest_cost, size, head = start, 1 << 30, 1, 0
    while head < size and tables[head, _STEPS] * _A_STEP < lowest_cost + 6 * _A_CARD_BENEATH:
        position, steps = position_at(tables, head), tables[head, _STEPS]
        downs, ups = legal_steps(deal, position, _at_hand(position))
        for way, cards in ((UP, ups), (0, downs & ~(ups & ~position.loose))):
            while cards:
                card = lowest(cards)
                cards &= cards - 1
                moved = played(deal, position, card + way)
                beneath = deal[DEPTH, card] if position.anchors >> card & 1 else 0
                from_stock = (position.ordered | position.loose) >> card & 1
                if beneath or (way and from_stock and not face_down(start)):
                    luck = scrambled(luck)
                    cost = steps * _A_STEP - beneath * _A_CARD_BENEATH + luck % _WHIM
                    if cost < lowest_cost:
                        best, lowest_cost = moved, cost
                elif size < _MOST_TABLES and _is_new(tables, marks, moved, size):
                    push(tables, size, moved, steps + 1, tables[size, _MARK])
                    size += 1
        head += 1
    return best


@helper
def _is_new(tables: Array, marks: Array, position: Position, size: int) -> bool:
    """A mark counts only if its table points back at it, so the marks never need wiping."""
    mark = position.key % _MARKS
    while marks[mark] < size and tables[marks[mark], _MARK] == mark:
        if position_at(tables, marks[mark]) == position:
            return False
        mark = (mark + 1) % _MARKS
    marks[mark], tables[size, _MARK] = size, mark
    return True


@helper
def _with_stock_card(deal: Array, position: Position, luck: int) -> Position:
    """After playing the waste's top card, or any card up, or else after a draw."""
    face_up, anchors, foundation, ordered, loose, reach, key = position
    downs, ups = legal_steps(deal, position, _at_hand(position))
    downs &= ordered | anchors
    if ups | downs and (ups & ordered or luck % _SKIPS):
        return played(deal, position, UP + lowest(ups) if ups else lowest(downs))
    size, drawn, terms = count(ordered), drawn_in(reach), reach & TERMS
    if drawn < size:
        reach = reach_from(min(drawn + (1 if reach & SINGLY else 3), size), size, terms)
    elif terms >= REDEAL:
        reach = reach_from(0, size, terms - REDEAL)
    return Position(face_up, anchors, foundation, ordered, loose, reach, key)
