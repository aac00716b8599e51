"""One game as a save keeps it: its history, the figures worked out for it, and its result."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from typing import Any, Literal

from msgspec import structs

from solitaires.core.figures import Estimate, Figure, Figures, Number, is_provisional
from solitaires.core.game import AnyGame
from solitaires.core.parts import Cost, Luck
from solitaires.core.shuffle import Dealer, random_seed
from solitaires.play.deals import Deal
from solitaires.play.history import History
from solitaires.play.results import Aid, Losses, Mistake, Rarity, Result, Reviewed, Run, Stake
from solitaires.play.stopwatch import Stopwatch

Place = tuple[int, int]  # a seat, and a ply


class FigureStore:
    """The figures that took time to work out, by seat and position.

    Numbers are kept for every position, and tables, which can be large, for the last two.
    """

    def __init__(self) -> None:
        self.costs: dict[int, Cost] = {}  # by ply, what the move made there gave away
        self.lucks: dict[int, Luck] = {}  # and what the cards that it showed were worth
        self.settled: set[Place] = set()  # where the headline and the money are final
        self.judged: set[int] = set()  # the plies whose cost and luck are final
        self._numbers: dict[Place, Figures] = {}
        self._tables: dict[Place, Figures] = {}

    def __contains__(self, place: Place) -> bool:
        return place in self._numbers

    def at(self, place: Place) -> Figures:
        numbers = self._numbers.get(place, {})
        return numbers | self._tables[place] if place in self._tables else numbers

    def put(self, place: Place, figures: Figures, final: bool = False) -> None:
        """Until a job is done, its rough figures leave better ones from before alone."""
        old, settled = self.at(place), place in self.settled
        new = {n: f for n, f in figures.items() if final or not _is_rougher(f, old.get(n), settled)}
        merged = old | new
        self._numbers[place] = {n: f for n, f in merged.items() if isinstance(f, Number)}
        tables: Figures = {n: f for n, f in merged.items() if not isinstance(f, Number)}
        if tables:
            self._tables.pop(place, None)
            self._tables = dict([*self._tables.items()][-1:]) | {place: tables}

    def series(self, name: str) -> Iterator[tuple[Place, Number]]:
        """One figure, wherever it is known and not provisional."""
        for place, figures in self._numbers.items():
            if isinstance(figure := figures.get(name), Number) and not is_provisional(figure):
                yield place, figure

    def up_to(self, last: int) -> "FigureStore":
        """A copy, without the positions after this ply."""
        kept = FigureStore()
        kept.costs = {ply: cost for ply, cost in self.costs.items() if ply < last}
        kept.lucks = {ply: luck for ply, luck in self.lucks.items() if ply < last}
        kept.judged = {ply for ply in self.judged if ply < last}
        kept.settled = {place for place in self.settled if place[1] <= last}
        kept._numbers = {place: f for place, f in self._numbers.items() if place[1] <= last}
        return kept


def _is_rougher(new: Figure, old: Figure | None, settled: bool) -> bool:
    """Whether `new` is worse than `old`. At a settled position, as many samples is no better."""
    if old is None or is_provisional(old) or not isinstance(new, Estimate):
        return False
    return new.provisional or not isinstance(old, Estimate) or new.samples < old.samples + settled


Assist = Literal["undo", "hint", "tutor", "spoiler", "known-deal", "explored"]


@dataclass(frozen=True)
class Labels:
    """What a player has written on a game."""

    name: str = ""
    note: str = ""
    starred: bool = False
    pupil: str = ""  # who played it in a class, for the tally


class Session(History):
    """A history, with the figures, labels, help and result that its save keeps."""

    def __init__(self, deal: Deal, dealer: Dealer | None = None) -> None:
        super().__init__(deal.game, dealer or deal.dealer())
        self.deal = deal
        self.store = FigureStore()
        self.assists: set[Assist] = {"known-deal"} if deal.known else set()
        self.aid = Aid()
        self.started = datetime.now(UTC)
        self.day: date | None = date.today()  # by the player's calendar, as it was then
        self.order: float | None = None  # its place among the games, once the library gives one
        self.labels = Labels()
        self.rarest: Rarity | None = None
        self.unaided: Result | None = None  # as it first ended, or when help was first taken
        self.win: Result | None = None
        self.reviewed: Reviewed | None = None
        self.imported = False
        self.run: Run | None = None
        self.stopwatch = Stopwatch()
        self.closed_stake: Stake | None = None
        self.saved_chances: dict[int, float] = {}  # by ply, from the result in its save
        self.is_brief = False  # whether only the game's `main_figures` are wanted
        self._quick: list[tuple[Any, Figures]] = []  # of the last two views asked about

    # Figures

    @property
    def figures(self) -> Figures:
        """The quick figures, and the slow ones that are known."""
        return self.figures_at(self.ply)

    def figures_at(self, ply: int) -> Figures:
        view = self.view_at(ply)
        quick = next((figures for seen, figures in self._quick if seen == view), None)
        if quick is None:
            quick = (self.game.main_figures if self.is_brief else self.game.figures)(view)
            self._quick = [*self._quick[-1:], (view, quick)]
        return quick | self.store.at((self.seat, ply)) | quick

    def headline_at(self, ply: int, seat: int | None = None) -> Number | None:
        """The headline figure, if it is quick or was worked out before."""
        name, place = self.game.headline_name, (self.seat if seat is None else seat, ply)
        if name is None:
            return None
        if place not in self.store:
            quick = self.game.headline(self.view_at(ply, seat))
            self.store.put(place, {name: quick} if quick else {})
        figure = self.store.at(place).get(name)
        return figure if isinstance(figure, Number) else None

    def remember(self, ply: int, seat: int, figures: Figures, final: bool = False) -> None:
        self.headline_at(ply, seat)  # first, as it is not looked for once the place has figures
        self.store.put((seat, ply), figures, final)

    # Score and money

    @property
    def score(self) -> int | None:
        scorer = self.game.scorer
        return scorer.score(self.view) if scorer else None

    @property
    def is_over(self) -> bool:
        return self.status != "playing"

    @property
    def for_money(self) -> bool:
        return self.game.money_name is not None

    @property
    def is_staked(self) -> bool:
        """Whether it is for money, on cards that the player did not choose."""
        return self.for_money and "known-deal" not in self.assists and not self.imported

    @property
    def stake(self) -> Stake | None:
        return (self.closed_stake or Stake(self.score or 0)) if self.for_money else None

    def close_stake(self) -> None:
        if stake := self.stake:
            self.closed_stake = Stake(stake.dollars, closed=True)

    # The result, for the record. Where people share a game, it is the first person's.

    def write_down(self) -> None:
        """Note any rarity that the position shows, and the result if the game is over."""
        view = self.view_at(self.ply, self.people[0])
        for feat in self.game.feats(view):
            if self.rarest is None or feat.chance < self.rarest.chance:
                self.rarest = Rarity(feat.words, float(feat.chance))
        if self.game.status(view) == "playing":
            return
        self.close_stake()
        now = self.result()
        self.win = now if now.status == "won" else None
        if not self.assists:
            self.unaided = _complete_result(self.unaided, now) if self.unaided else now

    def result(self) -> Result:
        """As the game stands, or as it was won."""
        game, seat = self.game, self.people[0]
        for ply in (0, self.ply):
            self.headline_at(ply, seat)
        status = game.status(self.view_at(self.ply, seat))
        name = game.match.result_name if game.match else game.headline_name
        found = self.store.series(name) if name else ()
        chances = self.saved_chances | {ply: f.value for (s, ply), f in found if s == seat}
        # The 0 or 1 of a finished game is its outcome, so it does not count as a chance.
        last = self.ply if status == "playing" else max(self.ply - 1, 0)
        known = [min(max(chances[ply], 0.0), 1.0) for ply in sorted(chances) if ply <= last]
        first, latest = (known[0], known[-1]) if known else (None, None)
        chance = latest if status == "playing" else float(status == "won")
        seconds = None if self.stopwatch.seconds is None else int(self.stopwatch.seconds)
        moves = self.ply if game.scorer and status == "won" else None
        now = Result(status, first, chance, self.rarest, self.score, seconds, moves)
        return _complete_result(self.win, now) if self.win else now

    def assist(self, how: Assist) -> None:
        """Mark the game as helped, unless it has been won. What came before still counts."""
        self.write_down()
        if self.win:
            return
        if not (self.assists or self.unaided) and (self.moves or self.is_staked):
            self.unaided = self.result()
        if how not in ("hint", "tutor"):  # which see no more than the player does
            self.close_stake()
        self.assists.add(how)
        if how == "spoiler" and self.aid.spoiled is None:
            self.aid = structs.replace(self.aid, spoiled=len(self.moves))

    def note_hint(self) -> None:
        """The next decision will not be the player's own."""
        self.aid = structs.replace(self.aid, hints=tuple(sorted({*self.aid.hints, self.ply})))

    def note_explained(self, ply: int) -> None:
        """The better move there has been shown, and it may still be open."""
        self.note_hint()
        self.aid = structs.replace(self.aid, explained=tuple(sorted({*self.aid.explained, ply})))

    # Going back

    def take_back(self, ply: int) -> None:
        """Go back. That is help if anything has been learnt since, such as the better move."""
        if not self.can_return_to(ply):
            self.assist("undo")
        elif any(ply <= explained < self.ply for explained in self.aid.explained):
            self.assist("hint")
        self.ply = ply

    def can_return_to(self, ply: int) -> bool:
        """Without help: whether no card, other seat's move or end has been seen since."""
        seat, plies = self.mover_at(ply), range(ply, self.ply)
        then, now = (set(self.game.unseen(self.view_at(p, seat))) for p in (ply, self.ply))
        others_moved = any(self.mover_at(p) != seat for p in plies)
        return not ((plies and then != now) or others_moved or self.is_over)

    def drop_undone(self) -> None:
        if self.ply < len(self.moves):
            self.aid = self.aid.cut_at(self.ply, self._undone_mistakes())
            self.store = self.store.up_to(self.ply)
            self.saved_chances = {p: c for p, c in self.saved_chances.items() if p <= self.ply}
        self.reviewed = None  # it was of other moves
        super().drop_undone()

    def _undone_mistakes(self) -> Iterator[Mistake]:
        """Those that the player may have been told of, by the panel or by a review."""
        yield from (m for m in (self.reviewed.costly if self.reviewed else ()) if m.ply >= self.ply)
        for ply, cost in self.store.costs.items():
            lost = cost.money if self.for_money else cost.chance
            if ply >= self.ply and lost > 0:
                known = (self.headline_at(earlier) for earlier in range(ply, -1, -1))
                yield Mistake.of(ply, cost.habit, lost, next((f.value for f in known if f), 1.0))

    def copy(self) -> "Session":
        """The same game, to step through or to save without disturbing this one."""
        twin = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, list | set | dict):
                setattr(twin, name, copy(value))
        twin.dealer = Dealer(self.dealer.seed, dict(self.dealer.results))
        twin.store = self.store.up_to(len(self.moves))
        twin.stopwatch = self.stopwatch.running(False)
        return twin

    def branch(self, ply: int) -> "Session":
        """A new game from one of this game's positions."""
        branch = Session(replace(self.deal, known=True), self.copy().dealer)
        branch.follow(self.moves[:ply])
        branch.starts = self.starts[: bisect_left(self.starts, ply)]
        branch.store = self.store.up_to(ply)
        branch.aid = Aid(hints=tuple(range(ply)))  # these moves were decided in another game
        if ply and ply == len(self.moves):  # the time of an earlier move is not known
            branch.stopwatch = self.stopwatch.running(False)
        return branch

    def vary(self, game: AnyGame) -> None:
        """Go on under other options, which must allow the moves so far."""
        varied = History(game, self.dealer)
        varied.follow(self.moves)
        self.deal, self.game, self.states = replace(self.deal, game=game), game, varied.states
        self._quick = []


def _complete_result(result: Result, now: Result) -> Result:
    """A slow first chance can arrive after the end, and a lost game can still show a feat."""
    expected = now.expected if result.expected is None else result.expected
    return structs.replace(result, expected=expected, rarest=now.rarest)


def next_of_run(last: Session, game: AnyGame) -> tuple[Session, bool]:
    """The next deal of "deal until you win", and whether it takes over the last one's save.

    A run lies in one save, which has its latest deal whole and a count of the lost ones.
    """
    run = last.run
    untouched = not last.assists and last.labels == Labels() and last.game == game
    if run is None or last.status != "lost" or not untouched:
        run = Run(random_seed())
    else:
        counts = Counter({losses.rarest: losses.count for losses in run.lost})
        counts[last.result().rarest] += 1
        run = Run(run.seed, tuple(Losses(count, rarest) for rarest, count in counts.items()))
    session = Session(Deal(game, run.seed_of(run.losses + 1), next_seed=last.deal.next_seed))
    session.run = run
    if run.lost:
        session.started = last.started
    if (last.game, last.view_at(0)) == (game, session.view):
        session.store = last.store.up_to(0)  # a slow count of the opening chance is not repeated
    return session, bool(run.lost)
