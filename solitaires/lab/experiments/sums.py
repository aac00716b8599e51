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
from solitaires.lab.experiments.base import Steps, deck_option, ranks_option, suits_option
from solitaires.lab.experiments.matches import (
    DeckExperiment,
    FrustrationExperiment,
    blocks_of,
    rooks_of,
)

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
    deck: str = deck_option("The deck that the cards are taken from.")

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
        opening = (
            f"Call {_calls_text(game, game.call_order)}. Of {counted(len(deals), 'deal')}, "
            f"{len(winners)} have no match: a chance of "
            f"{fraction_text(mpq(len(winners), len(deals)))}."
        )
        blocks: list[Block] = [
            Prose(opening),
            self._sum(),
            Rows(columns, rows, winners, "Every deal, with its matches in brackets", opening),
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
        caption = (
            f"The winning deals of {self.played}, by inclusion–exclusion. A term is the ways times "
            f"the orders, added and taken away in turn. The sum ends at {total:,}."
        )
        return Rows(columns, rows, frozenset({len(rows) - 1}), "The sum that counts them", caption)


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
    deck: str = deck_option()

    def _orders(self) -> dict[str, Sequence[int]]:
        usual = list(range(len(self.game.rank_sizes))) * self.suits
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
        same = (
            "Another order changes where games end, but any order that calls each rank as often "
            f"wins {percent(alive['usual'][-1], 4)} of them"
        )
        lines = (
            "A line shows how many more games are still going than in the usual order, as a "
            "share of all games."
        )
        shows = f"The order of the calls in {self.played}. {same}."
        columns.append(Column("win chance", "percent", 4))
        turned = range(cards + 1)
        blocks: list[Block] = [
            Prose(f"{same}: its line returns to zero."),
            Plot(
                turned, series, "cards turned", y_label, "", "percent", caption=f"{shows} {lines}"
            ),
            Prose(f"{lines} Calling some ranks more often than others is a different game."),
            Rows(columns, rows, title="By order", caption=shows),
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
        words += ["−" if value < 0 else "+", factor + x] * bool(value)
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
        shows = (
            f"Inclusion–exclusion for {self.played}. Term k is ±r(k) × ({self.cards} − k)! / "
            f"{self.cards}!, where the rook number r(k) counts the ways to pick k matches at once. "
            f"The sum settles on the win chance: {percent(win, 4)}."
        )
        blocks: list[Block] = [
            Prose(
                "Take all deals, remove those with one given match, put back those with two, and "
                f"so on. The sum swings, and settles on the win chance: {percent(win, 4)}."
            ),
            Plot(drawn, series, "k, matches at once", "value", caption=shows),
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
                shows,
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
    jokers: int = option(0, "Jokers", "Cards that match no call.", limits=(0, _LAGUERRE_CARDS))
    deck: str = deck_option()

    @property
    def _ranks(self) -> list[rooks.Block]:
        """Each is called as often as it has cards. For the jokers, the calls go round again."""
        sizes = self.game.rank_sizes
        laps, more = divmod(self.jokers, len(sizes))
        return [(size + laps + (rank < more), size) for rank, size in enumerate(sizes)]

    def _opening(self, integral: mpq) -> str:
        """With unequal ranks, the game's own calls may give another chance."""
        if self._ranks == blocks_of(self.game):
            return f"An integral gives the win chance too: {percent(integral, 4)}."
        in_turn = rooks.no_match(rooks_of(self.game), self.cards)
        more = ", and each joker adds a call" if self.jokers else ""
        return (
            f"If each rank is called as often as it has cards{more}, an integral gives the win "
            f"chance: {percent(integral, 4)}. The game itself calls the ranks in turn, whatever "
            f"their sizes, and its chance is {percent(in_turn, 4)}."
        )

    def run(self, jobs: int | None = 1) -> Steps:
        ranks = [(calls, size) for calls, size in self._ranks if size] + [_JOKER] * self.jokers
        cards, factors = self.cards, Counter(ranks)
        yield Progress(0, 2, "integrating")
        integral = rooks.laguerre_no_match(ranks)
        yield Progress(1, 2, "summing")
        total = rooks.no_match(rooks.rook_numbers(ranks), cards)
        digits = f": {integral * fac(cards)} winning deals." if cards <= 100 else "."
        columns = [Column("route"), Column("win chance", "percent", 10), Column("deals", "count")]
        routes = [
            [route, p, p * fac(cards)]
            for route, p in (("integral", integral), ("rook numbers", total))
        ]
        opening = self._opening(integral)
        shows = f"For {self.played}. {opening}"
        alone = ", and so does each joker" * bool(self.jokers)
        method = (
            "The win chance is the integral, from 0 to infinity, of e^(−x) times the product of "
            f"the factors, over {cards}!."
        )
        blocks: list[Block] = [
            Prose(opening),
            _integrand(factors, cards, shows),
            Prose(
                "A rank of d cards that is called d times gives one factor, (−1)ᵈ d! times the "
                f"Laguerre polynomial of degree d. {_ABOUT_JOKERS * bool(self.jokers)}{method} "
                "Since xᵏ e^(−x) integrates to k!, it is taken exactly."
            ),
            Rows(columns, routes, title="Two routes", caption=f"{shows} The sum checks it."),
            Prose(f"They agree in every digit{digits}", "good")
            if integral == total
            else Prose("They disagree: this is a fault in the program.", "bad"),
            Rows(
                [
                    *(Column(title, "count") for title in ("cards", "calls", "ranks")),
                    Column("factor"),
                ],
                [
                    [d, c, n, _polynomial_text(rooks.laguerre(d, c))]
                    for (c, d), n in factors.items()
                ],
                title=counted(len(ranks), "factor"),
                caption=f"In {self.played}, each rank gives one factor{alone}. {method}",
            ),
        ]
        yield Report(self.title, blocks)


_JOKER = (0, 1)  # a rank of one card that is never called
_ABOUT_JOKERS = (
    "A joker is a rank of one card that is never called, and its factor is x. It also adds a call, "
    "as the calls go round again; a rank with more calls than cards takes a generalised Laguerre "
    "polynomial. "
)


def _integrand(factors: Counter[rooks.Block], cards: int, caption: str) -> Plot:
    reach = cards + 4 * max(size for _, size in factors) + round(4 * cards**0.5)
    xs = [mpq(reach * step, 200) for step in range(201)]
    powers = [(rooks.laguerre(size, calls), ranks) for (calls, size), ranks in factors.items()]
    heights = []
    for x in xs:
        product = prod(
            mpfr(sum(c * x**power for power, c in enumerate(factor))) ** ranks
            for factor, ranks in powers
        )
        heights.append(float(product * exp(-x) / fac(cards)))
    title, series = "The area under this curve is the win chance", Series("integrand", heights)
    return Plot([float(x) for x in xs], [series], "x", "integrand", title, caption=caption)
