"""The deals that follow a typed seed: `ana`, `ana+1`, `ana+2`…

A game that picks its deals tries `ana+1`, `ana+1-2`, `ana+1-3`…, so no two places share a deal.
"""

import re

from solitaires.core.shuffle import SEED_LIMIT

_NUMBERED = re.compile(r"(.*)\+([1-9][0-9]{0,11})", re.DOTALL)
_LONGEST_NAME = SEED_LIMIT - 30  # so that neither our number nor a picker's is ever cut off


def place_of(seed: str) -> tuple[str, int]:
    """The name of a seed's series, and how many deals come before it there."""
    found = _NUMBERED.fullmatch(seed)
    name, place = (found[1], int(found[2])) if found else (seed, 0)
    return name[:_LONGEST_NAME], place


def seed_at(name: str, place: int) -> str:
    return f"{name}+{place}" if place else name


def seed_after(seed: str) -> str:
    name, place = place_of(seed)
    return seed_at(name, place + 1)
