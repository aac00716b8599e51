from dataclasses import replace
from itertools import permutations, zip_longest
from math import comb
from statistics import fmean

import pytest
from msgspec import structs

from solitaires.core.figures import Estimate
from solitaires.games import make_game
from solitaires.play.analysis.record import Record, read_record
from solitaires.play.analysis.verdict import RecordVerdict, percentile
from solitaires.play.deals import Deal, daily_deal
from solitaires.play.results import Decisions, Result, Reviewed
from solitaires.play.session import Session
from solitaires.play.stored import edits
from solitaires.play.stored.library import SavedGame, read_shelf
from solitaires.play.stored.saves import load, save_of, write_save
from solitaires.present.record import variant_json, variant_row
from tests.play.saved_games import LOSS, WIN, Saving, play_out, saved, shelved, started, undo


def tally():
    """Games, wins and open games, by whether they are counted apart."""
    lines = read_record().variants
    return {line.assisted: (line.games, line.count("won"), line.count("playing")) for line in lines}


def test_wins_stand_beside_the_expected_wins():
    for seed in (LOSS, "2", WIN, "3"):
        saved(seed)
    [line] = read_record().variants
    assert (line.games, line.count("won")) == (4, 1)
    assert line.verdict.expected == pytest.approx(4 * 0.0162327, rel=1e-5)
    assert (line.streak(won=True), line.streak(won=False)) == ((0, 1), (1, 2))
    assert (line.verdict.level, variant_json(line)["verdict"]) == (1, "lucky")
    assert line.rare_events[0].rarity.words == "won"


def test_deleting_losses_changes_nothing():
    saved(WIN)
    edits.delete(saved(LOSS))
    assert tally() == {False: (2, 1, 0)}


def test_an_import_does_not_count(tmp_path):
    write_save(save_of(started(WIN)), tmp_path / "win.json")
    [(entry, _)] = edits.import_saves([tmp_path / "win.json"])
    Saving(load(entry.path), entry.path).write()
    assert tally() == {}


def test_a_loss_stays_after_an_undo():
    session = started(LOSS)
    undo(session)
    shelved(session)
    assert tally() == {False: (1, 0, 0), True: (1, 0, 1)}


def test_help_freezes_the_game_at_its_chance():
    session = started(WIN, moves=20)
    chance = session.headline_at(20).value
    session.assist("hint")
    entry = shelved(session)
    resumed = load(entry.path)
    autosave = Saving(resumed, entry.path)
    play_out(resumed)
    autosave.write()
    unaided, apart = read_record().variants
    assert (
        unaided.count("won"),
        unaided.verdict.open_chances,
        unaided.rare_events,
        apart.count("won"),
    ) == (
        0,
        [chance],
        [],
        1,
    )


def test_a_known_seed_or_a_restart_is_counted_apart():
    saved(WIN, known=True)
    lost = started(LOSS)
    shelved(lost)
    shelved(lost.branch(1))
    assert tally()[False] == (1, 0, 0)
    assert tally()[True][:2] == (2, 1)


def test_a_daily_deal_counts_once():
    for _ in range(3):
        shelved(started(daily_deal(make_game("clock")).seed, "clock"))
    assert (tally()[False][0], tally()[True][0]) == (1, 2)


def test_a_win_after_exploring_the_deal_in_another_game_is_counted_apart():
    session = started(WIN, moves=3)
    autosave = Saving(session)
    autosave.write()
    shelved(session.branch(2))
    play_out(session)
    autosave.write()
    assert tally() == {False: (1, 0, 1), True: (2, 1, 1)}


def test_starring_a_win_after_a_restart_does_not_spoil_it():
    session = started(WIN)
    autosave = Saving(session)
    autosave.write()
    shelved(session.branch(2))
    session.labels = replace(session.labels, starred=True)
    autosave.write()
    assert tally()[False] == (1, 1, 0)


def test_a_game_forked_by_two_copies_counts_once():
    path = saved(WIN, moves=3).path
    for autosave in [Saving(load(path), path) for _ in range(2)]:
        play_out(autosave.session)
        autosave.write()
    assert len(read_shelf("own")) == 2
    assert tally() == {False: (1, 1, 0)}


def test_a_loss_played_on_is_one_loss_of_the_same_variant():
    saved(WIN)
    session = started(LOSS)
    session.vary(replace(session.game, play_on=True))
    play_out(session)
    shelved(session)
    assert tally() == {False: (2, 1, 0)}


@pytest.mark.parametrize("helped", [False, True])
@pytest.mark.parametrize("patience", [0.0, 0.9, 1.2])
def test_no_way_of_leaving_games_beats_the_odds(patience, helped):
    """Over every deal of a small deck, leaving each game as soon as it looks bad."""
    game, entries = make_game("frustration", {"ranks": 3, "suits": 2}), []
    for number, deck in enumerate(permutations(game.pack.cards)):
        session = Session(Deal(game, None, deck))
        session.move("turn")
        start = session.headline_at(0).value
        while (
            session.status == "playing"
            and session.headline_at(session.ply).value > patience * start * session.ply
        ):
            session.move("turn")
        if helped and session.status != "won":
            undo(session)
            play_out(session)
        entries.append(SavedGame("own", str(number), save_of(session)))
    line = Record(entries).variants[0]
    assert line.games == 720
    assert line.count("won") + sum(line.verdict.open_chances) == pytest.approx(
        line.verdict.expected
    )


def test_the_percentile_is_a_half_on_average():
    chances = [comb(9, wins) * 0.2**wins * 0.8 ** (9 - wins) for wins in range(10)]
    shares = [percentile(wins, [], 9, 1.8) for wins in range(10)]
    assert shares[0] == pytest.approx(0.8**9 / 2)
    assert fmean(shares, chances) == pytest.approx(0.5)
    assert percentile(0, [0.2] * 9, 9, 1.8) == pytest.approx(0.5)


def test_a_match_is_expected_by_the_match_chance_and_kept_apart_from_single_deals():
    figures = {"win": Estimate.of_share(30, 100), "match_win": Estimate.of_share(70, 100)}
    for seed, single in (("a", False), ("b", True)):
        session = started(seed, "racko", moves=0, single=single)
        session.remember(session.ply, 0, figures)
        play_out(session)
        shelved(load(shelved(session).path))
    expected = {line.game.variant: line.verdict.expected for line in read_record().variants}
    assert expected == {"": 0.7, "one deal": 0.3}


def test_a_ceiling_gives_no_verdict_on_luck():
    session = started("1", "klondike", moves=0)
    session.remember(session.ply, 0, {"winnable": Estimate.of_share(80, 100)})
    session.move("draw")
    session.remember(session.ply, 0, {"winnable": Estimate.of_share(60, 100)})
    shelved(session)
    [line] = read_record().variants
    assert (line.count("playing"), line.verdict) == (1, None)
    assert not variant_row(line).is_judged


def line_of(game, *results, reviews=()):
    """The record of games that stand like this, played in this order."""
    entries = []
    for number, (result, reviewed) in enumerate(zip_longest(results, reviews)):
        save = save_of(started(str(number), game, moves=1))
        save = structs.replace(save, result=result, reviewed=reviewed)
        entries.append(SavedGame("own", str(number), save))
    [line] = Record(entries).variants
    return line


def test_a_quick_loss_without_a_chance_counts_as_the_others_do():
    line = line_of("clock", Result("lost"), Result("won", 0.25, 1.0))
    assert line.verdict == RecordVerdict(2, 1, [], 0.5)


def test_a_picked_deal_enters_the_verdict():
    session = started("1", "klondike", moves=0, winnable=True)
    session.remember(0, 0, {"win": Estimate.of_share(60, 100)})
    session.move("draw")
    shelved(session)
    assert read_record().variants[0].verdict == RecordVerdict(1, 0, [0.6], 0.6)


def test_only_known_chances_enter_the_verdict():
    old = [Result("won")] * 5 + [Result("playing")]
    new = [Result("lost", 0.25, 0.0), Result("playing", 0.5, 0.125)]
    line = line_of("klondike", *old, *new)
    assert (line.games, line.count("won")) == (8, 5)
    assert line.verdict == RecordVerdict(2, 0, [0.125], 0.75) == line_of("klondike", *new).verdict


@pytest.mark.parametrize(("wins", "level"), [(2, -2), (7, -1), (10, 0), (13, 1), (18, 2)])
def test_the_verdict_goes_by_the_distance_from_the_expected_wins(wins, level):
    assert RecordVerdict(20, wins, [], 10).level == level


def test_an_ordinary_count_of_wins_does_not_pass_for_good_play():
    def row(loss):
        reviews = [Reviewed(1, 10, 4, 0.0, 0.1, decisions=Decisions(10, loss))]
        return variant_row(line_of("klondike", Result("lost", 0.25, 0.0), reviews=reviews))

    careful, careless = row(0.01), row(3.0)
    assert int(careless.accuracy) < 50 < 95 < int(careful.accuracy)
    assert careless.verdict.text.startswith(f"{careful.verdict.text} ")


@pytest.mark.parametrize(
    ("game", "left", "streak"),
    [
        ("clock", Result("playing", 0.1, 1.0), 2),
        ("clock", Result("playing", 0.1, 0.9999), 1),
        ("klondike", Result("playing"), 1),
    ],
)
def test_leaving_a_game_breaks_a_streak_unless_it_is_sure_to_come_out(game, left, streak):
    assert line_of(game, Result("won"), left, Result("won")).streak(won=True)[0] == streak


def test_a_spoiler_in_a_review_is_help_from_then_on():
    session = started("1", "klondike", moves=1)
    autosave = Saving(session)
    autosave.write()
    edits.mark_spoiled(session.copy())
    session.move("draw")
    autosave.write()
    assert load(autosave.path).assists == {"spoiler"}
    assert tally() == {False: (1, 0, 1), True: (1, 0, 1)}


def test_stored_reviews_are_added_up_deleted_or_not():
    for number, errors in enumerate((0.3, 0.1, 0.1, 0.0, None)):
        session = started(str(number), "racko", single=True)
        entry = shelved(session)
        if number % 2:
            edits.delete(entry)
        if errors is not None:
            reviewed = Reviewed(1, 10, 1, 0.0, errors, decisions=Decisions(10, errors))
            edits.keep_review(session, reviewed)
    record = read_record()
    [line] = map(variant_json, record.variants)
    assert line["reviewed"]["errors_by_game"] == [0.3, 0.1, 0.1, 0.0]
    assert (line["reviewed"]["choices"], line["decisions"], record.unreviewed) == (40, 40, 1)
    assert line["accuracy_by_game"][0] < line["accuracy"] < line["accuracy_by_game"][3] == 100
