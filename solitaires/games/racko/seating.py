"""Who sits where: people from seat 0 on, and then bots."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.notation import words
from solitaires.core.parts import Move, Multiplayer, Seat
from solitaires.core.text import counted, printable, quoted
from solitaires.games.racko.bots import BEST_QUICK, quick_move, read_level
from solitaires.games.racko.view import View

NAME_LIMIT = 12


@dataclass(frozen=True)
class Seating(Multiplayer[View]):
    people: tuple[str, ...]  # their names
    bots: tuple[str, ...]  # their levels

    @property
    def seats(self) -> tuple[Seat, ...]:
        bots = (Seat(f"Bot {number}", level) for number, level in enumerate(self.bots, 1))
        return (*map(Seat, self.people), *bots)

    @property
    def levels(self) -> tuple[str, ...]:
        """The bot in each seat; in a person's, the one that estimates take them for."""
        return (BEST_QUICK,) * len(self.people) + self.bots

    def to_move(self, view: View) -> int | None:
        return None if view.ending else view.mover

    def quick_move(self, view: View) -> Move | None:
        level = self.levels[view.seat]
        return None if level == "expert" else quick_move(level, view)

    def slow_move(self, view: View) -> Iterator[Move | Progress]:
        from solitaires.games.racko.expert import expert_move

        yield expert_move(view, self.levels)


def read_seating(players: int, people: int, names: str, bots: str) -> Seating:
    """From the options of these names."""
    if people > players:
        raise InputError(f"--people {people} needs --players {people} or more, not {players}")
    levels, places = [read_level(name) for name in words(bots) or [""]], players - people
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
    """Commas or semicolons part them; so do spaces, where that gives one name for each person."""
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
