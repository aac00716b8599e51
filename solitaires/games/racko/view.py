"""What one seat has seen, and what follows from it for certain."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from solitaires.games.racko.rack import (
    SLOTS,
    Gap,
    Rack,
    Rules,
    cards_away,
    gaps,
    helpful_cards,
    keepers,
)
from solitaires.games.racko.rules import (
    CLOSING_MOVES,
    OPENING_MOVES,
    Ending,
    ScoreSheet,
    State,
    Turn,
    is_last_deal,
)

NAMES = ("You", "Bot 1", "Bot 2", "Bot 3")


class Slot(NamedTuple):
    """What the whole table knows of one slot."""

    came: Literal["dealt", "drawn", "taken"]
    card: int | None = None  # known if it was taken face up


@dataclass(frozen=True)
class View:
    rules: Rules
    seat: int
    deal: int  # from 0; seat `deal % players` plays first
    scores: tuple[int, ...]  # with this deal's points, once it has ended
    dealt: Rack
    rack: Rack
    discards: tuple[int, ...]  # the face-up card last
    stock_size: int
    holding: bool = False  # whoever is to move has drawn a card
    drawn: int | None = None  # that card, if this seat drew it
    turns: tuple[Turn, ...] = ()
    recycled: tuple[tuple[int, ...], ...] = ()  # each reshuffle's cards, in rising order
    ending: Ending | None = None
    # Not in the repr, which seeds the sampling: these must not change a figure or a bot's move.
    names: tuple[str, ...] = field(default=NAMES, repr=False, compare=False)
    score_sheet: ScoreSheet = field(default=(), repr=False, compare=False)

    @classmethod
    def of(cls, state: State, seat: int, names: tuple[str, ...] = NAMES) -> "View":
        return cls(
            state.rules,
            seat,
            state.deal,
            state.scores,
            state.dealt[seat],
            state.racks[seat],
            state.discards,
            len(state.stock),
            state.drawn is not None,
            state.drawn if state.mover == seat else None,
            state.turns,
            state.recycled,
            state.ending,
            names,
            state.score_sheet,
        )

    @property
    def mover(self) -> int:
        """Whose turn it is, while the deal lasts."""
        return (self.deal + len(self.turns)) % self.rules.players

    @property
    def my_turn(self) -> bool:
        return self.ending is None and self.mover == self.seat

    @property
    def round(self) -> int:
        """The round in play, or the one in which the deal ended, from 1."""
        return max(len(self.turns) - (self.ending is not None), 0) // self.rules.players + 1

    @property
    def face_up(self) -> int:
        return self.discards[-1]

    @property
    def card_on_offer(self) -> int:
        """The card that this seat has drawn, or else the face-up one."""
        return self.drawn or self.face_up

    @property
    def turn_moves(self) -> tuple[str, ...]:
        """The mover's choices: first to pass the card by, and then one for each slot."""
        return CLOSING_MOVES if self.holding else OPENING_MOVES

    @property
    def game_over(self) -> bool:
        return self.ending is not None and is_last_deal(self.rules, self.scores)

    @property
    def leaders(self) -> tuple[int, ...]:
        return tuple(seat for seat, score in enumerate(self.scores) if score == max(self.scores))

    @cached_property
    def slots(self) -> tuple[tuple[Slot, ...], ...]:
        """For each seat, what its turns have shown of its rack."""
        racks = [[Slot("dealt")] * SLOTS for _ in self.scores]
        for turn in self.turns:
            if turn.slot is not None:
                slot = Slot("taken", turn.offered) if turn.took else Slot("drawn")
                racks[turn.seat][turn.slot] = slot
        return tuple(map(tuple, racks))

    @cached_property
    def hidden(self) -> tuple[int, ...]:
        """The cards whose place this seat does not know."""
        known = {*self.rack, *self.discards, self.drawn}
        known.update(slot.card for rack in self.slots for slot in rack)
        return tuple(card for card in range(1, self.rules.top + 1) if card not in known)

    @cached_property
    def drawable(self) -> tuple[int, ...]:
        """The cards that a blind draw may bring. After a reshuffle, only those that were in it."""
        if not self.recycled:
            return self.hidden
        return tuple(card for card in self.recycled[-1] if card in self.hidden)

    @property
    def cards_away(self) -> int:
        return cards_away(self.rack, self.rules)

    @property
    def keepers(self) -> tuple[int, ...]:
        """The slots, from 0, whose cards are worth keeping."""
        return keepers(self.rack, self.rules)

    @property
    def gaps(self) -> tuple[Gap, ...]:
        return gaps(self.rack, self.rules)

    @property
    def outs(self) -> tuple[int, ...]:
        """The cards that a blind draw may bring and that would lower cards away."""
        helpful = helpful_cards(self.rack, self.rules)
        return tuple(card for card in self.drawable if card in helpful)

    @property
    def all_away(self) -> tuple[int, ...]:
        """Every seat's cards away, once the deal has ended."""
        racks = self.ending.racks if self.ending else ()
        return tuple(cards_away(rack, self.rules) for rack in racks)
