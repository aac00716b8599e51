"""The positions of one game, and the actions that led from each to the next.

An *action* is what one key did, with the moves that followed from it by themselves. It is the unit
of undo. A bot's move is an action of the bot's.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import Any

from solitaires.core.errors import IllegalMove, InputError
from solitaires.core.game import AnyGame, Status
from solitaires.core.parts import Move, Seat
from solitaires.core.shuffle import Dealer
from solitaires.core.text import listed, quoted

_ALONE = (Seat("You"),)


class History:
    """`states[n]` is the table after `moves[:n]`. Moves past `ply` can be redone."""

    def __init__(self, game: AnyGame, dealer: Dealer) -> None:
        self.game, self.dealer = game, dealer
        self.states: list[Any] = [game.start(dealer)]
        self.moves: list[Move] = []
        self.starts: list[int] = []  # the ply at which each action begins
        self.ply = 0
        self.seats = game.multiplayer.seats if game.multiplayer else _ALONE
        self.people = tuple(number for number, seat in enumerate(self.seats) if not seat.bot)
        self.seat = self.people[0]  # the person whose view is shown
        self._seen: tuple[Any, int, Any] = (None, 0, None)  # a state, a seat, and that view

    @property
    def state(self) -> Any:
        return self.states[self.ply]

    @property
    def view(self) -> Any:
        if self._seen[0] is not self.state or self._seen[1] != self.seat:
            self._seen = (self.state, self.seat, self.game.view(self.state, self.seat))
        return self._seen[2]

    def view_at(self, ply: int, seat: int | None = None) -> Any:
        seat = self.seat if seat is None else seat
        if (ply, seat) == (self.ply, self.seat):
            return self.view
        return self.game.view(self.states[ply], seat)

    @property
    def status(self) -> Status:
        return self.game.status(self.view)

    # Seats

    @property
    def shared(self) -> bool:
        return len(self.people) > 1

    def find_person(self, name: str) -> int:
        names = [self.seats[seat].name for seat in self.people]
        for seat, known in zip(self.people, names, strict=True):
            if known.casefold() == name.strip().casefold():
                return seat
        raise InputError(f"nobody in this game is called {quoted(name)}; it has {listed(names)}")

    @property
    def to_move(self) -> int | None:
        """None while every card lies open, and any person may go on."""
        return self.to_move_at(self.ply)

    def to_move_at(self, ply: int) -> int | None:
        multiplayer = self.game.multiplayer
        return multiplayer.to_move(self.view_at(ply)) if multiplayer else self.seat

    def mover_at(self, ply: int) -> int:
        """Whose move it is there. One that is open to anybody counts as the first person's."""
        seat = self.to_move_at(ply)
        return self.people[0] if seat is None else seat

    @property
    def mover_view(self) -> Any:
        return self.view_at(self.ply, self.to_move)

    @property
    def bot_to_move(self) -> bool:
        return self.mover_at(self.ply) not in self.people

    # Deals and actions

    def deal_at(self, ply: int) -> int:
        match = self.game.match
        return match.deal_number(self.view_at(ply)) if match else 0

    def deal_start(self, ply: int) -> int:
        """The first position of the deal that this one belongs to."""
        return (
            bisect_left(range(ply), self.deal_at(ply), key=self.deal_at) if self.game.match else 0
        )

    def deal_end(self, ply: int) -> int:
        return bisect_right(range(len(self.states)), self.deal_at(ply), key=self.deal_at) - 1

    def last_action(self, seats: Iterable[int]) -> int | None:
        """Where the latest action by one of these seats began."""
        seats = set(seats)
        begun = self.starts[: bisect_left(self.starts, self.ply)]
        return next((ply for ply in reversed(begun) if self.mover_at(ply) in seats), None)

    def next_action(self) -> int:
        """Where a person's next action begins; failing that, the last position."""
        later = self.starts[bisect_left(self.starts, self.ply + 1) :]
        return next((ply for ply in later if self.mover_at(ply) in self.people), len(self.moves))

    def narration(self, ply: int | None = None) -> str:
        """What the move that led to a position did."""
        ply = self.ply if ply is None else ply
        if not ply:
            return ""
        return self.game.narrate(self.view_at(ply - 1), self.moves[ply - 1], self.view_at(ply))

    def open_news(self) -> tuple[str, ...]:
        """The latest turns, one for each seat, in words that give no card away."""
        news: list[str] = []
        for ply in range(self.ply, self.deal_start(self.ply), -1):
            mover = self.mover_at(ply - 1)
            if self.to_move_at(ply) != mover:
                onlooker = (mover + 1) % len(self.seats)
                before, after = (self.view_at(p, onlooker) for p in (ply - 1, ply))
                news.insert(0, self.game.narrate(before, self.moves[ply - 1], after))
            if len(news) == len(self.seats):
                break
        return tuple(news)

    # Moving

    def move(self, move: Move, joined: bool = False) -> None:
        """Play for whoever is to move. A `joined` move is part of the action before it."""
        move = self.game.read_move(move)
        if self.moves[self.ply : self.ply + 1] != [move]:
            after = self.game.apply(self.state, move, self.dealer)
            self.drop_undone()
            self.moves.append(move)
            self.states.append(after)
        place = slice(bisect_left(self.starts, self.ply), bisect_left(self.starts, self.ply + 1))
        self.starts[place] = [] if joined and self.ply else [self.ply]
        self.ply += 1

    def follow(self, moves: Iterable[Move]) -> None:
        """Play a list of moves, each an action. A refusal names its place in the list."""
        for number, move in enumerate(moves, 1):
            try:
                self.move(move)
            except IllegalMove as error:
                raise IllegalMove(f"move {number}, {quoted(move)}: {error}") from error

    def drop_undone(self) -> None:
        del self.moves[self.ply :], self.states[self.ply + 1 :]
        del self.starts[bisect_left(self.starts, self.ply) :]
