"""All that a save keeps of a game: its history, its figures, and what the record needs."""

from bisect import bisect_left
from copy import copy
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, Literal

from solitaires.core.figures import Exact, Figures, Number
from solitaires.core.game import AnyGame, Status
from solitaires.core.shuffle import Dealer
from solitaires.play.deals import Deal
from solitaires.play.history import History
from solitaires.play.standing import Rarity, Reviewed, Run, Stake, Standing
from solitaires.play.stopwatch import Stopwatch
from solitaires.play.store import FigureStore

Assist = Literal["undo", "hint", "spoiler", "known-deal"]


@dataclass(frozen=True)
class Labels:
    """What a player has written on a game."""

    name: str = ""
    note: str = ""
    starred: bool = False


class Session(History):
    def __init__(self, deal: Deal, dealer: Dealer | None = None) -> None:
        super().__init__(deal.game, dealer or deal.dealer())
        self.deal = deal
        self.store = FigureStore()
        self.assists: set[Assist] = {"known-deal"} if deal.known else set()
        self.started = datetime.now(UTC)
        self.labels = Labels()
        self.rarest: Rarity | None = None
        self.unaided: Standing | None = None  # how the game stood when help was first taken
        self.reviewed: Reviewed | None = None
        self.imported = False
        self.run: Run | None = None
        self.stopwatch = Stopwatch()
        self.closed_stake: Stake | None = None
        self.saved_chances: dict[int, float] = {}  # by ply, from the standing in its save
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
            quick = self.game.figures(view)
            self._quick = [*self._quick[-1:], (view, quick)]
        return quick | self.store.at((self.seat, ply)) | quick

    def reason(self, since: int, ply: int) -> str:
        """Why the chance changed between two positions, in the game's own words."""
        return self.game.reason(self.view_at(since), self.view_at(ply), self.figures_at(since))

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
        self.headline_at(ply, seat)  # a quick headline goes in first, or it would never be asked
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

    # The record, which is the first person's

    def note_feats(self) -> None:
        for feat in self.game.feats(self.view_at(self.ply, self.people[0])):
            if self.rarest is None or feat.chance < self.rarest.chance:
                self.rarest = Rarity(feat.words, float(feat.chance))

    def standing(self) -> Standing:
        game, seat = self.game, self.people[0]
        self.note_feats()
        self.headline_at(0, seat)
        now, view = self.headline_at(self.ply, seat), self.view_at(self.ply, seat)
        status = game.status(view)
        hopeless = isinstance(now, Exact) and not now.ratio
        # A game for money is worth finishing even when it cannot be won.
        if (
            status == "playing"
            and not game.match
            and (self.is_over if self.for_money else hopeless)
        ):
            status = "lost"
        result = game.match.result_name if game.match else game.headline_name
        chances = self._first_and_last(game.ceiling_name or result, status, self.saved_chances)
        # A picked deal is easier than the real chance allows for, so luck cannot be told from it.
        has_real = game.ceiling_name and not game.picker
        real = self._first_and_last(result, status, {}) if has_real else (None, None)
        seconds = self.stopwatch.seconds
        took = (None if seconds is None else int(seconds), self.ply)
        won = took if game.scorer and status == "won" else (None, None)
        return Standing(status, *chances, self.rarest, *real, self.score, *won)

    def _first_and_last(
        self, name: str | None, status: Status, saved: dict[int, float]
    ) -> tuple[float | None, float | None]:
        found = self.store.series(name) if name else ()
        chances = saved | {ply: f.value for (seat, ply), f in found if seat == self.people[0]}
        # A result is no forecast.
        last = self.ply if status == "playing" else max(self.ply - 1, 0)
        known = [min(max(chances[ply], 0.0), 1.0) for ply in sorted(chances) if ply <= last]
        first, latest = (known[0], known[-1]) if known else (None, None)
        return first, latest if status == "playing" else float(status == "won")

    def assist(self, how: Assist) -> None:
        """Mark the game as helped. What happened before the help still counts in the record."""
        if not self.assists and self.ply:
            self.unaided = self.standing()
        if how != "hint":  # which sees no more than the player does
            self.close_stake()
        self.assists.add(how)

    # Going back

    def take_back(self, ply: int) -> None:
        """Return to an earlier position. Having seen more than it shows counts as help."""
        seat = self.mover_at(ply)
        then, now = (set(self.game.unseen(self.view_at(p, seat))) for p in (ply, self.ply))
        if then != now or any(self.mover_at(p) != seat for p in range(ply, self.ply)):
            self.assist("undo")
        self.ply = ply

    def drop_undone(self) -> None:
        if self.ply < len(self.moves):
            self.store = self.store.up_to(self.ply)
            self.saved_chances = {p: c for p, c in self.saved_chances.items() if p <= self.ply}
        super().drop_undone()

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
        if ply:
            branch.stopwatch = self.stopwatch.running(False)
        return branch

    def vary(self, game: AnyGame) -> None:
        """Go on under other options, which must allow the moves so far."""
        varied = History(game, self.dealer)
        varied.follow(self.moves)
        self.deal, self.game, self.states = replace(self.deal, game=game), game, varied.states
        self._quick = []
