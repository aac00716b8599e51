"""Splitting a change in the win chance into what a choice gave away and what luck then did.

The table, the JSON and the review all add up the same costs, one for each of a person's moves.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from solitaires.core.figures import Estimate, Number, Progress, is_provisional
from solitaires.core.game import AnyGame
from solitaires.core.parts import Cost, Move
from solitaires.play.session import Session

Grade = Literal["best", "close", "inaccuracy", "mistake", "blunder"]

# The least win chance that each gives away.
_GRADES: tuple[tuple[float, Grade], ...] = (
    (0.10, "blunder"),
    (0.05, "mistake"),
    (0.01, "inaccuracy"),
)
_CLEAR = 0.03


@dataclass(frozen=True)
class Change:
    """From position `since` to position `ply`. Any bot's move between them is luck."""

    since: int
    ply: int
    before: Number
    after: Number
    played: str = ""  # the person's choice, in words; empty if they had none
    made: int = 0  # the ply at which it was made
    cost: Cost = Cost()  # noqa: RUF009 - frozen

    @property
    def choice(self) -> float:
        return 0.0 - self.cost.chance

    @property
    def luck(self) -> float:
        return self.after.value - self.before.value + self.cost.chance

    @property
    def between(self) -> float:
        """The chance after the choice, and before the luck."""
        return self.before.value - self.cost.chance

    @property
    def is_clear_luck(self) -> bool:
        """Whether the luck is more than the estimates' own error could have made."""
        estimates = [figure for figure in (self.before, self.after) if isinstance(figure, Estimate)]
        return abs(self.luck) > (_CLEAR if estimates else 0)

    def to_json(self) -> dict[str, float]:
        return {"choice": self.choice, "luck": self.luck}


class Question(NamedTuple):
    """A position's headline is wanted or, with a move, that move's cost."""

    ply: int
    view: Any
    move: Move | None = None


class Answer(NamedTuple):
    ply: int
    found: Number | Cost
    final: bool


def change_between(session: Session, since: int, ply: int) -> Change | None:
    """For the seat that is shown. None until its figures and costs are known."""
    before, after = session.headline_at(since), session.headline_at(ply)
    if before is None or after is None or is_provisional(before) or is_provisional(after):
        return None
    adviser = session.game.adviser
    own = _choices(session, since, ply) if adviser else []
    if not (adviser and own):
        return Change(since, ply, before, after)
    if not all(made in session.store.costs for made in own):
        return None
    costs = [session.store.costs[made] for made in own]
    worst = max(costs, key=lambda cost: cost.chance)
    margin = sum(cost.margin**2 for cost in costs) ** 0.5
    total = Cost(sum(cost.chance for cost in costs), margin, worst.better)
    named = own[costs.index(worst)] if worst.chance else _own_move(session, own)
    played = adviser.words(session.view_at(named), session.moves[named : named + 1])
    return Change(since, ply, before, after, played, named, total)


def _own_move(session: Session, plies: list[int]) -> int:
    """The last move that cannot have been automatic: a hint's draws only lead up to it."""
    auto_play = session.game.auto_play
    for ply in reversed(plies[1:] if auto_play else ()):
        view = session.view_at(ply)
        if auto_play and session.moves[ply] not in (
            auto_play.finishing_move(view),
            auto_play.safe_move(view),
        ):
            return ply
    return plies[0]


def open_questions(session: Session, since: int, ply: int) -> list[Question]:
    """What is still to be worked out for that change, the costs first."""
    own = _choices(session, since, ply) if session.game.adviser else []
    costs = (made for made in own if made not in session.store.judged)
    ends = (end for end in dict.fromkeys((since, ply)) if not is_settled(session, end))
    return [
        *(Question(made, session.view_at(made), session.moves[made]) for made in costs),
        *(Question(end, session.view_at(end)) for end in ends),
    ]


def is_settled(session: Session, ply: int) -> bool:
    if session.game.headline_name is None or (session.seat, ply) in session.store.settled:
        return True
    return session.game.headline(session.view_at(ply)) is not None


def grade_of(cost: Cost) -> Grade:
    small: Grade = "close" if cost.chance else "best"
    return next((grade for least, grade in _GRADES if cost.chance >= least), small)


def answers(
    game: AnyGame, questions: list[Question], samples: int | None
) -> Iterator[Answer | Progress]:
    """Slow: ever better answers to each question in turn."""
    for question in questions:
        last = None
        for step in _steps(game, question, samples):
            if isinstance(step, Progress):
                yield step
            else:
                last = step
                yield Answer(question.ply, step, final=False)
        if last is not None:
            yield Answer(question.ply, last, final=True)


def keep(session: Session, seat: int, answer: Answer) -> None:
    ply, found, final = answer
    if isinstance(found, Cost):
        session.store.costs[ply] = found
        session.store.judged.update([ply] if final else ())
    elif name := session.game.headline_name:
        session.remember(ply, seat, {name: found}, final)
        session.store.settled.update([(seat, ply)] if final else ())


def _choices(session: Session, since: int, ply: int) -> list[int]:
    return [made for made in range(since, ply) if session.mover_at(made) == session.seat]


def _steps(
    game: AnyGame, question: Question, samples: int | None
) -> Iterator[Number | Cost | Progress]:
    _, view, move = question
    if adviser := game.adviser:
        yield from adviser.judge(view, move, samples) if move else adviser.chance(view, samples)
        return
    for step in game.slow_figures(view, samples):
        if isinstance(step, Progress):
            yield step
        elif isinstance(figure := step.get(game.headline_name or ""), Number):
            yield figure  # a count is exact at once, so the other figures are not waited for
            return
