"""RACK-O's part of the odds panel."""

from functools import lru_cache
from itertools import groupby
from textwrap import wrap

from solitaires.core.cards import Deck
from solitaires.core.figures import Exact, Figures, Number
from solitaires.core.numbers import number_text
from solitaires.core.text import counted
from solitaires.games.prospects import how_many_deals
from solitaires.games.racko.odds import in_order
from solitaires.games.racko.rack import Rack, Rules, ascending_start, helpful_cards, spans
from solitaires.games.racko.view import View
from solitaires.tui.drawing.sheet import Sheet

_MOST_HOPES = 4


def figure_text(figures: Figures, name: str) -> str:
    """Empty until the figure has come."""
    figure = figures.get(name)
    return number_text(figure, 1) if isinstance(figure, Number) else ""


def draw_hopes(sheet: Sheet, view: View, figures: Figures, hopes: Deck | None) -> None:
    if view.game_over:
        return
    sheet.heading("Hoping for", "to win" if view.cards_away == 1 and not view.ending else "")
    if view.ending:
        needed = view.rules.target - view.scores[view.seat]
        sheet.note(
            f"A good rack next. You are {needed} points short of {view.rules.target}.", "text"
        )
        return
    rows = sheet.room - 1 - bool(hopes)
    sheet.note(_stretch_words(view.rack, view.rules, sheet.width, rows), "accent bold")
    if hopes:
        sheet.row("Best cards", " ".join(hopes[:_MOST_HOPES]), "accent bold", "text")
    sheet.row("A blind draw helps", figure_text(figures, "improve"), label_ink="text")


@lru_cache(maxsize=64)
def _stretch_words(rack: Rack, rules: Rules, width: int, rows: int) -> str:
    """The numbers that would leave fewer cards to change: the widest stretches, if not all fit."""
    helpful = helpful_cards(rack, rules)
    outside = (card for card in range(1, rules.top + 1) if card not in rack)
    runs = [list(cards) for helps, cards in groupby(outside, helpful.__contains__) if helps]
    widest = sorted((range(run[0], run[-1] + 1) for run in runs), key=len, reverse=True)
    for count in range(len(widest), 0, -1):
        words = spans(card for stretch in widest[:count] for card in stretch)
        words = words if count == len(widest) else f"{words} and more"
        for phrase in (f"{'any of' if len(helpful) > 1 else 'the'} {words}", words):
            if len(wrap(phrase, width)) <= rows:
                return phrase
    return "No one card helps yet"


def draw_standing(sheet: Sheet, view: View, figures: Figures) -> None:
    sheet.heading("Where you stand")
    if not view.rules.single:
        label = "Chance to win the match" if sheet.width > 28 else "To win the match"
        sheet.row(label, figure_text(figures, "match_win"), label_ink="text")
    sheet.row("Cards still to change", str(view.cards_away), label_ink="text")
    dealt = f"You were dealt {counted(in_order(view.dealt), 'card')} in order."
    sheet.note(f"{dealt} {_racks(figures['dealt_order'], 'are as good or better')}")


def _racks(figure: object, do_this: str) -> str:
    assert isinstance(figure, Exact)
    return how_many_deals(figure.ratio, do_this)


def draw_more(sheet: Sheet, view: View, figures: Figures) -> None:
    start = ascending_start(view.dealt)
    if not view.ending or start > 1:
        sheet.heading("More about this deal")
    if not view.ending:
        going_out = "Go out this turn" if view.my_turn else "Go out by a draw"
        sheet.row(going_out, figure_text(figures, "go_out"), label_ink="text")
        sheet.row("Your turns left", figure_text(figures, "turns_left"), label_ink="text")
        helping = f"{len(view.outs)} of {len(view.drawable)}"
        sheet.note(f"{helping} unseen cards would help: {spans(view.outs) or 'none'}", "text")
    if start > 1:
        dealt = f"Your first {start} cards were dealt rising."
        sheet.note(f"{dealt} {_racks(figures['dealt_start'], 'start at least as well')}")
