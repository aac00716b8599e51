"""Running slow work to its end, here or over several processes."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from math import ceil
from pathlib import Path
from time import perf_counter, process_time
from typing import Any, TypeAlias, TypeVar

from solitaires.core.errors import JobError
from solitaires.core.figures import Progress

T = TypeVar("T")
R = TypeVar("R")
Slow: TypeAlias = Generator[Progress, None, T]  # yields its progress, and returns its result

# Each is called when a kernel is not in the cache, and is about to be compiled.
compile_watchers: list[Callable[[], None]] = []

_CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")  # a container's share of the cores
_MOST_JOBS = 61 if sys.platform == "win32" else 256
_TASKS_AHEAD = 4_096  # how far tasks are handed out beyond the oldest unfinished one
# Without a safe path, a child would import the user's own random.py before Python's.
_CHILDS_ENVIRONMENT = {"PYTHONSAFEPATH": "1", "OPENBLAS_NUM_THREADS": "1"}
_CPU_TICK = 1 / 64 if sys.platform == "win32" else 0.0  # seconds


def final(steps: Iterable[T | Progress]) -> T | None:
    """The last result of a slow job."""
    results = deque((step for step in steps if not isinstance(step, Progress)), maxlen=1)
    return results[0] if results else None


def relay(steps: Iterable[T | Progress]) -> Slow[T]:
    """For one slow job inside another: pass its progress on, and return its last result."""
    for step in steps:
        if isinstance(step, Progress):
            yield step
        else:
            result = step
    return result


def finished(work: Slow[T]) -> T:
    """Run it to its end, and give what it returns."""
    try:
        while True:
            next(work)
    except StopIteration as stop:
        result: T = stop.value
        return result


def stopwatch() -> Callable[[], float]:
    """A function that gives the CPU seconds used since now. Wall time fills in between ticks."""
    wall, cpu = perf_counter(), process_time()
    return lambda: min(process_time() - cpu + _CPU_TICK, perf_counter() - wall)


def allowed_cores() -> int:
    """The cores that this process may use, which may be fewer than the machine has."""
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    with suppress(OSError, ValueError):  # no such file, or no limit in it
        quota, period = map(int, _CPU_QUOTA.read_text("ascii").split())
        return min(cores, ceil(quota / period))
    return cores


def spread(work: Callable[[T], R], tasks: Iterable[T], jobs: int | None = 1) -> Iterator[R]:
    """`map`, in order, over `jobs` processes; None means one for each core allowed."""
    jobs = min(jobs or allowed_cores(), _MOST_JOBS)
    if jobs == 1:
        yield from map(work, tasks)
        return
    from concurrent.futures import Future
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    waiting = iter(tasks)
    begun: deque[Future[R]] = deque()
    context = get_context("spawn")
    childs_end, lifeline = context.Pipe(duplex=False)
    with _childs_environment():
        pool = ProcessPoolExecutor(jobs, context, _follow_parent, (childs_end,))
    try:
        while True:
            with _childs_environment():  # a child is started when a task first needs it
                begun += (pool.submit(work, t) for t in islice(waiting, _TASKS_AHEAD - len(begun)))
            if not begun:
                break
            yield begun.popleft().result()
        pool.shutdown()
    except BrokenProcessPool as error:
        raise JobError(
            "one of the processes was killed or crashed; if memory ran out, try fewer --jobs"
        ) from error
    finally:
        lifeline.close()
        pool.shutdown()
        childs_end.close()


@contextmanager
def _childs_environment() -> Iterator[None]:
    added = _CHILDS_ENVIRONMENT.keys() - os.environ.keys()
    os.environ.update({name: _CHILDS_ENVIRONMENT[name] for name in added})
    try:
        yield
    finally:
        for name in added:
            del os.environ[name]


def _follow_parent(lifeline: Any) -> None:
    """Make this child leave Ctrl-C to its parent, and end at once when the parent lets go."""
    import threading

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
