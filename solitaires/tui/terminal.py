"""Textual's POSIX driver, made to outlast odd bytes, a stop, and a terminal that has closed.

It overrides private names, so check it before you raise the cap on Textual's version.
"""

import codecs
import os
import signal
from contextlib import suppress
from functools import partial
from typing import Any, cast

from textual.drivers import linux_driver

from solitaires.play.stopwatch import awake
from solitaires.tui.program import Program


def _marks(error: UnicodeError) -> tuple[str, int]:
    """One for each byte, since an old mouse report is known by its length."""
    assert isinstance(error, UnicodeDecodeError)
    return "\ufffd" * (error.end - error.start), error.end


class _Input(codecs.getincrementaldecoder("utf-8")):  # type: ignore[misc]
    def decode(self, data: bytes, final: bool = False) -> str:
        if not data:  # Textual would go on reading nothing, for ever
            raise EOFError
        return str(super().decode(data, final))


codecs.register_error("mark-each", _marks)
vars(linux_driver)["getincrementaldecoder"] = lambda _: partial(_Input, "mark-each")


class _Output:
    """Textual's output thread would die of an error, and leaving would then wait for ever."""

    def __init__(self, file: Any) -> None:
        self._file = file

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._file.write(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._file.flush()


class TerminalDriver(linux_driver.LinuxDriver):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._file = cast(Any, _Output(self._file))

    def run_input_thread(self) -> None:
        try:
            super().run_input_thread()
        except (EOFError, OSError):  # the terminal has closed, and no signal may say so
            self._app.call_later(self._app.exit)

    def suspend_job(self) -> None:
        """With any launcher, for which the shell is waiting. It then wants the terminal at once."""
        self._let_go()
        os.killpg(0, signal.SIGTSTP)

    def _sigtstp_application(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._stop)

    def _sigcont_application(self, *_: object) -> None:
        awake.skip_gap()
        self._loop.call_soon_threadsafe(self._go_on)

    def _stop(self) -> None:
        cast(Program, self._app).writer.flush()
        self._let_go()
        awake.stop()

    def _go_on(self) -> None:
        with suppress(OSError):
            if os.tcgetpgrp(self.fileno) != os.getpgrp():  # after `bg`; it waits for `fg`
                os.killpg(0, signal.SIGTTOU)
                return
        self._let_go()  # SIGSTOP gives no warning, so the terminal may still be held
        self.resume_application_mode()
        self._app.refresh(layout=True)

    def _let_go(self) -> None:
        if self._key_thread and self._key_thread.is_alive():
            self.suspend_application_mode()
