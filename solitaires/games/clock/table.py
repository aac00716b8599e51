"""What is on the dial."""

from dataclasses import dataclass

from solitaires.core.cards import FRENCH, Deck

PILES, DEPTH = 13, 4
CENTRE = PILES - 1  # the kings' pile; the aces' is 0


@dataclass(frozen=True)
class View:
    turned: Deck = ()

    @property
    def next_pile(self) -> int:
        return FRENCH.faces[self.turned[-1]].rank if self.turned else CENTRE

    def face_up(self, pile: int) -> Deck:
        return tuple(card for card in self.turned if FRENCH.faces[card].rank == pile)

    def face_down(self, pile: int) -> int:
        """The first card came from the centre, and each other from the pile of the one before."""
        sources = [CENTRE, *(FRENCH.faces[card].rank for card in self.turned)]
        return DEPTH - sources[:-1].count(pile)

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
