"""Results in words: 'won', 'lost at 17', '3 matches', 'no kings', or 'matches 3 5 2'."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solitaires.core.errors import InputError
from solitaires.core.game import AnyGame
from solitaires.core.text import listed
from solitaires.lab.tally.outcomes import (
    CARD,
    KINGS,
    MATCHES,
    WINS,
    WON,
    Outcome,
    Told,
    implied_results,
    numbers_of,
)

RESULTS = {"won": 1, "win": 1, "w": 1, "lost": 0, "loss": 0, "lose": 0, "l": 0}
# Under a title that asks whether the game was won.
ANSWERS = {"yes": 1, "y": 1, "true": 1, "1": 1, "no": 0, "n": 0, "false": 0, "0": 0}
NOUNS = {"match": MATCHES, "matches": MATCHES, "card": CARD, "cards": CARD, "at": CARD}
NOUNS |= {"king": KINGS, "kings": KINGS}

_FILLERS = frozenset({"on", "in", "the", "pile", "with", "turned", "ended"})
_WORD = re.compile(r"""[^\s,;|:=()\[\]"'“”‘’\ufeff\u200b]+""")
_NUMBER = re.compile(r"([0-9]{1,9})(?:\.00?|st|nd|rd|th)?")


class _Piece(NamedTuple):
    measure: str
    value: int
    bare: bool = False  # a number without a word of its own


def words_in(text: str) -> list[str]:
    return [word for found in _WORD.findall(text.casefold()) if (word := found.rstrip(".!"))]


def number_of(word: str) -> int | None:
    found = _NUMBER.fullmatch(word)
    return int(found[1]) if found else None


def are_results(words: Sequence[str], title: str = "") -> bool:
    """Whether they tell of games, and of nothing else."""
    telling = [word for word in words if word not in _FILLERS and word not in NOUNS]
    return bool(telling) and all(
        word in RESULTS
        or number_of(word) is not None
        or (word in ANSWERS and title == WINS)
        or (word == "no" and len(words) > 1)
        for word in telling
    )


def games_in(words: Sequence[str], game: AnyGame, title: str = "") -> list[Told]:
    """`title` is the measure of a bare number. A game ends where a measure comes round again."""
    games: list[Told] = []
    was_bare = False
    for measure, value, bare in _pieces(words, game, title):
        joined = {**games[-1], measure: value} if games and measure not in games[-1] else None
        # In '17 3 won 9' each is a game, but 'won, 3 matches' is a slip.
        if joined and not ((bare or was_bare) and len(implied_results(game, joined)) > 1):
            games[-1] = joined
        else:
            games.append({measure: value})
        was_bare = bare
    return games


def _pieces(words: Sequence[str], game: AnyGame, title: str) -> Iterator[_Piece]:
    waiting = [word for word in reversed(words) if word not in _FILLERS]
    named = False  # by the word just before
    while waiting:
        word = waiting.pop()
        number = 0 if word == "no" else number_of(word)
        if word in NOUNS:
            title = NOUNS[word]
        elif word in RESULTS:
            yield _Piece(WINS, RESULTS[word])
        elif number is not None and not named and waiting and _counts(waiting[-1]):
            yield _Piece(NOUNS[waiting.pop()], number)
        elif title == WINS and word in ANSWERS:
            yield _Piece(WINS, ANSWERS[word])
        elif number is None or title in ("", WINS):
            raise InputError(f"what does {word} count? {how_to_title(game)}")
        else:
            yield _Piece(title, number, not named)
        named = word in NOUNS


def _counts(word: str) -> bool:
    return word in NOUNS and word != "at"


def how_to_title(game: AnyGame) -> str:
    names = " or ".join(numbers_of(game))
    return f"Write {names} before the numbers, or as a title above them"


def examples(game: AnyGame) -> str:
    phrases = {MATCHES: "3 matches", CARD: "lost at 17", KINGS: "1 king"}
    return listed(["won", "lost", *(phrases[name] for name in numbers_of(game))])


def phrase_of(outcome: Outcome) -> str:
    """Words that are read as this outcome again."""
    words = ["won" if outcome[WINS] else "lost"] if WINS in outcome else []
    if outcome.get(CARD) != WON:
        words += (f"{name} {outcome[name]}" for name in (CARD, MATCHES, KINGS) if name in outcome)
    return ", ".join(words)
