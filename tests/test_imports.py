"""Imports run down the layers, and light commands stay light."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import solitaires

PACKAGE = Path(solitaires.__file__).parent
LAYERS = ["cli", "tui", "render", "lab", "play", "games", "counting", "core"]


def imports():
    """Every (importing module, imported module) in the layers, as tuples of names."""
    for path in PACKAGE.glob("*/**/*.py"):
        module = path.relative_to(PACKAGE).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((module, tuple(alias.name.split("."))) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path} has a relative import"
                yield from ((module, (*node.module.split("."), a.name)) for a in node.names)


def test_imports_run_down_only():
    upward = [
        (module, target)
        for module, target in imports()
        if target[0] == "solitaires" and target[1] not in LAYERS[LAYERS.index(module[0]) :]
    ]
    assert upward == []


def test_game_folders_do_not_import_each_other():
    across = [
        (module, target)
        for module, target in imports()
        if module[0] == "games"
        and len(module) > 2
        and target[:2] == ("solitaires", "games")
        and target[2] != module[1]
    ]
    assert across == []


def test_only_the_screens_import_textual():
    assert {module[0] for module, target in imports() if target[0] == "textual"} == {"tui"}


def heavy_modules_after(code):
    report = "import sys; print('loaded:', *{'textual', 'numba'} & set(sys.modules))"
    done = subprocess.run(
        [sys.executable, "-c", f"{code}\n{report}"], capture_output=True, check=True
    )
    return done.stdout.decode(errors="replace").rpartition("loaded:")[2].split()


@pytest.mark.parametrize("command", ["--help", "odds {}", "deal {} --seed 1"])
def test_light_commands_load_neither_textual_nor_numba(command):
    code = f"""
from solitaires.cli.main import program
from solitaires.games import GAMES
for game in GAMES:
    assert not program({command!r}.format(game).split(), standalone_mode=False)
"""
    assert heavy_modules_after(code) == []


def test_the_screens_never_load_numba():
    code = """
import importlib, pkgutil, solitaires.tui as tui
for module in pkgutil.walk_packages(tui.__path__, "solitaires.tui."):
    importlib.import_module(module.name)
"""
    assert heavy_modules_after(code) == ["textual"]
