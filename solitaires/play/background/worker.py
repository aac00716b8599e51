"""The worker: a process that runs slow jobs, a step of each in turn, and streams what they yield.

`Worker` is the screen's end of the pipes, and `main` is the process's end. `warm_up` is the job
that compiles every game's kernels on a first launch.
"""

import os
import pickle
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from time import monotonic
from typing import IO, Any

from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.jobs import compile_watchers
from solitaires.core.storage import compile_cache
from solitaires.games import GAMES, make_game
from solitaires.play.background.jobs import Job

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

    def close(self, wait: bool = True) -> None:
        """Without `wait` it returns at once: a process of low priority may be slow even to end."""
        self._jobs.clear()
        self._outbox.put(None)
        process, self.process = self.process, None
        if process:
            process.kill()
            if wait:
                process.wait()
            else:
                threading.Thread(target=process.wait, daemon=True).start()

    def _start(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "solitaires.play.background.worker"],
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


Order = tuple[int, bool, bytes | None]  # a job's number, its urgency, and its call or a cancel
_QUIET = 0.25  # seconds


# The worker's end


def _take_orders(pipe: IO[bytes], inbox: SimpleQueue[Order]) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            inbox.put(pickle.load(pipe))
    os._exit(0)  # the pipe closes however the screen's process ends, even by a kill


def throttle_steps(steps: Iterable[object], clock: Callable[[], float]) -> Iterator[list[object]]:
    """What to send after each step. Progress, and figures that only sharpen the last ones, are
    worth waking the screen for just a few times a second. The last figures always go.
    """
    quiet_until, names = 0.0, None
    held: list[object] = []
    for step in steps:
        sharper = isinstance(step, dict) and step.keys() == names
        if isinstance(step, dict):
            names, held = set(step), [] if sharper else held
        if (sharper or isinstance(step, Progress)) and clock() < quiet_until:
            held = [step] if sharper else held
            yield []
        else:
            yield [*held, step]
            quiet_until, held = clock() + _QUIET, []
    yield held


def _messages(number: int, call: bytes) -> Iterator[bytes]:
    error = None
    try:
        for steps in throttle_steps(pickle.loads(call)(), monotonic):
            yield b"".join(pickle.dumps(("step", number, step)) for step in steps)
    except InputError as refusal:
        error = str(refusal)
    except Exception as failure:  # one job's failure must not end the others
        error = f"{type(failure).__name__}: {failure}"
    yield pickle.dumps(("end", number, error))


def _serve(inbox: SimpleQueue[Order], replies: IO[bytes]) -> None:
    def reply(message: bytes) -> None:
        replies.write(message)
        replies.flush()

    compile_watchers.append(lambda: reply(pickle.dumps(("compiling", -1, None))))
    jobs: dict[int, tuple[bool, Iterator[bytes]]] = {}
    while True:
        while not jobs or not inbox.empty():
            number, urgent, call = inbox.get()
            if call is not None:
                jobs[number] = (urgent, _messages(number, call))
            else:
                jobs.pop(number, None)
        number = max(jobs, key=lambda number: jobs[number][0])
        job = jobs.pop(number)
        if message := next(job[1], None):
            reply(message)
        if message is not None:
            jobs[number] = job


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)
    # Private copies of the pipes, which a stray print or a child process cannot disturb.
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    inbox: SimpleQueue[Order] = SimpleQueue()
    threading.Thread(target=_take_orders, args=(orders, inbox), daemon=True).start()
    _serve(inbox, replies)


# Its first job


def _warm_marker() -> Path:
    """Named by when this copy was installed, so that an upgrade compiles again."""
    return compile_cache() / f"ready-{Path(__file__).stat().st_mtime_ns}"


def is_warm() -> bool:
    return _warm_marker().exists()


def warm_up() -> Iterator[Progress]:
    """A slow job. Where the cache cannot be written, compiling ahead would gain nothing."""
    _warm_marker().parent.mkdir(parents=True, exist_ok=True)
    for name in GAMES:
        yield from make_game(name).warm_up()
    _warm_marker().touch()


if __name__ == "__main__":
    main()
