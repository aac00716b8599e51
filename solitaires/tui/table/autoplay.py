"""What happens by itself, a step at a time: obvious moves, safe cards, and the bots' turns."""

from collections.abc import Callable

from textual.timer import Timer

from solitaires.play.controller import Controller
from solitaires.tui.keys import Key
from solitaires.tui.shell.screen import CanvasScreen


class Pacer:
    """Repeats a step at a pace that can be followed."""

    def __init__(self, screen: CanvasScreen) -> None:
        self._screen = screen
        self._timer: Timer | None = None
        self._run = object()

    @property
    def running(self) -> bool:
        return self._timer is not None

    def start(self, seconds: float, step: Callable[[], bool]) -> None:
        """Call `step` every so often until it returns False. It waits under another screen."""
        self.stop()
        run = self._run

        def advance() -> None:
            if not step() and run is self._run:
                self.stop()

        def tick() -> None:
            if run is self._run and self._screen.is_active:
                self._screen.attempt(advance)

        self._timer = self._screen.set_interval(seconds, tick)

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer, self._run = None, object()


_PACE, _FINISH_PACE, _DEAL_PACE = 0.14, 0.08, 0.09  # seconds


class AutoMoves:
    """Obvious moves, safe cards, the end of a sure win, and dealing until a win."""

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
        return bool(auto_play and auto_play.finishing_move(self._controller.snapshot.view))

    def keys(self) -> list[Key]:
        controller, game = self._controller, self._controller.game
        keys = []
        if game.auto_play and controller.snapshot.status == "playing":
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


_SECONDS_A_MOVE = {"slow": 1.2, "steady": 0.65, "quick": 0.25}
_HURRIED = 0.02


class BotTurns:
    def __init__(self, screen: CanvasScreen, controller: Controller) -> None:
        self._screen, self._controller = screen, controller
        self._pacer = Pacer(screen)
        self._hurried = False
        self._late = False  # its time has come, and it is still thinking

    def changed(self) -> None:
        self._pacer.stop()
        self._late = False
        if self._controller.bot_to_move:
            self._controller.start_bot()
            self._schedule()
        else:
            self._hurried = False

    def news(self) -> None:
        if self._late and self._controller.bot_is_ready and not self._pacer.running:
            self._pacer.start(_HURRIED, self._move)

    def hurry(self) -> None:
        if not (self._hurried and self._pacer.running):
            self._hurried = True
            self._schedule()

    def words(self) -> str:
        """Why the table is waiting, if that is not plain."""
        bot = self._controller.bot_to_move
        if not (bot and self._late and self._controller.jobs.runner.compiling):
            return ""
        return f"{bot.name} is waiting for its code to be compiled. That happens only once."

    def _schedule(self) -> None:
        pace = _SECONDS_A_MOVE[self._screen.program.settings.bot_pace]
        self._pacer.start(_HURRIED if self._hurried else pace, self._move)

    def _move(self) -> bool:
        if not self._controller.move_bot():
            self._late = True
        elif self._hurried:
            self._controller.move_bots()
        return False
