"""Klondike deal inspection: turn the seven up-cards, and see how rare their patterns are."""

from dataclasses import dataclass, replace

from gmpy2 import mpq

from solitaires.core.cards import FRENCH, Deck, Pack
from solitaires.core.errors import IllegalMove
from solitaires.core.figures import Figures, Table
from solitaires.core.game import Feat, Game, Status
from solitaires.core.parts import Move
from solitaires.core.report import Report
from solitaires.core.shuffle import Dealer
from solitaires.core.text import quoted
from solitaires.counting import patterns
from solitaires.counting.patterns import HAND
from solitaires.games.klondike.inspection.table import FAMILIES, UP_CARDS, State, View, findings
from solitaires.games.klondike.parts import KlondikeExchange


@dataclass(frozen=True)
class Inspection(Game[State, View]):
    name = "klondike-deal"
    title = "Klondike deal inspection"
    blurb = "How rare are the seven cards that a deal shows?"
    rules = (
        "A Klondike deal shows seven cards, and their pairs, runs and colours often look too "
        "strange for a fair shuffle. Turn them one at a time and watch the chance of each of 28 "
        "patterns. There is nothing to win or lose.",
        "Every layout has one pattern in each of four families: its pairs, triples and "
        "fours; its longest straight with aces low; its larger colour; and its longest suit.",
    )
    labels = FAMILIES
    headline_name = None

    @property
    def pack(self) -> Pack:
        return FRENCH

    def start(self, dealer: Dealer) -> State:
        return State(dealer.shuffle(FRENCH.cards))

    @property
    def exchange(self) -> KlondikeExchange:
        return KlondikeExchange()

    def apply(self, state: State, move: Move, dealer: Dealer) -> State:
        if move != "turn":
            raise IllegalMove(f"{quoted(move)} is not a move; the only one is turn")
        if state.turned == HAND:
            raise IllegalMove("all seven cards are up")
        return replace(state, turned=state.turned + 1)

    def view(self, state: State, seat: int) -> View:
        return View(tuple(state.deal[place] for place in UP_CARDS[: state.turned]))

    def status(self, view: View) -> Status:
        return "playing" if len(view.up_cards) < HAND else "done"

    def moves(self, view: View) -> tuple[Move, ...]:
        return ("turn",) if len(view.up_cards) < HAND else ()

    def unseen(self, view: View) -> Deck:
        return tuple(card for card in FRENCH.cards if card not in view.up_cards)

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
