"""Frustration's second page: the cards that are left, the game's end, and the matches."""

from itertools import pairwise

from gmpy2 import mpq

from solitaires.core.figures import Exact, Figures, Table
from solitaires.core.numbers import percent
from solitaires.games.frustration.game import Frustration
from solitaires.games.frustration.table import View
from solitaires.tui.drawing.sheet import Sheet, draw_columns


def draw_laws(sheet: Sheet, game: Frustration, view: View, figures: Figures) -> None:
    """Under the first page, in a tall window, only the parts that have room."""
    safe, ends, matches = (figures.get(name) for name in ("next_safe", "ends", "matches"))
    board = game.board(view)
    if isinstance(safe, Exact) and game.moves(view) and _has_room(sheet, 2):
        sheet.heading("The next card is safe")
        sheet.row(f"{int(safe.ratio * board.size):,} of {board.size:,}", percent(safe.ratio))
    if isinstance(matches, Table) and _has_room(sheet, 7):
        _draw_matches(sheet, matches, game.poisson_guess(view, sheet.width // 3))
    if isinstance(ends, Table) and not view.matches and len(ends.ratios) > 1:
        _draw_ends(sheet, ends)
    if _has_room(sheet, 4):
        _draw_left(sheet, game, view)


def _has_room(sheet: Sheet, rows: int) -> bool:
    return sheet.room >= rows + sheet.roomy


def draw_deal_among_all(sheet: Sheet, at_start: Figures, count: int) -> None:
    """How many matches deals have, with this deal's count marked."""
    law = at_start.get("matches")
    if not (isinstance(law, Table) and _has_room(sheet, 2)):
        return
    sheet.heading("Matches in a deal")
    rows, top = list(law.ratios.items()), float(max(law.ratios.values()))
    room = min(sheet.room, 14)
    for label, chance in rows[max(count + 1 - room, 0) :][:room]:
        is_ours = label == str(count)
        name, ink = f"{'▸' if is_ours else ' '}{label:>2}", "accent" if is_ours else "dim"
        sheet.bar(name, float(chance) / top, f"{percent(chance):>7}", ink)


def _draw_matches(sheet: Sheet, matches: Table, guesses: list[float]) -> None:
    sheet.heading("Matches still to come")
    rows = list(zip(matches.ratios.items(), guesses, strict=False))
    top = max(max(float(chance), guess) for (_, chance), guess in rows) or 1
    plot, axis = sheet.take(3), sheet.take(1)
    for index, ((label, chance), guess) in enumerate(rows):
        draw_columns(plot.part(3 * index, 0, 1, plot.height), [float(chance) / top])
        draw_columns(plot.part(3 * index + 1, 0, 1, plot.height), [guess / top], "dim")
        axis.text(3 * index, 0, label, "dim")
    (_, none), guess = rows[0]
    sheet.row("█ none at all", percent(none), "accent", "accent")
    sheet.row("█ Poisson guess" if guess >= 1e-5 else "█ Poisson", percent(guess), "dim")


def _draw_ends(sheet: Sheet, ends: Table) -> None:
    """The chance of a loss at each card; where room is short, a column is a few cards' mean."""
    if not _has_room(sheet, 5):
        return
    stretches = [
        (int(label.partition("-")[0]), int(label.rpartition("-")[2]), chance)
        for label, chance in ends.ratios.items()
        if label != "win"
    ]
    per_card = [float(p) / (b - a + 1) for a, b, p in stretches for _ in range(a, b + 1)]
    cuts = [len(per_card) * column // sheet.width for column in range(sheet.width + 1)]
    groups = [per_card[a : max(b, a + 1)] for a, b in pairwise(cuts)]
    means = [sum(group) / len(group) for group in groups]
    sheet.heading("Where a loss would come")
    draw_columns(sheet.take(2), [mean / (max(means) or 1) for mean in means], "dim")
    sheet.row(f"card {stretches[0][0]:,}", f"card {stretches[-1][1]:,}", "dim")
    lost, middle = mpq(0), sheet.take(1)
    for _, last, chance in stretches:
        lost += chance
        if 2 * lost >= 1:
            middle.line(0, f"{percent(lost, 0)} lost by card {last:,}")
            return


def _draw_left(sheet: Sheet, game: Frustration, view: View) -> None:
    """Cards and calls left by rank; of a wide deck, the ranks from the next call on."""
    board, ranks = game.board(view), game.called_ranks
    signs = [rank.code if sheet.width < 38 else rank.sign for rank in ranks]
    pitch = 1 + max(*map(len, signs), len(str(max(*board.cards, *board.calls))))
    count = min((sheet.width + 1) // pitch, len(ranks))
    following = game.call_order[len(view.turned)]
    first = min(following, len(ranks) - count)
    sheet.heading("Cards, then calls, left")
    area = sheet.take(3)
    for column, rank in enumerate(range(first, first + count), 1):
        x, is_next = column * pitch - 1, rank == following
        area.text(x, 0, signs[rank], "accent bold underline" if is_next else "dim", align="right")
        for y, left in ((1, board.cards[rank]), (2, board.calls[rank])):
            area.text(x, y, str(left), "text" if left else "faint", align="right")
