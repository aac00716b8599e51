"""Frustration's rules, figures and words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar

from gmpy2 import mpq

from solitaires.core.cards import PACKS, Deck
from solitaires.core.errors import IllegalMove
from solitaires.core.exact import WIN, Cuts, ExactGame, Outcomes, Quantity
from solitaires.core.figures import Exact, Figures, Progress, Table
from solitaires.core.game import Feat, Status
from solitaires.core.jobs import Slow, final, finished
from solitaires.core.options import Value
from solitaires.core.parts import Move
from solitaires.core.report import Report
from solitaires.core.shuffle import Dealer
from solitaires.core.text import counted, listed, quoted
from solitaires.counting.rooks import Board, poisson
from solitaires.games.frustration import odds
from solitaires.games.frustration.table import ALL_RANKS, Setup, State, View


@dataclass(frozen=True)
class Frustration(Setup, ExactGame[State, View]):
    name = "frustration"
    title = "Frustration"
    blurb = "Call ace, two, three… and never turn the card you call"
    rules = (
        "Turn the cards one at a time, calling ace, two, three… king, and then round again. "
        "A card of the rank that you call loses. Get through the whole deck and you win.",
        "There are no choices: the shuffle decides, and about one deal in 62 wins. After a loss "
        "you can play on, to count how many matches the deal had.",
        "With a band, ranks that close to the call lose too; with wrap, the highest rank and the "
        "lowest are neighbours. A joker is never called, so it is always safe.",
    )
    labels: ClassVar[Mapping[str, str]] = {
        "win": "Chance to win",
        "next_safe": "Next card is safe",
        "next_chance": "The next card",
        "next_win": "Chance to win after that card",
        "matches": "Matches still to come",
        "ends": "Where the game ends",
    }
    quantities: ClassVar[Mapping[str, Quantity]] = {
        "win": WIN,
        "matches": Quantity("the matches in the whole deck", ("match",)),
        "card": Quantity(
            "the card at which the game ends: the first match, or the last card", ("cards",)
        ),
    }
    examples = ("win given card > 13", "matches = 1", "card <= 9 given matches >= 2")
    past_the_end = "; the option --play-on goes on after a loss"

    @property
    def essentials(self) -> dict[str, Value]:
        spelled: dict[str, Value] = {
            "sizes": self.sizes and " ".join(map(str, self.rank_sizes)),
            "calls": " ".join(self.calls.lower().replace(",", " ").split()),
            "wrap": bool(self.band and self.wrap),
            "play_on": False,
        }
        given = super().essentials
        return {n: spelled.get(n, value) for n, value in given.items() if spelled.get(n, True)}

    @property
    def variant(self) -> str:
        parts = {
            f"{len(PACKS[self.deck].faces)}-card Spanish deck": self.deck != "french",
            counted(self.ranks, "rank"): self.ranks != ALL_RANKS,
            counted(self.suits, "suit"): self.suits != 4,
            "sizes " + ",".join(map(str, self.rank_sizes)): self.sizes,
            counted(self.jokers, "joker"): self.jokers,
            "calls " + " ".join(self.calls.upper().replace(",", " ").split()): self.calls,
            f"band {self.band}": self.band,
            "wrap": self.band and self.wrap,
        }
        return ", ".join(word for word, applies in parts.items() if applies)

    def start(self, dealer: Dealer) -> State:
        return State(dealer.shuffle(self.pack.cards))

    # The rules

    def apply(self, state: State, move: Move, dealer: Dealer) -> State:
        if move != "turn":
            raise IllegalMove(f"{quoted(move)} is not a move; the only one is turn")
        if state.turned == len(state.deal):
            raise IllegalMove("every card has been turned")
        if state.matches and not self.play_on:
            raise IllegalMove(f"the game was lost at card {state.matches[0]}")
        number = state.turned + 1
        matched = self.is_match(state.deal[state.turned], number)
        matches = (*state.matches, number) if matched else state.matches
        return replace(state, turned=number, matches=matches)

    def view(self, state: State, seat: int) -> View:
        return View(state.deal[: state.turned], state.matches)

    def status(self, view: View) -> Status:
        return "lost" if view.matches else "playing" if self.cards_left(view) else "won"

    def moves(self, view: View) -> tuple[Move, ...]:
        return ("turn",) if self.cards_left(view) and (self.play_on or not view.matches) else ()

    def unseen(self, view: View) -> Deck:
        turned = set(view.turned)
        return tuple(card for card in self.pack.cards if card not in turned)

    # Figures

    def headline(self, view: View) -> Exact | None:
        win = mpq(0) if view.matches else odds.quick_win(self.board(view))
        return None if win is None else Exact(win)

    def figures(self, view: View) -> Figures:
        if not self.has_slow_figures(view):
            return final(self.slow_figures(view)) or {}
        return self.main_figures(view)

    def main_figures(self, view: View) -> Figures:
        board, win = self.board(view), self.headline(view)
        figures = ({"win": win} if win else {}) | self._next_safe(view, board)
        return figures | (finished(self._next_tables(view)) if odds.is_quick(board) else {})

    def has_slow_figures(self, view: View) -> bool:
        return not odds.is_quick(self.board(view))

    def slow_figures(self, view: View, samples: int | None = None) -> Iterator[Figures | Progress]:
        board, turned = self.board(view), len(view.turned)
        lost_at = view.matches[0] if view.matches else None
        next_safe = self._next_safe(view, board)
        figures: Figures = {}
        for step in odds.all_figures(board, self.call_order[turned:], turned, lost_at):
            if not isinstance(step, Progress):
                step = figures = {"win": step["win"]} | next_safe | step
            yield step
        if self.moves(view):
            yield figures | (yield from self._next_tables(view))

    def _next_tables(self, view: View) -> Slow[Figures]:
        if not self.moves(view):
            return {}
        call, lost = self.call_order[len(view.turned)], bool(view.matches)
        return (yield from odds.next_tables(self.board(view), call, self.pack.ranks, lost))

    def _next_safe(self, view: View, board: Board) -> Figures:
        if not board.size:
            return {}
        losing = board.losing_cards(self.call_order[len(view.turned)])
        return {"next_safe": Exact(1 - mpq(losing, board.size))}

    def outcomes(self, view: View, cuts: Cuts) -> Slow[Outcomes]:
        from solitaires.games.frustration.outcomes import outcomes

        return outcomes(self, view, cuts)

    def seen(self, view: View) -> Deck:
        return view.turned

    def next_card(self, view: View) -> str:
        return f"the card for the call “{self.call(len(view.turned) + 1).name}”"

    def feats(self, view: View) -> tuple[Feat, ...]:
        passed = view.matches[0] - 1 if view.matches else len(view.turned)
        if self.status(view) == "playing" or not passed:
            return ()
        chance = self.chance_to_pass(passed)
        feat = f"got past at least {counted(passed, 'card')}" if view.matches else "won"
        return () if chance is None else (Feat(feat, chance),)

    @lru_cache(maxsize=256)  # noqa: B019 - a game is only its options, and equal ones share
    def chance_to_pass(self, cards: int) -> mpq | None:
        """That a deal's first so many cards are all safe; None where that is slow to count."""
        return odds.quick_win(odds.first_calls(self.board(View()), self.call_order[:cards]))

    def poisson_guess(self, view: View, rows: int) -> list[float]:
        """The chance of 0, 1, … more matches, if they were independent."""
        mean = odds.mean_matches(self.board(view))
        return [poisson(mean, count) for count in range(rows)]

    @staticmethod
    def match_rarity(count: int, at_start: Figures) -> tuple[mpq, mpq] | None:
        """The chance that a deal has this many matches, and this many or more.

        `at_start` are the figures before any card; None if they do not reach that far.
        """
        table = at_start.get("matches")
        if not isinstance(table, Table) or str(count) not in table.ratios:
            return None
        fewer = sum((table.ratios[str(n)] for n in range(count)), mpq(0))
        return table.ratios[str(count)], 1 - fewer

    # Words

    def match_words(self, view: View, number: int) -> str:
        """'7♣ matched the call “seven”'."""
        card, call = view.turned[number - 1], self.call(number)
        verb = "matched" if self.pack.rank_of(card) == call else "was too near"
        return f"{self.pack.show(card)} {verb} the call “{call.name}”"

    def narrate(self, before: View, move: Move, after: View) -> str:
        number = len(after.turned)
        if number in after.matches:
            return self.match_words(after, number)
        return f"{self.pack.show(after.turned[-1])} is safe on the call “{self.call(number).name}”"

    def progress(self, view: View) -> str:
        return f"card {len(view.turned):,} of {len(self.call_order):,}"

    def describe(self, view: View) -> list[str]:
        turned, lines = len(view.turned), []
        if turned:
            lines.append(f"Called {self.call(turned).name}, turned {view.turned[-1]}.")
        if view.matches:
            numbers = listed([str(number) for number in view.matches], 12)
            lines.append(f"{counted(len(view.matches), 'match', 'matches')}, at card {numbers}.")
        if self.cards_left(view):
            lines.append(f"The next call is {self.call(turned + 1).name}: {self.danger(view)}.")
        elif not view.matches:
            lines.append("The whole deck, without a match.")
        return lines

    def explain(self, view: View, figures: Figures) -> Report:
        from solitaires.games.frustration.explain import explain

        return explain(self, view, figures)
