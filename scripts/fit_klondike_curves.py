"""Fits the curves that turn the rollouts' values into what the hint really wins.

python -m scripts.fit_klondike_curves 3 3x2            # draw 3; and that with two passes
python -m scripts.fit_klondike_curves 3 3x2 --errors   # how far those are out, more closely
python -m scripts.fit_klondike_curves 3x2 --known      # under a limit, once the stock is known
python -m scripts.fit_klondike_curves 3 3x2v --picked  # then the curves for picked deals
python -m scripts.fit_klondike_curves 3x2 3x3 --gaps   # and one for `advise`, which these share

Under a limit, one set of curves serves the game for points and the game for money. Picked deals
are fitted in Vegas; `3x2 --picked` then gives the game for points curves of its own.
"""

import json
from functools import partial
from itertools import accumulate
from random import Random

import click
import numpy as np

from benchmarks.klondike_playouts import play_out, shuffled
from benchmarks.klondike_rules import KINDS, game_for, picked_deal, rules_argument
from solitaires.cli.flags import jobs_flag
from solitaires.core.jobs import spread
from solitaires.core.shuffle import Dealer
from solitaires.games.klondike.evaluator.evaluator import evaluator_for
from solitaires.games.klondike.evaluator.network import WIN
from solitaires.games.klondike.evaluator.rollouts import Depth
from solitaires.games.klondike.evaluator.weights import (
    FOR_POINTS,
    Curve,
    curve_for,
    doubt,
    file_for,
    terms,
)
from solitaires.games.klondike.evaluator.worlds import observe
from solitaires.games.klondike.external.gap_advice import as_if_known, gappiness
from solitaires.games.klondike.odds.chance import (
    ORDER_BREADTH,
    in_any_deal,
    is_known_under_a_limit,
    rolled_out,
    winnable_share,
)
from solitaires.games.klondike.odds.estimates import RawForecast, earliness
from solitaires.games.klondike.odds.measured import hint_figures
from solitaires.games.klondike.rules import DRAW, apply
from solitaires.games.klondike.table import UNSEEN, Rules
from tests.games.klondike_following import (
    after_habits,
    cards_home,
    careless,
    following,
    following_tops,
    habit_moves,
)

# Of each position. A curve needs many positions; its error needs many results from each.
PLAY_OUTS, FOR_ERRORS = 4, 32
NOTED = 4  # positions of each picked deal, beside the first
AS_IT_IS = np.array([0, 0, 0, 1, 1])
TRUST = 0.3  # in the value as it is, in games' worth: some rules give too few wins to fit


def start_for(rules: Rules, number: int, random: Random, known: bool):
    """A position that an ordinary or a careless player reached. Early ones are commonest."""
    state = game_for(rules).start(Dealer(f"curves-{number}"))
    if random.random() < 0.15:
        state = careless(state, random)
    else:
        states = list(accumulate(habit_moves(state), apply, initial=state))
        if known and random.random() < 0.6:
            states = [each for each in states if each.redeals or not each.stock] or states
        state = states[int(len(states) * random.random() ** 2)]
    while UNSEEN in state.view().stock and not rules.passes:
        state = apply(state, DRAW)
    return observe(state.view())


def plain_row(rules: Rules, play_outs: int, known: bool, number: int):
    """Half of the positions are met as the hint plays on from there."""
    random, rules = Random(number), rules._replace(vegas=bool(rules.passes and number % 2))
    seen, later = start_for(rules, number, random, known), random.random() < 0.5
    most = random.randint(2, 40 if rules.passes else 16) if later else 1
    most = 99 if known else most
    steps = play_out(rules, seen, shuffled(seen, random), random, most=most).steps
    steps = [step for step in steps if is_known_under_a_limit(rules, step[1]) == known]
    if not steps:
        return None
    seen, end = steps[-1] if len(steps) == most else random.choice(steps if later else steps[:1])
    outcomes = [play_out(rules, end, shuffled(end, random), random, True) for _ in range(play_outs)]
    wins, homes = np.transpose([outcome.adjusted for outcome in outcomes])
    raw, depth = (
        rolled_out(rules, end),
        Depth(0, ORDER_BREADTH[rules.draw], plans_first=True),
    )
    plan = evaluator_for(rules).rollouts(seen.info, np.array([seen.stock], np.int64), depth)[0, WIN]
    shares = (52 * homes - raw.home) / (52 - raw.home)
    return earliness(end, rules), *raw.win, *raw.salvage, plan, *wins, *shares


def plain_curves(
    rules: Rules, games: int, jobs: int | None, errors: bool, known: bool
) -> dict[str, Curve]:
    """With `errors`, the stored curves are kept, and their errors measured on other positions."""
    row_for = partial(plain_row, rules, FOR_ERRORS if errors else PLAY_OUTS, known)
    kind = "known " * known
    rows = np.array([*filter(None, spread(row_for, range(-games * errors, games)[:games], jobs))])
    early, win, win_error, salvage, salvage_error, plan = rows[:, :6].T
    wins, shares = np.split(rows[:, 6:], 2, axis=1)
    won, each = wins.mean(axis=1), np.ones(len(rows))

    def curve(name: str, values, hits, tries) -> Curve:
        return (
            curve_for(rules, kind + name) if errors else fitted(values, early, hits, tries, TRUST)
        )

    winning = curve("win", win, won, each)
    said = _shares(winning, win, early)
    curves = {kind + "win": _with_error(winning, wins - said[:, None], win_error, each, said)}
    if not rules.passes:
        return curves | {"plan": curve("plan", plan, won, each)}
    saving = curve("salvage", salvage, shares.mean(axis=1) - won, 1 - won)
    saved = _shares(saving, salvage, early)
    missed = shares - wins - (1 - wins) * saved[:, None]
    return curves | {kind + "salvage": _with_error(saving, missed, salvage_error, 1 - said, saved)}


def _shares(curve: Curve, values, early):
    return 1 / (1 + np.exp(-terms(values, early) @ curve.weights))


def _with_error(curve: Curve, missed, sampling, scale, said) -> Curve:
    """What two play-outs of one position miss by in common, less the rollouts' sampling."""
    pairs = missed.shape[1] * (missed.shape[1] - 1)
    shared = (missed.sum(axis=1) ** 2 - (missed**2).sum(axis=1)) / pairs
    room = (scale * np.array([doubt(share) for share in said])) ** 2
    variance = (shared - (scale * sampling) ** 2).sum() / room.sum()
    return curve._replace(error=round(float(max(variance, 0.01**2)) ** 0.5, 4))


def picked_rows(rules: Rules, kind: str, number: int):
    """Positions of the hint's game. In one deal of three, an ordinary player begins it."""
    random, state = Random(number), picked_deal(rules, kind, f"curves/{number}")
    habits = random.randint(1, 30) if number % 3 == 2 else 0
    first, *later = following(after_habits(state, habits))
    home, rows = cards_home((later or [first])[-1]), []
    for noted in [first, *random.sample(later, min(NOTED, len(later)))]:
        view = noted.view()
        if isinstance(raw := in_any_deal(view, (), None), RawForecast):
            win = raw.given_winnable(winnable_share(view)).win.value
            saved = (home - raw.home) / (52 - raw.home)
            weight = 1 if noted is first else max(len(later) / (30 if rules.passes else 20), 0.2)
            values = len(view.unseen) / 45, win, raw.salvage.value
            rows.append((*values, home == 52, saved, weight, noted is first and not habits))
    return rows


def picked_curves(rules: Rules, games: int, jobs: int | None) -> dict[str, Curve]:
    curves, own = {}, FOR_POINTS if rules.passes and not rules.vegas else ""
    for kind in KINDS if rules.passes else KINDS[1:]:
        played = spread(partial(picked_rows, rules, kind), range(games), jobs)
        rows = np.array([row for rows in played for row in rows], float)
        early, win, salvage, won, saved, weight, is_deal = rows.T
        weight *= games / weight.sum()  # a game's positions share one result
        # A curve is fitted to a few hundred results, and has about four free terms.
        error = round(games**-0.5, 4)
        if rules.vegas:
            lost = weight * (1 - won)
            curve = fitted(salvage, early, lost * saved, lost, TRUST)
            curves[f"{kind} salvage"] = curve._replace(error=error / 2)
        # The deals behind the menu's figure count too, which also keeps the two together. They
        # give only a mean, so they are taken to differ from each other as a first fit says.
        menu = hint_figures(rules, kind)["win"]
        said = _shares(fitted(win, early, weight * won, weight, TRUST), win, early)
        more = is_deal * menu.samples / is_deal.sum()
        wins = weight * won + more * (said + menu.value - np.average(said, weights=is_deal))
        curve = fitted(win, early, wins, weight + more, TRUST)
        curves[f"{kind} win{own}"] = curve._replace(error=error)
    return curves


def gap_rows(rule_sets: list[Rules], number: int):
    """In draw 1, only a game that is joined late has gaps."""
    random, rules = Random(number), rule_sets[number % len(rule_sets)]
    state = picked_deal(rules._replace(vegas=bool(rules.passes)), "", f"gaps-{number}")
    late = random.randint(6, 30) if rules.draw == 1 or random.random() < 0.3 else 0
    views, home = following_tops(after_habits(state, late))
    rows = []
    for view in views:
        win, _, already, salvage = as_if_known(view)
        saved = (home - already) / (52 - already)
        rows.append((gappiness(view), win.value, salvage.value, home == 52, saved))
    return rows


def gap_curves(rule_sets: list[Rules], games: int, jobs: int | None) -> dict[str, Curve]:
    played = spread(partial(gap_rows, rule_sets), range(games), jobs)
    gaps, win, salvage, won, saved = np.array([row for rows in played for row in rows], float).T
    weight, error = np.full(len(won), games / len(won)), round(games**-0.5, 4)
    curves = {"gaps win": fitted(win, gaps, weight * won, weight, 3 * TRUST)._replace(error=error)}
    if rule_sets[0].passes:
        lost = weight * (1 - won)
        curve = fitted(salvage, gaps, lost * saved, lost, TRUST)
        curves["gaps salvage"] = curve._replace(error=error / 2)
    return curves


def fitted(values, early, hits, tries, trust: float) -> Curve:
    """Logistic regression, by Newton's method. A curve keeps 0 at 0, so those are left out."""
    values, early, hits, tries = (each[values > 0] for each in (values, early, hits, tries))
    inputs, weights = terms(values, early), np.zeros(len(AS_IT_IS))
    pull = trust * np.array([1, 0.3, 0.3, 10, 10])  # its slope is the surest part of a value
    for _ in range(100):
        shares = 1 / (1 + np.exp(-inputs @ weights))
        curvature = (inputs.T * abs(tries) * shares * (1 - shares)) @ inputs + np.diag(pull)
        slope = inputs.T @ (hits - tries * shares) - pull * (weights - AS_IT_IS)
        weights += np.linalg.solve(curvature, slope) / 2
    assert min(weights[-2:]) > 0, "the curve must rise"
    return Curve(weights.round(4).tolist(), 0.0)


@click.command(help=__doc__)
@rules_argument()
@click.option("--games", default=1_000, help="For each set of rules, and each kind of deal.")
@click.option("--errors", is_flag=True)
@click.option("--known", is_flag=True)
@click.option("--picked", is_flag=True)
@click.option("--gaps", is_flag=True)
@jobs_flag
def main(rule_sets, games, errors, known, picked, gaps, jobs) -> None:
    shared = gap_curves(rule_sets, games, jobs) if gaps else {}
    for rules in rule_sets:
        curves = shared or (
            picked_curves(rules, games, jobs)
            if picked
            else plain_curves(rules, games, jobs, errors, known)
        )
        file = file_for(rules, ".json")
        kept = json.loads(file.read_text(encoding="utf-8"))
        kept |= {name: curve._asdict() for name, curve in curves.items()}
        lines = (f"  {json.dumps(name)}: {json.dumps(curve)}" for name, curve in kept.items())
        file.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
        print(rules, curves, flush=True)


if __name__ == "__main__":
    main()
