"""Short animations. They only change how things are drawn, so they never delay a key."""

from collections.abc import Callable
from time import monotonic

from textual.message_pump import MessagePump
from textual.timer import Timer

_FRAME = 1 / 30


class Motion:
    """One animation at a time: draw by `fraction`, which runs from 0 to 1 and rests at 1."""

    def __init__(self, owner: MessagePump, redraw: Callable[[], None]) -> None:
        self._owner = owner
        self._redraw = redraw
        self._timer: Timer | None = None
        self._name = ""
        self._start = self._seconds = 0.0

    def start(self, name: str, seconds: float) -> None:
        self.stop()
        self._name, self._start, self._seconds = name, monotonic(), seconds
        self._timer = self._owner.set_interval(_FRAME, self._tick)

    def fraction(self, name: str) -> float:
        if self._timer is None or name != self._name:
            return 1.0
        return min((monotonic() - self._start) / self._seconds, 1.0)

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None
            self._redraw()

    def _tick(self) -> None:
        if self.fraction(self._name) == 1:
            self.stop()
        self._redraw()
