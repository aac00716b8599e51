"""A move that gave something away, with the position in which it was made."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from msgspec import Struct, structs

from solitaires.core.errors import InputError
from solitaires.core.figures import Number, Progress, Unit
from solitaires.core.game import AnyGame
from solitaires.core.jobs import Slow, relay
from solitaires.core.parts import Adviser, Cost, Lesson, Move, Reason
from solitaires.play.analysis.changes import Change, Grade, amount_of, grade_of, lead_at, own_plies
from solitaires.play.controller import Controller
from solitaires.play.history import History
from solitaires.play.session import Session

SEARCH = "misplay"  # the name of the job that finds the last one


class Position(Struct, frozen=True):
    """What a player saw, and the move that was made there. It holds no hidden card."""

    game: AnyGame
    seat: int
    view: Any
    ply: int
    move: Move

    @classmethod
    def of(cls, history: History, ply: int, move: Move | None = None) -> "Position":
        move = move or history.moves[ply]
        return cls(history.game, history.seat, history.view_at(ply), ply, move)

    @property
    def adviser(self) -> Adviser[Any, Any]:
        assert self.game.adviser
        return self.game.adviser

    @property
    def unit(self) -> Unit:
        return self.game.unit


class Misplay(Struct, frozen=True):
    position: Position
    before: float  # the chance or, in a game for money, the dollars to expect
    lost: float
    lesson: Lesson
    merit: Reason | None = None  # of the better move, for where the lesson has no cause
    is_open: bool = False  # whether the game is still among the cards of its lines

    @classmethod
    def of(cls, position: Position, before: float, cost: Cost) -> "Misplay":
        assert cost.lesson
        merit = cost.better.reason if cost.better else None
        return cls(position, before, amount_of(cost, position.unit), cost.lesson, merit)

    @property
    def grade(self) -> Grade:
        return grade_of(self.lost, self.position.unit)

    def while_open(self) -> "Misplay":
        """Without the best that was left after the move, since that is the hint for the game."""
        lesson = self.lesson._replace(played=self.lesson.played[:1])
        return structs.replace(self, lesson=lesson, is_open=True)


_Suspect = tuple[Position, Cost | None, Number | None]  # with what is known of it


def is_misplay(cost: Cost, unit: Unit) -> bool:
    return bool(cost.lesson) and _grade(cost, unit) not in ("best", "close")


def _grade(cost: Cost, unit: Unit) -> Grade:
    return grade_of(amount_of(cost, unit), unit)


def misplays_of(changes: Iterable[Change], session: Session) -> dict[int, Misplay]:
    """Among the changes that a review has found, by the ply before each."""
    return {
        change.made: Misplay.of(
            Position.of(session, change.made), change.lead.before.value, change.cost
        )
        for change in changes
        if is_misplay(change.cost, change.lead.unit)
    }


def has_misplay(controller: Controller) -> bool:
    """Whether the table has already found one in this deal."""
    session, unit = controller.session, controller.game.unit
    plies = (ply for ply, cost in session.store.costs.items() if is_misplay(cost, unit))
    return any(
        session.deal_start(session.ply) <= ply < session.ply
        and session.mover_at(ply) == session.seat
        for ply in plies
    )


def find_last_misplay(controller: Controller, then: Callable[[Misplay | None], object]) -> None:
    """Of this deal. Moves made too quickly to be judged, or before a resume, are judged first."""
    session, unit = controller.session, controller.game.unit
    if not controller.game.adviser or controller.curtained:
        raise InputError("no move can be judged just now")
    suspects: list[_Suspect] = []
    for ply in reversed(own_plies(session, session.deal_start(session.ply), session.ply)):
        cost = session.store.costs.get(ply) if ply in session.store.judged else None
        if cost is None or is_misplay(cost, unit):
            position = Position.of(session, ply)
            if not position.adviser.is_harmless(position.view, position.move):
                suspects.append((position, cost, lead_at(session, ply)))
            if cost:
                break
    found: list[Misplay] = []

    def finish() -> None:
        if misplay := next(iter(found), None):
            session.note_explained(ply := misplay.position.ply)
            controller.save()
            misplay = misplay.while_open() if session.can_return_to(ply) else misplay
        then(misplay)

    if all(cost and before for _, cost, before in suspects):  # so nothing is slow
        found += (step for step in _first_misplay(suspects) if isinstance(step, Misplay))
        finish()
    else:
        controller.jobs.start(SEARCH, partial(_first_misplay, suspects), found.append, finish, True)


def _first_misplay(suspects: list[_Suspect]) -> Iterator[Misplay | Progress]:
    for done, (position, cost, before) in enumerate(suspects):
        cost = cost or (yield from relay(position.adviser.judge(position.view, position.move)))
        if is_misplay(cost, position.unit):
            yield from _with_its_figure(position, cost, before)
            return
        yield Progress(done, len(suspects))


def blunder_at(position: Position) -> Iterator[Misplay | Progress]:
    """Slow: the misplay, if the move is a blunder. It ends as soon as the move is clearly none."""
    cost, unit = Cost(), position.unit
    for step in position.adviser.judge(position.view, position.move):
        if isinstance(step, Progress):
            yield step
            continue
        cost = step
        at_worst = cost.money + cost.money_margin
        if unit == "chance":
            at_worst = cost.chance + cost.uncharged + cost.margin
        if grade_of(max(at_worst, 0.0), unit) != "blunder":
            return
    if cost.lesson and _grade(cost, unit) == "blunder":
        yield from _with_its_figure(position, cost)


def _with_its_figure(
    position: Position, cost: Cost, before: Number | None = None
) -> Iterator[Misplay | Progress]:
    before = before or (yield from worth_of(position))
    yield Misplay.of(position, before.value, cost)


def worth_of(position: Position) -> Slow[Number]:
    """The chance there or, in a game for money, the dollars to expect."""
    found = yield from relay(position.adviser.chance(position.view))
    figure = found if isinstance(found, Number) else found[position.game.money_name or "win"]
    assert isinstance(figure, Number)
    return figure
