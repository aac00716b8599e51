"""Matches when neighbouring ranks lose too, so that the board no longer splits into blocks.

Narrow bands are swept and wide ones summed as a permanent, whichever is reckoned cheaper. Costs
are rough microseconds worked out from the board alone, so a limit is the same on every machine.
"""

from dataclasses import replace

from gmpy2 import fac, mpq

from solitaires.counting import rooks
from solitaires.counting.bands import permanent, sweep
from solitaires.counting.bands.board import Board, Counting, finished

__all__ = [
    "Board",
    "Counting",
    "cost",
    "countable",
    "finished",
    "has_rook_numbers",
    "law_by_permanent",
    "rook_numbers",
    "widest_band",
    "win_chance",
]

COST_LIMIT = 30e6
_CHEAP = 0.5e6  # not worth looking for a cheaper way
_LAW_LIMIT = 4e6  # for the law of matches, where the chance of no match does not need it


def countable(board: Board) -> bool:
    """Whether the chance of no match is within the limit."""
    return (
        not board.band
        or sweep.cost(board, COST_LIMIT) <= COST_LIMIT
        or permanent.cost(board, every_count=False) <= COST_LIMIT
    )


def cost(board: Board) -> float:
    """About how many microseconds the chance of no match takes, on a board with a band."""
    return min(sweep.cost(board, COST_LIMIT), permanent.cost(board, every_count=False))


def widest_band(board: Board) -> int:
    """The band up to which every one, no wider than the board's own, can be counted."""
    refused = (w for w in range(1, board.band + 1) if not countable(replace(board, band=w)))
    return next(refused, board.band + 1) - 1


def has_rook_numbers(board: Board) -> bool:
    """Whether rook numbers are the cheaper way to count a countable board."""
    if not board.band:
        return True
    cost = sweep.cost(board, COST_LIMIT)
    return cost <= _CHEAP or cost <= permanent.cost(board, every_count=False)


def rook_numbers(board: Board) -> Counting[rooks.Polynomial]:
    if board.band:
        return (yield from sweep.rook_numbers(board))
    return rooks.rook_numbers(zip(board.calls, board.cards, strict=True))


def win_chance(board: Board) -> Counting[mpq]:
    """The chance of no match, on a countable board."""
    if has_rook_numbers(board):
        return rooks.no_match((yield from rook_numbers(board)), board.size)
    deals = yield from permanent.deal_counts(board, every_count=False)
    return mpq(deals[0], fac(board.size))


def law_by_permanent(board: Board) -> Counting[list[mpq]]:
    """The chance of 0, 1, … matches, up to one a card; empty where that costs too much."""
    if permanent.cost(board, every_count=True) > _LAW_LIMIT:
        return []
    deals = yield from permanent.deal_counts(board, every_count=True)
    deals += [0] * (board.size + 1 - len(deals))
    return [mpq(count, fac(board.size)) for count in deals]
