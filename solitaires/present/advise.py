"""What `advise` says of a game that is played elsewhere, at its table and as a command."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from solitaires.core.figures import Estimate, Figures, Number
from solitaires.core.numbers import estimated_percent, interval, number_text
from solitaires.core.parts import Hint
from solitaires.core.report import Block, Column, Heading, Prose, Rows
from solitaires.core.text import counted, sentence
from solitaires.games.klondike.external.game import every_move
from solitaires.games.klondike.external.unknown_cards import (
    cards_seen,
    has_gaps,
    is_stuck_with_gaps,
)
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.stock import stock_lines
from solitaires.games.klondike.table import View
from solitaires.games.racko.advice import TypedRack
from solitaires.games.racko.explain import rack_blocks
from solitaires.games.racko.game import Racko
from solitaires.games.racko.rack import spans
from solitaires.play.controller import Controller
from solitaires.present.games.klondike import KlondikePresenter, cards_home_words
from solitaires.present.hints import NO_HINT, advice_of, best_words
from solitaires.present.panel import Ending

_WON = "All 52 cards are on the foundations."

# The table


class ExternalPresenter(KlondikePresenter):
    def ending(self) -> Ending | None:
        if self.view.won:
            return Ending("You won!", [_WON], won=True)
        if is_stuck_with_gaps(self.view):
            return Ending("No useful move is left", [cards_home_words(self.view)])
        return None


def caveat(view: View) -> str:
    """For under the headline."""
    return "Some drawn cards are not known, and the chance allows for that." * has_gaps(view)


def just_played(controller: Controller) -> str:
    """The moves to make on the other table, which stay in sight while cards are typed."""
    session = controller.session
    starts = [ply for ply in session.starts if ply < session.ply] + [session.ply]
    for start, end in reversed(list(pairwise(starts))):
        if not cards_seen(session.moves[start]):
            moves = every_move(session.view_at(start), session.moves[start:end])
            return f"{sentence(moves)}."
    return ""


# The command


def klondike_blocks(view: View, hint: Hint, odds: Sequence[Block]) -> Iterator[Block]:
    if view.won:
        yield Prose(f"{_WON} This game is won.", "good")
        return
    in_full = tuple(replace(best, words=every_move(view, best.moves)) for best in hint[:1])
    yield Prose(best_words(in_full) if hint else NO_HINT, "strong")
    yield from map(Prose, stock_lines(view))
    yield from odds
    if len(hint) > 1:
        rows = [[advice.action, advice.worth] for advice in advice_of(hint)]
        title = Klondike.labels["money" if hint[0].money else "win"]
        yield Rows([Column("Move"), Column(title, "percent")], rows, frozenset({0}), "Choices")


def racko_blocks(typed: TypedRack, figures: Figures, hint: Hint) -> Iterator[Block]:
    view = typed.view
    if not hint:
        yield Prose("This rack goes out. RACK-O!", "good")
        return
    yield Prose(best_words(hint), "strong")
    if typed.card is None:
        yield Prose("Name the face-up card with --discard to weigh taking it.", "dim")
    yield from rack_blocks(view)
    yield Heading("Odds")
    yield Prose(f"Draws that help, of {len(view.drawable)} unseen: {spans(view.outs) or 'none'}.")
    for name in ("go_out", "win") if view.holding else ("improve", "go_out", "win"):
        if isinstance(figure := figures[name], Number):
            yield Prose(f"{Racko.labels[name]}: {number_text(figure)}")
    rows: list[list[str]] = []
    for choice, advice in zip(hint, advice_of(hint, None), strict=True):
        assert isinstance(choice.chance, Estimate) and choice.behind
        behind = f"{100 * choice.behind.value:.1f} ± {100 * choice.behind.margin:.1f}"
        chance = estimated_percent(choice.chance.value, 1)
        rows.append([advice.action, chance, interval(choice.chance), behind * bool(rows)])
    columns = [Column("Move"), Column("Out first", "percent"), Column("95% interval")]
    yield Rows([*columns, Column("Points behind", "number")], rows, frozenset({0}), "Choices")
    assert choice.behind
    samples, assumes = counted(choice.behind.samples, "sample"), choice.behind.assumes
    yield Prose(f"Estimates from {samples}, assuming {assumes} at this stage of a rack.", "dim")
