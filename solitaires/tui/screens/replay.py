"""Stepping through a saved game, with the odds as they stood."""

from collections.abc import Callable
from functools import partial

from solitaires.core.errors import InputError
from solitaires.core.text import quoted, sentence
from solitaires.play.session import Session
from solitaires.tui.keys import Key
from solitaires.tui.table.autoplay import Pacer
from solitaires.tui.table.screen import TableScreen

_PACE = 0.45


class ReplayScreen(TableScreen):
    def __init__(
        self, session: Session, on_spoiler: Callable[[], object] | None = None, ply: int = 0
    ) -> None:
        """`on_spoiler` tells the table at which this game is being played, if there is one."""
        session.ply = ply
        super().__init__(session)
        self.on_spoiler = on_spoiler
        self.panel.jump = self.go_to
        self._pacer = Pacer(self)

    def on_mount(self) -> None:
        if self.session.shared:
            self.follow(self.session.seat)

    def follow(self, seat: int) -> None:
        self._pacer.stop()
        self.controller.follow_person(seat)

    @property
    def last_ply(self) -> int:
        return len(self.session.moves)

    def go_to(self, ply: int) -> None:
        self._pacer.stop()
        self._show(ply)

    def _show(self, ply: int) -> bool:
        ply = min(max(ply, 0), self.last_ply)
        if ply != self.session.ply:
            self.controller.go_to(ply)
        return ply < self.last_ply

    def heading(self) -> tuple[str, str, str]:
        title, details, _ = super().heading()
        details = " · ".join(filter(None, [self.session.labels.name, details]))
        return f"Replay: {title}", details, f"move {self.session.ply} of {self.last_ply}"

    def tip(self) -> str:
        if self.controller.curtained:
            return "This game is unfinished, so each person's cards are still their secret."
        if not self.session.ply:
            return (
                self.session.labels.note or "→ steps, Space plays, and a click on the graph jumps."
            )
        return f"{sentence(self.session.narration())}."

    def wheel(self, rows: int) -> None:
        self.go_to(self.session.ply + (1 if rows > 0 else -1))

    def keys(self) -> list[Key]:
        ply, running = self.session.ply, self._pacer.running
        if self.controller.curtained:
            return [*self.curtain_keys(), *self._people_keys()]
        return [
            Key("right r", "step", partial(self.go_to, ply + 1), "A move on, or back", "←→"),
            Key("left u", "", partial(self.go_to, ply - 1)),
            Key("space a", "pause" if running else "play", self._run, "Play by itself, or pause"),
            Key("down pagedown", "", partial(self.go_to, ply + 10), "Ten moves on"),
            Key("up pageup", "", partial(self.go_to, ply - 10), "Ten moves back"),
            Key("home", "", partial(self.go_to, 0), "To the deal"),
            Key("end", "", partial(self.go_to, self.last_ply), "To the end"),
            *self._people_keys(),
            Key("j", "jump", self._ask_move, "Jump to a move by its number"),
            Key("p", "play on", self._play_on, "Play on from here, as a new game"),
            Key("v", "review", self._review, "Review the game: luck and mistakes"),
            *self.odds_keys(),
        ]

    def _people_keys(self) -> list[Key]:
        people = self.session.people
        following = people[(people.index(self.session.seat) + 1) % len(people)]
        label, help = f"as {self.session.seats[following].name}", "See it as the next person did"
        return [Key("e", label, partial(self.follow, following), help)] if len(people) > 1 else []

    def _review(self) -> None:
        self.program.review(self.session.copy(), self.on_spoiler)

    def _run(self) -> None:
        if self._pacer.running:
            self._pacer.stop()
            return
        self._show(0 if self.session.ply == self.last_ply else self.session.ply + 1)
        self._pacer.start(_PACE, lambda: self._show(self.session.ply + 1))

    def _ask_move(self) -> None:
        def accept(text: str) -> None:
            number = text.strip()
            if not (number.isdecimal() and len(number) < 10 and int(number) <= self.last_ply):
                raise InputError(f"{quoted(text)} is not a move from 0 to {self.last_ply}")
            self.go_to(int(number))

        self.ask("Jump", f"A move from 0 to {self.last_ply}.", accept)

    def _play_on(self) -> None:
        self.program.play(self.session.branch(self.session.ply))
