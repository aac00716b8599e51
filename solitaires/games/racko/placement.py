"""What a move would do to the rack. The hint's reasons and a mistake's cause both read this.

A *keeper* is a card that can stay where it is, and a *gap* is the slots between two keepers.
"""

from dataclasses import dataclass
from functools import cached_property

from solitaires.core.parts import Move, Reason
from solitaires.games.racko.bots import RackAnalysis
from solitaires.games.racko.rack import (
    SLOTS,
    Gap,
    Rack,
    ascending_start,
    cards_away,
    gaps,
    helpful_cards,
    keepers,
    longest_run,
    placed,
)
from solitaires.games.racko.rules import slot_of
from solitaires.games.racko.view import View


@dataclass(frozen=True)
class Placement:
    """Of the card on offer. A move that passes the card up leaves the rack as it is."""

    view: View
    move: Move

    @property
    def card(self) -> int:
        return self.view.card_on_offer

    @cached_property
    def slot(self) -> int | None:
        return slot_of(self.move)

    @cached_property
    def rack(self) -> Rack:
        return self.view.rack if self.slot is None else placed(self.view.rack, self.slot, self.card)

    @cached_property
    def away(self) -> int:
        return cards_away(self.rack, self.view.rules)

    @property
    def gains(self) -> bool:
        return self.away < self.view.cards_away

    @property
    def gaps(self) -> tuple[Gap, ...]:
        return gaps(self.rack, self.view.rules)

    @property
    def helpful(self) -> frozenset[int]:
        return helpful_cards(self.rack, self.view.rules)

    @property
    def outs(self) -> int:
        """How many of the cards that can be drawn would then leave fewer to change."""
        return len(self.helpful.intersection(self.view.drawable))

    @property
    def bounds(self) -> tuple[int, int]:
        """The keepers on either side of the new card, with 0 where there is none."""
        assert self.slot is not None
        kept = keepers(self.rack, self.view.rules)
        below = [self.rack[slot] for slot in kept if slot < self.slot]
        above = [self.rack[slot] for slot in kept if slot > self.slot]
        return max(below, default=0), min(above, default=0)

    @property
    def kept(self) -> frozenset[int]:
        """The other slots that can stay: beside the new card, unless more can without it."""
        rules = self.view.rules
        # A 0 is never kept.
        beside = tuple(0 if self.clashes(slot) else card for slot, card in enumerate(self.rack))
        most = max(keepers(beside, rules), keepers(self.rack, rules), key=len)
        return frozenset(slot for slot in most if slot != self.slot)

    def clashes(self, other: int) -> bool:
        """Whether the new card and the one in that slot cannot both stay."""
        if self.slot is None:
            return False
        low, high = sorted((self.slot, other))
        return self.rack[high] - self.rack[low] < high - low

    def borders(self, gap: Gap) -> bool:
        return self.slot in (gap.slots.start - 1, gap.slots.stop)

    def own_gaps(self, other: "Placement") -> list[Gap]:
        """The gaps that the other move does not leave, the tightest first."""
        return sorted((gap for gap in self.gaps if gap not in other.gaps), key=room)


def room(gap: Gap) -> float:
    """The numbers that there are for each of its slots."""
    return len(gap.cards) / len(gap.slots)


def choice_reason(view: View, move: Move) -> Reason:
    """What a move still to be made does for the rack."""
    now, after = Placement(view, view.turn_moves[0]), Placement(view, move)
    if after.slot is None and view.holding:
        return Reason("keeps rack")
    if after.slot is None:
        draws = (now.outs, len(view.drawable))
        return Reason("may go out" if now.away == 1 else "may help", numbers=draws)
    if not after.away:
        return Reason("goes out")
    if after.gains:
        low, high = after.bounds
        if low and high:
            return Reason("fits between", numbers=(after.away, low, high))
        if low or high:
            return Reason("fits above" if low else "fits below", numbers=(after.away, low or high))
        return Reason("fewer", numbers=(after.away,))
    if after.away > now.away:
        return Reason("more", numbers=(after.away,))
    if after.outs > now.outs:
        old, new = now.own_gaps(after), after.own_gaps(now)
        if old and new and room(new[0]) > room(old[0]):
            return Reason("widens", numbers=(after.outs, new[0].cards[0], new[0].cards[-1]))
        return Reason("more draws", numbers=(after.outs, now.outs))
    rack, rules = after.rack, view.rules
    if (rules.run_rule or rules.bonus) and longest_run(rack) > longest_run(view.rack):
        return Reason("run", numbers=(longest_run(rack),))
    if ascending_start(view.rack) < ascending_start(rack) < SLOTS:
        return Reason("rising", numbers=(ascending_start(rack),))
    if RackAnalysis(rack, rules).promise > RackAnalysis(view.rack, rules).promise:
        return Reason("spacing")
    return Reason("as many", numbers=(after.away,))
