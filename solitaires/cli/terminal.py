"""The terminal: streams that lack suit signs, fill up or close; signals; and the full screen."""

import codecs
import errno
import gc
import io
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from solitaires.cli.output import report_unsaved
from solitaires.core.errors import InputError

if TYPE_CHECKING:
    from solitaires.tui.app import Opening

_LONGEST_LINE = 100_000  # characters
# Windows reports a pipe that was closed as an invalid argument.
_CLOSED_PIPE = {errno.EPIPE, errno.EINVAL} if sys.platform == "win32" else {errno.EPIPE}


def keep_signs_readable() -> None:
    """A pipe's encoding may have no suit signs, as on Windows. Letters stand in for them."""
    codecs.register_error("stand-in", _stand_ins)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stand-in")


def _stand_ins(error: UnicodeError) -> tuple[str, int]:
    from solitaires.render.ascii import in_ascii

    assert isinstance(error, UnicodeEncodeError)
    return in_ascii(error.object[error.start : error.end]), error.end


@contextmanager
def on_signals(**handlers: Callable[..., object]) -> Iterator[None]:
    """Handle signals, given by name. One that is missing or ignored (nohup) is left alone."""
    before = {
        number: signal.signal(number, handler)
        for name, handler in handlers.items()
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN
    }
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)


@contextmanager
def report_system_errors() -> Iterator[None]:
    """Ends with status 1 and a message, or quietly if nobody is reading any more."""
    try:
        try:
            yield
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except OSError as error:
        if error.errno not in _CLOSED_PIPE or error.filename:
            place = f"{error.filename}: " if error.filename else ""
            with suppress(OSError):
                print(f"solitaires: {place}{error.strerror or error}", file=sys.stderr)
        # Python would try to write the rest on leaving, and complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(1)


def has_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def next_line() -> str | None:
    """A typed line, or None once the player has left."""
    print("> " if sys.stdin.isatty() else "", end="", flush=True)
    try:
        line = sys.stdin.readline(_LONGEST_LINE + 1)
    except UnicodeDecodeError as error:
        raise InputError("standard input is not text") from error
    if len(line) > _LONGEST_LINE:
        raise InputError(f"standard input has a line of more than {_LONGEST_LINE:,} characters")
    return None if not line or line.strip().lower() in ("q", "quit", "exit") else line


def open_screen(opening: "Opening | None" = None, works_when_idle: bool = True) -> None:
    if not has_terminal():
        raise InputError(
            "the table needs a terminal; without one, "
            "use `solitaires play GAME --plain` or `solitaires trace GAME`"
        )
    import asyncio

    from solitaires.tui.app import Solitaires

    program = Solitaires(opening)
    program.works_when_idle = works_when_idle
    if sys.platform != "win32":
        from solitaires.tui.shell.internals import TerminalDriver

        program.driver_class = TerminalDriver
    gc.freeze()  # or a collection would walk every module in the middle of a frame
    gc.set_threshold(10_000)  # small collections, each well within a frame

    def leave(*_: object) -> None:
        """Quitting in the ordinary way is what saves the game and gives the terminal back."""
        program.call_later(program.exit)
        with suppress(RuntimeError):  # no loop is running yet
            asyncio.get_running_loop().call_soon_threadsafe(int)  # an idle one must be woken

    with on_signals(SIGTERM=leave, SIGHUP=leave):
        program.run()
        report_unsaved(program.writer.close())
    sys.exit(program.return_code)
