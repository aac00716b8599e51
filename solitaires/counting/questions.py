"""Questions about a game's quantities: reading one, and counting its answer.

    question   = event ["given" event]
    event      = all {"or" all}
    all        = term {"and" term}
    term       = {"not"} ("(" event ")" | comparison | a yes-or-no quantity)
    comparison = quantity sign number | number sign quantity [sign number]

The text becomes a small tree, and is never run as code.
"""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from difflib import get_close_matches
from functools import reduce
from typing import Any, NamedTuple, NoReturn

from gmpy2 import mpq, mpz

from solitaires.core.errors import InputError
from solitaires.core.exact import AnyExactGame, Cuts, Outcomes, Quantity
from solitaires.core.figures import Progress
from solitaires.core.text import listed, quoted

LONGEST, DEEPEST = 1_000, 20  # characters, and levels of brackets


class Sign(NamedTuple):
    test: Callable[[Any, int], Any]
    mirrored: str  # with the two sides swapped
    cuts: tuple[int, ...]  # from the number


_SIGNS = {
    "=": Sign(operator.eq, "=", (-1, 0)),
    "!=": Sign(operator.ne, "!=", (-1, 0)),
    "<": Sign(operator.lt, ">", (-1,)),
    "<=": Sign(operator.le, ">=", (0,)),
    ">": Sign(operator.gt, "<", (0,)),
    ">=": Sign(operator.ge, "<=", (-1,)),
}


class Comparison(NamedTuple):
    quantity: str
    sign: str = ""  # none for a yes-or-no quantity that stands alone
    number: int = 1

    def __str__(self) -> str:
        return f"{self.quantity} {self.sign} {self.number}" if self.sign else self.quantity


class Joined(NamedTuple):
    word: str  # "and", "or", or "not" with one part
    parts: tuple["Event", ...]

    def __str__(self) -> str:
        """With brackets wherever a reader might wonder."""
        if self.word == "not":
            [part] = self.parts
            return (
                f"not {part}" if isinstance(part, Comparison) and not part.sign else f"not ({part})"
            )
        return f" {self.word} ".join(
            f"({part})"
            if isinstance(part, Joined) and part.word not in ("not", self.word)
            else str(part)
            for part in self.parts
        )


Event = Comparison | Joined


class Question(NamedTuple):
    event: Event
    given: Event | None = None

    def __str__(self) -> str:
        return f"{self.event} given {self.given}" if self.given else str(self.event)

    @property
    def cuts(self) -> Cuts:
        cuts: dict[str, set[int]] = defaultdict(set)
        for event in filter(None, self):
            for quantity, sign, number in _comparisons(event):
                cuts[quantity] |= {number + step for step in _SIGNS[sign or "="].cuts}
        return dict(cuts)


def _comparisons(event: Event) -> Iterator[Comparison]:
    if isinstance(event, Comparison):
        yield event
    else:
        for part in event.parts:
            yield from _comparisons(part)


# Counting


class Answer(NamedTuple):
    """A two-way table of equally likely ways. With no condition, that is taken to hold."""

    both: mpz
    event_only: mpz
    given_only: mpz
    neither: mpz

    @property
    def chance(self) -> mpq | None:
        """None if the condition is impossible."""
        given = self.both + self.given_only
        return mpq(self.both, given) if given else None


def count_answer(game: AnyExactGame, view: Any, question: Question) -> Iterator[Answer | Progress]:
    outcomes = yield from game.outcomes(view, question.cuts)
    event = _select(question.event, outcomes)
    given = _select(question.given, outcomes) if question.given else event | ~event
    cells = (one & other for other in (given, ~given) for one in (event, ~event))
    both, given_only, event_only, neither = (mpz(outcomes.count(cell)) for cell in cells)
    yield Answer(both, event_only, given_only, neither)


def _select(event: Event, outcomes: Outcomes) -> Any:
    if isinstance(event, Comparison):
        test = _SIGNS[event.sign or "="].test
        return outcomes.where(event.quantity, lambda value: test(value, event.number))
    parts = (_select(part, outcomes) for part in event.parts)
    if event.word == "not":
        return ~next(parts)
    return reduce(operator.and_ if event.word == "and" else operator.or_, parts)


# Reading


class QuestionError(InputError):
    """A mistake in a question. `place` is its index in the text."""

    place = 0


def read_question(quantities: Mapping[str, Quantity], event: str, given: str = "") -> Question:
    """The condition may be typed apart, or follow the word `given`."""
    if not given.strip():
        return _Parser(quantities, event, "the question").question()
    return Question(
        _Parser(quantities, event, "the event").whole_event(),
        _Parser(quantities, given, "the condition").whole_event(),
    )


_TOKEN = re.compile(
    r"""\d+s\b  # a rank: 4s
    | (?P<number> [-−+]? (?: \d{1,3} (?:,\d{3})+ (?!\d) | \d* (?:[.,/]\d+)+ | \d+ ) )
    | [^\W\d]+ | [<>=!] (?:\s*[<>=])* | && | \|\| | \S""",
    re.VERBOSE | re.IGNORECASE,
)
_WHOLE = re.compile(r"[-+]?(\d+|[1-9]\d{0,2}(,\d{3})+)")
_SAME = {
    spelling: word
    for word, spellings in {
        "=": "== ===",
        "!=": "<> ≠ !==",
        "<=": "=< ≤ ⩽ ≦",
        ">=": "=> ≥ ⩾ ≧",
        "and": "& && ∧",
        "or": "|| ∨",
        "not": "! ¬",
    }.items()
    for spelling in spellings.split()
}
_CLOSING = {"(": ")", "[": "]"}
# Full-width signs become ASCII, and invisible ones spaces. Each stays one character, in its place.
_PLAIN = {0xFEE0 + code: code for code in range(33, 127)} | dict.fromkeys((0x200B, 0xFEFF), 32)
_QUOTES = "\"'`“”‘’"


class _Token(NamedTuple):
    word: str  # in its one spelling; empty at the end
    typed: str
    place: int
    is_number: bool = False


def _tokens(text: str) -> Iterator[_Token]:
    """Without the quotes round it that some shells pass on, or a closing question mark."""
    text = text.translate(_PLAIN).rstrip().rstrip(f"{_QUOTES}?. ")
    for found in _TOKEN.finditer(text, len(text) - len(text.lstrip().lstrip(_QUOTES))):
        word = "".join(found[0].lower().replace("−", "-").split())
        yield _Token(_SAME.get(word, word), found[0], found.start(), bool(found["number"]))
    yield _Token("", "", len(text))


class _Parser:
    def __init__(self, quantities: Mapping[str, Quantity], text: str, name: str) -> None:
        if len(text) > LONGEST:
            raise InputError(f"{name} has {len(text):,} characters; the limit is {LONGEST:,}")
        self._quantities, self._name = quantities, name
        self._names = {s: own for own, q in quantities.items() for s in (own, *q.spellings)}
        self._tokens, self._at = list(_tokens(text)), 0

    def question(self) -> Question:
        event = self._event(0)
        question = Question(event, self._event(0) if self._take("given") else None)
        self._end()
        return question

    def whole_event(self) -> Event:
        event = self._event(0)
        self._end()
        return event

    @property
    def _next(self) -> _Token:
        return self._tokens[self._at]

    def _take(self, *words: str) -> str:
        """The next word, if it is one of these."""
        word = self._next.word if self._next.word in words else ""
        self._at += bool(word)
        return word

    def _event(self, depth: int) -> Event:
        return self._joined("or", lambda: self._joined("and", lambda: self._term(depth)))

    def _joined(self, word: str, read_part: Callable[[], Event]) -> Event:
        parts = [read_part()]
        while self._take(word):
            parts.append(read_part())
        return Joined(word, tuple(parts)) if parts[1:] else parts[0]

    def _term(self, depth: int) -> Event:
        negated = False
        while self._take("not"):
            negated = not negated
        opening = self._next
        if not self._take(*_CLOSING):
            term = self._comparison()
        elif depth == DEEPEST:
            self._refuse(f"brackets may be {DEEPEST} levels deep, and no more", opening)
        else:
            term = self._event(depth + 1)
            if not self._next.word:
                self._refuse("this bracket is never closed", opening)
            if not self._take(closing := _CLOSING[opening.word]):
                self._expected(f"'and', 'or' or '{closing}'")
        return Joined("not", (term,)) if negated else term

    def _comparison(self) -> Event:
        sides = []
        if self._next.is_number:
            number = self._number()
            sign = self._take(*_SIGNS) or self._expected("a sign such as = or <")
            sides.append((_SIGNS[sign].mirrored, number))
        quantity = self._quantity()
        if sign := self._take(*_SIGNS):
            sides.append((sign, self._number()))
        if not (sides or self._quantities[quantity].yes_or_no):
            self._expected("a sign", f"; compare {quantity} with a number, as in {quantity} >= 2")
        parts = tuple(Comparison(quantity, *side) for side in sides) or (Comparison(quantity),)
        return Joined("and", parts) if parts[1:] else parts[0]

    def _quantity(self) -> str:
        word = self._next.word
        if word not in self._names:
            self._refuse_quantity(word)
        return self._names[self._take(word)]

    def _refuse_quantity(self, word: str) -> NoReturn:
        every = f"; there are {listed(list(self._quantities), 30)}"
        if not word.isalnum() or word in ("and", "or", "not", "given") or self._next.is_number:
            self._expected("a quantity", every)
        close = [self._names[near] for near in get_close_matches(word, self._names, 1, 0.7)]
        advice = f"; did you mean {close[0]}?" if close else every
        self._refuse(f"{quoted(self._next.typed)} is not a quantity of this game{advice}")

    def _number(self) -> int:
        token = self._next
        if token.word in self._names:
            self._refuse("a quantity is compared with a number, and not with another quantity")
        if not token.is_number:
            self._expected("a number")
        if not _WHOLE.fullmatch(token.word):
            self._refuse(f"{quoted(token.typed)} is not a whole number")
        return int(self._take(token.word).replace(",", ""))

    def _end(self) -> None:
        if self._next.word in _CLOSING.values():
            self._refuse("this bracket was never opened")
        if self._next.word == "given":
            self._refuse("there is a condition already; join the two with 'and'")
        if self._next.word:
            self._expected("'and' or 'or'")

    def _expected(self, wanted: str, advice: str = "") -> NoReturn:
        token = self._next
        if token.word == "|":
            self._refuse("'|' could mean 'or' or 'given'; write the word")
        fault = f"is needed, not {quoted(token.typed)}" if token.word else "is missing at the end"
        self._refuse(f"{wanted} {fault}{advice}")

    def _refuse(self, fault: str, token: _Token | None = None) -> NoReturn:
        place = (token or self._next).place
        error = QuestionError(f"{self._name}, at character {place + 1}: {fault}")
        error.place = place
        raise error


def suggestions(quantities: Mapping[str, Quantity], typed: str) -> tuple[int, list[str]]:
    """How long the word is that the text ends in, and the words that it may become."""
    tokens = list(_tokens(typed))[:-1]
    begun = tokens.pop().word if tokens and typed[-1].isalpha() else ""
    last = tokens[-1] if tokens else _Token("(", "", 0)
    words: list[str] = []
    if last.word in ("and", "or", "not", "given", *_CLOSING):
        words = [*quantities, *["not"] * bool(begun)]
    elif last.word in _SIGNS:
        words = [*quantities] if begun else []
    elif begun:
        words = ["and", "or", "given"]
    return len(begun), [
        word
        for word in words
        if any(s.startswith(begun) for s in (word, *quantities.get(word, Quantity("")).spellings))
    ]
