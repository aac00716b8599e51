"""The example player of "How to win", and the benchmark that measures it."""

import ast
from functools import partial
from pathlib import Path

import pytest

import solitaires
from examples import klondike_rules
from examples.klondike_rules import RULES, follow_rules
from solitaires.api.views import public_view
from solitaires.core.shuffle import Dealer
from solitaires.games.klondike import stock
from solitaires.games.klondike.game import Klondike
from solitaires.lab.simulate import UserPolicy, play_game
from solitaires.play.deals import Deal
from tests.how_to_win import klondike_line


@pytest.mark.parametrize("left_out", [None, *RULES])
def test_the_benchmark_makes_the_moves_that_simulate_does(left_out):
    rules = set(RULES) - {left_out}
    for seed in (f"{left_out}-1", f"{left_out}-2"):
        player = UserPolicy(partial(follow_rules, rules=rules), public_view)
        history = play_game(Deal(Klondike(), seed), [player], seed)
        moves, states = zip(*klondike_line(Klondike().start(Dealer(seed)), rules), strict=True)
        assert list(moves[: history.ply]) == history.moves  # which end once the game is lost
        assert states[-1].won == (history.status == "won")


def test_it_sees_what_the_table_marks_and_every_rule_changes_some_move():
    game, matter = Klondike(), set()
    for seed in "abcdefgh":
        for _, state in klondike_line(game.start(Dealer(seed)), RULES):
            view = state.view()
            seen = public_view(game, view)
            assert klondike_rules.Table.of(seen).reach - {None} == {*stock.within_reach(view)}
            fewer = {rule: set(RULES) - {rule} for rule in set(RULES) - matter}
            matter |= {r for r in fewer if follow_rules(seen, fewer[r]) != follow_rules(seen)}
    assert matter == set(RULES)


@pytest.mark.parametrize("options", [{"draw": 1}, {"passes": 2}, {"scoring": "vegas", "draw": 1}])
def test_its_moves_are_legal_in_other_variants(options):
    assert solitaires.simulate("klondike", follow_rules, deals=3, seed=1, **options).samples == 3


def test_it_imports_only_the_public_api():
    nodes = ast.walk(ast.parse(Path(klondike_rules.__file__).read_text("utf-8")))
    names = {
        getattr(node, "module", None) or node.names[0].name
        for node in nodes
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert {name for name in names if name.startswith("solitaires")} == {"solitaires"}
