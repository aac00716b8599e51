"""The one reader of cards: which words of a text are cards, however they are spelt.

Below that come short lists as people type them, and the messages for a list that is wrong.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from solitaires.core.cards import DECK_LIMIT, Card, Deck, Pack
from solitaires.core.text import Source, counted, listed, quoted

Word = tuple[str, Card | None]

ENGLISH = frozenset({"as", "As", "ah", "Ah", "ad", "Ad"})  # words that spell an ace too
_NOT_RUN_TOGETHER = ("ASKS", "ASAS")  # words, although they also spell two cards
_RANK_AND_SUIT = re.compile(r"(?:\d+|\D)\D")
# What follows a suit sign that was typed as an emoji.
_SELECTORS = dict.fromkeys([0xFE0E, 0xFE0F])


class _Vocabulary(NamedTuple):
    word: re.Pattern[str]
    before_sign: re.Pattern[str]  # the space in 'Q ♠'
    ranks: dict[str, str]  # in upper case, each with its code
    suits: dict[str, str]
    may_run_together: bool


@lru_cache(maxsize=16)
def _vocabulary(pack: Pack) -> _Vocabulary:
    ranks = {
        text.upper(): rank.code
        for rank in pack.ranks
        for text in (rank.code, rank.sign, rank.name, *rank.spellings)
    }
    suits = {
        text.upper(): suit.code
        for suit in pack.suits
        for text in (suit.code, suit.sign, suit.name, suit.name[:-1], *suit.spellings)
        if text and not suit.code.isdigit()
    }
    signs = re.escape("".join({c for text in (*ranks, *suits) for c in text if c != " "}))
    suit_signs = "".join(text for text in suits if len(text) == 1 and not text.isascii())
    return _Vocabulary(
        re.compile(rf"(?:[^\W_]|[{signs}])+|\?+"),
        re.compile(rf"\b(\w\d?) ([{suit_signs}])(?!\w)" if suit_signs else "(?!)()()"),
        ranks,
        suits,
        all(len(suit.code) == 1 and suit.code.isalpha() for suit in pack.suits),
    )


def words_of(text: str, pack: Pack) -> list[Word]:
    """Each word, with the card that it names. Any punctuation separates words."""
    return plain_words(respell([text], pack)[0], pack)


def card_of(word: str, pack: Pack) -> Card | None:
    """The card, if the text names one and nothing else."""
    if card := pack.spellings.get(word):
        return card
    found = words_of(word, pack)
    return found[0][1] if len(found) == 1 else None


def plain_words(text: str, pack: Pack) -> list[Word]:
    """As `words_of`, but without the loose spellings of `respell`. 'jdqh' is two cards."""
    names, spellings = _vocabulary(pack), pack.spellings
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_SELECTORS)
        text = names.before_sign.sub(r"\1\2", text)
    found: list[Word] = []
    for word in names.word.findall(text):
        upper = word.upper()
        if card := spellings.get(upper):
            found.append((word, card))
        elif len(word) > 3 and names.may_run_together and (parts := _split_cards(upper, pack)):
            found += parts
        else:
            found.append((word, None))
    return found


def _split_cards(word: str, pack: Pack) -> list[Word]:
    parts = _RANK_AND_SUIT.findall(word)
    if "".join(parts) != word or word in _NOT_RUN_TOGETHER:
        return []
    found = [(part, pack.spellings.get(part)) for part in parts]
    return found if all(card for _, card in found) else []


def respell(cells: Sequence[str], pack: Pack) -> Sequence[str]:
    """A row's cells, with codes for its loose spellings: 'Q S', 'queen of spades' and '♠Q'.

    They count only where most cards are spelt so, since '5 s' beside a layout is a time.
    A rank and a suit in cells of their own become a card and an empty cell.
    """
    rows = [_respell_cell(cell, pack) for cell in cells]
    plain = sum(row.plain for row in rows)
    loose = sum(row.loose for row in rows)
    texts = [row.text for row in rows]
    names = _vocabulary(pack)
    for i in range(len(texts) - 1):
        if texts[i + 1] and (card := _join_card(texts[i], texts[i + 1], names, pack)):
            texts[i : i + 2] = card, ""
            loose += 1
    return texts if loose > plain else cells


class _RespeltCell(NamedTuple):
    text: str
    plain: int  # how many cards were spelt plainly
    loose: int  # and how many loosely


@lru_cache(maxsize=1024)
def _respell_cell(cell: str, pack: Pack) -> _RespeltCell:
    found, names = plain_words(cell, pack), _vocabulary(pack)
    plain = sum(card is not None for _, card in found)
    if plain == len(found) or not names.suits:
        return _RespeltCell(cell if found else "", plain, 0)
    texts: list[str] = []
    loose = 0
    for word, _ in found:
        start = len(texts) - (2 if texts and texts[-1].lower() in ("of", "de") else 1)
        if start >= 0 and (card := _join_card(texts[start], word, names, pack)):
            texts[start:] = [card]
        elif not word[0].isascii() and (card := _join_card(word[1:], word[0], names, pack)):
            texts.append(card)
        else:
            texts.append(word)
            continue
        loose += 1
    return _RespeltCell(" ".join(texts), plain, loose)


def _join_card(rank: str, suit: str, names: _Vocabulary, pack: Pack) -> Card | None:
    codes = names.ranks.get(rank.upper()), names.suits.get(suit.upper())
    return card if all(codes) and (card := f"{codes[0]}{codes[1]}") in pack.faces else None


TEXT_LIMIT = 100 * DECK_LIMIT  # characters

_WORD = re.compile(r"""[^\s,;|"'`“”‘’\[\]\ufeff\u200b]+""")
_LOST_SUIT = re.compile(r"(?<!\w)(?:10|[1-9ATJQK]) ?[?\ufffd]", re.IGNORECASE)
_NEGATIVE = re.compile(r"(?<![^\s,;(\[])[-−]\d+")


def words(text: str) -> list[str]:
    """A list of moves, names or numbers. Unlike a card, any of these may hold a dash."""
    return _WORD.findall(text)


def read_cards(text: str, pack: Pack, source: str = "", repeats: bool = False) -> Deck:
    """A few cards and nothing else. `source` names the flag or file, for messages."""
    origin = Source(source)
    if len(text) > TEXT_LIMIT:
        origin.refuse(0, f"too long for a deck of at most {DECK_LIMIT:,} cards")
    found = words_of(text, pack)
    unknown = [word for word, card in found if card is None]
    if not pack.has_suits:
        unknown += _NEGATIVE.findall(text)
    if unknown or (text.strip(" \t\r\n,;[]()\"'") and not found):
        origin.refuse(0, unknown_card_fault([*unknown, text][0], text, pack))
    cards = tuple(card for _, card in found if card)
    if not repeats and (doubled := _doubles_fault(cards)):
        origin.refuse(0, doubled)
    return cards


def unknown_card_fault(word: str, text: str, pack: Pack) -> str:
    """The message for a word in the text that should have been a card."""
    if pack.has_suits and (lost := lost_suits(text)):
        return lost
    example = f"{pack.cards[0]} or {pack.cards[-1]}"
    return f"{quoted(word)} is not a card of this deck; cards look like {example}"


def lost_suits(text: str) -> str:
    """The fault of a text that was saved in an encoding without suit signs; else empty."""
    lost = _LOST_SUIT.findall(text)
    is_only_card = len(lost) == 1 and len(text.strip(' ,;\t"0123456789')) <= 4
    if len(lost) < 2 and not is_only_card:
        return ""
    return (
        f"the suits were lost in saving, as in {quoted(lost[0])}; "
        "save the original as a workbook or as CSV UTF-8"
    )


def deck_fault(cards: Sequence[Card], expected: Sequence[Card]) -> str:
    """Why `cards` is not an ordering of `expected`; empty if it is one."""
    present, wanted = set(cards), set(expected)
    if not cards and expected:
        return f"no cards, where {len(expected):,} are needed"
    faults = [_doubles_fault(cards)]
    if unknown := [quoted(card) for card in cards if card not in wanted]:
        faults.append(f"{listed(unknown)} {'is' if len(unknown) == 1 else 'are'} not in play")
    if missing := [card for card in expected if card not in present]:
        faults.append(f"{listed(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    fault = ", and ".join(filter(None, faults))
    if fault and len(cards) != len(expected):
        fault += f" ({counted(len(cards), 'card')}, not {len(expected):,})"
    return fault


def _doubles_fault(cards: Sequence[Card]) -> str:
    doubles = ((card, count) for card, count in Counter(cards).items() if count > 1)
    return listed([f"{card} appears {'twice' if n == 2 else f'{n} times'}" for card, n in doubles])
