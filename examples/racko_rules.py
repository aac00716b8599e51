"""A RACK-O player who follows the five rules of "How to win", and nothing else.

    python examples/racko_rules.py

It looks only at its own rack and the card on offer. Slots count from 0 here, and from 1 in moves.
"""

from collections.abc import Collection
from itertools import pairwise

import solitaires

RULES = ("home", "fill", "room", "widen", "run")
SLOTS = 10
TWO_PLAYERS = 40  # their highest card


class Rack:
    """A rack as a person reads it: some cards are keepers, and the gaps lie between them."""

    def __init__(self, cards, top, rules):
        self.cards, self.top, self.rules = cards, top, rules
        # By slot. Two imaginary keepers stand just outside the rack.
        self.keepers = {-1: 0, SLOTS: top + 1}
        order = range(SLOTS)
        if "home" in rules:  # of two cards that clash, the one nearer home stays
            order = sorted(order, key=lambda slot: self.from_home(cards[slot], slot))
        for slot in order:
            if self.fits(cards[slot], slot):
                self.keepers[slot] = cards[slot]

    def from_home(self, card, slot):
        """A card's home is its tenth of the deck: with 60 cards, 1–6 belong in the first slot."""
        return abs((SLOTS * card - 1) // self.top - slot)

    def neighbours(self, slot):
        """The slots of the nearest keepers, before this one and after it."""
        return max(s for s in self.keepers if s < slot), min(s for s in self.keepers if s > slot)

    def fits(self, card, slot):
        """Whether the card would be a keeper in that slot."""
        if "home" in self.rules and self.from_home(card, slot) > 1:
            return False
        room = self.top // 20 if "room" in self.rules else 1  # numbers for each slot to be filled
        before, after = self.neighbours(slot)
        below, above = card - self.keepers[before] - 1, self.keepers[after] - card - 1
        return below >= room * (slot - before - 1) and above >= room * (after - slot - 1)

    def with_card(self, card, slot):
        return [*self.cards[:slot], card, *self.cards[slot + 1 :]]

    def winning_slot(self, card):
        for slot in range(SLOTS):
            cards = self.with_card(card, slot)
            if cards == sorted(cards) and (self.top > TWO_PLAYERS or longest_run(cards) >= 3):
                return slot
        return None

    def gap_slot(self, card):
        """Of the slots in a gap that the card fits, the one nearest its home."""
        slots = [s for s in range(SLOTS) if s not in self.keepers and self.fits(card, s)]
        if "fill" not in self.rules:
            slots = [slot for slot in slots if not self.from_home(card, slot)]
        return min(slots, key=lambda slot: self.from_home(card, slot), default=None)

    def widening_slot(self, card):
        """A keeper beside a gap, where the card leaves that gap more numbers."""
        for slot in range(SLOTS):
            if slot in self.keepers and self.fits(card, slot):
                towards, away = (1, -1) if card < self.cards[slot] else (-1, 1)
                if slot + towards not in self.keepers and slot + away in self.keepers:
                    return slot
        return None

    def run_slot(self, card):
        """Beside a keeper that is the next number, if that lengthens the keepers' best run."""
        kept = [self.keepers.get(slot) for slot in range(SLOTS)]
        for slot in range(SLOTS) if longest_run(kept) < 3 else ():
            longer = longest_run([*kept[:slot], card, *kept[slot + 1 :]]) > longest_run(kept)
            if longer and self.fits(card, slot):
                return slot
        return None


def longest_run(cards):
    longest = length = 1
    for low, high in pairwise(cards):
        length = length + 1 if low and high == low + 1 else 1
        longest = max(longest, length)
    return longest


def follow_rules(view, rules: Collection[str] = RULES):
    """The move for a `solitaires.RackoView`. Give fewer `rules` to see what one is worth."""
    rack, card = Rack(view.rack, view.top, rules), view.drawn or view.face_up
    slots = [rack.winning_slot(card)]
    if "run" in rules and view.top == TWO_PLAYERS:
        slots.append(rack.run_slot(card))
    slots.append(rack.gap_slot(card))
    if "widen" in rules and view.drawn:
        slots.append(rack.widening_slot(card))
    for slot in slots:
        if slot is not None:
            return f"{'keep' if view.drawn else 'take'}-{slot + 1}"
    return "discard" if view.drawn else "draw"


if __name__ == "__main__":
    report = solitaires.arena(follow_rules, "casual", "casual", "casual", deals=500, seed=1)
    print(f"Against three casual bots, it wins {report.seats[0].win_share}.")
