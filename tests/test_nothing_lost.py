"""The real program, in a terminal, while things go wrong around it."""

import os
import signal
import subprocess
import sys
import time
from random import Random

import psutil
import pytest

from solitaires.play import stopwatch
from solitaires.play.stored.saves import load
from tests.terminal import PROGRAM, Terminal, has_ended

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

ENTERS_FULL_SCREEN = b"\x1b[?1049h"
LEAVES_FULL_SCREEN = b"\x1b[?1049l"
SHOWS_CURSOR = b"\x1b[?25h"


def saved(home):
    return [load(path) for path in sorted(home.glob("saves/*.json"))]


def one_saved_game(home):
    with Terminal().fork("play", "frustration", "--seed", "5") as terminal:
        terminal.expect("card 0 of")
        terminal.send("  q")
        assert terminal.exit_status() == 0
    (path,) = home.glob("saves/*.json")
    return path


@pytest.mark.parametrize("batch", range(4))
def test_a_kill_damages_no_save_and_leaves_no_worker(tmp_path, monkeypatch, batch):
    """Four batches of 25 kills. With a band, each position starts a job in the worker."""
    chance, workers = Random(batch), []
    for attempt in range(25):
        home = tmp_path / str(attempt)
        monkeypatch.setenv("SOLITAIRES_HOME", str(home))
        band = str(int(attempt % 3 == 0))
        with Terminal().fork("play", "frustration", "--play-on", "--band", band) as terminal:
            terminal.expect("card 0 of")
            terminal.send(" ")
            while not any(home.glob("saves/*.json")):
                terminal.read(0.002)
            for _ in range(chance.randint(1, 12)):
                terminal.send(" " * chance.randint(1, 4))
                terminal.read(chance.uniform(0, 0.015))
            workers += terminal.process.children()
            terminal.process.kill()
            assert terminal.exit_status() == -signal.SIGKILL
        (game,) = saved(home)
        assert game.ply >= 1
    assert workers
    assert all(map(has_ended, workers))


@pytest.mark.parametrize("ending", ["kill", "quit"])
def test_a_worker_that_is_compiling_ends_with_the_program(tmp_path, monkeypatch, ending):
    monkeypatch.setenv("SOLITAIRES_CACHE", str(tmp_path / "empty"))
    with Terminal().fork("play", "klondike", "--seed", "1") as terminal:
        terminal.expect("a first guess")
        terminal.until(terminal.process.children)
        terminal.read(1)
        (worker,) = terminal.process.children()
        terminal.process.kill() if ending == "kill" else terminal.send("q")
        terminal.exit_status()
    assert has_ended(worker)


def fill_the_disk():
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


@pytest.mark.parametrize("trouble", ["full", "read-only"])
def test_play_goes_on_when_nothing_can_be_saved(home, trouble):
    path = one_saved_game(home)
    before, command, options = path.read_bytes(), [*PROGRAM, "play", "--resume", path.stem], {}
    if trouble == "full":
        options["preexec_fn"] = fill_the_disk
        # The limit would also cut short the bytecode that later tests import.
        command.insert(1, "-B")
    else:
        for folder in (home / "saves", home):
            folder.chmod(0o555)
        if os.geteuid() == 0:  # root would write there all the same
            command = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all", *command]
    with Terminal().run(command, **options) as terminal:
        terminal.expect("card 2 of")
        terminal.send(" ")
        terminal.expect("Not saved")
        terminal.send(" ")
        terminal.expect("card 4 of")
        terminal.send("q")
        assert terminal.exit_status() == 0
    assert "your latest moves could not be saved" in terminal.text
    assert [file.read_bytes() for file in path.parent.iterdir()] == [before]
    for folder in (home, home / "saves"):
        folder.chmod(0o755)


def test_two_copies_on_one_save_lose_nothing(home):
    resume = ("play", "--resume", one_saved_game(home).stem)
    with Terminal().fork(*resume) as first, Terminal().fork(*resume) as second:
        for terminal in (first, second):
            terminal.expect("card 2 of")
        for _ in range(10):
            first.send("  ")
            second.send(" ")
        for terminal in (first, second):
            terminal.send("q")
            assert terminal.exit_status() == 0
    assert sorted(game.ply for game in saved(home)) == [12, 22]


def test_damaged_settings_and_saves_do_not_stop_the_program(home):
    path = one_saved_game(home)
    (home / "settings.json").write_bytes(b"\x00{")
    path.with_name("99999999-damaged.json").write_bytes(path.read_bytes()[:90])
    with Terminal().fork() as terminal:
        terminal.expect("cannot be read")
        terminal.send("r")
        terminal.expect("card 2 of")


@pytest.mark.parametrize("how", ["key", "signal", "terminate", "terminate when idle"])
def test_an_interrupt_ends_quietly_and_restores_the_terminal(how):
    import termios

    with Terminal() as terminal:
        modes = termios.tcgetattr(terminal.slave)
        terminal.run([*PROGRAM, "play", "clock"]).expect("%")
        time.sleep(2 * (how == "terminate when idle"))  # so that no timer is left to wake it
        if how == "key":
            terminal.send("\x03")
        else:
            terminal.process.send_signal(signal.SIGINT if how == "signal" else signal.SIGTERM)
        assert terminal.exit_status() in (0, 130)
        assert termios.tcgetattr(terminal.slave) == modes
    assert LEAVES_FULL_SCREEN in terminal.output
    assert SHOWS_CURSOR in terminal.output
    assert "Traceback" not in terminal.text


@pytest.mark.parametrize("how", ["closed pipe", "interrupt"])
def test_a_printing_command_ends_quietly(how):
    command = [*PROGRAM, "trace", "frustration", "--seed", "5", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        if how == "interrupt":
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode in (1, 130)


@pytest.mark.parametrize("front", [[], ["--plain", "--samples", "1"]])
@pytest.mark.parametrize("ending", ["SIGHUP", "SIGTERM", "closed", "closed, with no signal"])
def test_the_last_move_and_its_time_are_saved_when_the_terminal_goes(home, front, ending):
    play = ["play", "klondike", "--seed", "5", *front]
    # Only a forked program has the terminal as its controlling one, which sends SIGHUP.
    with Terminal().run(PROGRAM + play) if "no" in ending else Terminal().fork(*play) as terminal:
        terminal.expect("0 moves")
        terminal.send("draw\n" if front else "d")
        terminal.expect("1 move" if front else "3 moves")
        shown = time.monotonic()
        terminal.read(0.1)
        waited = time.monotonic() - shown
        if "closed" in ending:
            terminal.hang_up()
        else:
            terminal.process.send_signal(getattr(signal, ending))
        terminal.exit_status()
    (game,) = saved(home)
    assert (game.moves[0], game.stopwatch.seconds >= waited - 0.001) == ("draw", True)


@pytest.mark.parametrize("stray", [b"\xe9", b"\xff\xfe", b"\x1b[M#\xa0%", b"\x1b[M#\xe9\x85"])
def test_play_goes_on_after_bytes_that_are_not_utf_8(home, stray):
    with Terminal().fork("play", "frustration", "--seed", "5") as terminal:
        terminal.expect("card 0 of")
        terminal.send(stray + b"  q")
        assert terminal.exit_status() == 0
    assert ([game.ply for game in saved(home)], "Traceback" in terminal.text) == ([2], False)


@pytest.mark.parametrize("how", ["key", "SIGTSTP", "SIGSTOP", "plain"])
def test_the_clock_waits_while_the_program_is_stopped(home, how):
    import termios

    plain = ["--plain", "--samples", "1"] if how == "plain" else []
    with Terminal() as terminal:
        modes = termios.tcgetattr(terminal.slave)
        terminal.fork("play", "klondike", "--seed", "5", *plain).expect("0 moves")
        began = time.monotonic()
        terminal.send("draw\n" if plain else "d")
        terminal.expect("1 move" if plain else "3 moves")
        if how == "key":
            terminal.send("\x1a")
        else:
            terminal.process.send_signal(getattr(signal, how, signal.SIGTSTP))
        terminal.until(lambda: terminal.process.status() == psutil.STATUS_STOPPED)
        assert how == "SIGSTOP" or termios.tcgetattr(terminal.slave) == modes
        stopped = time.monotonic()
        terminal.read(1.5)
        terminal.output, away = b"", time.monotonic() - stopped
        terminal.process.send_signal(signal.SIGCONT)
        if not plain:
            terminal.until(lambda: b"seed 5" in terminal.output.partition(ENTERS_FULL_SCREEN)[2])
        terminal.send("q\n")
        assert terminal.exit_status() == 0
        assert termios.tcgetattr(terminal.slave) == modes
    assert saved(home)[0].stopwatch.seconds <= time.monotonic() - began - away


@pytest.mark.parametrize(("is_open", "seconds"), [(True, 0), (False, 60)])
def test_a_closing_terminal_is_not_taken_for_a_stop(monkeypatch, is_open, seconds):
    """Both bring SIGCONT, which may be handled before the SIGHUP that came with it."""
    monkeypatch.setattr(stopwatch, "awake", type(stopwatch.awake)())
    monkeypatch.setattr(stopwatch, "monotonic", lambda: 100)
    running = stopwatch.Stopwatch(0.0).running(True)
    monkeypatch.setattr(stopwatch, "monotonic", lambda: 160)
    monkeypatch.setattr(os, "isatty", lambda _: is_open)
    stopwatch.awake.skip_gap()
    assert running.seconds == seconds


def test_endless_input_is_refused(run):
    refused = run("play", "clock", "--plain", stdin="\0" * 200_000)
    assert (refused.exit_code, "a line of more than 100,000" in refused.stderr) == (2, True)
