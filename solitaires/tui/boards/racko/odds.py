"""RACK-O's part of the odds panel: the match, the rack as it stands, and as it was dealt."""

from itertools import groupby

from solitaires.core.figures import Estimate, Exact, Figures, Number
from solitaires.core.numbers import number_text, one_in
from solitaires.core.text import counted
from solitaires.games.racko.odds import in_order
from solitaires.games.racko.rack import SLOTS, ascending_start, spans
from solitaires.games.racko.view import View
from solitaires.tui.drawing.sheet import Sheet


def figure_text(figures: Figures, name: str) -> str:
    figure = figures.get(name)
    return number_text(figure, 1) if isinstance(figure, Number) else "…"


def draw_rack_odds(sheet: Sheet, view: View, figures: Figures) -> None:
    if not view.game_over:
        chance = figures.get("match_win" if view.ending else "win")
        sheet.note(f"Assumes {chance.assumes}" if isinstance(chance, Estimate) else "", rows=2)
    if not view.rules.single:
        sheet.row("Win the match", figure_text(figures, "match_win"))
    if not view.ending:
        sheet.row("Your turns left", figure_text(figures, "turns_left"))
        _draw_rack(sheet, view, figures)
    sheet.heading("Your dealt rack")
    _draw_rarity(sheet, f"{in_order(view.dealt)}+ in order", figures["dealt_order"])
    if (start := ascending_start(view.dealt)) > 1:
        _draw_rarity(sheet, f"First {start} ascend", figures["dealt_start"])
    if not view.rules.single and sheet.room > len(view.scores) + 1:
        sheet.heading("Scores", f"to {view.rules.target}")
        for seat, score in enumerate(view.scores):
            ink = "accent" if seat == view.seat else "dim"
            sheet.bar(
                f"{view.names[seat]:{max(map(len, view.names))}}",
                score / view.rules.target,
                f"{score:3}",
                ink,
            )


def _draw_rarity(sheet: Sheet, label: str, figure: object) -> None:
    if isinstance(figure, Exact):
        sheet.row(label, one_in(figure.ratio))


def _draw_rack(sheet: Sheet, view: View, figures: Figures) -> None:
    outs = view.outs
    sheet.heading(f"Your rack: {view.cards_away} away", "exact")
    going_out = "Go out this turn" if view.my_turn else "Go out by a draw"
    sheet.row(going_out, figure_text(figures, "go_out"))
    sheet.row("A blind draw helps", figure_text(figures, "improve"))
    lines = view.rules.top // SLOTS
    if sheet.room >= lines + 6 and sheet.width >= 3 * SLOTS:
        sheet.heading("Outs", f"{len(outs)} of {len(view.drawable)} unseen")
        _draw_outs(sheet, view, frozenset(outs))
    else:
        words = counted(len(outs), "out") + f" within {_stretches(view)}" * bool(outs)
        sheet.note(words, "text", rows=max(min(sheet.room - 3, 3), 1))


def _stretches(view: View) -> str:
    """The outs in few words: a stretch runs on over cards that no draw can bring."""
    groups = groupby(view.drawable, frozenset(view.outs).__contains__)
    runs = [list(cards) for are_outs, cards in groups if are_outs]
    return spans(card for run in runs for card in range(run[0], run[-1] + 1))


def _draw_outs(sheet: Sheet, view: View, outs: frozenset[int]) -> None:
    """Every number of the deck: lit if it is an out, a dot if no draw can bring it."""
    pitch = min(sheet.width // SLOTS, 4)
    grid = sheet.take(view.rules.top // SLOTS).centred(SLOTS * pitch, SLOTS)
    for card in range(1, view.rules.top + 1):
        y, column = divmod(card - 1, SLOTS)
        if card in outs:
            grid.text(column * pitch, y, f"{card:2}", "on_accent bold", "accent")
        else:
            sign = card if card in view.drawable else "·"
            grid.text(column * pitch, y, f"{sign:>2}", "dim")
