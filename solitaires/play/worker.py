"""The screen's end of the worker: a process that runs slow jobs and streams what they yield."""

import os
import pickle
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from queue import SimpleQueue
from typing import IO, Any

from solitaires.core.folders import compile_cache
from solitaires.play.jobs import Job

_MOST_DEATHS = 4


class Worker:
    """Starts with the first job, and again if it dies.

    Every method and callback runs on the owner's thread: `post` hands a call over to it.
    """

    def __init__(
        self,
        post: Callable[[Callable[[], None]], object],
        on_change: Callable[[], object] = lambda: None,
    ) -> None:
        self.compiling = False
        self.process: subprocess.Popen[bytes] | None = None
        self._post = post
        self._on_change = on_change
        self._jobs: dict[int, Job] = {}
        self._numbers = count()
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def submit(self, job: Job) -> Job:
        number = next(self._numbers)
        self._jobs[number] = job
        if self.process is None:
            try:
                self._start()
            except OSError as error:
                self._post(partial(self._end, number, str(error)))
                return job
        self._outbox.put(pickle.dumps((number, job.urgent, pickle.dumps(job.call))))
        return job

    def cancel(self, job: Job | None) -> None:
        """No callback of the job is called after this."""
        for number in [number for number, live in self._jobs.items() if live is job]:
            del self._jobs[number]
            self._outbox.put(pickle.dumps((number, False, None)))

    def close(self) -> None:
        self._jobs.clear()
        self._outbox.put(None)
        process, self.process = self.process, None
        if process:
            process.kill()
            process.wait()

    def _start(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "solitaires.play.worker_process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
        )
        self._outbox = SimpleQueue()
        # Threads, because a pipe blocks while the worker is starting or busy.
        threading.Thread(target=_send, args=(self._outbox, self.process.stdin), daemon=True).start()
        threading.Thread(target=self._listen, args=(self.process,), daemon=True).start()

    def _listen(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdout
        with suppress(RuntimeError), process.stdout:  # the owner's loop may have closed
            with suppress(EOFError, OSError, pickle.UnpicklingError):
                while True:
                    self._post(partial(self._receive, *pickle.load(process.stdout)))
            self._post(lambda: self._revive(process))

    def _receive(self, kind: str, number: int, payload: Any) -> None:
        if self.compiling != (kind == "compiling"):
            self.compiling = not self.compiling
            self._on_change()
        if kind == "end":
            self._end(number, payload)
        elif kind == "step" and (job := self._jobs.get(number)):
            job.on_step(payload)

    def _end(self, number: int, error: str | None) -> None:
        job = self._jobs.pop(number, None)
        if job and job.on_end:
            job.on_end(error)

    def _revive(self, dead: subprocess.Popen[bytes]) -> None:
        if dead is not self.process:
            return
        jobs = list(self._jobs.values())
        self.close()
        self.compiling = False
        for job in jobs:
            job.deaths += 1
        if any(job.deaths == _MOST_DEATHS - 1 for job in jobs):
            # Damaged machine code loads without complaint, and crashes when it runs.
            shutil.rmtree(compile_cache(), ignore_errors=True)
        for job in jobs:
            if job.deaths < _MOST_DEATHS:
                self.submit(job)
            elif job.on_end:
                job.on_end("the worker keeps stopping")


def _send(outbox: SimpleQueue[bytes | None], pipe: IO[bytes]) -> None:
    with suppress(OSError), pipe:
        for message in iter(outbox.get, None):
            pipe.write(message)
            pipe.flush()
