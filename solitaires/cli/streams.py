"""Standard streams that lack suit signs, fill up or close."""

import codecs
import errno
import io
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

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
    """By their names. One that this system lacks, or ignores as under nohup, is left alone."""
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
def system_errors_told() -> Iterator[None]:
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
