"""Deal inspection's panel and ending, and its second page: the chances of all 28 patterns."""

from collections.abc import Iterator, Mapping
from functools import cache

from gmpy2 import mpq
from msgspec import Struct

from solitaires.core.cards import FRENCH
from solitaires.core.figures import Figures, Table
from solitaires.core.numbers import one_in, percent
from solitaires.core.text import listed, sentence
from solitaires.counting import patterns
from solitaires.counting.patterns import HAND, PATTERNS, pattern_name
from solitaires.games.klondike.inspection import Inspection, View, findings
from solitaires.present.games import RARE, GamePresenter
from solitaires.present.panel import Ending, Row, Section

# Words, a family, and the first of the rarer patterns that they stand for.
_STRIKING = (
    ("three of a kind", "multiples", "3"),
    ("five in a row", "straights", "5"),
    ("five of a suit", "flushes", "5"),
    ("seven of a colour", "colours", "7"),
)
_PLAINER = {"pairs only": "1 to 3 pairs"}
_SHORT_NAMES = {"2": "a pair", "2+2": "2 pairs", "2+2+2": "3 pairs", "3+2+2": "3, 2 and 2"}
FAMILY_TITLES = {
    "multiples": "Of a kind",
    "straights": "Straight",
    "colours": "Colour",
    "flushes": "Suit",
}


class InspectionPresenter(GamePresenter[Inspection, View]):
    def opening_section(self) -> Section:
        if len(self.view.up_cards) == HAND:
            return Section("How rare is this deal?", tuple(self._finding_rows()))
        rows = []
        for words, family, least in _STRIKING:
            table, labels = _chances(self.figures, family), PATTERNS[family]
            chance = sum((table[label] for label in labels[labels.index(least) :]), mpq(0))
            rows.append(Row(words, percent(chance), "plain" if chance else "dim"))
        return Section("Chance to get at least", rows)

    def _finding_rows(self) -> Iterator[Row]:
        for number, found in enumerate(findings(self.view)):
            yield Row(sentence(found.name), "", "accent", number)
            yield Row(" exactly that", _share_words(found.chance), number=number)
            if found.wider and found.wider[1] != found.chance:
                name, chance = found.wider
                yield Row(f" {_PLAINER.get(name, name)}", _share_words(chance), number=number)

    def why(self, before: View) -> str:
        cards = self.view.up_cards
        turned, card = len(cards) - len(before.up_cards), FRENCH.show(cards[-1])
        if turned > 1:
            return f"{turned} cards turned up."
        if not before.up_cards:
            return f"{card} is the first card. One card makes no pattern."
        was, now = patterns.classify(before.up_cards), patterns.classify(cards)
        made = [pattern_name(name, now[name]) for name in now if now[name] != was[name]]
        return f"With {card} you have {listed(made)}." if made else f"{card} changes no pattern."

    def extras(self) -> Iterator[Section]:
        """Each pattern's chance is among hands of as many cards as are up."""
        if 1 < (count := len(self.view.up_cards)) < HAND:
            rows = [
                Row(pattern_name(family, label, count), percent(chance))
                for family, (label, chance) in patterns.rarities(self.view.up_cards).items()
            ]
            yield Section(f"Exactly that, in {count} cards", rows)

    def one_line(self) -> str:
        return self.now.narration or "Tab shows the chance of each pattern"

    def ending(self) -> Ending | None:
        if not (found := findings(self.view)):
            return None
        rarest = min(self.game.feats(self.view), key=lambda feat: feat.chance)
        names = f"{sentence(listed([finding.name for finding in found]))}."
        fact = self.rarity(rarest.chance, f"are {rarest.words}") or names
        return Ending("All seven cards are up", [fact])


def _share_words(chance: mpq) -> str:
    return one_in(chance) if chance <= RARE else f"{percent(chance, 0)} of deals"


def _chances(figures: Figures, family: str) -> Mapping[str, mpq]:
    table = figures[family]
    assert isinstance(table, Table)
    return table.ratios


class Pattern(Struct, frozen=True):
    names: tuple[str, str, str]  # ever shorter
    now: mpq  # its chance, given the cards so far
    at_start: mpq


_at_start = cache(patterns.chances)


def pattern_table(figures: Figures, family: str) -> list[Pattern]:
    now, at_start = _chances(figures, family), _at_start()[family]
    return [Pattern(_names(family, p), now[p], at_start[p]) for p in PATTERNS[family]]


def table_note(view: View) -> str:
    left = patterns.completions(len(view.up_cards))
    ways = f", of {left:,} ways to finish" if left > 1 else ""
    return f"Exact{ways}. Start is before any card."


@cache
def _names(family: str, label: str) -> tuple[str, str, str]:
    short = "none" if label == "1" else f"{label} {'ranks' if family == 'straights' else 'cards'}"
    if family == "multiples":
        short = _SHORT_NAMES.get(label, label.replace("+", " and "))
    elif family != "straights" and label == PATTERNS[family][0]:  # seven cards always hold as many
        return f"at most {label}", f"at most {label}", label
    return pattern_name(family, label), short, label
