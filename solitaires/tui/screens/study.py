"""One position, without its hidden cards: the last mistake, the tutor's stop, and the puzzles."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, ClassVar

from solitaires.core.figures import Progress
from solitaires.core.parts import Move
from solitaires.play.background.jobs import Job
from solitaires.play.puzzles.misplays import Misplay
from solitaires.play.puzzles.puzzle import AnswerKey, Rated
from solitaires.play.puzzles.sets import MIXED, Exercise, Practice, game_to_practise, own_blunders
from solitaires.play.puzzles.study import Attempt, Study
from solitaires.play.stored.library import is_short
from solitaires.present.lesson import (
    Page,
    exercise_title,
    lesson_report,
    one_line,
    page_of,
    score_words,
)
from solitaires.tui.boards.base import Actions, Board
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.keys import Key
from solitaires.tui.screens.puzzles import PuzzlesScreen
from solitaires.tui.shell.screen import CanvasScreen
from solitaires.tui.table.lesson import LinePlayer, draw_page
from solitaires.tui.table.screen import board_for, draw_folded, is_folded, panel_sheet


class StudyScreen(CanvasScreen):
    """A mistake, explained on the table before it."""

    about: ClassVar[tuple[str, ...]] = (
        "The table stands as it did before the move. × marks the move that was made, ✓ the "
        "better one, and yellow the other cards that the reason names. A line goes only as far "
        "as the first card that you had not seen, which stays face down.",
    )
    _better_keys = "enter b"
    _is_folded = False

    def __init__(self, study: Study) -> None:
        super().__init__()
        self._lines = LinePlayer(
            self, lambda forward: self.board.changed(forward), self._better_keys
        )
        self.show_study(study)

    def show_study(self, study: Study) -> None:
        self._lines.stop()
        self.study = study
        self.board: Board[Any, Any] = board_for(self, lambda: study.snapshot)

    @property
    def page(self) -> Page:
        return page_of(self.study)

    def heading(self) -> tuple[str, str, str]:
        return "Your last mistake", self.study.position.game.full_title, ""

    def tip(self) -> str:
        return self._lines.tip(self.study)

    def offers(self) -> list[Key]:
        """The keys that the panel shows as well."""
        return self._lines.keys(self.study)

    def keys(self) -> list[Key]:
        show = partial(self.program.show, partial(lesson_report, self.study, self.page))
        label = "why" if self._is_folded and self.study.stage == "explained" else ""
        return [Key("w", label, show, "All that the panel says, as a page"), *self.offers()]

    def draw(self, canvas: Canvas) -> None:
        page, width, height = self.page, canvas.width, canvas.height
        self._is_folded = is_folded(canvas)
        if self._is_folded:
            self.board.draw(canvas.part(0, 1, width, height - 1).fill("felt"))
            draw_folded(canvas, one_line(page))
            return
        left = width - self.board.panel_width(width)
        self.board.draw(canvas.part(0, 0, left, height).fill("felt"))
        sheet = panel_sheet(canvas.part(left, 0, width - left, height))
        buttons = [key for key in self.offers() if key.label]
        draw_page(sheet, page, self.board.marked_cards(), buttons)


class TutorScreen(StudyScreen):
    """A blunder that is still to be made. Leaving the screen leaves it unmade."""

    _better_keys = "b"

    def __init__(self, misplay: Misplay, play_anyway: Callable[[], object]) -> None:
        super().__init__(Study.of(misplay, "warning"))
        self._play_anyway = play_anyway

    def heading(self) -> tuple[str, str, str]:
        return "The tutor", self.study.position.game.full_title, ""

    def tip(self) -> str:
        if self.study.stage == "warning":
            return "Enter takes you back to think again. The settings can turn the tutor off."
        return super().tip()

    def offers(self) -> list[Key]:
        """Enter, which may have been typed ahead, never plays the blunder."""
        think = Key("enter", "think again", self.program.go_back, "Take the move back")
        play = Key("p", "play it anyway", self._play, "Make the move all the same")
        if self.study.stage == "warning":
            return [think, Key("m", "see why", self.study.explain, "See why"), play]
        return [think, play, *self._lines.keys(self.study)]

    def _play(self) -> None:
        self.program.go_back()
        self._play_anyway()


Course = Iterator[tuple[Exercise, Attempt]]


class AttemptScreen(StudyScreen):
    """Puzzles, one after another. As it stands it is Try again, which keeps no results."""

    study: Attempt
    _better_keys = "b"
    about = (
        "Make the move that you think best, as in a game. Drawing through cards that you have "
        "seen, or a move that can be undone, is not yet an answer. Every answer within 4 points "
        "of the best is right, or within $10 in Vegas. No hidden card is ever turned.",
        *StudyScreen.about,
    )

    def __init__(self, course: Course, size: int = 0) -> None:
        """`size` is the number of its puzzles, if that is known."""
        self._course, self._count, self._number = course, size, 0
        self._results: dict[int, bool] = {}  # by number
        self._job: Job | None = None
        self._has_news = False  # from that job
        self.exercise, attempt = next(course)
        super().__init__(attempt)

    def show_study(self, study: Study) -> None:
        super().show_study(study)
        self._number += 1
        self.board.play = Actions(move=self._act)
        self.stop_job(self._job)
        self._job, self._has_news = None, False
        self._start_work()

    def _start_work(self) -> None:
        if not self._job and (call := self.study.work()):
            self._job = self.start_job(call, self._receive, self._work_ended, urgent=True)

    def _receive(self, step: AnswerKey | Rated | Progress) -> None:
        if not isinstance(step, Progress):
            self._has_news = True
            self._change(partial(self.study.receive, step))

    def _work_ended(self) -> None:
        """Without a result it failed, and said so, or else the move was no mistake after all."""
        has_news, self._has_news, self._job = self._has_news, False, None
        if has_news:
            self._start_work()
        elif not self.message:
            self.note(True)
            self._next()

    def _act(self, *moves: Move) -> None:
        self._change(partial(self.study.act, *moves), forward=True)

    def _change(self, action: Callable[[], None], forward: bool = False) -> None:
        shown = self.study.view, self.study.stage
        action()
        if shown != (self.study.view, self.study.stage):
            self.board.changed(forward and self.study.stage != "explained")
        if self.study.was_solved is not None and self._number not in self._results:
            self._results[self._number] = self.study.was_solved
            self.note(self.study.was_solved)
        self._start_work()

    def note(self, solved: bool) -> None:
        pass

    def _next(self) -> None:
        if following := next(self._course, None):
            self.exercise, attempt = following
            self.show_study(attempt)
        else:
            self.finish()

    def finish(self) -> None:
        if self.is_active:
            self.program.go_back()
            if isinstance(below := self.program.screen, CanvasScreen) and self._results:
                below.say(f"That was the last one. You got {self._score}.")

    @property
    def _score(self) -> str:
        return score_words(sum(self._results.values()), len(self._results))

    @property
    def page(self) -> Page:
        return page_of(self.study, self.exercise)

    def heading(self) -> tuple[str, str, str]:
        aside = f"mistake {self._number} of {self._count}" if self._count else self._score
        return exercise_title(self.exercise), self.study.position.game.full_title, aside

    def tip(self) -> str:
        stage = self.study.stage
        if stage == "checking" and self.program.worker.compiling:
            return "The program is getting ready, this once. n goes on to the next."
        if stage == "wrong":
            return "There is a better move. Enter puts the cards back."
        return self.board.tip() if stage == "asking" else super().tip() * (stage == "explained")

    def offers(self) -> list[Key]:
        attempt = self.study
        following = "finish" if self._number == self._count else "next"
        if attempt.stage == "explained":
            return [Key("enter n", following, self._next, "Go on"), *self._lines.keys(attempt)]
        keys = [
            Key("h", "answer", partial(self._change, attempt.give_up), "Show the answer"),
            Key("n", "skip", self._next, "Go on to the next one"),
        ]
        if attempt.stage == "wrong":
            again = partial(self._change, attempt.start_again)
            return [Key("enter space u", "try again", again, "Put the cards back"), *keys]
        undo = partial(self._change, attempt.undo)
        return [Key("u", "undo" if attempt.actions else "", undo, "Take a move back"), *keys]

    def keys(self) -> list[Key]:
        moving = self.board.keys() if self.study.stage == "asking" else []
        return [*moving, *super().keys()]

    def click(self, target: object, double: bool) -> None:
        if self.study.stage == "asking":
            self.board.click(target, double)
        elif self.study.stage == "wrong" and not double:
            self._change(self.study.start_again)

    def drop(self, source: object, target: object) -> None:
        if self.study.stage == "asking":
            self.board.drop(source, target)

    def hover(self, target: object) -> None:
        self.board.hover(target)


class PuzzleScreen(AttemptScreen):
    """The shipped puzzles, and the player's own mistakes. It opens on one of them."""

    def __init__(self, game: str | None, habit: str, submit: Callable[..., object]) -> None:
        self._practice, self._set, self._habit = Practice(submit), MIXED, habit
        self._practice.own = own_blunders() if is_short() else []
        super().__init__(self._course_of(game_to_practise(game), habit or MIXED))

    def on_mount(self) -> None:
        if self._practice.fault:
            self.say(self._practice.fault, "bad")
        elif self._habit and self._habit != self._set:
            self.say("That habit has no puzzle yet. Here is a bit of everything.")
        if not is_short():
            self.read_library(own_blunders, partial(setattr, self._practice, "own"))

    def _course_of(self, game: str, name: str) -> Course:
        """After a set's last puzzle come all the others, and then round again."""
        self._set = name
        yield from self._practice.course(game, name)
        while True:
            self._set = MIXED
            yield from self._practice.course(game, MIXED)

    def note(self, solved: bool) -> None:
        self._practice.note(self.exercise, solved)

    def _next(self) -> None:
        name = self._set
        super()._next()
        if name != self._set:
            self.say("That was the last of that set. Here is a bit of everything.")

    @property
    def page(self) -> Page:
        return page_of(self.study, self.exercise, self._set)

    def offers(self) -> list[Key]:
        return [*super().offers(), Key("tab", "more puzzles", self._choose, "Choose other puzzles")]

    def _choose(self) -> None:
        game = self.study.position.game.name
        self.program.open(PuzzlesScreen(self._practice, game, self._set, self._begin))

    def _begin(self, game: str, name: str) -> None:
        self._course = self._course_of(game, name)
        self.exercise, attempt = next(self._course)
        self.show_study(attempt)
