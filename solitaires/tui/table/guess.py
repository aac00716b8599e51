"""Hidden odds, and the mode in which the player guesses them."""

from solitaires.core.errors import InputError
from solitaires.core.numbers import number_text, percent
from solitaires.core.text import counted
from solitaires.play.controller import Controller
from solitaires.play.guessing import read_guess, score_guess
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.screens.base import CanvasScreen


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
            screen.say("Guess mode: the odds hide from the next move on, and g takes your guess.")
        else:
            screen.ask(label, "Your guess, such as 25% or 1 in 4.", self._score)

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

    def draw_hidden(self, sheet: Sheet) -> None:
        sheet.heading("Guess the odds" if self.on else "Odds hidden")
        sheet.take(1)
        sheet.row("Show them", "o", "accent bold")
        if self._controller.game.headline_name:
            sheet.row("Guess first", "g", "accent bold").spot(self.ask)
        sheet.take(1)
        if self.scores:
            sheet.note(f"Your score: {self._average()}.")
            sheet.take(1)
