"""RACK-O's bots and speeds: `python -m benchmarks.racko [solo table pairs agree speed expert]`.

Without a name it runs `speed`.
"""

import resource
import sys
import time
from itertools import combinations_with_replacement
from statistics import median

from scripts.fit_racko import VARIANTS
from solitaires.core.figures import Estimate
from solitaires.core.jobs import Progress, final
from solitaires.games.racko.batch import NOBODY, play_batch
from solitaires.games.racko.bots import LEVELS, QUICK_LEVELS, quick_move, variant_key
from solitaires.games.racko.game import Racko
from solitaires.games.racko.rack import Rules
from solitaires.games.racko.view import View
from solitaires.lab.arena import contest, solos
from tests.games.racko_lockstep import Lockstep

SEED = "benchmark"
FOUR, RUNS = Rules(4, single=True), Rules(2, run_rule=True, single=True)


def _share(share: Estimate) -> str:
    return f"{share.value:.1%} ± {100 * share.margin:.1f}"


def solo() -> None:
    result = final(solos(FOUR, QUICK_LEVELS, 200_000, SEED))
    for level, turns in zip(QUICK_LEVELS, map(Estimate.of_counts, result.turns), strict=True):
        print(f"{level} alone: {turns.value:.3f} ± {turns.margin:.3f} turns")


def table() -> None:
    for hero in QUICK_LEVELS:
        for field in QUICK_LEVELS:
            result = final(contest(FOUR, [hero, *[field] * 3], 20_000, SEED))
            print(f"{hero} against three {field}: {_share(result.win_share(0))}")


def pairs() -> None:
    for pair in combinations_with_replacement(LEVELS, 2):
        result = final(contest(RUNS, pair, 2000 if "expert" in pair else 10_000, SEED))
        stalls, deals = result.tally.winners[NOBODY], result.tally.deals
        print(f"{pair}: {_share(result.win_share(1))}; {stalls} of {deals} without a winner")


def agree() -> None:
    moves = 0
    for rules in VARIANTS:
        for number in range(24):
            levels = [QUICK_LEVELS[(number + seat) % 3] for seat in range(rules.players)]
            for state, move in Lockstep(rules, levels).deal(number, SEED):
                if move:
                    assert move == quick_move(levels[state.mover], View.of(state, state.mover))
                    moves += 1
    print(f"kernels and plain bots agree on all {moves:,} moves")


def expert() -> None:
    for rules in VARIANTS[:4]:
        levels, scale = ["expert", *["strong"] * (rules.players - 1)], 1 + 3 * (rules.players == 4)
        start = time.process_time()
        deals = final(
            contest(Rules(rules.players, rules.run_rule, single=True), levels, 10_000 * scale, SEED)
        )
        seconds = (time.process_time() - start) / scale
        matches = final(contest(rules, levels, 500 * scale, SEED))
        print(
            f"expert against strong, {variant_key(rules)}: {_share(deals.win_share(0))} of deals, "
            f"{_share(matches.match_share(0))} of matches; {seconds:.0f} CPU s for 10,000 deals"
        )


def _milliseconds(job, *arguments) -> float:
    start = time.process_time()
    job(*arguments)
    return 1000 * (time.process_time() - start)


def _within(game: Racko, view: View, margin: float) -> None:
    news = (step for step in game.slow_figures(view) if not isinstance(step, Progress))
    next(figures for figures in news if figures["win"].margin <= margin)


def _time_positions(game: Racko) -> None:
    lockstep = Lockstep(game.table_rules, game.levels)
    states = [state for number in range(2) for state, move in lockstep.deal(number, SEED) if move]
    views = [game.view(state, 0) for state in states]
    movers = [game.view(state, state.mover) for state in states]
    jobs = {
        "exact figures": (game.figures, views),
        "first estimate": (lambda view: _within(game, view, 1), views[::4]),
        "within 2 points": (lambda view: _within(game, view, 0.02), views[::16]),
        "quick bot": (game.multiplayer.quick_move, movers),
        "expert": (lambda view: final(game.multiplayer.slow_move(view)), movers[::4]),
    }
    _within(game, views[0], 1)
    final(game.multiplayer.slow_move(movers[0]))
    print(f"{game.variant or 'standard'}; median and worst ms")
    for name, (job, positions) in jobs.items():
        times = [_milliseconds(job, view) for view in positions]
        print(f"  {name:16}{median(times):7.1f}{max(times):7.1f}", flush=True)


def speed() -> None:
    for game in Racko(), Racko(bots="strong"), Racko(2), Racko(2, "strong"):
        _time_positions(game)
    for rules in FOUR, RUNS:
        levels = ["strong"] * rules.players
        play_batch(rules, levels, 1, 0)
        start = time.process_time()
        play_batch(rules, levels, 10_000, 0)
        rate = 10_000 / (time.process_time() - start)
        print(f"strong, {variant_key(rules)}: {rate:,.0f} deals a CPU second")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"peak memory: {peak / 1024 ** (2 if sys.platform == 'darwin' else 1):.0f} MB")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (solo, table, pairs, agree, speed, expert)}
    for name in sys.argv[1:] or ["speed"]:
        parts[name]()
