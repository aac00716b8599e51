"""Where the program keeps things."""

import os
import sys
import time
from pathlib import Path

import platformdirs

from solitaires.core.text import user_path

# Windows cannot move or replace a file that anybody, such as a virus scanner, is reading.
_PATIENCE = 1.0 if sys.platform == "win32" else 0.0  # seconds


def data_folder() -> Path:
    """Saves, settings and the layout log. Whoever writes there makes it."""
    home = os.environ.get("SOLITAIRES_HOME")
    return user_path(home) if home else platformdirs.user_data_path("solitaires", False)


def compile_cache() -> Path:
    """Compiled kernels. Safe to delete."""
    cache = os.environ.get("SOLITAIRES_CACHE")
    root = user_path(cache) if cache else platformdirs.user_cache_path("solitaires", False)
    return root / "kernels"


def move_file(path: Path, target: Path) -> None:
    """Replaces the target, if there is one."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            path.replace(target)
            return
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.005)


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file so that a reader, a crash or a power cut finds the old contents or the new."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        move_file(draft, path)
    finally:
        draft.unlink(missing_ok=True)
