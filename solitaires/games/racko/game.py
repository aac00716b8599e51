"""RACK-O as a `Game`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType

from solitaires.core.cards import Deck, Pack, numbered
from solitaires.core.figures import Figures, Number, Progress
from solitaires.core.game import Feat, Game, Status
from solitaires.core.notation import words as split_words
from solitaires.core.options import Value, option
from solitaires.core.parts import Move
from solitaires.core.report import Report
from solitaires.core.shuffle import Dealer
from solitaires.core.text import counted
from solitaires.games.racko import odds, words
from solitaires.games.racko.bots import LEVELS, read_level
from solitaires.games.racko.guess import first_guess
from solitaires.games.racko.parts import RackoAdviser, RackoMatch
from solitaires.games.racko.rack import MATCH_POINTS, Rules
from solitaires.games.racko.rules import (
    CLOSING_MOVES,
    OPENING_MOVES,
    State,
    apply,
    read_move,
    start_deal,
)
from solitaires.games.racko.seating import Seating, read_seating
from solitaires.games.racko.view import View


@dataclass(frozen=True)
class Racko(Game[State, View]):
    players: int = option(4, "Players", "The seats at the table, for people and bots.", (2, 3, 4))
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
    single: bool = option(False, "One deal", "Play one deal, not a match.")
    people: int = option(
        1, "People", "How many share this keyboard; bots fill the other seats.", (1, 2, 3, 4)
    )
    names: str = option("", "Names", "The people's names, with commas: Ann, Ben.", personal=True)
    target: int = option(MATCH_POINTS, "Target", "The points that end a match.", limits=(5, 2000))

    name = "racko"
    title = "RACK-O"
    blurb = "Sort your rack of ten cards before the bots sort theirs"
    rules = (
        "Make your ten cards rise from slot 1 to slot 10. On your turn, take the face-up card, "
        "or draw blind and keep or discard what you drew. A new card replaces the one in its "
        "slot; cards never move within the rack.",
        "The first rack to rise goes out and scores 75. The others score 5 a card from slot 1 up "
        "to the first fall. When someone reaches the target, usually 500, the highest total wins.",
        "With two players, going out also needs a run of three, such as 7 8 9. With the bonus, "
        "the winner's longest run of 3, 4, 5, or 6 and more adds 50, 100, 200 or 400.",
    )
    labels = MappingProxyType(
        {
            "win": "Chance to win this deal",
            "match_win": "Chance to win the match",
            "cards_away": "Cards away",
            "improve": "A blind draw helps",
            "go_out": "Go out this turn",
            "turns_left": "Your turns left in this deal",
            **{f"away_{seat}": f"Seat {seat + 1}, cards away" for seat in range(4)},
            "dealt_order": "Dealt as many in order",
            "dealt_start": "Dealt as long a start",
            "in_order": "Cards in order in a dealt rack",
            "ascending_start": "A dealt rack's first cards ascend",
        }
    )

    def __post_init__(self) -> None:
        levels = self.multiplayer.bots  # reading the seats checks the options that name them
        named = levels if len(split_words(self.bots)) > 1 else [read_level(*split_words(self.bots))]
        object.__setattr__(self, "bots", ",".join(named))

    @cached_property
    def multiplayer(self) -> Seating:
        return read_seating(self.players, self.people, self.names, self.bots)

    @property
    def match(self) -> RackoMatch | None:
        return None if self.single else RackoMatch()

    @property
    def adviser(self) -> RackoAdviser:
        return RackoAdviser(self.levels)

    @property
    def levels(self) -> tuple[str, ...]:
        return self.multiplayer.levels

    @cached_property
    def _names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.multiplayer.seats)

    @cached_property
    def table_rules(self) -> Rules:
        run_rule = self.players == 2 and not self.no_run_rule
        return Rules(self.players, run_rule, self.bonus, self.single, self.target)

    @property
    def essentials(self) -> dict[str, Value]:
        idle = {
            "bots": self.people == self.players,
            "no_run_rule": self.players != 2,
            "target": self.single,
        }
        return {name: value for name, value in super().essentials.items() if not idle.get(name)}

    @property
    def variant(self) -> str:
        bots = self.bots.replace(",", "/")
        parts = {
            f"{self.people} people": self.people > 1,
            f"{self.players} players": self.players not in (4, self.people),
            f"{bots} bots": self.bots != "casual" and self.people < self.players,
            "no bots": self.people == self.players < 4,
            "bonus": self.bonus,
            "no run rule": self.no_run_rule and self.players == 2,
            "one deal": self.single,
            f"to {self.target}": self.target != MATCH_POINTS and not self.single,
        }
        return ", ".join(words for words, applies in parts.items() if applies)

    @property
    def pack(self) -> Pack:
        return numbered(self.table_rules.top)

    def start(self, dealer: Dealer) -> State:
        return start_deal(self.table_rules, dealer, 0, (0,) * self.players)

    def apply(self, state: State, move: Move, dealer: Dealer) -> State:
        return apply(state, move, dealer)

    def read_move(self, text: str) -> Move:
        return read_move(text)

    def view(self, state: State, seat: int) -> View:
        return View.of(state, seat, self._names)

    def status(self, view: View) -> Status:
        if not (view.ending and view.game_over):
            return "playing"
        if not self.single:
            return "won" if view.seat in view.leaders else "lost"
        if view.ending.winner is None:
            return "done"
        return "won" if view.ending.winner == view.seat else "lost"

    def moves(self, view: View) -> tuple[Move, ...]:
        if view.ending:
            return () if view.game_over or view.seat >= self.people else ("next",)
        if not view.my_turn:
            return ()
        return CLOSING_MOVES if view.holding else OPENING_MOVES

    def unseen(self, view: View) -> Deck:
        shown = view.recycled + (view.ending.racks if view.ending else ())
        return tuple(str(card) for card in view.hidden if all(card not in s for s in shown))

    def obvious_move(self, view: View) -> Move | None:
        return "next" if "next" in self.moves(view) else None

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

    def first_guess(self, view: View) -> Figures:
        return {} if view.ending else {"win": first_guess(view, self.levels)}

    def warm_up(self) -> Iterator[Progress]:
        from solitaires.games.racko.estimates import Sampler
        from solitaires.games.racko.expert import expert_move

        view = self.view(self.start(Dealer("")), 0)
        yield Progress(0, 2, "Getting the odds ready")
        Sampler(view, self.levels).play(range(1))
        yield Progress(1, 2, "Getting the bots ready")
        expert_move(view, self.levels)

    def odds(self) -> Figures:
        return odds.opening_figures(self.table_rules, self.levels)

    def slow_odds(self, samples: int | None = None) -> Iterator[Figures | Progress]:
        yield from ()

    def feats(self, view: View) -> tuple[Feat, ...]:
        count = odds.in_order(view.dealt)
        words = f"dealt {counted(count, 'card')} in order"
        return (Feat(words, odds.order_rarity(count)),)

    def narrate(self, before: View, move: Move, after: View) -> str:
        return words.narrate(before, move, after)

    def reason(self, before: View, after: View, earlier: Figures) -> str:
        return words.reason(before, after)

    def progress(self, view: View) -> str:
        return words.progress(view)

    def describe(self, view: View) -> list[str]:
        return words.describe(view, self.multiplayer.seats)

    def explain(self, view: View, figures: Figures) -> Report:
        from solitaires.games.racko.explain import explain

        return explain(view, figures)
