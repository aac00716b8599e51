"""Textual's private names are used in `tui/shell/internals.py`, and nowhere else."""

import ast
import inspect
import pkgutil
import re
from functools import cache
from importlib import import_module
from pathlib import Path

from solitaires import tui

MODULES = [import_module(m.name) for m in pkgutil.walk_packages(tui.__path__, "solitaires.tui.")]
ALLOWED = {"solitaires.tui.shell.internals"}


@cache
def syntax(module):
    return list(ast.walk(ast.parse(Path(module.__file__).read_bytes())))


def private(names):
    return {name for name in names if re.fullmatch(r"_[A-Za-z]\w*", name)}


def is_on_self(node):
    return isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self"


@cache
def members(cls):
    """The private names that a class defines, or uses on `self`."""
    nodes = syntax(inspect.getmodule(cls))
    bodies = (n for n in nodes if isinstance(n, ast.ClassDef) and n.name == cls.__name__)
    used = {node.attr for body in bodies for node in ast.walk(body) if is_on_self(node)}
    defined = {name for name, value in vars(cls).items() if inspect.isfunction(value)}
    return private(used | defined)


def classes_of(module):
    found = vars(module).values()
    return [c for c in found if isinstance(c, type) and c.__module__ == module.__name__]


def test_private_modules_are_imported_in_one_place():
    users = {
        module.__name__
        for module in MODULES
        for node in syntax(module)
        if isinstance(node, ast.Import | ast.ImportFrom)
        and re.search(r"textual\b.*\b_\w", ast.unparse(node))
    }
    assert users == ALLOWED


def test_private_members_of_base_classes_are_touched_in_one_place():
    """A name of ours that is the same by accident counts too, since it overrides Textual's."""
    shared = {
        (module.__name__, cls.__name__, name)
        for module in MODULES
        for cls in classes_of(module)
        for base in cls.__mro__
        if base.__module__.startswith("textual")
        for name in members(cls) & members(base)
    }
    assert {module for module, *_ in shared} == ALLOWED, sorted(shared)


def test_private_members_of_other_objects_are_touched_in_one_place():
    ours = {name for module in MODULES for cls in classes_of(module) for name in members(cls)}
    ours |= {"_replace", "_asdict", "_fields"}  # a named tuple's
    users = {
        module.__name__
        for module in MODULES
        for node in syntax(module)
        if isinstance(node, ast.Attribute) and not is_on_self(node) and private([node.attr]) - ours
    }
    assert users == ALLOWED
