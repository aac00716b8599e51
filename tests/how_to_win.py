"""What the tests of "How to win" share with its benchmark."""

import re
from pathlib import Path

from examples import klondike_rules
from solitaires.api.views import public_view
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.rules import DRAW, apply
from solitaires.present.games.how_to_win import (
    GUIDES,
    measured,
    wins_words,
    worth_words,
)

MANUAL = Path(__file__).parents[1] / "docs/how-to-win.md"


class Unlisted(Klondike):
    """Listing the legal moves would take a third of the time, and the player never reads them."""

    def moves(self, view):
        return ()


def klondike_line(state, rules):
    """The moves that `simulate` would make, in a fraction of the time.

    Once the stock is known, drawing to a card does not change the player's mind, so it is asked
    only once. tests/games/test_klondike_rules_player.py checks that.
    """
    game, met = Unlisted(), set()
    while (position := (state.columns, state.waste, state.stock, state.redeals > 0)) not in met:
        met.add(position)
        view = public_view(game, state.view())
        if None in view.stock:
            card, move = None, klondike_rules.follow_rules(view, rules)
        elif best := klondike_rules.best_move(view, rules):
            card, move = best.from_stock and best.card, str(best)
        else:
            return
        while card and card not in state.waste[-1:]:
            yield DRAW, (state := apply(state, DRAW))
        yield move, (state := apply(state, move))
        if state.won:
            return


def manual():
    """The page, with each game's rules and figures between its two marks."""

    def section(match):
        game = match[1]
        guide, left_out = GUIDES[game], measured()[game].left_out
        rows = [
            f"| {number} | **{rule.title}.** {rule.words} | {worth_words(left_out[name].worth)} |"
            for number, (name, rule) in enumerate(guide.rules.items(), 1)
        ]
        table = "\n".join(["| | Rule | Worth |", "|---|---|---|", *rows])
        return f"<!-- {game} -->\n{wins_words(game)}\n\n{guide.opening}\n\n{table}\n<!-- end -->"

    return re.sub(r"<!-- (\w+) -->.*?<!-- end -->", section, MANUAL.read_text("utf-8"), flags=re.S)
