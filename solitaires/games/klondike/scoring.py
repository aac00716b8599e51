"""What moves are worth: points in the standard score, and dollars in Vegas."""

from solitaires.games.klondike.table import Table

FROM_WASTE, HOME, TURNED, BROUGHT_DOWN = 5, 10, 5, -15
STAKE, A_CARD = 52, 5  # dollars


def for_redeal(table: Table) -> int:
    return -100 if table.draw == 1 else -20 if table.redeals >= 2 else 0


def money_for(cards_home: float) -> float:
    return A_CARD * cards_home - STAKE


def score(table: Table) -> int:
    return int(money_for(sum(table.foundations))) if table.vegas else table.points
