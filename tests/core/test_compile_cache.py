"""A kernel is compiled again when anything in it has changed, and only then."""

import os
import subprocess
import sys

FILES = {
    "rules.py": "LIMIT = 1\n",
    "weights.txt": "10",
    "solver/steps.py": "def step(x):\n    return x + 100\n",
    "solver/compiling.py": (
        "from numba.extending import register_jitable\n"
        "from game.solver import steps\n"
        "register_jitable(steps.step)\n"
    ),
    "learned/total.py": (
        "from pathlib import Path\n"
        "import game.solver.compiling\n"
        "from game.rules import LIMIT\n"
        "from game.solver.steps import step\n"
        "from solitaires.core.compiled import kernel\n"
        "WEIGHT = int(Path('game/weights.txt').read_text())\n"
        "@kernel\n"
        "def total(x):\n"
        "    return step(x) + LIMIT + WEIGHT\n"
    ),
    "words.py": "GREETING = 'hello'\n",
}
# Each upgrade is followed by a fresh import, in one process, because numba is slow to load.
UPGRADES = """
import sys
from pathlib import Path
import numpy
from solitaires.core import kernel_keys
from solitaires.core.jobs import compile_watchers

compile_watchers.append(lambda: print("compiled", end=" "))

def upgrade(name="words.py", old="", new=""):
    path = Path("game", name)
    path.write_text(path.read_text().replace(old, new))
    for module in [module for module in sys.modules if module.startswith("game")]:
        del sys.modules[module]
    kernel_keys.code_key.cache_clear()
    kernel_keys._read.cache_clear()
    from game.learned.total import total
    print(total(0))

upgrade()
upgrade("words.py", "hello", "goodbye")
upgrade("rules.py", "1", "2")
upgrade("weights.txt", "10", "20")
upgrade("solver/steps.py", "100", "200")
upgrade("solver/compiling.py", "(steps.step)", "(fastmath=True)(steps.step)")
for library in ("numpy", "numba", "llvmlite"):
    sys.modules[library].__version__ += "1"
    upgrade()
upgrade()
"""


def test_constants_data_callees_in_other_folders_and_libraries_are_in_the_key(tmp_path):
    for name, text in FILES.items():
        path = tmp_path / "game" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    environment = os.environ | {"SOLITAIRES_CACHE": str(tmp_path)}
    printed = subprocess.check_output(
        [sys.executable, "-B", "-c", UPGRADES], cwd=tmp_path, env=environment, text=True
    )
    assert printed.splitlines() == [
        "compiled 111",
        "111",
        "compiled 112",
        "compiled 122",
        *["compiled 222"] * 5,
        "222",
    ]
