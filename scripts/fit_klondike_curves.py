"""Fits the curves that turn the network's values into the share of games that the hint wins.

python -m scripts.fit_klondike_curves 3 3x2 3x2v   # draw 3; with two passes; and that in Vegas
"""

import json
from collections import defaultdict
from functools import partial
from random import Random

import click
import numpy as np

from benchmarks.klondike_rules import game_for, rules_argument
from solitaires.cli.flags import jobs_flag
from solitaires.core.jobs import spread
from solitaires.core.shuffle import Dealer
from solitaires.games.klondike.advice.chance import best_plan
from solitaires.games.klondike.advice.estimates import curve_inputs
from solitaires.games.klondike.learned.fitted import Basis, Curve, file_for, terms
from solitaires.games.klondike.learned.reckoner import reckoner_for
from solitaires.games.klondike.learned.seen import seen_of
from solitaires.games.klondike.limited.events import goes_on
from solitaires.games.klondike.limited.reckoner import reckoner_for as limited_reckoner_for
from solitaires.games.klondike.rules import DRAW, apply
from solitaires.games.klondike.table import UNSEEN, Rules, View
from tests.games.klondike_following import cards_home, careless, following

CARELESS = 0.25  # the share of games that begin with random moves
NOTED = 0.25  # the share of positions
TRUST = 10.0  # in the network as it is, under a limit, where some rules give too few wins to fit
AS_IT_IS = np.array([0, 0, 0, 1, 1])


def noted_states(rules: Rules, number: int):
    """Some positions of a game by the hint, and the cards that it got home."""
    random, state = Random(number), game_for(rules).start(Dealer(f"curves-{number}"))
    if random.random() < CARELESS:
        state = careless(state, random)
        while UNSEEN in state.view().stock and not rules.passes:
            state = apply(state, DRAW)  # the hint would need the curves to choose here
    states = list(following(state))
    views = [state.view() for state in states]
    views = [view for view in views if rules.passes or UNSEEN not in view.stock]
    share = NOTED / 3 if rules.passes else NOTED
    return views[:1] + [v for v in views[1:] if random.random() < share], cards_home(states[-1])


def game_rows(rules: Rules, number: int) -> list[tuple[Basis, float, float, float]]:
    """For some positions, on each basis: the value, how early it is, and the result."""
    views, home = noted_states(rules, number)
    rows_of = limited_rows if rules.passes else unlimited_rows
    return [row for view in views for row in rows_of(view, home)]


def unlimited_rows(view: View, home: int):
    reckoner, seen = reckoner_for(view.rules), seen_of(view)
    if not reckoner.counted(seen) and (plan := best_plan(view.rules, seen)):
        quick = reckoner.values(seen.spot, np.array([seen.stock], np.int64), 0)[0]
        yield "ahead", reckoner.score(plan.end).value, view.face_down, home == 52
        yield "plan", float(quick), view.face_down, home == 52


def limited_rows(view: View, home: int):
    reckoner = limited_reckoner_for(view.rules)
    end = reckoner.best(seen_of(view)).end
    if goes_on(end.spot):
        win, share, early = curve_inputs(end.spot, reckoner.score(end))
        yield "vegas" if view.vegas else "ahead", win, early, home == 52
        if view.vegas:
            already = end.spot.position.founded.bit_count()
            yield "vegas home", share, early, (home - already) / (52 - already)


def fitted(values, early, results, games: int, trust: float) -> Curve:
    """Logistic regression, by Newton's method."""
    inputs, weights = terms(values, early), AS_IT_IS.astype(float)
    pull = trust * len(values) / games  # a game's positions share one result, so only games count
    for _ in range(30):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        curvature = (inputs.T * chances * (1 - chances)) @ inputs + pull * np.eye(len(weights))
        slope = inputs.T @ (results - chances) - pull * (weights - AS_IT_IS)
        weights += np.linalg.solve(curvature, slope)
    assert min(weights[-2:]) > 0, "the curve must rise"
    error = (0.5 / games) ** 0.5  # without a limit, half of the games pass near a half
    if trust:  # the error of the mean result, as it would be near a half
        mean = max(results.mean(), trust / games)
        error = max(results.std(), mean**0.5 / 3) / games**0.5 / (4 * mean * (1 - mean))
    return Curve(weights.round(4).tolist(), round(float(error), 4), games)


@click.command(help=__doc__)
@rules_argument()
@click.option("--games", default=2_000)
@jobs_flag
def main(rule_sets: list[Rules], games: int, jobs: int | None) -> None:
    for rules in rule_sets:
        by_basis, file = defaultdict(list), file_for(rules, ".json")
        for rows in spread(partial(game_rows, rules), range(games), jobs):
            for basis, *row in rows:
                by_basis[basis].append(row)
        curves = json.loads(file.read_text(encoding="utf-8")) if file.exists() else {}
        for basis, rows in by_basis.items():
            curves[basis] = fitted(*np.array(rows).T, games, TRUST * bool(rules.passes))._asdict()
        file.write_text(json.dumps(curves, indent=2) + "\n", encoding="utf-8")
        print(rules, curves, flush=True)


if __name__ == "__main__":
    main()
