"""Routes to frustration's win chance, which check each other.

They are: listing every deal, changing the order of the calls, the cancelling sum, and an integral.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, islice, permutations
from math import factorial, prod
from random import Random

from gmpy2 import exp, fac, mpfr, mpq, mpz

from solitaires.core.cards import Deck
from solitaires.core.figures import Progress, fraction_text
from solitaires.core.numbers import one_in, percent, times
from solitaires.core.options import option
from solitaires.core.report import Block, Column, Plot, Prose, Report, Rows, Series, Tone
from solitaires.core.text import counted
from solitaires.counting import rooks
from solitaires.games.frustration.game import Frustration
from solitaires.games.frustration.table import View
from solitaires.lab.experiments.base import Steps, ranks_option, suits_option
from solitaires.lab.experiments.matches import DeckExperiment, FrustrationExperiment, rooks_of

_LISTED_CARDS = 6
_PLOTTED_CARDS = 260
_CALLS_SHOWN = 8


def _calls_text(game: Frustration, calls: Sequence[int]) -> str:
    signs = [game.pack.ranks[rank].sign for rank in calls[:_CALLS_SHOWN]]
    return " ".join(signs) + " …" * (len(calls) > _CALLS_SHOWN)


@dataclass(frozen=True)
class FourCards(FrustrationExperiment):
    name = "four-cards"
    title = "The four-card deck"
    blurb = "All 24 deals, and the sum that counts the winners"
    example = "--calls A,A,2,2"
    most_cards = _LISTED_CARDS

    ranks: int = ranks_option(2, _LISTED_CARDS)
    suits: int = suits_option(2, _LISTED_CARDS)
    calls: str = option("", "Calls", "Your own calls, repeated as often as needed: A,A,2,2.")

    def run(self, jobs: int | None = 1) -> Steps:
        game = self.game
        deals = list(permutations(game.pack.cards))
        matches = [sum(game.is_match(card, n) for n, card in enumerate(deal, 1)) for deal in deals]
        winners = frozenset(i for i, count in enumerate(matches) if not count)
        columns = [Column("deal"), Column("matches", "count"), Column("result")]
        rows = [
            [self._show(deal), count, "loses" if count else "wins"]
            for deal, count in zip(deals, matches, strict=True)
        ]
        blocks: list[Block] = [
            Prose(
                f"Call {_calls_text(game, game.call_order)}. Of {counted(len(deals), 'deal')}, "
                f"{len(winners)} have no match: a chance of "
                f"{fraction_text(mpq(len(winners), len(deals)))}."
            ),
            self._sum(),
            Rows(columns, rows, winners, "Every deal, with its matches in brackets"),
        ]
        yield Report(self.title, blocks)

    def _show(self, deal: Deck) -> str:
        show, is_match = self.game.pack.show, self.game.is_match
        forms = (("[{}]" if is_match(card, n) else " {} ") for n, card in enumerate(deal, 1))
        return "".join(form.format(show(card)) for form, card in zip(forms, deal, strict=True))

    def _sum(self) -> Rows:
        rows, total = [], 0
        for k, ways in enumerate(map(int, rooks_of(self.game))):
            orders = factorial(self.cards - k)
            total += (term := (-1) ** k * ways * orders)
            rows.append([k, ways, orders, term, total])
        titles = ["k", "ways to pick k matches", "orders of the rest", "term", "sum"]
        columns = [Column(title, "count") for title in titles]
        return Rows(columns, rows, frozenset({len(rows) - 1}), "The sum that counts them")


@dataclass(frozen=True)
class Calls(FrustrationExperiment):
    name = "calls"
    title = "Calls in another order"
    blurb = "Games end elsewhere, but as many are won"
    example = "--calls K,Q,J"
    most_cards = _PLOTTED_CARDS

    ranks: int = ranks_option(most=_PLOTTED_CARDS)
    suits: int = suits_option()
    calls: str = option("", "Calls", "Your own calls, repeated as often as needed: A,A,K,7.")

    def _orders(self) -> dict[str, Sequence[int]]:
        usual = list(range(self.ranks)) * self.suits
        draw = Random(1).random  # the one method that Python keeps the same in every release
        orders: dict[str, Sequence[int]] = {
            "usual": usual,
            "rank by rank": sorted(usual),
            "shuffled": sorted(usual, key=lambda _: draw()),
        }
        return orders | ({"yours": self.game.call_order} if self.calls else {})

    def run(self, jobs: int | None = 1) -> Steps:
        orders, cards = self._orders(), self.cards
        alive: dict[str, list[mpq]] = {}
        for name, calls in orders.items():
            yield Progress(len(alive), len(orders), "counting")
            alive[name] = list(rooks.survival(calls, self.game.rank_sizes, cards))
        tones: list[Tone] = ["accent", "good", "bad", "dim"]
        gaps = {
            name: [0.0, *(float(a - b) for a, b in zip(chances, alive["usual"], strict=True))]
            for name, chances in reversed(alive.items())
        }
        series = [
            Series(name, gap, tone=tone)
            for (name, gap), tone in zip(gaps.items(), tones, strict=False)
            if name != "usual"
        ]
        y_label = "games left, minus usual"
        columns = [Column("order"), Column("calls"), Column("past half way", "percent", 4)]
        rows = [
            [name, _calls_text(self.game, orders[name]), p[(cards - 1) // 2], p[-1]]
            for name, p in alive.items()
        ]
        blocks: list[Block] = [
            Prose(
                "Another order changes where games end, but any order that calls each rank as "
                f"often wins {percent(alive['usual'][-1], 4)} of them: its line returns to zero."
            ),
            Plot(range(cards + 1), series, "cards turned", y_label, shows="percent"),
            Prose(
                "A line shows how many more games are still going than in the usual order, as a "
                "share of all games. Calling some ranks more often than others is a different game."
            ),
            Rows([*columns, Column("win chance", "percent", 4)], rows, title="By order"),
        ]
        yield Report(self.title, blocks)


_MOST_TERMS = 120
_LAGUERRE_CARDS = 4_000
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def _polynomial_text(coefficients: Sequence[mpz]) -> str:
    """'x² − 4x + 2', from coefficients that start at the lowest power."""
    words = []
    for power, value in reversed(list(enumerate(coefficients))):
        x = "x" * (power > 0) + (str(power).translate(_SUPERSCRIPTS) if power > 1 else "")
        factor = f"{abs(value)}" if abs(value) > 1 or not x else ""
        words += ["−" if value < 0 else "+", factor + x]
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
class Laguerre(FrustrationExperiment):
    name = "laguerre"
    title = "The Laguerre integral"
    blurb = "A second route to the same fraction"
    example = "--sizes 4,4,3,2"
    most_cards = _LAGUERRE_CARDS

    ranks: int = ranks_option(most=_LAGUERRE_CARDS)
    suits: int = suits_option()
    sizes: str = option("", "Rank sizes", "Cards, and calls, of each rank in turn: 4,4,3,2.")

    def _opening(self, integral: mpq) -> str:
        """With unequal ranks, the game's own calls may give another chance."""
        board = self.game.board(View())
        if board.calls == board.cards:
            return f"An integral gives the win chance too: {percent(integral, 4)}."
        in_turn = rooks.no_match(rooks_of(self.game), board.size)
        return (
            f"If each rank is called as often as it has cards, an integral gives the win chance: "
            f"{percent(integral, 4)}. The game itself calls the ranks in turn, whatever their "
            f"sizes, and its chance is {percent(in_turn, 4)}."
        )

    def run(self, jobs: int | None = 1) -> Steps:
        sizes, cards = [size for size in self.game.rank_sizes if size], self.cards
        yield Progress(0, 2, "integrating")
        integral = rooks.laguerre_no_match(sizes)
        yield Progress(1, 2, "summing")
        total = rooks.no_match(rooks.rook_numbers(zip(sizes, sizes, strict=True)), cards)
        factors = Counter(sizes)
        digits = f": {integral * fac(cards)} winning deals." if cards <= 100 else "."
        columns = [Column("route"), Column("win chance", "percent", 10), Column("deals", "count")]
        routes = [("integral", integral), ("rook numbers", total)]
        blocks: list[Block] = [
            Prose(self._opening(integral)),
            _integrand(factors, cards),
            Prose(
                "A rank of d cards that is called d times gives one factor, (−1)ᵈ d! times the "
                "Laguerre polynomial of degree d. The win chance is the integral, from 0 to "
                f"infinity, of e^(−x) times their product, over {cards}!. Since xᵏ e^(−x) "
                "integrates to k!, it is taken exactly."
            ),
            Rows(columns, [[route, p, p * fac(cards)] for route, p in routes], title="Two routes"),
            Prose(f"They agree in every digit{digits}", "good")
            if integral == total
            else Prose("They disagree: this is a fault in the program.", "bad"),
            Rows(
                [Column("cards", "count"), Column("ranks", "count"), Column("factor")],
                [[d, n, _polynomial_text(rooks.laguerre(d))] for d, n in factors.items()],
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
