"""Frustration's matches beside the Poisson guess: for one deck, as it grows, and by band."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import ceil, comb, exp, nan, sqrt
from typing import Any, ClassVar

from gmpy2 import log10, mpq

from solitaires.core.cards import DECK_LIMIT, PACKS
from solitaires.core.errors import InputError
from solitaires.core.figures import Progress, fraction_text
from solitaires.core.jobs import Slow, finished, spread
from solitaires.core.numbers import one_in, percent
from solitaires.core.options import configured, option, values_of
from solitaires.core.report import Block, Column, Heading, Plot, Prose, Report, Rows, Series, Tone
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

    @property
    def played(self) -> str:
        """For a caption: 'frustration with 54 cards (2 jokers)'."""
        variant = f" ({self.game.variant})" if self.game.variant else ""
        return f"frustration with {counted(self.cards, 'card')}{variant}"


@dataclass(frozen=True)
class DeckExperiment(FrustrationExperiment):
    """On a deck of the user's choosing."""

    ranks: int = ranks_option()
    suits: int = suits_option()
    jokers: int = option(0, "Jokers", "Cards that match no call.", limits=(0, DECK_LIMIT))
    sizes: str = option("", "Rank sizes", "The cards of each rank, lowest first: 4,4,3,2.")
    deck: str = base.deck_option()


def blocks_of(game: Frustration) -> list[rooks.Block]:
    """Each rank's calls and cards, in a game without a band, before any card."""
    board = game.board(View())
    return list(zip(board.calls, board.cards, strict=True))


def rooks_of(game: Frustration) -> rooks.Polynomial:
    return rooks.rook_numbers(blocks_of(game))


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
    example = "--deck spanish40"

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
        wins = f"A deal with none wins: {percent(exact[0], 4)}, or {one_in(exact[0])}."
        shows = f"The chance of so many matches in {self.played}, beside the Poisson guess. {wins}"
        errs = f"For {self.played}. Above zero, the exact chance is greater than the Poisson guess."
        blocks: list[Block] = [
            Prose(
                f"Play frustration through all {counted(self.cards, 'card')} and count the "
                f"matches. {wins}"
            ),
            Plot(counts, series, x_label, "chance", shows="percent", caption=shows),
            Rows(columns, rows, frozenset({0}), "The distribution", shows),
            Prose(
                f"The mean is {_exactly(mean)} and the variance {_exactly(variance)}. Many rare "
                "and independent matches would follow Poisson's distribution, whose variance "
                f"equals its mean. {correction}"
            ),
            Plot(
                counts,
                [gap],
                x_label,
                "exact minus Poisson",
                "Where the guess errs",
                "percent",
                caption=errs,
            ),
            self._guesses(exact[0], mean, variance),
            *self._variance(mean, variance),
        ]
        yield Report(self.title, blocks)

    def _guesses(self, win: mpq, mean: mpq, variance: mpq) -> Rows:
        chances = {
            "exact": win,
            "Poisson": poisson(mean),
            "second order": second_order(mean, variance),
        }
        columns = [Column("method"), Column("no match", "percent", 4)]
        return Rows(
            [*columns, Column("ratio to exact", "number", 4)],
            [[name, p, float(p / win) if win else None] for name, p in chances.items()],
            title="Three answers",
            caption=f"The chance to win {self.played}. The Poisson guess is e^(−mean), and the "
            "second order multiplies it by e^((variance − mean)/2).",
        )

    def _variance(self, mean: mpq, variance: mpq) -> Iterator[Block]:
        blocks, cards = blocks_of(self.game), self.cards
        single, same, across = rooks.variance_parts(blocks, cards)
        pairs = sum(comb(calls, 2) for calls, _ in blocks)
        rows = [
            ["single calls", cards, single, single],
            ["pairs of calls of one rank", pairs, same, same],
            ["pairs of calls of two ranks", comb(cards, 2) - pairs, across, across],
            ["the variance", None, variance, variance],
        ]
        columns = [Column("part"), Column("how many", "count"), Column("adds", "fraction")]
        why = (
            "Two calls of one rank compete for the same cards, so they match together less often "
            "than if they were independent. Two calls of different ranks do so a little more often."
        )
        yield Heading("Where the variance comes from")
        yield Prose(f"Each call adds its own variance, and each pair twice its covariance. {why}")
        yield Rows(
            [*columns, Column("in decimals", "number", 6)],
            rows,
            frozenset({3}),
            "The variance, split",
            f"The variance of the number of matches in {self.played}. {why}",
        )
        if single < mean:
            yield Prose(
                f"The single calls alone fall short of the mean by {_exactly(mean - single)}, "
                "because a call can match only once. All the pairs together "
                f"{'take away' if same + across < 0 else 'add'} {_exactly(abs(same + across))}."
            )


@dataclass(frozen=True)
class Limit(Experiment):
    name = "limit"
    title = "More and more ranks"
    blurb = "The win chance creeps up to e^(−suits)"
    example = "--suits 1 --ranks 12"

    ranks: int = option(60, "Ranks", "The most ranks to try.", limits=(2, DECK_LIMIT))
    suits: int = suits_option()
    deck: str = base.deck_option("The deck whose number of ranks is marked in the table.")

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
        tends = f"The win chance tends to {name} = {percent(limit, 4)}."
        reached = f"With {sizes[-1]:,} ranks it is {ratio:.5f} times that."
        shows = (
            f"Frustration in {counted(self.suits, 'suit')}, as ranks are added. {tends} {reached}"
        )
        own = frozenset(i for i, n in enumerate(sizes) if n == len(PACKS[self.deck].ranks))
        is_wide = sizes[-1] > 100
        blocks: list[Block] = [
            Prose(
                f"With {counted(self.suits, 'suit')}, a deal has "
                f"{counted(self.suits, 'match', 'matches')} on average, however many ranks "
                f"there are. {tends}"
            ),
            Plot(sizes, series, "ranks", "win chance", "", "percent", is_wide, shows),
            Prose(f"{reached} {pace}"),
            Rows(columns, rows, own, "By ranks", shows),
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
    deck: str = base.deck_option()

    @property
    def _ranks(self) -> int:
        return len(self.game.rank_sizes)

    def _board(self, ranks: int, band: int) -> Board:
        return Board((self.suits,) * ranks, (self.suits,) * ranks, band, self.wrap)

    @property
    def _by_band(self) -> list[Board]:
        return [self._board(self._ranks, band) for band in range(min(self.band, self._ranks) + 1)]

    @property
    def _by_size(self) -> list[Board]:
        stride = max(self._ranks // _SMALLER_DECKS, 1)
        return [self._board(ranks, self.band) for ranks in range(self._ranks, 1, -stride)][::-1]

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
        rule = (
            f"A card also loses if its rank is within the band of the call{wrap}. The "
            "Poisson guess, e^(−mean matches), treats the matches as independent."
        )
        deck = base.deck_words(self._ranks, self.suits)
        by_band = f"Frustration with {deck}, as the band widens. {rule}"
        suits = counted(self.suits, "suit")
        by_size = f"Frustration with band {self.band} in {suits}, as the deck grows. {rule}"
        blocks = [
            Prose(rule),
            *_section(f"By band: {deck}", by_band, "band", self._by_band, wins),
            *_section(f"By deck size: band {self.band}", by_size, "ranks", self._by_size, wins),
        ]
        return Report(self.title, blocks)


def _within(counting: Slow[mpq], done: int, total: int, doing: str) -> Slow[mpq]:
    """One count's progress, as a share of the whole run's."""
    while True:
        try:
            step = next(counting)
        except StopIteration as stop:
            return stop.value
        yield Progress(done + step.done / step.total, total, doing)


def _section(
    title: str, caption: str, axis: str, boards: list[Board], wins: Wins
) -> Iterator[Block]:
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
    yield Plot(xs, series, axis, "log₁₀ of the win chance", caption=caption)
    yield Rows(
        [*columns, Column("ratio to Poisson", "number", 3)], rows, title=title, caption=caption
    )
