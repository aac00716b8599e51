from itertools import permutations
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
from solitaires.present.review import comment, deal_json, sum_of
from tests.play.reviewed_games import klondike_game, number_in, racko_deal, reviewed
from tests.play.saved_games import LOSS, WIN, play_out, started


def assert_adds_up(deal, game):
    """Each term is summed on its own, so none can make up for a fault in another."""
    data = deal_json(deal, game)
    for part in (lambda d: d, *([itemgetter("money")] if game.money_name else [])):
        whole, moments = part(data), [part(moment) for moment in data["moments"]]
        luck, errors, revision = (sum(m[n] for m in moments) for n in ("luck", "error", "revision"))
        assert [luck, errors, revision] == pytest.approx(
            [whole["luck"], whole["errors"], whole["revision"]], abs=1e-9
        )
        assert whole["start"] + luck - errors + revision == pytest.approx(whole["result"], abs=1e-9)
        for m in moments:
            assert m["error"] >= 0
            assert m["before"] + m["luck"] - m["error"] + m["revision"] == pytest.approx(
                m["after"], abs=1e-9
            )
    shown = sum_of(deal, game)
    total = sum(number_in(term.text) for term in (shown.start, *shown.gains))
    assert total == pytest.approx(number_in(shown.result.text))


@pytest.mark.parametrize("game", ["frustration", "chance", "clock"])
@pytest.mark.parametrize(("seed", "moves"), [(WIN, None), (LOSS, None), (WIN, 3), (WIN, 0)])
def test_a_game_without_choices_is_all_luck(game, seed, moves):
    session = started(seed, game, moves)
    deal = reviewed(session)
    assert (deal.exact, deal.errors, deal.revision) == (True, 0, 0)
    assert deal.start == session.game.odds()["win"].value
    assert deal.result == session.figures["win"].value
    assert deal.luck == pytest.approx(deal.result - deal.start)


def test_the_luckiest_and_cruellest_cards():
    deal = reviewed(started("q3", "clock"))
    luckiest, cruellest = deal.swings(lucky=True)[0], deal.swings(lucky=False)[0]
    assert (luckiest.ply, luckiest.luck) == (49, pytest.approx(1 / 3 - 1 / 4))
    assert (cruellest.words, cruellest.luck) == ("K♣ is the fourth king", pytest.approx(-1 / 3))
    assert float(deal.feats[0].chance) == pytest.approx(1 - 49 * 48 * 47 * 46 / (52 * 51 * 50 * 49))
    assert_adds_up(deal, make_game("clock", {}))


def test_luck_over_every_deal_of_a_small_deck_is_zero():
    game, lucks = make_game("frustration", {"ranks": 5, "suits": 1}), []
    for deck in permutations(game.pack.cards):
        session = Session(Deal(game, None, deck))
        play_out(session)
        lucks.append(reviewed(session).luck)
    assert fmean(lucks) == pytest.approx(0)


def test_a_count_too_slow_for_the_frame_is_waited_for():
    session = started("2", ranks=70)
    assert session.headline_at(0) is None
    assert (
        reviewed(session).start == final(session.game.slow_figures(session.view_at(0)))["win"].value
    )


def test_a_deal_inspection_has_only_rarities():
    deal = reviewed(started("1", "klondike-deal"))
    assert (deal.start, deal.luck, deal.result, len(deal.feats)) == (0, 0, 0, 4)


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
    assert deal.spoilers == ()
    assert deal.luck == pytest.approx(sum(luck.chance for luck in lucks))
    if game.vegas:
        assert deal.money.luck == pytest.approx(sum(luck.money for luck in lucks)) != 0
    blind = [
        c
        for c in deal.changes[1:]
        if session.view_at(c.since).unseen == session.view_at(c.ply).unseen
    ]
    assert {(change.luck, change.lead.luck) for change in blind} == {(0, 0)}
    assert_adds_up(deal, game)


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
        deals = [reviewed(racko_deal(level, str(number)), 12) for number in range(12)]
        for deal in deals:
            assert_adds_up(deal, make_game("racko", {}))
        lucks = [deal.luck for deal in deals]
        assert abs(fmean(lucks)) < 3 * stdev(lucks) / len(lucks) ** 0.5
        errors[level] = fmean(deal.errors for deal in deals)
    assert errors["novice"] > errors["strong"] + 0.1


def test_the_winning_card_is_the_best_choice():
    mine = [2, 6, 10, 14, 40, 22, 23, 24, 30, 34]
    theirs = [1, 5, 9, 13, 39, 25, 26, 27, 31, 35]
    deck = [card for pair in zip(mine[::-1], theirs[::-1], strict=True) for card in pair] + [18]
    deck += [card for card in range(1, 41) if card not in deck]
    game = make_game("racko", {"players": 2, "single": True})
    session = Session(Deal(game, None, tuple(map(str, deck))))
    session.move("take-7")
    deal = reviewed(session, 200)
    [choice] = deal.choices
    assert (deal.start, choice.cost.better.moves) == (1, ("take-5",))
    assert "take 18 into slot 5" in comment(choice)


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
        assert deal.result == (session.view_at(deal.last).ending.winner == 0)
        assert all(deal.first < moment.ply <= deal.last for moment in deal.moments)
        assert_adds_up(deal, session.game)


def test_klondike_names_the_move_after_which_no_win_was_left():
    session = klondike_game("s3")
    deal = reviewed(session, 24)
    [spoiler] = deal.spoilers
    around = [final(verdict(session.states[ply])).verdict for ply in (spoiler.ply - 1, spoiler.ply)]
    assert around == ["win", "loss"]
    assert "A poor choice on what could be seen" in spoiler.words
    assert spoiler.ply in [moment.ply for moment in deal.mistakes]
    assert_adds_up(deal, session.game)


def test_klondike_tells_bad_luck_from_a_poor_choice():
    deals = (reviewed(klondike_game(f"s{number}"), 24) for number in range(4, 24))
    deal = next(deal for deal in deals if "Bad luck" in deal.spoilers[0].words)
    [spoiler] = deal.spoilers
    assert spoiler.ply not in [moment.ply for moment in deal.mistakes]


def test_klondike_won_from_a_deal_known_to_be_winnable():
    session = started("s3", "klondike", moves=0, winnable=True)
    session.follow(final(verdict(session.state)).moves)
    deal = reviewed(session, 4)
    assert isinstance(deal.chance.after, Exact)
    assert 0 < deal.start < deal.result == 1
    assert deal.spoilers[0].words == "This deal was winnable, and you won it."
    assert_adds_up(deal, session.game)


def test_klondike_deal_that_cannot_be_won():
    games = (started(str(number), "klondike", moves=1) for number in range(50))
    session = next(
        game for game in games if final(verdict(game.states[0], 10**5)).verdict == "loss"
    )
    assert "could not be won" in reviewed(session, 4).spoilers[0].words
