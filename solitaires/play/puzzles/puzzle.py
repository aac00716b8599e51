"""A puzzle: a position at which somebody went wrong, with all that is needed to mark an answer.

The shipped ones hold their own figures, so setting and marking them loads no kernel.
"""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from pathlib import Path
from typing import Any

import msgspec

from solitaires.core.figures import Progress, Unit
from solitaires.core.game import AnyGame
from solitaires.core.jobs import relay
from solitaires.core.options import Value
from solitaires.core.parts import Lesson, Move
from solitaires.core.shuffle import Dealer
from solitaires.games import GAMES, make_game
from solitaires.play.analysis.changes import amount_of
from solitaires.play.history import History
from solitaires.play.puzzles.misplays import Position, worth_of

# An answer this near to the best is right. As in the grades, $25 is as bad as 10 points.
NEAR_ENOUGH: dict[Unit, float] = {"chance": 0.04, "dollars": 10}
_SHIPPED = Path(__file__).parent / "shipped"


class Rated(msgspec.Struct, frozen=True, array_like=True):
    moves: tuple[Move, ...]
    worth: float  # the chance after them or, in a game for money, the dollars to expect


class AnswerKey(msgspec.Struct, frozen=True, omit_defaults=True):
    """What every decision at one position is worth."""

    choices: tuple[Rated, ...]  # best first
    trap: Rated  # the move that was made there
    lesson: Lesson
    unit: Unit = "chance"

    @property
    def best(self) -> Rated:
        return self.choices[0]

    def accepts(self, choice: Rated) -> bool:
        return round(self.best.worth - choice.worth, 6) <= NEAR_ENOUGH[self.unit]

    @property
    def answers(self) -> list[Rated]:
        return list(filter(self.accepts, self.choices))


class Puzzle(msgspec.Struct, frozen=True):
    game: str
    options: dict[str, Value]
    seed: str
    moves: str  # every seat's, from the deal, with spaces between
    key: AnswerKey

    @property
    def habit(self) -> str | None:
        cause = self.key.lesson.cause
        return cause.kind if cause else None

    def history(self) -> History:
        """It stands at the puzzle's position."""
        history = History(make_game(self.game, self.options), Dealer(self.seed))
        history.follow(self.moves.split())
        return history

    def to_json(self) -> dict[str, Any]:
        def choice(rated: Rated) -> dict[str, Any]:
            return {"moves": rated.moves, "win": rated.worth}

        return {
            "game": self.game,
            "options": self.options,
            "seed": self.seed,
            "moves": self.moves.split(),
            "habit": self.habit,
            "answers": list(map(choice, self.key.answers)),
            "trap": choice(self.key.trap),
        }


def answer_key(game: AnyGame, view: Any, move: Move) -> Iterator[AnswerKey | Progress]:
    """Slow: the key to the position at which `move` was made; none if it gave nothing away."""
    adviser = game.adviser
    assert adviser
    cost = yield from relay(adviser.judge(view, move))
    if not cost.lesson:
        return
    ranking = yield from relay(adviser.choices(view))
    choices = [Rated(c.moves, round(c.worth.value, 3)) for c in ranking if c.worth]
    if not choices:
        return
    unit, same = game.unit, find_choice(game, view, choices, [move])
    worth = choices[0].worth - amount_of(cost, unit)
    # The choice that comes to the same may have been prepared better than the move was.
    if same and same.moves == (move,):
        worth = same.worth
    yield AnswerKey(tuple(choices), Rated((move,), round(worth, 3)), cost.lesson, unit)


def rate(position: Position, moves: tuple[Move, ...]) -> Iterator[Rated | Progress]:
    """Slow: for an answer that no key lists, such as one that spends a pass through the stock."""
    adviser = position.adviser
    last = msgspec.structs.replace(
        position, view=reduce(adviser.foresee, moves[:-1], position.view)
    )
    before = yield from worth_of(last)
    cost = yield from relay(adviser.judge(last.view, moves[-1]))
    yield Rated(moves, round(before.value - amount_of(cost, position.unit), 3))


def find_choice(
    game: AnyGame, view: Any, choices: Sequence[Rated], moves: Sequence[Move]
) -> Rated | None:
    """The choice that comes to the same as these moves."""
    adviser = game.adviser
    assert adviser
    decision = adviser.decision(view, moves)
    return next((c for c in choices if adviser.decision(view, c.moves) == decision), None)


def shipped_path(game: str) -> Path:
    return _SHIPPED / f"{game}.jsonl"


def games_with_puzzles() -> list[str]:
    return [name for name in GAMES if shipped_path(name).exists()]


@cache
def shipped(game: str) -> list[Puzzle]:
    """`scripts/make_puzzles.py` makes them."""
    return msgspec.json.Decoder(Puzzle).decode_lines(shipped_path(game).read_bytes())
