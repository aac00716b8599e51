"""Tables from the essays: the chance solitaire's kings, and Klondike's 28 patterns."""

from collections.abc import Iterator
from dataclasses import dataclass

from gmpy2 import mpq

from solitaires.core.figures import Progress
from solitaires.core.numbers import one_in, percent
from solitaires.core.options import option
from solitaires.core.report import Bars, Block, Column, Heading, Prose, Report, Rows, Series
from solitaires.core.text import counted
from solitaires.counting import chains, patterns
from solitaires.games.klondike.inspection.table import typed_view
from solitaires.lab.experiments.base import (
    Experiment,
    Steps,
    deck_words,
    refuse_above,
    suits_option,
)

_KINGS_CARDS = 2_000


@dataclass(frozen=True)
class Kings(Experiment):
    name = "kings"
    title = "Kings in the pile"
    blurb = "The chance solitaire's table, for any deck"
    example = "--ranks 10"

    ranks: int = option(
        13, "Ranks", "How many ranks; the Spanish decks have 10 and 12.", limits=(2, _KINGS_CARDS)
    )
    suits: int = suits_option(most=52)

    def __post_init__(self) -> None:
        refuse_above(_KINGS_CARDS, self.ranks * self.suits)

    def run(self, jobs: int | None = 1) -> Steps:
        yield Progress(0, 1, "counting")
        table = chains.kings_table(self.ranks, self.suits)
        win = sum((row.chance * row.win for row in table), mpq(0))
        agrees = win == chains.win_by_cycles(self.ranks, self.suits)
        rows = [[str(row.kings), row.chance, row.win, row.win] for row in table]
        columns = [Column("kings"), Column("chance of that", "percent", 4)]
        blocks: list[Block] = [
            Prose(
                f"With {deck_words(self.ranks, self.suits)}, the pile holds "
                f"{counted(self.suits, 'card')}. Each one that is not a king starts a chain, and "
                "you win if the chains reach every card that is out of place. Before you look, "
                f"the chance is {percent(win, 4)}, or {one_in(win)}."
            ),
            Rows(
                [*columns, Column("win chance", "percent", 4), Column("odds", "one-in")],
                [*rows, ["unseen", None, win, win]],
                frozenset({len(rows)}),
                "By kings in the pile",
            ),
            Bars(
                [counted(row.kings, "king") for row in table],
                [Series("win chance", [row.win for row in table])],
                "percent",
                "Win chance",
            ),
            Prose("Counting the winning deals by their cycles gives the same total.", "good")
            if agrees
            else Prose("The count by cycles disagrees: this is a fault in the program.", "bad"),
        ]
        yield Report(self.title, blocks)


@dataclass(frozen=True)
class Layouts(Experiment):
    name = "layouts"
    title = "Klondike's 28 patterns"
    blurb = "Multiples, straights, colours and flushes"
    example = "--cards 'QS QC'"

    cards: str = option("", "Cards", "Up-cards that are already turned: QS,QC.")

    def __post_init__(self) -> None:
        typed_view(self.cards, "--cards")

    def run(self, jobs: int | None = 1) -> Steps:
        seen = typed_view(self.cards).up_cards
        total = patterns.completions(len(seen))
        opening = (
            f"There are {counted(total, 'way')} to make {' '.join(seen)} up to seven cards."
            if seen
            else f"A Klondike deal shows one of {total:,} sets of seven cards."
        )
        blocks: list[Block] = [
            Prose(
                f"{opening} Each has one pattern in every table: its multiples, its longest "
                "straight with aces low, its larger colour and its longest suit."
            )
        ]
        for family, table in patterns.counts(seen).items():
            ways = {patterns.pattern_name(family, label): n for label, n in table.items()}
            blocks.append(_pattern_table(family.capitalize(), ways, total))
        yield Report(self.title, [*blocks, *(() if seen else _cross_checks(total))])


def _pattern_table(title: str, ways: dict[str, int], total: int) -> Rows:
    columns = [Column("pattern"), Column("layouts", "count"), Column("chance", "percent", 4)]
    rows = [[name, n, mpq(n, total), mpq(n, total)] for name, n in ways.items()]
    return Rows([*columns, Column("odds", "one-in")], rows, title=title)


def _cross_checks(total: int) -> Iterator[Block]:
    wider = filter(None, (patterns.wider("multiples", label) for label in ("2", "3", "4")))
    yield _pattern_table("Combined", {name: int(chance * total) for name, chance in wider}, total)
    yield Heading("Against seven-card poker")
    yield Prose(
        "Four poker hands are sums of rows above, and each has a formula of its own. Straights "
        "keep the ace low, and straight flushes count as straights and as flushes."
    )
    yield Rows(
        [Column("hand"), Column("from the tables", "count"), Column("by formula", "count")],
        [[hand, *counts] for hand, counts in patterns.poker_counts().items()],
        title="Poker hands",
    )
