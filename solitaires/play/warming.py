"""Compiling every game's kernels in the background, once, before any is asked for."""

from collections.abc import Iterator
from pathlib import Path

from solitaires.core.figures import Progress
from solitaires.core.folders import compile_cache
from solitaires.games import GAMES, make_game


def _mark() -> Path:
    """Named by when this copy was installed, so that an upgrade compiles again."""
    return compile_cache() / f"ready-{Path(__file__).stat().st_mtime_ns}"


def is_warm() -> bool:
    return _mark().exists()


def warm_up() -> Iterator[Progress]:
    """A slow job. Where the cache cannot be written, compiling ahead would gain nothing."""
    _mark().parent.mkdir(parents=True, exist_ok=True)
    for name in GAMES:
        yield from make_game(name).warm_up()
    _mark().touch()
