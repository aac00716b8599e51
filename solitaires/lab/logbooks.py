"""What people type on the audit and tally screens: text files in the data folder, an entry a line.

Every change rereads the file under a lock and touches only its own lines. So two running copies
lose nothing, and a line that cannot be read keeps its bytes.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from solitaires.core import storage
from solitaires.core.cards import Deck
from solitaires.core.errors import InputError
from solitaires.core.game import AnyGame
from solitaires.core.rows import is_remark
from solitaires.core.text import decoded, quoted, source_name
from solitaires.lab.audit.layouts import Layouts, layout_in, pack_layouts
from solitaires.lab.tally.measures import CARD, KINGS, MATCHES, WINS, complete_outcome
from solitaires.lab.tally.phrases import are_results, games_in, phrase_of, words_in


class Entry(NamedTuple):
    line: int  # from 0
    raw: bytes  # with its line end

    @property
    def text(self) -> str:
        return self.raw.decode(errors="replace").strip()


@dataclass(frozen=True)
class Logbook:
    path: Path
    title: str = ""  # a remark to open a new file with

    def entries(self) -> list[Entry]:
        """Every line but the blank ones and the remarks."""
        found = map(Entry._make, enumerate(self._lines(storage.read(self.path))))
        return [entry for entry in found if not is_remark(entry.text)]

    def add(self, texts: Iterable[str]) -> None:
        self._edit(lambda lines: lines.extend(f"{text}\n".encode() for text in texts))

    def replace(self, entry: Entry, text: str, keep: bool = False) -> None:
        """With `keep`, the old line stays above the new one as a remark."""

        def put(lines: list[bytes]) -> None:
            lines[_find(entry, lines)] = keep * (b"# was: " + entry.raw) + f"{text}\n".encode()

        self._edit(put)

    def remove(self, entry: Entry) -> None:
        self._edit(lambda lines: lines.pop(_find(entry, lines)))

    def restore(self, entry: Entry) -> None:
        """Put a removed entry back."""
        self._edit(lambda lines: lines.insert(*entry))

    def _edit(self, edit: Callable[[list[bytes]], object]) -> None:
        def change(found: bytes | None) -> bytes:
            lines = self._lines(found or self.title.encode())
            edit(lines)
            return b"".join(lines)

        storage.update(self.path, change)

    def _lines(self, data: bytes | None) -> list[bytes]:
        """Each with a line end, and in UTF-8 even if an editor has saved the file as UTF-16."""
        try:
            text = decoded(data or b"", "surrogateescape")
        except UnicodeError as error:
            raise InputError(f"{source_name(self.path)}: damaged; save it as UTF-8") from error
        lines = text.encode(errors="surrogateescape").splitlines(keepends=True)
        return [raw if raw.endswith((b"\n", b"\r")) else raw + b"\n" for raw in lines]


def _find(entry: Entry, lines: list[bytes]) -> int:
    """Where the entry is now: another copy may have moved it."""
    places = [i for i, raw in enumerate(lines) if raw == entry.raw]
    if not places:
        raise InputError("that line was changed in another window; nothing was done")
    return min(places, key=lambda i: abs(i - entry.line))


# The audit's layouts


class TypedLayout(NamedTuple):
    cards: Deck  # empty if the line cannot be read
    fault: str = ""


def layout_logbook() -> Logbook:
    return Logbook(storage.data_folder() / "layouts.txt")


@lru_cache(maxsize=1 << 15)
def read_layout(text: str) -> TypedLayout:
    try:
        return TypedLayout(layout_in([text]))
    except InputError as error:
        return TypedLayout((), str(error))


def layouts_of(entries: Sequence[Entry]) -> Layouts:
    """What is judged, on screen and by the command: the lines that can be read."""
    return b"".join(pack_layouts(read_layout(entry.text).cards) for entry in entries)


# The tally's results

_RESULTS_FILE = re.compile(r"([a-z]+)-(?:card|matches|kings)(-[0-9a-f]{6}\b)?")
_LONGEST_ENTRY = 10_000  # characters


class ResultForm(NamedTuple):
    """What a class is asked to type about each game."""

    game: str
    measure: str
    asks: str
    example: str

    def logbook(self, game: AnyGame) -> Logbook:
        """Each variant has its own. Nothing that a user typed goes into the file's name."""
        folder = storage.data_folder() / "results"
        paths = [folder / f"{game.name}-{self.measure}{tag}.txt" for tag in _variant_tags(game)]
        title = f"# {game.title} {game.variant}".strip()
        return Logbook(next(filter(Path.exists, paths), paths[0]), title)

    def read(self, text: str, game: AnyGame) -> list[str]:
        """A line for the logbook for each game in the text. One bad game refuses them all."""
        words = words_in(text)
        if len(text) > _LONGEST_ENTRY:
            raise InputError(f"longer than the limit of {_LONGEST_ENTRY:,} characters")
        if not are_results(words, self.measure):
            raise InputError(f"{quoted(text.strip())} cannot be read; give {self.asks}")
        outcomes = [complete_outcome(game, one) for one in games_in(words, game, self.measure)]
        if not all({WINS, self.measure} <= outcome.keys() for outcome in outcomes):
            raise InputError(f"each game needs {self.asks}")
        return list(map(phrase_of, outcomes))


RESULT_FORMS = {
    "Frustration": ResultForm(
        "frustration", CARD, "the number of the losing card, or the word won", "17 3 won 9"
    ),
    "Matches": ResultForm(
        "frustration", MATCHES, "the number of matches in the whole deck", "4 2 0 5"
    ),
    "Chance": ResultForm(
        "chance", KINGS, "won or lost, and the number of kings in the pile", "lost 0, won 1"
    ),
    "Clock": ResultForm(
        "clock", CARD, "the number of cards turned, or the word won", "41 38 won 49"
    ),
}


def is_another_variants(path: Path, game: AnyGame) -> bool:
    """Whether the file is the logbook of another game or variant, as in a data folder handed in."""
    name = _RESULTS_FILE.match(path.name) if path.parent.name == "results" else None
    return name is not None and (name[1] != game.name or (name[2] or "") not in _variant_tags(game))


def _variant_tags(game: AnyGame) -> list[str]:
    """How a file's name may end: with a digest of the variant's key, or of its words.

    New files take the first. Users have files of the second kind, so those words must not change.
    """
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
            noun = name.removesuffix("s") if value == "1" else name
            words.append(spelt.get(name) or f"{int(value):,} {noun}")
    return [game.file_tag, "-" + sha256(", ".join(words).encode()).hexdigest()[:6]]
