"""Accuracy: how well a player's real decisions kept the chance that was at stake.

Every loss counts against it, and only a real decision counts for it. So no other move, however
often it is made, can raise it. docs/coach-methods.md gives the reasons for the constants.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from math import exp, fsum

from solitaires.core.figures import Exact
from solitaires.play.analysis.changes import Change, own_plies
from solitaires.play.results import Decisions
from solitaires.play.session import Session

_HOPELESS, _SURE = 0.05, 0.95
_AT_STAKE = 100  # dollars, so that a blunder weighs as much as it does at a chance of 40%
_ROOT = 0.25  # slips are many and tell of skill; a blunder's size is mostly the deal's doing
_STEEPNESS = 3


def accuracy_of(decisions: Iterable[Decisions | None]) -> float | None:
    """From 0 to 100, of one game or of several together. None with nothing decided."""
    found = [each for each in decisions if each]
    count, loss = sum(each.count for each in found), fsum(each.loss for each in found)
    return round(100 * exp(-_STEEPNESS * loss / max(count, 1)), 1) if count or loss else None


def is_decision(session: Session, change: Change) -> bool:
    """Whether the person had a choice that could go wrong, in a game that was still open."""
    adviser, before = session.game.adviser, change.before.value
    is_hopeless = isinstance(change.money.before, Exact) if change.money else before < _HOPELESS
    if not (adviser and change.played) or is_hopeless or before > _SURE:
        return False
    own = own_plies(session, change.since, change.ply)
    return any(adviser.is_real_choice(session.view_at(ply), session.moves[ply]) for ply in own)


def _loss(cost: float, before: float, for_money: bool) -> float:
    """From 0 to 1, by the share that was lost of what there was to lose."""
    if not for_money and before < _HOPELESS:
        return 0.0
    return float(min(cost / (_AT_STAKE if for_money else before), 1.0) ** _ROOT)


def _losses(changes: Iterable[Change]) -> dict[int, float]:
    return {
        change.made: _loss(change.lead.errors, change.before.value, bool(change.money))
        for change in changes
        if change.lead.errors > 0
    }


def decisions_in(changes: Sequence[Change], real: Sequence[Change]) -> Decisions:
    """Of the moves as they stand. `real` are the changes that were decisions."""
    return Decisions(len(real), fsum(_losses(changes).values()))


def own_decisions(session: Session, changes: Sequence[Change], real: Sequence[Change]) -> Decisions:
    """As the record counts them, so that neither a hint nor an undo can flatter it."""
    aid = session.aid
    if "hint" in session.assists and not aid.hints:  # an earlier version did not note where
        return Decisions()
    own = [change for change in changes if aid.is_unspoiled(change.since)]
    hinted = _hinted(session, own)
    count = sum(
        aid.is_unspoiled(change.since) and (change.ply not in hinted or change.lead.is_mistake)
        for change in real
    )
    losses = _losses(own)
    for tried in aid.taken_back:
        loss = _loss(tried.cost, tried.before, session.for_money)
        losses[tried.ply] = max(losses.get(tried.ply, 0.0), loss)
    return Decisions(count, round(fsum(losses.values()), 4))


def _hinted(session: Session, changes: Sequence[Change]) -> set[int]:
    """Where each hint's change ends: the first after it that commits the player to something."""
    if not (session.aid.hints and (adviser := session.game.adviser)):
        return set()
    ends = [
        change.ply
        for change in changes
        if adviser.decision(
            session.view_at(change.since),
            [session.moves[p] for p in own_plies(session, change.since, change.ply)],
        )
    ]
    places = (bisect_right(ends, ply) for ply in session.aid.hints)
    return {ends[place] for place in places if place < len(ends)}
