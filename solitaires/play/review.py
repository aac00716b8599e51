"""Splitting a deal's result, so that start + luck − errors = result.

A choice can only keep or lower the win chance, and what it gives away is error. Every other change
is luck, whose mean is zero.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Literal

from solitaires.core.figures import Estimate, Exact, Number, Progress
from solitaires.core.game import Feat
from solitaires.core.parts import Judgement, Move, Spoiler, Valuation
from solitaires.play.session import Session
from solitaires.play.standing import Reviewed

Grade = Literal["best", "close", "inaccuracy", "mistake", "blunder"]
Finding = Judgement | Valuation | Spoiler

_MISTAKE, _BLUNDER = 0.05, 0.10  # the least win chance that each gives away
_SLOW_COUNTS = 8  # the most positions of a game without choices that wait for a slow count
_SWINGS = 3  # the luckiest moments, and the cruellest, that are key moments


@dataclass(frozen=True)
class Moment:
    """A choice, or else the luck of the moves from `since` to `ply`."""

    since: int
    ply: int
    move: Move  # the last of them
    words: str
    before: Number
    after: Number
    luck: float = 0.0
    error: float = 0.0
    judgement: Judgement | None = None

    @property
    def grade(self) -> Grade | None:
        return grade_of(self.judgement) if self.judgement else None

    @property
    def is_mistake(self) -> bool:
        return bool(self.judgement and self.judgement.is_mistake)

    @property
    def is_clear_luck(self) -> bool:
        """Whether the change is more than the sampling could have made."""
        margins = (f.margin for f in (self.before, self.after) if isinstance(f, Estimate))
        return self.luck**2 > sum(margin**2 for margin in margins)


@dataclass(frozen=True)
class DealReview:
    """Until it is `complete`, it holds only what has been found so far."""

    deal: int
    first: int  # plies
    last: int
    chances: Mapping[int, Number]
    moments: tuple[Moment, ...] = ()
    spoilers: tuple[Spoiler, ...] = ()
    feats: tuple[Feat, ...] = ()
    complete: bool = False

    @property
    def exact(self) -> bool:
        return all(isinstance(chance, Exact) for chance in self.chances.values())

    @property
    def start(self) -> float:
        return self.chances[self.first].value if self.chances else 0.0

    @property
    def result(self) -> float:
        """1 or 0; of an unfinished deal, the chance that it has now."""
        return self.chances[self.last].value if self.chances else 0.0

    @property
    def errors(self) -> float:
        return sum((moment.error for moment in self.moments), 0.0)

    @property
    def luck(self) -> float:
        return self.result - self.start + self.errors

    @property
    def choices(self) -> list[Moment]:
        return [moment for moment in self.moments if moment.judgement]

    @property
    def mistakes(self) -> list[Moment]:
        return [moment for moment in self.moments if moment.is_mistake]

    def swings(self, lucky: bool) -> list[Moment]:
        """The luckiest or the cruellest moments, the largest first."""
        clear = (m for m in self.moments if m.is_clear_luck and (m.luck > 0) == lucky)
        return sorted(clear, key=lambda moment: -abs(moment.luck))[:_SWINGS]

    @property
    def key_moments(self) -> list[Moment]:
        chosen = [*self.mistakes, *self.swings(lucky=True), *self.swings(lucky=False)]
        return sorted(chosen, key=lambda moment: moment.ply)


def grade_of(judgement: Judgement) -> Grade:
    cost = judgement.cost
    if judgement.is_mistake:
        if cost.value >= _BLUNDER:
            return "blunder"
        return "mistake" if cost.value >= _MISTAKE else "inaccuracy"
    same = judgement.played.moves == judgement.best.moves
    return "best" if same or cost.high <= 0 else "close"


def errors_of(judgements: Sequence[Judgement]) -> list[float]:
    """Each choice's share of the deal's errors.

    Raising each noisy cost to 0 would add up to a large false error, and so to false good luck.
    The signed costs are summed first; clear mistakes then take their share before the others.
    """
    left = max(sum(judgement.cost.value for judgement in judgements), 0.0)
    errors = [0.0] * len(judgements)
    for clear in (True, False):
        costs = {
            index: judgement.cost.value
            for index, judgement in enumerate(judgements)
            if judgement.is_mistake == clear and judgement.cost.value > 0
        }
        claimed = sum(costs.values())
        for index, cost in costs.items():
            errors[index] = cost * min(left / claimed, 1.0)
        left = max(left - claimed, 0.0)
    return errors


def deals_of(session: Session) -> list[DealReview]:
    """A review of each deal, with nothing in it yet."""
    plies = range(len(session.states))
    numbered = groupby(plies, session.deal_at)
    spans = (list(span) for _, span in numbered)
    return [DealReview(deal, span[0], span[-1], {}) for deal, span in enumerate(spans)]


def review(
    session: Session, samples: int | None = None, begin_with: int = 0
) -> Iterator[DealReview | Progress]:
    """Slow: ever fuller reviews of each deal in turn."""
    deals = deals_of(session)
    for deal in deals[begin_with:] + deals[:begin_with]:
        found: list[Finding] = []
        for step in _findings(session, deal, samples):
            if isinstance(step, Progress):
                yield step
                continue
            found.append(step)
            if session.game.adviser:
                yield _assembled(session, deal, found)
        feats = session.game.feats(session.view_at(deal.last))
        yield replace(_assembled(session, deal, found), feats=feats, complete=True)


def _findings(
    session: Session, deal: DealReview, samples: int | None
) -> Iterator[Finding | Progress]:
    game = session.game
    if not game.adviser:
        yield from _exact_chances(session) if game.headline_name else ()
        return
    for ply in {deal.first, deal.last}:
        if chance := game.headline(session.view_at(ply)):
            yield Valuation(ply, chance)
    states, moves = (
        session.states[deal.first : deal.last + 1],
        session.moves[deal.first : deal.last],
    )
    for step in game.adviser.review(states, moves, session.seat, samples):
        if isinstance(step, Progress) or step.ply is None:
            yield step
        else:
            yield replace(step, ply=step.ply + deal.first)


def _exact_chances(session: Session) -> Iterator[Valuation | Progress]:
    game, last = session.game, len(session.moves)
    slow, chance = [], None
    for ply in range(last + 1):
        if not (isinstance(chance, Exact) and chance.ratio == 0):
            chance = game.headline(session.view_at(ply))
        if chance:
            yield Valuation(ply, chance)
        else:
            slow.append(ply)
        yield Progress(ply, last, "Counting")
    for ply in sorted({*slow[:: len(slow) // _SLOW_COUNTS + 1], *slow[-1:]}):
        for step in game.slow_figures(session.view_at(ply)):
            if isinstance(step, Progress):
                yield step
            elif isinstance(figure := step.get(game.headline_name or ""), Number):
                yield Valuation(ply, figure)
                break


def _assembled(session: Session, deal: DealReview, found: Sequence[Finding]) -> DealReview:
    judgements = [finding for finding in found if isinstance(finding, Judgement)]
    chances = {j.ply: j.best.chance for j in judgements if j.best.chance}
    chances = {v.ply: v.chance for v in found if isinstance(v, Valuation)} | chances
    errors = dict(zip(judgements, errors_of(judgements), strict=True))
    return replace(
        deal,
        chances=chances,
        moments=tuple(_moments(session, chances, errors)),
        spoilers=tuple(finding for finding in found if isinstance(finding, Spoiler)),
    )


def _moments(
    session: Session, chances: Mapping[int, Number], errors: Mapping[Judgement, float]
) -> Iterator[Moment]:
    judged = {judgement.ply: judgement for judgement in errors}
    for since, ply in pairwise(sorted(chances)):
        before, after = chances[since], chances[ply]
        luck = after.value - before.value
        if judgement := judged.get(since):
            played, error = judgement.played, errors[judgement]
            move, chance = session.moves[since], played.chance or before
            yield Moment(
                since, since + 1, move, played.words, before, chance, 0.0, error, judgement
            )
            before, since, luck = chance, min(since + 1, ply - 1), luck + error
        if luck:
            move = session.moves[ply - 1]
            words = session.game.narrate(session.view_at(ply - 1), move, session.view_at(ply))
            yield Moment(since, ply, move, words, before, after, luck)


def totals(deals: Sequence[DealReview]) -> Reviewed:
    return Reviewed(
        deals=len(deals),
        choices=sum(len(deal.choices) for deal in deals),
        mistakes=sum(len(deal.mistakes) for deal in deals),
        luck=round(sum(deal.luck for deal in deals), 4),
        errors=round(sum(deal.errors for deal in deals), 4),
    )
