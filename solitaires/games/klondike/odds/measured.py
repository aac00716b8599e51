"""What whole deals come to: the shares that can be won and that the hint wins, and Vegas's pay.

`benchmarks.klondike_share` and `klondike_chance` write them, with --store.
"""

import json
from functools import cache
from pathlib import Path

from solitaires.core.figures import Estimate, Figures
from solitaires.games.klondike.table import Rules
from solitaires.games.klondike.words import FOLLOWING, FORESIGHT

STORE = Path(__file__).with_name("measured.json")


@cache
def _stored() -> dict[str, dict[str, int]]:
    counts: dict[str, dict[str, int]] = json.loads(STORE.read_text(encoding="utf-8"))
    return counts


def hint_key(rules: Rules, picked: str = "") -> str:
    return f"hint, {rules}" + (f", {picked}" if picked else "")


def winnable(rules: Rules) -> Estimate:
    counts = _stored()[str(rules._replace(vegas=False))]
    return Estimate.of_share(counts["win"], sum(counts.values()), counts["unknown"], FORESIGHT)


def hint_figures(rules: Rules, picked: str = "") -> Figures:
    """Among all deals, the winnable ones, or those of a grade."""
    # Every win is of a winnable deal, so the far larger sample of all deals gives that share.
    counts = _stored()[hint_key(rules, "" if picked == "winnable" else picked)]
    share = winnable(rules).value if picked == "winnable" else 1
    deals = round((counts["win"] + counts["loss"]) * share)
    figures: Figures = {"win": Estimate.of_share(counts["win"], deals, assumes=FOLLOWING)}
    if rules.vegas:
        paid = _stored()[hint_key(rules, picked)]
        sums = paid["dollars"], paid["squares"], paid["win"] + paid["loss"]
        figures["money"] = Estimate.of_mean(*sums, FOLLOWING, "dollars")
    return figures
