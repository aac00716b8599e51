"""The coach at the table: the last mistake one key away, and the tutor."""

from textual import events

from solitaires.play.controller import Controller
from solitaires.play.puzzles.misplays import SEARCH, Misplay, find_last_misplay, has_misplay
from solitaires.play.puzzles.tutor import Tutor
from solitaires.present.table import NO_MISTAKE, Presenter
from solitaires.tui.keys import Key
from solitaires.tui.shell.screen import CanvasScreen


class Coach:
    def __init__(self, screen: CanvasScreen, controller: Controller, presenter: Presenter) -> None:
        self._screen, self._controller, self._presenter = screen, controller, presenter
        self.tutor = Tutor(controller, lambda: screen.program.settings.tutor, self._stop)
        self._typed_ahead: list[events.Key] = []

    @property
    def _is_compiling(self) -> bool:
        return self._controller.jobs.runner.compiling

    def keys(self, odds_hidden: bool) -> list[Key]:
        if not self._controller.game.adviser:
            return []
        label = "mistake" if not odds_hidden and has_misplay(self._controller) else ""
        return [Key("m", label, self._find, "Your last mistake, and why it was one")]

    def waiting_keys(self) -> list[Key]:
        """While the tutor judges a move."""
        keys = [Key("escape", "take it back", self._take_back)]
        if self._is_compiling:
            keys.append(Key("enter", "play it unchecked", self.tutor.play_anyway))
        return keys

    def words(self, is_quiet: bool) -> str:
        if self.tutor.is_judging:
            getting_ready = "The tutor is getting ready, this once. Enter plays the move unchecked."
            return getting_ready if self._is_compiling else "The tutor is looking at your move…"
        if SEARCH in self._controller.jobs:
            return "Looking for your last mistake…"
        mistake = "" if is_quiet else self._presenter.mistake_words()
        return mistake and f"{mistake} m shows why."

    def holds_back(self, event: events.Key) -> bool:
        """A key that is pressed before the tutor has answered waits for the move."""
        if not self.tutor.is_judging or self._is_compiling or event.key in ("escape", "q"):
            return False
        self._typed_ahead.append(event)
        return True

    def news(self) -> None:
        while self._typed_ahead and not self.tutor.is_judging and self._screen.is_active:
            self._screen.take_key(self._typed_ahead.pop(0))

    def _take_back(self) -> None:
        self._typed_ahead.clear()
        self.tutor.think_again()

    def _stop(self, misplay: Misplay) -> None:
        self._typed_ahead.clear()  # they were meant for the table after that move
        if self._screen.is_active:
            self._screen.program.explain(misplay, self._play_anyway)

    def _play_anyway(self) -> None:
        self._screen.attempt(self.tutor.play_anyway)

    def _find(self) -> None:
        find_last_misplay(self._controller, self._explain)

    def _explain(self, misplay: Misplay | None) -> None:
        if not misplay:
            self._screen.say(NO_MISTAKE)
        elif self._screen.is_active:
            self._screen.program.explain(misplay)
