"""Klondike in words."""

from collections.abc import Sequence

from solitaires.core.cards import Deck
from solitaires.core.parts import Move
from solitaires.core.text import counted, listed
from solitaires.games.klondike.rules import DRAW, FOUNDATION, after, parts_of, show
from solitaires.games.klondike.table import UNSEEN, Table, View

# What the figures assume.
FORESIGHT = "perfect foresight"
FOLLOWING = "that you follow the hint"
BEST_PLAY = "the best play without foresight"

FEW_UNSEEN = 7  # with no more cards unseen, every arrangement of them is solved


def move_words(table: Table, move: Move) -> str:
    """A move about to be made: '9♣ onto 10♦'."""
    if move == DRAW:
        return "draw" if table.stock else "turn the waste over"
    card, target = parts_of(move)
    if target == FOUNDATION:
        return f"{show(card)} to its foundation"
    onto = table.columns[target].up
    place = f"onto {show(onto[-1])}" if onto else f"to column {target + 1}"
    return f"{show(card)} {'back ' if table.on_foundation(card) else ''}{place}"


def line_words(table: Table, moves: Sequence[Move]) -> str:
    """A line by its last move, which the others prepare: '9♣ onto 10♦, after 2 draws'."""
    *setup, last = moves
    if not setup:
        return move_words(table, last)
    words = move_words(after(table, setup), last).replace("to its foundation", "up")
    if cards := [show(parts_of(move)[0]) for move in setup if move != DRAW]:
        return f"{words}, after moving {listed(list(dict.fromkeys(cards)), 3)}"
    return f"{words}, after {counted(len(setup), 'draw')}"


def narrate(before: View, move: Move, after: View) -> str:
    if move == DRAW:
        drawn = after.waste[len(before.waste) :]
        return f"drew {cards_text(drawn)}" if drawn else "turned the waste over"
    for old, new in zip(before.columns, after.columns, strict=True):
        if len(new.down) < len(old.down):
            return f"{move_words(before, move)}, turning {show(new.up[0])}"
    return move_words(before, move)


def luck_words(before: View, after: View) -> str:
    """The cards that have come to light between two views."""
    shown = set(before.unseen) - set(after.unseen)
    drawn = tuple(card for card in after.waste + after.stock if card in shown)
    if len(shown) > 3:
        return f"you saw {len(shown)} new cards"
    if len(drawn) == len(shown):
        return f"you drew {cards_text(drawn)}" if drawn else ""
    cards = cards_text(tuple(card for card in before.unseen if card in shown))
    return f"it turned up {cards}"


def automatic_luck_words(before: View, chosen: View, after: View) -> str:
    """Empty unless a card that went up by itself, after the view `chosen`, turned another."""
    columns = zip(chosen.columns, after.columns, strict=True)
    lifted = [old.up[0] for old, new in columns if len(new.down) < len(old.down)]
    shown = tuple(card for card in before.unseen if card not in after.unseen)
    if len(lifted) == len(shown) == 1:
        return f"{show(lifted[0])} went up, turning {show(shown[0])}"
    if lifted and len(shown) <= 3:
        return f"then you saw {cards_text(shown)}"
    return ""


def describe(view: View) -> list[str]:
    foundation = cards_text(tuple(filter(None, view.foundation_tops))) or "empty"
    waste = f"{cards_text(view.waste[-3:])} (last on top)" if view.waste else "empty"
    lines = [
        f"Stock: {counted(len(view.stock), 'card')}. Waste: {waste}. Foundations: {foundation}."
    ]
    if view.passes:
        lines.append(pass_words(view))
    for number, (down, up) in enumerate(view.columns, 1):
        hidden = f"{len(down)} face down, " if down else ""
        lines.append(f"Column {number}: {hidden}{cards_text(up) or 'empty'}")
    return lines


def pass_words(table: Table) -> str:
    """Where the stock stands, under a limit."""
    if not table.can_draw:
        return "No card is left to draw."
    if table.last_pass:
        return "This is the last pass through the stock."
    return f"This is pass {table.redeals + 1} of {table.passes} through the stock."


def cards_text(cards: Deck) -> str:
    return " ".join(card if card == UNSEEN else show(card) for card in cards)
