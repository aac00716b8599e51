"""Deal inspection: turn a Klondike deal's seven up-cards, and see how rare their patterns are.

First come the patterns that a layout shows, then the game, and last its explanation.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import comb
from typing import NamedTuple

from gmpy2 import mpq

from solitaires.core.cards import FRENCH, Deck
from solitaires.core.errors import IllegalMove
from solitaires.core.exact import Cuts, ExactGame, Outcomes, Quantity
from solitaires.core.figures import Figures, Table
from solitaires.core.game import Feat, Status
from solitaires.core.jobs import Slow
from solitaires.core.notation import read_cards
from solitaires.core.numbers import one_in, times
from solitaires.core.parts import Exchange, Move
from solitaires.core.report import Block, Column, Heading, Picture, Prose, Report, Rows, Tone
from solitaires.core.shuffle import Dealer
from solitaires.core.text import Source, counted, quoted
from solitaires.counting import patterns
from solitaires.counting.patterns import HAND

# Where each column's up-card lies in the deck: the columns hold 1, 2, … 7 cards.
UP_CARDS = tuple(size * (size + 1) // 2 - 1 for size in range(1, HAND + 1))
FAMILIES = {
    "multiples": "Pairs, triples and fours",
    "straights": "Longest straight",
    "colours": "Most of one colour",
    "flushes": "Most of one suit",
}
QUANTITIES = {
    "pairs": Quantity("the ranks that show exactly twice", ("pair",)),
    "triples": Quantity("the ranks that show exactly three times", ("triple",)),
    "fours": Quantity("the ranks that show four times; the cards of rank 4 are 4s", ("quads",)),
    "straight": Quantity("the longest run of ranks, with aces low"),
    "flush": Quantity("the most cards of one suit"),
    "colour": Quantity("the most cards of one colour", ("color",)),
    "red": Quantity("the red cards", ("reds",)),
    "black": Quantity("the black cards", ("blacks",)),
    **{suit.name: Quantity(f"the {suit.name}", (suit.name[:-1],)) for suit in FRENCH.suits},
    **{
        name: Quantity(
            f"the cards of rank {rank.sign}",
            (f"{rank.sign}s" if rank.sign.isdecimal() else rank.name,),
        )
        for name, rank in zip(patterns.RANK_QUANTITIES, FRENCH.ranks, strict=True)
    },
}


@dataclass(frozen=True)
class State:
    deal: Deck
    turned: int = 0


@dataclass(frozen=True)
class View:
    up_cards: Deck = ()


class Finding(NamedTuple):
    """The pattern that a layout shows in one family."""

    family: str
    label: str
    name: str
    chance: mpq
    cards: Deck  # those that make it
    wider: tuple[str, mpq] | None  # "5 or more", "pairs only"

    @property
    def rarity(self) -> str:
        return f"once in {times(1 / self.chance)} layouts"

    @property
    def wider_rarity(self) -> tuple[str, str]:
        """('6 or more', 'once in 10.1'); both empty where that would say nothing new."""
        if self.wider is None or self.wider[1] == self.chance:
            return "", ""
        return self.wider[0], f"once in {times(1 / self.wider[1])}"

    @property
    def feat(self) -> Feat:
        if self.wider is None or self.family == "multiples":
            return Feat(f"dealt {self.name}", self.chance)
        if self.wider[1] == self.chance:
            article = "a " if self.family == "straights" else ""
            return Feat(f"dealt {article}{self.name}", self.chance)
        if self.family == "straights":
            return Feat(f"dealt a straight of {self.label} or more ranks", self.wider[1])
        return Feat(f"dealt {self.name.replace(' of ', ' or more of ')}", self.wider[1])

    @property
    def sentence(self) -> str:
        wider = f" ({': '.join(self.wider_rarity)})" if any(self.wider_rarity) else ""
        return f"{self.name.capitalize()}: {self.rarity}{wider}."


def findings(view: View) -> tuple[Finding, ...]:
    """The four patterns, once all seven cards are up."""
    if len(view.up_cards) < HAND:
        return ()
    before = patterns.chances()
    return tuple(
        Finding(
            family,
            label,
            patterns.pattern_name(family, label, HAND),
            before[family][label],
            patterns.members(family, view.up_cards),
            patterns.wider(family, label),
        )
        for family, label in patterns.classify(view.up_cards).items()
    )


def typed_view(text: str, source: str = "") -> View:
    """The view of up to seven typed up-cards."""
    cards = read_cards(text, FRENCH, source)
    if len(cards) > HAND:
        Source(source).refuse(0, f"{len(cards)} cards, but a layout shows only {HAND}")
    return View(cards)


@dataclass(frozen=True)
class Inspection(ExactGame[State, View]):
    name = "klondike-deal"
    title = "Klondike deal inspection"
    blurb = "How rare are the seven cards that a deal shows?"
    rules = (
        "A Klondike deal shows seven cards, and their pairs, runs and colours often look too "
        "strange for a fair shuffle. Turn them one at a time and watch the chance of each of 28 "
        "patterns. There is nothing to win or lose.",
        "Every layout has one pattern in each of four families: its pairs, triples and "
        "fours; its longest straight with aces low; its larger colour; and its longest suit.",
    )
    labels = FAMILIES
    headline_name = None
    quantities = QUANTITIES
    examples = ("flush >= 5 and aces = 0", "pairs = 2 given red = 7")
    ways = "ways to finish the seven cards"

    def start(self, dealer: Dealer) -> State:
        return State(dealer.shuffle(FRENCH.cards))

    @property
    def exchange(self) -> Exchange:
        from solitaires.games.klondike.parts import KlondikeExchange

        return KlondikeExchange()

    def apply(self, state: State, move: Move, dealer: Dealer) -> State:
        if move != "turn":
            raise IllegalMove(f"{quoted(move)} is not a move; the only one is turn")
        if state.turned == HAND:
            raise IllegalMove("all seven cards are up")
        return replace(state, turned=state.turned + 1)

    def view(self, state: State, seat: int) -> View:
        return View(tuple(state.deal[place] for place in UP_CARDS[: state.turned]))

    def status(self, view: View) -> Status:
        return "playing" if len(view.up_cards) < HAND else "done"

    def moves(self, view: View) -> tuple[Move, ...]:
        return ("turn",) if len(view.up_cards) < HAND else ()

    def unseen(self, view: View) -> Deck:
        return tuple(card for card in FRENCH.cards if card not in view.up_cards)

    def figures(self, view: View) -> Figures:
        sizes = {str(size): mpq(0) for size in range(1, HAND + 1)}
        return {
            family: Table(table if family == "multiples" else sizes | table)
            for family, table in patterns.chances(view.up_cards).items()
        }

    def outcomes(self, view: View, cuts: Cuts) -> Slow[Outcomes]:
        from solitaires.counting.hands import hands

        yield from ()
        return hands(view.up_cards)

    def seen(self, view: View) -> Deck:
        return view.up_cards

    def next_card(self, view: View) -> str:
        return f"the up-card of column {len(view.up_cards) + 1}"

    def feats(self, view: View) -> tuple[Feat, ...]:
        return tuple(found.feat for found in findings(view))

    def narrate(self, before: View, move: Move, after: View) -> str:
        card = FRENCH.show(after.up_cards[-1])
        was, now = patterns.classify(before.up_cards), patterns.classify(after.up_cards)
        for family in ("multiples", "straights"):
            if before.up_cards and now[family] != was[family]:
                return f"{card}: {patterns.pattern_name(family, now[family])}"
        return f"{card} turned up"

    def progress(self, view: View) -> str:
        return f"card {len(view.up_cards)} of {HAND}"

    def describe(self, view: View) -> list[str]:
        shown = [*view.up_cards, *["--"] * (HAND - len(view.up_cards))]
        return [f"Up-cards: {' '.join(shown)}", *(found.sentence for found in findings(view))]

    def explain(self, view: View, figures: Figures) -> Report:
        cards = view.up_cards
        blocks = _finished(view) if len(cards) == HAND else _unfinished(cards)
        return Report("Why: counting sets of seven cards", [_deck_picture(cards), *blocks])


# The explanation: the count behind each pattern

_METHODS = {
    "multiples": "Decide how many cards come from each rank; then choose them from its column.",
    "straights": "Decide which ranks appear, aces low; then choose cards from just those columns.",
    "colours": "Decide how many cards are red; then choose the red ones and the black ones.",
    "flushes": "Decide how many cards come from each suit; then choose them from its row.",
}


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
        ways = {patterns.pattern_name(family, label): n for label, n in table.items() if n}
        yield Rows(columns, [(name, n, mpq(n, total)) for name, n in ways.items()])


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
