"""The seven up-cards of a deal, and the patterns that they show."""

from dataclasses import dataclass
from typing import NamedTuple

from gmpy2 import mpq

from solitaires.core.cards import FRENCH, Deck
from solitaires.core.errors import InputError
from solitaires.core.game import Feat
from solitaires.core.notation import read_cards
from solitaires.core.numbers import times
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
            return Feat(
                f"dealt {'a ' if self.family == 'straights' else ''}{self.name}", self.chance
            )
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
        place = f"{source}: " if source else ""
        raise InputError(f"{place}{len(cards)} cards, but a layout shows only {HAND}")
    return View(cards)


def deck_showing(up_cards: Deck, rest: Deck = FRENCH.cards) -> Deck:
    """A whole deal that turns these up-cards first, with the other cards in the order of `rest`."""
    deck = [card for card in rest if card not in up_cards]
    for place, card in zip(UP_CARDS, up_cards, strict=False):
        deck.insert(place, card)
    return tuple(deck)
