"""Klondike: draw 1 or 3, unlimited redeals, partial runs, cards back from the foundations."""

from dataclasses import dataclass

from gmpy2 import mpq

from solitaires.core.cards import FRENCH, Deck, Pack
from solitaires.core.figures import Exact, Figures
from solitaires.core.game import PLAYER, Game, Move, Status
from solitaires.core.options import option
from solitaires.core.report import Prose, Report
from solitaires.core.shuffle import Dealer
from solitaires.games.klondike import assist, rules, words
from solitaires.games.klondike.table import State, View


@dataclass(frozen=True)
class Klondike(Game[State, View]):
    name = "klondike"
    title = "Klondike"
    blurb = "The classic, with a solver telling you how winnable it looks."
    rules = (
        "Build the four foundations by suit, from ace to king.",
        "Build the seven columns downwards in alternating colours. Any face-up card moves with "
        "the cards on it, only a king may fill an empty column, and an uncovered card turns by "
        "itself. The top card of a foundation may come back down.",
        "Draw from the stock, three cards at a time or one, and play the top card of the waste. "
        "When the stock is empty, turn the waste over, as often as you like.",
    )
    labels = {"winnable": "Winnable, from what you have seen"}  # noqa: RUF012
    headline_name = "winnable"
    has_choices = True

    draw: int = option(3, "Draw", "Cards drawn at a time.", choices=(1, 3))
    winnable: bool = option(False, "Winnable", "Deal only games that are proved winnable.")

    @property
    def pack(self) -> Pack:
        return FRENCH

    def start(self, dealer: Dealer) -> State:
        return State.dealt(dealer.shuffle(FRENCH.cards), self.draw)

    def read_deal(self, text: str, source: str = "") -> Deck:
        from solitaires.games.klondike.formats import read_deal

        return read_deal(text, source)

    def apply(self, state: State, move: Move, dealer: Dealer) -> State:
        return rules.apply(state, move)

    def read_move(self, text: str) -> Move:
        return rules.read_move(text)

    def view(self, state: State, seat: int = PLAYER) -> View:
        return state.view()

    def status(self, view: View) -> Status:
        # A stuck game stays open: the rules still allow moves, and the player may undo.
        return "won" if view.won else "playing"

    def moves(self, view: View) -> tuple[Move, ...]:
        return rules.legal_moves(view)

    def unseen(self, view: View) -> Deck:
        return view.unseen

    def obvious_move(self, view: View) -> Move | None:
        return assist.finishing_move(view)

    def figures(self, view: View) -> Figures:
        if assist.will_finish(view):
            return {"winnable": Exact(mpq(1))}
        return {"winnable": Exact(mpq(0))} if assist.is_stuck(view) else {}

    def narrate(self, before: View, move: Move, after: View) -> str:
        return words.narrate(before, move, after)

    def progress(self, view: View) -> str:
        return f"{sum(view.foundations)} of 52 up · {view.face_down} face down"

    def describe(self, view: View) -> list[str]:
        return words.describe(view)

    def explain(self, view: View, figures: Figures) -> Report:
        return Report(self.title, [Prose(paragraph) for paragraph in self.rules])
