"""Other programs' formats: pysol_cards' board, Solvitaire's JSON and Klondike-Solver's digits."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from solitaires.core.cards import FRENCH, Deck
from solitaires.core.notation import Word, card_of, deck_fault, unknown_card_fault, words_of
from solitaires.core.rows import Line, is_remark
from solitaires.core.text import Source, listed, quoted
from solitaires.games.klondike.formats.layout import Layout, Written, check_repeats
from solitaires.games.klondike.formats.shapes import check_marks, face_down_in
from solitaires.games.klondike.table import COLUMNS, STOCK_CARDS, UNSEEN, State

FORMATS = ("line", "pysol", "solvitaire")

# How a deal's first line begins.
TALON = re.compile(r"""[\s"']*talon\s*:""", re.IGNORECASE)
JSON_OPENING = re.compile(r"""\s*(?:\[\s*)?\{\s*(?:["'}]|$)""")
DIGITS = re.compile(r"(?!\s*#\s*\D)[^{]{0,80}?(?<!\d)([0-9]{100,})\W*$")

PASSES_USED = "passes used"  # how often the waste has been turned over
MARK = re.compile(r"\?\?|(?<![\w?])\?(?![\w?])")  # for a card that has not been seen

_JSON_LIMIT = 100_000  # characters
_STRING = re.compile(r'"((?:[^"\\]|\\.)*)"')
_JSON_KEYS = ("tableau piles", "stock", "waste", "foundations", PASSES_USED)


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


def digits_deck(digits: str, line: int, source: Source) -> Deck:
    """Three digits a card, or three question marks, with the table row by row."""
    if len(digits) != 3 * len(FRENCH.cards):
        source.refuse(line, f"{len(digits):,} digits, where a deal has 156")
    cards = []
    for start in range(0, len(digits), 3):
        if (code := digits[start : start + 3]) == "???":
            cards.append(UNSEEN)
            continue
        rank, suit = divmod(int(code), 10) if code.isdigit() else (0, 0)
        if not (1 <= rank <= len(FRENCH.ranks) and 1 <= suit <= len(FRENCH.suits)):
            source.refuse(line, f"{code}, at digit {start + 1}, is no card")
        cards.append(FRENCH.ranks[rank - 1].code + FRENCH.suits[suit - 1].code)
    if UNSEEN in cards:
        check_repeats((Written(card, line) for card in cards), source)
    elif fault := deck_fault(cards, FRENCH.cards):
        source.refuse(line, fault)
    rest = iter(cards)
    rows = [list(islice(rest, COLUMNS - row)) for row in range(COLUMNS)]
    return (*(rows[i][n - i] for n in range(COLUMNS) for i in range(n + 1)), *rest)


def marked_words(text: str) -> list[Word]:
    """Like `words_of`, with `UNSEEN` as the card of each mark."""
    found = words_of(MARK.sub(f" {UNSEEN} ", text), FRENCH)
    return [(word, UNSEEN if word == UNSEEN else card) for word, card in found]


def board_layout(opening: Line, below: Iterator[Line], source: Source) -> Layout:
    """Takes the seven lines of the columns from `below`."""

    def pile(line: int, text: str) -> list[Written]:
        found, hidden = marked_words(text), [*face_down_in(text), UNSEEN]
        if strangers := [word for word, card in found if card is None]:
            source.refuse(line, unknown_card_fault(strangers[0], text, FRENCH))
        return [Written(card, line, card in hidden) for _, card in found if card]

    line, text = opening
    stock = pile(line, TALON.sub("", text, count=1))
    piles = ((row, pile(*row)) for row in below if not is_remark(row[1]))
    found = list(islice(((row, cards) for row, cards in piles if cards), COLUMNS))
    columns = [cards for _, cards in found]
    layout = Layout(source, line, "face down is written <9C>", columns, stock)
    if any(written.face_down for column in columns for written in column):
        return layout
    check_marks([row for row, _ in found], [[w.card for w in cards] for cards in columns], source)
    return _as_dealt(layout)


def solvitaire_layout(opening: Line, below: Iterator[Line], source: Source) -> Layout:
    """Takes the lines up to the closing brace from `below`."""
    start, text = opening
    lines = _object_lines(chain([(start, text[text.index("{") :])], below), start, source)
    data = _json_object("\n".join(text for _, text in lines), start, source)
    # The parser keeps no places, so each spelling is matched with the lines it stands on.
    places: dict[str, list[int]] = {}
    for number, line in lines:
        for word in _STRING.findall(line):
            places.setdefault(word, []).append(number)

    def line_of(word: str) -> int:
        return places[word].pop(0) if places.get(word) else start

    def pile(key: str, cards: Any) -> list[Written]:
        if not isinstance(cards, list) or not all(isinstance(word, str) for word in cards):
            source.refuse(line_of(key), f'"{key}" must hold lists of cards such as "10D"')
        placed = [(word.strip(), line_of(word)) for word in cards]
        return [_written(word, line, source) for word, line in placed]

    if strange := [key for key in data if key not in (*_JSON_KEYS, "foundation")]:
        fault = f"unknown key {quoted(strange[0])}; the keys are {listed(list(_JSON_KEYS))}"
        source.refuse(line_of(strange[0]), fault)
    if not isinstance(data.get("tableau piles"), list):
        source.refuse(start, '"tableau piles" must be a list of seven columns')
    foundation = data.get("foundations")
    if isinstance(foundation, list) and all(isinstance(suit, list) for suit in foundation):
        data["foundations"] = list(chain(*foundation))
    columns = [pile("tableau piles", column) for column in data["tableau piles"]]
    stock, waste, foundations = (pile(key, data.get(key, [])) for key in _JSON_KEYS[1:4])
    marking = "a lower-case suit means face down"
    used = data.get(PASSES_USED)
    if used is not None and not re.fullmatch(r"[0-9]{1,6}(\.0)?", str(used).strip()):
        fault = "is how often the waste has been turned over: a whole number from 0"
        source.refuse(line_of(PASSES_USED), f'"{PASSES_USED}" {fault}, not {quoted(str(used))}')
    redeals = None if used is None else int(float(used))
    layout = Layout(source, start, marking, columns, stock[::-1], waste, foundations, redeals)
    marks = {written.face_down for column in columns for written in column}
    return _as_dealt(layout) if len(marks) == 1 else layout


def _written(word: str, line: int, source: Source) -> Written:
    if MARK.fullmatch(word):
        return Written(UNSEEN, line, face_down=True)
    card = card_of(word, FRENCH) or source.refuse(line, unknown_card_fault(word, word, FRENCH))
    return Written(card, line, word[-1:].islower())


def _object_lines(lines: Iterator[Line], start: int, source: Source) -> list[Line]:
    taken: list[Line] = []
    size = depth = 0
    for number, text in lines:
        size += len(text) + 1
        if size > _JSON_LIMIT:
            source.refuse(start, "far too long for a deal of 52 cards")
        depth += text.count("{") - text.count("}")
        if depth <= 0:
            return [*taken, (number, text.rstrip(" \t,]"))]  # it may stand in a list of deals
        taken.append((number, text))
    return taken


def _json_object(text: str, start: int, source: Source) -> dict[str, Any]:
    try:
        data: dict[str, Any] = json.loads(text.rstrip())
    except json.JSONDecodeError as error:
        source.refuse(start + error.lineno - 1, f"not valid JSON ({error.msg})")
    except (RecursionError, ValueError):
        source.refuse(start, "not valid JSON for a deal")
    return data


def _as_dealt(layout: Layout) -> Layout:
    """A fresh deal's shape says by itself which cards are face down."""
    sizes = [len(pile) for pile in (*layout.columns, layout.stock)]
    if sizes != [*range(1, COLUMNS + 1), STOCK_CARDS]:
        return layout
    layout.source.chose(0, "without marks, all but the last card of a column lie face down")
    columns = [
        [written._replace(face_down=depth < index) for depth, written in enumerate(column)]
        for index, column in enumerate(layout.columns)
    ]
    return replace(layout, columns=columns)
