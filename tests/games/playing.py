"""Playing a game without choices, for the tests of the exact games."""

from solitaires.core.jobs import final
from solitaires.core.shuffle import Dealer


def views(game, deal):
    """Every view of a game played to its end, from a seed or a tuple of cards."""
    dealer = Dealer(deal) if isinstance(deal, str) else Dealer.stacked(deal)
    state = game.start(dealer)
    seen = [game.view(state, 0)]
    while move := game.obvious_move(seen[-1]):
        state = game.apply(state, move, dealer)
        seen.append(game.view(state, 0))
    return seen


def all_figures(game, view):
    slow = final(game.slow_figures(view)) if game.has_slow_figures(view) else {}
    return game.figures(view) | slow


def why(game, view):
    """An explanation as text, at the width of a standard terminal."""
    from solitaires.render.report import render_report

    lines = render_report(game.explain(view, game.figures(view)), 76)
    return " ".join(" ".join(line.plain for line in lines).split())
