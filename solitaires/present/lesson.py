"""What a player is told of a mistake: in the review, by the tutor, and in a puzzle."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from solitaires.core.figures import Unit
from solitaires.core.game import AnyGame
from solitaires.core.numbers import dollars, estimated_percent
from solitaires.core.parts import Move
from solitaires.core.report import Prose, Report, Tone
from solitaires.core.text import sentence
from solitaires.play.puzzles.misplays import Misplay
from solitaires.play.puzzles.sets import DAILY, MIXED, OWN, Exercise, Practice
from solitaires.play.puzzles.study import Attempt, Side, Study
from solitaires.present.change import GRADE_WORDS
from solitaires.present.habits import advice_words, habits_of, step_words, why_words
from solitaires.present.hints import reason_words

NOTHING_TO_TRY = "no move of this game was a mistake or a blunder"
NO_OWN_PUZZLES = "none yet: they come from the blunders of your finished games"
_LINE_TITLES: dict[Side, str] = {"better": "The better moves", "played": "The mistake, played on"}


class MoveRow(NamedTuple):
    label: str  # "You played"
    steps: Sequence[str]  # in playing order: "K♦ to column 2"; none where it is a secret
    worth: str  # after the first: "≈53% to win"
    tone: Tone  # good or bad, as it is marked on the table


class Note(NamedTuple):
    title: str
    text: str


class Page(Struct, frozen=True):
    """A lesson's panel, from the top."""

    verdict: str  # "A blunder"
    tone: Tone
    place: str = ""  # "Move 32"
    moves: Sequence[MoveRow] = ()
    steps: Sequence[str] = ()  # of the line that is played out
    step: int = 0  # how many of them have been made
    notes: Sequence[Note] = ()


def page_of(study: Study, exercise: Exercise | None = None, habit: str = "") -> Page:
    """`habit` is the one that the player chose to practise, and so no secret."""
    if study.watching:
        return _line_page(study, study.watching)
    if study.stage == "warning":
        return _warning_page(study)
    if isinstance(study, Attempt) and study.stage != "explained":
        return _question_page(study, exercise, habit)
    return _lesson_page(study)


def _lesson_page(study: Study) -> Page:
    """Without a cause, both lines are told. With one, the mistake alone is enough."""
    misplay, position = _misplay(study), study.position
    verdict, tone = _verdict(misplay)
    played, better, place = "You played", "Better was", f"Move {position.ply + 1}"
    if not study.is_made:
        played, better = "Your move", "Better is"
    if isinstance(study, Attempt):
        played, better, place = "You played" if study.is_own else "The trap", "The best", ""
        verdict, tone = "The answer", "accent"
        if study.is_right:
            is_best = study.lines["better"][0].moves[-1] == study.made[-1]
            verdict, tone = "Right!" if is_best else "Right! Yours is as good", "good"
    lesson = misplay.lesson
    rows = [
        _played_row(study, played, () if lesson.cause else lesson.played),
        _better_row(study, better, lesson.better),
    ]
    return Page(verdict, tone, place, rows, notes=list(_why_notes(study)))


def _why_notes(study: Study) -> Iterator[Note]:
    game, lesson = study.position.game, _misplay(study).lesson
    why = why_words(game, lesson, study.position.view)
    if lesson.cause:
        yield Note(habits_of(game)[lesson.cause.kind].title, why)
    else:
        merit = reason_words(_misplay(study).merit)
        yield Note("Why", why + (merit and f" The better move {merit}."))
    is_right = isinstance(study, Attempt) and study.is_right
    yield Note("To remember" if is_right else "Next time", advice_words(game, lesson.cause))


def _line_page(study: Study, side: Side) -> Page:
    game = study.position.game
    steps = [sentence(", then ".join(step_words(game, *step))) for step in study.lines[side]]
    notes = [next(_why_notes(study))] if _misplay(study).lesson.cause else []
    tone: Tone = "good" if side == "better" else "bad"
    return Page(_LINE_TITLES[side], tone, steps=steps, step=study.step, notes=notes)


def _warning_page(study: Study) -> Page:
    rows = [_played_row(study, "Your move"), _better_row(study, "The best")]
    note = Note("The tutor", "The move has not been made, and no card has turned.")
    return Page(*_verdict(_misplay(study)), moves=rows, notes=[note])


def _question_page(attempt: Attempt, exercise: Exercise | None, habit: str) -> Page:
    position, game = attempt.position, attempt.position.game
    rows = [_played_row(attempt, "You played")] if attempt.is_own else []
    notes = [Note(*habits_of(game)[habit])] if habit in habits_of(game) else []
    verdict = "Find a better move" if attempt.is_own else "Find the best move"
    tone: Tone = "accent"
    if attempt.stage == "checking":
        verdict = "Working it out…"
    elif attempt.stage == "wrong" and (answer := attempt.answer):
        rows = [_row(attempt, "You tried", attempt.made, answer.worth, "bad")]
        verdict, tone = "Not that one", "bad"
    elif (misplay := attempt.misplay) and not attempt.is_own:
        left = _worth(misplay.before - misplay.lost, position.unit)
        notes.insert(0, Note("Your move", f"One tempting move here is much worse ({left})."))
    elif exercise and exercise.day:
        day = f"{exercise.day.day} {exercise.day:%B}"
        notes.insert(0, Note("Your own game", f"From {day}. It comes back until you get it."))
    return Page(verdict, tone, "", [*rows, _better_row(attempt, "The best")], notes=notes)


def _misplay(study: Study) -> Misplay:
    assert study.misplay
    return study.misplay


def _verdict(misplay: Misplay) -> tuple[str, Tone]:
    return sentence(GRADE_WORDS[misplay.grade]), "bad"


def _played_row(study: Study, label: str, line: Sequence[Move] = ()) -> MoveRow:
    left = None
    if misplay := study.misplay:
        # The review prints the loss as well, so there the figures must add up as printed.
        digits = 6 if isinstance(study, Attempt) else 0 if study.position.unit == "dollars" else 2
        left = round(misplay.before, digits) - round(misplay.lost, digits)
    return _row(study, label, line or [study.position.move], left, "bad")


def _better_row(study: Study, label: str, line: Sequence[Move] = ()) -> MoveRow:
    return _row(study, label, line, study.misplay.before if study.misplay else None, "good")


def _row(
    study: Study, label: str, line: Sequence[Move], worth: float | None, tone: Tone
) -> MoveRow:
    position = study.position
    steps = step_words(position.game, position.view, line) if line else []
    figure = "…" if worth is None else _worth(worth, position.unit)
    return MoveRow(label, [*map(sentence, steps[:1]), *steps[1:]], figure, tone)


def _worth(value: float, unit: Unit) -> str:
    if unit == "dollars":
        return f"expect ≈{dollars(value)}"
    text = estimated_percent(max(value, 0.0))
    return f"{'' if text[0] in '<>' else '≈'}{text} to win"


# As sentences, for `--plain`, a report and a small window


def page_lines(page: Page) -> Iterator[str]:
    heading = f"{page.place}: {page.verdict.lower()}" if page.place else page.verdict
    yield heading.rstrip(".!…") + "."
    for row in page.moves:
        if facts := "; ".join(filter(None, [", then ".join(row.steps), row.worth.strip("…")])):
            yield f"{row.label}: {facts}."
    for note in page.notes:
        yield f"{note.title}: {note.text}"


def lesson_lines(study: Study) -> Iterator[str]:
    return page_lines(_lesson_page(study))


def one_line(page: Page) -> str:
    """The panel in a small window."""
    facts = [f"{row.label}: {row.steps[0]} · {row.worth}" for row in page.moves if row.steps]
    facts += page.steps[page.step :][:1]
    return " · ".join([page.verdict, *facts[-1:]])


def lesson_report(study: Study, page: Page) -> Report:
    lines = lesson_lines(study) if study.stage == "explained" else page_lines(page)
    return Report(study.position.game.full_title, list(map(Prose, lines)))


# The sets of puzzles


class SetRow(NamedTuple):
    name: str
    title: str
    about: str
    solved: int
    size: int
    state: str  # "3 of 42"


def set_rows(practice: Practice, game: AnyGame) -> list[SetRow]:
    """A habit that has no puzzle is left out."""
    sets = {
        DAILY: ("Today's puzzle", "One a day, the same for everybody."),
        OWN: (
            "Your own mistakes",
            "The blunders of your finished games. Each comes back until you get it.",
        ),
        MIXED: ("A bit of everything", "Today's puzzle, your own mistakes, and then every habit."),
        **habits_of(game),
    }
    rows = []
    for name, (title, about) in sets.items():
        members = practice.members(game.name, name)
        solved, size = sum(map(practice.is_solved, members)), len(members)
        state = f"{solved} of {size}" if size else "none yet"
        if name == DAILY and members:
            last = practice.todays(members[0])
            solved = bool(last and last.solved)
            state = "solved" if solved else "missed" if last else "new"
        if members or name == OWN:
            rows.append(SetRow(name, title, about, solved, size, state))
    return rows


def exercise_title(exercise: Exercise) -> str:
    titles = {"daily": "Today's puzzle", "own": "Your own mistake", "review": "Try again"}
    return titles.get(exercise.source, "Puzzle")


def score_words(solved: int, answered: int) -> str:
    return f"{solved} of {answered} right at the first try" if answered else ""
