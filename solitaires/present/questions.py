"""The answer to a question: as a page, and in the panel while it is pinned."""

from collections.abc import Iterator

from gmpy2 import mpq, mpz

from solitaires.core.errors import InputError
from solitaires.core.exact import AnyExactGame
from solitaires.core.numbers import one_in, percent, scientific
from solitaires.core.report import Bars, Block, Cell, Column, Prose, Report, Rows, Series
from solitaires.counting.questions import Answer, Event, Question

_LONGEST_LABEL = 22  # characters of an event, in a table
_LONGEST_COUNT, _LONGEST_FRACTION = 15, 200  # digits


def chance_of(question: Question, answer: Answer) -> mpq:
    """Or `InputError`, if there is none."""
    if answer.chance is None:
        raise InputError(f"the condition is impossible here: no deal has {question.given}")
    return answer.chance


def answer_report(game: AnyExactGame, view: object, question: Question, answer: Answer) -> Report:
    chance, given = chance_of(question, answer), answer.both + answer.given_only
    total = mpz(sum(answer))
    among = f"Of the equally likely {game.ways}, " + (
        f"{_count(given)} meet the condition, and {_count(answer.both)} of those"
        if question.given
        else f"{_count(answer.both)} out of {_count(total)}"
    )
    headline = f"The chance of {question}: {_chance_words(chance)} (exact)"
    shares, *counts = _tables(question, answer, total, f"{headline}.")
    blocks: list[Block] = [Prose(headline, "strong"), shares]
    blocks.append(Prose(f"{among} have the event. {_fraction(chance)}"))
    if question.given and (event := answer.both + answer.event_only):
        turned = Question(question.given, question.event)
        words = _chance_words(mpq(answer.both, event))
        blocks.append(Prose(f"The other way round, the chance of {turned}: {words}."))
    if question.given:
        blocks += [*counts, _bars(question, answer, f"{headline}.")]
    meanings = (f"{name}: {game.quantities[name].meaning}." for name in question.cuts)
    return Report(
        game.position_title(len(game.seen(view))), [*blocks, Prose(" ".join(meanings), "dim")]
    )


def _chance_words(chance: mpq) -> str:
    return f"{percent(chance, 4)}, {one_in(chance)}"


def _count(count: mpz) -> str:
    return f"{int(count):,}" if count < 10**_LONGEST_COUNT else f"about {scientific(count)}"


def _fraction(chance: mpq) -> str:
    if (digits := len(str(chance.denominator))) > _LONGEST_FRACTION:
        return f"The fraction has {digits:,} digits below the line; odds --json prints it."
    return f"The fraction is {chance.numerator} / {chance.denominator}."


def _tables(question: Question, answer: Answer, total: mpz, caption: str) -> Iterator[Rows]:
    """The event against the condition: first as shares of all the ways, and then as counts."""
    yes, no = [answer.both, answer.event_only], [answer.given_only, answer.neither]
    rows = [[*row, sum(row)] for row in (yes, no, [a + b for a, b in zip(yes, no, strict=True)])]
    labels = (_label(question.event, "the event"), "otherwise", "in all")
    if not question.given:
        columns = [Column(""), Column("Share", "percent", 4), Column("Count", "count")]
        cells = zip(labels, (row[-1] for row in rows), strict=True)
        body = [(name, mpq(n, total), _cell(n)) for name, n in cells]
        yield Rows(columns, body, frozenset({0}), title="The ways", caption=caption)
        return
    titles = (_label(question.given, "the condition"), "otherwise", "in all")
    yield Rows(
        [Column("Share"), *(Column(title, "percent", 4) for title in titles)],
        [(name, *(mpq(n, total) for n in row)) for name, row in zip(labels, rows, strict=True)],
        title="As shares",
        caption=f"The share of all the ways that falls in each case. {caption}",
    )
    yield Rows(
        [Column("Count"), *(Column(title, "count") for title in titles)],
        [(name, *map(_cell, row)) for name, row in zip(labels, rows, strict=True)],
        title="As counts",
        caption=f"The number of equally likely ways in each case. {caption}",
    )


def _bars(question: Question, answer: Answer, caption: str) -> Bars:
    """What the condition does to the chance."""
    cases = {
        f"given {_label(question.given, 'the condition')}": (answer.both, answer.given_only),
        "otherwise": (answer.event_only, answer.neither),
        "in all": (answer.both + answer.event_only, answer.given_only + answer.neither),
    }
    chances = {name: mpq(yes, yes + no) for name, (yes, no) in cases.items() if yes + no}
    title = f"The chance of {_label(question.event, 'the event')}"
    series = Series("chance", list(chances.values()))
    return Bars(list(chances), [series], "percent", title, caption)


def _cell(count: mpz) -> Cell:
    return int(count) if count < 10**_LONGEST_COUNT else f"≈{scientific(count)}"


def _label(event: Event | None, instead: str) -> str:
    return str(event) if len(str(event)) <= _LONGEST_LABEL else instead


def question_guide(game: AnyExactGame) -> list[Block]:
    """What can be asked."""
    rows = [(name, quantity.meaning) for name, quantity in game.quantities.items()]
    return [
        Prose(
            "Compare a quantity with a number, using =, !=, <, <=, > or >=. Join comparisons with "
            "and, or, not and brackets. Put a condition after the word given. For example:"
        ),
        Rows([Column("")], [(example,) for example in game.examples]),
        Rows([Column("Quantity"), Column("Meaning")], rows),
    ]


def pinned_words(answer: Answer, before: Answer | None) -> tuple[str, str]:
    """A pinned question's chance, and what stands beside it: ('▲ 12.50%', '1 in 8')."""
    if (chance := answer.chance) is None:
        return "", "the condition is impossible"
    was = before.chance if before else None
    sign = "" if was is None or was == chance else "▲ " if chance > was else "▼ "
    return sign + percent(chance), one_in(chance)
