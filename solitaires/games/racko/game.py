"""RACK-O as a `Game`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType

from solitaires.core.cards import Deck, Pack, numbered
from solitaires.core.errors import InputError
from solitaires.core.figures import Figures, Number, Progress
from solitaires.core.game import PLAYER, Feat, Game, Hint, Judgement, Move, Status, Valuation
from solitaires.core.notation import words as split_words
from solitaires.core.options import option
from solitaires.core.report import Report
from solitaires.core.shuffle import Dealer
from solitaires.core.text import counted
from solitaires.games.racko import odds, words
from solitaires.games.racko.bots import BEST_QUICK, LEVELS, quick_move, read_level
from solitaires.games.racko.rack import Rules
from solitaires.games.racko.rules import (
    CLOSING_MOVES,
    OPENING_MOVES,
    State,
    apply,
    read_move,
    start_deal,
)
from solitaires.games.racko.view import View


@dataclass(frozen=True)
class Racko(Game[State, View]):
    players: int = option(4, "Players", "You and one to three bots.", (2, 3, 4))
    bots: str = option(
        "casual",
        "Bots",
        "novice is easy, casual a fair game, strong hard, expert the hardest. "
        "One name, or one for each opponent with commas.",
        LEVELS,
        open_ended=True,
    )
    bonus: bool = option(False, "Bonus", "The winner's longest run earns 50 to 400 more points.")
    no_run_rule: bool = option(
        False, "No run rule", "With two players, go out without a run of three."
    )
    single: bool = option(False, "One deal", "Play one deal, not a match to 500.")

    name = "racko"
    title = "RACK-O"
    blurb = "Sort your rack of ten cards before the bots sort theirs"
    has_choices = True
    rules = (
        "Make the ten cards in your rack ascend from front to back. Cards never move within the "
        "rack: a slot changes only when you put a new card in it and discard the old one.",
        "On your turn, take the face-up card, which must go into your rack, or draw blind and "
        "then keep or discard what you drew. When the draw pile runs out, the discards are "
        "shuffled into a new one.",
        "The first rack to ascend goes out, for 75 points. The others score 5 for each card that "
        "ascends from the front, up to the first break. The match ends with the deal in which "
        "someone reaches 500, and the highest total wins.",
        "Two, three or four players use cards up to 40, 50 or 60. With two, going out also needs "
        "a run of three consecutive numbers. In Bonus RACK-O the winner's longest run of 3, 4, 5, "
        "or 6 and more adds 50, 100, 200 or 400. After 100 rounds a deal is scored as it stands.",
        "Cards away is the fewest slots that must change before you can go out. Outs are the "
        "cards that a blind draw may bring and that would lower it.",
    )
    labels = MappingProxyType(
        {
            "win": "Chance to go out first",
            "match_win": "Chance to win the match",
            "cards_away": "Cards away",
            "improve": "A blind draw helps",
            "go_out": "Go out this turn",
            "turns_left": "Your turns left in this deal",
            **{f"away_{seat}": f"{words.seat_name(seat)}, cards away" for seat in (1, 2, 3)},
            "dealt_order": "Dealt as many in order",
            "dealt_start": "Dealt as long a start",
            "in_order": "Cards in order in a dealt rack",
            "ascending_start": "A dealt rack's first cards ascend",
        }
    )

    def __post_init__(self) -> None:
        names = [read_level(name) for name in split_words(self.bots) or [""]]
        if len(names) not in (1, self.players - 1):
            raise InputError(
                f"--bots names {len(names)} bots, but with {self.players} players you have "
                f"{counted(self.players - 1, 'opponent')}; give one name, or one for each"
            )
        object.__setattr__(self, "bots", ",".join(names))

    @cached_property
    def levels(self) -> tuple[str, ...]:
        """The bot in each seat; in the player's, the one that plays for them when asked."""
        names = self.bots.split(",")
        return (BEST_QUICK, *names * ((self.players - 1) // len(names)))

    @cached_property
    def table_rules(self) -> Rules:
        run_rule = self.players == 2 and not self.no_run_rule
        return Rules(self.players, run_rule, self.bonus, self.single)

    @property
    def variant(self) -> str:
        parts = (
            f"{self.players} players" * (self.players != 4),
            f"{self.bots.replace(',', '/')} bots" * (self.bots != "casual"),
            "bonus" * self.bonus,
            "no run rule" * (self.no_run_rule and self.players == 2),
            "one deal" * self.single,
        )
        return ", ".join(filter(None, parts))

    @property
    def pack(self) -> Pack:
        return numbered(self.table_rules.top)

    def start(self, dealer: Dealer) -> State:
        return start_deal(self.table_rules, dealer, 0, (0,) * self.players)

    def apply(self, state: State, move: Move, dealer: Dealer) -> State:
        return apply(state, move, dealer)

    def read_move(self, text: str) -> Move:
        return read_move(text)

    def view(self, state: State, seat: int = PLAYER) -> View:
        return View.of(state, seat)

    def status(self, view: View) -> Status:
        if not (view.ending and view.game_over):
            return "playing"
        if not self.single:
            return "won" if view.seat in view.leaders else "lost"
        if view.ending.winner is None:
            return "done"
        return "won" if view.ending.winner == view.seat else "lost"

    def moves(self, view: View) -> tuple[Move, ...]:
        if view.game_over or self.to_move(view) != view.seat:
            return ()
        if view.ending:
            return ("next",)
        return CLOSING_MOVES if view.holding else OPENING_MOVES

    def unseen(self, view: View) -> Deck:
        shown = view.recycled + (view.ending.racks if view.ending else ())
        return tuple(str(card) for card in view.hidden if all(card not in s for s in shown))

    def obvious_move(self, view: View) -> Move | None:
        return "next" if "next" in self.moves(view) else None

    def to_move(self, view: View) -> int:
        return PLAYER if view.ending else view.mover

    def bot_move(self, view: View) -> Move | None:
        return quick_move(self.levels[view.seat], view) if view.my_turn else self.obvious_move(view)

    def thinks_slowly(self, seat: int) -> bool:
        return self.levels[seat] == "expert"

    def slow_bot_move(self, view: View) -> Iterator[Move | Progress]:
        from solitaires.games.racko.expert import expert_move

        yield expert_move(view, self.levels)

    def figures(self, view: View) -> Figures:
        return odds.exact_figures(view)

    def headline(self, view: View) -> Number | None:
        figure = odds.result_figures(view).get("win")
        return figure if isinstance(figure, Number) else None

    def has_slow_figures(self, view: View) -> bool:
        return not view.game_over

    def slow_figures(self, view: View, samples: int | None = None) -> Iterator[Figures | Progress]:
        if self.has_slow_figures(view):
            from solitaires.games.racko.estimates import estimates

            yield from estimates(view, self.levels, samples)

    def hints(self, view: View, samples: int | None = None) -> Iterator[Hint | Progress]:
        if view.my_turn:
            from solitaires.games.racko.estimates import hints

            yield from hints(view, self.levels, samples)

    def odds(self) -> Figures:
        return odds.opening_figures(self.table_rules, self.levels)

    def slow_odds(self, samples: int | None = None) -> Iterator[Figures | Progress]:
        yield from ()

    @property
    def result_name(self) -> str:
        return "win" if self.single else "match_win"

    def deal_number(self, view: View) -> int:
        return view.deal

    def feats(self, view: View) -> tuple[Feat, ...]:
        count = odds.in_order(view.dealt)
        words = f"dealt {counted(count, 'card')} in order"
        return (Feat(words, odds.order_rarity(count)),)

    def judge(
        self, states: Sequence[State], moves: Sequence[Move], samples: int | None = None
    ) -> Iterator[Judgement | Valuation | Progress]:
        from solitaires.games.racko.review import judge

        return judge(states, moves, self.levels, samples)

    def narrate(self, before: View, move: Move, after: View) -> str:
        return words.narrate(before, move, after)

    def progress(self, view: View) -> str:
        return words.progress(view)

    def describe(self, view: View) -> list[str]:
        return words.describe(view, self.levels)

    def explain(self, view: View, figures: Figures) -> Report:
        from solitaires.games.racko.explain import explain

        return explain(view, figures)
