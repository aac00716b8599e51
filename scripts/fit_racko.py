"""Make the RACK-O weights: `python -m scripts.fit_racko [STAGE]...`.

Each stage rests on those before it, and writes one file in solitaires/games/racko/weights/.
"""

import json
import sys
from dataclasses import replace

import numpy as np

from scripts.fit_racko_expert import first_network, fit_network, with_runs
from scripts.fit_racko_guess import fit_guess
from scripts.fit_racko_opening import measure
from scripts.fit_racko_opponents import fit_opponent_model
from scripts.fit_racko_stand_in import fit_stand_in
from scripts.fit_racko_strong import fit_all
from solitaires.games.racko.bots import QUICK_LEVELS, WEIGHTS_FOLDER, stand_in_key, variant_key
from solitaires.games.racko.rack import Rules

PLAIN = (Rules(4), Rules(3), Rules(2), Rules(2, run_rule=True))
VARIANTS = (*PLAIN, *(Rules(rules.players, rules.run_rule, bonus=True) for rules in PLAIN))


def save_json(name: str, by_key: dict) -> None:
    lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in by_key.items())
    (WEIGHTS_FOLDER / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def save_arrays(name: str, by_key: dict[str, dict[str, np.ndarray]]) -> None:
    arrays = {
        f"{key}: {field}": values.astype(np.float16)
        for key, fields in by_key.items()
        for field, values in fields.items()
    }
    np.savez_compressed(WEIGHTS_FOLDER / f"{name}.npz", **arrays)


def strong() -> None:
    save_json("strong", {variant_key(rules): costs._asdict() for rules, costs in fit_all().items()})


def opponents() -> None:
    fits = {
        f"{variant_key(rules)} {level}": fit_opponent_model(rules, level)
        for rules in VARIANTS
        for level in QUICK_LEVELS
    }
    save_arrays("opponents", fits)


def opening() -> None:
    save_json("opening", {variant_key(rules): measure(rules) for rules in VARIANTS})


def expert() -> None:
    """The smaller tables start from the network of the next larger one."""
    four = fit_network(PLAIN[0], first_network(), 750, 0.003)
    four = fit_network(PLAIN[0], four, 400, 0.0015, seed=1)
    three = fit_network(PLAIN[1], four, 100, 0.002)
    two = fit_network(PLAIN[2], three, 100, 0.002)
    runs = fit_network(PLAIN[3], with_runs(two), 150, 0.003)
    keys = map(variant_key, PLAIN)
    save_arrays("expert", dict(zip(keys, (four, three, two, runs), strict=True)))


def stand_in() -> None:
    games = (replace(rules, single=single) for rules in VARIANTS for single in (False, True))
    save_json("stand_in", {stand_in_key(rules): fit_stand_in(rules) for rules in games})


def guess() -> None:
    save_json("guess", {variant_key(rules): fit_guess(rules) for rules in PLAIN})


STAGES = {stage.__name__: stage for stage in (strong, opponents, opening, expert, stand_in, guess)}

if __name__ == "__main__":
    for name in sys.argv[1:] or STAGES:
        print(name, flush=True)
        STAGES[name]()
