"""Clock: what is on the dial, the rules, the figures, and why the chance is what it is."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

from gmpy2 import mpq

from solitaires.core.cards import FRENCH, Deck
from solitaires.core.errors import IllegalMove
from solitaires.core.exact import WIN, Cuts, ExactGame, ListedOutcomes, Outcomes, Quantity
from solitaires.core.figures import Exact, Figures, Table
from solitaires.core.game import Feat, Status
from solitaires.core.jobs import Slow
from solitaires.core.numbers import one_in, percent
from solitaires.core.parts import Move
from solitaires.core.report import Block, Picture, Prose, Report, Tone
from solitaires.core.shuffle import Dealer
from solitaires.core.text import counted, quoted
from solitaires.counting.chains import last_king, reach_at_least

PILES, DEPTH = 13, 4
CENTRE = PILES - 1  # the kings' pile; the aces' is 0


def pile_words(pile: int) -> str:
    return "the centre" if pile == CENTRE else f"{pile + 1} o'clock"


@dataclass(frozen=True)
class View:
    turned: Deck = ()

    @property
    def next_pile(self) -> int:
        return FRENCH.faces[self.turned[-1]].rank if self.turned else CENTRE

    @property
    def source(self) -> str:
        """The next pile, in words."""
        return pile_words(self.next_pile)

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


def _win(kings: int, cards: int) -> mpq:
    return mpq(kings, cards) if cards else mpq(1)


def next_cards(view: View) -> dict[str, tuple[int, mpq]]:
    """For each kind of next card: how many there are, and the chance to win after one."""
    kings, cards = view.kings_left, view.cards_left
    found = {"king": (kings, _win(kings - 1, cards - 1))} if kings else {}
    if 0 < kings < cards:
        found["other"] = (cards - kings, _win(kings, cards - 1))
    return found


@dataclass(frozen=True)
class Clock(ExactGame[State, View]):
    name = "clock"
    title = "Clock"
    blurb = "Go round the dial before the fourth king strikes"
    rules = (
        "Thirteen piles of four lie face down: ace to queen round the dial, kings in the centre.",
        "Turn the centre's top card and put it by the pile of its rank. Turn that pile's top card, "
        "and so on. The fourth king ends the game, and you win if it was the very last card.",
    )
    labels: ClassVar[Mapping[str, str]] = {
        "win": "Chance to win",
        "next_chance": "The next card",
        "next_win": "Chance to win after that card",
    }
    quantities: ClassVar[Mapping[str, Quantity]] = {
        "win": WIN,
        "card": Quantity("the card at which the game ends: the fourth king", ("cards",)),
    }
    examples = ("win given card > 40", "card <= 26")
    ways = "ways for the unseen kings to lie"

    def start(self, dealer: Dealer) -> State:
        return State(dealer.shuffle(FRENCH.cards))

    def apply(self, state: State, move: Move, dealer: Dealer) -> State:
        view = state.seen
        if move != "turn":
            raise IllegalMove(f"{quoted(move)} is not a move; the only one is turn")
        if not view.kings_left:
            raise IllegalMove("the fourth king has ended the game")
        card = state.deal[view.next_pile + PILES * (view.face_down(view.next_pile) - 1)]
        return replace(state, seen=View((*view.turned, card)))

    def view(self, state: State, seat: int) -> View:
        return state.seen

    def status(self, view: View) -> Status:
        return "playing" if view.kings_left else "lost" if view.cards_left else "won"

    def moves(self, view: View) -> tuple[Move, ...]:
        return ("turn",) if view.kings_left else ()

    def unseen(self, view: View) -> Deck:
        return tuple(card for card in FRENCH.cards if card not in view.turned)

    def headline(self, view: View) -> Exact:
        return Exact(_win(view.kings_left, view.cards_left))

    def figures(self, view: View) -> Figures:
        figures: Figures = {"win": self.headline(view)}
        if found := next_cards(view):
            chances = {name: mpq(cards, view.cards_left) for name, (cards, _) in found.items()}
            figures["next_chance"] = Table(chances)
            figures["next_win"] = Table({name: win for name, (_, win) in found.items()})
        return figures

    def outcomes(self, view: View, cuts: Cuts) -> Slow[Outcomes]:
        yield from ()
        return ListedOutcomes(
            ({"win": more == view.cards_left, "card": len(view.turned) + more}, ways)
            for more, ways in last_king(view.cards_left, view.kings_left).items()
        )

    def seen(self, view: View) -> Deck:
        return view.turned

    def next_card(self, view: View) -> str:
        return f"the card from {view.source}"

    def feats(self, view: View) -> tuple[Feat, ...]:
        if view.kings_left:
            return ()
        words = f"turned at least {len(view.turned)} cards" if view.cards_left else "won"
        return (Feat(words, self.chance_to_reach(len(view.turned))),)

    @staticmethod
    def chance_to_reach(cards: int) -> mpq:
        """That a deal turns at least so many cards."""
        return reach_at_least(PILES * DEPTH, DEPTH, cards)

    def narrate(self, before: View, move: Move, after: View) -> str:
        card = FRENCH.show(after.turned[-1])
        if after.next_pile != CENTRE:
            return f"{card} is safe"
        return f"{card} is the {('fourth', 'third', 'second', 'first')[after.kings_left]} king"

    def progress(self, view: View) -> str:
        return f"card {len(view.turned)} of {PILES * DEPTH}"

    def describe(self, view: View) -> list[str]:
        piles = ", ".join(
            f"{rank.sign}: {view.face_down(n)}" for n, rank in enumerate(FRENCH.ranks)
        )
        return [
            *(f"Turned {card}." for card in view.turned[-1:]),
            f"Face down in each pile: {piles}.",
            f"{counted(view.kings_left, 'king')} among {counted(view.cards_left, 'unseen card')}.",
        ]

    def explain(self, view: View, figures: Figures) -> Report:
        return _explanation(view)


def _explanation(view: View) -> Report:
    kings, cards = view.kings_left, view.cards_left
    order: list[tuple[str, Tone]] = [
        ("K", "bad") if card in view.face_up(CENTRE) else ("·", "dim") for card in view.turned
    ]
    if cards:
        order += [("?" * (cards - 1), "plain"), ("?", "accent")]
    if kings:
        chance = mpq(kings, cards)
        verdict = (
            f"The last card is as likely to be any one of the {cards} unseen as any other, and "
            f"{counted(kings, 'of them is a king', 'of them are kings')}: "
            f"{kings}/{cards} = {percent(chance)}, {one_in(chance)}."
        )
    elif cards:
        verdict = f"The fourth king came with {counted(cards, 'card')} still face down: lost."
    else:
        verdict = "The fourth king was the last card: won."
    blocks: list[Block] = [
        Prose(
            "The dial makes no difference. Whichever pile you are sent to, its top card is "
            "just one of the unseen cards, each as likely as the next. So you are turning a "
            "shuffled deck one card at a time, and you win exactly when its last card is a king."
        ),
        Picture([order, [("the cards in the order they turn" + "last ↑".rjust(20), "dim")]]),
        Prose(verdict, "strong"),
    ]
    return Report("Why: is the last card a king?", blocks)
