"""The decorators for numba kernels. The screen's process never imports this module.

Only this module uses numba's private cache classes, which is why pyproject.toml caps its version.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache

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
