"""The shares of deals that can be won, and that the hint wins.

`benchmarks.klondike_share` and `benchmarks.klondike_chance` write them, with --store.
"""

import json
from pathlib import Path

from solitaires.core.figures import Estimate
from solitaires.games.klondike.words import FOLLOWING, FORESIGHT

STORE = Path(__file__).with_name("measured.json")


def _counts(name: str) -> dict[str, int]:
    counts: dict[str, int] = json.loads(STORE.read_text(encoding="utf-8"))[name]
    return counts


def winnable_share(draw: int) -> Estimate:
    counts = _counts(f"draw {draw}")
    return Estimate.of_share(counts["win"], sum(counts.values()), counts["unknown"], FORESIGHT)


def hint_share(draw: int, among_winnable: bool) -> Estimate:
    counts = _counts(f"hint, draw {draw}")
    deals = sum(counts.values()) * (winnable_share(draw).value if among_winnable else 1)
    return Estimate.of_share(counts["win"], round(deals), assumes=FOLLOWING)
