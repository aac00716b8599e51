"""RACK-O's panel, and the ending of a deal or a match."""

from collections.abc import Iterator

from solitaires.core.figures import Exact, Figures, Number
from solitaires.core.numbers import number_text
from solitaires.core.report import Prose
from solitaires.core.text import counted, listed
from solitaires.games.racko.game import Racko
from solitaires.games.racko.odds import in_order
from solitaires.games.racko.rack import OUT_POINTS, ascending_start, spans, winning_slot
from solitaires.games.racko.rules import ROUND_LIMIT
from solitaires.games.racko.view import View
from solitaires.games.racko.words import out_of_reach
from solitaires.present.games import GamePresenter
from solitaires.present.panel import Ending, Item, Row, Section

_PLACES = ("first", "second", "third", "fourth")


def figure_text(figures: Figures, name: str) -> str:
    """Empty until the figure has come."""
    figure = figures.get(name)
    return number_text(figure, 1) if isinstance(figure, Number) else ""


class RackoPresenter(GamePresenter[Racko, View]):
    def variant(self) -> str:
        """The usual table names its bots too, since the chance to win depends on them."""
        return self.game.variant or f"{self.game.bots} bots"

    def hopes(self) -> Section | None:
        """The blind draws that would be lucky."""
        view, hopes = self.view, self.now.hopes
        if view.game_over:
            return None
        if view.ending:
            needed, target = view.rules.target - view.scores[view.seat], view.rules.target
            words = f"A good rack next. You are {needed} points short of {target}."
            return Section("Hoping for", [Prose(words)])
        if cards := [int(card) for card in hopes or ()]:
            wins = all(winning_slot(view.rack, card, view.rules) is not None for card in cards)
            words = f"{'any of' if len(cards) > 1 else 'the'} {spans(cards)}"
            aside = "to win" if wins else "if you draw"
            return Section("Hoping for", [Prose(words, "accent")], aside)
        if view.drawn:
            words = f"First keep or discard the {view.drawn}."
        elif not view.my_turn:
            words = "It is not your turn yet."
        else:
            words = "working it out…" if hopes is None else "No draw stands out."
        return Section("Hoping for", [Prose(words, "dim")])

    def extras(self) -> Iterator[Section]:
        view = self.view
        items: list[Item] = [Row("Cards still to change", str(view.cards_away))]
        if not view.rules.single:
            items.insert(0, Row("To win the match", figure_text(self.figures, "match_win")))
        yield Section("Where you stand", items)

    def second_page(self) -> Iterator[Section]:
        view, figures = self.view, self.figures
        if not view.ending:
            going_out = "Go out this turn" if view.my_turn else "Go out by a draw"
            helping, outs = f"{len(view.outs)} of {len(view.drawable)}", spans(view.outs) or "none"
            items: list[Item] = [
                Row(going_out, figure_text(figures, "go_out")),
                Row("Your turns left", figure_text(figures, "turns_left")),
                Prose(f"{helping} unseen cards would leave fewer to change: {outs}"),
                *(
                    Prose(f"{at}: {spans(cards)}", "dim")
                    for at, cards in out_of_reach(view).items()
                ),
            ]
            yield Section("More about this deal", items)
        dealt = [f"It had {counted(in_order(view.dealt), 'card')} in order."]
        dealt.append(self._rarity("dealt_order", "are as good or better"))
        if rarity := self._rarity("dealt_start", "start at least as well"):
            dealt.append(f"The first {ascending_start(view.dealt)} were rising. {rarity}")
        yield Section("Your rack as dealt", [Prose(words) for words in dealt if words])

    def _rarity(self, name: str, do_this: str) -> str:
        figure = self.figures[name]
        return self.rarity(figure.ratio, do_this) if isinstance(figure, Exact) else ""

    def one_line(self) -> str:
        name = "match_win" if self.view.ending else "win"
        if not (text := figure_text(self.figures, name)):
            return ""
        away = "" if self.view.ending else f" · {counted(self.view.cards_away, 'card')} to change"
        return f"{self.game.labels[name]} {text}{away}"

    # The end

    def ending(self) -> Ending | None:
        """The first seats are people's, and a win for any of them is celebrated."""
        view, people = self.view, self.game.people
        if view.ending is None:
            return None
        if view.game_over and not view.rules.single:
            name, is_tie = view.names[view.leaders[0]], len(view.leaders) > 1
            result = "The match ends in a tie!" if is_tie else f"{name} won the match!"
            return Ending(result, [self._match_fact()], won=view.leaders[0] < people)
        if (winner := view.ending.winner) is None:
            result = f"Nobody went out in {ROUND_LIMIT} rounds"
        else:
            result = f"RACK-O! {view.names[winner]} went out"
        if view.game_over:
            return Ending(result, [self._deal_fact()], won=winner is not None and winner < people)
        return Ending(result, [self._race_fact()])

    def _deal_fact(self) -> str:
        view = self.view
        rounds = counted(view.round, "round")
        length = f"It took {rounds}." if view.turns else "It was dealt in order."
        if self.game.people == 1 and view.cards_away:
            return f"{length} You had {counted(view.cards_away, 'card')} left to change."
        return length

    def _race_fact(self) -> str:
        view = self.view
        name = view.names[view.leaders[0]]
        lead = "You lead" if name == "You" else f"{name} leads"
        lead = lead if len(view.leaders) == 1 else "The lead is shared"
        return f"{lead} with {max(view.scores)} in the race to {view.rules.target}."

    def _match_fact(self) -> str:
        view = self.view
        best, deals = max(view.scores), counted(len(view.score_sheet), "deal")
        if len(view.leaders) > 1:
            return f"{listed([view.names[s] for s in view.leaders])} won with {best} points each."
        if self.game.people == 1 and view.seat not in view.leaders:
            own = view.scores[view.seat]
            place = _PLACES[sum(score > own for score in view.scores)]
            return f"After {deals} you came {place}, {best - own} points behind the winning score."
        outs = sum(deal[view.leaders[0]] >= OUT_POINTS for deal in view.score_sheet)
        margin = best - sorted(view.scores)[-2]
        return f"A win by {margin} points, with {best} in all, going out in {outs} of {deals}."
