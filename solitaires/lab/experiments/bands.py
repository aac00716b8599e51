"""Frustration in which neighbouring ranks lose too, by band and by the size of the deck."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import nan
from typing import Any

from gmpy2 import log10, mpq

from solitaires.core.figures import Progress
from solitaires.core.jobs import spread
from solitaires.core.options import option
from solitaires.core.report import Block, Column, Plot, Prose, Report, Rows, Series, Tone
from solitaires.counting.bands import Board, Counting, countable, finished, win_chance
from solitaires.counting.rooks import poisson
from solitaires.games.frustration.game import Frustration
from solitaires.games.frustration.odds import mean_matches
from solitaires.lab.experiments.base import (
    Experiment,
    Steps,
    deck_words,
    ranks_option,
    suits_option,
)

_MOST_RANKS = 100
_SMALLER_DECKS = 12

Wins = dict[Board, mpq]


def _counted(board: Board) -> mpq:
    return finished(win_chance(board))


@dataclass(frozen=True)
class Bands(Experiment):
    name = "bands"
    title = "Neighbouring ranks"
    blurb = "The win chance when ranks near the call lose too"
    example = "--band 6 --csv"

    band: int = option(2, "Band", "The widest band to count.", limits=(1, _MOST_RANKS))
    wrap: bool = option(False, "Wrap", "The highest rank and the lowest are neighbours.")
    ranks: int = ranks_option(most=_MOST_RANKS, least=2)
    suits: int = suits_option()

    def __post_init__(self) -> None:
        Frustration(ranks=self.ranks, suits=self.suits, band=self.band, wrap=self.wrap)

    def _board(self, ranks: int, band: int) -> Board:
        return Board((self.suits,) * ranks, (self.suits,) * ranks, band, self.wrap)

    @property
    def _by_band(self) -> list[Board]:
        return [self._board(self.ranks, band) for band in range(min(self.band, self.ranks) + 1)]

    @property
    def _by_size(self) -> list[Board]:
        stride = max(self.ranks // _SMALLER_DECKS, 1)
        return [self._board(ranks, self.band) for ranks in range(self.ranks, 1, -stride)][::-1]

    def run(self, jobs: int | None = 1) -> Steps:
        boards = list(filter(countable, dict.fromkeys([*self._by_band, *self._by_size])))
        wins: Wins = {}
        # Starting processes takes longer than narrow bands do.
        counts = None if jobs == 1 or self.band + self.wrap < 3 else spread(_counted, boards, jobs)
        for done, board in enumerate(boards):
            doing = f"counting band {board.band} with {len(board.cards)} ranks"
            yield Progress(done, len(boards), doing)
            if counts:
                wins[board] = next(counts)
            else:
                wins[board] = yield from _within(win_chance(board), done, len(boards), doing)
            yield self._report(wins)

    def _report(self, wins: Wins) -> Report:
        wrap = ", and the highest rank is next to the lowest" if self.wrap else ""
        blocks: list[Block] = [
            Prose(
                f"A card also loses if its rank is within the band of the call{wrap}. The "
                "Poisson guess, e^(−mean matches), treats the matches as independent."
            )
        ]
        deck = deck_words(self.ranks, self.suits)
        blocks += _section(f"By band: {deck}", "band", self._by_band, wins)
        blocks += _section(f"By deck size: band {self.band}", "ranks", self._by_size, wins)
        return Report(self.title, blocks)


def _within(counting: Counting[mpq], done: int, total: int, doing: str) -> Counting[mpq]:
    """One count's progress, as a share of the whole run's."""
    while True:
        try:
            step = next(counting)
        except StopIteration as stop:
            return stop.value
        yield Progress(done + step.done / step.total, total, doing)


def _section(title: str, axis: str, boards: list[Board], wins: Wins) -> Iterator[Block]:
    rows: list[list[Any]] = []
    for board in filter(wins.__contains__, boards):
        win, guess = wins[board], poisson(mean_matches(board))
        ratio = float(win / guess) if guess else None
        rows.append([len(board.cards), board.band, win, win, guess, ratio])
    if not rows:
        return
    columns = [Column("ranks", "count"), Column("band", "count"), Column("exact", "number", 4)]
    columns += [Column("odds", "one-in"), Column("Poisson", "number", 4)]
    curves: list[tuple[str, int, Tone]] = [("exact", 2, "accent"), ("Poisson", 4, "dim")]
    series = [
        Series(name, [float(log10(row[i])) if row[i] else nan for row in rows], "points", tone)
        for name, i, tone in curves
    ]
    xs = [row[axis == "band"] for row in rows]
    yield Plot(xs, series, axis, "log₁₀ of the win chance")
    yield Rows([*columns, Column("ratio to Poisson", "number", 3)], rows, title=title)
