"""Why RACK-O's losers always seem one card shy: a rough calculation beside measured deals."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, takewhile
from math import ceil
from typing import NamedTuple

from solitaires.core.errors import InputError
from solitaires.core.figures import Estimate, Progress
from solitaires.core.jobs import spread
from solitaires.core.notation import words
from solitaires.core.numbers import estimated_percent, interval, percent
from solitaires.core.options import option
from solitaires.core.report import (
    Bars,
    Block,
    Column,
    Heading,
    Plot,
    Prose,
    Report,
    Rows,
    Series,
    Tone,
)
from solitaires.core.shuffle import clean_seed, sampling_seed
from solitaires.core.text import counted
from solitaires.games.racko.batch import Tally, play_batch
from solitaires.games.racko.bots import QUICK_LEVELS, read_level
from solitaires.games.racko.game import Racko
from solitaires.games.racko.rack import SLOTS
from solitaires.lab.experiments.base import Experiment, Steps
from solitaires.lab.experiments.strategy import (
    BATCH,
    WORTH_SPREADING,
    Challenge,
    challenges,
    conclusion,
    shares_won,
)

_ROUNDS = 12
_FEWEST_RACKS = 30  # behind a round's mean
_TONES: tuple[Tone, ...] = ("accent", "good", "bad", "strong")

# The rough calculation: six even gaps of ten cards in a deck of 60, and two looks a round.
_GAPS = 6
_USEFUL = {away: 1 - (1 - min(10 * away, 55) / 60) ** 2 for away in range(_GAPS, 1, -1)}
_ARRIVALS = [0, *accumulate(1 / chance for chance in _USEFUL.values())]  # at 6, 5, … 1 away
_LAST_CARD = 1 / _GAPS


class Table(NamedTuple):
    """Who plays: one level in every seat."""

    players: int
    level: str


@dataclass(frozen=True)
class OneCardShy(Experiment):
    name = "one-card-shy"
    title = "RACK-O: one card shy"
    blurb = "How close the losers are, and whether skill counts"
    example = "--players 4 --bots strong,expert --deals 100"
    compiles = True

    deals: int = option(2_000, "Deals", "How many deals each table plays.", limits=(1, 10**7))
    bots: str = option(
        ",".join(QUICK_LEVELS), "Bots", "The levels to measure, with commas; expert too."
    )
    players: int = option(0, "Players", "2, 3 or 4; all three if not set.", limits=(2, 4))
    seed: str = option("1", "Seed", "The same seed plays the same deals.")

    def __post_init__(self) -> None:
        clean_seed(self.seed)
        if not self._tables:
            raise InputError("--bots names no bot")

    @property
    def _tables(self) -> list[Table]:
        levels = dict.fromkeys(map(read_level, words(self.bots)))
        counts = [self.players] if self.players else [4, 3, 2]
        return [Table(players, level) for players in counts for level in levels]

    def run(self, jobs: int | None = 1) -> Steps:
        tasks = []
        for table in self._tables:
            size = BATCH if table.level in QUICK_LEVELS else 1
            tasks += [(table, n, min(size, self.deals - n)) for n in range(0, self.deals, size)]
        yield Progress(0, 1, "dealing")
        tallies: dict[Table, Tally] = {}
        played = spread(self._play, tasks, jobs if len(tasks) > WORTH_SPREADING else 1)
        for (table, _, _), tally in zip(tasks, played, strict=True):
            tallies.setdefault(table, Tally()).add(tally)
            done = sum(tally.deals for tally in tallies.values())
            doing = f"dealing to {table.players} {table.level} bots"
            yield Progress(done, self.deals * len(self._tables), doing)
            if tallies[table].deals == self.deals:
                yield self._report(tallies)
        players = self._tables[0].players
        levels = list(_levels(tallies, players))
        found = yield from challenges(players, levels, self.deals, clean_seed(self.seed), jobs)
        yield self._report(tallies, found)

    def _play(self, task: tuple[Table, int, int]) -> Tally:
        table, first, count = task
        rules = Racko(players=table.players, single=True).table_rules
        seed = sampling_seed(clean_seed(self.seed), *table, first)
        return play_batch(rules, [table.level] * table.players, count, seed)

    def _report(self, tallies: dict[Table, Tally], found: Sequence[Challenge] = ()) -> Report:
        first = self._tables[0].players
        blocks: list[Block] = [
            _claim(first, _levels(tallies, first)),
            *([Prose(conclusion(first, found), "strong")] if found else []),
            _furthest_loser(_levels(tallies, first)),
            Heading("Table by table"),
            Prose(
                "When someone goes out, the others often need just a card or two, because the "
                "first cards come easily and the last one does not. Here the same bot sits in "
                f"every seat for {counted(self.deals, 'deal')}. Measured figures are estimates; "
                "a margin gives a 95% interval. A deal's last round counts even if it is cut short."
            ),
            _endings(tallies),
            *([shares_won(first, found)] if found else []),
            *_rough_calculation(),
            Heading("Round by round"),
        ]
        for players in dict.fromkeys(table.players for table in tallies):
            blocks += _round_by_round(players, _levels(tallies, players))
        return Report(self.title, blocks)


def _levels(tallies: dict[Table, Tally], players: int) -> dict[str, Tally]:
    return {table.level: tally for table, tally in tallies.items() if table.players == players}


def _mean(counts: Counter[int]) -> Estimate:
    total = sum(value * n for value, n in counts.items())
    squares = sum(value**2 * n for value, n in counts.items())
    return Estimate.of_mean(total, squares, counts.total())


def _share(counts: Counter[int], low: int, high: int) -> float | None:
    inside = sum(n for value, n in counts.items() if low <= value <= high)
    return inside / counts.total() if counts else None


def _claim(players: int, levels: dict[str, Tally]) -> Prose:
    """Whether everyone else is one card short, in the deals in which someone went out."""
    furthest = sum((tally.furthest_loser for tally in levels.values()), Counter[int]())
    one, two = (
        Estimate.of_share(sum(furthest[n] for n in range(1, most + 1)), furthest.total())
        for most in (1, 2)
    )
    answer = "Mostly, yes." if one.low > 0.5 else "Mostly, no." if one.high < 0.5 else "Maybe."
    return Prose(
        f"When someone goes out, is everyone else just one card short? {answer} With {players} "
        f"players that was so in about {estimated_percent(one.value)} of "
        f"{counted(one.samples, 'deal')} ({interval(one)}). Everyone was within two cards in "
        f"about {estimated_percent(two.value)}.",
        "strong",
    )


def _furthest_loser(levels: dict[str, Tally]) -> Bars:
    spans = {"1 card short": [1], "2 cards short": [2], "3 or more": [*range(3, SLOTS + 1)]}
    series = [
        Series(level, [sum(tally.furthest_loser[n] for n in s) for s in spans.values()], tone=tone)
        for (level, tally), tone in zip(levels.items(), _TONES, strict=False)
    ]
    return Bars(list(spans), series, title="Deals, by the loser who was furthest behind")


def _endings(tallies: dict[Table, Tally]) -> Rows:
    rows = []
    for (players, level), tally in tallies.items():
        begun: Counter[int] = Counter()
        for turns, deals in tally.turns.items():
            begun[ceil(turns / players)] += deals
        rounds = _mean(begun)
        losers = [_share(tally.losers_away, *span) for span in ((1, 1), (2, 2), (3, 10))]
        margin = rounds.margin if tally.deals > 1 else None
        everyone = [_share(tally.furthest_loser, 1, most) for most in (1, 2)]
        rows.append([players, level, rounds.value, margin, *losers, *everyone])
    shares = ["losers 1 away", "2 away", "3 or more", "all 1 away", "all within 2"]
    columns = [Column("players", "count"), Column("bots"), Column("rounds", "number")]
    columns += [Column("margin", "number"), *(Column(title, "percent", 0) for title in shares)]
    return Rows(columns, rows, title="How deals end")


def _rough_calculation() -> Iterator[Block]:
    one = 4 * _LAST_CARD * (1 - _LAST_CARD) ** 3
    some = 1 - (1 - _LAST_CARD) ** 4
    yield Heading("The rough calculation")
    yield Prose(
        "The essay that asks this question starts four players with four cards in order, and six "
        "gaps that share the 60 cards evenly. A round shows two cards, either of which may fit."
    )
    yield Rows(
        [
            Column("cards away", "count"),
            Column("a card fits", "percent", 0),
            Column("rounds to the next", "number"),
            Column("rounds in all", "number"),
        ],
        [
            [away, chance, 1 / chance, arrival]
            for (away, chance), arrival in zip(_USEFUL.items(), _ARRIVALS[1:], strict=True)
        ],
        title="To one card away",
    )
    yield Prose(
        f"It gives the last card a chance of 1 in {_GAPS} a round, and some player of four about "
        f"40%, for a deal of {_ARRIVALS[-1] + 1 / one:.1f} rounds. But {percent(one, 1)} is the "
        f"chance that exactly one goes out; at least one does with {percent(some, 1)}, even with "
        "the face-up card left out."
    )


def _roughly_away(rounds: int) -> float:
    """The calculation's path, joined by straight lines. It ends at one card away."""
    gained = (
        min(max((rounds - start) * chance, 0), 1)
        for start, chance in zip(_ARRIVALS, _USEFUL.values(), strict=False)
    )
    return _GAPS - sum(gained)


def _mean_away(tally: Tally) -> list[float]:
    by_round = (
        Counter({away: n for (after, away), n in tally.away_after.items() if after == rounds})
        for rounds in range(_ROUNDS + 1)
    )
    return [_mean(c).value for c in takewhile(lambda c: c.total() >= _FEWEST_RACKS, by_round)]


def _round_by_round(players: int, levels: dict[str, Tally]) -> Iterator[Block]:
    rounds = range(_ROUNDS + 1)
    series = [
        Series(level, _mean_away(tally), tone=tone)
        for (level, tally), tone in zip(levels.items(), _TONES, strict=False)
    ]
    series.append(Series("rough", [_roughly_away(n) for n in rounds], "points", "dim"))
    title = f"Mean cards away with {players} players, in deals still going"
    yield Plot(rounds, series, "rounds played", "cards away", title)
    yield Rows(
        [Column("round", "count"), *(Column(line.name, "number") for line in series)],
        [[n, *(s.values[n] if n < len(s.values) else None for s in series)] for n in rounds],
        title=f"Cards away, {players} players",
    )
