import gc
import subprocess
import sys
from pathlib import Path

import solitaires
from solitaires.play.background.worker import warm_up


def compiled_kernels():
    from numba.core.registry import CPUDispatcher

    kernels = (found for found in gc.get_objects() if type(found) is CPUDispatcher)
    return {(kernel.py_func, signature) for kernel in kernels for signature in kernel.signatures}


def play_after_warming():
    list(warm_up())
    ready = compiled_kernels()
    assert ready
    for game in (
        solitaires.start("klondike", "chance-0"),
        solitaires.start("racko", "5", bots="expert", single=True),
    ):
        game.figures(8)
        while choices := game.hint(8):
            for move in choices[0].moves:
                game.move(move)
        assert game.status != "playing"
    assert compiled_kernels() == ready


def test_no_game_waits_for_a_kernel_that_warming_up_left_out():
    # In a process of its own, since other tests have loaded every kernel in this one.
    code = "from tests.play.test_warming import play_after_warming; play_after_warming()"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])
