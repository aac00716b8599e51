"""Short lists as people type them, and what to say of a list of cards that is wrong."""

import re
from collections import Counter
from collections.abc import Sequence

from solitaires.core.cards import DECK_LIMIT, Card, Deck, Pack
from solitaires.core.source import Source
from solitaires.core.spelling import card_of, words_of
from solitaires.core.text import counted, listed, quoted

__all__ = [
    "TEXT_LIMIT",
    "card_of",
    "deck_fault",
    "lost_suits",
    "read_cards",
    "stranger_fault",
    "words",
]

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
    strangers = [word for word, card in found if card is None]
    if not pack.has_suits:
        strangers += _NEGATIVE.findall(text)
    if strangers or (text.strip(" \t\r\n,;[]()\"'") and not found):
        origin.refuse(0, stranger_fault([*strangers, text][0], text, pack))
    cards = tuple(card for _, card in found if card)
    if not repeats and (doubled := _doubled(cards)):
        origin.refuse(0, doubled)
    return cards


def stranger_fault(word: str, text: str, pack: Pack) -> str:
    """What to say of a word in the text that should have been a card."""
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
    faults = [_doubled(cards)]
    if strangers := [quoted(card) for card in cards if card not in wanted]:
        faults.append(f"{listed(strangers)} {'is' if len(strangers) == 1 else 'are'} not in play")
    if missing := [card for card in expected if card not in present]:
        faults.append(f"{listed(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    fault = ", and ".join(filter(None, faults))
    if fault and len(cards) != len(expected):
        fault += f" ({counted(len(cards), 'card')}, not {len(expected):,})"
    return fault


def _doubled(cards: Sequence[Card]) -> str:
    return listed(
        [
            f"{card} appears {'twice' if count == 2 else f'{count} times'}"
            for card, count in Counter(cards).items()
            if count > 1
        ]
    )
