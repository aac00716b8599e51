"""Card games in the terminal, with your true odds after every move.

The names in `__all__` are the public API; every module below this one is private.
"""

# Nothing is imported here: `python -m solitaires` has not yet left the user's folder.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from solitaires.api.bots import arena, simulate, solve
    from solitaires.api.figures import Choice, Estimate, Exact, Table, odds, probability
    from solitaires.api.game import Game, load, start
    from solitaires.api.reports import Report, audit, experiment, tally
    from solitaires.api.views import KlondikeView, RackoView
    from solitaires.core.errors import InputError

__all__ = [
    "Choice",
    "Estimate",
    "Exact",
    "Game",
    "InputError",
    "KlondikeView",
    "RackoView",
    "Report",
    "Table",
    "arena",
    "audit",
    "experiment",
    "load",
    "odds",
    "probability",
    "simulate",
    "solve",
    "start",
    "tally",
]
_MODULES = {
    "api.bots": ("arena", "simulate", "solve"),
    "api.figures": ("Choice", "Estimate", "Exact", "Table", "odds", "probability"),
    "api.game": ("Game", "load", "start"),
    "api.reports": ("Report", "audit", "experiment", "tally"),
    "api.views": ("KlondikeView", "RackoView"),
    "core.errors": ("InputError",),
}


def __getattr__(name: str) -> object:
    # Loaded on first use, so that a command pays only for what it needs.
    from importlib import import_module

    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
