"""The results that are typed on the tally screen: text files in the data folder, a game a line."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from solitaires.core import storage
from solitaires.core.errors import InputError
from solitaires.core.game import AnyGame
from solitaires.core.rows import is_remark
from solitaires.core.storage import data_folder
from solitaires.core.text import decoded, quoted
from solitaires.lab.tally.outcomes import CARD, KINGS, MATCHES, WINS, Outcome, completed
from solitaires.lab.tally.phrases import are_results, games_in, phrase_of, words_in

_NAME = re.compile(r"([a-z]+)-(?:card|matches|kings)(-[0-9a-f]{6}\b)?")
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
        stem = f"{self.game.name}-{self.question.measure}"
        paths = [data_folder() / "results" / f"{stem}{tag}.txt" for tag in _tags(self.game)]
        return next(filter(Path.exists, paths), paths[0])

    def read(self, text: str) -> list[Outcome]:
        """The games of one entry: all of them, or a refusal."""
        question, words = self.question, words_in(text)
        if len(text) > _LONGEST_ENTRY:
            raise InputError(f"longer than the limit of {_LONGEST_ENTRY:,} characters")
        if not are_results(words, question.measure):
            raise InputError(f"{quoted(text.strip())} cannot be read; give {question.asks}")
        told = games_in(words, self.game, question.measure)
        outcomes = [completed(self.game, one) for one in told]
        if not all({WINS, question.measure} <= outcome.keys() for outcome in outcomes):
            raise InputError(f"each game needs {question.asks}")
        return outcomes

    def add(self, outcomes: Sequence[Outcome]) -> None:
        self._edit(lambda lines: lines.extend(map(phrase_of, outcomes)))

    def take_back(self) -> str:
        """Remove the last game, and give its line."""
        taken = []

        def take(lines: list[str]) -> None:
            games = [place for place, line in enumerate(lines) if not is_remark(line)]
            if not games:
                raise InputError("nothing to undo")
            taken.append(lines.pop(games[-1]))

        self._edit(take)
        return taken[0]

    def set_aside(self) -> Path:
        """Keep the list under a dated name, which is returned, and start an empty one."""
        return storage.set_aside(self.path)

    def _edit(self, edit: Callable[[list[str]], None]) -> None:
        def change(found: bytes | None) -> bytes:
            title = f"# {self.game.title} {self.game.variant}".strip()
            lines = decoded(found or b"").rstrip().splitlines() or [title]
            edit(lines)
            return "\n".join([*lines, ""]).encode()

        storage.update(self.path, change)


def is_for_another(path: Path, game: AnyGame) -> bool:
    """Whether it is a typed list of another game or variant, as in a data folder handed in."""
    name = _NAME.match(path.name) if path.parent.name == "results" else None
    return name is not None and (name[1] != game.name or (name[2] or "") not in _tags(game))


def _tags(game: AnyGame) -> list[str]:
    """How a file's name tells its variant: by its key or, in stored lists, by these fixed words."""
    if not game.essentials:
        return [""]
    words = []
    for name in ("deck", "ranks", "suits", "sizes", "jokers", "calls", "band", "wrap"):
        if value := str(game.essentials.get(name, "")):
            spelt = {
                "deck": value,
                "sizes": "sizes " + value.replace(" ", ","),
                "calls": "calls " + value.upper(),
                "band": "band " + value,
                "wrap": "wrap",
            }
            words.append(
                spelt.get(name) or f"{int(value):,} {name[: -1 if value == '1' else None]}"
            )
    return ["-" + sha256(text.encode()).hexdigest()[:6] for text in (game.key, ", ".join(words))]
