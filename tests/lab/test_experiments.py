import csv
import io
import json
from fractions import Fraction
from itertools import permutations
from math import factorial

import numpy as np
import pytest

from solitaires.core.jobs import final
from solitaires.core.shuffle import Dealer
from solitaires.counting import patterns
from solitaires.games import make_game
from solitaires.lab.experiments import EXPERIMENTS, seeds, simulation
from solitaires.lab.experiments.bulk_play import shuffled_decks, wins
from solitaires.lab.experiments.seeds import FindSeed
from solitaires.lab.experiments.simulation import Simulate
from solitaires.lab.tally.measures import outcome_of
from solitaires.render.choose import slides_of
from solitaires.render.report import render_report

WIN = Fraction(1309302175551177162931045000259922525308763433362019257020678406144, factorial(52))
QUICK = {"simulate": {"deals": 5_000}, "one-card-shy": {"deals": 20}, "bands": {"band": 1}}


@pytest.fixture
def lab(run):
    """An experiment's tables by title, and its notes."""

    def tables(*arguments):
        found = json.loads(run("lab", *arguments, "--json", "--jobs", 1).stdout)
        return {t["title"]: t["rows"] for t in found["tables"]} | {"": " ".join(found["notes"])}

    return tables


def exact(cell):
    return Fraction(cell["fraction"])


def played_out(game, dealer):
    """The last view of a deal, by the game's own rules."""
    state = game.start(dealer)
    while move := game.obvious_move(game.view(state, 0)):
        state = game.apply(state, move, dealer)
    return game.view(state, 0)


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_every_experiment_fits_a_narrow_screen_and_has_an_example(name, run):
    report = final(EXPERIMENTS[name](**QUICK.get(name, {})).run())
    lines = render_report(report, 56)
    assert len(lines) > 8
    assert all(slide.block.caption for slide in slides_of(report))
    assert not any(line.plain.endswith("…") and line.cell_len == 56 for line in lines)
    assert f"solitaires lab {name} --" in run("lab", name, "--help").stdout
    assert name in run("lab").stdout


def test_the_law_of_matches(lab):
    found = lab("matches")
    law = [exact(row["exact"]) for row in found["The distribution"]]
    assert (law[0], sum(law)) == (WIN, 1)
    assert float(sum(law[10:])) == pytest.approx(0.006244, abs=5e-7)
    assert "mean is 4 and the variance 64/17" in found[""]
    guesses = [row["no match"] for row in found["Three answers"][1:]]
    assert guesses == pytest.approx([0.018316, 0.016283], abs=5e-7)


def test_the_cancelling_sum(lab):
    found = lab("sum")
    terms = found["Every term"]
    assert [row["rook number"] for row in terms[:4]] == [1, 208, 20904, 1352416]
    assert terms[-1]["rook number"] == 24**13
    assert exact(terms[-1]["sum so far"]) == WIN
    assert "below a thousandth at k = 14" in found[""]


def test_the_integral(lab):
    found = lab("laguerre")
    assert [exact(row["win chance"]) for row in found["Two routes"]] == [WIN, WIN]
    assert found["13 factors"][0]["factor"] == "x⁴ − 16x³ + 72x² − 96x + 24"
    assert lab("laguerre", "--sizes", "2,1,1")["Two routes"][0]["deals"] == "4"


@pytest.mark.parametrize("jokers", [0, 1, 15])
def test_the_integral_and_the_area_under_it_are_the_games_chance(lab, jokers):
    win = make_game("frustration", {"jokers": jokers}).odds()["win"].fraction
    found = lab("laguerre", "--jokers", jokers)
    assert [exact(row["win chance"]) for row in found["Two routes"]] == [win, win]
    assert (found[f"{13 + jokers} factors"][-1]["factor"] == "x") == bool(jokers)
    plot = final(EXPERIMENTS["laguerre"](jokers=jokers).run()).blocks[1]
    assert np.trapezoid(plot.series[0].values, plot.x) == pytest.approx(float(win), rel=1e-3)


def test_the_split_of_the_variance(lab):
    found = lab("matches")
    parts = [str(exact(row["adds"])) for row in found["The variance, split"]]
    assert parts == ["48/13", "-48/221", "64/221", "64/17"]
    assert "fall short of the mean by 4/13" in found[""] and "together add 16/221" in found[""]


def test_the_parts_of_the_variance_are_the_covariances_over_every_deal(lab):
    game = make_game("frustration", {"sizes": "3,2", "jokers": 1})
    deals = permutations(game.pack.cards)
    matches = [[game.is_match(card, n) for n, card in enumerate(deal, 1)] for deal in deals]
    covariances = np.cov(matches, rowvar=False, bias=True)
    single, same = np.eye(6, dtype=bool), np.equal.outer(game.call_order, game.call_order)
    sums = [covariances[part].sum() for part in (single, same & ~single, ~same, same | ~same)]
    rows = lab("matches", "--sizes", "3,2", "--jokers", 1)["The variance, split"]
    assert [row["adds"]["value"] for row in rows] == pytest.approx(sums)


def test_the_joint_and_the_reversed_table_are_those_of_every_deal(lab):
    game = make_game("chance", {"ranks": 3, "suits": 2})
    deals = [outcome_of(game, deck) for deck in permutations(game.pack.cards)]
    found = lab("kings", "--ranks", 3, "--suits", 2)
    for won, joint, given in ((True, "won", "given a win"), (False, "lost", "given a loss")):
        counts = [deals.count({"kings": kings, "wins": won}) for kings in range(3)]
        together = [exact(row[joint]) for row in found["Kings and result together"]]
        assert together == [Fraction(n, len(deals)) for n in [*counts, sum(counts)]]
        turned = [exact(row[given]) for row in found["Kings, given the result"]]
        assert turned == [Fraction(n, sum(counts)) for n in counts]
    assert "77.47% had no king" in lab("kings")[""]


@pytest.mark.parametrize("name", ["matches", "sum", "laguerre", "calls", "bands", "kings"])
def test_a_spanish_deck_counts_as_its_ten_ranks(lab, name):
    spanish, ten = lab(name, "--deck", "spanish40"), lab(name, "--ranks", 10)
    for row in (*spanish.get("By order", ()), *ten.get("By order", ())):
        del row["calls"]  # the ranks have other names
    assert spanish == ten


def test_a_small_deck_can_be_spanish(lab):
    found = lab("cycles", "--deck", "spanish40")
    assert "25.1464%" in found[""] and "--deck spanish40" in found["Play this deck"][0]["to play"]
    assert "1◉" in str(lab("four-cards", "--deck", "spanish48"))


def test_seeds_are_found_for_a_spanish_deck():
    search = FindSeed(goal="four-kings", deck="spanish40", count=1, start=60_700)
    (deal,) = final(search.run()).deals
    assert (deal.game.deck, outcome_of(deal.game, deal.deck)["kings"]) == ("spanish40", 4)
    (deal,) = final(FindSeed(goal="last-card", deck="spanish40", count=1).run()).deals
    assert outcome_of(deal.game, deal.deck)["card"] == 40


def test_the_approach_to_the_limit(lab):
    rows = {row["ranks"]: row for row in lab("limit")["By ranks"]}
    assert rows[10]["exact"]["value"] == pytest.approx(0.015621568639, abs=1e-12)
    assert rows[60]["ratio to limit"] == pytest.approx(0.97507, abs=5e-6)


@pytest.mark.parametrize(("calls", "winners"), [("", 4), ("A,A,2,2", 4), ("A", 0)])
def test_the_listed_winners_are_what_the_sum_counts(lab, calls, winners):
    total, deals, _ = lab("four-cards", "--calls", calls).values()
    assert len(deals) == 24
    assert sum(row["result"] == "wins" for row in deals) == total[-1]["sum"] == winners


def test_only_how_often_a_rank_is_called_matters(lab):
    *same, other = lab("calls", "--calls", "A,2")["By order"]
    assert {exact(row["win chance"]) for row in same} == {WIN}
    assert len({exact(row["past half way"]) for row in same}) == 3
    assert exact(other["win chance"]) != WIN


def test_bands(lab):
    by_band, by_size, _ = lab("bands").values()
    known = [float(WIN), 2.8319844630e-06, 1.6761990032e-10]
    assert [row["exact"]["value"] for row in by_band] == pytest.approx(known, rel=1e-10, abs=0)
    assert [row["ranks"] for row in by_size] == list(range(2, 14))
    wrapped = lab("bands", "--band", 1, "--wrap")["By band: 13 ranks in 4 suits"][1]
    assert wrapped["exact"]["value"] == pytest.approx(1.3842650679e-06, rel=1e-10, abs=0)
    assert wrapped["Poisson"] == pytest.approx(np.exp(-12), abs=0)


def test_kings(lab):
    rows = lab("kings", "--ranks", 10)["By kings in the pile"]
    known = [0.2768966482, 0.2137696424, 0.1467009241, 0.0755078286, 0, 0.2514636248]
    assert [row["win chance"]["value"] for row in rows] == pytest.approx(known, abs=1e-10)
    small = lab("kings", "--ranks", 3, "--suits", 3)["By kings in the pile"]
    assert exact(small[-1]["win chance"]) == Fraction(42079, 60480)


@pytest.mark.parametrize(
    ("ranks", "suits", "chance"),
    [(2, 2, "11/12"), (3, 2, "29/40"), (2, 3, "53/60"), (4, 2, "11743/20160")],
)
def test_the_count_by_cycles_is_what_playing_every_deal_finds(lab, ranks, suits, chance):
    found = lab("cycles", "--ranks", ranks, "--suits", suits)
    terms = found["The count by cycles"]
    assert [term["winners"] for term in terms] == [term["found by playing"] for term in terms]
    deals = factorial(ranks * suits) // factorial(suits)
    assert Fraction(terms[-1]["winners"], deals) == Fraction(chance)
    assert f"win: {chance}," in found[""] and "19.7043%" in found[""]


def test_the_listed_cycles_and_the_deals_to_play(lab):
    listed = lab("cycles")["Every deal, with k cards on its chains"]
    assert [row["wins, or loses to"] for row in listed] == [*["wins"] * 11, "A♣→A♦→A♣"]
    deals = final(EXPERIMENTS["cycles"](3).run()).deals
    assert [d.game.status(played_out(d.game, d.dealer())) for d in deals] == ["won", "lost"]


def test_layouts(lab):
    found = lab("layouts")
    for family in patterns.PATTERNS:
        assert sum(row["layouts"] for row in found[family.capitalize()]) == 133_784_560
    poker = [(row["from the tables"], row["by formula"]) for row in found["Poker hands"]]
    assert poker == [(n, n) for n in (3_473_184, 224_848, 4_089_228, 5_824_000)]
    assert lab("layouts", "--cards", "qs qc")["Multiples"][0]["layouts"] == 0


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("frustration", {"suits": 2}),
        ("frustration", {"suits": 1, "band": 1}),
        ("frustration", {"suits": 1, "band": 1, "wrap": True, "deck": "spanish40"}),
        ("chance", {}),
        ("chance", {"deck": "spanish40"}),
        ("clock", {}),
        ("klondike-deal", {}),
    ],
)
def test_bulk_play_follows_the_rules(name, options):
    game = make_game(name, options)
    decks = shuffled_decks(len(game.pack.cards), 120, "test", 0)
    views = [
        played_out(game, Dealer.stacked(tuple(game.pack.cards[n] for n in deck))) for deck in decks
    ]
    if name == "klondike-deal":
        plain = [patterns.classify(view.up_cards)["straights"] == "3" for view in views]
    else:
        plain = [game.status(view) == "won" for view in views]
    assert any(plain)
    assert list(wins(game, ("straights", "3"), decks)) == plain


@pytest.mark.parametrize("game", ["frustration", "chance", "clock", "klondike-deal"])
def test_a_simulation_closes_in_on_the_exact_chance(lab, game):
    found = lab("simulate", "--game", game, "--deals", 50_001)
    last = found["So far"][-1]
    assert last["deals"] == 50_001
    assert last["share"] == pytest.approx(last["exact"]["value"], abs=0.005)
    assert ("Poisson guess, 1.8316%, lies outside" in found[""]) == (game == "frustration")


def test_the_result_is_the_same_for_any_number_of_jobs(monkeypatch):
    monkeypatch.setattr(simulation, "_WORTH_SPREADING", 0)
    monkeypatch.setattr(seeds, "_WORTH_SPREADING", 0)
    for experiment in (Simulate(deals=12_000), FindSeed(count=9)):
        assert final(experiment.run(2)) == final(experiment.run(1))


@pytest.mark.parametrize(
    ("goal", "start", "holds"),
    [
        ("win", 1, lambda view: len(view.turned) == 52 and not view.matches),
        ("last-card", 1, lambda view: view.matches == (52,)),
        ("four-kings", 526000, lambda view: {card[0] for card in view.dealt_pile} == {"K"}),
        ("three-pairs", 1, lambda view: patterns.classify(view.up_cards)["multiples"] == "2+2+2"),
    ],
)
def test_a_found_seed_does_what_was_asked(goal, start, holds):
    (deal,) = final(FindSeed(goal, 1, start).run()).deals
    assert holds(played_out(deal.game, deal.dealer()))


def test_one_card_shy(lab):
    found = lab("one-card-shy", "--players", 4, "--bots", "casual", "--deals", 1_200)
    (row,) = found["How deals end"]
    assert row["rounds"] == pytest.approx(8.78, abs=2 * row["margin"])
    losers = [row[title] for title in ("losers 1 away", "2 away", "3 or more")]
    assert losers == pytest.approx([0.46, 0.34, 0.20], abs=0.03)
    start = found["Cards away, 4 players"][0]
    assert (start["casual"], start["rough"]) == (pytest.approx(5.93, abs=0.05), 6)
    chances = [step["a card fits"] for step in found["To one card away"]]
    assert chances == pytest.approx([143 / 144, 35 / 36, 8 / 9, 3 / 4, 5 / 9])
    assert "38.6%" in found[""] and "51.8%" in found[""]
    assert row["all 1 away"] == pytest.approx(0.155, abs=0.03)
    assert "one card short? Mostly, no." in found[""]
    (against,) = found["One strong bot among 4 players"]
    assert against["deals won"] == pytest.approx(0.454, abs=0.04)
    assert against["matches won"] > against["deals won"]
    assert "Does strategy matter? Yes" in found[""]


def test_one_card_shy_concludes_only_what_its_deals_show(lab):
    assert "Mostly, yes." in lab("one-card-shy", "--players", 2, "--deals", 200)[""]
    few = lab("one-card-shy", "--players", 2, "--deals", 1)[""]
    assert "Maybe." in few and "no difference shows" in few
    assert "strategy" not in lab("one-card-shy", "--bots", "strong", "--deals", 5)[""]


def test_csv_is_one_sheet_with_every_table(run):
    rows = list(csv.DictReader(io.StringIO(run("lab", "matches", "--csv").stdout)))
    assert {row["table"] for row in rows} == {
        "The distribution",
        "Three answers",
        "The variance, split",
    }
    assert float(rows[0]["exact"]) == float(WIN)
    assert "e-2" in run("lab", "kings", "--ranks", 250, "--csv").stdout.splitlines()[5]


@pytest.mark.parametrize(
    "line",
    [
        *(f"{name} --ranks 1 --suits 1" for name in ("matches", "sum", "laguerre", "calls")),
        "matches --ranks 1 --suits 24 --jokers 3",
        "sum --ranks 3 --suits 24",
        "laguerre --sizes 0,3",
        "four-cards --ranks 1 --suits 1",
        "limit --ranks 2 --suits 24",
        "bands --ranks 2 --band 9 --wrap",
        "kings --ranks 2 --suits 9",
        "kings --ranks 2 --suits 1",
        "laguerre --sizes 0,3 --jokers 5",
        "layouts --cards AS,2S,3S,4S,5S,6S,7S",
        "one-card-shy --deals 1",
        "simulate --deals 1",
        "simulate --deals 50 --ranks 1",
        "simulate --deals 50 --band 1",
    ],
)
def test_the_smallest_and_oddest_decks_run(run, line):
    result = run("lab", *line.split(), "--jobs", 1)
    assert result.exit_code == 0
    assert "nan" not in result.stdout.split()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("nothing", "there is no experiment 'nothing'"),
        ("matches --ranks 5000", "the limit is 10,000"),
        ("matches --sizes 500", "24 cards of a rank"),
        ("matches --ranks many", "takes a whole number"),
        ("matches --json --csv", "not both"),
        ("four-cards --ranks 4", "limit is 6"),
        ("cycles --ranks 4 --suits 3", "limit is 9"),
        ("kings --ranks 2000", "limit is 2,000"),
        ("kings --deck spanish40 --ranks 11", "has 10 ranks, not 11"),
        ("find-seed --deck spanish40 --goal no-pair", "of the french deck only"),
        ("bands --ranks 100 --band 20", "the widest band that works"),
        ("simulate --game clock --band 1", "clock has no option 'band'"),
        ("simulate --pattern no-pair", "goes with --game klondike-deal"),
        ("layouts --cards QS,QS", "QS appears twice"),
        ("one-card-shy --bots wizard", "there is no bot 'wizard'"),
        ("find-seed --goal luck", "none of these: win; last-card"),
    ],
)
def test_bad_options_are_refused(run, line, words):
    result = run("lab", *line.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr
