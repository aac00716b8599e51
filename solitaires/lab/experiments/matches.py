"""Frustration's matches beside the Poisson law, for one deck and as the deck grows."""

from dataclasses import dataclass
from math import ceil, exp, sqrt

from gmpy2 import mpq

from solitaires.core.cards import DECK_LIMIT
from solitaires.core.figures import Progress, fraction_text
from solitaires.core.numbers import one_in, percent
from solitaires.core.options import option
from solitaires.core.report import Block, Column, Plot, Prose, Report, Rows, Series
from solitaires.core.text import counted
from solitaires.counting import rooks
from solitaires.counting.rooks import poisson, second_order
from solitaires.lab.experiments.base import Experiment, Steps, refuse_above, suits_option
from solitaires.lab.experiments.decks import DeckExperiment, rooks_of

_EVERY_DECK = 20  # ranks up to which none is skipped


def exactly(value: mpq) -> str:
    """'4', '64/17 ≈ 3.765'."""
    if value.denominator == 1:
        return str(value)
    return f"{fraction_text(value)} ≈ {float(value):.3f}"


@dataclass(frozen=True)
class Matches(DeckExperiment):
    name = "matches"
    title = "The law of matches"
    blurb = "How many cards match, beside the Poisson guess"
    example = "--ranks 10"

    def run(self, jobs: int | None = 1) -> Steps:
        yield Progress(0, 1, "counting")
        numbers = rooks_of(self.game)
        mean, variance = rooks.mean_and_variance(numbers, self.cards)
        most = min(self.cards, ceil(float(mean) + 4 * sqrt(mean)) + 1)
        law = rooks.match_law(numbers, self.cards, most)
        guess = [poisson(mean, count) for count in range(most + 1)]
        rows = [[str(count), *pair] for count, pair in enumerate(zip(law, guess, strict=True))]
        rows.append([f"{most + 1} or more", 1 - sum(law), 1 - sum(guess)])
        series = [
            Series("exact", [float(chance) for chance in law], "bars"),
            Series("Poisson", guess, "bars", "dim"),
        ]
        columns = [
            Column("matches"),
            Column("exact", "percent", 4),
            Column("Poisson", "percent", 4),
        ]
        blocks: list[Block] = [
            Prose(
                f"Play frustration through all {counted(self.cards, 'card')} and count the "
                f"matches. A deal with none wins: {percent(law[0], 4)}, or {one_in(law[0])}."
            ),
            Plot(range(most + 1), series, "matches in a deal", "chance", shows="percent"),
            Rows(columns, rows, frozenset({0}), "The law"),
            Prose(
                f"The mean is {exactly(mean)} and the variance {exactly(variance)}. Independent "
                "matches would follow the Poisson law, whose variance equals its mean. But a card "
                f"that one call takes cannot come to another. {_correction(mean, variance)}"
            ),
            Plot(
                range(most + 1),
                [Series("gap", [float(a - b) for a, b in zip(law, guess, strict=True)], "bars")],
                "matches in a deal",
                "exact minus Poisson",
                "Where the guess errs",
                "percent",
            ),
            _guesses(law[0], mean, variance),
        ]
        yield Report(self.title, blocks)


def _correction(mean: mpq, variance: mpq) -> str:
    if variance == mean:
        return "Here the two are equal all the same, so the second-order guess is no better."
    return "To second order, that multiplies the guess by e^((variance − mean)/2)."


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
        refuse_above(DECK_LIMIT, self.ranks * self.suits)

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
        return Report(
            self.title,
            [
                Prose(
                    f"With {counted(self.suits, 'suit')}, a deal has "
                    f"{counted(self.suits, 'match', 'matches')} on average, however many ranks "
                    f"there are. The win chance tends to {name} = {percent(limit, 4)}."
                ),
                Plot(sizes, series, "ranks", "win chance", shows="percent", log_x=sizes[-1] > 100),
                Prose(f"With {sizes[-1]:,} ranks it is {ratio:.5f} times that. {pace}"),
                Rows(
                    [*columns, Column("ratio to limit", "number", 5)],
                    [[n, win, float(win / limit)] for n, win in zip(sizes, wins, strict=True)],
                    frozenset(i for i, ranks in enumerate(sizes) if ranks == 13),
                    "By ranks",
                ),
            ],
        )
