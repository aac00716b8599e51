"""How much strategy matters in RACK-O: one `strong` bot among bots of another level."""

from collections.abc import Generator, Sequence
from functools import partial
from typing import NamedTuple

from solitaires.core.figures import Estimate, Progress
from solitaires.core.jobs import spread
from solitaires.core.numbers import estimated_percent, interval, percent
from solitaires.core.report import Column, Rows
from solitaires.core.shuffle import sampling_seed
from solitaires.core.text import counted
from solitaires.games.racko.batch import Tally, play_batch
from solitaires.games.racko.bots import BEST_QUICK, QUICK_LEVELS
from solitaires.games.racko.game import Racko

BATCH = 500  # deals
WORTH_SPREADING = 400  # batches
_DEALS_A_MATCH = 10  # roughly, so that the matches take as long as the deals


class Challenge(NamedTuple):
    """The shares that the one `strong` bot won."""

    level: str  # in every other seat
    deals: Estimate
    matches: Estimate


def challenges(
    players: int, levels: Sequence[str], deals: int, seed: str, jobs: int | None
) -> Generator[Progress, None, list[Challenge]]:
    others = [level for level in levels if level != BEST_QUICK]
    tasks = []
    for level in others:
        for single, each in ((True, 1), (False, _DEALS_A_MATCH)):
            count, size = max(deals // each, 1), BATCH // each if level in QUICK_LEVELS else 1
            tasks += [(level, single, n, min(size, count - n)) for n in range(0, count, size)]
    tallies: dict[tuple[str, bool], Tally] = {}
    play = partial(_play, players, seed)
    played = spread(play, tasks, jobs if len(tasks) > WORTH_SPREADING else 1)
    for done, ((level, single, _, _), tally) in enumerate(zip(tasks, played, strict=True), 1):
        tallies.setdefault((level, single), Tally()).add(tally)
        yield Progress(done, len(tasks), f"playing {BEST_QUICK} against {level}")
    return [_challenge(level, tallies[level, True], tallies[level, False]) for level in others]


def _play(players: int, seed: str, task: tuple[str, bool, int, int]) -> Tally:
    level, single, first, count = task
    rules = Racko(players=players, single=single).table_rules
    levels = [BEST_QUICK, *[level] * (players - 1)]
    return play_batch(rules, levels, count, sampling_seed(seed, players, level, single, first))


def _challenge(level: str, deals: Tally, matches: Tally) -> Challenge:
    won = sum(count for seats, count in matches.match_winners.items() if 0 in seats)
    return Challenge(
        level,
        Estimate.of_share(deals.winners[0], deals.deals),
        Estimate.of_share(won, matches.match_winners.total()),
    )


def shares_won(players: int, found: Sequence[Challenge]) -> Rows:
    columns = [Column("against")]
    for title in ("deals", "matches"):
        columns += Column(f"{title} won", "percent", 0), Column(f"{title}, 95% interval")
    return Rows(
        columns,
        [
            [level, deals.value, interval(deals), matches.value, interval(matches)]
            for level, deals, matches in found
        ],
        title=f"One {BEST_QUICK} bot among {players} players",
    )


def conclusion(players: int, found: Sequence[Challenge]) -> str:
    """It rests on the rival that comes nearest, and says only what the intervals bear out."""
    equal = 1 / players
    differing = [c for c in found if not c.deals.low <= equal <= c.deals.high]
    if not differing:
        size = counted(found[0].deals.samples, "deal")
        return f"Does strategy matter? In {size} no difference shows; try more."
    level, deals, matches = min(differing, key=lambda c: abs(c.deals.value - equal))
    return (
        f"Does strategy matter? Yes, although the essay expects little of it. One {BEST_QUICK} bot "
        f"against {counted(players - 1, f'{level} bot')} won about "
        f"{estimated_percent(deals.value)} of the deals and {estimated_percent(matches.value)} of "
        f"the matches, where an equal share is {percent(equal, 0)}."
    )
