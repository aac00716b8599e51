"""Deals as text: our own line, PySolFC's board text and Solvitaire's JSON."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from solitaires.core.cards import FRENCH, Card, Deck
from solitaires.core.errors import InputError
from solitaires.core.notation import card_of, read_deck, words
from solitaires.core.text import listed, quoted
from solitaires.games.klondike.exchange.layout import Layout, Written, refuse
from solitaires.games.klondike.table import COLUMNS, STOCK_CARDS, State

FORMATS = ("line", "pysol", "solvitaire")
ENTRY_LIMIT = 100_000  # characters

_TALON = re.compile(r"""^[ \t"']*talon[ \t]*:""", re.IGNORECASE | re.MULTILINE)
_BRACE = re.compile(r"^[ \t]*\{", re.MULTILINE)
_STRING = re.compile(r'"((?:[^"\\]|\\.)*)"')
_JSON_KEYS = ("tableau piles", "stock", "waste", "foundations")
_COURT_NUMBERS = {"11": "J", "12": "Q", "13": "K"}


class Entry(NamedTuple):
    """The text of one deal, not yet read."""

    format: str
    text: str
    source: str
    line: int = 0  # where it starts; 0 if it is the whole text


def read_deal(text: str, source: str = "") -> Deck:
    """The deck of the one fresh deal in the text, in any of the formats."""
    first, *others = islice(entries(text, source), 2)
    state = read_state(first, draw=3)
    if others:
        refuse(source, others[0].line, "a second deal, where one is needed; `solve` takes many")
    deck = (*(card for down, up in state.columns for card in down + up), *state.stock)
    if len(deck) < len(FRENCH.cards) or State.dealt(deck, 3).columns != state.columns:
        refuse(source, first.line, "a game in progress, where a deal is needed; `solve` takes it")
    return deck


def entries(text: str, source: str = "") -> Iterator[Entry]:
    """Each deal or position of a text, at least one. A title above the first is skipped."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
    for name, opening in (("solvitaire", _BRACE), ("pysol", _TALON)):
        if starts := [match.start() for match in opening.finditer(text)]:
            line = text.count("\n", 0, starts[0]) + 1
            for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
                yield Entry(name, text[start:end], source, line)
                line += text.count("\n", start, end)
            return
    lines = text.split("\n")
    # One deal may be wrapped over several lines, but only one of those can hold most of it.
    deals = (i for i, line in enumerate(lines) if _card_count(line) > len(FRENCH.cards) // 2)
    first_two = list(islice(deals, 2))
    if len(first_two) < 2:
        yield Entry("line", text, source)
        return
    first = next(i for i, line in enumerate(lines) if _card_count(line) > 2)
    for number, row in enumerate(lines[first:], first + 1):
        if words(row[:ENTRY_LIMIT]) and not row.lstrip().startswith("#"):
            yield Entry("line", row, source, number)


def read_state(entry: Entry, draw: int) -> State:
    """The position, or `InputError` with the card and line at fault."""
    if len(entry.text) > ENTRY_LIMIT:
        refuse(entry.source, entry.line or 1, "far too long for a deal of 52 cards")
    if entry.format == "line":
        return State.dealt(_line_deck(entry), draw)
    return (_pysol_layout if entry.format == "pysol" else _solvitaire_layout)(entry).state(draw)


def write_deal(deck: Deck, format: str) -> str:
    """The deal in one of `FORMATS`, without a final line end."""
    state = State.dealt(deck, 3)
    if format == "pysol":
        rows = (" ".join([*(f"<{card}>" for card in down), *up]) for down, up in state.columns)
        return "\n".join(["Talon: " + " ".join(state.stock), *rows])
    if format == "solvitaire":
        piles = ",\n  ".join(_json_pile(down, up) for down, up in state.columns)
        return f'{{"tableau piles": [\n  {piles}],\n "stock": {_json_pile((), state.stock[::-1])}}}'
    return " ".join(deck)


def _json_pile(down: Deck, up: Deck) -> str:
    cards = [*(card[0] + card[1].lower() for card in down), *up]
    return json.dumps([card.replace("T", "10") for card in cards], separators=(",", ":"))


def _card_count(line: str) -> int:
    return sum(card_of(word, FRENCH) is not None for word in words(line[:ENTRY_LIMIT]))


def _line_deck(entry: Entry) -> Deck:
    if not entry.line:
        return read_deck(entry.text, FRENCH, entry.source)
    try:
        return read_deck(entry.text, FRENCH)
    except InputError as error:
        refuse(entry.source, entry.line, str(error))


def _card(word: str, source: str, line: int) -> Card:
    card = card_of(_COURT_NUMBERS.get(word[:2], word[:2]) + word[2:], FRENCH)
    return card or refuse(source, line, f"{quoted(word)} is not a card; cards look like AC or 10D")


def _pysol_layout(entry: Entry) -> Layout:
    rows = [
        [
            Written(_card(word.strip("<>"), entry.source, number), number, word[0] == "<")
            for word in words(line)
        ]
        for number, line in enumerate(_TALON.sub("", entry.text).split("\n"), entry.line)
    ]
    stock, columns = rows[0], [row for row in rows[1:] if row]
    layout = Layout(entry.source, entry.line, "face down is written <9C>", columns, stock)
    unmarked = not any(written.face_down for column in columns for written in column)
    return _as_dealt(layout) if unmarked else layout


def _solvitaire_layout(entry: Entry) -> Layout:
    data = _json_object(entry)
    # The parser keeps no places, so each spelling is matched with the lines it stands on.
    lines: dict[str, list[int]] = {}
    for number, line in enumerate(entry.text.split("\n"), entry.line):
        for word in _STRING.findall(line):
            lines.setdefault(word, []).append(number)

    def line_of(word: str) -> int:
        return lines[word].pop(0) if lines.get(word) else entry.line

    def pile(key: str, cards: Any) -> list[Written]:
        if not isinstance(cards, list) or not all(isinstance(word, str) for word in cards):
            refuse(entry.source, line_of(key), f'"{key}" must hold lists of cards such as "10D"')
        placed = [(word.strip(), line_of(word)) for word in cards]
        return [Written(_card(w, entry.source, n), n, w[-1:].islower()) for w, n in placed]

    if strange := [key for key in data if key not in (*_JSON_KEYS, "foundation")]:
        fault = f"unknown key {quoted(strange[0])}; the keys are {listed(list(_JSON_KEYS))}"
        refuse(entry.source, line_of(strange[0]), fault)
    if not isinstance(data.get("tableau piles"), list):
        refuse(entry.source, entry.line, '"tableau piles" must be a list of seven columns')
    columns = [pile("tableau piles", column) for column in data["tableau piles"]]
    stock, waste, foundations = (pile(key, data.get(key, [])) for key in _JSON_KEYS[1:])
    marking = "a lower-case suit means face down"
    layout = Layout(entry.source, entry.line, marking, columns, stock[::-1], waste, foundations)
    # All in upper case would be another game in Solvitaire, with every card face up.
    all_lower = all(written.face_down for column in columns for written in column)
    return _as_dealt(layout) if all_lower else layout


def _json_object(entry: Entry) -> dict[str, Any]:
    try:
        data: dict[str, Any] = json.loads(entry.text)
    except json.JSONDecodeError as error:
        refuse(entry.source, entry.line + error.lineno - 1, f"not valid JSON ({error.msg})")
    except (RecursionError, ValueError):
        refuse(entry.source, entry.line, "not a Solvitaire deal")
    return data


def _as_dealt(layout: Layout) -> Layout:
    """A fresh deal's shape says by itself which cards are face down."""
    sizes = [len(pile) for pile in (*layout.columns, layout.stock)]
    if sizes != [*range(1, COLUMNS + 1), STOCK_CARDS]:
        return layout
    columns = [
        [written._replace(face_down=depth < index) for depth, written in enumerate(column)]
        for index, column in enumerate(layout.columns)
    ]
    return replace(layout, columns=columns)
