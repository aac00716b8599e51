"""Digests of everything that goes into a compiled kernel, to key the compile cache.

numba by itself notices a change only in the kernel's own file, and yet it builds callees and
constants from other files into the machine code.
"""

import ast
import os
import sys
from collections.abc import Callable, Iterator
from enum import Enum, EnumType
from functools import cache
from hashlib import sha256
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

_OWN = __name__.partition(".")[0]
_ALWAYS = ("llvmlite", "numpy", f"{_OWN}.core.compiled")
# Most of the core is about text and files. What a kernel does use of it is in `constants_key`.
_CORE = f"{_OWN}.core."


@cache
def code_key(module: str) -> str:
    """The module's source, the sources that it imports, and the versions of their libraries."""
    own = {_OWN, module.partition(".")[0]}
    reached, waiting = set(), [module, *_ALWAYS]
    facts = [sys.version.encode()]
    while waiting:
        name = waiting.pop()
        package = name.partition(".")[0]
        if name in reached or name not in sys.modules or package in sys.stdlib_module_names:
            continue
        reached.add(name)
        if package not in own:
            facts.append(f"{package} {vars(sys.modules[package]).get('__version__')}".encode())
        elif path := vars(sys.modules[name]).get("__file__"):
            source, imported = _read(path)
            facts.append(source)
            waiting += (name for name in imported if not name.startswith(_CORE))
    facts += (f"{name}={os.environ[name]}".encode() for name in os.environ if _is_setting(name))
    return sha256(b"\0".join(sorted(set(facts)))).hexdigest()[:16]


def _is_setting(name: str) -> bool:
    return name.startswith("NUMBA_") and "CACHE" not in name


@cache
def _read(path: str) -> tuple[bytes, list[str]]:
    """A file's digest, and whatever may be a module that it imports on loading."""
    source = Path(path).read_bytes()
    names: list[str] = []
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import):
            names += (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return sha256(source).digest(), names


def constants_key(kernel: Callable[..., Any]) -> str:
    """A kernel's callees, and the values that they read from globals, which may come from files."""
    digest = sha256()
    seen: set[int] = set()

    def add(value: Any, names: tuple[str, ...]) -> None:
        value = getattr(value, "py_func", value) if callable(value) else value
        if isinstance(value, np.ndarray):
            digest.update(f"{value.dtype}{value.shape}".encode() + value.tobytes())
        elif isinstance(value, int | float | complex | str | bytes | np.generic | np.dtype | Enum):
            digest.update(f"{value!r},".encode())
        elif isinstance(value, EnumType):
            add(tuple(value), ())
        elif isinstance(value, type):
            add(getattr(value, "_fields", None), ())
        elif isinstance(value, tuple):
            add(type(value), ())
            for item in value:
                add(item, names)
        elif isinstance(value, ModuleType):
            for name in names:
                if not isinstance(member := vars(value).get(name), ModuleType):
                    add(member, ())
        elif isinstance(value, FunctionType) and id(value) not in seen:
            seen.add(id(value))
            if value.__module__.partition(".")[0] in (_OWN, kernel.__module__.partition(".")[0]):
                digest.update(_read(value.__globals__["__file__"])[0])
                used = tuple(_names_in(value.__code__))
                cells = tuple(cell.cell_contents for cell in value.__closure__ or ())
                add((*map(value.__globals__.get, used), cells, value.__defaults__), used)

    add(kernel, ())
    return digest.hexdigest()[:16]


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)
