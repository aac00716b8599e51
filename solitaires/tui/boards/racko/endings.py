"""What the card says at the end of a deal, and at the end of a match."""

from solitaires.core.text import counted, listed
from solitaires.games.racko.rack import OUT_POINTS
from solitaires.games.racko.rules import ROUND_LIMIT
from solitaires.games.racko.view import View
from solitaires.tui.boards.base import Ending

ENDING_ROWS = 6  # in the middle of the felt, with a fact of two lines
_PLACES = ("first", "second", "third", "fourth")


def ending_of(view: View, people: int) -> Ending | None:
    """The first `people` seats are people's. A win for any of them is celebrated."""
    if view.ending is None:
        return None
    winner = view.ending.winner
    if not view.game_over:
        presses = (("space", "next deal"), ("v", "review"))
        return Ending(_deal_result(view), _race(view), False, presses, 0.5)
    if view.rules.single:
        won = winner is not None and winner < people
        return Ending(_deal_result(view), _deal_fact(view, people), won, place=0.5)
    presses = (("enter", "new match"), ("v", "review"))
    won = view.leaders[0] < people
    return Ending(_match_result(view), _match_fact(view, people), won, presses, 0.5)


def _deal_result(view: View) -> str:
    assert view.ending
    if view.ending.winner is None:
        return f"Nobody went out in {ROUND_LIMIT} rounds"
    return f"RACK-O! {view.names[view.ending.winner]} went out"


def _deal_fact(view: View, people: int) -> str:
    assert view.ending
    length = f"It took {counted(view.round, 'round')}." if view.turns else "It was dealt in order."
    if people == 1 and view.cards_away:
        return f"{length} You had {counted(view.cards_away, 'card')} left to change."
    return length


def _race(view: View) -> str:
    name = view.names[view.leaders[0]]
    lead = "You lead" if name == "You" else f"{name} leads"
    lead = lead if len(view.leaders) == 1 else "The lead is shared"
    return f"{lead} with {max(view.scores)} in the race to {view.rules.target}."


def _match_result(view: View) -> str:
    if len(view.leaders) > 1:
        return "The match ends in a tie!"
    return f"{view.names[view.leaders[0]]} won the match!"


def _match_fact(view: View, people: int) -> str:
    best, deals = max(view.scores), counted(len(view.score_sheet), "deal")
    if len(view.leaders) > 1:
        return f"{listed([view.names[seat] for seat in view.leaders])} won with {best} points each."
    if people == 1 and view.seat not in view.leaders:
        own = view.scores[view.seat]
        place = _PLACES[sum(score > own for score in view.scores)]
        return f"After {deals} you came {place}, {best - own} points behind the winning score."
    outs = sum(deal[view.leaders[0]] >= OUT_POINTS for deal in view.score_sheet)
    margin = best - sorted(view.scores)[-2]
    return f"A win by {margin} points, with {best} in all, after going out in {outs} of {deals}."
