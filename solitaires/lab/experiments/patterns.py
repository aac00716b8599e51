"""Klondike's 28 patterns: their names as options take them, and their tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gmpy2 import mpq

from solitaires.core.errors import InputError
from solitaires.core.options import option
from solitaires.core.report import Block, Column, Heading, Prose, Report, Rows
from solitaires.core.text import counted, quoted
from solitaires.counting import patterns
from solitaires.games.klondike.inspection import typed_view
from solitaires.lab.experiments.base import Experiment, Steps

PATTERNS_BY_NAME = {
    patterns.pattern_name(family, label): (family, label)
    for family, labels in patterns.PATTERNS.items()
    for label in labels
}
_BY = {
    "multiples": "Here they are counted by how often their ranks repeat.",
    "straights": "Here they are counted by their longest straight, with aces low.",
    "colours": "Here they are counted by their larger colour.",
    "flushes": "Here they are counted by their longest suit.",
}


def read_pattern(text: str, flag: str = "--pattern", others: Sequence[str] = ()) -> tuple[str, str]:
    """The family and label of a pattern's name, however it is spaced."""
    for name, found in PATTERNS_BY_NAME.items():
        if [*filter(str.isalnum, name)] == [*filter(str.isalnum, text.lower())]:
            return found
    names = "; ".join([*others, *PATTERNS_BY_NAME])
    raise InputError(f"{flag} {quoted(text)} is none of these: {names}")


@dataclass(frozen=True)
class Patterns(Experiment):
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
            blocks.append(
                _pattern_table(family.capitalize(), ways, total, f"{opening} {_BY[family]}")
            )
        yield Report(self.title, [*blocks, *(() if seen else _cross_checks(total))])


def _pattern_table(title: str, ways: dict[str, int], total: int, caption: str) -> Rows:
    columns = [Column("pattern"), Column("layouts", "count"), Column("chance", "percent", 4)]
    rows = [[name, n, mpq(n, total), mpq(n, total)] for name, n in ways.items()]
    return Rows([*columns, Column("odds", "one-in")], rows, title=title, caption=caption)


def _cross_checks(total: int) -> Iterator[Block]:
    wider = filter(None, (patterns.wider("multiples", label) for label in ("2", "3", "4")))
    ways = {name: int(chance * total) for name, chance in wider}
    caption = "Klondike's seven face-up cards, by the most that they hold of one rank."
    yield _pattern_table("Combined", ways, total, caption)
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
