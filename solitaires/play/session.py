"""A game in progress: its history, and the place in it."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, Literal

from solitaires.core.errors import IllegalMove
from solitaires.core.figures import Estimate, Exact, Figures, Number
from solitaires.core.game import PLAYER, AnyGame, Move, Status
from solitaires.core.jobs import final
from solitaires.core.shuffle import Dealer
from solitaires.core.text import quoted
from solitaires.play.deals import Deal
from solitaires.play.standing import Rarity, Reviewed, Standing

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
        self.chances: dict[int, float] = {}  # by ply, the slow chance of winning the whole game
        self.rarest: Rarity | None = None
        self.unaided: Standing | None = None  # how the game stood when help was first taken
        self.reviewed: Reviewed | None = None
        self.imported = False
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
        if isinstance(result := slow.get(self.game.result_name), Number):
            self.chances[self.ply] = min(max(result.value, 0.0), 1.0)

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

    # The record

    def standing(self) -> Standing:
        for feat in self.game.feats(self.view):
            if self.rarest is None or feat.chance < self.rarest.chance:
                self.rarest = Rarity(feat.words, float(feat.chance))
        chances = {ply: chance for ply, chance in self.chances.items() if ply <= self.ply}
        status = self.status
        if self.game.result_name == self.game.headline_name:
            for ply in (0, self.ply):
                if figure := self.headline_at(ply):
                    chances[ply] = figure.value
            if isinstance(figure, Exact) and not figure.ratio and status == "playing":
                status = "lost"
        if status != "playing" and self.ply:
            chances.pop(self.ply, None)  # a result is no forecast
        first, last = (chances[min(chances)], chances[max(chances)]) if chances else (None, None)
        chance = last if status == "playing" else float(status == "won")
        return Standing(status, first, chance, self.rarest)

    def assist(self, how: Assist) -> None:
        """Mark the game as helped. What happened before the help still counts in the record."""
        if not self.assists and self.ply:
            self.unaided = self.standing()
        self.assists.add(how)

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
        if unseen != set(self.game.unseen(self.view_at(ply))) or not all(
            self.game.to_move(self.view_at(p)) == PLAYER for p in range(ply, self.ply)
        ):
            self.assist("undo")
        self.ply = ply

    def redo(self) -> bool:
        last = len(self.moves)
        if self.ply == last:
            return False
        self.ply = next((p for p in range(self.ply + 1, last) if self._is_stop(p)), last)
        return True

    def copy(self) -> "Session":
        """The same game, to step through without disturbing this one."""
        twin = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, list | set | dict):
                setattr(twin, name, copy(value))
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
            self.chances.pop(ply, None)
            self._headlines.pop(ply, None)
        del self.moves[self.ply :], self.states[self.ply + 1 :]
