"""Frustration's panel and ending. What a card did or may do is read from the figure `next_win`."""

from collections.abc import Callable, Iterator

from gmpy2 import mpq

from solitaires.core.figures import Exact, Figures, Table
from solitaires.core.numbers import percent
from solitaires.core.parts import Reason
from solitaires.core.report import Prose, Series
from solitaires.core.text import counted
from solitaires.games.frustration.game import Frustration
from solitaires.games.frustration.odds import Outcome, cards_by_rank, outcomes
from solitaires.games.frustration.table import View
from solitaires.play.snapshot import Snapshot
from solitaires.present.games import GamePresenter, new_chance, next_card_section
from solitaires.present.panel import Chart, Ending, Grid, Item, RankCounts, Row, Section

# Each goes on from "7♣ is safe". {best} is the rank that would have helped most, and {calls} are
# the later calls at which this card would have lost.
SAFE_CARD = {
    "sure win": ", and no card left can lose at any call. You are sure to win.",
    "sure loss": ", but a match is sure to come. The calls left cannot all be dodged.",
    "missed win": ", but any {best} would have won it for you. Now it may still be caught.",
    "worse": ", but any {best} would have been better: it may still be caught by a call.",
    "wasted": ". No later call could catch it, so any {best} would have helped more.",
    "harmless": ". That is one call fewer to get past.",
    "good riddance": ", and a good card to be rid of: {calls} could have caught it.",
    "out of the way": ", and now out of the way: {calls} could have caught it.",
}
_ROW = 25  # characters
_MOST_MATCHES = 14  # in a chart of them


def safe_card_reason(game: Frustration, before: View, after: View, earlier: Figures) -> Reason:
    """What the one card turned since `before` was worth. `earlier` must hold `next_win`.

    Its numbers are the best rank that could have come, and the later calls that catch this card.
    """
    found, board = outcomes(game.board(before), game.pack.ranks, earlier), game.board(after)
    rank, best = game.pack.faces[after.turned[-1]].rank, found[0]
    now = next(outcome.win for outcome in found if rank in outcome.ranks)
    # The chance before the card, times the cards that were left, is the sum over them.
    total = sum(outcome.win * outcome.cards for outcome in found)
    safe_cards = sum(outcome.cards for outcome in found if outcome.win)
    # Nearness goes both ways, so the calls that catch a rank are its own losers. None has a joker.
    calls = sum(board.calls[call] for call in board.losers(rank)) if rank < len(board.cards) else 0
    applies = {
        "sure win": now == 1,
        "sure loss": now == 0,
        "missed win": best.win == 1,
        "worse": now * (board.size + 1) < total,
        "wasted": not calls and now < best.win,
        "harmless": not calls,
        "good riddance": now * safe_cards > total,  # above the average safe card
        "out of the way": True,
    }
    kind = next(kind for kind, holds in applies.items() if holds)
    return Reason(kind, after.turned[-1:], (best.ranks[0], calls))


class FrustrationPresenter(GamePresenter[Frustration, View]):
    def __init__(
        self, look: Callable[[], Snapshot[Frustration, View]], odds_hidden: Callable[[], bool]
    ) -> None:
        super().__init__(look, odds_hidden)
        self._at_start: Figures = {}
        self._results: dict[int, bool] = {}  # whether each of this table's finished deals was won
        self._furthest = 0

    def changed(self) -> None:
        """Each deal counts once, as it first ends; one that is left unfinished does not."""
        now, view = self.now, self.view
        self._furthest = max(self._furthest, view.matches[0] if view.matches else len(view.turned))
        if now.status != "playing":
            self._results.setdefault(now.deals, now.status == "won")

    def _start_figures(self) -> Figures:
        """The same for every deal; slow ones are kept if they came before the first card."""
        if not self.view.turned:
            self._at_start = self._at_start | self.figures
        elif not self._at_start:
            self._at_start = self.game.odds()
        return self._at_start

    # What just happened

    def why(self, before: View) -> str:
        game, view, earlier = self.game, self.view, self.now.earlier
        turned, card = len(view.turned) - len(before.turned), game.pack.show(view.turned[-1])
        if view.matches:
            return self._after_a_match(before)
        if not game.cards_left(view):
            return f"{card} is safe, and it was the last card. You are through the deck!"
        if turned > 1:
            return f"The last {turned:,} cards were all safe."
        if "next_win" not in earlier:
            return f"{card} is safe."
        kind, _, (best, calls), _ = safe_card_reason(game, before, view, earlier)
        named = {"best": game.pack.ranks[best].name, "calls": counted(calls, "later call")}
        return f"{card} is safe{SAFE_CARD[kind].format(**named)}"

    def _after_a_match(self, before: View) -> str:
        game, view = self.game, self.view
        number = view.matches[0]
        if not before.matches:
            board = game.board(View(view.turned[: number - 1]))
            losing = board.losing_cards(game.call_order[number - 1])
            risk = f"The risk of that was {losing:,} in {board.size:,}."
            risk = risk if losing < board.size else "No card left was safe."
            return f"{game.match_words(view, number)}, so you lose. {risk}"
        last, card = len(view.turned), game.pack.show(view.turned[-1])
        event = game.match_words(view, last) if last in view.matches else f"{card} is no match"
        return f"{event}. The game was lost at card {number:,}."

    # The next card

    def hopes(self) -> Section | None:
        game, view = self.game, self.view
        if view.matches:
            matches = Row("matches so far", f"{len(view.matches):,}")
            return Section("Playing on", [matches]) if game.moves(view) else None
        win = self.figures.get("win")
        found = outcomes(game.board(view), game.pack.ranks, self.figures)
        if found and isinstance(win, Exact):
            return next_card_section(self._counted_rows(win.ratio, found))
        return next_card_section(self._uncounted_rows())

    def _counted_rows(self, now: mpq, found: list[Outcome]) -> list[Row]:
        """The cards that lose, the best ones if they can be named, and the rest."""
        rows = [] if found[-1].win else [self._named(found.pop(), "you lose")]
        if best := [outcome for outcome in found if percent(outcome.win) == percent(found[0].win)]:
            joined, value = _joined(best), new_chance(now, best[-1].win, best[0].win)
            if len(joined.ranks) == 1 or self._names_of(joined, value):
                rows.append(self._named(joined, value))
                del found[: len(best)]
        if found:
            rest, value = _joined(found), new_chance(now, found[-1].win, found[0].win)
            others = Row(counted(rest.cards, "other" if rows else "card"), value)
            rows.append(self._named(rest, value) if len(rest.ranks) == 1 else others)
        return rows

    def _uncounted_rows(self) -> Iterator[Row]:
        """Until the slow count has come, only which cards lose."""
        board = self.game.board(self.view)
        if not board.size:
            return
        left, call = cards_by_rank(board), self.game.call_order[len(self.view.turned)]
        ranks = tuple(rank for rank in board.losers(call) if rank in left)
        losing = Outcome(mpq(0), ranks, sum(left[rank] for rank in ranks))
        if ranks:
            yield self._named(losing, "you lose")
        if safe := board.size - losing.cards:
            yield Row(counted(safe, "other" if ranks else "card"), "safe")

    def _named(self, outcome: Outcome, value: str) -> Row:
        return Row(self._names_of(outcome, value) or counted(outcome.cards, "card"), value)

    def _names_of(self, outcome: Outcome, value: str) -> str:
        """'4 eights' or 'any 5, J or K'; empty if that does not fit beside the value."""
        ranks = [self.game.pack.ranks[rank] for rank in outcome.ranks[:_ROW]]
        *others, last = (rank.sign for rank in ranks)
        words = f"any {', '.join(others)} or {last}" if others else f"any {last}"
        if not others and not ranks[0].name.isdecimal():
            words = counted(outcome.cards, ranks[0].name, ranks[0].plural)
        return words if len(words + value) < _ROW else ""

    # The rest of the panel

    def extras(self) -> Iterator[Section]:
        game, view = self.game, self.view
        passed = view.matches[0] - 1 if view.matches else len(view.turned)
        win = self._start_figures().get("win")
        verb = f"get past card {passed:,}" if passed < len(game.call_order) else "are won"
        is_on_the_ending = not (game.moves(view) or game.play_on)
        if not is_on_the_ending and (rarity := self._rarity_of_passing(passed, verb)):
            yield Section("How rare is this?", [Prose(rarity)])
        if self.now.kind == "live" and (deals := len(self._results)):
            rows = [Row("games won", f"{sum(self._results.values()):,} of {deals:,}")]
            if isinstance(win, Exact):
                due = float(deals * win.ratio)
                rows.append(Row("wins expected", "<0.01" if 0 < due < 0.01 else f"{due:,.2f}"))
            rows.append(Row("furthest card", f"{self._furthest:,}"))
            yield Section("Since you sat down", rows)

    def second_page(self) -> Iterator[Section]:
        game, view = self.game, self.view
        if not game.cards_left(view):
            yield from self._matches_of_all_deals()
            return
        board = game.board(view)
        safe, ends, matches = map(self.figures.get, ("next_safe", "ends", "matches"))
        if isinstance(matches, Table):
            yield self._matches_to_come(matches)
        if isinstance(ends, Table) and not view.matches and len(ends.ratios) > 1:
            yield _where_a_loss_comes(ends)
        signs, codes = [r.sign for r in game.called_ranks], [r.code for r in game.called_ranks]
        call = game.call_order[len(view.turned)]
        counts = RankCounts(signs, codes, (board.cards, board.calls), call)
        yield Section("Cards, then calls, left", [counts])
        if isinstance(safe, Exact) and game.moves(view):
            row = Row(f"{int(safe.ratio * board.size):,} of {board.size:,}", percent(safe.ratio))
            yield Section("The next card is safe", [row])

    def _matches_of_all_deals(self) -> Iterator[Section]:
        """With this deal's count marked."""
        if isinstance(table := self._start_figures().get("matches"), Table):
            ours = len(self.view.matches)
            shown, top = list(table.ratios.items()), max(table.ratios.values())
            shown = shown[: max(_MOST_MATCHES, ours + 1)]
            rows = [(f"{label:>2}", f"{percent(chance):>7}") for label, chance in shown]
            bars = [float(chance / top) for _, chance in shown]
            yield Section("Matches in a deal", [Grid(rows, ours, bars=bars)])

    def _matches_to_come(self, matches: Table) -> Section:
        labels = list(matches.ratios)[:_MOST_MATCHES]
        chances = [float(matches.ratios[label]) for label in labels]
        guesses = self.game.poisson_guess(self.view, len(labels))
        series = [Series("exact", chances, "bars"), Series("Poisson", guesses, "bars", "dim")]
        name = "█ Poisson guess" if guesses[0] >= 1e-5 else "█ Poisson"  # beside an exponent
        none = Row("█ none at all", percent(matches.ratios[labels[0]]), "accent")
        items: list[Item] = [Chart(series, labels), none, Row(name, percent(guesses[0]), "dim")]
        return Section("Matches still to come", items)

    # The end

    def ending(self) -> Ending | None:
        game, view = self.game, self.view
        if game.moves(view):
            return None
        if not view.matches:
            fact = f"{counted(len(view.turned), 'card')}, and not one match."
            rarity = self._rarity_of_passing(len(view.turned), "do that")
            return Ending("You won!", [fact, rarity], won=True)
        first, count = view.matches[0], len(view.matches)
        if game.play_on:
            facts = [f"The first was card {first:,}." if count > 1 else "A near miss."]
            if chances := game.match_rarity(count, self._start_figures()):
                facts.append(self.rarity(chances[1], "have that many or more"))
                facts.append(self.rarity(chances[0], "have just one") if count == 1 else "")
            return Ending(f"This deal had {counted(count, 'match', 'matches')}", facts)
        result = f"Lost at card {first:,}" if game.cards_left(view) else "Lost at the last card"
        rarity = self._rarity_of_passing(first - 1, "get this far")
        return Ending(result, [f"{game.match_words(view, first)}.", rarity])

    def _rarity_of_passing(self, cards: int, verb: str) -> str:
        win = self._start_figures().get("win")
        if cards == len(self.game.call_order) and isinstance(win, Exact):
            return self.rarity(win.ratio, verb)
        return self.rarity(self.game.chance_to_pass(cards), verb) if cards else ""


def _joined(found: list[Outcome]) -> Outcome:
    ranks = tuple(sorted(rank for outcome in found for rank in outcome.ranks))
    return Outcome(found[0].win, ranks, sum(outcome.cards for outcome in found))


def _where_a_loss_comes(ends: Table) -> Section:
    """The rows of `ends` are a card's number, a stretch such as `8-12`, and `win`."""
    stretches = [
        (int(label.partition("-")[0]), int(label.rpartition("-")[2]), chance)
        for label, chance in ends.ratios.items()
        if label != "win"
    ]
    per_card = [float(p) / (b - a + 1) for a, b, p in stretches for _ in range(a, b + 1)]
    items: list[Item] = [
        Chart([Series("loss", per_card, "bars", "dim")]),
        Row(f"card {stretches[0][0]:,}", f"card {stretches[-1][1]:,}", "dim"),
    ]
    lost = mpq(0)
    for _, last, chance in stretches:
        lost += chance
        if 2 * lost >= 1:
            items.append(Prose(f"{percent(lost, 0)} lost by card {last:,}"))
            break
    return Section("Where a loss would come", items)
