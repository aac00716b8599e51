"""What is on the dial."""

from dataclasses import dataclass
from functools import cached_property

from solitaires.core.cards import FRENCH, Deck

PILES, DEPTH = 13, 4
CENTRE = PILES - 1  # the kings' pile; the aces' is 0


@dataclass(frozen=True)
class View:
    turned: Deck = ()

    @property
    def next_pile(self) -> int:
        return FRENCH.faces[self.turned[-1]].rank if self.turned else CENTRE

    @cached_property
    def _arrived(self) -> list[Deck]:
        piles: list[Deck] = [()] * PILES
        for card in self.turned:
            piles[FRENCH.faces[card].rank] += (card,)
        return piles

    def face_up(self, pile: int) -> Deck:
        return self._arrived[pile]

    def face_down(self, pile: int) -> int:
        """The centre gave the first card, and each card but the last drew one from its own pile."""
        return DEPTH - (pile == CENTRE) - len(self.face_up(pile)) + (pile == self.next_pile)

    @property
    def kings_left(self) -> int:
        return DEPTH - len(self.face_up(CENTRE))

    @property
    def cards_left(self) -> int:
        return PILES * DEPTH - len(self.turned)


@dataclass(frozen=True)
class State:
    deal: Deck
    seen: View = View()
