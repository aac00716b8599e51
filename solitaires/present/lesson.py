"""What a player is told of a mistake: in the review, by the tutor, and in a puzzle."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct, structs

from solitaires.core.figures import Unit
from solitaires.core.game import AnyGame
from solitaires.core.numbers import dollars, estimated_percent
from solitaires.core.report import Prose, Report, Tone
from solitaires.core.text import sentence
from solitaires.play.puzzles.misplays import Misplay
from solitaires.play.puzzles.sets import DAILY, MIXED, OWN, Exercise, Practice
from solitaires.play.puzzles.study import Attempt, Side, Study
from solitaires.present.change import GRADE_WORDS, size_text
from solitaires.present.habits import habits_of, why_words
from solitaires.present.hints import reason_words

NOTHING_TO_TRY = "no move of this game was a mistake or a blunder"
NO_OWN_PUZZLES = "none yet: they come from the blunders of your finished games"
_MOST_STEPS = 3  # of a line that is told in the panel
_LINE_TITLES: dict[Side, str] = {"better": "The better line", "played": "The line played"}


class MoveRow(NamedTuple):
    label: str  # "You played"
    words: str  # "K♦ to column 2"; empty where it is a secret
    worth: str  # the chance after it
    tone: Tone  # good or bad, as it is marked on the table


class Note(NamedTuple):
    title: str
    text: str


class Page(Struct, frozen=True):
    """A lesson's panel, from the top."""

    verdict: str  # "A blunder"
    size: str  # "−40 points"
    tone: Tone
    place: str = ""  # "Move 32"
    measure: str = ""  # what the moves' figures are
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
    misplay, position = _misplay(study), study.position
    verdict, size, tone = _verdict(misplay)
    played, better, place = "You played", "Better was", f"Move {position.ply + 1}"
    if not study.is_made:
        played, better = "Your move", "Better is"
    if isinstance(study, Attempt):
        played, better, place = "You had played" if study.is_own else "The trap", "The best", ""
        verdict, size, tone = "The answer", "", "accent"
        if study.is_right:
            is_best = study.lines["better"][0].moves[-1] == study.made[-1]
            verdict, tone = "Right!" if is_best else "Right! Yours is as good", "good"
    return Page(
        verdict,
        size,
        tone,
        place,
        _measure(position.unit),
        [_played_row(study, played), _better_row(study, better, study.lines["better"][0].words)],
        notes=list(_why_notes(study)),
    )


def _why_notes(study: Study) -> Iterator[Note]:
    game, lesson = study.position.game, _misplay(study).lesson
    if lesson.cause:
        habit = habits_of(game)[lesson.cause.kind]
        yield Note(habit.title, why_words(game, lesson))
        is_right = isinstance(study, Attempt) and study.is_right
        yield Note("To remember" if is_right else "Next time", habit.advice)
        return
    merit = reason_words(_misplay(study).merit)
    yield Note("Why", why_words(game, lesson) + (merit and f" The better move {merit}."))
    for side, title in _LINE_TITLES.items():
        if len(study.lines[side]) > 1:
            yield Note(title, line_words(study, side, _MOST_STEPS))


def _line_page(study: Study, side: Side) -> Page:
    misplay, is_better = _misplay(study), side == "better"
    worth = _worth(misplay.before - (0 if is_better else misplay.lost), study.position.unit)
    steps = [sentence(step.words) for step in study.lines[side]]
    notes = [next(_why_notes(study))] if misplay.lesson.cause else []
    tone: Tone = "good" if is_better else "bad"
    return Page(_LINE_TITLES[side], worth, tone, steps=steps, step=study.step, notes=notes)


def _warning_page(study: Study) -> Page:
    rows = [_played_row(study, "Your move"), _better_row(study, "The best move", "")]
    note = Note("The tutor", "The move has not been made, and no card has turned.")
    measure = _measure(study.position.unit)
    return Page(*_verdict(_misplay(study)), measure=measure, moves=rows, notes=[note])


def _question_page(attempt: Attempt, exercise: Exercise | None, habit: str) -> Page:
    position, key = attempt.position, attempt.key
    unit, game = position.unit, position.game
    rows = [_played_row(attempt, "You had played")] if attempt.is_own else []
    notes = [Note(*habits_of(game)[habit])] if habit in habits_of(game) else []
    verdict, size = "Find a better move" if attempt.is_own else "Find the best move", ""
    tone: Tone = "accent"
    if attempt.stage == "checking":
        verdict = "Working it out…"
    elif attempt.stage == "wrong" and key and (answer := attempt.answer):
        words = sentence(position.adviser.words(position.view, attempt.made))
        rows = [MoveRow("You tried", words, _worth(answer.worth, unit), "bad")]
        verdict, size, tone = "Not that one", size_text(answer.worth - key.best.worth, unit), "bad"
    elif attempt.misplay and not attempt.is_own:
        size_lost = size_text(attempt.misplay.lost, unit).lstrip("+")
        words = f"One tempting move here gives away {size_lost}. Find one that does not."
        notes.insert(0, Note("Your move", words))
    elif exercise and exercise.day:
        day = f"{exercise.day.day} {exercise.day:%B}"
        notes.insert(0, Note("Your own game", f"From {day}. It comes back until you get it."))
    rows.append(_better_row(attempt, "The best move", ""))
    place = f"Move {position.ply + 1}" if attempt.is_own else ""
    return Page(verdict, size, tone, place, _measure(unit), rows, notes=notes)


def _misplay(study: Study) -> Misplay:
    assert study.misplay
    return study.misplay


def _verdict(misplay: Misplay) -> tuple[str, str, Tone]:
    size = size_text(-misplay.lost, misplay.position.unit)
    return sentence(GRADE_WORDS[misplay.grade]), size, "bad"


def _played_row(study: Study, label: str) -> MoveRow:
    position, misplay = study.position, study.misplay
    words = sentence(position.adviser.words(position.view, [position.move]))
    worth = _worth(misplay.before - misplay.lost, position.unit) if misplay else ""
    return MoveRow(label, words, worth, "bad")


def _better_row(study: Study, label: str, words: str) -> MoveRow:
    worth = _worth(study.misplay.before, study.position.unit) if study.misplay else "…"
    return MoveRow(label, sentence(words), worth, "good")


def _worth(value: float, unit: Unit) -> str:
    text = dollars(value) if unit == "dollars" else estimated_percent(max(value, 0.0))
    return text if text[0] in "<>" else f"≈{text}"


def _measure(unit: Unit) -> str:
    return "money to expect" if unit == "dollars" else "chance to win"


def line_words(study: Study, side: Side, most: int | None = None) -> str:
    steps = [step.words for step in study.lines[side]]
    return sentence("; ".join(steps[:most])) + ("…" if steps[:most] != steps else ".")


# As sentences, for `--plain`, a report and a small window


def page_lines(page: Page) -> Iterator[str]:
    yield f"{', '.join(filter(None, [page.place, page.verdict, page.size]))}".rstrip(".!…") + "."
    for row in page.moves:
        worth = f"{page.measure} {row.worth}" if row.worth.strip("…") else ""
        if facts := "; ".join(filter(None, [row.words, worth])):
            yield f"{row.label}: {facts}."
    for note in page.notes:
        yield f"{note.title}: {note.text}"


def lesson_lines(study: Study) -> Iterator[str]:
    """With the lines told whole, where they cannot be played out."""
    page = _lesson_page(study)
    notes = [note for note in page.notes if note.title not in _LINE_TITLES.values()]
    for side, title in _LINE_TITLES.items():
        if len(study.lines[side]) > 1:
            notes.append(Note(title, line_words(study, side)))
    return page_lines(structs.replace(page, notes=notes))


def one_line(page: Page) -> str:
    """The panel in a small window."""
    facts = [f"{row.label}: {row.words}" for row in page.moves if row.words]
    facts += page.steps[page.step :][:1]
    return " · ".join([f"{page.verdict} {page.size}".strip(), *facts[-1:]])


def lesson_report(study: Study, page: Page) -> Report:
    lines = lesson_lines(study) if study.stage == "explained" else page_lines(page)
    return Report(game_words(study.position.game), list(map(Prose, lines)))


def game_words(game: AnyGame) -> str:
    return ", ".join(filter(None, [game.title, game.variant]))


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
