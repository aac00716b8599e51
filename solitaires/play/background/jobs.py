"""A slow job, the ways to run one, and the set of jobs that belong to one position."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Protocol

from solitaires.core.figures import Progress


@dataclass(eq=False)
class Job:
    """`call` must pickle. `on_end` gets an error's message, or None."""

    call: Callable[[], Iterator[Any]]
    on_step: Callable[[Any], object]
    on_end: Callable[[str | None], object] | None = None
    urgent: bool = False  # someone is waiting for it, so other jobs pause
    deaths: int = 0  # of the worker, while this job was in it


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


class JobSet:
    """The running jobs of one position, by name."""

    def __init__(self, runner: Runner, on_news: Callable[[str | None], object]) -> None:
        """`on_news` is called after every step and end, with an error's message or None."""
        self.runner = runner
        self.progress: dict[str, Progress] = {}
        self._on_news = on_news
        self._jobs: dict[str, Job] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._jobs

    @property
    def names(self) -> list[str]:
        return list(self._jobs)

    def start(
        self,
        name: str,
        call: Callable[[], Iterator[Any]],
        on_step: Callable[[Any], object],
        on_done: Callable[[], object] = lambda: None,
        urgent: bool = False,
    ) -> None:
        """It replaces any job of that name. `on_step` gets the results, without the progress."""

        def stepped(step: object) -> None:
            if isinstance(step, Progress):
                self.progress[name] = step
            else:
                on_step(step)
            self._on_news(None)

        def ended(error: str | None) -> None:
            self.stop(name)
            if error is None:
                on_done()
            self._on_news(error)

        self.stop(name)
        self._jobs[name] = Job(call, stepped, ended, urgent)
        self.runner.submit(self._jobs[name])

    def stop(self, name: str) -> None:
        self.runner.cancel(self._jobs.pop(name, None))
        self.progress.pop(name, None)

    def stop_all(self) -> None:
        for name in list(self._jobs):
            self.stop(name)
