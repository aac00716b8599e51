"""The worker's own end: takes jobs from standard input and gives each a step in turn."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from queue import SimpleQueue
from time import monotonic
from typing import IO

from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.jobs import compile_watchers

Order = tuple[int, bool, bytes | None]  # a job's number, its urgency, and its call or a cancel
_QUIET = 0.25  # seconds


def _take_orders(pipe: IO[bytes], inbox: SimpleQueue[Order]) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            inbox.put(pickle.load(pipe))
    os._exit(0)  # the pipe closes however the screen's process ends, even by a kill


def thinned(steps: Iterable[object], clock: Callable[[], float]) -> Iterator[list[object]]:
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
        for steps in thinned(pickle.loads(call)(), monotonic):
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


if __name__ == "__main__":
    main()
