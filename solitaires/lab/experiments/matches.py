"""Frustration's matches beside the Poisson guess: for one deck, as it grows, and by band."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import ceil, exp, nan, sqrt
from typing import Any, ClassVar

from gmpy2 import log10, mpq

from solitaires.core.cards import DECK_LIMIT
from solitaires.core.errors import InputError
from solitaires.core.figures import Progress, fraction_text
from solitaires.core.jobs import Slow, finished, spread
from solitaires.core.numbers import one_in, percent
from solitaires.core.options import configured, option, values_of
from solitaires.core.report import Block, Column, Plot, Prose, Report, Rows, Series, Tone
from solitaires.core.text import counted
from solitaires.counting import rooks
from solitaires.counting.bands import countable, win_chance
from solitaires.counting.rooks import Board, poisson, second_order
from solitaires.games.frustration.game import Frustration
from solitaires.games.frustration.odds import mean_matches
from solitaires.games.frustration.table import View
from solitaires.lab.experiments import base
from solitaires.lab.experiments.base import Experiment, Steps, ranks_option, suits_option


@dataclass(frozen=True)
class FrustrationExperiment(Experiment):
    """Its options are some of frustration's own, and set up the game that it is about."""

    most_cards: ClassVar[int] = DECK_LIMIT

    def __post_init__(self) -> None:
        if max(self.game.rank_sizes) > base.MOST_SUITS:
            raise InputError(f"--sizes: the lab's limit is {base.MOST_SUITS} cards of a rank")
        base.refuse_above(self.most_cards, self.cards)

    @cached_property
    def game(self) -> Frustration:
        return configured(Frustration, self.title, values_of(self))

    @property
    def cards(self) -> int:
        return len(self.game.pack.cards)


@dataclass(frozen=True)
class DeckExperiment(FrustrationExperiment):
    """On a deck of the user's choosing."""

    ranks: int = ranks_option()
    suits: int = suits_option()
    jokers: int = option(0, "Jokers", "Cards that match no call.", limits=(0, DECK_LIMIT))
    sizes: str = option("", "Rank sizes", "The cards of each rank, lowest first: 4,4,3,2.")


def rooks_of(game: Frustration) -> rooks.Polynomial:
    """The rook numbers of a game without a band, before any card."""
    board = game.board(View())
    return rooks.rook_numbers(zip(board.calls, board.cards, strict=True))


_EVERY_DECK = 20  # ranks up to which none is skipped


def _exactly(value: mpq) -> str:
    """'4', '64/17 ≈ 3.765'."""
    if value.denominator == 1:
        return str(value)
    return f"{fraction_text(value)} ≈ {float(value):.3f}"


@dataclass(frozen=True)
class Matches(DeckExperiment):
    name = "matches"
    title = "How many cards match"
    blurb = "The exact distribution, beside the Poisson guess"
    example = "--ranks 10"

    def run(self, jobs: int | None = 1) -> Steps:
        yield Progress(0, 1, "counting")
        numbers = rooks_of(self.game)
        mean, variance = rooks.mean_and_variance(numbers, self.cards)
        most = min(self.cards, ceil(float(mean) + 4 * sqrt(mean)) + 1)
        exact = rooks.match_distribution(numbers, self.cards, most)
        counts, x_label = range(most + 1), "matches in a deal"
        guess = [poisson(mean, count) for count in counts]
        rows = [[str(count), *pair] for count, pair in enumerate(zip(exact, guess, strict=True))]
        rows.append([f"{most + 1} or more", 1 - sum(exact), 1 - sum(guess)])
        series = [
            Series("exact", [float(chance) for chance in exact], "bars"),
            Series("Poisson", guess, "bars", "dim"),
        ]
        gap = Series("gap", [float(a - b) for a, b in zip(exact, guess, strict=True)], "bars")
        columns = [Column("matches"), *(Column(line.name, "percent", 4) for line in series)]
        correction = (
            "Here the two are equal all the same, so the second-order guess is no better."
            if variance == mean
            else "To second order, that multiplies the guess by e^((variance − mean)/2)."
        )
        blocks: list[Block] = [
            Prose(
                f"Play frustration through all {counted(self.cards, 'card')} and count the "
                f"matches. A deal with none wins: {percent(exact[0], 4)}, or {one_in(exact[0])}."
            ),
            Plot(counts, series, x_label, "chance", shows="percent"),
            Rows(columns, rows, frozenset({0}), "The distribution"),
            Prose(
                f"The mean is {_exactly(mean)} and the variance {_exactly(variance)}. Independent "
                "matches would follow Poisson's distribution, whose variance equals its mean. But "
                f"a card that one call takes cannot come to another. {correction}"
            ),
            Plot(counts, [gap], x_label, "exact minus Poisson", "Where the guess errs", "percent"),
            _guesses(exact[0], mean, variance),
        ]
        yield Report(self.title, blocks)


def _guesses(win: mpq, mean: mpq, variance: mpq) -> Rows:
    chances = {"exact": win, "Poisson": poisson(mean), "second order": second_order(mean, variance)}
    return Rows(
        [Column("method"), Column("no match", "percent", 4), Column("ratio to exact", "number", 4)],
        [[name, p, float(p / win) if win else None] for name, p in chances.items()],
        title="Three answers",
    )


@dataclass(frozen=True)
class Limit(Experiment):
    name = "limit"
    title = "More and more ranks"
    blurb = "The win chance creeps up to e^(−suits)"
    example = "--suits 1 --ranks 12"

    ranks: int = option(60, "Ranks", "The most ranks to try.", limits=(2, DECK_LIMIT))
    suits: int = suits_option()

    def __post_init__(self) -> None:
        base.refuse_above(DECK_LIMIT, self.ranks * self.suits)

    def run(self, jobs: int | None = 1) -> Steps:
        spaced = (round(self.ranks ** (step / 24)) for step in range(25))
        sizes = sorted({*range(2, min(self.ranks, _EVERY_DECK) + 1), *spaced} - {1})
        wins = []
        for ranks in sizes:
            yield Progress(ranks, self.ranks, f"counting {ranks:,} ranks")
            numbers = rooks.rook_numbers([(self.suits, self.suits)] * ranks)
            wins.append(rooks.no_match(numbers, ranks * self.suits))
        yield self._report(sizes, wins)

    def _report(self, sizes: list[int], wins: list[mpq]) -> Report:
        limit, name = exp(-self.suits), f"e^(−{self.suits})"
        ratio = float(wins[-1] / limit)
        pace = (
            "With one suit this is the hat problem, which settles almost at once."
            if self.suits == 1
            else "The gap closes slowly, in proportion to 1/ranks."
        )
        series = [
            Series("exact", [float(win) for win in wins]),
            Series(name, [limit] * len(wins), tone="dim"),
        ]
        columns = [Column("ranks", "count"), Column("exact", "percent", 6)]
        columns.append(Column("ratio to limit", "number", 5))
        rows = [[n, win, float(win / limit)] for n, win in zip(sizes, wins, strict=True)]
        blocks: list[Block] = [
            Prose(
                f"With {counted(self.suits, 'suit')}, a deal has "
                f"{counted(self.suits, 'match', 'matches')} on average, however many ranks "
                f"there are. The win chance tends to {name} = {percent(limit, 4)}."
            ),
            Plot(sizes, series, "ranks", "win chance", shows="percent", log_x=sizes[-1] > 100),
            Prose(f"With {sizes[-1]:,} ranks it is {ratio:.5f} times that. {pace}"),
            Rows(columns, rows, frozenset(i for i, n in enumerate(sizes) if n == 13), "By ranks"),
        ]
        return Report(self.title, blocks)


_MOST_RANKS = 100
_SMALLER_DECKS = 12

Wins = dict[Board, mpq]


def _count_wins(board: Board) -> mpq:
    return finished(win_chance(board))


@dataclass(frozen=True)
class Bands(FrustrationExperiment):
    name = "bands"
    title = "Neighbouring ranks"
    blurb = "The win chance when ranks near the call lose too"
    example = "--band 6 --csv"

    band: int = option(2, "Band", "The widest band to count.", limits=(1, _MOST_RANKS))
    wrap: bool = option(False, "Wrap", "The highest rank and the lowest are neighbours.")
    ranks: int = ranks_option(most=_MOST_RANKS, least=2)
    suits: int = suits_option()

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
        is_worth_spreading = jobs != 1 and self.band + self.wrap >= 3
        counts = spread(_count_wins, boards, jobs) if is_worth_spreading else None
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
        deck = base.deck_words(self.ranks, self.suits)
        blocks += _section(f"By band: {deck}", "band", self._by_band, wins)
        blocks += _section(f"By deck size: band {self.band}", "ranks", self._by_size, wins)
        return Report(self.title, blocks)


def _within(counting: Slow[mpq], done: int, total: int, doing: str) -> Slow[mpq]:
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
