"""Matches when neighbouring ranks lose too, so that the board no longer splits into blocks.

Narrow bands are swept, and wide ones summed as a `permanent`, whichever is estimated to be cheaper.
Costs are rough microseconds worked out from the board alone, so limits hold on every machine.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import comb, inf, perm, prod
from typing import NamedTuple

from gmpy2 import fac, mpq, mpz, unpack

from solitaires.core.figures import Progress
from solitaires.core.jobs import Slow
from solitaires.counting import permanent, rooks
from solitaires.counting.rooks import Board

COST_LIMIT = 30e6
_CHEAP = 0.5e6  # not worth looking for a cheaper way
_DISTRIBUTION_LIMIT = 4e6  # for the distribution of matches, which a win chance does not need


def countable(board: Board) -> bool:
    """Whether the chance of no match can be counted within the cost limit."""
    return (
        not board.band
        or sweep_cost(board, COST_LIMIT) <= COST_LIMIT
        or permanent.cost(board, every_count=False) <= COST_LIMIT
    )


def cost(board: Board) -> float:
    """About how many microseconds the chance of no match takes."""
    if not board.band:
        return rooks.cost(board)
    return min(sweep_cost(board, COST_LIMIT), permanent.cost(board, every_count=False))


def widest_band(board: Board) -> int:
    """The widest band, up to the board's own, that can be counted along with all narrower ones."""
    refused = (w for w in range(1, board.band + 1) if not countable(replace(board, band=w)))
    return next(refused, board.band + 1) - 1


def has_rook_numbers(board: Board) -> bool:
    """Whether rook numbers are the cheaper way to count a countable board."""
    if not board.band:
        return True
    cost = sweep_cost(board, COST_LIMIT)
    return cost <= _CHEAP or cost <= permanent.cost(board, every_count=False)


def rook_numbers(board: Board) -> Slow[rooks.Polynomial]:
    if board.band:
        return (yield from sweep(board))
    return rooks.rook_numbers(zip(board.calls, board.cards, strict=True))


def win_chance(board: Board) -> Slow[mpq]:
    """The chance of no match, on a countable board."""
    if has_rook_numbers(board):
        return rooks.no_match((yield from rook_numbers(board)), board.size)
    deals = yield from permanent.deal_counts(board, every_count=False)
    return mpq(deals[0], fac(board.size))


def distribution_by_permanent(board: Board) -> Slow[list[mpq]]:
    """The chance of 0, 1, … matches, up to one a card; empty where that costs too much."""
    if permanent.cost(board, every_count=True) > _DISTRIBUTION_LIMIT:
        return []
    deals = yield from permanent.deal_counts(board, every_count=True)
    deals += [0] * (board.size + 1 - len(deals))
    return [mpq(count, fac(board.size)) for count in deals]


# The sweep

_SLICE = 5_000  # states between two reports
_MOST_BLOCKS = 20_000


class _Block(NamedTuple):
    call: int
    rank: int
    ends_row: bool
    ends_rank: bool


def sweep(board: Board) -> Slow[list[mpz]]:
    """The rook numbers, block by block: call by call, and within a call rank by rank.

    A state says how many rooks stand in the present row of calls, and on each *open* rank of cards:
    one that has met a call and will meet another. Its value is a polynomial packed into an integer.
    """
    blocks, width = _blocks(board), _width(board)
    bits = max(*board.calls, *board.cards).bit_length()  # of a field; the row's is the lowest
    field = (1 << bits) - 1
    states = {0: mpz(1)}
    for done, block in enumerate(blocks):
        place = bits * (block.rank + 1)
        mask = field | field << place
        moves = {
            key: list(_moves(board, block, key & field, key >> place, place, width))
            for key in {state & mask for state in states}
        }
        items, states = list(states.items()), {}
        for start in range(0, len(items), _SLICE):
            yield Progress(done, len(blocks), "sweeping the board")
            for state, value in items[start : start + _SLICE]:
                for change, ways, shift in moves[state & mask]:
                    # Each of these tests saves a copy of a number that is kilobytes long.
                    term = value if ways == 1 else value * ways
                    term = term << shift if shift else term
                    after = state + change
                    states[after] = states[after] + term if after in states else term
    return list(unpack(states[0], width))


def _moves(
    board: Board, block: _Block, in_row: int, on_rank: int, place: int, width: int
) -> Iterator[tuple[int, int, int]]:
    """For each number of rooks that fits on the block: the state's change, the ways, and a shift.

    A row's rooks raise the polynomial's power only as the row ends, which saves most shifts.
    """
    calls, cards = board.calls[block.call] - in_row, board.cards[block.rank] - on_rank
    for added in range(min(calls, cards) + 1):
        row_change = -in_row if block.ends_row else added
        rank_change = -on_rank if block.ends_rank else added
        shift = width * (in_row + added) if block.ends_row else 0
        yield row_change + (rank_change << place), comb(calls, added) * perm(cards, added), shift


def _blocks(board: Board) -> list[_Block]:
    rows = {
        call: [rank for rank in board.losers(call) if board.cards[rank]]
        for call, calls in enumerate(board.calls)
        if calls
    }
    last_call = {rank: call for call, ranks in rows.items() for rank in ranks}
    return [
        _Block(call, rank, rank == ranks[-1], call == last_call[rank])
        for call, ranks in rows.items()
        for rank in ranks
    ]


def _width(board: Board) -> int:
    """Bits enough for any rook number: each call takes one of its losing cards, or none."""
    choices = ((board.losing_cards(call) + 1) ** n for call, n in enumerate(board.calls) if n)
    return prod(choices).bit_length()


def sweep_cost(board: Board, ceiling: float) -> float:
    """About how many microseconds the sweep takes; infinite if that passes the ceiling."""
    if sum(map(bool, board.calls)) * min(2 * board.band + 1, len(board.cards)) > _MOST_BLOCKS:
        return inf
    value_bits = _width(board) * sum(board.calls) / 2
    step = 0.6 + value_bits / 12_000
    most_rooks: dict[int, int] = {}  # on each open rank
    in_row, total = 0, 0.0
    for call, rank, ends_row, ends_rank in _blocks(board):
        row_calls, cards = board.calls[call], board.cards[rank]
        states = (in_row + 1) * prod(most + 1.0 for most in most_rooks.values())
        total += states * (min(row_calls, cards) / 2 + 1) * step
        if total > ceiling:
            return inf
        in_row = 0 if ends_row else min(in_row + cards, row_calls)
        most_rooks[rank] = min(most_rooks.get(rank, 0) + row_calls, cards)
        if ends_rank:
            del most_rooks[rank]
    return total
