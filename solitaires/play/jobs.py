"""A slow job, and the ways to run one: in the worker, or here and now."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Protocol


@dataclass(eq=False)
class Job:
    """`call` must pickle. `on_end` gets an error's message, or None."""

    call: Callable[[], Iterator[Any]]
    on_step: Callable[[Any], object]
    on_end: Callable[[str | None], object] | None = None
    urgent: bool = False  # someone is waiting for it, so other jobs pause
    deaths: int = 0


class Runner(Protocol):
    compiling: bool

    def submit(self, job: Job) -> Job: ...

    def cancel(self, job: Job | None) -> None: ...


class RunNow:
    """Finishes each job before it returns. `watch` may show the job's progress on the way."""

    compiling = False

    def __init__(self, watch: Callable[[Iterator[Any]], Iterator[Any]] = iter) -> None:
        self._watch = watch

    def submit(self, job: Job) -> Job:
        for step in self._watch(job.call()):
            job.on_step(step)
        if job.on_end:
            job.on_end(None)
        return job

    def cancel(self, job: Job | None) -> None:
        pass
