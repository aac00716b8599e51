"""Clock's panel and ending."""

from collections.abc import Iterator

from solitaires.core.cards import FRENCH
from solitaires.core.report import Prose
from solitaires.core.text import counted
from solitaires.games.clock.game import CENTRE, DEPTH, Clock, View, next_cards
from solitaires.present.games import GamePresenter, new_chance, next_card_section
from solitaires.present.panel import Cards, Ending, Row, Section


class ClockPresenter(GamePresenter[Clock, View]):
    def why(self, before: View) -> str:
        view = self.view
        card, left = FRENCH.show(view.turned[-1]), counted(view.cards_left, "card")
        kings = counted(view.kings_left, "king")
        if not view.kings_left:
            when = f"with {left} still face down, so you lose." if view.cards_left else "last!"
            return f"{card} is the fourth king, and it came {when}"
        if view.kings_left == view.cards_left:
            return f"After {card}, only kings are face down. You are sure to win."
        if len(view.turned) > len(before.turned) + 1:
            return f"The last cards leave {kings} among the {left} face down."
        if view.next_pile == CENTRE:
            return f"{self.now.narration}. Each brings the end nearer."
        return f"{card} is safe. You win if the last card is a king: {kings} in {left} left."

    def hopes(self) -> Section | None:
        now = self.game.headline(self.view).ratio
        return next_card_section(
            Row(counted(cards, name), new_chance(now, win))
            for name, (cards, win) in next_cards(self.view).items()
        )

    def extras(self) -> Iterator[Section]:
        kings = [*self.view.face_up(CENTRE), *[None] * DEPTH][:DEPTH]
        yield Section("The four kings", [Cards(kings, large=True)])

    def second_page(self) -> Iterator[Section]:
        view = self.view
        counts = [Row("kings", str(view.kings_left)), Row("all cards", str(view.cards_left))]
        rule = "You win if the last card is a king, so your chance is the kings' share."
        yield Section("Still face down", [*counts, Prose(rule, "dim")])
        if view.kings_left and (rarity := self._rarity()):
            yield Section("How rare is this?", [Prose(rarity)])

    def ending(self) -> Ending | None:
        view = self.view
        if view.kings_left:
            return None
        if not view.cards_left:
            facts = ["The fourth king was the very last card.", self._rarity()]
            return Ending("You won!", facts, won=True)
        fact = f"The fourth king came with {counted(view.cards_left, 'card')} to go."
        return Ending(f"Lost at card {len(view.turned)}", [fact, self._rarity()])

    def _rarity(self) -> str:
        verb = "get this far" if self.view.cards_left else "are won"
        return self.rarity(self.game.chance_to_reach(len(self.view.turned)), verb)
