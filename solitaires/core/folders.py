"""Where the program keeps things."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """Saves, settings and the layout log. Whoever writes there makes it."""
    home = os.environ.get("SOLITAIRES_HOME")
    return Path(home).expanduser() if home else platformdirs.user_data_path("solitaires", False)


def compile_cache() -> Path:
    """Compiled kernels. Safe to delete."""
    cache = os.environ.get("SOLITAIRES_CACHE")
    root = Path(cache).expanduser() if cache else platformdirs.user_cache_path("solitaires", False)
    return root / "kernels"


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file so that a reader, a crash or a power cut finds the old contents or the new."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
