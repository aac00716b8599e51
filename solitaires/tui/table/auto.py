"""What plays by itself: obvious moves, safe cards, the end of a sure win, a run of deals."""

from collections.abc import Callable

from solitaires.play.controller import Controller
from solitaires.tui.keys import Key
from solitaires.tui.shell.screen import CanvasScreen
from solitaires.tui.table.pacer import Pacer

_PACE, _FINISH_PACE, _DEAL_PACE = 0.14, 0.08, 0.09  # seconds


class Automatic:
    def __init__(self, screen: CanvasScreen, controller: Controller, pacer: Pacer) -> None:
        self._screen, self._controller, self._pacer = screen, controller, pacer

    def play_on(self, go_on: Callable[[], bool] = lambda: True, pace: float = _PACE) -> None:
        step = self._controller.step
        if step() and go_on():
            self._pacer.start(pace, lambda: step() and go_on())

    def deal_until_won(self) -> None:
        self._pacer.start(_DEAL_PACE, lambda: not self._controller.play_a_deal())

    def moved(self) -> None:
        """A sure win is finished at a pace, so that its cards can be seen going up."""
        controller = self._controller
        if self._can_finish and controller.plays_safe_moves():
            self._pacer.start(
                _FINISH_PACE, lambda: controller.step(joined=True) and self._can_finish
            )

    @property
    def _can_finish(self) -> bool:
        auto_play = self._controller.game.auto_play
        return bool(auto_play and auto_play.finishing_move(self._controller.session.view))

    def keys(self) -> list[Key]:
        controller, game = self._controller, self._controller.game
        keys = []
        if game.auto_play and controller.session.status == "playing":
            label = "finish" if self._can_finish else ""
            keys.append(Key("a", label, self._play_safe_cards, "Play safe cards up, or finish"))
        if controller.obvious_move():
            keys.append(Key("space", "next", controller.step, "The next move"))
            keys.append(Key("enter", "", controller.step))
            if not game.adviser:
                keys.append(Key("a", "auto", self.play_on, "Play on while no choice matters"))
        return keys

    def _play_safe_cards(self) -> None:
        controller = self._controller
        if self._can_finish:
            self.play_on(pace=_FINISH_PACE)
        elif move := controller.safe_move():
            controller.act(move)
            while move := controller.safe_move():
                controller.act(move, joined=True)
        else:
            self._screen.say("No card is sure to be safe on a foundation; f sends one up anyway.")
