"""The rules and figures of the chance solitaire."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from gmpy2 import fac, mpq, mpz

from solitaires.core.cards import PACKS, Deck, Pack
from solitaires.core.errors import IllegalMove, InputError
from solitaires.core.exact import WIN, Cuts, ExactGame, ListedOutcomes, Outcomes, Quantity
from solitaires.core.figures import Exact, Figures, Table
from solitaires.core.game import Feat, Status
from solitaires.core.jobs import Slow
from solitaires.core.notation import card_of
from solitaires.core.options import Value, option
from solitaires.core.parts import Move
from solitaires.core.report import Report
from solitaires.core.shuffle import Dealer
from solitaires.core.text import counted, quoted
from solitaires.counting.chains import chain_win, last_king, reach_at_least, win_before_looking
from solitaires.games.chance.table import ALL_RANKS, ALL_SUITS, State, View

PLAY = "play-"


@dataclass(frozen=True)
class Chance(ExactGame[State, View]):
    name = "chance"
    title = "Spanish chance solitaire"
    blurb = "Send each card home, until the kings stop you"
    rules = (
        "Every card has a place: a row for each suit, rising from the ace. All but four lie face "
        "down in the wrong places, or now and then the right ones. The other four are your pile; "
        "with fewer suits, it has a card for each.",
        "Put a pile card face up in its own place and take up the card that lay there. Send that "
        "one home too, and so on until you take up a king, which ends its row and the chain. Then "
        "start on another pile card. The order makes no difference.",
        "When the pile is spent, turn over what is still face down. You win if every card is in "
        "its place. In a Spanish deck the courts are 10, 11 and 12, and the 12 is the king.",
    )
    labels: ClassVar[Mapping[str, str]] = {
        "win": "Chance to win",
        "next_chance": "The next card",
        "next_win": "Chance to win after that card",
        "win_given_kings": "Chance to win, by kings in the pile",
        "kings_in_pile": "Kings in the pile",
    }
    quantities: ClassVar[Mapping[str, Quantity]] = {
        "win": WIN,
        "kings": Quantity("the kings in the pile", ("king",)),
        "home": Quantity("the cards that the chains put in place, kings included"),
    }
    examples = ("kings = 0 given win", "win given kings >= 2", "home >= 30 and not win")

    deck: str = option("french", "Deck", "The deck to play with.", choices=tuple(PACKS))
    ranks: int = option(
        ALL_RANKS, "Ranks", "How many ranks; 3 is ace, two and king.", limits=(2, ALL_RANKS)
    )
    suits: int = option(ALL_SUITS, "Suits", "The pile has a card for each.", limits=(2, ALL_SUITS))

    def __post_init__(self) -> None:
        if (own := len(PACKS[self.deck].ranks)) < self.ranks < ALL_RANKS:
            raise InputError(f"the {self.deck} deck has {own} ranks, not {self.ranks}")

    @property
    def unseen_table(self) -> View:
        return View(self.deck, ranks=self.ranks, suits=self.suits)

    @property
    def pack(self) -> Pack:
        return self.unseen_table.pack

    @property
    def essentials(self) -> dict[str, Value]:
        has_all_ranks = self.ranks >= len(PACKS[self.deck].ranks)
        return {n: v for n, v in super().essentials.items() if n != "ranks" or not has_all_ranks}

    @property
    def variant(self) -> str:
        parts = {
            f"{len(PACKS[self.deck].faces)}-card Spanish deck": self.deck != "french",
            counted(self.ranks, "rank"): self.ranks < len(PACKS[self.deck].ranks),
            counted(self.suits, "suit"): self.suits != ALL_SUITS,
        }
        return ", ".join(word for word, applies in parts.items() if applies)

    def start(self, dealer: Dealer) -> State:
        return State(dealer.shuffle(self.pack.cards), self.unseen_table)

    # The rules

    def read_move(self, text: str) -> Move:
        move = super().read_move(text)
        card = card_of(move.removeprefix(PLAY), self.pack) if move.startswith(PLAY) else None
        return PLAY + card if card else move

    def apply(self, state: State, move: Move, dealer: Dealer) -> State:
        view = state.seen
        if move not in self.moves(view):
            raise IllegalMove(self._refusal(view, move))
        if move == "look":
            view = replace(view, dealt_pile=state.deal[len(view.places) :])
        elif move != "turn":
            card = move.removeprefix(PLAY)
            chain: Deck = (card,) if view.is_king(card) else (card, state.dealt_at(card))
            view = replace(view, chains=(*view.chains, chain))
        elif view.hand:
            chain = (*view.chains[-1], state.dealt_at(view.hand))
            view = replace(view, chains=(*view.chains[:-1], chain))
        else:
            view = replace(view, leftovers=(*view.leftovers, state.dealt_at(view.face_down[0])))
        return replace(state, seen=view)

    def _refusal(self, view: View, move: Move) -> str:
        card = move.removeprefix(PLAY) if move.startswith(PLAY) else ""
        if move not in ("look", "turn") and card not in self.pack.faces:
            example = PLAY + view.rows[0][1]
            return f"{quoted(move)} is not a move; there are look, turn and the like of {example}"
        if view.is_over:
            return "the game is over"
        if not view.dealt_pile:
            return "look at the pile first"
        if move == "look":
            return "the pile has been looked at already"
        if view.hand:
            return f"{view.hand} is in your hand, and must go home first"
        pile = f"it holds {' '.join(view.pile)}" if view.pile else "it is spent"
        return f"{card} is not in the pile; {pile}" if card else f"play the pile first; {pile}"

    def view(self, state: State, seat: int) -> View:
        return state.seen

    def status(self, view: View) -> Status:
        return "playing" if not view.is_over else "lost" if view.misplaced else "won"

    def moves(self, view: View) -> tuple[Move, ...]:
        if not view.dealt_pile:
            return ("look",)
        if view.pile and not view.hand:
            return tuple(PLAY + card for card in view.pile)
        return ("turn",) if view.face_down else ()

    def unseen(self, view: View) -> Deck:
        seen = set(self.seen(view))
        return tuple(card for card in self.pack.cards if card not in seen)

    # Figures

    def headline(self, view: View) -> Exact:
        if not view.dealt_pile:
            return Exact(win_before_looking(len(self.pack.ranks), len(self.pack.suits)))
        return Exact(mpq(0) if view.misplaced else chain_win(len(view.face_down), view.open_chains))

    def figures(self, view: View) -> Figures:
        win = self.headline(view)
        figures: Figures = {"win": win}
        if found := next_outcomes(view, win.ratio):
            figures["next_chance"] = Table({name: chance for name, (chance, _) in found.items()})
            figures["next_win"] = Table({name: after for name, (_, after) in found.items()})
        if not view.dealt_pile:
            table = view.kings_table
            figures["win_given_kings"] = Table({str(row.kings): row.win for row in table})
            figures["kings_in_pile"] = Table({str(row.kings): row.chance for row in table})
        return figures

    def feats(self, view: View) -> tuple[Feat, ...]:
        if not view.is_over:
            return ()
        if not view.misplaced:
            return (Feat("won", self.headline(self.unseen_table).ratio),)
        reach = sum(map(len, view.chains))
        chance = reach_at_least(len(self.pack.cards), len(view.rows), reach)
        return (Feat(f"sent {reach} or more cards home along the chains", chance),)

    def outcomes(self, view: View, cuts: Cuts) -> Slow[Outcomes]:
        yield from ()
        if view.dealt_pile:
            kings = sum(map(view.is_king, view.dealt_pile))
            return ListedOutcomes(_endings(view, kings, view.open_chains, 1))
        piles = fac(len(self.pack.cards)) // fac(len(view.places))
        return ListedOutcomes(
            row
            for kings, chance, _ in view.kings_table
            for row in _endings(view, kings, self.suits - kings, mpz(chance * piles))
        )

    def seen(self, view: View) -> Deck:
        return (*view.dealt_pile, *view.found.values())

    def next_card(self, view: View) -> str:
        if not view.dealt_pile:
            return f"the pile's {self.suits} cards"
        held = (card for card in (view.hand, *view.pile) if card and not view.is_king(card))
        return f"the card in the place of {self.pack.show(next(held, view.face_down[0]))}"

    # Words

    def narrate(self, before: View, move: Move, after: View) -> str:
        show = self.pack.show
        if move == "look":
            return f"{after.kings(sum(map(after.is_king, after.pile)))} in the pile"
        if after.leftovers:
            card, place = after.leftovers[-1], before.face_down[0]
            where = "at home" if card == place else f"where {show(place)} belongs"
            return f"{show(card)} lay {where}"
        *placed, last = after.chains[-1]
        if not placed:
            return f"{show(last)} went home"
        return (
            f"{show(placed[-1])} freed {show(last)}" if after.hand else f"{show(last)} ends a chain"
        )

    def progress(self, view: View) -> str:
        return f"{len(view.face_up) - len(view.misplaced)} of {len(self.pack.cards)} home"

    def describe(self, view: View) -> list[str]:
        lines = [
            f"{self.pack.suit_of(row[0]).name.capitalize()}: "
            + " ".join(view.face_up.get(place, "--") for place in row)
            for row in view.rows
        ]
        size = ("two", "three", "four")[self.suits - 2]
        pile = " ".join(view.pile) or ("spent" if view.dealt_pile else f"{size} cards, unseen")
        lines.append(f"Pile: {pile}." + (f" In hand: {view.hand}." if view.hand else ""))
        lost = [cycle for cycle in view.leftover_cycles if len(cycle) > 1]
        return lines + [f"A cycle with {view.kings(0)}: {' '.join(cycle)}." for cycle in lost]

    def explain(self, view: View, figures: Figures) -> Report:
        from solitaires.games.chance.explain import explain

        return explain(view)


def _endings(
    view: View, kings: int, chains: int, piles: mpz
) -> Iterator[tuple[dict[str, int], mpz]]:
    """The chains take up cards until the last king. Just one order of those left over wins."""
    cards, home = len(view.face_down), view.suits + len(view.found) - len(view.leftovers)
    for taken, places in last_king(cards, chains).items():
        ways = piles * places * fac(chains) * fac(cards - chains)
        won = 0 if view.misplaced else ways // fac(cards - taken)
        yield {"win": 1, "kings": kings, "home": home + taken}, won
        yield {"win": 0, "kings": kings, "home": home + taken}, ways - won


NextCards = dict[str, tuple[mpq, mpq]]  # each one's chance, and the chance to win after it


def next_outcomes(view: View, win: mpq) -> NextCards:
    """Of the next move, where the pile is played in the order dealt."""
    if not view.dealt_pile:
        return {str(row.kings): (row.chance, row.win) for row in view.kings_table}
    if view.pile and not view.hand and view.is_king(view.pile[0]):
        return {"none": (mpq(1), win)}
    return next_turned(view)


def next_turned(view: View) -> NextCards:
    """Of the next face-down card, whenever it is turned. Each open chain has a king to find."""
    cards, chains = len(view.face_down), view.open_chains
    if not cards:
        return {}
    if chains:
        found = {"king": (mpq(chains, cards), chain_win(cards - 1, chains - 1))}
        if chains < cards:
            found["other"] = (1 - mpq(chains, cards), chain_win(cards - 1, chains))
        return found
    at_home = mpq(view.face_down[0] not in view.leftovers, cards)
    win = mpq(0) if view.misplaced else chain_win(cards - 1, 0)
    found = {"home": (at_home, win), "other": (1 - at_home, mpq(0))}
    return {name: outcome for name, outcome in found.items() if outcome[0]}
