from itertools import pairwise, permutations
from operator import itemgetter
from random import Random
from statistics import fmean, stdev

import pytest

from solitaires.core.figures import Exact
from solitaires.core.jobs import final
from solitaires.core.shuffle import Dealer
from solitaires.games import make_game
from solitaires.games.klondike.solver.verdicts import verdict
from solitaires.play.analysis.changes import grade_of, lead_at
from solitaires.play.analysis.review import DealReview, review
from solitaires.play.deals import Deal
from solitaires.play.session import Session
from solitaires.play.stored.saves import decode, encode, save_of, session_of
from solitaires.present.review import deal_json, deal_story
from tests.play.reviewed_games import (
    klondike_game,
    number_in,
    one_card_from_racko,
    racko_deal,
    reviewed,
)
from tests.play.saved_games import LOSS, WIN, play_out, started


def assert_adds_up(deal, session):
    """The moments leave out no part of the deal, and the rounded figures that are shown add up."""
    data, game = deal_json(deal, session), session.game
    for part in (lambda d: d, *([itemgetter("money")] if game.money_name else [])):
        whole, moments = part(data), [part(moment) for moment in data["moments"]]
        luck, errors, revision = (sum(m[n] for m in moments) for n in ("luck", "error", "revision"))
        assert whole["start"] + luck - errors + revision == pytest.approx(whole["result"], abs=1e-9)
        assert all(moment["error"] >= 0 for moment in moments)
    shown = deal_story(deal, game).breakdown
    total = sum(number_in(term.text) for term in (shown.start, *shown.gains))
    assert total == pytest.approx(number_in(shown.result.text))


@pytest.mark.parametrize("game", ["frustration", "chance", "clock"])
@pytest.mark.parametrize(("seed", "moves"), [(WIN, None), (LOSS, None), (WIN, 3), (WIN, 0)])
def test_a_game_without_choices_is_all_luck(game, seed, moves):
    session = started(seed, game, moves)
    deal = reviewed(session)
    assert (deal.exact, deal.chance.errors, deal.chance.revision) == (True, 0, 0)
    assert deal.chance.before.value == session.game.odds()["win"].value
    assert deal.chance.after.value == session.figures["win"].value


def test_each_cards_luck_in_clock_is_what_a_count_of_the_kings_gives():
    """Clock comes out if the last of the cards still hidden is a king."""
    session = started("q3", "clock")
    turned = session.view.turned
    kings = [sum(card[0] == "K" for card in turned[:ply]) for ply in range(len(turned) + 1)]
    chances = [(4 - seen) / (52 - ply) for ply, seen in enumerate(kings)]
    lucks = [after - before for before, after in pairwise(chances)]
    assert [moment.gain for moment in reviewed(session).moments] == pytest.approx(lucks)


def test_the_luckiest_and_cruellest_cards():
    deal = reviewed(started("q3", "clock"))
    luckiest, cruellest = deal.swings(lucky=True)[0], deal.swings(lucky=False)[0]
    assert (luckiest.ply, luckiest.gain) == (49, pytest.approx(1 / 3 - 1 / 4))
    assert (cruellest.words, cruellest.gain) == ("K♣ is the fourth king", pytest.approx(-1 / 3))
    assert float(deal.feats[0].chance) == pytest.approx(1 - 49 * 48 * 47 * 46 / (52 * 51 * 50 * 49))
    assert_adds_up(deal, started("q3", "clock"))


def test_luck_over_every_deal_of_a_small_deck_is_zero():
    game, lucks = make_game("frustration", {"ranks": 5, "suits": 1}), []
    for deck in permutations(game.pack.cards):
        session = Session(Deal(game, None, deck))
        play_out(session)
        lucks.append(reviewed(session).chance.luck)
    assert fmean(lucks) == pytest.approx(0)


def test_a_count_too_slow_for_the_frame_is_waited_for():
    session = started("2", ranks=70)
    assert session.headline_at(0) is None
    assert (
        reviewed(session).chance.before.value
        == final(session.game.slow_figures(session.view_at(0)))["win"].value
    )


def test_a_deal_inspection_has_only_rarities():
    deal = reviewed(started("1", "klondike-deal"))
    assert (
        deal.chance.before.value,
        deal.chance.luck,
        deal.chance.after.value,
        len(deal.feats),
    ) == (0, 0, 0, 4)


@pytest.mark.parametrize(
    ("chance", "dollars", "grade"),
    [
        (0, 0, "best"),
        (0.005, 1.9, "close"),
        (0.03, 4, "inaccuracy"),
        (0.05, 10, "mistake"),
        (0.1, 25, "blunder"),
    ],
)
def test_mistakes_are_named_by_size(chance, dollars, grade):
    assert grade_of(chance) == grade_of(dollars, "dollars") == grade


@pytest.mark.parametrize("options", [{}, {"scoring": "vegas", "draw": 1}])
def test_klondike_luck_is_that_of_the_cards_shown_and_nothing_else(options):
    session = started("s3", "klondike", moves=0, **options)
    game, rng, lucks = session.game, Random(1), []
    while session.ply < 25 and (moves := game.moves(before := session.view)):
        session.move(move := rng.choice(moves))
        lucks.append(final(game.adviser.luck(before, move, session.view, 8)))
    deal = final(review(session, 8, spoilers=False))
    assert deal.spoiler is None
    assert deal.chance.luck == pytest.approx(sum(luck.chance for luck in lucks))
    if game.vegas:
        assert deal.money.luck == pytest.approx(sum(luck.money for luck in lucks)) != 0
    blind = [
        c
        for c in deal.changes[1:]
        if session.view_at(c.since).unseen == session.view_at(c.ply).unseen
    ]
    assert {(change.luck, change.lead.luck) for change in blind} == {(0, 0)}
    assert_adds_up(deal, session)


def test_each_figure_is_worked_out_once(monkeypatch):
    session, asked = started("s3", "klondike", moves=0, scoring="vegas", draw=1), []
    session.follow(["draw"] * 6)
    adviser = type(session.game.adviser)
    for name in ("chance", "judge", "luck"):

        def counted(self, view, *rest, name=name, method=getattr(adviser, name)):  # noqa: B008
            asked.append((name, view))
            return method(self, view, *rest)

        monkeypatch.setattr(adviser, name, counted)
    for _ in range(2):
        final(review(session, 8, spoilers=False))
    assert len(asked) == len(set(asked)) == 7 + 6 + 6


def test_a_vegas_save_keeps_the_money_for_its_graph():
    session = started("s3", "klondike", moves=0, scoring="vegas", draw=1)
    session.follow(["draw"] * 3)
    trail = final(review(session, 8, spoilers=False)).trail
    opened = session_of(decode(encode(save_of(session)), "save"), "save")
    kept = {ply: lead_at(opened, ply) for ply in range(4)}
    assert {ply: money.value for ply, money in kept.items()} == pytest.approx(trail, abs=1e-4)
    assert {money.unit for money in kept.values()} == {"dollars"}


def test_racko_luck_is_fair_and_a_novice_errs_more():
    errors = {}
    for level in ("novice", "strong"):
        sessions = [racko_deal(level, str(number)) for number in range(12)]
        deals = [reviewed(session, 12) for session in sessions]
        for deal, session in zip(deals, sessions, strict=True):
            assert_adds_up(deal, session)
        lucks = [deal.chance.luck for deal in deals]
        assert abs(fmean(lucks)) < 3 * stdev(lucks) / len(lucks) ** 0.5
        errors[level] = fmean(deal.chance.errors for deal in deals)
    assert errors["novice"] > errors["strong"] + 0.1


def test_the_winning_card_is_the_best_choice():
    session = one_card_from_racko()
    session.move("take-7")
    deal = reviewed(session, 200)
    [choice] = deal.choices
    assert (deal.chance.before.value, choice.cost.better.moves) == (1, ("take-5",))
    [row] = (row for row in deal_story(deal, session.game).key_moments if row.is_mistake)
    assert choice.cost.better.words in row.comment


def test_racko_choices_are_judged_on_what_could_be_seen():
    session = racko_deal("novice", "3").branch(1)
    *shown, one, other = session.dealer.results["0"]
    twin = Session(session.deal, Dealer("3", {"0": (*shown, other, one)}))
    twin.follow(session.moves)
    assert reviewed(twin, 50) == reviewed(session, 50)


def test_a_match_is_reviewed_deal_by_deal():
    session = started("1", "racko", players=3)
    deals = [step for step in review(session, 2) if isinstance(step, DealReview) and step.complete]
    assert [deal.deal for deal in deals] == list(range(session.view.deal + 1))
    for deal in deals:
        assert deal.chance.after.value == (session.view_at(deal.last).ending.winner == 0)
        assert all(deal.first < moment.ply <= deal.last for moment in deal.moments)
        assert_adds_up(deal, session)


def test_klondike_names_the_move_after_which_no_win_was_left():
    session = klondike_game("s3")
    deal = reviewed(session, 24)
    spoiler = deal.spoiler
    around = [final(verdict(session.states[ply])).verdict for ply in (spoiler.ply - 1, spoiler.ply)]
    assert around == ["win", "loss"]
    assert spoiler.kind == "poor choice"
    assert spoiler.better in deal_story(deal, session.game).remark_at(spoiler.ply)
    assert spoiler.ply in [moment.ply for moment in deal.mistakes]
    assert_adds_up(deal, session)


def test_klondike_tells_bad_luck_from_a_poor_choice():
    deals = (reviewed(klondike_game(f"s{number}"), 24) for number in range(4, 24))
    deal = next(deal for deal in deals if deal.spoiler.kind == "bad luck")
    spoiler = deal.spoiler
    assert spoiler.ply not in [moment.ply for moment in deal.mistakes]


def test_klondike_won_from_a_deal_known_to_be_winnable():
    session = started("s3", "klondike", moves=0, winnable=True)
    session.follow(final(verdict(session.state)).moves)
    deal = reviewed(session, 4)
    assert isinstance(deal.chance.after, Exact)
    assert 0 < deal.chance.before.value < deal.chance.after.value == 1
    assert deal.spoiler.kind == "won"
    assert_adds_up(deal, session)


def test_klondike_deal_that_cannot_be_won():
    games = (started(str(number), "klondike", moves=1) for number in range(50))
    session = next(
        game for game in games if final(verdict(game.states[0], 10**5)).verdict == "loss"
    )
    assert reviewed(session, 4).spoiler.kind == "unwinnable"
