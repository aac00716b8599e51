"""Card games in the terminal, with your true odds after every move.

The names in `__all__` are the public API; every module below this one is private.
"""

# Nothing is imported here: `python -m solitaires` has not yet left the user's folder.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from solitaires.api import Choice, Estimate, Exact, Game, InputError, Table, load, start

__all__ = ["Choice", "Estimate", "Exact", "Game", "InputError", "Table", "load", "start"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that a command pays only for what it needs.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    import solitaires.api

    return getattr(solitaires.api, name)


def __dir__() -> list[str]:
    return __all__
