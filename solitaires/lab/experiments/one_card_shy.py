"""Are RACK-O's losers all one card shy, and does strategy matter?

Bots play many deals, and what they show is set beside a rough calculation.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, takewhile
from math import ceil
from typing import Literal, NamedTuple

from solitaires.core import report
from solitaires.core.errors import InputError
from solitaires.core.figures import Estimate, Progress
from solitaires.core.jobs import spread
from solitaires.core.notation import words
from solitaires.core.numbers import estimated_percent, interval, percent
from solitaires.core.options import option
from solitaires.core.report import Block, Column, Heading, Prose, Report, Rows, Series
from solitaires.core.shuffle import clean_seed, sampling_seed
from solitaires.core.text import counted
from solitaires.games.racko.batch import BatchCounts, play_batch
from solitaires.games.racko.bots import BEST_QUICK, QUICK_LEVELS, read_level
from solitaires.games.racko.game import Racko
from solitaires.games.racko.rack import SLOTS
from solitaires.lab.experiments.base import Experiment, Steps

_BATCH = 500  # deals
_WORTH_SPREADING = 400  # batches
_DEALS_A_MATCH = 10  # roughly, so that the matches take as long as the deals
_ROUNDS = 12
_FEWEST_RACKS = 30  # for a round's mean to be shown
_DETAILS = "The rough calculation"
_TONES: tuple[report.Tone, ...] = ("accent", "good", "bad", "strong")

# The rough calculation: six even gaps of ten cards in a deck of 60, and two looks a round.
_GAPS = 6
_USEFUL = {away: 1 - (1 - min(10 * away, 55) / 60) ** 2 for away in range(_GAPS, 1, -1)}
_ARRIVALS = [0, *accumulate(1 / chance for chance in _USEFUL.values())]  # at 6, 5, … 1 away
_LAST_CARD = 1 / _GAPS


class Lineup(NamedTuple):
    """One level in every seat or, in a challenge, in every seat but the strong bot's."""

    players: int
    level: str
    challenge: Literal["", "deals", "matches"] = ""


@dataclass(frozen=True)
class OneCardShy(Experiment):
    name = "one-card-shy"
    title = "RACK-O: one card shy"
    blurb = "How close the losers are, and whether skill counts"
    example = "--players 4 --bots strong,expert --deals 100"
    details = _DETAILS
    compiles = True

    deals: int = option(2_000, "Deals", "How many deals each table plays.", limits=(1, 10**7))
    bots: str = option(
        ",".join(QUICK_LEVELS), "Bots", "The levels to measure, with commas; expert too."
    )
    players: int = option(0, "Players", "2, 3 or 4; all three if not set.", limits=(2, 4))
    seed: str = option("1", "Seed", "The same seed plays the same deals.")

    def __post_init__(self) -> None:
        clean_seed(self.seed)
        if not self._lineups:
            raise InputError("--bots names no bot")

    @property
    def _lineups(self) -> list[Lineup]:
        """Each level at each size of table, and then the challenges at the largest."""
        levels = dict.fromkeys(map(read_level, words(self.bots)))
        sizes = [self.players] if self.players else [4, 3, 2]
        rivals = [level for level in levels if level != BEST_QUICK]
        return [
            *(Lineup(players, level) for players in sizes for level in levels),
            *(Lineup(sizes[0], level, form) for level in rivals for form in ("deals", "matches")),
        ]

    def run(self, jobs: int | None = 1) -> Steps:
        tasks = []
        for lineup in self._lineups:
            each = _DEALS_A_MATCH if lineup.challenge == "matches" else 1
            count = max(self.deals // each, 1)
            size = _BATCH // each if lineup.level in QUICK_LEVELS else 1
            tasks += [(lineup, n, min(size, count - n)) for n in range(0, count, size)]
        yield Progress(0, 1, "dealing")
        tallies: dict[Lineup, BatchCounts] = {}
        played = spread(self._play, tasks, jobs if len(tasks) > _WORTH_SPREADING else 1)
        for done, ((lineup, first, count), tally) in enumerate(zip(tasks, played, strict=True), 1):
            tallies.setdefault(lineup, BatchCounts()).add(tally)
            yield Progress(done, len(tasks), f"dealing to {lineup.level} bots")
            if not lineup.challenge and first + count == self.deals:
                yield self._report(tallies)
        found = [
            _challenge(lineup.level, tally, tallies[lineup._replace(challenge="matches")])
            for lineup, tally in tallies.items()
            if lineup.challenge == "deals"
        ]
        yield self._report({key: tallies[key] for key in tallies if not key.challenge}, found)

    def _play(self, task: tuple[Lineup, int, int]) -> BatchCounts:
        (players, level, challenge), first, count = task
        single = challenge != "matches"
        levels = [BEST_QUICK if challenge else level, *[level] * (players - 1)]
        kind = (level, single) if challenge else (level,)
        seed = sampling_seed(clean_seed(self.seed), players, *kind, first)
        return play_batch(Racko(players=players, single=single).table_rules, levels, count, seed)

    def _report(
        self, tallies: dict[Lineup, BatchCounts], found: Sequence["_Challenge"] = ()
    ) -> Report:
        first = self._lineups[0].players
        blocks: list[Block] = [
            _claim(first, _levels(tallies, first)),
            *([Prose(_conclusion(first, found), "strong")] if found else []),
            _furthest_loser(first, _levels(tallies, first)),
            Heading("Table by table"),
            Prose(
                "When someone goes out, the others often need just a card or two, because the "
                "first cards come easily and the last one does not. Here the same bot sits in "
                f"every seat for {counted(self.deals, 'deal')}. Measured figures are estimates; "
                "a margin gives a 95% interval. A deal's last round counts even if it is cut short."
            ),
            _endings(tallies),
            *([_shares_won(first, found)] if found else []),
            *_rough_calculation(),
            Heading("Round by round"),
        ]
        for players in dict.fromkeys(lineup.players for lineup in tallies):
            blocks += _round_by_round(players, _levels(tallies, players))
        return Report(self.title, blocks)


def _levels(tallies: dict[Lineup, BatchCounts], players: int) -> dict[str, BatchCounts]:
    return {key.level: tally for key, tally in tallies.items() if key.players == players}


def _share(counts: Counter[int], low: int, high: int) -> float | None:
    inside = sum(n for value, n in counts.items() if low <= value <= high)
    return inside / counts.total() if counts else None


def _claim(players: int, levels: dict[str, BatchCounts]) -> Prose:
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


def _furthest_loser(players: int, levels: dict[str, BatchCounts]) -> report.Bars:
    spans = {"1 card short": [1], "2 cards short": [2], "3 or more": [*range(3, SLOTS + 1)]}
    series = [
        Series(level, [sum(tally.furthest_loser[n] for n in s) for s in spans.values()], tone=tone)
        for (level, tally), tone in zip(levels.items(), _TONES, strict=False)
    ]
    title = "Deals, by the loser who was furthest behind"
    return report.Bars(list(spans), series, title=title, caption=_claim(players, levels).text)


def _endings(tallies: dict[Lineup, BatchCounts]) -> Rows:
    rows = []
    for (players, level, _), tally in tallies.items():
        begun: Counter[int] = Counter()
        for turns, deals in tally.turns.items():
            begun[ceil(turns / players)] += deals
        rounds = Estimate.of_counts(begun)
        losers = [_share(tally.losers_away, *span) for span in ((1, 1), (2, 2), (3, 10))]
        margin = rounds.margin if tally.deals > 1 else None
        everyone = [_share(tally.furthest_loser, 1, most) for most in (1, 2)]
        rows.append([players, level, rounds.value, margin, *losers, *everyone])
    shares = ["losers 1 away", "2 away", "3 or more", "all 1 away", "all within 2"]
    columns = [Column("players", "count"), Column("bots"), Column("rounds", "number")]
    columns += [Column("margin", "number"), *(Column(title, "percent", 0) for title in shares)]
    caption = (
        "Estimates from RACK-O deals with the same bot in every seat: how many rounds they "
        "last, with a 95% margin, and how many cards the losers still need."
    )
    return Rows(columns, rows, title="How deals end", caption=caption)


def _rough_calculation() -> Iterator[Block]:
    one = 4 * _LAST_CARD * (1 - _LAST_CARD) ** 3
    some = 1 - (1 - _LAST_CARD) ** 4
    yield Heading(_DETAILS)
    yield Prose(
        "The essay that asks this question starts four players with four cards in order, and six "
        "gaps that share the 60 cards evenly. A round shows two cards, either of which may fit."
    )
    columns = [Column("cards away", "count"), Column("a card fits", "percent", 0)]
    columns += [Column("rounds to the next", "number"), Column("rounds in all", "number")]
    steps = zip(_USEFUL.items(), _ARRIVALS[1:], strict=True)
    rows = [[away, chance, 1 / chance, arrival] for (away, chance), arrival in steps]
    yield Rows(columns, rows, title="To one card away")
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


def _mean_away(tally: BatchCounts) -> list[float]:
    by_round = (
        Counter({away: n for (after, away), n in tally.away_after.items() if after == rounds})
        for rounds in range(_ROUNDS + 1)
    )
    shown = takewhile(lambda racks: racks.total() >= _FEWEST_RACKS, by_round)
    return [Estimate.of_counts(racks).value for racks in shown]


def _round_by_round(players: int, levels: dict[str, BatchCounts]) -> Iterator[Block]:
    rounds = range(_ROUNDS + 1)
    series = [
        Series(level, _mean_away(tally), tone=tone)
        for (level, tally), tone in zip(levels.items(), _TONES, strict=False)
    ]
    series.append(Series("rough", [_roughly_away(n) for n in rounds], "points", "dim"))
    title = f"Mean cards away with {players} players, in deals still going"
    caption = (
        f"How many cards a RACK-O player still needs, as estimated from deals among {players} like "
        "bots, beside the essay's rough calculation."
    )
    yield report.Plot(rounds, series, "rounds played", "cards away", title, caption=caption)
    yield Rows(
        [Column("round", "count"), *(Column(line.name, "number") for line in series)],
        [[n, *(s.values[n] if n < len(s.values) else None for s in series)] for n in rounds],
        title=f"Cards away, {players} players",
        caption=caption,
    )


class _Challenge(NamedTuple):
    """The shares that the one strong bot won."""

    level: str  # in every other seat
    deals: Estimate
    matches: Estimate


def _challenge(level: str, deals: BatchCounts, matches: BatchCounts) -> _Challenge:
    won = sum(count for seats, count in matches.match_winners.items() if 0 in seats)
    match_share = Estimate.of_share(won, matches.match_winners.total())
    return _Challenge(level, Estimate.of_share(deals.winners[0], deals.deals), match_share)


def _shares_won(players: int, found: Sequence[_Challenge]) -> Rows:
    columns = [Column("against")]
    for title in ("deals", "matches"):
        columns += Column(f"{title} won", "percent", 0), Column(f"{title}, 95% interval")
    rows = [
        [level, deals.value, interval(deals), matches.value, interval(matches)]
        for level, deals, matches in found
    ]
    title = f"One {BEST_QUICK} bot among {players} players"
    return Rows(columns, rows, title=title, caption=_conclusion(players, found))


def _conclusion(players: int, found: Sequence[_Challenge]) -> str:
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
