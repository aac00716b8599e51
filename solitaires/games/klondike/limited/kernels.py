"""This folder's plain functions, compiled. Importing this loads numba."""

import solitaires.games.klondike.learned.kernels  # noqa: F401 - shares the functions that ours call
from solitaires.core.compiled import kernel
from solitaires.games.klondike.limited import ahead, events, features, network, plans
from solitaires.games.klondike.solver.compiling import share

for module in (events, features, network, plans, ahead):
    share(module)

play_on = kernel(ahead.play_on)
