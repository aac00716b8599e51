"""The time that a game has taken."""

from dataclasses import dataclass
from time import monotonic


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
        return self.kept + monotonic() - self.since

    def running(self, on: bool) -> "Stopwatch":
        return Stopwatch(self.seconds, monotonic() if on and self.kept is not None else None)
