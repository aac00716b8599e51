"""What the Klondike benchmarks share: naming sets of rules, and storing what was measured."""

import json

import click

from solitaires.core.jobs import final
from solitaires.core.shuffle import Dealer
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.odds.measured import STORE
from solitaires.games.klondike.scoring import money_for
from solitaires.games.klondike.table import Rules

KINDS = ("winnable", "easy", "medium", "hard")


def _read(text: str) -> Rules:
    draw, _, passes = text.removesuffix("v").partition("x")
    return Rules(int(draw), int(passes or 0), text.endswith("v"))


def rules_argument(*usual: str):
    """3 is draw 3, 3x2 allows it two passes, and 3x2v plays that for money."""
    return click.argument(
        "rule_sets", nargs=-1, callback=lambda _c, _p, given: list(map(_read, given or usual))
    )


def game_for(rules: Rules, kind: str = "") -> Klondike:
    options = {"winnable": True} if kind == "winnable" else {"difficulty": kind}
    scoring = "vegas" if rules.vegas else "standard"
    return Klondike(rules.draw, passes=rules.passes, scoring=scoring, **options)


def picked_seed(rules: Rules, kind: str, seed: str) -> str:
    return final(game_for(rules, kind).picker.seeds(seed)) if kind else seed


def picked_deal(rules: Rules, kind: str, seed: str):
    return game_for(rules).start(Dealer(picked_seed(rules, kind, seed)))


def hint_counts(rules: Rules, cards_home: list[int]) -> dict[str, int]:
    wins, dollars = cards_home.count(52), [int(money_for(cards)) for cards in cards_home]
    money = {"dollars": sum(dollars), "squares": sum(each**2 for each in dollars)}
    return {"win": wins, "loss": len(cards_home) - wins} | (money if rules.vegas else {})


def store(key: str, counts: dict[str, int]) -> None:
    stored = json.loads(STORE.read_text(encoding="utf-8")) | {key: counts}
    lines = (f"  {json.dumps(name)}: {json.dumps(row)}" for name, row in sorted(stored.items()))
    STORE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
