"""This folder's plain functions, compiled. Importing this loads numba."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from solitaires.core.compiled import kernel
from solitaires.games.klondike.learned import (
    ahead,
    endgame,
    features,
    network,
    outlook,
    plans,
    spot,
)
from solitaires.games.klondike.solver.compiling import compile_as, share


def _sum_rows(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Each row is one vector, and the sum stays in registers, unlike in numba's own loop."""
    weights, rows, sums = (
        context.make_array(signature.args[index])(context, builder, args[index]).data
        for index in (0, 1, 3)
    )
    vector = ir.VectorType(ir.FloatType(), network.WIDTH)
    table = builder.bitcast(weights, vector.as_pointer())
    total = cgutils.alloca_once_value(builder, ir.Constant(vector, None))
    with cgutils.for_range(builder, args[2]) as loop:
        row = builder.load(builder.gep(rows, [loop.index]))
        addend = builder.load(builder.gep(table, [row]), align=4)
        builder.store(builder.fadd(builder.load(total), addend), total)
    builder.store(builder.load(total), builder.bitcast(sums, vector.as_pointer()), align=4)
    return context.get_dummy_value()


compile_as(network.sum_rows, _sum_rows, types.none)
share(network, network.sum_rows)
for module in (spot, outlook, features, plans, ahead, endgame):
    share(module)

play_on = kernel(ahead.play_on)
best_play = kernel(endgame.best_play)
