"""Rook numbers of a narrow band, by sweeping the calls rank by rank.

A state says how many rooks stand on each *open* rank of cards: one that has met a call and will
meet another. Its value is the rook polynomial of the closed ranks, packed into one integer.
"""

from collections import defaultdict
from math import inf, perm, prod

from gmpy2 import mpz, unpack

from solitaires.core.figures import Progress
from solitaires.counting.bands.board import Board, Counting

States = dict[int, int]
_SLICE = 10_000  # states between two reports


def rook_numbers(board: Board) -> Counting[list[mpz]]:
    rows, width = _rows(board), _width(board)
    last_row = {rank: row for row, (_, ranks) in enumerate(rows) for rank in ranks}
    bits = max(board.cards).bit_length()  # for each rank's field of a state
    states = {0: 1}
    for row, (calls, ranks) in enumerate(rows):
        progress = Progress(row, len(rows), "sweeping the calls")
        fields = [
            (1 << bits * rank, (1 << bits) - 1 << bits * rank, board.cards[rank] << bits * rank)
            for rank in ranks
        ]
        for _ in range(calls):
            states = yield from _after_call(states, fields, progress)
        for rank in ranks:
            if last_row[rank] == row:
                states = _closed(states, board.cards[rank], bits * rank, bits, width)
    return list(unpack(mpz(states[0]), width))


def _rows(board: Board) -> list[tuple[int, list[int]]]:
    """For each rank that is called, how often, and the ranks with cards that match it."""
    return [
        (calls, [rank for rank in board.losers(call) if board.cards[rank]])
        for call, calls in enumerate(board.calls)
        if calls
    ]


def _width(board: Board) -> int:
    """Bits enough for any rook number: each call takes one of its losing cards, or none."""
    choices = ((board.losing_cards(call) + 1) ** n for call, n in enumerate(board.calls) if n)
    return prod(choices).bit_length()


def _after_call(
    states: States, fields: list[tuple[int, int, int]], progress: Progress
) -> Counting[States]:
    """The call takes no rook, or puts one on a rank that still has room."""
    after = defaultdict(int, states)
    items = list(states.items())
    for start in range(0, len(items), _SLICE):
        yield progress
        for one, field, full in fields:
            for state, value in items[start : start + _SLICE]:
                if state & field != full:
                    after[state + one] += value
    return after


def _closed(states: States, cards: int, place: int, bits: int, width: int) -> States:
    """Forget a rank. Only now do its rooks choose their cards, and enter the polynomial."""
    choices = [perm(cards, rooks) for rooks in range(cards + 1)]
    after: States = defaultdict(int)
    for state, value in states.items():
        rooks = state >> place & (1 << bits) - 1
        after[state - (rooks << place)] += value * choices[rooks] << width * rooks
    return after


def cost(board: Board, ceiling: float) -> float:
    """About how many microseconds the sweep takes; infinite if that passes the ceiling."""
    called = sum(map(bool, board.calls))
    if called * min(2 * board.band + 1, len(board.cards)) > 20_000:
        return inf
    rows = _rows(board)
    last_row = {rank: row for row, (_, ranks) in enumerate(rows) for rank in ranks}
    value_bits = _width(board) * sum(board.calls) / 2
    addition = 0.1 + value_bits / 40_000
    most_rooks: dict[int, int] = {}
    total = 0.0
    for row, (calls, ranks) in enumerate(rows):
        for rank in ranks:
            most_rooks[rank] = min(most_rooks.get(rank, 0) + calls, board.cards[rank])
        states = prod(most + 1.0 for most in most_rooks.values())
        total += states * calls * len(ranks) * addition
        if total > ceiling:
            return inf
        most_rooks = {rank: most for rank, most in most_rooks.items() if last_row[rank] > row}
    return total
