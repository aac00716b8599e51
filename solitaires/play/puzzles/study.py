"""A table at one position, on which lines are played out and a puzzle is tried."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial, reduce
from typing import Any, Literal, NamedTuple

from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.parts import Move, Seat
from solitaires.play.puzzles.misplays import Misplay, Position
from solitaires.play.puzzles.puzzle import AnswerKey, Rated, answer_key, find_choice, rate
from solitaires.play.snapshot import Pointers, Snapshot

Line = tuple[Move, ...]
Side = Literal["better", "played"]
Stage = Literal["warning", "asking", "checking", "wrong", "explained"]


class Step(NamedTuple):
    """One decision of a line, with the moves that prepare it."""

    view: Any  # before them
    moves: Line


class Study:
    """A misplay, marked on the table before it. Either of its lines can be played out."""

    def __init__(self, position: Position, misplay: Misplay | None, stage: Stage) -> None:
        self.position, self.misplay, self.stage = position, misplay, stage
        self.is_made = stage != "warning"  # or else the tutor has stopped it
        self.watching: Side | None = None
        self.step = 0  # how many of that line's steps have been made
        self.view = position.view

    @classmethod
    def of(cls, misplay: Misplay, stage: Stage = "explained") -> "Study":
        return cls(misplay.position, misplay, stage)

    def explain(self) -> None:
        self.stage, self.watching, self.step, self.view = "explained", None, 0, self.position.view

    def watch(self, side: Side, step: int = 0) -> None:
        self.watching, self.step = side, min(max(step, 0), len(self.lines[side]))
        made = self.lines[side][: self.step]
        self.view = self._after([move for step in made for move in step.moves])

    @cached_property
    def lines(self) -> dict[Side, list[Step]]:
        assert self.misplay
        _, better, played = self.misplay.lesson
        return {"better": self._steps(better), "played": self._steps(played, is_cut=True)}

    def _steps(self, line: Line, is_cut: bool = False) -> list[Step]:
        """A line that `is_cut` has its first move as a step, whatever that commits to."""
        adviser, view, start = self.position.adviser, self.position.view, 0
        steps = []
        for end in range(1, len(line) + 1):
            moves = line[start:end]
            if end == len(line) or (is_cut and end == 1) or adviser.decision(view, moves):
                steps.append(Step(view, moves))
                view, start = reduce(adviser.foresee, moves, view), end
        return steps

    def _after(self, moves: Sequence[Move]) -> Any:
        return reduce(self.position.adviser.foresee, moves, self.position.view)

    @property
    def pointers(self) -> Pointers:
        """A line that is played out points at its next step."""
        if self.stage != "explained" or not self.misplay:
            return Pointers(played=(self.position.move,))
        cause = self.misplay.lesson.cause
        named = cause.cards if cause else ()
        if self.watching:
            steps = self.lines[self.watching]
            coming = steps[self.step].moves if self.step < len(steps) else ()
            is_better = self.watching == "better"
            return Pointers((), coming, named) if is_better else Pointers(coming, (), named)
        return Pointers((self.position.move,), self.lines["better"][0].moves, named)

    @property
    def snapshot(self) -> Snapshot[Any, Any]:
        """For a board. It has no figures."""
        game, seat = self.position.game, self.position.seat
        return Snapshot(
            game=game,
            kind="live" if self.stage == "asking" else "replay",
            seats=game.multiplayer.seats if game.multiplayer else (Seat("You"),),
            seat=seat,
            view=self.view,
            status="playing",
            ply=0,
            deals=1,
            narration="",
            before=None,
            earlier={},
            figures={},
            headline=None,
            opening=None,
            change=None,
            hopes=None,
            hint=(),
            pointers=self.pointers,
        )


class Attempt(Study):
    """A puzzle. The player moves freely until the moves commit to something, which is marked.

    Its key may arrive after the answer, which then waits for it.
    """

    def __init__(self, position: Position, is_own: bool) -> None:
        """`is_own` if the move that was made there is the player's, and so no secret."""
        super().__init__(position, None, "asking")
        self.is_own = is_own
        self.key: AnswerKey | None = None
        self.actions: list[Line] = []
        self.answer: Rated | None = None  # the last one marked
        self._unlisted: list[Rated] = []
        self.was_solved: bool | None = None  # at the first try; None until then
        self.is_right = self._has_given_up = False

    @property
    def made(self) -> Line:
        return tuple(move for action in self.actions for move in action)

    def work(self) -> Callable[[], Iterator[AnswerKey | Rated | Progress]] | None:
        """The job that it is waiting for, if any. Its results go to `receive`."""
        position = self.position
        if not self.key:
            return partial(answer_key, position.game, position.view, position.move)
        return partial(rate, position, self.made) if self.stage == "checking" else None

    def receive(self, found: AnswerKey | Rated) -> None:
        if isinstance(found, Rated):
            self._unlisted.append(found)
        else:
            self.key, lost = found, found.best.worth - found.trap.worth
            self.misplay = Misplay(self.position, found.best.worth, round(lost, 6), found.lesson)
        if self._has_given_up:
            self.explain()
        elif self.stage == "checking":
            self._mark()

    def act(self, *moves: Move) -> None:
        """Whatever comes after the move that commits is left out."""
        game, adviser, start = self.position.game, self.position.adviser, self.position.view
        if self.stage != "asking":
            raise InputError("this position has been answered")
        view, action, has_committed = self.view, list[Move](), False
        for move in map(game.read_move, moves):
            view = adviser.foresee(view, move)
            action.append(move)
            if has_committed := adviser.decision(start, (*self.made, *action)) is not None:
                break
        self.view = view
        self.actions += [tuple(action)] if action else []
        if has_committed:
            self.stage = "checking"
            self._mark()

    def _mark(self) -> None:
        if not (key := self.key):
            return
        is_trap, choices = self.made == key.trap.moves, [*key.choices, *self._unlisted]
        found = find_choice(self.position.game, self.position.view, choices, self.made)
        self.answer = key.trap if is_trap else found
        if not self.answer:
            return
        self.is_right = not is_trap and key.accepts(self.answer)
        self.was_solved = self.is_right if self.was_solved is None else self.was_solved
        if self.is_right:
            self.explain()
        else:
            self.stage = "wrong"

    def undo(self) -> None:
        if not self.actions:
            raise InputError("nothing to undo")
        self.actions.pop()
        self.stage, self.view = "asking", self._after(self.made)

    def start_again(self) -> None:
        self.actions, self.stage, self.view = [], "asking", self.position.view

    def give_up(self) -> None:
        self.was_solved, self._has_given_up, self.stage = False, True, "checking"
        if self.key:
            self.explain()

    @property
    def pointers(self) -> Pointers:
        """Nothing is marked until the answer is known."""
        return super().pointers if self.stage == "explained" else Pointers()
