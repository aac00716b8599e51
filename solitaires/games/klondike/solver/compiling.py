"""What lets kernels call plain functions. Importing this loads numba.

`cards`, `reach`, `position` and `choices` import no numba, so that they also run as plain Python.
"""

import functools
import inspect
from collections.abc import Callable
from types import ModuleType
from typing import Any, TypeVar, cast

import numpy as np
from numba import extending, types

from solitaires.games.klondike.solver import cards, choices, position, reach

F = TypeVar("F", bound=Callable[..., Any])


def helper(function: F) -> F:
    """For kernels to call. It may not allocate, and so it need not count references to arrays."""
    return cast(F, extending.register_jitable(_nrt=False, error_model="numpy")(function))


def share(module: ModuleType, *but: Callable[..., Any]) -> None:
    """Make a helper of each function that the module defines."""
    for _, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__ and function not in but:
            helper(function)


def compile_as(function: Callable[..., Any], emit: Callable[..., Any], result: Any) -> None:
    """In kernels, replace calls to the function by the instructions that `emit` writes."""
    extending.type_callable(function)(lambda _context: _typer(function, result))
    extending.lower_builtin(function, types.VarArg(types.Any))(emit)


def _typer(function: Callable[..., Any], result: Any) -> Any:
    return functools.wraps(function)(lambda *_args: result)


def _count(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    return builder.ctpop(args[0])


def _lowest(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    return builder.cttz(args[0], context.get_constant(types.boolean, False))


compile_as(cards.count, _count, types.int64)
compile_as(cards.lowest, _lowest, types.int64)
share(cards, cards.count, cards.lowest)
share(reach)
share(position)
share(choices)


@helper
def scrambled(number: int) -> int:
    """A well-mixed 63-bit number (SplitMix64's finisher), for hashing and for random choices."""
    bits = np.uint64(number) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits ^ bits >> np.uint64(31)) >> np.uint64(1))  # type: ignore[return-value]
