"""The real program in a pseudo-terminal. POSIX only."""

import multiprocessing
import os
import re
import select
import subprocess
import sys
import time
from contextlib import suppress

import psutil

_ESCAPE = re.compile(r"\x1b\[[0-9;?<>=$ ]*[A-Za-z]")
PATIENCE = 600  # seconds; only a test that fails waits so long, however busy the machine is
PROGRAM = [sys.executable, "-m", "solitaires"]


class Terminal:
    def __init__(self, size=(80, 24)):
        import termios

        self.master, self.slave = os.openpty()
        termios.tcsetwinsize(self.slave, size[::-1])
        self.output = b""
        self.process = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process:
            with suppress(psutil.NoSuchProcess):
                self.process.kill()
            self.exit_status()
        os.close(self.master)
        os.close(self.slave)

    @property
    def environment(self):
        # An installed program has its bytecode, so that is how it runs here.
        dropped = ("COLUMNS", "LINES", "NO_COLOR", "PYTHONDONTWRITEBYTECODE")
        usual = {name: value for name, value in os.environ.items() if name not in dropped}
        return usual | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}

    def run(self, command, **options):
        ends = dict.fromkeys(("stdin", "stdout", "stderr"), self.slave)
        self._child = subprocess.Popen(
            command, env=self.environment, start_new_session=True, **ends, **options
        )
        self.process = psutil.Process(self._child.pid)
        return self

    def fork(self, *arguments):
        """Like `run(PROGRAM + arguments)`, with the imports already done: for many short runs."""
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(
            ["solitaires.tui.screens.play", "solitaires.tui.app", "solitaires.cli.main", "filelock"]
        )
        self._child = context.Process(
            target=_become_program, args=(os.ttyname(self.slave), self.environment, arguments)
        )
        self._child.start()
        self.process = psutil.Process(self._child.pid)
        return self

    @property
    def text(self):
        """All that was written, without its escapes."""
        return _ESCAPE.sub("", self.output.decode(errors="replace"))

    def send(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())

    def read(self, seconds=0.0):
        deadline = time.monotonic() + seconds
        while select.select([self.master], [], [], max(deadline - time.monotonic(), 0))[0]:
            self.output += os.read(self.master, 1 << 16)

    def expect(self, text):
        """Read until the text has been written."""
        deadline = time.monotonic() + PATIENCE
        while text.encode() not in self.output and text not in self.text:
            waited = select.select([self.master], [], [], max(deadline - time.monotonic(), 0))
            assert waited[0], f"{text!r} never came:\n{self.text[-3000:]}"
            self.output += os.read(self.master, 1 << 16)

    def until(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not holds():
            assert time.monotonic() < deadline, f"gave up waiting:\n{self.text[-3000:]}"
            self.read(0.005)

    def hang_up(self):
        """Close this end, as a window does. A silent terminal takes its place, to be read from."""
        os.close(self.master)
        os.close(self.slave)
        self.master, self.slave = os.openpty()

    def exit_status(self):
        self.until(lambda: self._status() is not None)
        self.read()
        return self._status()

    def _status(self):
        return (
            self._child.poll()
            if isinstance(self._child, subprocess.Popen)
            else self._child.exitcode
        )


def _become_program(terminal, environment, arguments):
    from solitaires.cli.main import main

    os.setsid()
    slave = os.open(terminal, os.O_RDWR)
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        os.dup2(slave, number)
        stream = os.fdopen(number, "w" if number else "r", encoding="utf-8", closefd=False)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["solitaires", *arguments]
    main()


def has_ended(process):
    """A zombie has ended too: a container may have nobody to collect it."""
    deadline = time.monotonic() + PATIENCE
    with suppress(psutil.NoSuchProcess):
        while process.status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                return False
            time.sleep(0.01)
    return True
