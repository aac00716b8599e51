import os
import subprocess
import sys
from functools import partial
from itertools import count
from queue import SimpleQueue

import pytest

from solitaires.core.figures import Progress
from solitaires.play.background.jobs import Job
from solitaires.play.background.worker import Worker, throttle_steps
from tests.play import slow_jobs


class Owner:
    """Stands in for the screen's event loop."""

    def __init__(self):
        self.calls = SimpleQueue()
        self.worker = Worker(self.calls.put)

    def start(self, call, urgent=False):
        steps, ends = [], []
        return self.worker.submit(Job(call, steps.append, ends.append, urgent)), steps, ends

    def until(self, condition):
        while not condition():
            self.calls.get(timeout=600)()


@pytest.fixture
def owner():
    owner = Owner()
    yield owner
    owner.worker.close()


def test_a_job_streams_its_steps_and_ends(owner):
    _, steps, ends = owner.start(partial(range, 3))
    owner.until(lambda: ends)
    assert (steps, ends) == ([0, 1, 2], [None])


def test_a_cancelled_job_delivers_nothing_more(owner):
    job, steps, ends = owner.start(slow_jobs.for_ever)
    owner.until(lambda: steps)
    owner.worker.cancel(job)
    delivered = list(steps)
    _, later, _ = owner.start(slow_jobs.for_ever)
    owner.until(lambda: len(later) > 5)
    assert (steps, ends) == (delivered, [])


def test_jobs_take_turns_unless_one_is_urgent(owner):
    _, first, _ = owner.start(slow_jobs.for_ever)
    _, second, _ = owner.start(slow_jobs.for_ever)
    owner.until(lambda: len(first) > 3 and len(second) > 3)
    _, urgent, _ = owner.start(slow_jobs.for_ever, urgent=True)
    owner.until(lambda: urgent)
    paused = len(first), len(second)
    owner.until(lambda: len(urgent) > 10)
    assert (len(first), len(second)) == paused


def test_a_failing_or_noisy_job_harms_no_other(owner):
    _, _, refused = owner.start(slow_jobs.refusing)
    _, steps, ends = owner.start(slow_jobs.noisy)
    owner.until(lambda: refused and ends)
    assert (refused, steps) == (["too wide"], ["heard"])


def test_a_killed_worker_starts_again_with_its_jobs(owner):
    _, steps, _ = owner.start(slow_jobs.for_ever)
    owner.until(lambda: steps)
    killed = owner.worker.process
    killed.kill()
    owner.until(lambda: steps.count(0) == 2)
    assert owner.worker.process is not killed


def test_a_job_that_keeps_crashing_clears_the_cache_and_gives_up(owner, tmp_path, monkeypatch):
    monkeypatch.setenv("SOLITAIRES_CACHE", str(tmp_path))
    (tmp_path / "kernels").mkdir()
    _, _, ends = owner.start(slow_jobs.crashing)
    owner.until(lambda: ends)
    assert ends == ["the worker keeps stopping"]
    assert not (tmp_path / "kernels").exists()


def test_a_damaged_compile_cache_costs_only_a_compilation(tmp_path):
    (tmp_path / "code").mkdir()
    script = tmp_path / "code" / "double.py"
    script.write_text(
        "from solitaires.core.compiled import kernel\n"
        "from solitaires.core.jobs import compile_watchers\n"
        "compile_watchers.append(lambda: print('compiling'))\n"
        "@kernel\ndef double(x): return 2 * x\n"
        "print(double(21))\n"
    )
    environment = os.environ | {"SOLITAIRES_CACHE": str(tmp_path)}

    def run():
        return subprocess.check_output([sys.executable, script], env=environment, text=True).split()

    assert run() == ["compiling", "42"]
    for path in (tmp_path / "kernels").rglob("*.nb?"):
        path.write_bytes(path.read_bytes()[:40])
    assert run() == ["compiling", "42"]
    assert run() == ["42"]


def test_sharper_figures_are_thinned_out_but_new_and_last_ones_always_go():
    def sent(steps, seconds_a_step):
        clock = count(0, seconds_a_step).__next__
        return [step for some in throttle_steps(steps, clock) for step in some]

    both = [{"win": 3, "winnable": n} for n in range(3)]
    steps = [{"win": 1}, {"win": 2}, Progress(1, 2), {"win": 3}, *both]
    assert sent(steps, 1) == steps
    assert sent(steps, 0) == [{"win": 1}, {"win": 3}, both[0], both[2]]
    assert sent(["a", "a", 1], 0) == ["a", "a", 1]
