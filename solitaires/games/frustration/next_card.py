"""What each card that may come next would do to the chance of winning."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from gmpy2 import mpq

from solitaires.core.cards import Rank
from solitaires.core.figures import Figures, Progress, Table
from solitaires.counting import bands
from solitaires.counting.bands import Board, Counting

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


def next_tables(board: Board, call: int, ranks: Sequence[Rank], lost: bool) -> Counting[Figures]:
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
