"""Frustration's part of the odds panel: the next card, the game's end, and the matches."""

from solitaires.core.figures import Exact, Figures, Table
from solitaires.core.numbers import percent
from solitaires.games.frustration.game import Frustration
from solitaires.games.frustration.table import View
from solitaires.tui.drawing.charts import draw_columns
from solitaires.tui.drawing.sheet import Sheet


def draw_laws(sheet: Sheet, game: Frustration, view: View, figures: Figures) -> None:
    safe, ends, matches = (figures.get(name) for name in ("next_safe", "ends", "matches"))
    if isinstance(safe, Exact) and game.moves(view):
        sheet.take(not sheet.roomy)
        sheet.heading("Next card is safe")
        sheet.row(
            game.danger(view).replace(" among ", " in ").removesuffix(" cards"), percent(safe.ratio)
        )
    if isinstance(ends, Table) and not view.matches and len(ends.ratios) > 1:
        _draw_ends(sheet, ends)
    if isinstance(matches, Table):
        _draw_matches(
            sheet, matches, game.poisson_guess(view, min(len(matches.ratios), sheet.room + 9))
        )


def draw_deal_among_all(sheet: Sheet, at_start: Figures, count: int) -> None:
    """How many matches deals have, with this deal's count marked."""
    law = at_start.get("matches")
    if not isinstance(law, Table):
        return
    sheet.take(not sheet.roomy)
    sheet.heading("Matches in a deal")
    rows, top = list(law.ratios.items()), float(max(law.ratios.values()))
    room = min(sheet.room, 14)
    for label, chance in rows[max(count + 1 - room, 0) :][:room]:
        is_ours = label == str(count)
        name, ink = f"{'▸' if is_ours else ' '}{label:>2}", "accent" if is_ours else "dim"
        sheet.bar(name, float(chance) / top, f"{percent(chance):>7}", ink)


def _draw_ends(sheet: Sheet, ends: Table) -> None:
    """The chance of a loss at each card; where room is short, a column is a few cards' mean."""
    per_card: list[float] = []
    labels = [label for label in ends.ratios if label != "win"]
    for label in labels:
        first, _, last = label.partition("-")
        cards = int(last or first) - int(first) + 1
        per_card += [float(ends.ratios[label]) / cards] * cards
    cuts = [len(per_card) * column // sheet.width for column in range(sheet.width)]
    groups = [
        per_card[a : max(b, a + 1)] for a, b in zip(cuts, [*cuts[1:], len(per_card)], strict=True)
    ]
    means = [sum(group) / len(group) for group in groups]
    sheet.heading("Where the game ends")
    draw_columns(sheet.take(4 if sheet.roomy else 2), [m / (max(means) or 1) for m in means], "dim")
    axis = sheet.row(f"card {labels[0].partition('-')[0]}", labels[-1].rpartition("-")[2], "dim")
    passed = 0
    for label in labels:
        passed += ends.ratios[label]
        if 2 * passed >= 1:
            axis.text(
                axis.width // 2 + 2,
                0,
                f"half by {label.rpartition('-')[2]}",
                "text",
                align="centre",
            )
            return


def _draw_matches(sheet: Sheet, matches: Table, guesses: list[float]) -> None:
    sheet.heading("Matches to come")
    rows = list(zip(matches.ratios.items(), guesses, strict=False))
    if sheet.roomy:
        sheet.row("", "exact  Poisson", "dim")
        top = max(float(chance) for (_, chance), _ in rows) or 1
        likely = [row for row in rows if row[0][0] == "0" or max(row[0][1], row[1]) >= 1e-4]
        for (label, chance), guess in likely[: sheet.room - 1]:
            sheet.bar(
                f"{label:>2}",
                float(chance) / top,
                f"{percent(chance):>8} {percent(guess):>8}",
                "accent",
            )
        return
    rows = rows[: sheet.width // 3]
    top = max(max(float(chance), guess) for (_, chance), guess in rows) or 1
    plot = sheet.take(max(min(sheet.room - 3, 3), 1))
    axis = sheet.take(1)
    for index, ((label, chance), guess) in enumerate(rows):
        draw_columns(plot.part(3 * index, 0, 1, plot.height), [float(chance) / top])
        draw_columns(plot.part(3 * index + 1, 0, 1, plot.height), [guess / top], "dim")
        axis.text(3 * index, 0, label, "dim")
    (_, none), guess = rows[0]
    sheet.row("Exact, at left: 0", percent(none), "accent", "accent")
    sheet.row("Poisson, right: 0", percent(guess), "dim")
