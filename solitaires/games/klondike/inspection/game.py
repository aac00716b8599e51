"""Klondike deal inspection: turn the seven up-cards, and see how rare their patterns are."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

from gmpy2 import mpq

from solitaires.core.cards import FRENCH, Deck, Pack
from solitaires.core.errors import IllegalMove, InputError
from solitaires.core.figures import Figures, Table
from solitaires.core.game import PLAYER, Feat, Game, Move, Status
from solitaires.core.notation import read_cards
from solitaires.core.numbers import times
from solitaires.core.report import Report
from solitaires.core.shuffle import Dealer
from solitaires.core.text import quoted
from solitaires.counting import patterns
from solitaires.counting.patterns import HAND

# Where each column's up-card lies in the deck: the columns hold 1, 2, … 7 cards.
UP_CARDS = tuple(size * (size + 1) // 2 - 1 for size in range(1, HAND + 1))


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
        article = "a " if self.family == "straights" else ""
        return Feat(f"dealt {article}{self.name}", self.wider[1])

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
            patterns.pattern_name(family, label),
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
        place = f"{source}: " if source else ""
        raise InputError(f"{place}{len(cards)} cards, but a layout shows only {HAND}")
    return View(cards)


def deck_showing(up_cards: Deck, rest: Deck = FRENCH.cards) -> Deck:
    """A whole deal that turns these up-cards first, with the other cards in the order of `rest`."""
    deck = [card for card in rest if card not in up_cards]
    for place, card in zip(UP_CARDS, up_cards, strict=False):
        deck.insert(place, card)
    return tuple(deck)


@dataclass(frozen=True)
class Inspection(Game[State, View]):
    name = "klondike-deal"
    title = "Klondike deal inspection"
    blurb = "How rare are the seven cards that a deal shows?"
    rules = (
        "A Klondike deal shows seven cards, and their pairs, runs and colours often look too "
        "strange for a fair shuffle. Turn them one at a time and watch the chance of each of 28 "
        "patterns. There is nothing to win or lose.",
        "Every layout has one pattern in each of four families: its multiples (pairs, triples, "
        "fours), its longest straight with aces low, its larger colour and its longest suit.",
    )
    labels: ClassVar[Mapping[str, str]] = {
        "multiples": "Multiples",
        "straights": "Longest straight",
        "colours": "Most of one colour",
        "flushes": "Most of one suit",
    }

    @property
    def pack(self) -> Pack:
        return FRENCH

    def start(self, dealer: Dealer) -> State:
        return State(dealer.shuffle(FRENCH.cards))

    def read_deal(self, text: str, source: str = "") -> Deck:
        from solitaires.games.klondike.exchange.formats import read_deal

        return read_deal(text, source)

    def apply(self, state: State, move: Move, dealer: Dealer) -> State:
        if move != "turn":
            raise IllegalMove(f"{quoted(move)} is not a move; the only one is turn")
        if state.turned == HAND:
            raise IllegalMove("all seven cards are up")
        return replace(state, turned=state.turned + 1)

    def view(self, state: State, seat: int = PLAYER) -> View:
        return View(tuple(state.deal[place] for place in UP_CARDS[: state.turned]))

    def status(self, view: View) -> Status:
        return "playing" if len(view.up_cards) < HAND else "done"

    def moves(self, view: View) -> tuple[Move, ...]:
        return ("turn",) if len(view.up_cards) < HAND else ()

    def unseen(self, view: View) -> Deck:
        return tuple(card for card in FRENCH.cards if card not in view.up_cards)

    def headline(self, view: View) -> None:
        return None

    def figures(self, view: View) -> Figures:
        sizes = {str(size): mpq(0) for size in range(1, HAND + 1)}
        return {
            family: Table(table if family == "multiples" else sizes | table)
            for family, table in patterns.chances(view.up_cards).items()
        }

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
        from solitaires.games.klondike.inspection.explain import explain

        return explain(view)
