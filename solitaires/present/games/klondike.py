"""Klondike's panel and ending."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from solitaires.core.cards import FRENCH, Card, Deck
from solitaires.core.errors import InputError
from solitaires.core.figures import Exact, Number, is_provisional
from solitaires.core.notation import card_of
from solitaires.core.numbers import dollars, number_text, one_in, percent
from solitaires.core.parts import Move
from solitaires.core.report import Prose
from solitaires.counting.patterns import pattern_name, rarities
from solitaires.games.klondike import stock
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.scoring import score
from solitaires.games.klondike.table import UNSEEN, View
from solitaires.present.games import VERY_RARE, GamePresenter
from solitaires.present.panel import Cards, Ending, Item, Row, Section

_RANKS_WIDTH = 24  # characters


class KlondikePresenter(GamePresenter[Klondike, View]):
    @property
    def _money_is_settled(self) -> bool:
        """Whether a Vegas game can earn nothing more, though cards may still move."""
        money = self.figures.get("money")
        return isinstance(money, Exact) and money.ratio == score(self.view)

    def hopes(self) -> Section | None:
        return None if self.view.won else Section("Hoping for", self._hope_items())

    def _hope_items(self) -> list[Item]:
        view, chance, hopes = self.view, self.now.headline, self.now.hopes
        if self._money_is_settled:
            return [Prose("No card can earn you more money now.")]
        if chance and chance.value == 1:
            return [Prose("No luck is needed now: play well, and it is won.")]
        if chance and chance.value == 0:
            in_vegas = "No win is left. Only the cards sent up pay."
            return [Prose(in_vegas if view.vegas else "No card can save this game now.")]
        if hopes:
            is_drawing = UNSEEN in view.stock
            when = "if drawn, it plays at once" if is_drawing else "as the next card to turn"
            return [Cards(hopes), Prose(when, "dim")]
        if hopes is not None:
            return [Prose("No one card would change much.")]
        waiting = Prose("The best cards show here once the odds are ready.", "dim")
        return [waiting] if is_provisional(chance) else []

    def extras(self) -> Iterator[Section]:
        if unseen := self.view.unseen:
            suits = [Prose(f"{s.sign} {_ranks_text(unseen, s.code)}") for s in FRENCH.suits]
            yield Section("Not seen yet", suits, str(len(unseen)))

    def second_page(self) -> Iterator[Section]:
        view, ceiling = self.view, self.figures.get("winnable")
        if view.unseen:
            row = Row("Working it out…", tone="dim")
            if isinstance(ceiling, Number):
                row = Row("you could win", number_text(ceiling, 0))
            yield Section("If you saw every card", [row])
        yield Section("Dealt face up", _pattern_rows(view.up_cards), "how common")
        if len(view.tops) > 1 and view.tops != view.up_cards:
            yield Section("On top now", _pattern_rows(view.tops), "how common")

    def stock_lines(self) -> list[str]:
        return stock.stock_lines(self.view)

    def typed_commands(self) -> Mapping[str, Callable[[str], str | Sequence[Move]]]:
        return {
            "look": self._go_through,
            "to CARD": lambda text: stock.draws_to(self.view, _typed_card(text)),
            "hold CARD": lambda text: stock.shift_words(self.view, _typed_card(text)),
        }

    def _go_through(self, text: str) -> Sequence[Move]:
        if text:
            raise InputError("look takes no card: it draws to the end of this pass")
        return stock.draws_through(self.view)

    def no_hint(self) -> str:
        if not self.view.vegas:
            return super().no_hint()
        return f"The hint finds no more money. This deal stands at {dollars(score(self.view))}."

    def ending(self) -> Ending | None:
        view, opening = self.view, self.now.opening
        began = ""
        if opening and not self.odds_hidden:
            began = f"At the deal your chance was {number_text(opening, 0)}."
        if view.won:
            return Ending("You won!", [began], won=True)
        if self.now.status == "lost":
            # Eleven cards make a profit in Vegas, so being stuck there need be no loss.
            result = "No useful move is left" if view.vegas else "You lost: no useful move is left"
        elif self._money_is_settled:
            result = "No more money can be earned"
        else:
            return None
        return Ending(result, [cards_home_words(view), began])


def cards_home_words(view: View) -> str:
    return f"You got {sum(view.foundations)} of 52 cards to the foundations."


def _typed_card(text: str) -> Card:
    if not (card := card_of(text, FRENCH)):
        raise InputError("name one card of the stock after that word, such as 6C or 10H")
    return card


def _ranks_text(unseen: Deck, suit: str) -> str:
    """'A 4 5 6 K', or 'A 4–6 K' if that is too wide."""
    runs = groupby(FRENCH.ranks, lambda rank: rank.code + suit in unseen)
    signs = [[rank.sign for rank in run] for there, run in runs if there]
    text = " ".join(sign for run in signs for sign in run) or "none"
    short = (f"{run[0]}–{run[-1]}" if len(run) > 2 else " ".join(run) for run in signs)
    return text if len(text) <= _RANKS_WIDTH else " ".join(short)


@lru_cache(maxsize=8)
def _pattern_rows(cards: Deck) -> tuple[Row, ...]:
    """The rarest first, each with its chance among hands of as many cards."""
    found = sorted(rarities(cards).items(), key=lambda pattern: pattern[1][1])
    return tuple(
        Row(name, one_in(chance), "accent")
        if chance <= VERY_RARE
        else Row(name, percent(chance, 0))
        for family, (label, chance) in found
        for name in [pattern_name(family, label, len(cards))]
    )
