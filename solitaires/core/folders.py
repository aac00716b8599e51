"""Where the program keeps things."""

import os
from pathlib import Path

import platformdirs

from solitaires.core.text import user_path


def data_folder() -> Path:
    """Saves, settings and the layout log. Whoever writes there makes it."""
    home = os.environ.get("SOLITAIRES_HOME")
    return user_path(home) if home else platformdirs.user_data_path("solitaires", False)


def compile_cache() -> Path:
    """Compiled kernels. Safe to delete."""
    cache = os.environ.get("SOLITAIRES_CACHE")
    root = user_path(cache) if cache else platformdirs.user_cache_path("solitaires", False)
    return root / "kernels"
