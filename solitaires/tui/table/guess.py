"""Hidden odds, and the mode in which the player guesses them."""

from solitaires.core.errors import InputError
from solitaires.core.numbers import number_text, percent
from solitaires.core.text import counted
from solitaires.play.analysis.guessing import read_guess, score_guess
from solitaires.play.controller import Controller
from solitaires.tui.shell.screen import CanvasScreen


class Guessing:
    """While it is on, each position's odds stay hidden until they have been guessed."""

    def __init__(self, screen: CanvasScreen, controller: Controller) -> None:
        self._screen, self._controller = screen, controller
        self.on = False
        self.waiting = True
        self.scores: list[int] = []

    @property
    def odds_hidden(self) -> bool:
        return self.waiting if self.on else self._screen.program.settings.hide_odds

    def moved(self) -> None:
        self.waiting = True

    def ask(self) -> None:
        screen, label = self._screen, self._controller.game.headline_label
        already_seen = not self.odds_hidden
        self.on, self.waiting = True, self.waiting and not already_seen
        if already_seen:
            screen.say(
                "From the next move on, you guess the odds before you see them. o stops that."
            )
        else:
            screen.ask(label, "Your guess, such as 25% or 1 in 4. Esc passes.", self._score)

    def _score(self, text: str) -> None:
        guess, truth = read_guess(text), self._controller.snapshot.headline
        if truth is None:
            raise InputError("the true figure is still being worked out; try again in a moment")
        self.scores.append(score_guess(guess, truth.value))
        self.waiting = False
        self._screen.say(
            f"You said {percent(guess, 1)}; it is {number_text(truth)}. "
            f"Score {self.scores[-1]} of 100; {self._average()}."
        )

    def _average(self) -> str:
        mean = sum(self.scores) / len(self.scores)
        return f"average {mean:.0f} over {counted(len(self.scores), 'guess', 'guesses')}"
