"""The count behind each pattern of a layout's seven up-cards."""

from collections import Counter
from collections.abc import Iterator
from math import comb

from gmpy2 import mpq

from solitaires.core.cards import FRENCH, Deck
from solitaires.core.numbers import one_in
from solitaires.core.report import Block, Column, Heading, Picture, Prose, Report, Rows, Tone
from solitaires.core.text import counted
from solitaires.counting import patterns
from solitaires.counting.patterns import HAND
from solitaires.games.klondike.inspection.table import FAMILIES, View, findings

_METHODS = {
    "multiples": "Decide how many cards come from each rank; then choose them from its column.",
    "straights": "Decide which ranks appear, aces low; then choose cards from just those columns.",
    "colours": "Decide how many cards are red; then choose the red ones and the black ones.",
    "flushes": "Decide how many cards come from each suit; then choose them from its row.",
}


def explain(view: View) -> Report:
    cards = view.up_cards
    blocks = _finished(view) if len(cards) == HAND else _unfinished(cards)
    return Report("Why: counting sets of seven cards", [_deck_picture(cards), *blocks])


def _deck_picture(cards: Deck) -> Picture:
    lines: list[list[tuple[str, Tone]]] = [
        [("  " + "".join(f"{rank.sign:>3}" for rank in FRENCH.ranks), "dim")]
    ]
    for suit in FRENCH.suits:
        row = (rank.code + suit.code for rank in FRENCH.ranks)
        lines.append([(f" {suit.sign}", "plain")])
        lines[-1] += [("  ■", "accent") if card in cards else ("  ·", "dim") for card in row]
    return Picture(lines)


def _unfinished(cards: Deck) -> Iterator[Block]:
    unseen, wanted, total = 52 - len(cards), HAND - len(cards), patterns.completions(len(cards))
    yield Prose(
        f"With {counted(wanted, 'card')} to come from {unseen} unseen, the layout can end in "
        f"{total:,} ways, all equally likely. A pattern's chance is the share of them that show "
        "it. Above, ■ marks the cards that are up."
    )
    columns = [Column("Pattern"), Column("Ways", "count"), Column("Chance", "percent")]
    for family, table in patterns.counts(cards).items():
        yield Heading(FAMILIES[family])
        yield Prose(_METHODS[family])
        yield Rows(
            columns,
            [
                (patterns.pattern_name(family, label), count, mpq(count, total))
                for label, count in table.items()
                if count
            ],
        )


def _finished(view: View) -> Iterator[Block]:
    total = patterns.completions()
    yield Prose(
        f"There are {total:,} sets of seven cards, all equally likely. A pattern is as rare as "
        "the share of them that show it. Above, ■ marks this deal's cards. Below, C(n,k) is the "
        "number of ways to pick k things of n."
    )
    for found in findings(view):
        count = patterns.counts()[found.family][found.label]
        yield Heading(found.name.capitalize())
        yield Prose(_METHODS[found.family])
        if product := formula(found.family, found.label):
            yield Prose(product, "accent")
        else:
            yield _by_number_of_ranks(int(found.label))
        yield Prose(f"{count:,} sets show exactly this: {one_in(found.chance)}.", "strong")
    yield Prose("Every layout has four patterns, so something a little rare is common.", "dim")


def formula(family: str, label: str) -> str:
    """The count as products of binomials; empty for straights, which have no short one."""
    if family == "straights":
        return ""
    groups = patterns.FAMILIES[family].groups
    return " + ".join(
        _product(shape, groups)
        for shape in patterns.shapes(groups, len(FRENCH.cards) // groups)
        if patterns.shape_label(family, shape) == label
    )


def _product(shape: tuple[int, ...], groups: int) -> str:
    """Choose the groups that give each number of cards, and then the cards in each."""
    size, factors = len(FRENCH.cards) // groups, []
    for held, repeats in Counter(shape).items():
        if comb(groups, repeats) > 1:
            factors.append(f"C({groups},{repeats})")
        factors.append(f"C({size},{held})" + (f"^{repeats}" if repeats > 1 else ""))
        groups -= repeats
    return " × ".join(factors)


def _by_number_of_ranks(length: int) -> Rows:
    titles = ("Different ranks", "Choices of ranks", "Choices of cards", "Sets")
    return Rows(
        [Column(title, "count") for title in titles],
        [(ranks, sets, ways, sets * ways) for ranks, sets, ways in patterns.straight_terms(length)],
    )
