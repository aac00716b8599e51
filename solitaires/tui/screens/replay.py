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
    kind = "replay"

    def __init__(
        self, session: Session, on_spoiler: Callable[[], object] | None = None, ply: int = 0
    ) -> None:
        """`on_spoiler` tells the table at which this game is being played, if there is one."""
        session.ply = ply
        super().__init__(session)
        self.on_spoiler = on_spoiler
        self.jump = self.go_to
        self._pacer = Pacer(self)

    def on_mount(self) -> None:
        if len(self.controller.people) > 1:
            self.follow(self.now.seat)

    def follow(self, seat: int) -> None:
        self._pacer.stop()
        self.controller.follow_person(seat)

    def go_to(self, ply: int) -> None:
        self._pacer.stop()
        self._show(ply)

    def _show(self, ply: int) -> bool:
        ply = min(max(ply, 0), self.controller.last_ply)
        if ply != self.now.ply:
            self.controller.go_to(ply)
        return ply < self.controller.last_ply

    def heading(self) -> tuple[str, str, str]:
        title, details, _ = super().heading()
        details = " · ".join(filter(None, [self.controller.labels.name, details]))
        return f"Replay: {title}", details, f"move {self.now.ply} of {self.controller.last_ply}"

    def tip(self) -> str:
        if self.controller.curtained:
            return "This game is unfinished, so each person's cards are still their secret."
        if not self.now.ply:
            note = self.controller.labels.note
            return note or "→ steps, Space plays, and a click on the graph jumps."
        return f"{sentence(self.now.narration)}."

    def wheel(self, rows: int) -> None:
        self.go_to(self.now.ply + (1 if rows > 0 else -1))

    def keys(self) -> list[Key]:
        ply, running = self.now.ply, self._pacer.running
        if self.controller.curtained:
            return [*self.curtain_keys(), *self._people_keys()]
        return [
            Key("right r", "step", partial(self.go_to, ply + 1), "A move on, or back", "←→"),
            Key("left u", "", partial(self.go_to, ply - 1)),
            Key("space a", "pause" if running else "play", self._run, "Play by itself, or pause"),
            Key("down pagedown", "", partial(self.go_to, ply + 10), "Ten moves on"),
            Key("up pageup", "", partial(self.go_to, ply - 10), "Ten moves back"),
            Key("home", "", partial(self.go_to, 0), "To the deal"),
            Key("end", "", partial(self.go_to, self.controller.last_ply), "To the end"),
            *self._people_keys(),
            Key("j", "jump", self._ask_move, "Jump to a move by its number"),
            Key("p", "play on", self._play_on, "Play on from here, as a new game"),
            Key("v", "review", self._review, "Review the game: luck and mistakes"),
            *self.odds_keys(),
        ]

    def _people_keys(self) -> list[Key]:
        people = self.controller.people
        following = people[(people.index(self.now.seat) + 1) % len(people)]
        label, help = f"as {self.now.seats[following].name}", "See it as the next person did"
        return [Key("e", label, partial(self.follow, following), help)] if len(people) > 1 else []

    def _review(self) -> None:
        self.program.review(self.controller.copy(), self.on_spoiler)

    def _run(self) -> None:
        if self._pacer.running:
            self._pacer.stop()
            return
        self._show(0 if self.now.ply == self.controller.last_ply else self.now.ply + 1)
        self._pacer.start(_PACE, lambda: self._show(self.now.ply + 1))

    def _ask_move(self) -> None:
        def accept(text: str) -> None:
            number = text.strip()
            if not (
                number.isdecimal() and len(number) < 10 and int(number) <= self.controller.last_ply
            ):
                raise InputError(
                    f"{quoted(text)} is not a move from 0 to {self.controller.last_ply}"
                )
            self.go_to(int(number))

        self.ask("Jump", f"A move from 0 to {self.controller.last_ply}.", accept)

    def _play_on(self) -> None:
        self.program.play(self.controller.branch(self.now.ply))
