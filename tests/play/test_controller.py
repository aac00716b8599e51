"""The game loop, without a screen."""

import json

import pytest

import solitaires
from solitaires.core.errors import InputError
from solitaires.core.figures import Estimate
from solitaires.games import make_game
from solitaires.play.analysis.record import read_record
from solitaires.play.background.writer import Writer
from solitaires.play.controller import Controller
from solitaires.play.deals import Deal
from solitaires.play.session import Session
from solitaires.play.stored.autosave import Autosave
from solitaires.play.stored.saves import decode, encode, load, save_of, session_of


def table(game, seed="5", runner=None, autosave=None, **options):
    return Controller(Session(Deal(make_game(game, options), seed)), runner, autosave)


def reopened(session):
    return session_of(decode(encode(save_of(session)), "save"), "save")


class LateRunner:
    """A worker that does nothing until it is told to."""

    compiling = True

    def __init__(self):
        self.jobs = []

    def submit(self, job):
        self.jobs.append(job)

    def cancel(self, job):
        self.jobs = [other for other in self.jobs if other is not job]

    def catch_up(self):
        for job in list(self.jobs):
            for step in job.call():
                job.on_step(step)
            job.on_end(None)


def test_undo_past_a_revealed_card_marks_the_game_and_redo_returns():
    game = table("frustration")
    for _ in range(3):
        game.step()
    seen = game.snapshot.view
    game.undo()
    assert (game.session.ply, game.session.assists) == (2, {"undo"})
    game.redo()
    assert game.snapshot.view == seen
    with pytest.raises(InputError, match="nothing to redo"):
        game.redo()


def test_undo_of_a_move_that_showed_nothing_is_no_help():
    game = table("klondike")
    game.session.follow(["draw"] * 9)  # the ninth only turns the waste over
    game.undo()
    assert (game.session.ply, game.session.assists) == (8, set())


def test_undo_takes_back_the_bots_replies_too():
    game = table("racko")
    game.act("take-1")
    game.move_bots()
    after = game.session.ply
    game.undo()
    assert (game.session.ply, game.session.assists) == (0, {"undo"})
    game.redo()
    assert game.session.ply == after > 3


def test_an_action_is_undone_whole_after_a_resume_too():
    game = table("klondike")
    game.plays_safe_moves = lambda: True
    game.act("draw")
    assert game.session.ply == 3  # two clubs went up
    for controller in (Controller(reopened(game.session)), game):
        controller.undo()
        assert controller.session.ply == 0
        controller.redo()
        assert controller.session.ply == 3


def test_only_the_table_makes_safe_moves_unasked(run):
    game = solitaires.start("klondike", "5")
    game.move("draw")
    assert game.history == ("draw",)
    traced = run("trace", "klondike", "--seed", 5, "--moves", "draw", "--samples", 1, "--json")
    assert [json.loads(line)["move"] for line in traced.stdout.splitlines()] == [None, "draw"]
    plain = ("play", "klondike", "--seed", 5, "--plain", "--samples", 1)
    assert "to its foundation" not in run(*plain, stdin="draw\n").stdout
    assert "A♣ to its foundation" in run(*plain, stdin="draw\nauto\n").stdout


def test_a_saved_estimate_keeps_what_it_assumes():
    session = table("racko").session
    session.remember(0, 0, {"win": Estimate.of_share(1, 4, assumes="fine weather")})
    assert reopened(session).headline_at(0).assumes == "fine weather"


def test_a_provisional_estimate_is_never_saved():
    session = table("racko").session
    session.remember(0, 0, {"win": Estimate(0.3, 0.1, 0.5, 0, provisional=True)})
    assert session.headline_at(0).value == 0.3
    assert (reopened(session).headline_at(0), session.result().expected) == (None, None)


def test_no_bot_moves_for_an_expert_that_is_late():
    runner = LateRunner()
    late, prompt = (table("racko", runner=r, bots="expert", single=True) for r in (runner, None))
    for _ in range(4):
        for game in (late, prompt):
            game.act("draw", "discard")
            game.move_bots()
        while late.session.bot_to_move:
            ply = late.session.ply
            assert (late.move_bot(), late.session.ply) == (False, ply)
            runner.catch_up()
            late.move_bots()
    assert late.session.moves == prompt.session.moves


def test_a_run_lies_in_one_file_and_every_deal_of_it_counts(home):
    writer = Writer()
    game = table("frustration", "1", autosave=Autosave(writer), band=2)
    ends = []
    for _ in range(300):
        assert not game.play_a_deal()
        ends.append((game.session.deal.seed, game.session.ply))
    writer.close()
    first, run = sorted(map(load, home.glob("saves/*.json")), key=lambda session: session.started)
    assert (first.deal.seed, run.run.losses) == ("1", 298)
    assert [seed for seed, _ in ends[1:]] == [f"{run.run.seed}-{n}" for n in range(1, 300)]
    (line,) = read_record().variants
    assert (line.games, line.count("won"), line.streak(won=False)) == (300, 0, (300, 300))


def test_a_run_that_ends_in_a_win_is_expected_to_win_by_the_odds():
    writer = Writer()
    game = table("clock", "1", autosave=Autosave(writer))
    deals = wins = 0
    while wins < 3:
        deals, wins = deals + 1, wins + game.play_a_deal()
    writer.close()
    (line,) = read_record().variants
    assert (line.games, line.count("won")) == (deals, 3)
    assert line.verdict.expected == pytest.approx(deals / 13)
