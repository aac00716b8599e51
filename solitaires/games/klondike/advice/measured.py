"""The share of winnable deals, as `python -m benchmarks.klondike_share --store` measured it."""

import json
from pathlib import Path

from solitaires.core.figures import Estimate
from solitaires.games.klondike.words import FORESIGHT

STORE = Path(__file__).with_name("measured.json")


def winnable_share(draw: int) -> Estimate:
    counts = json.loads(STORE.read_text(encoding="utf-8"))[f"draw {draw}"]
    return Estimate.of_share(counts["win"], sum(counts.values()), counts["unknown"], FORESIGHT)
