"""The chance solitaire's panel and ending."""

from collections.abc import Iterator
from functools import cache

from gmpy2 import mpq

from solitaires.core.numbers import percent
from solitaires.core.text import counted, listed
from solitaires.games.chance.game import Chance, next_turned
from solitaires.games.chance.table import View
from solitaires.present.games import GamePresenter, new_chance, next_card_section
from solitaires.present.panel import Ending, Grid, Row, Section

_KINGS = ("none", "one", "two", "three", "four")
_MOST_NAMED = 5  # cards out of place


class ChancePresenter(GamePresenter[Chance, View]):
    def why(self, before: View) -> str:
        view = self.view
        show, turned = view.pack.show, len(view.found) - len(before.found)
        if not before.dealt_pile and not view.chains:
            return self._pile_words()
        if before.misplaced:
            return "One card out of place has lost the game. The rest are turned only to show why."
        if view.misplaced:
            place = view.misplaced[0]
            return f"{show(view.face_up[place])} lay where {show(place)} belongs, so you lose."
        if view.is_over:
            return "That was the last card, and every one is in its place!"
        if turned > 1 or not before.dealt_pile:
            return f"{counted(len(view.face_up) - len(before.face_up), 'more card')} went home."
        if not turned:
            return "A king from the pile goes straight home. It frees no card, so nothing changes."
        if view.leftovers:
            return f"{show(view.leftovers[-1])} lay in its own place all along."
        return self._chain_words()

    def _pile_words(self) -> str:
        view = self.view
        if not self._kings_held:
            return "No king in the pile: the best start, since each of its cards starts a chain."
        chains = counted(view.open_chains, "chain") if view.open_chains else "none"
        pile = f"The pile has {view.kings(self._kings_held)}."
        return f"{pile} A king starts no chain, so you have {chains}, not {view.suits}."

    def _chain_words(self) -> str:
        view = self.view
        taken = next(chain[-1] for chain in reversed(view.chains) if len(chain) > 1)
        card, left = view.pack.show(taken), len(view.face_down)
        if self.game.headline(view).ratio == 1:
            return f"You took up {card}. No card still face down can spoil it: you are sure to win."
        if not view.is_king(taken):
            return f"You took up {card}, so you go on. Long chains win, and only a king ends one."
        if view.open_chains:
            chains = counted(view.open_chains, "chain is", "chains are")
            return f"{card} is a king, and ends this chain. {chains} left to reach {left} cards."
        at_home = "must all be at home already"
        return f"{card} ends the last chain. The {left} cards face down {at_home}."

    @property
    def _kings_held(self) -> int:
        return sum(map(self.view.is_king, self.view.dealt_pile))

    def hopes(self) -> Section | None:
        view, now = self.view, self.game.headline(self.view).ratio
        if not view.dealt_pile:
            return Section("Hoping for no king", [_kings_table(self.game, None)])
        rows = []
        for name, (chance, after) in () if view.misplaced else next_turned(view).items():
            count, own = int(chance * len(view.face_down)), view.pack.show(view.face_down[0])
            cards = f"the {own}" if name == "home" else counted(count, name)
            rows.append(Row(cards, new_chance(now, after)))
        return next_card_section(rows)

    def extras(self) -> Iterator[Section]:
        if self.view.dealt_pile:
            yield Section("When you saw the pile", [_kings_table(self.game, self._kings_held)])

    def second_page(self) -> Iterator[Section]:
        view = self.view
        if view.dealt_pile and view.face_down:
            rows = [
                Row("cards face down", str(len(view.face_down))),
                Row("chains to run", str(view.open_chains)),
                Row("the next is a king", percent(mpq(view.open_chains, len(view.face_down)))),
            ]
            yield Section("Still to come", rows)
        if view.chains:
            yield Section("The chains", tuple(self._chain_rows()))
        yield _deals_won(self.game)

    def _chain_rows(self) -> Iterator[Row]:
        view = self.view
        for chain in view.chains:
            first, last = view.pack.show(chain[0]), view.pack.show(chain[-1])
            words = f"{first} to {last}" if view.is_king(chain[-1]) else f"{first}, so far"
            yield Row(words if chain[1:] else f"{first} alone", counted(len(chain), "card"))
        if view.is_over:
            at_home = sum(len(cycle) == 1 for cycle in view.leftover_cycles)
            yield Row("dealt at home", counted(at_home, "card"))

    def ending(self) -> Ending | None:
        view = self.view
        if not view.is_over:
            return None
        if wrong := [view.pack.show(card) for card in view.misplaced]:
            cards = listed(wrong) if len(wrong) <= _MOST_NAMED else "The cards marked ×"
            fact = f"{cards} lay in each other's places, where no chain could reach them."
            return Ending(f"Lost, with {len(wrong)} cards out of place", [fact])
        rarity = self.rarity(self.game.feats(view)[0].chance, "are won")
        return Ending("You won!", ["Every card is home.", rarity], won=True)


@cache
def _kings_table(game: Chance, marked: int | None) -> Grid:
    table = game.unseen_table.kings_table
    rows = [(_KINGS[row.kings], _short(row.chance), _short(row.win)) for row in table]
    return Grid(rows, marked, titles=("kings", "how often", "to win"))


@cache
def _deals_won(game: Chance) -> Section:
    won = {_KINGS[row.kings]: row.chance * row.win for row in game.unseen_table.kings_table}
    rows = [Row(f"{kings} in the pile", _short(chance)) for kings, chance in won.items()]
    return Section("Deals won, by kings", [*rows, Row("all deals", percent(sum(won.values())))])


def _short(chance: mpq) -> str:
    """The why page has the digits of the tiny ones."""
    return percent(chance) if chance >= 1e-4 else "<0.01%"
