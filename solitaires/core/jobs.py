"""Running slow work to its end, here or over several processes."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from solitaires.core.figures import Progress

T = TypeVar("T")
R = TypeVar("R")

# Each is called when a kernel is not in the cache, and is about to be compiled.
compile_watchers: list[Callable[[], None]] = []


def final(steps: Iterable[T | Progress]) -> T | None:
    """The last result of a slow job."""
    results = deque((step for step in steps if not isinstance(step, Progress)), maxlen=1)
    return results[0] if results else None


def spread(work: Callable[[T], R], tasks: Iterable[T], jobs: int | None = 1) -> Iterator[R]:
    """`map`, in order, over `jobs` processes; None means one a core."""
    jobs = jobs or os.cpu_count() or 1
    if jobs == 1:
        yield from map(work, tasks)
        return
    import multiprocessing

    with multiprocessing.get_context("spawn").Pool(jobs, initializer=follow_parent) as pool:
        yield from pool.imap(work, tasks)


def follow_parent() -> None:
    """Make this child process leave Ctrl-C to its parent, and end when the parent does."""
    import multiprocessing
    import threading

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
