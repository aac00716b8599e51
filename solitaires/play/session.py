"""A game in progress: its history, and the place in it."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, Literal

from solitaires.core.errors import IllegalMove
from solitaires.core.figures import Estimate, Figures, Number
from solitaires.core.game import PLAYER, AnyGame, Move, Status
from solitaires.core.jobs import final
from solitaires.core.shuffle import Dealer
from solitaires.core.text import quoted
from solitaires.play.deals import Deal

Assist = Literal["undo", "hint", "spoiler", "known-deal"]


@dataclass(frozen=True)
class Labels:
    """What a player has written on a game."""

    name: str = ""
    note: str = ""
    starred: bool = False


class Session:
    """`states[n]` is the table after `moves[:n]`. Moves past `ply` can be redone."""

    def __init__(self, deal: Deal, dealer: Dealer | None = None) -> None:
        self.deal = deal
        self.dealer = dealer or deal.dealer()
        self.states: list[Any] = [deal.game.start(self.dealer)]
        self.moves: list[Move] = []
        self.ply = 0
        self.assists: set[Assist] = {"known-deal"} if deal.known else set()
        self.estimates: dict[int, Estimate] = {}  # by ply, the headline figure as it stood
        self.started = datetime.now(UTC)
        self.labels = Labels()
        self._joined: set[int] = set()  # plies whose move is undone with the one before
        self._headlines: dict[int, Number | None] = {}
        self._view: tuple[Any, Any] = (None, None)
        self._figures: tuple[Any, Figures] = (None, {})

    @property
    def game(self) -> AnyGame:
        return self.deal.game

    @property
    def state(self) -> Any:
        return self.states[self.ply]

    @property
    def view(self) -> Any:
        """What the player sees."""
        if self._view[0] is not self.state:
            self._view = (self.state, self.game.view(self.state))
        return self._view[1]

    def view_at(self, ply: int) -> Any:
        return self.view if ply == self.ply else self.game.view(self.states[ply])

    @property
    def status(self) -> Status:
        return self.game.status(self.view)

    @property
    def to_move(self) -> int:
        return self.game.to_move(self.view)

    @property
    def mover_view(self) -> Any:
        """What the seat that is to move sees."""
        seat = self.to_move
        return self.view if seat == PLAYER else self.game.view(self.state, seat)

    @property
    def bot_to_move(self) -> bool:
        return self.status == "playing" and self.to_move != PLAYER

    # Figures

    @property
    def figures(self) -> Figures:
        """The quick figures."""
        if self._figures[0] is not self.state:
            self._figures = (self.state, self.game.figures(self.view))
        return self._figures[1]

    def all_figures(self, samples: int | None = None) -> Figures:
        """The quick figures and, after waiting for them, the slow ones."""
        if not self.game.has_slow_figures(self.view):
            return self.figures
        slow = final(self.game.slow_figures(self.view, samples)) or {}
        self.remember(slow)
        return self.figures | slow

    def remember(self, slow: Figures) -> None:
        """Keep this position's slow headline figure, for the graph and the save."""
        figure = slow.get(self.game.headline_name)
        if isinstance(figure, Estimate):
            self.estimates[self.ply] = figure
        elif isinstance(figure, Number):
            self._headlines[self.ply] = figure

    def headline_at(self, ply: int) -> Number | None:
        """The headline figure, if it is quick or was worked out before."""
        if ply not in self._headlines:
            self._headlines[ply] = self.game.headline(self.view_at(ply))
        return self._headlines[ply] or self.estimates.get(ply)

    def narration(self) -> str:
        """What the last move did."""
        if not self.ply:
            return ""
        return self.game.narrate(self.view_at(self.ply - 1), self.moves[self.ply - 1], self.view)

    # Moving

    def move(self, move: Move, joined: bool = False) -> None:
        """Play for whoever is to move. A `joined` move is undone with the one before it."""
        move = self.game.read_move(move)
        if self.moves[self.ply : self.ply + 1] != [move]:
            after = self.game.apply(self.state, move, self.dealer)
            self._drop_undone()
            self.moves.append(move)
            self.states.append(after)
        self.ply += 1
        (self._joined.add if joined else self._joined.discard)(self.ply)

    def follow(self, moves: Iterable[Move]) -> None:
        """Play a list of moves. A refusal names its place in the list."""
        for number, move in enumerate(moves, 1):
            try:
                self.move(move)
            except IllegalMove as error:
                raise IllegalMove(f"move {number}, {quoted(move)}: {error}") from error

    def next_move(self) -> Move | None:
        """The move that is made unasked: a bot's, or the player's where no choice matters."""
        if not self.bot_to_move:
            return self.game.obvious_move(self.view)
        if self.game.thinks_slowly(self.to_move):
            return final(self.game.slow_bot_move(self.mover_view))
        return self.game.bot_move(self.mover_view)

    def undo(self) -> bool:
        """Take back the player's last action, with all that followed from it."""
        if not self.ply:
            return False
        self.take_back(next((p for p in reversed(range(self.ply)) if self._is_stop(p)), 0))
        return True

    def take_back(self, ply: int) -> None:
        """Return to an earlier position. Having seen more than it shows counts as help."""
        unseen = set(self.game.unseen(self.view))
        latest = self.ply
        self.ply = ply
        if unseen != set(self.game.unseen(self.view)) or not all(
            self.game.to_move(self.view_at(p)) == PLAYER for p in range(ply, latest)
        ):
            self.assists.add("undo")

    def redo(self) -> bool:
        last = len(self.moves)
        if self.ply == last:
            return False
        self.ply = next((p for p in range(self.ply + 1, last) if self._is_stop(p)), last)
        return True

    def copy(self) -> "Session":
        """The same game, to step through without disturbing this one."""
        twin = copy(self)
        for name in ("states", "moves", "assists", "estimates", "_joined", "_headlines"):
            setattr(twin, name, copy(getattr(self, name)))
        return twin

    def branch(self, ply: int) -> "Session":
        """A new game from one of this game's positions."""
        branch = Session(
            replace(self.deal, known=True), Dealer(self.dealer.seed, dict(self.dealer.results))
        )
        branch.follow(self.moves[:ply])
        branch.estimates = {p: figure for p, figure in self.estimates.items() if p <= ply}
        return branch

    def vary(self, game: AnyGame) -> None:
        """Go on under other options, which must allow the moves so far."""
        varied = Session(replace(self.deal, game=game), self.dealer)
        varied.follow(self.moves)
        self.deal, self.states = varied.deal, varied.states

    def _is_stop(self, ply: int) -> bool:
        return ply + 1 not in self._joined and self.game.to_move(self.view_at(ply)) == PLAYER

    def _drop_undone(self) -> None:
        for ply in range(self.ply + 1, len(self.states)):
            self.estimates.pop(ply, None)
            self._headlines.pop(ply, None)
        del self.moves[self.ply :], self.states[self.ply + 1 :]
