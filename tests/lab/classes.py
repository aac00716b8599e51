"""Classes of pupils, fair and not, for the tally's tests and benchmark."""

from functools import cache
from random import Random

from solitaires.core.jobs import final
from solitaires.games import make_game
from solitaires.lab.tally.measures import measures_of, outcome_of
from solitaires.lab.tally.pools import Pools
from solitaires.lab.tally.sources import Sources
from solitaires.lab.tally.verdict import Comparison, TallyResult, compare

LAWFUL = ("frustration", "chance", "clock", "klondike-deal")


@cache
def measures(game):
    steps = measures_of(game)
    try:
        while True:
            next(steps)
    except StopIteration as stop:
        return stop.value


def tally_of(*paths, game=None):
    return final(compare(final(Sources([str(path) for path in paths], game).pool())))


def fair_outcome(game, rng):
    return outcome_of(game, tuple(rng.sample(game.pack.cards, len(game.pack.cards))))


def fixed(games):
    """A pupil is a function from a way to play one game to the outcomes that are handed in."""
    return lambda play, rng: [play() for _ in range(games)]


def until_a_win(play, rng):
    outcomes = [play()]
    while not outcomes[-1].get("wins", True):
        outcomes.append(play())
    return outcomes


def until_three_losses(play, rng):
    """In a row, as one who loses heart."""
    outcomes = []
    while [outcome.get("wins", False) for outcome in outcomes[-3:]] != [False] * 3:
        outcomes.append(play())
    return outcomes


def hiding(share, games):
    """Leaves out that share of the lost games."""
    return lambda play, rng: [
        outcome for outcome in fixed(games)(play, rng) if outcome["wins"] or rng.random() > share
    ]


def looks(names, pupils, pupil, seed, outcome=fair_outcome, every=1):
    """The findings as a class hands in its games, after every so many and at the end."""
    rng, pools, count = Random(seed), Pools(), 0

    def findings():
        return TallyResult(
            pools, [Comparison(p, measures(p.game)) for p in pools.by_variant.values()]
        )

    for game in map(make_game, names):
        for _ in range(pupils):
            for found in pupil(lambda game=game: outcome(game, rng), rng):
                pools.of(game).add(found)
                if not (count := count + 1) % every:
                    yield findings()
    yield findings()


def judged(names, pupils, pupil, seed, outcome=fair_outcome):
    """The findings on a class in which every pupil plays each of the games."""
    return next(looks(names, pupils, pupil, seed, outcome, every=10**9))
