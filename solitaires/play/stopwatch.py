"""The time that a game has taken."""

import os
import signal
from dataclasses import dataclass
from time import monotonic


@dataclass
class _AwakeClock:
    """Seconds that leave out the time for which the program was stopped."""

    last: float = 0.0
    skipped: float = 0.0

    def now(self) -> float:
        self.last = monotonic() - self.skipped
        return self.last

    def stop(self, *_: object) -> None:
        """Stop the program, until the shell lets it go on."""
        last = self.now()
        try:
            os.kill(os.getpid(), signal.SIGSTOP)
        finally:  # a signal that ends the program may come with the one that wakes it
            self.skipped = monotonic() - last

    def skip_gap(self, *_: object) -> None:
        """Call on SIGCONT. SIGSTOP gives no warning, so the gap is taken from the last reading."""
        if os.isatty(0):  # a terminal that closes sends SIGCONT too, though nothing was stopped
            self.skipped = monotonic() - self.last


awake = _AwakeClock()


@dataclass(frozen=True)
class Stopwatch:
    kept: float | None = None  # None unless it was started by the game's first move
    since: float | None = None  # when it last began to run, if it is running

    @property
    def is_running(self) -> bool:
        return self.since is not None

    @property
    def seconds(self) -> float | None:
        if self.kept is None or self.since is None:
            return self.kept
        return self.kept + awake.now() - self.since

    def running(self, on: bool) -> "Stopwatch":
        return Stopwatch(self.seconds, awake.now() if on and self.kept is not None else None)
