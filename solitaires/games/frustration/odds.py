"""The figures of a frustration position, and what each next card would do to the win chance."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby, pairwise
from math import ceil, sqrt
from typing import NamedTuple

from gmpy2 import mpq

from solitaires.core.cards import Rank
from solitaires.core.figures import Exact, Figures, Progress, Table
from solitaires.core.jobs import Slow, finished
from solitaires.counting import bands, rooks
from solitaires.counting.rooks import Board

# By the cards left: up to where each figure fits in a frame, and where a table has every row.
QUICK_WIN = 260
QUICK_TABLES = 110
_EVERY_MATCH_ROW = 600
_EVERY_END = 260
_STRETCHES = 5
_BAND_ENDS, _BAND_END_COST = 14, 2_000  # cards, and microseconds for each
_MOST_MATCH_ROWS = 60


def mean_matches(board: Board) -> mpq:
    cells = sum(n * board.losing_cards(call) for call, n in enumerate(board.calls) if n)
    return mpq(cells, board.size or 1)


@lru_cache(maxsize=16)
def quick_win(board: Board) -> mpq | None:
    if board.size > (0 if board.band else QUICK_WIN):
        return None
    return finished(bands.win_chance(board))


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
        matches = rooks.match_distribution(numbers, board.size, _last_match_row(board))
    else:
        matches = yield from bands.distribution_by_permanent(board)
    if matches:
        rest = {f"{len(matches)}+": 1 - sum(matches)} if len(matches) <= board.size else {}
        figures = figures | {"matches": Table({str(n): p for n, p in enumerate(matches)} | rest)}
    if lost_at:
        yield figures | {"ends": Table({str(lost_at): mpq(1), "win": mpq(0)})}
        return
    yield figures
    alive = yield from _survival(board, calls)
    yield figures | {"ends": _ends(alive | {board.size: win}, turned)}


def _last_match_row(board: Board) -> int:
    """A huge deck's table stops where the chances have become negligible."""
    if board.size <= _EVERY_MATCH_ROW:
        return board.size
    mean = float(mean_matches(board))
    return min(ceil(mean + 5 * sqrt(mean)) + 2, _MOST_MATCH_ROWS)


def _survival(board: Board, calls: Sequence[int]) -> Slow[dict[int, mpq]]:
    """The chance to pass so many more cards: for each number, or for some where that is costly."""
    alive = {0: mpq(1)}
    if board.band:
        for count in range(1, min(_BAND_ENDS, board.size)):
            first = first_calls(board, calls[:count])
            if bands.sweep_cost(first, _BAND_END_COST) > _BAND_END_COST:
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


# Past this many ranks, those that do the same share a row: each fraction is kilobytes long.
_A_ROW_EACH = 260
# Past these the tables are left out. Each is a sum over the boards to count.
_MOST_CARDS_COUNTED = 130_000
_MOST_BAND_COST = 120e6  # microseconds


class Outcome(NamedTuple):
    """The ranks that would leave the same chance."""

    win: mpq
    ranks: tuple[int, ...]
    cards: int


def cards_by_rank(board: Board) -> dict[int, int]:
    """The ranks that are left. The joker's comes after the highest."""
    return {rank: cards for rank, cards in enumerate((*board.cards, board.jokers)) if cards}


def next_tables(board: Board, call: int, ranks: Sequence[Rank], lost: bool) -> Slow[Figures]:
    """`next_chance` and `next_win`. Ranks that leave boards of one shape are counted once."""
    left, losers = cards_by_rank(board), set(board.losers(call))
    board = replace(board, calls=_one_fewer(board.calls, call))
    alike = defaultdict(list)
    for rank in left:
        alike[None if lost or rank in losers else _shape(board, rank)].append(rank)
    counts = len(alike.keys() - {None})
    cost = bands.cost(board) / _MOST_BAND_COST if board.band else board.size / _MOST_CARDS_COUNTED
    if counts and counts * cost > 1:
        return {}
    rows: dict[tuple[int, ...], mpq] = {}
    for done, (shape, same) in enumerate(alike.items()):
        yield Progress(done, len(alike), "counting what each card would do")
        win = mpq(0) if shape is None else (yield from bands.win_chance(_without(board, same[0])))
        shared = len(ranks) > _A_ROW_EACH
        rows |= {tuple(same): win} if shared else {(rank,): win for rank in same}
    labels = {row: _label(row, ranks) for row in sorted(rows)}
    chances = {label: mpq(sum(left[r] for r in row), board.size) for row, label in labels.items()}
    return {
        "next_chance": Table(chances),
        "next_win": Table({label: rows[row] for row, label in labels.items()}),
    }


def outcomes(board: Board, ranks: Sequence[Rank], figures: Figures) -> list[Outcome]:
    """From `next_win`, the best first; empty if it is not among the figures."""
    table = figures.get("next_win")
    if not isinstance(table, Table):
        return []
    left, numbers = cards_by_rank(board), {rank.code: n for n, rank in enumerate(ranks)}
    by_win: dict[mpq, list[int]] = defaultdict(list)
    for label, win in table.ratios.items():
        by_win[win] += _ranks_in(label, numbers)
    return [
        Outcome(win, tuple(same), sum(left[rank] for rank in same))
        for win, same in sorted(by_win.items(), reverse=True)
    ]


def _one_fewer(counts: tuple[int, ...], place: int) -> tuple[int, ...]:
    return (*counts[:place], counts[place] - 1, *counts[place + 1 :])


def _without(board: Board, rank: int) -> Board:
    if rank == len(board.cards):
        return replace(board, jokers=board.jokers - 1)
    return replace(board, cards=_one_fewer(board.cards, rank))


def _shape(board: Board, rank: int) -> Hashable:
    """Equal for ranks that are sure to leave the same chance."""
    if rank == len(board.cards) or (board.band and not board.wrap):
        return rank
    if not board.band:
        return board.calls[rank], board.cards[rank]
    blocks = tuple(zip(board.calls, board.cards, strict=True))
    ring = blocks[rank:] + blocks[:rank]
    return min(ring, (ring[0], *ring[:0:-1]))  # a ring can be read either way round


def _label(row: tuple[int, ...], ranks: Sequence[Rank]) -> str:
    """'T', or for a shared row '2-7,9-300'."""
    stretches = groupby(enumerate(row), key=lambda pair: pair[1] - pair[0])
    codes = ([ranks[rank].code for _, rank in stretch] for _, stretch in stretches)
    return ",".join("-".join(dict.fromkeys((stretch[0], stretch[-1]))) for stretch in codes)


def _ranks_in(label: str, numbers: Mapping[str, int]) -> Iterator[int]:
    for stretch in label.split(","):
        ends = stretch.split("-")
        yield from range(numbers[ends[0]], numbers[ends[-1]] + 1)
