"""Dealing and playing a game many times, as a check that shares nothing with the count."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import ceil, sqrt

from gmpy2 import mpq

from solitaires.core.cards import DECK_LIMIT
from solitaires.core.errors import InputError
from solitaires.core.figures import Z95, Exact, Progress, wilson
from solitaires.core.game import AnyGame
from solitaires.core.jobs import Slow, spread
from solitaires.core.numbers import estimated_percent, percent
from solitaires.core.options import changes_of, option
from solitaires.core.report import Block, Column, Plot, Prose, Report, Rows, Series
from solitaires.core.shuffle import clean_seed
from solitaires.core.text import counted
from solitaires.counting import patterns
from solitaires.counting.bands import win_chance
from solitaires.games import make_game
from solitaires.games.frustration.game import Frustration
from solitaires.games.frustration.table import View
from solitaires.lab.experiments.base import (
    Experiment,
    Steps,
    deck_option,
    ranks_option,
    suits_option,
)
from solitaires.lab.experiments.patterns import PATTERNS_BY_NAME, read_pattern

_GAMES = ("frustration", "chance", "clock", "klondike-deal")
_GAME_OPTIONS = ("deck", "ranks", "suits", "band", "wrap")
_BATCH_CARDS = 260_000
_WORTH_SPREADING = 500  # batches
_REPORTS = 10
_LEADS = (10, 12, 15, 17, 20, 25, 30, 35, 40, 50, 60, 70, 85)
_MARKS = {lead * 10**power for lead in _LEADS for power in range(8)}  # where the share is noted
_FEW_WINS = 10  # expected, below which the normal distribution's band means little

WinCounts = dict[int, int]  # the wins among the first so many deals


@dataclass(frozen=True)
class Simulate(Experiment):
    name = "simulate"
    title = "Deal it and see"
    blurb = "Real deals close in on the exact chance"
    example = "--game clock --deals 1000000"

    game: str = option("frustration", "Game", "A game without choices.", _GAMES)
    deals: int = option(200_000, "Deals", "How many deals to play.", limits=(1, 10**9))
    seed: str = option("1", "Seed", "The same seed plays the same deals.")
    deck: str = deck_option("For frustration and chance.")
    ranks: int = ranks_option()
    suits: int = suits_option(most=DECK_LIMIT)
    band: int = option(0, "Band", "In frustration, near ranks lose too.", limits=(0, DECK_LIMIT))
    wrap: bool = option(False, "Wrap", "With a band, king and ace are neighbours.")
    pattern: str = option(
        "two pairs",
        "Pattern",
        "What to count in klondike-deal.",
        tuple(PATTERNS_BY_NAME),
        open_ended=True,
    )

    def __post_init__(self) -> None:
        clean_seed(self.seed)
        read_pattern(self.pattern)
        if self.played.name != "klondike-deal" and "pattern" in changes_of(self):
            raise InputError("--pattern goes with --game klondike-deal")

    @cached_property
    def played(self) -> AnyGame:
        changes = changes_of(self)
        return make_game(self.game, {key: changes[key] for key in _GAME_OPTIONS if key in changes})

    def run(self, jobs: int | None = 1) -> Steps:
        exact = yield from self._exact()
        batches = ceil(self.deals / self._batch_size)
        counts: WinCounts = {}
        won = 0
        jobs = jobs if batches > _WORTH_SPREADING else 1
        for done, part in enumerate(spread(self._play, range(batches), jobs), 1):
            played = max(part)
            counts |= {deals: won + wins for deals, wins in part.items() if deals in _MARKS}
            won += part[played]
            yield Progress(played, self.deals, "dealing")
            if done == batches or done % ceil(batches / _REPORTS) == 0:
                yield self._report(exact, counts | {played: won})

    def _exact(self) -> Slow[mpq]:
        if isinstance(self.played, Frustration):
            return (yield from win_chance(self.played.board(View())))
        if self.game == "klondike-deal":
            family, label = read_pattern(self.pattern)
            return patterns.chances()[family][label]
        win = self.played.odds()["win"]
        assert isinstance(win, Exact)
        return win.ratio

    @property
    def _batch_size(self) -> int:
        return _BATCH_CARDS // len(self.played.pack.cards)

    def _play(self, batch: int) -> WinCounts:
        from solitaires.lab.experiments.bulk_play import shuffled_decks, wins

        before = batch * self._batch_size
        size = min(self._batch_size, self.deals - before)
        decks = shuffled_decks(len(self.played.pack.cards), size, clean_seed(self.seed), batch)
        won = wins(self.played, read_pattern(self.pattern), decks).cumsum()
        marks = sorted(n for n in {*_MARKS, before + size} if before < n <= before + size)
        return {deals: int(won[deals - before - 1]) for deals in marks}

    def _report(self, exact: mpq, counts: WinCounts) -> Report:
        game = self.played
        guess = game.poisson_guess(View(), 1)[0] if isinstance(game, Frustration) else None
        deals, chance = max(counts), float(exact)
        outcome = "were won"
        if self.game == "klondike-deal":
            outcome = f"showed {patterns.pattern_name(*read_pattern(self.pattern))}"
        low, high = wilson(counts[deals], deals)
        variant = f" ({game.variant})" if game.variant else ""
        opening = (
            f"{game.title}{variant}: of {counted(deals, 'deal')}, {counts[deals]:,} {outcome}. "
            f"That estimates the chance as {estimated_percent(counts[deals] / deals, 3)} (95% "
            f"interval {low:.3%} to {high:.3%}). The exact chance is {percent(exact, 4)}."
        )
        blocks: list[Block] = [
            Prose(opening),
            _plot(chance, guess, counts),
            Prose(" ".join(_judgement(chance, guess, deals, counts[deals])), "strong"),
            _table(
                exact,
                counts,
                f"{game.title}{variant}: the share of the deals so far that {outcome}.",
            ),
        ]
        return Report(self.title, blocks)


def _error(chance: float, deals: int) -> float:
    return sqrt(chance * (1 - chance) / deals)


def _has_band(chance: float, deals: int) -> bool:
    return deals * min(chance, 1 - chance) >= _FEW_WINS


def _judgement(chance: float, guess: float | None, deals: int, won: int) -> Iterator[str]:
    if not _has_band(chance, deals):
        yield f"About {deals * chance:.3g} were expected: too few either way to judge the gap."
        return
    errors = abs(won / deals - chance) / _error(chance, deals)
    side = "inside" if errors <= Z95 else "outside, as in one run in twenty,"
    yield f"The share is {errors:.1f} standard errors from it: {side} the 95% band."
    if guess is not None and guess != chance:
        needed = ceil((Z95 * _error(chance, 1) / (guess - chance)) ** 2)
        verb = "lies" if needed <= deals else "would lie"
        yield f"The Poisson guess, {percent(guess, 4)}, {verb} outside from {needed:,} deals on."


def _plot(chance: float, guess: float | None, counts: WinCounts) -> Plot:
    """The first deals swing too widely to share a scale with the last."""
    xs = [deals for deals in counts if deals * 100 >= max(counts)]
    xs = [deals for deals in xs if _has_band(chance, deals)] or xs
    series = [
        Series("share", [counts[deals] / deals for deals in xs]),
        Series("exact", [chance] * len(xs), tone="good"),
    ]
    if _has_band(chance, max(counts)):
        margins = [Z95 * _error(chance, deals) for deals in xs]
        edges = ([chance + side * margin for margin in margins] for side in (1, -1))
        series[1:1] = [Series("95% band", edge, tone="dim") for edge in edges]
    if guess is not None:
        series.append(Series("Poisson guess", [guess] * len(xs), tone="bad"))
    return Plot(xs, series, "deals", "share so far", shows="percent", log_x=True)


def _table(exact: mpq, counts: WinCounts, caption: str) -> Rows:
    rows = []
    for deals, won in counts.items():
        if deals == max(counts) or str(deals).rstrip("0") in ("1", "2", "5"):
            rows.append([deals, won, won / deals, *wilson(won, deals), exact])
    shares = [Column(title, "percent", 3) for title in ("share", "95% low", "95% high", "exact")]
    columns = [Column("deals", "count"), Column("hits", "count"), *shares]
    return Rows(columns, rows, title="So far", caption=caption)
