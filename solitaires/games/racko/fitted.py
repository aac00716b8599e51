"""The constants that `scripts/fit_racko.py` fits and measures."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from solitaires.games.racko.rack import Rules

FOLDER = Path(__file__).with_name("constants")


def variant_key(rules: Rules) -> str:
    """'60', '40 run bonus'."""
    return f"{rules.top}{' run' * rules.run_rule}{' bonus' * rules.bonus}"


def stand_in_key(rules: Rules) -> str:
    """`expert` plays for points in a match, and only to go out in a single deal."""
    return f"{variant_key(rules)} {'deal' if rules.single else 'match'}"


@cache
def constants(name: str) -> dict[str, Any]:
    """One file of constants, by variant."""
    by_variant: dict[str, Any] = json.loads((FOLDER / f"{name}.json").read_bytes())
    return by_variant
