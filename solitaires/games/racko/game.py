"""RACK-O as a `Game`, after its parts: who sits where, the match and the adviser.

Whatever needs the kernels imports them when it is called, so that the screen never loads numba.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from types import MappingProxyType

from gmpy2 import mpq

from solitaires.core.cards import Deck, Pack, numbered
from solitaires.core.errors import IllegalMove, InputError
from solitaires.core.figures import Exact, Figures, Number, Progress, Table
from solitaires.core.game import Feat, Game, Status
from solitaires.core.notation import words as split_words
from solitaires.core.options import Value, option
from solitaires.core.parts import Adviser, Cost, Hint, Luck, Match, Move, Multiplayer, Seat
from solitaires.core.report import Report
from solitaires.core.shuffle import Dealer
from solitaires.core.text import counted, printable, quoted
from solitaires.games.racko import odds, words
from solitaires.games.racko.bots import BEST_QUICK, LEVELS, quick_move, read_level
from solitaires.games.racko.rack import MATCH_POINTS, Rules, placed
from solitaires.games.racko.rules import State, Turn, apply, read_move, slot_of, start_deal
from solitaires.games.racko.view import View

NAME_LIMIT = 12


@dataclass(frozen=True)
class Seating(Multiplayer[View]):
    """People sit from seat 0 on, and bots after them."""

    people: tuple[str, ...]  # their names
    bots: tuple[str, ...]  # their levels

    @property
    def seats(self) -> tuple[Seat, ...]:
        bots = (Seat(f"Bot {number}", level) for number, level in enumerate(self.bots, 1))
        return (*map(Seat, self.people), *bots)

    @property
    def levels(self) -> tuple[str, ...]:
        """The bot in each seat; estimates assume that a person plays like `strong`."""
        return (BEST_QUICK,) * len(self.people) + self.bots

    def to_move(self, view: View) -> int | None:
        return None if view.ending else view.mover

    def quick_move(self, view: View) -> Move | None:
        level = self.levels[view.seat]
        return None if level == "expert" else quick_move(level, view)

    def slow_move(self, view: View) -> Iterator[Move | Progress]:
        from solitaires.games.racko.kernels.expert import expert_move

        yield expert_move(view, self.levels)


def read_seating(players: int, people: int, names: str, bots: str) -> Seating:
    """The arguments are the game's options of the same names."""
    if people > players:
        raise InputError(f"--people {people} needs --players {people} or more, not {players}")
    levels, places = [read_level(name) for name in split_words(bots) or [""]], players - people
    if len(levels) not in (1, places):
        raise InputError(
            f"--bots names {len(levels)} bots, but with {players} players you have "
            f"{counted(places, 'opponent' if people == 1 else 'seat')}"
            f"{'' if people == 1 else ' for bots'}; give one name, or one for each"
        )
    seating = Seating(_read_names(names, people), tuple(levels * (places // len(levels))))
    taken = [seat.name.casefold() for seat in seating.seats]
    for seat in seating.seats:
        if taken.count(seat.name.casefold()) > 1:
            raise InputError(f"--names: two seats would be called {quoted(seat.name)}")
    return seating


def _read_names(text: str, people: int) -> tuple[str, ...]:
    """Commas or semicolons separate names; so do spaces, if that gives one for each person."""
    names = [name.strip() for name in re.split("[,;]", text) if name.strip()]
    if len(names) == 1 and len(text.split()) == people:
        names = [name.strip(",;") for name in text.split()]
    if len(names) > people:
        raise InputError(
            f"--names gives {len(names)} names for {counted(people, 'person', 'people')}; "
            f"add --people {len(names)}"
        )
    for name in names:
        if len(name) > NAME_LIMIT:
            raise InputError(f"--names: {quoted(name)} has more than {NAME_LIMIT} characters")
    usual = ["You"] if people == 1 else [f"Player {seat + 1}" for seat in range(people)]
    return (*map(printable, names), *usual[len(names) :])


class RackoMatch(Match[View]):
    result_name = "match_win"

    def deal_number(self, view: View) -> int:
        return view.deal

    @property
    def one_deal(self) -> dict[str, bool]:
        return {"single": True}


@dataclass(frozen=True)
class RackoAdviser(Adviser[State, View]):
    levels: tuple[str, ...]

    def hints(self, view: View, samples: int | None = None) -> Iterator[Hint | Progress]:
        if view.my_turn:
            from solitaires.games.racko.estimates import Sampler, rank_moves

            yield from rank_moves(Sampler(view, self.levels), view.turn_moves, samples)

    def decision(self, view: View, moves: Sequence[Move]) -> str | None:
        return moves[0] if moves and view.my_turn else None

    def foresee(self, view: View, move: Move) -> View:
        if not (view.my_turn and move in view.turn_moves):
            passing, first, *_, last = view.turn_moves
            raise IllegalMove(f"{quoted(move)} is neither {passing} nor one of {first} to {last}")
        if move == "draw":
            return replace(view, holding=True, stock_size=view.stock_size - 1)
        slot, card, rack = slot_of(move), view.card_on_offer, view.rack
        if slot is not None:
            rack, card = placed(rack, slot, card), rack[slot]
        turns = (*view.turns, Turn(view.seat, view.face_up, not view.holding, slot, card))
        discards = (*(view.discards if view.holding else view.discards[:-1]), card)
        return replace(view, rack=rack, discards=discards, holding=False, drawn=None, turns=turns)

    def is_harmless(self, view: View, move: Move) -> bool:
        return not view.my_turn

    def words(self, view: View, moves: Sequence[Move]) -> str:
        return "deal again" if view.ending else words.choice_words(view, moves[0])

    def luck_words(self, before: View, after: View) -> str:
        return words.luck_words(before, after)

    def chance(self, view: View, samples: int | None = None) -> Iterator[Number | Progress]:
        if view.ending:
            yield Exact(mpq(view.ending.winner == view.seat))
            return
        from solitaires.games.racko.estimates import estimate_figures

        for step in estimate_figures(view, self.levels, samples, with_match=False):
            figure = step if isinstance(step, Progress) else step["win"]
            assert not isinstance(figure, Table)
            yield figure

    def judge(
        self, view: View, move: Move, samples: int | None = None
    ) -> Iterator[Cost | Progress]:
        # The chance shown is that of `strong`'s move, which therefore gives nothing away.
        if not view.my_turn or move == quick_move(BEST_QUICK, view):
            yield Cost()
        else:
            from solitaires.games.racko.estimates import judge_move

            yield from judge_move(view, self.levels, move, samples)

    def luck(
        self, before: View, move: Move, after: View, samples: int | None = None
    ) -> Iterator[Luck | Progress]:
        if after.drawn:
            from solitaires.games.racko.estimates import card_lucks

            lucks = yield from card_lucks(before, self.levels)
            yield Luck(lucks[after.drawn])
        else:
            yield Luck()

    def hopes(self, view: View) -> Iterator[Deck | Progress]:
        if view.my_turn and not view.holding:
            from solitaires.games.racko.estimates import find_hopes

            yield from find_hopes(view, self.levels)
        else:
            yield ()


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
        return view.turn_moves if view.my_turn else ()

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
            from solitaires.games.racko.estimates import estimate_figures

            yield from estimate_figures(view, self.levels, samples)

    def first_guess(self, view: View) -> Figures:
        return {} if view.ending else {"win": odds.first_guess(view, self.levels)}

    def warm_up(self) -> Iterator[Progress]:
        from solitaires.games.racko.estimates import Sampler
        from solitaires.games.racko.kernels.expert import expert_move

        view = self.view(self.start(Dealer("")), 0)
        yield Progress(0, 2, "Getting the odds ready")
        Sampler(view, self.levels).play(range(1))
        yield Progress(1, 2, "Getting the bots ready")
        expert_move(view, self.levels)

    def odds(self) -> Figures:
        return odds.opening_figures(self.table_rules, self.levels)

    def feats(self, view: View) -> tuple[Feat, ...]:
        count = odds.in_order(view.dealt)
        words = f"dealt {counted(count, 'card')} in order"
        return (Feat(words, odds.order_rarity(count)),)

    def narrate(self, before: View, move: Move, after: View) -> str:
        return words.narrate(before, move, after)

    def progress(self, view: View) -> str:
        return words.progress(view)

    def describe(self, view: View) -> list[str]:
        return words.describe(view, self.multiplayer.seats)

    def explain(self, view: View, figures: Figures) -> Report:
        from solitaires.games.racko.explain import explain

        return explain(view, figures)
