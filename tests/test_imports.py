"""Imports run down the layers, and light commands stay light."""

import ast
import re
import subprocess
import sys
from collections import defaultdict
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import solitaires
from solitaires.games import GAMES
from solitaires.tui.boards import BOARDS

PACKAGE = Path(solitaires.__file__).parent
LAYERS = ["cli", "tui", "classroom", "api", "render", "lab", "present", "play"]
LAYERS += ["games", "counting", "core"]
GAME_FOLDERS = {re.split("[.:]", where)[0] for where in [*GAMES.values(), *BOARDS.values()]}


@cache
def imports():
    return list(_imports())


def _imports():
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
        and target[2] in GAME_FOLDERS - {module[1]}
    ]
    assert across == []


def test_there_is_no_import_circle():
    """Imports inside functions count too, and so do those for the type checker."""
    modules = {module for module, _ in imports()}
    needs = defaultdict(set)
    for module, target in imports():
        found = (
            m for t in (target[1:], target[1:-1]) for m in (t, (*t, "__init__")) if m in modules
        )
        if target[0] == "solitaires" and (imported := next(found, module)) != module:
            needs[module].add(imported)
    assert len(needs) > 100
    TopologicalSorter(needs).prepare()


def is_generic(module):
    """The lab, the audit and `advise` are about particular games; the registries list them."""
    has_folders = module[:2] in (("tui", "boards"), ("present", "games"))
    in_a_folder = module[0] == "games" or (has_folders and module[2] != "base")
    games_own = module[:2] == ("cli", "commands") and module[2] in (
        "solve",
        "arena",
        "inspect",
    )
    promised = module[0] == "api" and module[1] in ("bots", "views")
    return not (
        in_a_folder
        or games_own
        or promised
        or any(part.startswith(("lab", "audit", "advise")) for part in module)
    )


def test_generic_code_imports_no_game_and_no_board():
    named = [
        (module, target)
        for module, target in imports()
        if is_generic(module) and GAME_FOLDERS.intersection(target[2:4]) and target[1] != "counting"
    ]
    assert named == []


def test_generic_code_compares_nothing_with_a_games_name():
    names = set(GAMES) - {"chance"}  # which is also a plain word
    named = [
        (path.name, node.value)
        for path in PACKAGE.glob("*/**/*.py")
        if is_generic(path.relative_to(PACKAGE).with_suffix("").parts)
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and node.value in names
    ]
    assert named == []


def test_boards_get_nothing_that_holds_hidden_cards():
    reached = {
        target[1:3]
        for module, target in imports()
        if module[:2] == ("tui", "boards") and target[0] == "solitaires"
    }
    assert {name for layer, name in reached if layer == "play"} <= {"snapshot", "changes"}
    assert {name for layer, name in reached if layer == "tui"} == {"boards", "drawing", "keys"}


def test_a_games_presenter_gets_only_snapshots():
    reached = {
        target[2]
        for module, target in imports()
        if module[:2] == ("present", "games") and target[:2] == ("solitaires", "play")
    }
    assert reached == {"snapshot"}


def test_a_table_does_not_reach_into_the_session():
    """It hands one to its controller, and from then on asks the controller and the presenter."""
    names = ("play", "replay", "advise", "review", "record", "library", "daily", "study")
    screens = [PACKAGE / "tui" / "screens" / f"{name}.py" for name in names]
    paths = [*PACKAGE.glob("tui/table/*.py"), *PACKAGE.glob("tui/boards/**/*.py"), *screens]
    reaching = [
        (path.name, found[0])
        for path in [*paths, PACKAGE / "cli" / "plain.py"]
        for found in re.finditer(r"(?<!play)\.session\b(?!\()", path.read_text("utf-8"))
    ]
    assert reaching == []


def test_tests_import_no_benchmark():
    sources = (path.read_text("utf-8") for path in Path(__file__).parent.rglob("*.py"))
    assert not any(re.search(r"^\s*(from|import) benchmarks", text, re.M) for text in sources)


def test_only_the_screens_import_textual():
    assert {module[0] for module, target in imports() if target[0] == "textual"} == {"tui"}


def heavy_modules_after(code):
    report = "import sys; print('loaded:', *{'textual', 'numba', 'matplotlib'} & set(sys.modules))"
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


def test_the_api_loads_nothing_heavy_until_it_is_needed():
    code = """
from solitaires import *
print(odds("chance"), experiment("matches"), start("racko").view)
arena(lambda view: view.legal_moves[0], "casual", deals=1)
"""
    assert heavy_modules_after(code) == []


def test_the_screens_never_load_numba():
    code = """
import importlib, pkgutil, solitaires.tui as tui
for module in pkgutil.walk_packages(tui.__path__, "solitaires.tui."):
    importlib.import_module(module.name)
"""
    assert heavy_modules_after(code) == ["textual"]


def test_only_one_module_imports_numba():
    users = {module for module, target in imports() if target[0] in ("numba", "llvmlite")}
    assert users == {("core", "compiled")}
