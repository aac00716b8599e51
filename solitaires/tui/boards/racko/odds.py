"""RACK-O's part of the odds panel."""

from textwrap import wrap

from solitaires.core.cards import Deck
from solitaires.core.figures import Exact, Figures, Number
from solitaires.core.numbers import number_text
from solitaires.core.text import counted
from solitaires.games.prospects import how_many_deals
from solitaires.games.racko.odds import in_order
from solitaires.games.racko.rack import ascending_start, spans, winning_slot
from solitaires.games.racko.view import View
from solitaires.games.racko.words import out_of_reach
from solitaires.tui.drawing.sheet import Sheet


def figure_text(figures: Figures, name: str) -> str:
    """Empty until the figure has come."""
    figure = figures.get(name)
    return number_text(figure, 1) if isinstance(figure, Number) else ""


def draw_hopes(sheet: Sheet, view: View, hopes: Deck | None) -> None:
    """The draws that would be lucky; then, while there is room, where other good cards are."""
    if view.game_over:
        return
    cards = [int(card) for card in hopes or ()]
    wins = cards and all(winning_slot(view.rack, card, view.rules) is not None for card in cards)
    sheet.heading("Hoping for", "to win" if wins else "if you draw" if cards else "")
    if view.ending:
        needed = view.rules.target - view.scores[view.seat]
        sheet.note(
            f"A good rack next. You are {needed} points short of {view.rules.target}.", "text"
        )
        return
    if cards:
        sheet.note(_card_words(cards, sheet), "accent bold")
    elif view.drawn:
        sheet.note(f"First play the {view.drawn}.")
    elif not view.my_turn:
        sheet.note("It is not your turn yet.")
    else:
        sheet.note("working it out…" if hopes is None else "No draw stands out.")
    for place, others in out_of_reach(view).items():
        if _fits(words := f"{place}: {spans(others)}", sheet):
            sheet.note(words)


def _fits(words: str, sheet: Sheet) -> bool:
    return len(wrap(words, sheet.width)) <= sheet.room


def _card_words(cards: list[int], sheet: Sheet) -> str:
    """The commas go before any card does."""
    words = f"{'any of' if len(cards) > 1 else 'the'} {spans(cards)}"
    return words if _fits(words, sheet) else spans(cards).replace(",", "")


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
        outs = spans(view.outs) or "none"
        sheet.note(f"{helping} unseen cards would leave fewer to change: {outs}", "text")
    if start > 1:
        dealt = f"Your first {start} cards were dealt rising."
        sheet.note(f"{dealt} {_racks(figures['dealt_start'], 'start at least as well')}")
