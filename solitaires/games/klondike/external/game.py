"""Klondike whose hidden cards nobody here knows. Its state holds no more than its view."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby

from solitaires.core.errors import IllegalMove
from solitaires.core.figures import Figures, Progress
from solitaires.core.game import Feat
from solitaires.core.parts import Adviser, Hint, Move
from solitaires.core.shuffle import Dealer
from solitaires.core.text import counted
from solitaires.games.klondike import rules, words
from solitaires.games.klondike.external import unknown_cards as unknown
from solitaires.games.klondike.external.unknown_cards import cards_seen, has_gaps, is_waiting, told
from solitaires.games.klondike.formats.partial import deck_showing
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.table import COLUMNS, UNSEEN, State, Table, View

BLANK = View(**vars(State.dealt(deck_showing((UNSEEN,) * COLUMNS), 3)))


@dataclass(frozen=True)
class External(Klondike):
    """Not in the registry: it has no deal to save, share or count in the record."""

    opening: View = BLANK  # the rules are the game's own, whatever this says

    @property
    def plain(self) -> Klondike:
        return Klondike(draw=self.draw, passes=self.passes, scoring=self.scoring)

    def start(self, dealer: Dealer) -> State:
        table = replace(self.opening, draw=self.draw, passes=self.limit, vegas=self.vegas)
        return _deduced(State(**vars(table)))

    def apply(self, state: State, move: Move, dealer: Dealer) -> State:
        state = replace(state, deal=())
        if cards := cards_seen(move):
            return _deduced(told(state, cards))
        if is_waiting(state):
            raise IllegalMove("first type the card that has come to light")
        return _deduced(rules.apply(state, move))

    def view(self, state: State, seat: int) -> View:
        return View(**vars(state))

    def moves(self, view: View) -> tuple[Move, ...]:
        return () if is_waiting(view) else super().moves(view)

    def obvious_move(self, view: View) -> Move | None:
        """The table must do only what the player did."""
        return None

    def figures(self, view: View) -> Figures:
        if is_waiting(view):
            return {}
        if not has_gaps(view):
            return self.plain.figures(view)
        is_stuck = unknown.is_stuck_with_gaps(view)
        return self.plain.figures(unknown.filled_in(view, view.unseen)) if is_stuck else {}

    def has_slow_figures(self, view: View) -> bool:
        if is_waiting(view):
            return False
        if has_gaps(view):
            return not unknown.is_stuck_with_gaps(view)
        return self.plain.has_slow_figures(view)

    def slow_figures(self, view: View, samples: int | None = None) -> Iterator[Figures | Progress]:
        if not self.has_slow_figures(view):
            return
        if not has_gaps(view):
            yield from self.plain.slow_figures(view, samples)
            return
        from solitaires.games.klondike.external.gap_advice import forecast
        from solitaires.games.klondike.odds.ceiling import with_ceiling

        yield (real := forecast(view, samples=samples).figures)
        yield from with_ceiling(real, view, samples)

    def first_guess(self, view: View) -> Figures:
        return {} if is_waiting(view) or has_gaps(view) else self.plain.first_guess(view)

    def feats(self, view: View) -> tuple[Feat, ...]:
        return ()

    def narrate(self, before: View, move: Move, after: View) -> str:
        cards = cards_seen(move)
        return f"saw {words.cards_text(cards)}" if cards else words.move_words(before, move)

    @property
    def adviser(self) -> "ExternalAdviser":  # type: ignore[override]
        return ExternalAdviser(self.plain)


@dataclass(frozen=True)
class ExternalAdviser(Adviser[State, View]):
    """It gives hints, each up to the first card that has to be named, and judges no move."""

    plain: Klondike

    def hints(self, view: View, samples: int | None = None) -> Iterator[Hint | Progress]:
        for step in self.whole_hints(view, samples):
            if isinstance(step, Progress) or not step:
                yield step
                continue
            first, *others = (replace(c, moves=unknown.until_waiting(view, c.moves)) for c in step)
            yield (replace(first, words=every_move(view, first.moves)), *others)

    def whole_hints(self, view: View, samples: int | None = None) -> Iterator[Hint | Progress]:
        if not has_gaps(view):
            yield from self.plain.adviser.hints(view, samples)
        elif not unknown.is_stuck_with_gaps(view):
            from solitaires.games.klondike.external.gap_advice import hints

            yield from hints(view, samples)

    def foresee(self, view: View, move: Move) -> View:
        return rules.apply(view, move)

    def words(self, view: View, moves: Sequence[Move]) -> str:
        return every_move(view, moves)


def rules_words(game: Klondike) -> str:
    """Even the usual rules are named, since the other table's may differ."""
    passes = counted(game.limit, "pass", "passes") if game.limit else "no limit on passes"
    return f"draw {game.draw}, {passes}" + ", Vegas" * game.vegas


def every_move(table: Table, moves: Sequence[Move]) -> str:
    """A line in full, to be made on the other table: 'draw twice, then 9♣ onto 10♦'."""
    tables = accumulate(moves[:-1], rules.apply, initial=table)
    steps = []
    for step, same in groupby(map(words.move_words, tables, moves)):
        count = len(list(same))
        steps.append(step + {1: "", 2: " twice"}.get(count, f" {count} times"))
    return ", then ".join(steps)


def _deduced(state: State) -> State:
    """The last unseen card needs no telling, unless it is still face down."""
    view = View(**vars(state))
    if len(unseen := view.unseen) != 1 or state.face_down:
        return state
    if UNSEEN in state.tops:
        return told(state, unseen)
    return replace(view, deal=()).filled(unseen)
