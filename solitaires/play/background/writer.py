"""Writing to the data folder off the caller's thread, and again until it succeeds."""

from collections.abc import Callable, Hashable
from threading import Condition, Thread
from typing import TypeVar

from solitaires.core.errors import InputError
from solitaires.core.storage import NotSaved

K = TypeVar("K")

_GATHER = 0.02  # seconds; the frame is painted first, and a held key makes one write of several
_RETRY = 1.0
_LINGER = 30.0  # an idle thread lasts this long, as starting one delays a key by a millisecond


class Writer:
    """`trouble` says why something is still unwritten. `on_change` runs on the writer's thread."""

    def __init__(self, on_change: Callable[[], object] = lambda: None) -> None:
        self.trouble = ""
        self._on_change = on_change
        self._waiting: dict[Hashable, Callable[[], object]] = {}
        self._turn = Condition()
        self._thread: Thread | None = None
        self._hurried = False
        self._begun = self._ended = 0  # rounds of writing

    def submit(self, write: Callable[[], object], key: Hashable | None = None) -> None:
        """It replaces any write with the same key that is still waiting."""
        with self._turn:
            self._waiting[write if key is None else key] = write
            if self._thread is None:
                self._thread = Thread(target=self._run, daemon=True)
                self._thread.start()
            self._turn.notify_all()

    def waiting(self, kind: type[K]) -> list[K]:
        """The keys of this kind whose writes are still to come, the newest first."""
        with self._turn:
            return [key for key in reversed(self._waiting) if isinstance(key, kind)]

    def write_now(self, write: Callable[[], object]) -> bool:
        """Write now, for what the screen reads back at once. An `InputError` passes through.

        Says whether it is written. If the disk would not take it, it waits with the rest.
        """
        self.flush()  # what came before it goes first
        try:
            write()
        except NotSaved as error:
            with self._turn:  # so that `on_change` tells of its arrival, even at the next try
                self.trouble = _trouble(error)
                self.submit(write)
            self._on_change()
            return False
        return True

    def flush(self, seconds: float | None = None) -> bool:
        """Try all that waits at once, and say whether everything is written."""
        with self._turn:
            wanted, self._hurried = self._begun + 1, bool(self._waiting)
            self._turn.notify_all()
            self._turn.wait_for(lambda: not self._waiting or self._ended >= wanted, seconds)
            return not self._waiting

    def close(self) -> str:
        """A last try. What fails now is given up, and the reason is returned."""
        self.flush()
        with self._turn:
            self._waiting.clear()
        return self.trouble

    def _run(self) -> None:
        while batch := self._next_batch():
            written, trouble = _attempt(batch)
            with self._turn:
                for key in written:
                    if self._waiting.get(key) is batch[key]:
                        del self._waiting[key]
                changed, self.trouble = trouble != self.trouble, trouble
                self._ended += 1
                self._turn.notify_all()
            if changed:
                self._on_change()

    def _next_batch(self) -> dict[Hashable, Callable[[], object]]:
        with self._turn:
            if self._turn.wait_for(lambda: self._waiting, _LINGER):
                self._turn.wait_for(lambda: self._hurried, _RETRY if self.trouble else _GATHER)
            self._hurried = False
            if self._waiting:
                self._begun += 1
            else:
                self._thread = None
            return dict(self._waiting)


def _trouble(error: NotSaved) -> str:
    return f"cannot write to the data folder ({error.reason})"


def _attempt(batch: dict[Hashable, Callable[[], object]]) -> tuple[list[Hashable], str]:
    written: list[Hashable] = []
    trouble = ""
    for key, write in batch.items():
        try:
            write()
        except NotSaved as error:
            trouble = _trouble(error)
            if isinstance(error.__cause__, TimeoutError):
                break  # each of the others would wait as long for the lock
        except Exception as error:  # a thread that died would leave `flush` waiting for ever
            trouble = str(error) if isinstance(error, InputError) else repr(error)
        else:
            written.append(key)
    return written, trouble
