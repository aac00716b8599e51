"""Splitting a deal's result, so that start + luck − errors + revision = result.

The review adds up the changes that the table shows: one for each of a person's actions, with the
bots' replies. Each term is the sum of that term in the changes, and luck's mean is zero.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from gmpy2 import mpq

from solitaires.core.figures import Exact, Progress
from solitaires.core.game import Feat
from solitaires.core.parts import Cost, LastWinnable, Move
from solitaires.play.analysis import changes
from solitaires.play.analysis.accuracy import accuracy_of, decisions_in, is_decision, own_decisions
from solitaires.play.analysis.changes import Change, Grade, Split, amount_of, grade_of
from solitaires.play.results import Mistake, Reviewed
from solitaires.play.session import Session

_SLOW_COUNTS = 8  # the most positions of a game without choices that wait for a slow count
_SWINGS = 3  # the luckiest moments, and the cruellest, that are key moments
_NOTHING = Exact(mpq(0))


class Spoiler(NamedTuple):
    """What a review finds by looking at hidden cards.

    The last two kinds are of a winnable deal whose win was lost by the move that ends at `ply`.
    """

    kind: Literal["unwinnable", "unknown", "won", "winnable", "bad luck", "poor choice"]
    ply: int | None = None
    played: str = ""
    better: str = ""  # of a poor choice
    proved: bool = True  # False if the solver only failed to find a win after that move


class Step(NamedTuple):
    """A moment's share of a split: before + luck − error + revision = after."""

    before: float
    after: float
    luck: float
    error: float
    revision: float


@dataclass(frozen=True)
class Moment:
    """One half of a change: the choice, which has a `cost`, or the luck that followed."""

    change: Change
    ply: int  # where it ends
    move: Move  # the last of its moves
    words: str
    cost: Cost | None = None

    def step(self, split: Split) -> Step:
        """Of the change's chance or money. The revision goes with the change's last moment."""
        if not self.cost:
            return Step(split.between, split.after.value, split.luck, 0.0, split.revision)
        if _has_luck(self.change):
            return Step(split.before.value, split.between, 0.0, split.errors, 0.0)
        return Step(split.before.value, split.after.value, 0.0, split.errors, split.revision)

    @property
    def gain(self) -> float:
        """In a game for money, in dollars."""
        return self.change.lead.choice if self.cost else self.change.lead.luck

    @property
    def grade(self) -> Grade | None:
        return self.change.lead.grade if self.cost else None

    @property
    def is_mistake(self) -> bool:
        return bool(self.cost) and self.change.lead.is_mistake

    @property
    def habit(self) -> str | None:
        return self.cost.habit if self.cost else None

    @property
    def fortune(self) -> int:
        return 0 if self.cost else self.change.lead.fortune


@dataclass(frozen=True)
class DealReview:
    """Until it is `complete`, it holds only what has been found so far."""

    deal: int
    first: int  # plies
    last: int
    changes: tuple[Change, ...] = ()  # the first is an empty one, at the deal
    moments: tuple[Moment, ...] = ()
    decisions: tuple[Change, ...] = ()  # the changes in which a real decision was made
    spoiler: Spoiler | None = None
    feats: tuple[Feat, ...] = ()
    complete: bool = False

    @cached_property
    def chance(self) -> Split:
        """The whole deal's. Where there is nothing to win, all of it is 0."""
        return changes.total_of(self.changes) if self.changes else Split(_NOTHING, _NOTHING)

    @cached_property
    def money(self) -> Split | None:
        splits = [change.money for change in self.changes if change.money]
        return changes.total_of(splits) if splits else None

    @property
    def lead(self) -> Split:
        """The split that the player is told of."""
        return self.money or self.chance

    @property
    def trail(self) -> dict[int, float]:
        """The figure of `lead`, by ply."""
        return {change.ply: change.lead.after.value for change in self.changes}

    @property
    def exact(self) -> bool:
        return all(isinstance(change.after, Exact) for change in self.changes)

    @property
    def accuracy(self) -> float | None:
        return accuracy_of([decisions_in(self.changes, self.decisions)])

    @property
    def choices(self) -> list[Moment]:
        return [moment for moment in self.moments if moment.cost]

    @property
    def mistakes(self) -> list[Moment]:
        return [moment for moment in self.moments if moment.is_mistake]

    def swings(self, lucky: bool) -> list[Moment]:
        """The luckiest or the cruellest moments, the largest first."""
        clear = (m for m in self.moments if m.fortune == (1 if lucky else -1))
        return sorted(clear, key=lambda moment: -abs(moment.gain))[:_SWINGS]

    @property
    def key_moments(self) -> list[Moment]:
        chosen = [*self.mistakes, *self.swings(lucky=True), *self.swings(lucky=False)]
        return sorted(chosen, key=lambda moment: moment.ply)


def deals_of(session: Session) -> list[DealReview]:
    """A review of each deal, with nothing in it yet."""
    spans = (list(span) for _, span in groupby(range(len(session.states)), session.deal_at))
    return [DealReview(deal, span[0], span[-1]) for deal, span in enumerate(spans)]


def review(
    session: Session, samples: int | None = None, begin_with: int = 0, spoilers: bool = True
) -> Iterator[DealReview | Progress]:
    """Slow: ever fuller reviews of each deal in turn, for the person whose view is shown.

    Without `spoilers`, no solver is run and no hidden card is looked at.
    """
    deals = deals_of(session)
    for deal in deals[begin_with:] + deals[:begin_with]:
        cuts = _measured_plies(session, deal)
        for since, ply in pairwise([*cuts[:1], *cuts]):
            progress = Progress(ply - deal.first, deal.last - deal.first, "Reviewing")
            queries = changes.open_queries(session, since, ply)
            for step in changes.answers(session.game, queries, samples):
                if not isinstance(step, Progress):
                    changes.store_answer(session, session.seat, step)
                yield progress
            if change := changes.change_between(session, since, ply):
                moments = (*deal.moments, *_moments(session, change))
                deal = replace(deal, changes=(*deal.changes, change), moments=moments)
                if is_decision(session, change):
                    deal = replace(deal, decisions=(*deal.decisions, change))
                if change.lead.choice:
                    yield deal
        if spoilers and (solver := session.game.solver):
            for found in solver.last_winnable(session.states, patient=False):
                if isinstance(found, Progress):
                    yield Progress(1, 1, "Reviewing")
                else:
                    deal = replace(deal, spoiler=_spoiler(session, found))
        yield replace(deal, feats=session.game.feats(session.view_at(deal.last)), complete=True)


def _measured_plies(session: Session, deal: DealReview) -> list[int]:
    """The positions between which changes are measured."""
    if session.game.headline_name is None:
        return []
    first, last = (bisect_left(session.starts, ply) for ply in (deal.first, deal.last))
    own = (ply for ply in session.starts[first:last] if session.mover_at(ply) == session.seat)
    cuts = sorted({deal.first, *own, deal.last})
    if session.game.adviser:
        return cuts
    slow = [ply for ply in cuts if session.headline_at(ply) is None]
    skipped = set(slow) - {*slow[:: len(slow) // _SLOW_COUNTS + 1], *slow[-1:]}
    return [ply for ply in cuts if ply not in skipped]


def _has_luck(change: Change) -> bool:
    return bool(change.luck or change.lead.luck)


def _moments(session: Session, change: Change) -> Iterator[Moment]:
    if change.played:
        made = change.made
        yield Moment(change, made + 1, session.moves[made], change.played, change.cost)
    if _has_luck(change):
        words = changes.luck_words(session, change.since, change.ply)
        move = session.moves[change.ply - 1]
        yield Moment(change, change.ply, move, words or session.narration(change.ply))


def _spoiler(session: Session, found: LastWinnable) -> Spoiler:
    game, ply = session.game, found.position
    if ply is None:
        return Spoiler("unwinnable" if found.proved else "unknown")
    if ply == len(session.moves):
        return Spoiler("won" if game.status(session.view_at(ply)) == "won" else "winnable")
    cost, move = session.store.costs.get(ply, Cost()), session.moves[ply]
    played = game.adviser.words(session.view_at(ply), [move]) if game.adviser else move
    if cost.better and grade_of(amount_of(cost, game.unit), game.unit) not in ("best", "close"):
        return Spoiler("poor choice", ply + 1, played, cost.better.words, found.proved)
    return Spoiler("bad luck", ply + 1, played, proved=found.proved)


def is_judged(session: Session) -> bool:
    """Whether every move of the person's has its cost already, so that a review is quick."""
    return session.store.judged.issuperset(changes.own_plies(session, 0, len(session.moves)))


def totals(deals: Sequence[DealReview], session: Session) -> Reviewed:
    every = [change for deal in deals for change in deal.changes]
    return Reviewed(
        deals=len(deals),
        choices=sum(len(deal.choices) for deal in deals),
        mistakes=sum(len(deal.mistakes) for deal in deals),
        luck=round(sum(deal.chance.luck for deal in deals), 4),
        errors=round(sum(deal.chance.errors for deal in deals), 4),
        costly=tuple(
            Mistake.of(c.made, c.cost.habit, c.lead.errors, c.before.value)
            for c in every
            if c.lead.grade in ("mistake", "blunder") and session.aid.is_unspoiled(c.made)
        ),
        decisions=own_decisions(session, every, [c for deal in deals for c in deal.decisions]),
    )


def review_totals(session: Session, samples: int | None = None) -> Iterator[Reviewed | Progress]:
    """Slow: only what the record keeps of a review, for which no solver is needed."""
    deals = []
    for step in review(session, samples, spoilers=False):
        if isinstance(step, Progress):
            yield step
        elif step.complete:
            deals.append(step)
    yield totals(deals, session)
