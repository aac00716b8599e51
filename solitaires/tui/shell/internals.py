"""Everything that relies on Textual's private names. Check it before raising Textual's version.

`tests/tui/test_private_api.py` allows them in no other module.
"""

import codecs
import os
import signal
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any, cast

from textual._compositor import ChopsUpdate, Compositor
from textual.app import App
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widgets import OptionList

from solitaires.play.stopwatch import awake


class _RowCompositor(Compositor):
    """Renders only the rows of a widget that lie in a changed region."""

    _changed: tuple[Region, ...] = ()

    def render_partial_update(self) -> ChopsUpdate | None:
        self._changed = tuple(self._dirty_regions)
        try:
            return super().render_partial_update()
        finally:
            self._changed = ()

    def _get_renders(
        self, crop: Region | None = None
    ) -> Iterable[tuple[Region, Region, list[Strip]]]:
        for widget, (region, clip) in self.visible_widgets.items():
            shown = region.intersection(clip)
            parts = list(filter(shown.overlaps, self._changed or [shown]))
            if shown and parts and widget is not self.root:  # the surface hides the screen itself
                rows = Region.from_union(parts).intersection(shown)
                part = Region(shown.x, rows.y, shown.width, rows.height)
                yield region, part, widget.render_lines(part.translate(-region.offset))


def repaint_changed_rows_only(screen: Screen[Any]) -> None:
    """Textual renders every widget for any repaint, which doubles the cost of a key in a form."""
    screen._compositor = _RowCompositor()


def measure_options(options: OptionList) -> None:
    """Bring the list's scrollable size up to date, as its own rendering would."""
    options._update_lines()


class BaseApp(App[None], inherit_bindings=False, inherit_css=False):
    """An app that Ctrl+Z stops, when it runs with `TerminalDriver`. It has no pop-up widgets."""

    def __init__(self) -> None:
        super().__init__(ansi_color=True)
        # Or every screen would mount a tooltip and a rack for toasts, and parse their CSS.
        self._disable_tooltips = self._disable_notifications = True

    def before_stop(self) -> None:
        """The process is about to be stopped, and may never be continued."""

    def action_suspend_process(self) -> None:
        if sys.platform != "win32" and isinstance(self._driver, TerminalDriver):
            self._driver.stop_process_group()


if sys.platform != "win32":
    from textual.drivers import linux_driver

    def _replace_each_byte(error: UnicodeError) -> tuple[str, int]:
        """One mark for each bad byte, since an old-style mouse report is known by its length."""
        assert isinstance(error, UnicodeDecodeError)
        return "\ufffd" * (error.end - error.start), error.end

    class _InputDecoder(codecs.getincrementaldecoder("utf-8")):  # type: ignore[misc]
        def decode(self, data: bytes, final: bool = False) -> str:
            if not data:  # Textual would go on reading nothing, for ever
                raise EOFError
            return str(super().decode(data, final))

    codecs.register_error("replace-each", _replace_each_byte)
    vars(linux_driver)["getincrementaldecoder"] = lambda _: partial(_InputDecoder, "replace-each")

    class _QuietOutput:
        """An error would kill Textual's output thread, and quitting would then wait for ever."""

        def __init__(self, file: Any) -> None:
            self._file = file

        def write(self, text: str) -> None:
            with suppress(OSError):
                self._file.write(text)

        def flush(self) -> None:
            with suppress(OSError):
                self._file.flush()

    class TerminalDriver(linux_driver.LinuxDriver):
        """Textual's POSIX driver, made to survive bad bytes, job control and a closed terminal."""

        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options)
            self._file = cast(Any, _QuietOutput(self._file))

        def run_input_thread(self) -> None:
            try:
                super().run_input_thread()
            except (EOFError, OSError):  # the terminal has closed, and no signal may say so
                self._app.call_later(self._app.exit)

        def stop_process_group(self) -> None:
            """The whole group, because the shell may be waiting for a launcher such as `uv run`.

            The terminal is released first, since the shell takes it back at once.
            """
            self._release_terminal()
            os.killpg(0, signal.SIGTSTP)

        def _sigtstp_application(self, *_: object) -> None:
            self._loop.call_soon_threadsafe(self._stop)

        def _sigcont_application(self, *_: object) -> None:
            awake.skip_gap()
            self._loop.call_soon_threadsafe(self._continue)

        def _stop(self) -> None:
            cast(BaseApp, self._app).before_stop()
            self._release_terminal()
            awake.stop()

        def _continue(self) -> None:
            with suppress(OSError):
                if os.tcgetpgrp(self.fileno) != os.getpgrp():  # after `bg`; it waits for `fg`
                    os.killpg(0, signal.SIGTTOU)
                    return
            self._release_terminal()  # SIGSTOP gives no warning, so it may still be held
            self.resume_application_mode()
            self._app.refresh(layout=True)

        def _release_terminal(self) -> None:
            if self._key_thread and self._key_thread.is_alive():
                self.suspend_application_mode()
