"""Two routes to frustration's win chance: the sum that cancels, and an integral."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, islice
from math import prod

from gmpy2 import exp, fac, mpfr, mpq, mpz

from solitaires.core.figures import Progress
from solitaires.core.numbers import one_in, percent, times
from solitaires.core.options import option
from solitaires.core.report import Block, Column, Plot, Prose, Report, Rows, Series
from solitaires.core.text import counted
from solitaires.counting import rooks
from solitaires.lab.experiments.base import (
    Experiment,
    Steps,
    ranks_option,
    refuse_above,
    suits_option,
)
from solitaires.lab.experiments.decks import DeckExperiment, rooks_of

_MOST_TERMS = 120
_LAGUERRE_CARDS = 4_000
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def polynomial_text(coefficients: Sequence[mpz]) -> str:
    """From the lowest power first: 'x² − 4x + 2'."""
    words = []
    for power, value in reversed(list(enumerate(coefficients))):
        x = "x" * (power > 0) + (str(power).translate(_RAISED) if power > 1 else "")
        words += [
            "−" if value < 0 else "+",
            (f"{abs(value)}" if abs(value) > 1 or not x else "") + x,
        ]
    return " ".join(words).removeprefix("+ ")


@dataclass(frozen=True)
class CancellingSum(DeckExperiment):
    name = "sum"
    title = "The sum that cancels"
    blurb = "Rook numbers and inclusion–exclusion, term by term"
    example = "--suits 8"

    def run(self, jobs: int | None = 1) -> Steps:
        yield Progress(0, 1, "counting")
        numbers = rooks_of(self.game)
        win = rooks.no_match(numbers, self.cards)
        terms = list(islice(rooks.sum_terms(numbers, self.cards), _MOST_TERMS))
        totals = list(accumulate(terms))
        small = next((k for k, term in enumerate(terms) if abs(term) * 1000 < 1), None)
        drawn = range(len(terms) if small is None else min(small + 3, len(terms)))
        series = [
            Series("term", [float(terms[k]) for k in drawn], "bars", "dim"),
            Series("sum so far", [float(totals[k]) for k in drawn], "bars"),
        ]
        columns = [Column("k", "count"), Column("rook number", "count")]
        blocks: list[Block] = [
            Prose(
                "Take all deals, remove those with one given match, put back those with two, and "
                f"so on. The sum swings, and settles on the win chance: {percent(win, 4)}."
            ),
            Plot(drawn, series, "k, matches at once", "value"),
            Prose(
                "The rook number r(k) counts the ways to pick k matches that can happen together. "
                f"The win chance is the sum of ±r(k) × ({self.cards} − k)! / {self.cards}!: "
                f"{percent(win, 4)}, or {one_in(win)}. Its largest term is "
                f"{times(max(map(abs, terms)))}"
                + ("." if small is None else f", and they fall below a thousandth at k = {small}.")
                + " All are kept in whole numbers, so nothing is lost as they cancel."
            ),
            Rows(
                [*columns, Column("term", "number", 6), Column("sum so far", "number", 9)],
                [[k, int(numbers[k]), term, totals[k]] for k, term in enumerate(terms)],
                frozenset(() if small is None else {small}),
                "Every term" if len(terms) == len(numbers) else f"The first {len(terms)} terms",
            ),
        ]
        yield Report(self.title, blocks)


@dataclass(frozen=True)
class Laguerre(Experiment):
    name = "laguerre"
    title = "The Laguerre integral"
    blurb = "A second route to the same fraction"
    example = "--sizes 4,4,3,2"

    ranks: int = ranks_option(most=_LAGUERRE_CARDS)
    suits: int = suits_option()
    sizes: str = option("", "Rank sizes", "Cards, and calls, of each rank in turn: 4,4,3,2.")

    def __post_init__(self) -> None:
        refuse_above(_LAGUERRE_CARDS, sum(self._sizes))

    @property
    def _sizes(self) -> list[int]:
        deck = CancellingSum(self.ranks, self.suits, sizes=self.sizes)
        return [size for size in deck.game.rank_sizes if size]

    def run(self, jobs: int | None = 1) -> Steps:
        sizes = self._sizes
        yield Progress(0, 2, "integrating")
        integral = rooks.laguerre_no_match(sizes)
        yield Progress(1, 2, "summing")
        total = rooks.no_match(rooks.rook_numbers(zip(sizes, sizes, strict=True)), sum(sizes))
        cards, factors = sum(sizes), Counter(sizes)
        digits = f": {integral * fac(cards)} winning deals." if cards <= 100 else "."
        blocks: list[Block] = [
            Prose(f"An integral gives the win chance too: {percent(integral, 4)}."),
            _integrand(factors, cards),
            Prose(
                "A rank of d cards that is called d times gives one factor, (−1)ᵈ d! times the "
                "Laguerre polynomial of degree d. The win chance is the integral, from 0 to "
                f"infinity, of e^(−x) times their product, over {cards}!. Since xᵏ e^(−x) "
                "integrates to k!, it is taken exactly."
            ),
            Rows(
                [Column("route"), Column("win chance", "percent", 10), Column("deals", "count")],
                [
                    [route, chance, chance * fac(cards)]
                    for route, chance in (("integral", integral), ("rook numbers", total))
                ],
                title="Two routes",
            ),
            Prose(f"They agree in every digit{digits}", "good")
            if integral == total
            else Prose("They disagree: this is a fault in the program.", "bad"),
            Rows(
                [Column("cards", "count"), Column("ranks", "count"), Column("factor")],
                [[d, n, polynomial_text(rooks.laguerre(d))] for d, n in factors.items()],
                title=counted(len(sizes), "factor"),
            ),
        ]
        yield Report(self.title, blocks)


def _integrand(factors: Counter[int], cards: int) -> Plot:
    reach = cards + 4 * max(factors) + round(4 * cards**0.5)
    xs = [mpq(reach * step, 200) for step in range(201)]
    heights = []
    for x in xs:
        values = {
            size: sum(c * x**power for power, c in enumerate(rooks.laguerre(size)))
            for size in factors
        }
        product = prod(mpfr(values[size]) ** ranks for size, ranks in factors.items())
        heights.append(float(product * exp(-x) / fac(cards)))
    title = "The area under this curve is the win chance"
    return Plot([float(x) for x in xs], [Series("integrand", heights)], "x", "integrand", title)
