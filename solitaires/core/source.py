"""Where a text of cards comes from, and what was chosen in reading it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NoReturn

from solitaires.core.errors import InputError
from solitaires.core.text import listed, quoted


@dataclass
class Source:
    name: str = ""  # a file or a flag, for messages
    column: str = ""  # where the user says that the cards are
    _choices: dict[str, list[int]] = field(default_factory=dict)

    def sheet(self, name: str) -> "Source":
        """For one sheet of a workbook."""
        return Source(f"{self.name} sheet {quoted(name)}", self.column)

    def message(self, line: int, words: str) -> str:
        """Line 0 is the whole text."""
        place = f"{self.name} line {line}".strip() if line else self.name
        return f"{place}: {words}" if place else words

    def refuse(self, line: int, fault: str) -> NoReturn:
        raise InputError(self.message(line, fault))

    def chose(self, line: int, choice: str) -> None:
        lines = self._choices.setdefault(choice, [])
        if line:
            lines.append(line)

    @property
    def choices(self) -> tuple[str, ...]:
        """Each once, to be told to the user: 'log.csv: lines 1 and 3 taken for a title'."""
        return tuple(
            self.message(0, _named(lines) + choice) for choice, lines in self._choices.items()
        )


def sheet_names(sheets: Iterable[str]) -> str:
    return listed([quoted(name) for name in sheets])


def _named(lines: list[int]) -> str:
    noun = "line" if len(lines) == 1 else "lines"
    return f"{noun} {listed([str(line) for line in sorted(lines)])} " if lines else ""
