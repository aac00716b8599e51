"""Klondike: draw 1 or 3, a limit on passes or none, and cards back from the foundations."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar

from gmpy2 import mpq

from solitaires.core.cards import FRENCH, Deck, Pack
from solitaires.core.figures import Exact, Figures, Progress
from solitaires.core.game import Feat, Game, Status
from solitaires.core.options import Value, option
from solitaires.core.parts import Move
from solitaires.core.report import Report
from solitaires.core.shuffle import Dealer
from solitaires.core.text import counted
from solitaires.games.klondike import assist, parts, rules, scoring, words
from solitaires.games.klondike.grading.picking import PickedDeals
from solitaires.games.klondike.scoring import KlondikeScorer
from solitaires.games.klondike.table import Rules, State, View


@dataclass(frozen=True)
class Klondike(Game[State, View]):
    name = "klondike"
    title = "Klondike"
    blurb = "The classic, with your real chance after every move"
    rules = (
        "Build the four foundations by suit, from ace to king.",
        "Build the seven columns downwards in alternating colours. Any face-up card moves with "
        "the cards on it, only a king may fill an empty column, and an uncovered card turns by "
        "itself. The top card of a foundation may come back down.",
        "Draw from the stock, three cards at a time or one, and play the top card of the waste. "
        "When the stock is empty, turn the waste over: as often as you like, unless the passes "
        "through the stock are limited.",
        "A card scores 10 on its foundation, 5 from the waste to a column, and 5 when it turns "
        "face up. Bringing one down costs 15. Turning the waste over costs 100 in draw 1, and in "
        "draw 3 it costs 20 from the third time on.",
        "In Vegas a deal costs $52, and each card on a foundation pays $5. You have one pass in "
        "draw 1 and three in draw 3. Your balance runs on from deal to deal.",
    )
    labels: ClassVar[Mapping[str, str]] = {
        "win": "Chance to win",
        "winnable": "If you could see every card",
        "money": "Money to expect at the end",
    }
    ceiling_name = "winnable"

    draw: int = option(3, "Draw", "Cards drawn at a time.", choices=(1, 3))
    winnable: bool = option(
        False, "Winnable", "Deal only games that are proved winnable.", joins="difficulty"
    )
    passes: int = option(
        0,
        "Passes",
        "Times through the stock, 1 to 3. If not set, only Vegas has a limit.",
        limits=(1, 3),
    )
    scoring: str = option(
        "standard",
        "Scoring",
        "Points, or dollars: Vegas costs $52 a deal and pays $5 a card, with one pass in draw 1 "
        "and three in draw 3.",
        choices=("none", "standard", "vegas"),
    )
    difficulty: str = option(
        "",
        "Deals",
        "Easy, medium and hard deals are all winnable, and graded by how hard they are to win.",
        choices=("", "easy", "medium", "hard"),
    )

    @property
    def vegas(self) -> bool:
        return self.scoring == "vegas"

    @property
    def limit(self) -> int:
        """The passes allowed; 0 for no limit."""
        return self.passes or (self.draw if self.vegas else 0)

    @property
    def picked(self) -> str:
        """What its deals are picked as: winnable, or a grade. Empty for any deal."""
        return self.difficulty or ("winnable" if self.winnable else "")

    @property
    def essentials(self) -> dict[str, Value]:
        idle = {
            "scoring": not self.vegas,
            "passes": self.vegas and self.passes == self.draw,
            "winnable": bool(self.difficulty),
        }
        return {name: value for name, value in super().essentials.items() if not idle.get(name)}

    @property
    def variant(self) -> str:
        named = [
            "Vegas" if self.vegas else "",
            "draw 1" if self.draw == 1 else "",
            counted(self.limit, "pass", "passes") if "passes" in self.essentials else "",
            self.picked,
        ]
        return ", ".join(filter(None, named))

    @property
    def pack(self) -> Pack:
        return FRENCH

    def start(self, dealer: Dealer) -> State:
        return State.dealt(dealer.shuffle(FRENCH.cards), self.draw, self.limit, self.vegas)

    def apply(self, state: State, move: Move, dealer: Dealer) -> State:
        return rules.apply(state, move)

    def read_move(self, text: str) -> Move:
        return rules.read_move(text)

    def view(self, state: State, seat: int) -> View:
        return state.view()

    def status(self, view: View) -> Status:
        return "won" if view.won else "lost" if assist.is_stuck(view) else "playing"

    def moves(self, view: View) -> tuple[Move, ...]:
        return rules.legal_moves(view)

    def unseen(self, view: View) -> Deck:
        return view.unseen

    def obvious_move(self, view: View) -> Move | None:
        return assist.finishing_move(view)

    def figures(self, view: View) -> Figures:
        if (chance := assist.certain_chance(view)) is not None:
            figures: Figures = {"win": Exact(chance, assumes=words.BEST_PLAY)}
            if view.vegas:
                money = scoring.money_for(52 if chance else sum(view.foundations))
                figures["money"] = Exact(mpq(money), "dollars", words.BEST_PLAY)
            return figures | _ceiling(chance)
        # Under a limit, drawing alone can lose a game.
        is_fresh = view.untouched and not (view.passes and (view.waste or view.redeals))
        return _ceiling(mpq(1)) if self.picker and is_fresh else {}

    def has_slow_figures(self, view: View) -> bool:
        return assist.certain_chance(view) is None

    def slow_figures(self, view: View, samples: int | None = None) -> Iterator[Figures | Progress]:
        quick = self.figures(view)
        if "win" in quick:
            return
        real = next(self.adviser.chance(view, samples))
        yield real
        if not quick:
            from solitaires.games.klondike.odds.ceiling import with_ceiling

            yield from with_ceiling(real, view, samples, self.picked)

    def first_guess(self, view: View) -> Figures:
        from solitaires.games.klondike.odds.estimates import first_guess

        return first_guess(view, self.picked)

    def warm_up(self) -> Iterator[Progress]:
        yield Progress(0, 1)
        from solitaires.games.klondike.evaluator.evaluator import unlimited_evaluator

        view = self.start(Dealer("")).view()
        for _ in self.slow_figures(view, 1):
            yield Progress(0, 1)
        if not view.passes:
            unlimited_evaluator(view.rules).load_endgame()

    def odds(self) -> Figures:
        from solitaires.games.klondike.odds import measured

        rules, picked = Rules(self.draw, self.limit, self.vegas), self.adviser.picked
        figures = measured.hint_figures(rules, picked)
        return figures | (_ceiling(mpq(1)) if picked else {"winnable": measured.winnable(rules)})

    def feats(self, view: View) -> tuple[Feat, ...]:
        from solitaires.games.klondike import inspection

        dealt = (found.feat for found in inspection.findings(inspection.View(view.up_cards)))
        return (min(dealt, key=lambda feat: feat.chance),)

    def narrate(self, before: View, move: Move, after: View) -> str:
        return words.narrate(before, move, after)

    def progress(self, view: View) -> str:
        return f"{sum(view.foundations)} of 52 home · {view.face_down} face down"

    def describe(self, view: View) -> list[str]:
        return words.describe(view)

    def explain(self, view: View, figures: Figures) -> Report:
        from solitaires.games.klondike.explain import explain

        return explain(view, figures, self.adviser.picked)

    @property
    def adviser(self) -> parts.KlondikeAdviser:
        return parts.KlondikeAdviser(self.picked)

    @property
    def auto_play(self) -> parts.SafeCards:
        return parts.SafeCards()

    @property
    def scorer(self) -> KlondikeScorer:
        return KlondikeScorer(self.scoring)

    @property
    def solver(self) -> parts.KlondikeSolver:
        return parts.KlondikeSolver()

    @property
    def picker(self) -> PickedDeals | None:
        return PickedDeals(self.draw, self.limit, self.difficulty) if self.picked else None

    @property
    def exchange(self) -> parts.KlondikeExchange:
        return parts.KlondikeExchange()


def _ceiling(chance: mpq) -> Figures:
    return {"winnable": Exact(chance, assumes=words.FORESIGHT)}
