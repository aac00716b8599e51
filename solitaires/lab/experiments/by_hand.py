"""Two checks on frustration's count: listing every deal, and changing the order of the calls."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from math import factorial
from random import Random

from gmpy2 import mpq

from solitaires.core.cards import Deck
from solitaires.core.figures import Progress, fraction_text
from solitaires.core.numbers import percent
from solitaires.core.options import option
from solitaires.core.report import Block, Column, Plot, Prose, Report, Rows, Series, Tone
from solitaires.core.text import counted
from solitaires.counting.rooks import survival
from solitaires.games.frustration.game import Frustration
from solitaires.lab.experiments.base import (
    Experiment,
    Steps,
    ranks_option,
    refuse_above,
    suits_option,
)
from solitaires.lab.experiments.decks import rooks_of

_LISTED_CARDS = 6
_PLOTTED_CARDS = 260
_CALLS_SHOWN = 8


def _calls_text(game: Frustration, calls: Sequence[int]) -> str:
    signs = [game.pack.ranks[rank].sign for rank in calls[:_CALLS_SHOWN]]
    return " ".join(signs) + " …" * (len(calls) > _CALLS_SHOWN)


@dataclass(frozen=True)
class FourCards(Experiment):
    name = "four-cards"
    title = "The four-card deck"
    blurb = "All 24 deals, and the sum that counts the winners"
    example = "--calls A,A,2,2"

    ranks: int = ranks_option(2, _LISTED_CARDS)
    suits: int = suits_option(2, _LISTED_CARDS)
    calls: str = option("", "Calls", "Your own calls, repeated as often as needed: A,A,2,2.")

    def __post_init__(self) -> None:
        refuse_above(_LISTED_CARDS, len(self.game.pack.cards))

    @cached_property
    def game(self) -> Frustration:
        return Frustration(ranks=self.ranks, suits=self.suits, calls=self.calls)

    def run(self, jobs: int | None = 1) -> Steps:
        game = self.game
        deals = list(permutations(game.pack.cards))
        matches = [sum(game.is_match(card, n) for n, card in enumerate(deal, 1)) for deal in deals]
        winners = frozenset(i for i, count in enumerate(matches) if not count)
        blocks: list[Block] = [
            Prose(
                f"Call {_calls_text(game, game.call_order)}. Of {counted(len(deals), 'deal')}, "
                f"{len(winners)} have no match: a chance of "
                f"{fraction_text(mpq(len(winners), len(deals)))}."
            ),
            self._sum(),
            Rows(
                [Column("deal"), Column("matches", "count"), Column("result")],
                [
                    [self._shown(deal), count, "loses" if count else "wins"]
                    for deal, count in zip(deals, matches, strict=True)
                ],
                winners,
                "Every deal, with its matches in brackets",
            ),
        ]
        yield Report(self.title, blocks)

    def _shown(self, deal: Deck) -> str:
        show, is_match = self.game.pack.show, self.game.is_match
        forms = (("[{}]" if is_match(card, n) else " {} ") for n, card in enumerate(deal, 1))
        return "".join(form.format(show(card)) for form, card in zip(forms, deal, strict=True))

    def _sum(self) -> Rows:
        rows, total = [], 0
        for k, ways in enumerate(map(int, rooks_of(self.game))):
            orders = factorial(self.ranks * self.suits - k)
            total += (term := (-1) ** k * ways * orders)
            rows.append([k, ways, orders, term, total])
        titles = ["k", "ways to pick k matches", "orders of the rest", "term", "sum"]
        columns = [Column(title, "count") for title in titles]
        return Rows(columns, rows, frozenset({len(rows) - 1}), "The sum that counts them")


@dataclass(frozen=True)
class Calls(Experiment):
    name = "calls"
    title = "Calls in another order"
    blurb = "Another road, and the same chance at its end"
    example = "--calls K,Q,J"

    ranks: int = ranks_option(most=_PLOTTED_CARDS)
    suits: int = suits_option()
    calls: str = option("", "Calls", "Your own calls, repeated as often as needed: A,A,K,7.")

    def __post_init__(self) -> None:
        refuse_above(_PLOTTED_CARDS, len(self.game.pack.cards))

    @cached_property
    def game(self) -> Frustration:
        return Frustration(ranks=self.ranks, suits=self.suits, calls=self.calls)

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
        orders, cards = self._orders(), self.ranks * self.suits
        alive: dict[str, list[mpq]] = {}
        for name, calls in orders.items():
            yield Progress(len(alive), len(orders), "counting")
            alive[name] = list(survival(calls, self.game.rank_sizes, cards))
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
            Rows(
                [*columns, Column("win chance", "percent", 4)],
                [
                    [name, _calls_text(self.game, orders[name]), p[(cards - 1) // 2], p[-1]]
                    for name, p in alive.items()
                ],
                title="By order",
            ),
        ]
        yield Report(self.title, blocks)
