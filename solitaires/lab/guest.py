"""A user's own function as a player. It runs in this process, so it need not pickle."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from solitaires.core.errors import InputError
from solitaires.core.game import AnyGame
from solitaires.core.shuffle import Dealer
from solitaires.core.text import printable, quoted


def nth_seed(seed: str, number: int) -> str:
    """Deal `number`, from 1, has the same cards whoever plays it."""
    return f"{seed}-{number}"


@dataclass(frozen=True)
class Guest:
    function: Callable[[Any], object]
    shown: Callable[[AnyGame, Any], object]  # what it is given of the game's own view

    @property
    def name(self) -> str:
        return printable(str(getattr(self.function, "__name__", type(self.function).__name__)))

    def play(self, game: AnyGame, state: Any, seat: int, dealer: Dealer, place: str) -> Any:
        """The state after its move, or None if it gives up a game that it plays alone.

        `place` names the deal and the move, for the error.
        """
        view = self.shown(game, game.view(state, seat))
        try:
            move = self.function(view)
        except KeyboardInterrupt as stop:  # perhaps because the function never returns
            stop.add_note(f"{place}: {self.name} was choosing. It saw {view}")
            raise
        except Exception as error:
            words = f"raised {type(error).__name__}: {error}"
            raise self._fault(place, words, view) from error
        if move is None and not game.multiplayer:
            return None
        if not isinstance(move, str):
            raise self._fault(place, f"returned {move!r:.60}, but a move is a string", view)
        try:
            return game.apply(state, game.read_move(move), dealer)
        except InputError as error:
            raise self._fault(place, f"played {quoted(move)}: {error}", view) from None

    def _fault(self, place: str, words: str, view: object) -> InputError:
        error = InputError(f"{place}: {self.name} {words}")
        error.add_note(f"It saw {view}")
        return error
