"""The exchange as a part of a game. The formats load when a deal is first read or written."""

from solitaires.core.cards import Deck
from solitaires.core.parts import Exchange
from solitaires.core.text import Source


class KlondikeExchange(Exchange):
    def read(self, text: str, source: Source) -> Deck:
        from solitaires.games.klondike.exchange.reading import read_deal

        return read_deal(text, source)

    def write(self, deck: Deck, form: str) -> str:
        from solitaires.games.klondike.exchange.formats import write_deal

        return write_deal(deck, form)

    def numbered(self, number: str) -> Deck:
        from solitaires.games.klondike.exchange.pysol import named_deck

        return named_deck(number)
