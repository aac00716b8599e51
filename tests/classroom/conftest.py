from itertools import count
from types import SimpleNamespace

import pytest


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "7b"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """For the limits on rates, a second passes between two looks, until `clock.now` is set."""
    clock, seconds = SimpleNamespace(now=None), count(1_000)
    monkeypatch.setattr("solitaires.classroom.app.monotonic", lambda: clock.now or next(seconds))
    return clock
