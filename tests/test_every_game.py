"""What must hold of every registered game, whatever its rules."""

import json
import pickle
from dataclasses import fields, is_dataclass
from random import Random

import pytest
from gmpy2 import mpq

from solitaires.core.errors import IllegalMove
from solitaires.core.figures import Exact, Table
from solitaires.core.jobs import final
from solitaires.games import GAMES, make_game
from solitaires.play.controller import Controller
from solitaires.play.deals import Deal, read_code
from solitaires.play.session import Session
from solitaires.play.stored.saves import decode, encode, save_of, session_of
from solitaires.present.table import Presenter
from solitaires.render.report import render_report

VARIANTS = [
    *((name, {}) for name in GAMES),
    ("frustration", {"deck": "spanish40", "play_on": True}),
    ("frustration", {"sizes": "3,1,2,2", "jokers": 2, "calls": "A,A,3"}),
    ("frustration", {"ranks": 6, "suits": 2, "band": 1, "wrap": True}),
    ("chance", {"deck": "spanish48"}),
    ("chance", {"ranks": 4, "suits": 2}),
    ("chance", {"deck": "spanish40", "ranks": 3, "suits": 3}),
    ("klondike", {"draw": 1}),
    ("racko", {"players": 2, "bots": "strong", "single": True}),
    ("racko", {"players": 3, "bots": "novice,casual", "bonus": True}),
    ("racko", {"players": 3, "people": 2, "target": 100}),
]
GAME_LIST = [make_game(name, options) for name, options in VARIANTS]


def over(games):
    return pytest.mark.parametrize("game", games, ids=lambda g: f"{g.name} {g.variant}".strip())


every_game = over(GAME_LIST)
without_choices = over([game for game in GAME_LIST if not game.adviser])


def random_play(game, seed, most=90):
    session, choose = Session(Deal(game, str(seed))), Random(seed).choice
    while session.ply < most and (moves := game.moves(session.mover_view)):
        session.move(choose(moves))
    return session


def each_position(session):
    for ply in range(len(session.states)):
        session.ply = ply
        yield


def with_cards_moved(session, ply, places):
    """The same moves on a deck in which each card of `places` is replaced by its value."""
    deck = tuple(places.get(card, card) for card in session.deal.deck)
    twin = Session(Deal(session.game, None, deck))
    twin.follow(session.moves[:ply])
    return twin


def exact_win(game, view):
    return (game.headline(view) or final(game.slow_figures(view))["win"]).ratio


@without_choices
def test_the_main_figures_alone_give_the_same_three_answers(game):
    def answers(is_brief):
        session = random_play(game, 1)
        session.is_brief = is_brief
        for _ in each_position(session):
            presenter = Presenter(Controller(session, kind="replay"))
            yield presenter.headline(), presenter.news(), presenter.game.hopes(), presenter.ending()

    assert list(answers(True)) == list(answers(False))


@every_game
def test_random_play_stays_legal_and_every_position_can_be_shown(game):
    for seed in range(3):
        session = random_play(game, seed)
        assert session.moves
        for _ in each_position(session):
            view = session.view
            assert session.status in ("playing", "won", "lost", "done")
            assert game.describe(view)
            assert game.progress(view)
            assert bool(session.narration()) == bool(session.ply)
            assert set(session.figures) <= set(game.labels)
            assert game.obvious_move(view) in (None, *game.moves(view))
            json.dumps([figure.to_json() for figure in session.figures.values()], allow_nan=False)


@every_game
def test_every_listed_move_is_taken_and_nonsense_is_refused(game):
    session = random_play(game, 1, most=12)
    for _ in each_position(session):
        for move in game.moves(session.mover_view):
            assert game.read_move(f" {move.swapcase()} ") == move
            assert game.apply(session.state, move, session.dealer) != session.state
        for nonsense in ("", "fly", "take-11", "play-ZZ", "9C-8", "-", "[/b]"):
            with pytest.raises(IllegalMove):
                session.move(nonsense)


@every_game
def test_why_has_something_to_say_from_the_deal_to_the_end(game):
    session = random_play(game, 5, most=60)
    for ply in (0, 1, session.ply // 2, session.ply):
        session.ply = ply
        lines = render_report(game.explain(session.view, session.figures), 76)
        assert len(lines) > 2  # more than a title and its rule


@without_choices
def test_a_game_without_choices_ends(game):
    for seed in range(5):
        session = random_play(game, seed, most=200)
        assert session.status != "playing"
        assert game.moves(session.view) == ()


@every_game
def test_a_save_replays_to_the_same_positions(game):
    session = random_play(game, 2, most=150)
    Controller(session).undo()
    reopened = session_of(decode(encode(save_of(session)), "save"), "save")
    assert (reopened.states, reopened.ply) == (session.states, session.ply)
    assert reopened.starts == session.starts
    reopened.seat = session.seat
    assert (reopened.game, reopened.figures) == (game, session.figures)


@every_game
def test_a_share_code_names_the_same_deal(game):
    seeded = Deal(game, "a b/ñ:%=,", known=True)
    for deal in (seeded, Deal(game, None, seeded.deck, known=True)):
        assert read_code(deal.code) == deal


@every_game
def test_a_view_has_no_way_back_to_the_deal(game):
    session = Session(Deal(game, "a secret seed"))
    view = session.view
    assert type(view) is not type(session.state)
    assert is_dataclass(view)
    assert not any(getattr(view, field.name) is session.state for field in fields(view))
    assert b"secret" not in pickle.dumps((game, view))


def shown_to(session, seat):
    """All that a front end can get for a seat, through the controller that holds the cards."""
    session.seat = seat
    controller, multiplayer = Controller(session, kind="replay"), session.game.multiplayer
    its_turn = multiplayer and seat == session.to_move
    return controller.snapshot, multiplayer.quick_move(session.mover_view) if its_turn else None


def peeks(game):
    """Whether permuting the cards that a seat has not seen changes anything that it is shown."""
    compared = 0
    for seed in range(6):
        session = random_play(game, seed, most=3 + 4 * seed)
        for seat in {*session.people, session.mover_at(session.ply)}:
            unseen = game.unseen(session.view_at(session.ply, seat))
            places = dict(zip(unseen, Random(seed).sample(unseen, len(unseen)), strict=True))
            twin = with_cards_moved(session, session.ply, places)
            if shown_to(twin, seat) != shown_to(session.copy(), seat):
                return True
            compared += twin.state != session.state
    assert compared
    return False


@every_game
def test_permuting_unseen_cards_changes_no_snapshot_or_bot_move(game):
    assert not peeks(game)


def test_that_check_catches_figures_that_peek_past_an_honest_view():
    last_state = []

    class Cheat(type(make_game("clock"))):
        def view(self, state, seat):
            last_state[:] = [state]
            return super().view(state, seat)

        def figures(self, view):
            return {"win": Exact(mpq(last_state[0].deal[0] < "9"))}

    assert peeks(Cheat())


@every_game
def test_a_snapshot_holds_no_state_or_seed(game):
    session = Session(Deal(game, "a secret seed"))
    stored = pickle.dumps(Controller(session).snapshot)
    assert b"secret" not in stored
    assert type(session.state).__name__.encode() not in stored


@without_choices
def test_every_exact_chance_is_its_own_mean_over_the_next_card(game):
    session, checked = random_play(game, 5), 0
    for ply in range(0, len(session.moves), 5):
        before, after = session.view_at(ply), session.view_at(ply + 1)
        shown = set(game.unseen(before)) - set(game.unseen(after))
        if len(shown) != 1:
            continue
        (card,) = shown
        views = [
            with_cards_moved(session, ply + 1, {card: other, other: card}).view
            for other in game.unseen(before)
        ]
        if game.headline_name:
            assert sum(exact_win(game, view) for view in views) / len(views) == exact_win(
                game, before
            )
        else:
            following = [game.figures(view) for view in views]
            for name, table in game.figures(before).items():
                for row, chance in table.ratios.items():
                    assert sum(f[name].ratios[row] for f in following) / len(views) == chance
        checked += 1
    assert checked


@over([game for game in GAME_LIST if game.headline_name and not game.adviser])
def test_the_mean_of_next_win_is_win_at_every_position(game):
    for seed in (1, 5):
        session = random_play(game, seed)
        for _ in each_position(session):
            view = session.view
            figures = session.figures | (final(game.slow_figures(view)) or {})
            assert ("next_win" in figures) == bool(game.moves(view))
            if game.moves(view):
                chances, wins = figures["next_chance"].ratios, figures["next_win"].ratios
                assert list(chances) == list(wins)
                assert sum(chances.values()) == 1
                assert sum(chances[row] * wins[row] for row in wins) == figures["win"].ratio


@every_game
def test_exact_chances_lie_between_0_and_1(game):
    session = random_play(game, 3, most=40)
    for _ in each_position(session):
        for figure in session.figures.values():
            if isinstance(figure, Table):
                assert all(0 <= chance <= 1 for chance in figure.ratios.values())
            elif isinstance(figure, Exact) and figure.unit == "chance":
                assert 0 <= figure.ratio <= 1
