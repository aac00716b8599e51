"""All that the kernels need from numba: decorators, a safe cache, and vectors of floats.

No other module imports numba or llvmlite. This one uses their private API, which is why
pyproject.toml caps numba's version. The screen's process never imports it.
"""

import functools
import inspect
import operator
from collections.abc import Callable
from contextlib import suppress
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.caching import FunctionCache
from numba.extending import (
    intrinsic,
    lower_builtin,
    models,
    overload,
    register_jitable,
    register_model,
    type_callable,
)

from solitaires.core.jobs import compile_watchers
from solitaires.core.kernel_keys import code_key, constants_key
from solitaires.core.storage import compile_cache

F = TypeVar("F", bound=Callable[..., Any])


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """A damaged or full cache costs a compilation, and nothing more."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        compiled = None
        try:
            compiled = super().load_overload(signature, context)
        except Exception:  # unpickling damaged bytes can raise anything
            with suppress(OSError):
                self.flush()
        if compiled is None:
            for watcher in compile_watchers:
                watcher()
        return compiled

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, result)

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        # Not known when the kernel is defined, since its callees may come after it.
        return *super()._index_key(signature, codegen), constants_key(self._py_func)


def compiler(**options: Any) -> Callable[[F], F]:
    """A kernel decorator with further numba options."""

    def compile_on_first_call(function: F) -> F:
        # Without the GIL, the worker can notice that its parent is gone while a kernel runs.
        dispatcher = numba.njit(nogil=True, error_model="numpy", **options)(function)
        usual = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(compile_cache() / code_key(function.__module__))
        with suppress(RuntimeError):  # no folder is writable
            dispatcher._cache = _ForgivingCache(function)
        numba.config.CACHE_DIR = usual
        return cast(F, dispatcher)

    return compile_on_first_call


def kernel(function: F) -> F:
    return compiler()(function)


# For kernels that never allocate, and so need no reference counts.
_OPTIONS = {"_nrt": False, "no_cfunc_wrapper": True}
entry = compiler(**_OPTIONS)
# These two compile sooner for having no Python wrapper: only kernels may call them.
inner = compiler(no_cpython_wrapper=True, **_OPTIONS)
tiny = compiler(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)
# numba compiles a kernel anew for each constant passed to it, unless the constant is cast.
whole: Any = np.int64
flag: Any = np.bool_


def helper(function: F) -> F:
    """It stays plain Python, and kernels may call it too. It may not allocate."""
    return cast(F, register_jitable(_nrt=False, error_model="numpy")(function))


def share(module: ModuleType, *but: Callable[..., Any]) -> None:
    """Make a helper of each function that the module defines."""
    for _, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__ and function not in but:
            helper(function)


def compile_as(function: Callable[..., Any], stand_in: Callable[..., Any]) -> None:
    """Kernels that call the function get the stand-in."""
    options = {"_nrt": False, "forceinline": True}
    overload(function, jit_options=options, strict=False)(lambda *_types: stand_in)


def compile_as_instruction(function: Callable[[int], int], name: str) -> None:
    """Kernels that call the function get LLVM's `ctpop` or `cttz`, which counts bits."""

    def build(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        zero_is_undefined = [context.get_constant(types.boolean, False)] * (name == "cttz")
        return getattr(builder, name)(*arguments, *zero_is_undefined)

    type_callable(function)(lambda _: functools.wraps(function)(lambda *_args: types.int64))
    lower_builtin(function, types.VarArg(types.Any))(build)


# Sixteen floats as one value, so that a kernel works on them all in a few instructions. numba does
# not vectorise loops this short. LLVM fits the vector to whatever processor it is on.
LANES = 16


class Lanes(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        element = manager.lookup(lanes.dtype).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, LANES))


register_model(Lanes)(_Model)


def _as_lanes(context: Any, builder: Any, value: Any, kind: Any, lanes: Lanes) -> Any:
    vector = context.get_value_type(lanes)(None)
    if isinstance(kind, Lanes):
        return value if kind == lanes else builder.fptrunc(value, vector.type)
    scalar = context.cast(builder, value, kind, lanes.dtype)
    first = builder.insert_element(vector, scalar, ir.IntType(32)(0))
    return builder.shuffle_vector(first, vector, ir.VectorType(ir.IntType(32), LANES)(None))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind, index_kind = signature.args[:2]
    array = context.make_array(kind)(context, builder, arguments[0])
    given = zip(cgutils.unpack_tuple(builder, arguments[1]), index_kind, strict=True)
    index = [context.cast(builder, value, number, types.intp) for value, number in given]
    index += [context.get_constant(types.intp, 0)] * (kind.ndim - len(index))
    pointer = cgutils.get_item_pointer(context, builder, kind, array, index)
    return builder.bitcast(pointer, context.get_value_type(Lanes(kind.dtype)).as_pointer())


def _load(_: Any, array: Any, index: Any) -> Any:
    """The sixteen numbers from `array[index]` on. Indexes left out of the tuple are 0."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=1)

    return Lanes(array.dtype)(array, index), build


def _store(_: Any, array: Any, index: Any, value: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        lanes = _as_lanes(context, builder, arguments[2], value, Lanes(array.dtype))
        builder.store(lanes, _address(context, builder, signature, arguments), align=1)

    return types.void(array, index, value), build


def _zeros(_: Any, array: Any) -> Any:
    """Zeros of the array's precision."""
    lanes = Lanes(array.dtype)
    return lanes(array), lambda context, *_: context.get_value_type(lanes)(None)


def _root(_: Any, lanes: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        vector, name = arguments[0].type, f"llvm.sqrt.v{LANES}f{lanes.dtype.bitwidth}"
        kind = ir.FunctionType(vector, [vector])
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)

    return lanes(lanes), build


def _folding(instruction: Any) -> Any:
    """A function that folds all the lanes into one number."""

    def build(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        vector, order = arguments[0], ir.VectorType(ir.IntType(32), LANES)
        for half in (8, 4, 2, 1):
            partners = order([lane ^ half for lane in range(LANES)])
            vector = instruction(builder, vector, builder.shuffle_vector(vector, vector, partners))
        return builder.extract_element(vector, ir.IntType(32)(0))

    return intrinsic(lambda _, lanes: (lanes.dtype(lanes), build))


def _define(function: Any, instruction: Any) -> None:
    """Let a binary function take lanes, then lanes or a number."""

    def result_type(left: Any, right: Any) -> Any:
        return left if isinstance(left, Lanes) else None

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        right = _as_lanes(context, builder, arguments[1], signature.args[1], signature.args[0])
        return instruction(builder, arguments[0], right)

    type_callable(function)(lambda _: result_type)
    lower_builtin(function, Lanes, types.Any)(build)


def larger(left: Any, right: Any) -> Any:
    """Lane by lane; kernels get the definition below."""
    return max(left, right)


def _add(builder: Any, left: Any, right: Any) -> Any:
    return builder.fadd(left, right, flags=["contract", "nsz"])


def _multiply(builder: Any, left: Any, right: Any) -> Any:
    return builder.fmul(left, right, flags=["contract"])


def _larger(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", left, right), left, right)


_define(operator.add, _add)
_define(operator.iadd, _add)
_define(operator.mul, _multiply)
_define(larger, _larger)
load, store, zeros, root = map(intrinsic, (_load, _store, _zeros, _root))
total, largest = _folding(_add), _folding(_larger)


def sum_wide_rows(table: Any, rows: Any, size: int, sums: Any) -> None:
    """For kernels: add up the first `size` of these rows, each twice as wide as the lanes."""
    left = right = zeros(table)
    for index in range(size):
        left, right = (
            left + load(table, (rows[index], 0)),
            right + load(table, (rows[index], LANES)),
        )
    store(sums, (0,), left)
    store(sums, (LANES,), right)
