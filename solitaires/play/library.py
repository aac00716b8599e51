"""The saved games: the player's own, and the notable ones that come with the program."""

import os
from pathlib import Path

from solitaires.core.errors import InputError
from solitaires.core.text import quoted
from solitaires.play.autosave import saves_folder
from solitaires.play.saves import Save, read_save


def notable_folder() -> Path:
    """Inside the package when installed; beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / "notable" if (package / "notable").is_dir() else package.parent / "saves"


def find_save(name: str) -> str | Path:
    """The file that SAVE means: a path, `-`, or the id of a saved or notable game."""
    if name == "-":
        return name
    for path in (*notable_folder().glob("*.json"), *saves_folder().glob("*.json")):
        if name == path.stem:
            return path
    if name.endswith(".json") or Path(name).expanduser().exists():
        return name
    raise InputError(
        f"{quoted(name, 80)} is no file and no saved game; `solitaires saves` lists them"
    )


def latest_unfinished(among: int | None = None) -> tuple[Path, Save] | None:
    """The game that the menu offers to resume, perhaps only from `among` the last started."""
    try:
        names = sorted(os.listdir(saves_folder()), reverse=True)  # noqa: PTH208 - ten times quicker
    except OSError:
        return None
    paths = [saves_folder() / name for name in names[:among] if name.endswith(".json")]
    for path in sorted(paths, key=_changed, reverse=True):
        try:
            save = read_save(path)
        except InputError:
            continue
        if save.summary.status == "playing":
            return path, save
    return None


def _changed(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0
