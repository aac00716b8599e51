import json
from random import Random

import pytest

import solitaires
from solitaires.core.jobs import final
from solitaires.games.racko.game import Racko
from solitaires.lab.arena import open_contest
from solitaires.lab.simulate import PATIENCE


def novice(view):
    card = view.drawn or view.face_up
    slot = (10 * card - 1) // view.top
    if (10 * view.rack[slot] - 1) // view.top != slot:
        return f"{'keep' if view.drawn else 'take'}-{slot + 1}"
    return "discard" if view.drawn else "draw"


def test_a_copy_of_novice_wins_its_fair_share_and_the_very_deals_that_novice_wins():
    result = solitaires.arena("novice", novice, "novice", "novice", deals=200, seed=1)
    share = result.seats[1].win_share
    assert share.low < 0.25 < share.high
    assert (
        result.to_json()
        == final(open_contest(Racko(single=True), ["novice"] * 4, 200, "1")).to_json()
    )


def test_a_result_stays_with_its_bot_as_the_seats_go_round():
    idle = lambda view: view.legal_moves[0]  # noqa: E731
    result = solitaires.arena(idle, "expert", idle, matches=2, seed=1)
    assert [(seat.bot, seat.win_share.value, seat.match_share.value) for seat in result.seats] == [
        ("<lambda>", 0, 0),
        ("expert", 1, 1),
        ("<lambda>", 0, 0),
    ]
    assert result.to_json()["seats"][1]["mean_points"] == 75


def test_a_deal_that_nobody_can_finish_ends(tmp_path):
    result = solitaires.arena(*[lambda view: view.legal_moves[0]] * 2, deals=1, seed=1)
    assert "1 deal had no winner" in str(result)
    assert "1 deal had no winner" in result._repr_html_()


def test_levels_alone_give_what_the_command_prints(run):
    printed = run("arena", "strong", "casual", "--deals", 50, "--seed", 7, "--json").stdout
    result = solitaires.arena("strong", "casual", deals=50, seed=7)
    assert json.loads(json.dumps(result.to_json())) == json.loads(printed)
    assert result.seats[0].win_share.value == json.loads(printed)["seats"][0]["win_share"]


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (lambda view: "discard", "played 'discard': no card has been drawn"),
        (lambda view: view.rack[10], "raised IndexError"),
        (lambda view: next(iter(())), "raised StopIteration"),
        (lambda view: None, "returned None, but a move is a string"),
    ],
)
def test_a_fault_names_the_deal_and_the_move(bot, words):
    first = solitaires.start("racko", "x-3", players=2, single=True).view

    def mine(view):
        return (bot if view == first else novice)(view)

    with pytest.raises(solitaires.InputError) as caught:
        solitaires.arena(mine, "casual", seed="x")
    assert str(caught.value).startswith(f"deal 3 (seed 'x-3'), move 1: mine {words}")
    assert caught.value.__notes__ == [f"It saw {first}"]


def test_an_interrupt_says_where_the_function_was():
    def endless(view):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        solitaires.simulate("klondike", endless, seed=1)
    assert caught.value.__notes__[0].startswith("deal 1 (seed '1-1'), move 1: endless")


def test_an_illegal_klondike_move_is_named():
    with pytest.raises(solitaires.InputError, match=r"deal 1 .*, move 2: <lambda> played 'KS-F'"):
        solitaires.simulate("klondike", lambda view: "KS-F" if view.waste else "draw", seed=1)


@pytest.mark.parametrize(
    ("move", "options", "asked"),
    [("draw", {}, PATIENCE), (None, {}, 1), ("draw", {"passes": 1}, 8)],
)
def test_klondike_is_lost_by_going_round_giving_up_or_running_out(move, options, asked):
    views = []

    def player(view):
        views.append(view)
        return move if move in view.legal_moves else None

    assert solitaires.simulate("klondike", player, deals=1, seed=1, **options).value == 0
    assert len(views) - asked in (0, bool(options))


def test_a_player_who_moves_at_random_comes_to_an_end():
    choose = Random(1).choice
    share = solitaires.simulate("klondike", lambda v: choose(v.legal_moves), deals=3, seed=1)
    assert (share.samples, share.assumes) == (3, "that <lambda> plays")


def test_a_function_that_plays_the_solvers_line_wins():
    solution = solitaires.solve("x-1", draw=1)
    line = iter(solution.moves)
    assert (solution.verdict, solution.seed) == ("win", "x-1")
    assert (
        solitaires.simulate("klondike", lambda _: next(line), deals=1, seed="x", draw=1).value == 1
    )


@pytest.mark.parametrize("passes", [1, 9])
def test_solve_takes_any_limit_on_passes_as_its_command_does(run, passes):
    printed = json.loads(run("solve", "--seed", 5, "--passes", passes, "--json").stdout)
    assert solitaires.solve(5, passes=passes) == (printed["verdict"], tuple(printed["moves"]), "5")
    assert printed["verdict"] == ("loss" if passes == 1 else "win")


def test_solve_takes_cards_and_says_when_there_is_no_win(run):
    deck = run("deal", "klondike", "--seed", 1, "--format", "line").stdout
    assert solitaires.solve(cards=deck)[:2] == solitaires.solve(1)[:2]
    verdicts = {solitaires.solve(seed).verdict for seed in range(1, 12)}
    assert verdicts == {"win", "loss"}


@pytest.mark.parametrize(
    ("name", "options", "deals"),
    [("clock", {}, 60), ("frustration", {"ranks": 3, "suits": 1}, 30), ("klondike", {}, 3)],
)
def test_our_play_wins_the_deals_that_it_wins_at_the_table(name, options, deals):
    won = 0
    for number in range(1, deals + 1):
        game = solitaires.start(name, f"1-{number}", **options)
        while game.legal_moves and (moves := _hinted(game) if name == "klondike" else ["turn"]):
            for move in moves:
                game.move(move)
        won += game.status == "won"
    assert 0 < won < deals
    assert solitaires.simulate(name, deals=deals, seed=1, **options).value == won / deals


def _hinted(game):
    return next((choice.moves for choice in game.hint()), ())


def test_racko_is_simulated_deal_by_deal_from_the_first_seat():
    seats = set()
    share = solitaires.simulate(
        "racko", lambda view: seats.add(view.seat) or novice(view), deals=20, seed=1, bots="novice"
    )
    assert (seats, share.samples, 0 < share.value < 1) == ({0}, 20, True)
    assert solitaires.simulate("racko", deals=3, seed=1, bots="novice").value > 0


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: solitaires.arena(novice), "2 to 4 bots, not 1"),
        (lambda: solitaires.arena(novice, 3), "a function from a view to a move, not 3"),
        (lambda: solitaires.arena(novice, "casual", deals=0), "deals must be at least 1"),
        (lambda: solitaires.arena(novice, "casual", deals=1, matches=1), "not both"),
        (lambda: solitaires.simulate("klondike-deal"), "nothing to win"),
        (lambda: solitaires.simulate("clock", deals=1e3), "a whole number"),
        (lambda: solitaires.solve(1, seconds=0), "more than 0"),
    ],
)
def test_bad_input(call, words):
    with pytest.raises(solitaires.InputError, match=words):
        call()


def test_vegas_is_simulated_in_dollars_too():
    line = iter(solitaires.solve("x-1", draw=1, passes=3).moves)
    results = solitaires.simulate(
        "klondike", lambda _: next(line, None), deals=4, seed="x", draw=1, passes=3, scoring="vegas"
    )
    money = results.money
    assert (results.value, money.value, money.samples) == (0.25, (208 - 3 * 52) / 4, 4)
    assert -52 <= money.low < money.value < money.high <= 208
    assert results.to_json()["money"] == money.to_json()
    assert "money: ≈+$13 (estimate" in repr(results)
    assert solitaires.simulate("klondike", lambda _: None, deals=1).money is None


def test_one_deal_says_little_of_the_money():
    money = solitaires.simulate("klondike", lambda _: None, deals=1, scoring="vegas").money
    assert (money.value, money.low, money.high) == (-52, -52, 208)
