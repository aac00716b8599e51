"""Matches when neighbouring ranks lose too, so that the board no longer splits into blocks.

Narrow bands are swept and wide ones summed as a permanent, whichever is reckoned cheaper. Costs
are rough microseconds worked out from the board alone, so a limit is the same on every machine.
"""

from dataclasses import replace

from gmpy2 import fac, mpq

from solitaires.counting import rooks
from solitaires.counting.bands import permanent, sweep
from solitaires.counting.bands.board import Board, Counting, finished

__all__ = ["Board", "Counting", "countable", "finished", "match_law", "widest_band", "win_chance"]

COST_LIMIT = 60e6
_LAW_LIMIT = 10e6  # what the whole law may cost, where the chance of no match alone is cheaper


def countable(board: Board) -> bool:
    """Whether the chance of no match is within the limit."""
    return not board.band or min(_costs(board)) <= COST_LIMIT


def widest_band(board: Board) -> int:
    """The band up to which every one, no wider than the board's own, can be counted."""
    bands = range(1, board.band + 1)
    return next(
        (band - 1 for band in bands if not countable(replace(board, band=band))), board.band
    )


def _costs(board: Board) -> tuple[float, float]:
    return sweep.cost(board, COST_LIMIT), permanent.cost(board, every_count=False)


def match_law(board: Board, most: int | None = None) -> Counting[list[mpq]]:
    """The chance of 0, 1, … `most` matches. Where the rest would cost too much, only the first."""
    by_sweep, by_permanent = _costs(board)
    whole_law = permanent.cost(board, every_count=True)
    if by_sweep <= max(by_permanent, min(whole_law, _LAW_LIMIT)):
        return rooks.match_law((yield from sweep.rook_numbers(board)), board.size, most)
    every_count = whole_law <= _LAW_LIMIT and most != 0
    deals = yield from permanent.deal_counts(board, every_count)
    if every_count:
        deals += [0] * (board.size + 1 - len(deals))
    return [mpq(count, fac(board.size)) for count in deals[: None if most is None else most + 1]]


def win_chance(board: Board) -> Counting[mpq]:
    """The chance of no match."""
    if not board.band:
        blocks = zip(board.calls, board.cards, strict=True)
        return rooks.no_match(rooks.rook_numbers(blocks), board.size)
    return (yield from match_law(board, most=0))[0]
