"""Puzzles and Try again, line by line, for screen readers and pipes."""

from collections.abc import Callable, Iterator
from functools import partial

from solitaires.cli.output import report_unsaved, with_progress
from solitaires.cli.terminal import next_line
from solitaires.core.errors import InputError
from solitaires.core.jobs import final
from solitaires.core.notation import words
from solitaires.games import make_game
from solitaires.play.analysis.review import review
from solitaires.play.background.writer import Writer
from solitaires.play.puzzles.misplays import misplays_of
from solitaires.play.puzzles.sets import (
    MIXED,
    Exercise,
    Practice,
    game_to_practise,
    own_blunders,
    tries_again,
)
from solitaires.play.puzzles.study import Attempt
from solitaires.play.session import Session
from solitaires.present.games import presenter_class
from solitaires.present.lesson import (
    NO_OWN_PUZZLES,
    NOTHING_TO_TRY,
    exercise_title,
    lesson_lines,
    page_lines,
    page_of,
    score_words,
    set_rows,
)

_HELP = "Type your moves. Other words: moves, table, undo, answer, next, {}help, quit."


class PlainPuzzles:
    def __init__(self, practice: Practice | None = None) -> None:
        """Without a `practice` it is Try again, which has no sets and keeps no results."""
        self._practice, self._set = practice, MIXED
        self._course: Iterator[tuple[Exercise, Attempt]] = iter(())
        self._results: list[bool] = []

    def run(self, course: Iterator[tuple[Exercise, Attempt]]) -> None:
        self._course = course
        while following := next(self._course, None):
            if not self._pose(*following):
                break
        else:
            print("That was the last one.")
        if self._results:
            print(f"You got {score_words(sum(self._results), len(self._results))}.")

    def _pose(self, exercise: Exercise, attempt: Attempt) -> bool:
        """Says whether the player wants another."""
        position = attempt.position
        if not _work_out(attempt):  # the move was no mistake after all
            self._note(exercise, True)
            return True
        self._attempt, self._is_done = attempt, False
        self._presenter = presenter_class(position.game.name)(
            lambda: attempt.snapshot, lambda: True
        )
        print(f"{exercise_title(exercise)}: {position.game.full_title}")
        self._describe()
        print(*page_lines(page_of(attempt, exercise, self._set)), self._help, sep="\n")
        while not self._is_done:
            if (line := next_line()) is None:
                return False
            was_open = attempt.was_solved is None
            try:
                self._obey(line.strip().lower())
            except InputError as error:
                print(f"No: {error}.")
            if was_open and attempt.was_solved is not None:
                self._results.append(attempt.was_solved)
                self._note(exercise, attempt.was_solved)
        return True

    def _note(self, exercise: Exercise, solved: bool) -> None:
        if self._practice:
            self._practice.note(exercise, solved)

    @property
    def _help(self) -> str:
        others = [*self._presenter.typed_commands(), *["sets", "set N"] * bool(self._practice)]
        return _HELP.format("".join(f"{usage}, " for usage in others))

    def _obey(self, line: str) -> None:
        attempt, (word, _, rest) = self._attempt, line.partition(" ")
        game = attempt.position.game
        commands: dict[str, Callable[[], object]] = {
            "moves": lambda: print("Moves:", ", ".join(game.moves(attempt.view))),
            "table": self._describe,
            "undo": partial(self._change, attempt.undo),
            "answer": partial(self._change, attempt.give_up),
            "next": partial(setattr, self, "_is_done", True),
            "help": lambda: print(self._help),
            "?": lambda: print(self._help),
        }
        own = {usage.split()[0]: run for usage, run in self._presenter.typed_commands().items()}
        if command := commands.get(line or ("next" if attempt.stage == "explained" else "help")):
            command()
        elif self._practice and word in ("sets", "set"):
            self._choose_set(self._practice, rest.strip())
        elif isinstance(moves := own[word](rest.strip()) if word in own else words(line), str):
            print(moves)
        else:
            self._change(partial(attempt.act, *moves))

    def _change(self, action: Callable[[], None]) -> None:
        attempt = self._attempt
        action()
        _work_out(attempt)
        if attempt.stage == "asking":
            self._describe()
        elif attempt.stage == "wrong":
            print(*page_lines(page_of(attempt)), sep="\n")
            print("The cards are back as they were. Try again, or type answer.")
            attempt.start_again()
        else:
            print(*lesson_lines(attempt), "Press Enter for the next one.", sep="\n")

    def _describe(self) -> None:
        stock = self._presenter.stock_lines()  # whatever the settings: nobody has seen it drawn
        print(*self._attempt.position.game.describe(self._attempt.view), *stock, sep="\n")

    def _choose_set(self, practice: Practice, number: str) -> None:
        game = self._attempt.position.game.name
        rows = {str(n): row for n, row in enumerate(set_rows(practice, make_game(game)), 1)}
        if not number:
            print(*(f"{n}. {row.title}: {row.state}." for n, row in rows.items()), sep="\n")
        elif number not in rows:
            raise InputError(f"type set and a number from 1 to {len(rows)}; sets lists them")
        elif not rows[number].size:
            raise InputError(NO_OWN_PUZZLES)
        else:
            self._set, self._is_done = rows[number].name, True
            self._course = practice.course(game, self._set)


def _work_out(attempt: Attempt) -> bool:
    """Says whether it has its key."""
    if (work := attempt.work()) and (found := final(with_progress(work()))):
        attempt.receive(found)
    return attempt.key is not None


def solve_plainly(game: str | None) -> None:
    writer = Writer()
    practice = Practice(writer.submit)
    practice.own = own_blunders()
    if practice.fault:
        print(f"{practice.fault}.")
    try:
        PlainPuzzles(practice).run(practice.course(game_to_practise(game), MIXED))
    finally:
        report_unsaved(writer.close())


def try_again_plainly(session: Session, samples: int | None) -> None:
    """A position that the game could still go back to is left out: its answer would be a hint."""
    if not session.game.adviser:
        raise InputError("no choice matters in this game, so there is nothing to try again")
    deals = with_progress(review(session, samples, spoilers=False))
    found = misplays_of((c for deal in deals if deal.complete for c in deal.changes), session)
    past = [misplay for ply, misplay in found.items() if not session.can_return_to(ply)]
    if not (exercises := tries_again(past)):
        raise InputError(NOTHING_TO_TRY)
    PlainPuzzles().run((exercise, exercise.attempt()) for exercise in exercises)
