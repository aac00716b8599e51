"""The tally's whole vocabulary: 'won', 'lost at 17', '3 matches', columns' titles, and names."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import filterfalse, takewhile
from typing import NamedTuple
from unicodedata import normalize

from solitaires.core.errors import InputError
from solitaires.core.game import AnyGame
from solitaires.core.text import listed, quoted
from solitaires.lab.tally import measures
from solitaires.lab.tally.measures import CARD, KINGS, MATCHES, WINS, WON, Outcome, Reported

RESULTS = {"won": 1, "win": 1, "w": 1, "lost": 0, "loss": 0, "lose": 0, "l": 0}
ANSWERS = {"yes": 1, "y": 1, "true": 1, "1": 1, "no": 0, "n": 0, "false": 0, "0": 0}
NOUNS = {"match": MATCHES, "matches": MATCHES, "card": CARD, "cards": CARD, "at": CARD}
NOUNS |= {"king": KINGS, "kings": KINGS}
ABSENT = "absent"
OWN_WORDS = "Say what other words mean, as in --words 'Resultado=result,gana=won,pierde=lost'"

# What a column holds, besides the measures. A title is known by its words, without `_GRAMMAR`.
GAMES, LOSSES, LABEL = "games", "losses", "label"
_TITLES = {
    frozenset(title.split()): kind
    for kind, titles in {
        WINS: "result,results,outcome,won,win,wins,won lost,win loss,win lose,w l,"
        "games won,games win,times won,times win",
        LOSSES: "lost,lose,losses,games lost,games lose,times lost,times lose",
        GAMES: "games,played,games played,games play,times played,times play,deals,count,"
        "frequency,times,tries,attempts",
        MATCHES: "match,matches,matches count,matches deal,matches deck",
        KINGS: "king,kings,kings count,kings pile",
        CARD: "card,cards,cards turned,cards turn,last card,end,ended,stopped,card end,"
        "card ended,card lost,card lose",
        LABEL: "name,pupil,student,player,group,deal,trial,date,timestamp,username,id,no",
    }.items()
    for title in titles.split(",")
}
_GRAMMAR = re.compile(
    "a|at|did|do|game|get|have|how|in|is|it|many|number|of|on|or|over|the|there|this|total|was|"
    "were|what|which|whole|you|your"
)
_MEANINGS = ["won", "lost", ABSENT, "result", GAMES, WINS, LOSSES, MATCHES, CARD, KINGS]
_MEANINGS += ["name", "total"]

_FILLERS = frozenset({"on", "in", "the", "pile", "with", "turned", "ended"})
_WORD = re.compile(r"""[^\s,;|:=()\[\]"'“”‘’\ufeff\u200b]+""")
_NUMBER = re.compile(r"([0-9]{1,9})(?:\.00?|st|nd|rd|th)?")


class Glossary:
    """A user's own words and titles, from `--words 'gana=won,Reyes=kings'`."""

    def __init__(self, entries: Iterable[str] = ()) -> None:
        self._meanings: dict[str, str] = {}
        for entry in entries:
            *pairs, rest = re.split(r"=\s*(\w+)\s*(?:[,;]|$)", normalize("NFKC", entry))
            for word, meaning in zip(pairs[::2], map(str.lower, pairs[1::2]), strict=True):
                if meaning not in _MEANINGS or not word.strip():
                    rest = f"{word}={meaning}"
                self._meanings[word.strip().lower()] = meaning
            if rest.strip():
                raise InputError(
                    f"--words: {quoted(rest)} is not a word and its meaning, such as gana=won; "
                    f"the meanings are {listed(_MEANINGS, 20)}"
                )
        words = sorted(self._meanings, key=len, reverse=True)  # 'no gana' before 'gana'
        choice = "|".join(f"({re.escape(word)})" for word in words) or "(?!)"
        self._pattern = re.compile(rf"(?<![^\s,;|:])(?:{choice})(?![^\s,;|:])", re.IGNORECASE)
        self._by_group = [self._meanings[word] for word in words]

    def translate(self, cell: str) -> str:
        return self._pattern.sub(lambda m: self._by_group[(m.lastindex or 0) - 1], cell.strip())


@lru_cache(maxsize=1024)
def kind_of(title: str) -> str:
    """What a column holds, by its title or its question; empty if any word is unknown."""
    words = re.findall(r"[^\s?:./_()#-]+", title.casefold())
    if words == ["lost", "at"]:
        return CARD
    if title.strip() == "#" or words in (["game"], ["game", "number"], ["game", "no"]):
        return LABEL
    return _TITLES.get(frozenset(filterfalse(_GRAMMAR.fullmatch, words)), "")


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
    """Whether they tell of games, and of nothing else. 'No' is an answer, or counts a noun."""
    if title in (WINS, LOSSES) and words and all(word in ANSWERS for word in words):
        return True
    pairs = zip(words, [*words[1:], ""], strict=False)
    telling = [pair for pair in pairs if pair[0] not in _FILLERS and pair[0] not in NOUNS]
    return bool(telling) and all(
        word in RESULTS
        or number_of(word) is not None
        or (word == "no" and _is_counted_noun(following))
        for word, following in telling
    )


def games_in(words: Sequence[str], game: AnyGame, title: str = "") -> list[Reported]:
    """`title` is the measure of a bare number. A repeated measure starts the next game."""
    if title in (WINS, LOSSES) and all(word in ANSWERS for word in words):
        return [{WINS: ANSWERS[word] ^ (title == LOSSES)} for word in words]
    games: list[Reported] = []
    was_bare = False
    for measure, value, bare in _pieces(words, game, title):
        joined = {**games[-1], measure: value} if games and measure not in games[-1] else None
        # In '17 3 won 9' each is a game, but 'won, 3 matches' is a slip.
        if joined and not ((bare or was_bare) and len(measures.implied_results(game, joined)) > 1):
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
            if not waiting:
                raise InputError(f"{quoted(word)} has no number")
        elif word in RESULTS:
            yield _Piece(WINS, RESULTS[word])
        elif number is not None and not named and waiting and _is_counted_noun(waiting[-1]):
            yield _Piece(NOUNS[waiting.pop()], number)
        elif number is None or title in ("", WINS, LOSSES):
            raise InputError(f"what does {word} count? {how_to_title(game)}")
        else:
            yield _Piece(title, number, not named)
        named = word in NOUNS


def _is_counted_noun(word: str) -> bool:
    return word in NOUNS and word != "at"


def how_to_title(game: AnyGame) -> str:
    names = " or ".join(measures.numbers_of(game))
    return f"Write {names} before the numbers, or as a title above them"


def examples(game: AnyGame) -> str:
    phrases = {MATCHES: "3 matches", CARD: "lost at 17", KINGS: "1 king"}
    return listed(["won", "lost", *(phrases[name] for name in measures.numbers_of(game))])


def phrase_of(outcome: Outcome) -> str:
    """The outcome as a line that `games_in` reads back."""
    words = ["won" if outcome[WINS] else "lost"] if WINS in outcome else []
    if outcome.get(CARD) != WON:
        words += (f"{name} {outcome[name]}" for name in (CARD, MATCHES, KINGS) if name in outcome)
    return ", ".join(words)


# Names before results

_NUMBERED_NAME = re.compile(r"(\w+) \d+ (?=won|lost)")  # 'Game 3 won'
_NAME_END = re.compile(r":|\s[-–—]\s(?=\D)")
# These would change the result after them, so they are never part of a name.
HEDGE = re.compile(
    r"\b(?:no|not|non|never|nobody|none|neither|almost|nearly|hardly|barely|scarcely|maybe|"
    r"\w+n['’]t|didnt)\b",
    re.IGNORECASE,
)
# These have a capital only as they open a line: adverbs, quantities, and words of doubt.
_OPENS_A_SENTENCE = re.compile(
    r"\b(?:\w+[aiou]\wely|\w{2,}(?:[aiu]bly|ally|[ae]ntly|[ce]dly|[cs]tly|ously|fully)|only|"
    r"seldom|often|always|sometimes|again|once|twice|thrice|perhaps|if|unless|nor|"
    r"all|both|each|every\w*|few|half|many|most|several|some|two|three|four|five|six|"
    r"cannot|could|might|should|would)\b",
    re.IGNORECASE,
)


class NamedPhrase(NamedTuple):
    name: str
    words: list[str]  # none if it is not clear where the name ends
    by_capitals: bool = False  # nothing else showed that it is a name


def split_name(text: str, game: AnyGame, title: str = "") -> NamedPhrase:
    """A name ends at a colon or a dash, has a cell of its own, or has capitals."""
    words = words_in(text)
    if are_results(words, title) and words[:1] != ["king"]:
        return NamedPhrase("", words)
    name, *rest = _NAME_END.split(text, maxsplit=1)
    if rest and not _ends_in_result(name):
        return NamedPhrase(name, words_in(rest[0]))
    if (numbered := _NUMBERED_NAME.match(text)) and kind_of(numbered[1]) == LABEL:
        return NamedPhrase(numbered[0], words_in(text[numbered.end() :]))
    name, *rest = re.split(r"[,;|\t]", text, maxsplit=1)
    if rest and not _ends_in_result(name):
        surname = re.match(r"([^\W\d]{2,}),(?=[^,]+$)", rest[0])
        if surname and _is_capitalised(surname[1]) and not are_results(words_in(surname[1])):
            return NamedPhrase(f"{name} {surname[1]}", words_in(rest[0][surname.end() :]))
        may_be_slip = name.islower() and all(word in RESULTS for word in words[1:3])
        return NamedPhrase(name, [] if may_be_slip and len(words) > 2 else words_in(rest[0]))
    parts = text.split()
    size = len(list(takewhile(_is_capitalised, parts[:-1])))
    name, words = " ".join(parts[:size]), words_in(" ".join(parts[size:]))
    # 'Ana L' is a name, 'Games won' and 'Week 3' are titles, and 'Table 4 3' is unclear.
    is_name = name and not kind_of(name) and not _OPENS_A_SENTENCE.search(name)
    is_clear = words[:1] not in (["l"], ["w"]) and (title or not all(map(str.isdigit, words)))
    is_one_game = is_name and is_clear and are_results(words, title)
    is_one_game = is_one_game and len(games_in(words, game, title)) == 1
    return NamedPhrase(name, words if is_one_game or words == [ABSENT] else [], by_capitals=True)


def pupil_named(name: str, written: str) -> str:
    """The name as it was `written`, before any glossary changed it. 'Game 3' is nobody's."""
    if re.fullmatch(r"(game|deal|trial|round|no)\W*\d+\W*", name, re.IGNORECASE):
        return ""
    if name in written:
        return name
    return " ".join(re.findall(r"[^\s,;|:]+", written)[: len(name.split())])


def may_be_name(name: str) -> bool:
    """Not if it would change the result after it, or holds a result of its own."""
    parts = (part for part in name.split(",") if not part.isdigit())
    return not HEDGE.search(name) and not any(are_results(words_in(part)) for part in parts)


def _ends_in_result(name: str) -> bool:
    last = "".join(name.split()[-1:])
    return last in RESULTS or last in NOUNS or bool({"won", "lost"} & {*words_in(name)[1:]})


def _is_capitalised(word: str) -> bool:
    is_result = word.casefold().rstrip(",.") in ("won", "lost", *NOUNS)
    return word[:1].isalpha() and not word[0].islower() and not is_result
