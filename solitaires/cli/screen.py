"""Opening the full-screen program from a command."""

import gc
import sys
from typing import TYPE_CHECKING

from solitaires.cli.output import report_unsaved
from solitaires.cli.streams import on_signals
from solitaires.core.errors import InputError

if TYPE_CHECKING:
    from solitaires.tui.app import Opening


def has_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def open_screen(opening: "Opening | None" = None) -> None:
    if not has_terminal():
        raise InputError(
            "the table needs a terminal; without one, "
            "use `solitaires play GAME --plain` or `solitaires trace GAME`"
        )
    from solitaires.tui.app import Solitaires

    program = Solitaires(opening)
    program.warms_up = True
    if sys.platform != "win32":
        from solitaires.tui.terminal import TerminalDriver

        program.driver_class = TerminalDriver
    gc.freeze()  # or a collection would walk every module in the middle of a frame
    gc.set_threshold(10_000)  # small collections, each well within a frame

    def leave(*_: object) -> None:
        """Quitting in the ordinary way is what saves the game and gives the terminal back."""
        program.call_later(program.exit)

    with on_signals(SIGTERM=leave, SIGHUP=leave):
        program.run()
        report_unsaved(program.writer.close())
    sys.exit(program.return_code)
