"""The results that are typed on the tally screen: text files in the data folder, a game a line."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from solitaires.core.errors import InputError
from solitaires.core.folders import data_folder, write_atomically
from solitaires.core.game import AnyGame
from solitaires.core.text import decoded, quoted, read_bytes, source_name
from solitaires.lab.tally.outcomes import CARD, KINGS, MATCHES, WINS, completed
from solitaires.lab.tally.phrases import are_results, games_in, phrase_of, words_in
from solitaires.play.autosave import data_lock

_LONGEST_ENTRY = 10_000  # characters


class Question(NamedTuple):
    """What a class is asked about each game."""

    game: str
    measure: str
    asks: str
    example: str


QUESTIONS = {
    "Frustration": Question(
        "frustration", CARD, "the number of the losing card, or the word won", "17 3 won 9"
    ),
    "Matches": Question(
        "frustration", MATCHES, "the number of matches in the whole deck", "4 2 0 5"
    ),
    "Chance": Question(
        "chance", KINGS, "won or lost, and the number of kings in the pile", "lost 0, won 1"
    ),
    "Clock": Question("clock", CARD, "the number of cards turned, or the word won", "41 38 won 49"),
}


@dataclass(frozen=True)
class TypedList:
    question: Question
    game: AnyGame

    @property
    def path(self) -> Path:
        """Each variant has its own. Nothing that a user typed goes into the name."""
        variant = self.game.variant and "-" + sha256(self.game.variant.encode()).hexdigest()[:6]
        return data_folder() / "results" / f"{self.game.name}-{self.question.measure}{variant}.txt"

    def add(self, text: str) -> int:
        """Gives the number of games added: all of those in the text, or none."""
        question, words = self.question, words_in(text)
        if len(text) > _LONGEST_ENTRY:
            raise InputError(f"longer than the limit of {_LONGEST_ENTRY:,} characters")
        if not are_results(words, question.measure):
            raise InputError(f"{quoted(text.strip())} cannot be read; give {question.asks}")
        told = games_in(words, self.game, question.measure)
        outcomes = [completed(self.game, one) for one in told]
        if not all({WINS, question.measure} <= outcome.keys() for outcome in outcomes):
            raise InputError(f"each game needs {question.asks}")
        with self._editing() as lines:
            lines += map(phrase_of, outcomes)
        return len(outcomes)

    def take_back(self) -> str:
        """Remove the last game, and give its line."""
        with self._editing() as lines:
            if len(lines) < 2:
                raise InputError("nothing to undo")
            return lines.pop()

    def set_aside(self) -> Path:
        """Keep the list under a dated name, which is returned, and start an empty one."""
        with self._locked():
            stem = f"{self.path.stem}-{datetime.now():%Y%m%d-%H%M%S-%f}"
            return self.path.rename(self.path.with_stem(stem))

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            with data_lock():
                self.path.parent.mkdir(exist_ok=True)
                yield
        except OSError as error:  # a lock's timeout too
            reason = error.strerror or "another program is holding it"
            raise InputError(f"{source_name(self.path)}: not saved: {reason}") from error

    @contextmanager
    def _editing(self) -> Iterator[list[str]]:
        """The file is read again each time, since another running copy may have added to it."""
        with self._locked():
            title = f"# {self.game.title} {self.game.variant}".strip()
            text = decoded(read_bytes(self.path)) if self.path.exists() else title
            lines = text.rstrip().splitlines() or [title]
            yield lines
            write_atomically(self.path, "\n".join([*lines, ""]).encode())
