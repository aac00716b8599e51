"""RACK-O for several people at one keyboard."""

import json
import re

import pytest

import solitaires
from solitaires.core.errors import InputError
from solitaires.games import make_game
from solitaires.play.analysis.record import read_record
from solitaires.play.controller import Controller
from solitaires.play.deals import Deal, name_deal
from solitaires.play.session import Session
from solitaires.play.stored.saves import load
from tests.play.saved_games import play_out, shelved
from tests.tui.driver import playing, running

FAMILY = {"players": 3, "people": 2, "names": "Ann, Ben"}


def family(seed="5", **options):
    return Session(Deal(make_game("racko", FAMILY | options), seed))


def numbers(text):
    return set(map(int, re.findall(r"\d+", "\n".join(text.splitlines()[1:]))))


@pytest.mark.parametrize("names", ["Ann,Ben", " Ann ; Ben ", "Ann Ben", "Ann, Ben,"])
def test_names_as_people_type_them(names):
    assert [seat.name for seat in family(names=names).seats] == ["Ann", "Ben", "Bot 1"]


def test_a_name_is_only_text_and_stays_out_of_the_share_code():
    session = family(names="[/b]\x1b[2J")
    assert [seat.name for seat in session.seats] == ["[/b]\ufffd[2J", "Player 2", "Bot 1"]
    assert session.deal.code == "sol:racko,players=3,people=2:5"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 2, "people": 3}, "needs --players 3"),
        ({"people": 2, "names": "A,B,C"}, "add --people 3"),
        ({"people": 2, "names": "ann,Ann"}, "two seats would be called"),
        ({"names": "Bartholomew the Great"}, "more than 12"),
        ({"people": 2, "bots": "novice,casual,strong"}, "2 seats for bots"),
        ({"target": 0}, "--target runs from"),
    ],
)
def test_a_table_that_cannot_be_says_why(options, message):
    with pytest.raises(InputError, match=message):
        make_game("racko", options)


def test_people_change_no_card_and_the_target_ends_the_match():
    assert family().deal.deck == name_deal("racko", {"players": 3}, "5").deck
    session = family(target=150)
    play_out(session)
    totals = [max(state.scores) for state in session.states if state.ending]
    assert totals[-1] >= 150 > totals[-2]


@pytest.mark.parametrize("people", [2, 3, 4])
def test_a_rack_is_shown_only_to_the_person_who_lifted_the_curtain(people):
    game = Controller(family(players=4, people=people, names="", target=100))
    session, lifted = game.session, None
    while session.status == "playing":
        if curtain := game.curtain:
            lifted = None
            assert not any(
                re.search(r"kept \d|drew \d+\b(?! and discarded it)", line) for line in curtain.news
            )
            if curtain.waiting_for:
                assert curtain.waiting_for == session.seats[session.to_move]
                game.lift_curtain()
                lifted = session.to_move
            else:
                assert game.move_bot()
        elif game.snapshot.view.ending:
            lifted = None
            game.step()
        else:
            assert game.snapshot.view.seat == lifted == session.to_move
            game.act(game.game.multiplayer.quick_move(game.snapshot.view))


async def test_the_curtain_hides_every_rack_until_the_next_person_lifts_it():
    async with playing("racko", worker=False, settings={"bot_pace": "quick"}, **FAMILY) as table:
        ann, ben, _ = map(set, table.session.state.racks)
        assert "Pass the keyboard to Ann" in table.text
        await table.press("y")
        assert ann <= numbers(table.text)
        await table.press("d", "d", "space", "enter", "w", "x", "h", "1", "g")
        assert ("Pass the keyboard to Ben" in table.text, table.session.ply) == (True, 2)
        assert "%" not in table.text
        assert not numbers(table.text) & (ann | ben)
        await table.press("y")
        assert ben <= numbers(table.text)
        assert table.screen.controller.snapshot.view.seat == 1
        await table.press("d", "d")
        await table.until("Pass the keyboard to Ann")
        await table.press("u")
        assert ("Pass the keyboard to Ben" in table.text, table.session.ply) == (True, 3)


async def test_each_person_gets_their_own_odds_and_hint():
    async with playing("racko", **FAMILY) as table:
        await table.press("y", "d", "d", "y", "h")
        controller = table.screen.controller
        await table.until(lambda: controller.hint and (1, 2) in table.session.store.settled)
        assert {"away_0", "away_2"} == {n for n in controller.snapshot.figures if "away_" in n}
        assert controller.hint[0].moves[0] in controller.game.moves(table.session.view_at(2, 1))


async def test_a_resumed_game_and_its_replay_open_behind_the_curtain():
    session = family()
    session.follow(["draw", "discard", "draw"])
    path = shelved(session).path
    async with running(lambda app: app.play(load(path), path), worker=False) as table:
        assert "Pass the keyboard to Ben" in table.text
        await table.press("p")
        assert "Replay" in table.text
        assert "Pass the keyboard to Ben" in table.text
        await table.press("e", "y")
        assert set(session.states[0].racks[0]) <= numbers(table.text)


async def test_each_person_has_a_review_on_the_screen():
    session = family(single=True)
    play_out(session)
    session.seat = 0
    async with running(lambda app: app.review(session), worker=False) as table:
        assert "Review: RACK-O · Ann" in table.text
        await table.press("e")
        assert "Review: RACK-O · Ben" in table.text


def test_a_shared_game_is_reviewed_for_each_person_and_stays_out_of_the_record(run):
    session = family(single=True)
    play_out(session)
    path = shelved(session).path
    assert read_record().variants == []
    lines = run("review", path, "--json", "--samples", 8).stdout.splitlines()
    results = {deal["seat"]: deal["result"] for deal in map(json.loads, lines)}
    assert results == {seat: seat == session.state.ending.winner for seat in (0, 1)}
    assert "RACK-O, Ben" in run("review", path, "--person", "ben", "--samples", 8).stdout
    assert "it has Ann and Ben" in run("review", path, "--person", "Cy").stderr


def test_plain_play_shows_a_rack_only_after_its_owner_says_so(run):
    racks = [" ".join(map(str, rack)) for rack in family().state.racks]
    play = ("play", "racko", "--seed", 5, "--players", 3, "--people", 2, "--plain", "--samples", 4)
    out = run(*play, stdin="y\ndraw discard draw\ntable\nodds\n").stdout
    assert (racks[0] in out, racks[1] in out, "Player 2's turn" in out) == (True, False, True)
    out = run(*play, stdin="y\ndraw discard\ny\n").stdout
    assert out.index("Player 2's turn") < out.index(racks[1])


def test_json_stays_the_first_seats_and_a_program_plays_for_each_person(run):
    flags = ("--seed", 5, "--players", 3, "--samples", 4, "--json")
    alone, shared = (run("trace", "racko", *flags, *more).stdout for more in ((), ("--people", 2)))
    first, second = (json.loads(out.splitlines()[0]) for out in (alone, shared))
    assert first["figures"]["cards_away"] == second["figures"]["cards_away"]
    assert all("away_0" not in json.loads(line)["figures"] for line in shared.splitlines())
    game = solitaires.start("racko", "5", **FAMILY)
    for move in ("draw", "discard", "draw", "discard"):
        game.move(move)
    assert len(game.history) > 4
    assert "Ann to play" in str(game)
