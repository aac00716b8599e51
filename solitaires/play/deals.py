"""Naming a deal: by seed, share code, date or the cards themselves."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from urllib.parse import quote, unquote

from solitaires.core.cards import Deck
from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.game import AnyGame
from solitaires.core.notation import card_of, read_deck, words
from solitaires.core.options import changes_of, options_of
from solitaires.core.shuffle import Dealer, clean_seed, random_seed
from solitaires.core.text import quoted, read_text, source_name
from solitaires.games import GAMES, make_game

_CODE_PREFIX = "sol:"
_WORDS_IN_A_PATH = 20
_CARDS_MARK = "="  # percent-encoding keeps it out of a code's seed


@dataclass(frozen=True)
class Deal:
    """A game with its seed or, for a typed deal, its cards."""

    game: AnyGame
    seed: str | None = None
    cards: Deck = ()
    known: bool = False  # the player chose it, and so may have seen it before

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


def daily_deal(game: AnyGame, day: date | None = None) -> Deal:
    return Deal(game, f"daily-{day or date.today():%Y-%m-%d}")


def typed_deal(game: AnyGame, cards: Deck) -> Deal:
    if game.picker:
        raise InputError(f"{game.title} ({game.variant}) picks its own cards; give it a seed")
    return Deal(game, None, cards, known=True)


def read_cards_of(game: AnyGame, text: str, source: str = "") -> Deck:
    """The deck that a typed or saved deal stands for."""
    exchange = game.exchange
    return exchange.read(text, source) if exchange else read_deck(text, game.pack, source)


def read_typed_deal(game: AnyGame, text: str) -> Deal:
    """The deal of a pasted deck or, if the text does not open with a card, of that file."""
    path = text.strip().strip("'\"")
    pieces = words(text)
    if (
        len(pieces) > _WORDS_IN_A_PATH
        or path in ("", "-")
        or (pieces and card_of(pieces[0], game.pack))
    ):
        return typed_deal(game, read_cards_of(game, text))
    return typed_deal(game, read_cards_of(game, read_text(path), source_name(path)))


def seeded_deal(game: AnyGame, text: str) -> Deal:
    """The deal of a typed seed. A share code brings its own game and options."""
    return read_code(text) or Deal(game, clean_seed(text), known=True)


def read_code(text: str, overrides: Mapping[str, object] | None = None) -> Deal | None:
    """The deal of a share code; None if the text is an ordinary seed."""
    prefix, _, rest = text.strip().partition(":")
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
            return typed_deal(game, read_cards_of(game, tail[1:].replace("+", " ")))
        return Deal(game, clean_seed(unquote(tail)), known=True)
    except InputError as error:
        raise InputError(f"share code {quoted(text.strip())}: {error}") from error


def name_deal(
    name: str | None,
    options: Mapping[str, object],
    seed: str | None = None,
    cards: str | None = None,
    source: str = "",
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
        return typed_deal(game, read_cards_of(game, cards, source))
    return fresh_deal(game) if seed is None else seeded_deal(game, seed)
