"""Seeded RACK-O games at 80×24, with every sentence whole."""

from dataclasses import replace
from random import Random

import pytest

from solitaires.core.figures import Estimate
from solitaires.core.parts import Choice, Cost
from solitaires.games import make_game
from solitaires.games.racko.bots import quick_move
from solitaires.games.racko.placement import choice_reason
from solitaires.games.racko.words import ASSUMES, choice_words
from solitaires.play.deals import Deal
from solitaires.play.session import Session
from solitaires.tui.boards.racko.felt import log_entries
from tests.tui.clipping import clipped_words
from tests.tui.driver import playing

LONG = "Bartholomew1,Wilhelmina22,Maximiliano3,Christabelle"
TABLES = [
    {"target": 100},
    {"players": 3, "single": True},
    {"players": 2, "bonus": True, "target": 100},
    {"people": 4, "names": LONG, "target": 100},
    {"players": 2, "people": 2, "names": LONG[:25], "single": True},
]


def invent_figures(controller, rng):
    """Whatever the worker might find, the widest figures among them."""
    session, game = controller.session, controller.game
    view = session.view
    win = Estimate.of_share(rng.choice([0, 4000, rng.randrange(4000)]), 4000, assumes=ASSUMES)
    count = Estimate(10.5, 10.4, 10.6, 4000, unit="count")
    figures = {"match_win": win} | {f"away_{seat}": count for seat in range(4)}
    if not view.game_over:
        figures |= {} if view.ending else {"win": win, "turns_left": count}
        session.remember(session.ply, session.seat, figures)
    session.store.costs[session.ply] = Cost(win.value * rng.choice([0, 0, 0.02, 0.1, 0.5]))
    hopes = rng.sample(view.drawable, rng.randint(0, len(view.drawable) // 2))
    controller.analysis.hopes = tuple(map(str, hopes)) if view.my_turn and not view.holding else ()
    controller.close_hint()
    if view.my_turn and rng.random() < 0.3:
        controller.hint = tuple(
            Choice((move,), choice_words(view, move), win, reason=choice_reason(view, move))
            for move in rng.sample(game.moves(view), 4)
        )


@pytest.mark.parametrize("options", TABLES)
async def test_no_sentence_is_clipped(options):
    rng = Random(1)
    async with playing("racko", worker=False, settings={"bot_pace": "slow"}, **options) as d:
        controller, seen = d.screen.controller, 0
        for seed in range(2 if controller.game.players == 4 else 5):
            controller.switch_to(session := Session(Deal(controller.game, str(seed))))
            while True:
                if controller.curtain:
                    assert clipped_words(d.screen) == []
                    controller.lift_curtain()
                invent_figures(controller, rng)
                if session.view.ending or rng.random() < 0.4:
                    d.app.settings = replace(d.app.settings, more_figures=rng.random() < 0.3)
                    offered = d.screen.board.keys()
                    keys = {key.names: key.run for key in offered}
                    keys.get(rng.choice(["k", "right", "s", "", ""]), str)()
                    assert clipped_words(d.screen) == [], str(d.screen._paint(80, 24))
                    seen += 1
                if session.status != "playing":
                    break
                session.move(
                    "next" if session.view.ending else quick_move("casual", session.mover_view)
                )
                controller.go_to(session.ply)
        assert seen > 20


def test_the_log_names_only_your_own_blind_cards():
    session = Session(Deal(make_game("racko"), "5"))
    session.follow(["draw", "keep-2", "draw", "keep-3", "draw"])
    mine, theirs, drawing = log_entries(session.view, 4)
    assert mine == ("You", f"kept {session.view.rack[1]} in slot 2, discarded 54")
    assert theirs[1].startswith("kept a card in slot 3, discarded ")
    assert drawing == ("Bot 2", "drew blind")
