"""What any file of cards has besides cards: remarks, titles, delimiters and columns."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from solitaires.core.cards import Deck, Pack
from solitaires.core.errors import InputError
from solitaires.core.spelling import ENGLISH, Word, plain_words, respelt
from solitaires.core.text import listed, quoted

TITLE = "taken for a title or header"
MOST_TITLES = 100

# '#12' numbers a row, and '#N/A' or '####' is a spreadsheet's cell.
_REMARK = re.compile(r"\s*#(?!\s*\d+\b|###|[A-Z/0]+[!?]|N/A)")
_RULE = re.compile(r"[\s|:+]*(?:```\w*\s*|[-=_]{3}[-=_\s|:+]*)")
_REAL_WORD = re.compile(r"[^\W\d_]{3}|[\u2e80-\ud7ff]{2}")
_CARD_LIKE = re.compile(r"(?:1[0-3]|[1-9ATJQK])\D{0,2}|\D(?:1[0-3]|[1-9ATJQK])", re.IGNORECASE)
_PROSE = re.compile(r"[A-Z]?[a-z]{2,}|to|at")
_LINKS = frozenset({"and", "by", "in", "is", "of", "on", "or", "the"})
_DIGITS = re.compile(r"\d{40}|\dE\+?\d{3}", re.IGNORECASE)  # also as a spreadsheet rounds them
_PICTURE = re.compile("[\U0001f0a1-\U0001f0de]")  # Unicode's playing cards
_RANK = re.compile(r"1[0-3]|[1-9A-Z]", re.IGNORECASE)
_SHORTEST_ROW = 7  # cards
_RANGE = re.compile(r"\s*[-–:]\s*")


def is_remark(text: str) -> bool:
    """Whether a line is meant to hold no cards."""
    return not text.strip() or bool(_REMARK.match(text) or _RULE.fullmatch(text))


def has_real_word(text: str) -> bool:
    return bool(_REAL_WORD.search(text))


def row_words(cells: Sequence[str], pack: Pack) -> list[Word]:
    return [word for cell in respelt(cells, pack) for word in plain_words(cell, pack)]


def may_be_title(cells: Sequence[str], pack: Pack) -> bool:
    """Not if it holds cards, even in a spelling that cannot be read. '3D Solitaire' may."""
    text, found = " ".join(cells), row_words(cells, pack)
    sure = [word for word, card in found if card and word not in ENGLISH]
    if _letters_columns(cells):
        return True
    if _DIGITS.search(text) or (found and all(card for _, card in found) and "#" not in text):
        return False
    if not pack.has_suits:
        return len(sure) < _SHORTEST_ROW
    if len(sure) > 1 or (sure and not has_real_word(text)):
        return False
    return not looks_like_cards(text, pack)


def _letters_columns(cells: Sequence[str]) -> bool:
    letters = "".join(cells).upper()
    return len(letters) >= _SHORTEST_ROW and ascii_uppercase.startswith(letters)


def looks_like_cards(text: str, pack: Pack) -> bool:
    """Whether the text seems to hold seven cards in some spelling, known or not."""
    words = [word for word, _ in plain_words(text, pack) if word[0] != "?"]
    return (
        len(_PICTURE.findall(text)) >= _SHORTEST_ROW
        or _has_short_run(words)
        or _has_named_suits(words)
    )


def _has_named_suits(words: list[str]) -> bool:
    """Seven ranks in a row, each beside one of up to four words: 'Pik 4 Herz K …'."""
    for start in range(len(words) - 2 * _SHORTEST_ROW + 1):
        run = words[start : start + 2 * _SHORTEST_ROW]
        for ranks, suits in ((run[::2], run[1::2]), (run[1::2], run[::2])):
            is_paired = all(map(_RANK.fullmatch, ranks)) and all(map(str.isalpha, suits))
            if is_paired and 1 < len(set(suits)) <= 4 and not _counts(words):
                return True
    return False


def _has_short_run(words: list[str]) -> bool:
    """Seven short words in a row, most with a rank in them, and not 'c1' to 'c7'."""
    run: list[str] = []
    for word in [*words, "the end"]:
        if len(word) <= 3 and word not in _LINKS:
            run.append(word)
            continue
        like = [text for text in run if _CARD_LIKE.fullmatch(text) and not _PROSE.fullmatch(text)]
        if len(run) >= _SHORTEST_ROW and len(like) > _SHORTEST_ROW // 2 and not _counts(run):
            return True
        run = []
    return False


def _counts(run: list[str]) -> bool:
    """Whether the words number columns, with digits or with letters."""
    numbers: dict[str, set[str]] = {}
    for word in run:
        kind = re.sub(r"\d+(?:st|nd|rd|th)?", "#", word)
        numbers.setdefault(kind, set()).add(re.sub(r"\D", "", word))
    return any(found >= set("123456") for found in numbers.values()) or (
        ascii_uppercase[:_SHORTEST_ROW] in "".join(run).upper()
    )


def cards_filling(cell: str, pack: Pack) -> Deck:
    """The cell's cards, if it holds nothing else."""
    found = plain_words(cell, pack)
    cards = tuple(card for _, card in found if card)
    return cards if len(cards) == len(found) else ()


def delimiter_of(lines: Sequence[str], pack: Pack) -> str:
    """The mark that leaves most cards in cells of their own, and then makes most cells."""

    def merit(mark: str) -> tuple[int, int]:
        cells = [cell for line in lines for cell in respelt(line.split(mark), pack)]
        return sum(len(cards_filling(cell, pack)) for cell in cells), len(cells)

    return max([mark for mark in ",;\t|" if any(mark in line for line in lines)] or ",", key=merit)


def named_columns(names: str, header: Sequence[str], width: int) -> list[int]:
    """The columns, from 0, of a text such as 'Cards', 'C', '3' or 'C-I,K'. A title comes first."""
    titles = [title.strip().casefold() for title in header]

    def place(name: str) -> int:
        if titles.count(name.casefold()) > 1:
            raise InputError(f"two columns are called {quoted(name)}; give --column its letter")
        if name and name.casefold() in titles:
            return titles.index(name.casefold())
        for column in range(width):
            if name.upper() in (str(column + 1), _letters(column)):
                return column
        has = column_names(range(width), header)
        raise InputError(f"--column: there is no column {quoted(name)}, only {has}")

    if names.strip().casefold() in titles:
        return [place(names.strip())]
    columns: list[int] = []
    for part in map(str.strip, names.split(",")):
        ends = [part] if part.casefold() in titles else _RANGE.split(part, maxsplit=1)
        first, last = place(ends[0]), place(ends[-1])
        columns += range(first, last + 1) if first <= last else range(first, last - 1, -1)
    return columns


def column_names(columns: Sequence[int], header: Sequence[str]) -> str:
    """By title where there is one, and else as a spreadsheet letters them."""
    titles = dict(enumerate(map(str.strip, header)))
    names = [quoted(titles[i]) if titles.get(i) else _letters(i) for i in columns]
    return f"{'column' if len(names) == 1 else 'columns'} {listed(names, 9)}"


def _letters(column: int) -> str:
    lap, place = divmod(column, len(ascii_uppercase))
    return (_letters(lap - 1) if lap else "") + ascii_uppercase[place]
