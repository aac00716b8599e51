"""RACK-O's bots against each other or a user's functions, or each alone against the deck."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from solitaires.core.figures import Estimate, Progress
from solitaires.core.jobs import spread
from solitaires.core.numbers import interval
from solitaires.core.report import Bars, Block, Column, Prose, Report, Rows, Series
from solitaires.core.shuffle import sampling_seed
from solitaires.core.text import counted
from solitaires.games.racko.batch import NOBODY, BatchCounts, play_batch, play_solo
from solitaires.games.racko.game import Racko
from solitaires.games.racko.rack import Rules, cards_away
from solitaires.games.racko.rules import ROUND_LIMIT
from solitaires.lab.simulate import UserPolicy, nth_seed, play_game
from solitaires.play.deals import Deal

T = TypeVar("T")
Play = Callable[[int, int], T]  # so many games from a seed

# A batch has its own seed, so its size is part of what a seed means.
DEALS_A_BATCH, MATCHES_A_BATCH = 1200, 100
FEW_BATCHES = 8  # are done before a second process would have started
ORDINALS = ("first", "second", "third", "fourth")


def _play_batches(
    play: Play[T], add: Callable[[T], None], count: int, size: int, seed: str, jobs: int | None
) -> Iterator[Progress]:
    """Play `count` games in batches of `size`, and `add` each batch's result."""
    starts = range(0, count, size)
    tasks = ((min(size, count - start), sampling_seed(seed, start)) for start in starts)
    yield Progress(0, count, "Getting the bots ready")
    results = spread(partial(_call, play), tasks, jobs if len(starts) > FEW_BATCHES else 1)
    for start, result in zip(starts, results, strict=True):
        add(result)
        yield Progress(min(start + size, count), count, "Playing")


def _call(play: Play[T], task: tuple[int, int]) -> T:
    return play(*task)


def _with_interval(name: str, estimate: Estimate) -> dict[str, float]:
    return {name: estimate.value, f"{name}_low": estimate.low, f"{name}_high": estimate.high}


def _variant(rules: Rules) -> str:
    return f"{rules.top} cards" + ", run rule" * rules.run_rule + ", bonus" * rules.bonus


@dataclass(frozen=True)
class Contest:
    rules: Rules
    levels: tuple[str, ...]
    seed: str
    tally: BatchCounts

    def win_share(self, seat: int) -> Estimate:
        return Estimate.of_share(self.tally.winners[seat], self.tally.deals)

    def match_share(self, seat: int) -> Estimate:
        """A shared match counts as won by each who shares it."""
        winners = self.tally.match_winners
        won = sum(count for seats, count in winners.items() if seat in seats)
        return Estimate.of_share(won, winners.total())

    @property
    def order_shares(self) -> list[Estimate]:
        wins = self.tally.winning_order
        return [Estimate.of_share(wins[n], self.tally.deals) for n in range(self.rules.players)]

    @property
    def rounds(self) -> Counter[int]:
        """Deals by the round in which they ended."""
        rounds: Counter[int] = Counter()
        for turns, deals in self.tally.turns.items():
            rounds[-(-turns // self.rules.players)] += deals
        return rounds

    @property
    def losers_away(self) -> dict[int, float]:
        racks = self.tally.losers_away
        return {away: racks[away] / racks.total() for away in sorted(racks)}

    def to_json(self) -> dict[str, Any]:
        return {
            "seats": [self._seat_json(seat) for seat in range(self.rules.players)],
            **_with_interval("mean_turns", Estimate.of_counts(self.tally.turns)),
            **_with_interval("mean_rounds", Estimate.of_counts(self.rounds)),
            "order": [_with_interval("win_share", share) for share in self.order_shares],
            "losers_away": self.losers_away,
            "deals": self.tally.deals,
            "no_winner": self.tally.winners[NOBODY],
            **({} if self.rules.single else {"matches": self.tally.match_winners.total()}),
            "seed": self.seed,
        }

    def _seat_json(self, seat: int) -> dict[str, Any]:
        return {
            "bot": self.levels[seat],
            **_with_interval("win_share", self.win_share(seat)),
            **({} if self.rules.single else _with_interval("match_share", self.match_share(seat))),
            "mean_points": self.tally.points[seat] / self.tally.deals,
        }

    def report(self) -> Report:
        turns, rounds = Estimate.of_counts(self.tally.turns), Estimate.of_counts(self.rounds)
        blocks: list[Block] = [
            self._seat_rows(),
            Prose(
                f"A deal lasts {rounds.value:.2f} rounds ({interval(rounds)}), "
                f"or {turns.value:.2f} turns ({interval(turns)})."
            ),
            Rows(
                [Column("Who plays"), Column("Wins", "percent", 1), Column("95% interval")],
                [[ORDINALS[n], s.value, interval(s)] for n, s in enumerate(self.order_shares)],
                title="Seat advantage",
            ),
            Bars(
                [f"{away} away" for away in self.losers_away],
                [Series("Losers", list(self.losers_away.values()))],
                "percent",
                "The losers at the end",
            ),
        ]
        if stalls := self.tally.winners[NOBODY]:
            words = f"{counted(stalls, 'deal')} had no winner after {ROUND_LIMIT} rounds."
            blocks.append(Prose(words, "dim"))
        played = counted(self.tally.deals, "deal")
        if not self.rules.single:
            played = f"{counted(self.tally.match_winners.total(), 'match', 'matches')}, {played}"
        return Report(f"Arena: {played}, {_variant(self.rules)}, seed {self.seed}", blocks)

    def _seat_rows(self) -> Rows:
        shares = {"Deals won": self.win_share}
        if not self.rules.single:
            shares["Matches won"] = self.match_share
        columns = [Column("Bot")]
        for title in shares:
            columns += Column(title, "percent", 1), Column("95% interval")
        rows = []
        for seat, level in enumerate(self.levels):
            won = [cell for of in shares.values() for cell in (of(seat).value, interval(of(seat)))]
            rows.append([level, *won, self.tally.points[seat] / self.tally.deals])
        return Rows([*columns, Column("Points a deal", "number", 1)], rows)


@dataclass(frozen=True)
class Solos:
    rules: Rules
    levels: tuple[str, ...]
    seed: str
    turns: tuple[Counter[int], ...]  # for each bot, racks by the turns that they took

    def to_json(self) -> dict[str, Any]:
        seats = []
        for level, turns in zip(self.levels, self.turns, strict=True):
            seat = {"bot": level, "win_share": 1 - turns[ROUND_LIMIT] / turns.total()}
            seats.append(seat | _with_interval("mean_turns", Estimate.of_counts(turns)))
        overall = _with_interval("mean_turns", Estimate.of_counts(sum(self.turns, Counter())))
        return {"seats": seats, **overall, "deals": self.turns[0].total(), "seed": self.seed}

    def report(self) -> Report:
        means = zip(self.levels, map(Estimate.of_counts, self.turns), strict=True)
        rows = Rows(
            [Column("Bot"), Column("Turns to go out", "number"), Column("95% interval")],
            [[level, mean.value, interval(mean)] for level, mean in means],
        )
        note = "Each turn, the face-up and the blind card are any two from outside the rack."
        note += " With nobody to read, expert plays as strong." * ("expert" in self.levels)
        racks = counted(self.turns[0].total(), "rack")
        title = f"Alone: {racks} each, {_variant(self.rules)}, seed {self.seed}"
        return Report(title, [rows, Prose(note, "dim")])


def contest(
    rules: Rules, levels: Sequence[str], count: int, seed: str, jobs: int | None = 1
) -> Iterator[Contest | Progress]:
    """So many deals if the rules are `single`, and otherwise so many matches."""
    size, tally = DEALS_A_BATCH if rules.single else MATCHES_A_BATCH, BatchCounts()
    yield from _play_batches(partial(play_batch, rules, levels), tally.add, count, size, seed, jobs)
    yield Contest(rules, tuple(levels), seed, tally)


def open_contest(
    game: Racko, bots: Sequence[str | UserPolicy], count: int, seed: str
) -> Iterator[Contest | Progress]:
    """A contest in plain Python, which a user's function can join."""
    tally = BatchCounts()
    for number in range(1, count + 1):
        yield Progress(number - 1, count, "Playing")
        tally.add(_play_rotated(game, bots, number, seed))
    names = tuple(bot if isinstance(bot, str) else bot.name for bot in bots)
    yield Contest(game.table_rules, names, seed, tally)


def _play_rotated(
    game: Racko, bots: Sequence[str | UserPolicy], number: int, seed: str
) -> BatchCounts:
    """Deal or match `number`, from 1. Seat 0 plays first, so the bots move round the seats.

    The tally is by bot, whichever seat it had.
    """
    order = [(number - 1 + seat) % len(bots) for seat in range(len(bots))]
    name, tally = f"{'deal' if game.single else 'match'} {number}", BatchCounts()
    history = play_game(Deal(game, nth_seed(seed, number)), [bots[bot] for bot in order], name)
    for state in history.states:
        if not (ending := state.ending):
            continue
        tally.turns[len(state.turns)] += 1
        tally.points.update(dict(zip(order, ending.points, strict=True)))
        tally.winners[NOBODY if ending.winner is None else order[ending.winner]] += 1
        if ending.winner is not None:
            tally.winning_order[(ending.winner - state.deal) % len(order)] += 1
            away = (cards_away(rack, state.rules) for rack in ending.racks)
            tally.losers_away.update(filter(None, away))
    if not game.single:
        tally.match_winners[tuple(sorted(order[seat] for seat in history.view.leaders))] += 1
    return tally


def solos(
    rules: Rules, levels: Sequence[str], count: int, seed: str, jobs: int | None = 1
) -> Iterator[Solos | Progress]:
    turns: tuple[Counter[int], ...] = tuple(Counter() for _ in levels)
    for level, counts in zip(levels, turns, strict=True):
        play = partial(play_solo, rules, level)
        yield from _play_batches(play, counts.update, count, 4 * DEALS_A_BATCH, seed, jobs)
    yield Solos(rules, tuple(levels), seed, turns)
