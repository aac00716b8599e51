import errno
import os
import signal
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("long", deadline=None, max_examples=5000, database=None)
settings.load_profile("seeded")
# A shell starts a background job with this ignored, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty data folder, so that no test touches a player's saves."""
    folder = tmp_path / "home"
    monkeypatch.setenv("SOLITAIRES_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def wait(monkeypatch):
    """A game's clock stands still, until `wait(seconds)` moves it on."""
    waits = [0]
    monkeypatch.setattr("solitaires.play.stopwatch.monotonic", lambda: sum(waits))
    return waits.append


@pytest.fixture(autouse=True)
def no_races(monkeypatch):
    """What a timer would do happens at a set point, so a busy machine changes no result.

    Bots, auto-play and replays move only while `Driver.until` waits. The first guess follows its
    frame at once, and nothing gives up waiting for the disk.
    """
    from solitaires.tui.table.autoplay import Pacer
    from solitaires.tui.table.screen import TableScreen

    def start(pacer, seconds, step, start=Pacer.start):
        app = pacer._screen.app
        start(pacer, seconds, lambda: app.has_waited_enough() or step())

    monkeypatch.setattr(Pacer, "start", start)
    monkeypatch.setattr(TableScreen, "_gather_news", TableScreen._take_news)
    monkeypatch.setattr(
        TableScreen,
        "_guess_after_frame",
        lambda table: table.call_later(table.controller.make_first_guess),
    )
    monkeypatch.setattr("solitaires.tui.shell.program._SAVES_WAIT", 600)
    monkeypatch.setattr("solitaires.core.storage._LOCK_WAIT", 600)


@pytest.fixture
def disk(monkeypatch):
    """Writing fails while `disk.full` is set, as it is at first."""
    disk = SimpleNamespace(full=True)

    def flush(file):
        if disk.full:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", flush)
    return disk


@pytest.fixture
def run():
    """Run a command in this process: `run("odds", "clock").stdout`."""
    from click.testing import CliRunner

    from solitaires.cli.main import program

    def invoke(*arguments, stdin=None):
        return CliRunner().invoke(
            program,
            list(map(str, arguments)),
            stdin,
            catch_exceptions=False,
            prog_name="solitaires",
        )

    return invoke
