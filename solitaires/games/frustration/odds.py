"""The figures of a frustration position, from the cards and calls that are left."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import ceil, sqrt

from gmpy2 import mpq

from solitaires.core.figures import Exact, Figures, Progress, Table
from solitaires.counting import bands, rooks
from solitaires.counting.bands import Board, Counting, sweep

# By the cards left: up to where each figure fits in a frame, and where a table has every row.
QUICK_WIN = 260
QUICK_TABLES = 110
_WHOLE_LAW = 600
_EVERY_END = 260
_STRETCHES = 5
_BAND_ENDS, _BAND_END_COST = 14, 2_000  # cards, and microseconds for each
_MOST_MATCH_ROWS = 60


def mean_matches(board: Board) -> mpq:
    cells = sum(n * board.losing_cards(call) for call, n in enumerate(board.calls) if n)
    return mpq(cells, board.size or 1)


def quick_win(board: Board) -> mpq | None:
    if board.size > (0 if board.band else QUICK_WIN):
        return None
    return bands.finished(bands.win_chance(board))


def is_quick(board: Board) -> bool:
    return board.size <= (0 if board.band else QUICK_TABLES)


def all_figures(
    board: Board, calls: Sequence[int], turned: int, lost_at: int | None
) -> Iterator[Figures | Progress]:
    """`win`, then `matches` as well, then `ends` as well."""
    numbers: rooks.Polynomial = ()
    if bands.has_rook_numbers(board):
        numbers = yield from bands.rook_numbers(board)
        win = rooks.no_match(numbers, board.size)
    else:
        win = mpq(0) if lost_at else (yield from bands.win_chance(board))
    figures: Figures = {"win": Exact(mpq(0) if lost_at else win)}
    yield figures
    if numbers:
        law = rooks.match_law(numbers, board.size, _last_match_row(board))
    else:
        law = yield from bands.law_by_permanent(board)
    if law:
        rest = {f"{len(law)}+": 1 - sum(law)} if len(law) <= board.size else {}
        figures = figures | {"matches": Table({str(n): p for n, p in enumerate(law)} | rest)}
    if lost_at:
        yield figures | {"ends": Table({str(lost_at): mpq(1), "win": mpq(0)})}
        return
    yield figures
    alive = yield from _survival(board, calls)
    yield figures | {"ends": _ends(alive | {board.size: win}, turned)}


def _last_match_row(board: Board) -> int:
    """A huge deck's table stops where the chances have become negligible."""
    if board.size <= _WHOLE_LAW:
        return board.size
    mean = float(mean_matches(board))
    return min(ceil(mean + 5 * sqrt(mean)) + 2, _MOST_MATCH_ROWS)


def _survival(board: Board, calls: Sequence[int]) -> Counting[dict[int, mpq]]:
    """The chance to pass so many more cards: for each number, or for some where that is costly."""
    alive = {0: mpq(1)}
    if board.band:
        for count in range(1, min(_BAND_ENDS, board.size)):
            first = first_calls(board, calls[:count])
            if sweep.cost(first, _BAND_END_COST) > _BAND_END_COST:
                break
            numbers = yield from bands.rook_numbers(first)
            alive[count] = rooks.no_match(numbers, board.size)
        return alive
    # Hardly any game outlasts eight rounds of the ranks.
    reach = board.size if board.size <= _EVERY_END else min(board.size, 8 * len(board.cards))
    if reach <= _EVERY_END:
        return alive | dict(enumerate(rooks.survival(calls[:reach], board.cards, board.size), 1))
    stride = ceil(reach / _STRETCHES)
    for count in range(stride, reach, stride):
        yield Progress(count, reach, "counting where the game ends")
        alive[count] = yield from bands.win_chance(first_calls(board, calls[:count]))
    return alive


def first_calls(board: Board, calls: Sequence[int]) -> Board:
    made = Counter(calls)
    return replace(board, calls=tuple(made[rank] for rank in range(len(board.cards))))


def _ends(alive: dict[int, mpq], turned: int) -> Table:
    """Rows `17` for one card and `17-52` for a stretch, and then `win`."""
    rows = {}
    for before, after in pairwise(alive):
        first, last = turned + before + 1, turned + after
        rows[str(last) if first == last else f"{first}-{last}"] = alive[before] - alive[after]
    return Table(rows | {"win": alive[max(alive)]})
