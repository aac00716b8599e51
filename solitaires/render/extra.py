"""Whether matplotlib is there, and how to get it."""

import sys
from importlib.util import find_spec


def can_draw() -> bool:
    return find_spec("matplotlib") is not None


def how_to_draw() -> str:
    """It names this very Python, which under pipx or uv is not the one on the path."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    install = f"{python} -m pip install" if find_spec("pip") else f"uv pip install -p {python}"
    return f"plots need the extra solitaires[plots]; to add it, run: {install} matplotlib"
