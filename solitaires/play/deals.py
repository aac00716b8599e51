"""Naming a deal: by seed, share code, date, place in a series, or the cards themselves."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from urllib.parse import quote, unquote

from solitaires.core.cards import Deck
from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.game import AnyGame
from solitaires.core.notation import words_of
from solitaires.core.options import changes_of, options_of
from solitaires.core.shuffle import FOLDED_SEED_LIMIT, SEED_LIMIT, Dealer, clean_seed, random_seed
from solitaires.core.text import Source, quoted, source_name, typed_path, user_path
from solitaires.games import GAMES, make_game

_CODE_PREFIX = "sol:"
_WORDS_IN_A_PATH = 20
_CARDS_MARK = "="  # percent-encoding keeps it out of a code's seed
# Quotes, backticks and brackets are percent-encoded too, so none is part of a code.
_MARKS = r"""\s"'`“”„‘’‚«»‹›<>()\[\]*\u200b-\u200f\ufeff"""
_QUOTED_CODE = re.compile(rf"[{_MARKS}]+(sol:.*?)(?:[{_MARKS}]+[.,;!]?)?", re.IGNORECASE)
_HOLDS_CODE = re.compile(r"\bsol:[\w-]+[,:]", re.IGNORECASE)
_LONGEST_QUOTED_CODE = 100_000
_DAILY_SEED = re.compile(r"daily-(\d{4}-\d\d-\d\d)(?:-\d+)?")  # a picked deal adds its attempt


@dataclass(frozen=True)
class Deal:
    """A game with its seed or, for a typed deal, its cards."""

    game: AnyGame
    seed: str | None = None
    cards: Deck = ()
    known: bool = False  # the player chose it, and so may have seen it before
    choices: tuple[str, ...] = field(default=(), compare=False)  # how typed cards were read
    next_seed: str = field(default="", compare=False)  # in the series of a typed seed

    def dealer(self) -> Dealer:
        return Dealer.stacked(self.cards) if self.seed is None else Dealer(self.seed)

    @property
    def deck(self) -> Deck:
        return self.dealer().shuffle(self.game.pack.cards)

    @property
    def code(self) -> str:
        """The share code: `sol:klondike,draw=1:x7kq2m`."""
        personal = {option.name for option in options_of(self.game) if option.personal}
        options = [
            name if value is True else f"{name}={quote(str(value), safe='')}"
            for name, value in changes_of(self.game).items()
            if name not in personal
        ]
        if self.seed is None:
            tail = _CARDS_MARK + "+".join(self.cards)
        else:
            tail = quote(self.seed, safe="")
        return f"{_CODE_PREFIX}{','.join([self.game.name, *options])}:{tail}"

    def settled(self) -> Iterator["Deal | Progress"]:
        """Slow if the game picks its deals: ends with the deal that is really played."""
        picker = self.game.picker
        if self.seed is None or picker is None:
            yield self
            return
        for step in picker.seeds(self.seed):
            yield step if isinstance(step, Progress) else replace(self, seed=step)


def fresh_deal(game: AnyGame) -> Deal:
    return Deal(game, random_seed())


def deal_after(last: Deal, game: AnyGame) -> Deal:
    """The next of a typed seed's series, and otherwise a random deal."""
    return _chosen_deal(game, last.next_seed) if last.next_seed else fresh_deal(game)


def _chosen_deal(game: AnyGame, seed: str) -> Deal:
    return Deal(game, seed, known=True, next_seed=seed_after(seed))


def daily_deal(game: AnyGame, day: date | None = None) -> Deal:
    return Deal(game, f"daily-{day or date.today():%Y-%m-%d}")


def day_of(seed: str | None) -> date | None:
    """The day whose deal this seed names, if it is a daily one."""
    found = _DAILY_SEED.fullmatch(seed or "")
    try:
        return date.fromisoformat(found[1]) if found else None
    except ValueError:
        return None


def typed_deal(game: AnyGame, cards: Deck) -> Deal:
    if game.picker:
        raise InputError(f"{game.title} ({game.variant}) picks its own cards; give it a seed")
    return Deal(game, None, cards, known=True)


def read_deal_text(game: AnyGame, text: str, source: Source) -> Deal:
    """The deal of a typed or saved deck."""
    from solitaires.core.decks import read_deck

    if _HOLDS_CODE.search(text[:100]) and len(text.split(maxsplit=1)) == 1 and "+" not in text:
        source.refuse(0, "that is a share code; give it as the seed")
    exchange = game.exchange
    cards = exchange.read(text, source) if exchange else read_deck(text, game.pack, source)
    return replace(typed_deal(game, cards), choices=source.choices)


def read_deal_file(game: AnyGame, path: str, column: str = "", sheet: str = "") -> Deal:
    from solitaires.core.documents import read_document

    source = Source(source_name(path), column)
    return read_deal_text(game, read_document(path, game.pack, source, sheet), source)


def read_typed_deal(game: AnyGame, text: str) -> Deal:
    """The deal of a pasted deck or, if the text names a file or opens with no card, of that."""
    path, pieces = typed_path(text), words_of(text[:10_000], game.pack)
    is_file = os.path.isfile(user_path(path))  # noqa: PTH113 - never raises
    looks_like_cards = (
        len(pieces) > _WORDS_IN_A_PATH
        or any(card for _, card in pieces[:1])
        or re.match(r"\W*(\d{100}|sol:)", path)
    )
    if path in ("", "-") or (looks_like_cards and not is_file):
        return read_deal_text(game, text, Source())
    return read_deal_file(game, path)


def seeded_deal(game: AnyGame, text: str) -> Deal:
    """The deal of a typed seed. A share code brings its own game and options."""
    if shared := read_code(text):
        return shared
    doubt = "taken as a plain seed; a share code must stand alone, and name a game"
    choices = (f"{quoted(text.strip())} was {doubt}",) if _HOLDS_CODE.search(text) else ()
    return replace(_chosen_deal(game, clean_seed(text)), choices=choices)


def read_code(text: str, overrides: Mapping[str, object] | None = None) -> Deal | None:
    """The deal of a share code, perhaps in quotes; None if the text is an ordinary seed."""
    text = text.strip()
    if len(text) < _LONGEST_QUOTED_CODE and (inner := _QUOTED_CODE.fullmatch(text)):
        text = inner[1]
    prefix, _, rest = text.partition(":")
    head, colon, tail = rest.partition(":")
    name, *pairs = head.lower().split(",")
    if prefix.lower() + ":" != _CODE_PREFIX or name not in GAMES:
        return None
    try:
        if not colon:
            raise InputError("its seed is missing")
        options: dict[str, object] = {}
        for pair in pairs:
            option, equals, value = pair.partition("=")
            options[option] = unquote(value) if equals else True
        game = make_game(name, {**options, **(overrides or {})})
        if tail.startswith(_CARDS_MARK):
            return read_deal_text(game, tail[1:].replace("+", " "), Source())
        return _chosen_deal(game, clean_seed(unquote(tail), FOLDED_SEED_LIMIT))
    except InputError as error:
        raise InputError(f"share code {quoted(text)}: {error}") from error


def name_deal(
    name: str | None,
    options: Mapping[str, object],
    seed: str | None = None,
    cards: str | None = None,
    source: Source | None = None,
) -> Deal:
    """The deal that a command or a program asks for. Only a share code needs no game's name."""
    if seed is not None and cards is not None:
        raise InputError("give a seed or the cards, not both")
    if seed is not None and (shared := read_code(seed, options)):
        if name not in (None, shared.game.name):
            raise InputError(f"that share code is for {shared.game.name}, not {name}")
        return shared
    if name is None:
        raise InputError(f"name a game: {', '.join(GAMES)}")
    game = make_game(name, options)
    if cards is not None:
        return read_deal_text(game, cards, source or Source())
    return fresh_deal(game) if seed is None else seeded_deal(game, seed)


# The deals after a typed seed are a series: `ana`, `ana+1`, `ana+2`… A game that picks its deals
# tries `ana+1`, `ana+1-2`, `ana+1-3`…, so no two places in a series share a deal.

_NUMBERED = re.compile(r"(.*)\+([1-9][0-9]{0,11})", re.DOTALL)
_LONGEST_NAME = SEED_LIMIT - 30  # so that neither our number nor a picker's is ever cut off


def place_of(seed: str) -> tuple[str, int]:
    """The name of a seed's series, and how many deals come before it there."""
    found = _NUMBERED.fullmatch(seed)
    name, place = (found[1], int(found[2])) if found else (seed, 0)
    return name[:_LONGEST_NAME], place


def seed_at(name: str, place: int) -> str:
    return f"{name}+{place}" if place else name


def seed_after(seed: str) -> str:
    name, place = place_of(seed)
    return seed_at(name, place + 1)
