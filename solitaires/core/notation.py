"""Reading lists of cards as people type and save them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from solitaires.core.cards import DECK_LIMIT, Card, Deck, Pack
from solitaires.core.errors import InputError
from solitaires.core.text import counted, listed, quoted

# U+FE0E and U+FE0F follow suit signs that were typed as emoji.
_WORD = re.compile(r"""[^\s,;|"'“”‘’\[\]\ufe0e\ufe0f\ufeff\u200b]+""")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|$)")
_TEXT_LIMIT = 100 * DECK_LIMIT


def words(text: str) -> list[str]:
    """The text cut at every separator that may stand between cards."""
    return _WORD.findall(text)


def card_of(word: str, pack: Pack) -> Card | None:
    return pack.spellings.get(word) or pack.spellings.get(
        unicodedata.normalize("NFKC", word).upper()
    )


def read_cards(text: str, pack: Pack, source: str = "") -> Deck:
    """Distinct cards of the pack. `source` names the file or flag, for messages."""
    cards, place = _scan(text, pack, source, skip_title=False)
    if doubled := _doubled(cards):
        raise InputError(place + doubled)
    return cards


def read_deck(text: str, pack: Pack, source: str = "") -> Deck:
    """The whole pack in some order, perhaps under a title."""
    cards, place = _scan(text, pack, source, skip_title=True)
    if fault := deck_fault(cards, pack.cards):
        raise InputError(place + fault)
    return cards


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


def _scan(text: str, pack: Pack, source: str, skip_title: bool) -> tuple[Deck, str]:
    """The cards, and a message's opening that names the line of the first repeat."""
    if len(text) > _TEXT_LIMIT:
        raise InputError(f"{_place(source, 0)}too long for a deck of at most {DECK_LIMIT:,} cards")
    lines = _LINE.findall(text.rstrip())
    numbered = len(lines) > 2 or (bool(source) and not source.startswith("-"))
    cards: list[Card] = []
    seen: set[Card] = set()
    repeat_line = 0
    for number, line in enumerate(lines, 1):
        found = [(word, card_of(word, pack)) for word in words(line)]
        unread = [word for word, card in found if card is None]
        is_last = number >= len(lines) - 1
        if skip_title and not cards and not is_last and 2 * len(unread) >= len(found):
            continue
        if unread:
            example = f"{pack.cards[0]} or {pack.cards[-1]}"
            raise InputError(
                f"{_place(source, number * numbered)}{quoted(unread[0])} is not a card "
                f"of this deck; cards look like {example}"
            )
        for card in filter(None, (card for _, card in found)):
            if card in seen:
                repeat_line = repeat_line or number
            seen.add(card)
            cards.append(card)
        if len(cards) > DECK_LIMIT:
            raise InputError(f"{_place(source, 0)}more than the limit of {DECK_LIMIT:,} cards")
    return tuple(cards), _place(source, repeat_line * numbered)


def _place(source: str, line: int) -> str:
    place = f"{source} line {line}".strip() if line else source
    return f"{place}: " if place else ""
