"""Things that happen by themselves, a step at a time: auto-play, bots, a running replay."""

from collections.abc import Callable

from textual.timer import Timer

from solitaires.tui.shell.screen import CanvasScreen


class Pacer:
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
