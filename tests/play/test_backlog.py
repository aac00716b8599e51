"""Saved games get their reviews without being asked for, and are otherwise left as they were."""

import json
import shutil

from msgspec import structs

from solitaires.core.figures import Progress
from solitaires.play.analysis import backlog
from solitaires.play.analysis.backlog import review_backlog
from solitaires.play.stored import edits
from solitaires.play.stored.library import read_shelf
from solitaires.play.stored.saves import read_save
from tests.play.reviewed_games import one_card_from_racko
from tests.play.saved_games import Saving, saved, shelved, started
from tests.test_released_data import RELEASED


def found(**options):
    return [step for step in review_backlog(**options) if not isinstance(step, Progress)]


def won_racko():
    session = one_card_from_racko()
    session.move("take-5")
    return session


def test_a_review_changes_nothing_else_in_a_game_that_was_left():
    entry = saved("3", "klondike", moves=1)
    before, changed = read_save(entry.path), entry.path.stat().st_mtime_ns
    [review] = found()
    review.store()
    assert read_save(entry.path) == structs.replace(before, reviewed=review.reviewed)
    assert entry.path.stat().st_mtime_ns == changed
    assert found() == []


def test_playing_on_drops_a_review_whether_it_came_before_or_after():
    game = Saving(started("3", "klondike", moves=1))
    game.write()
    [review] = found()
    review.store()
    game.write()
    assert read_save(game.path).reviewed == review.reviewed
    game.session.move("draw")
    game.write()
    review.store()
    assert read_save(game.path).reviewed is None


def test_a_damaged_save_holds_up_no_other(run):
    good, bad = shelved(won_racko()), saved("1", "racko", moves=4)
    bad.path.write_text(bad.path.read_text().replace('"moves": ["', '"moves": ["no'))
    (bad.path.parent / "99999999.json").write_text("{")
    assert "Not reviewed yet: 2 games" in run("stats").stdout
    assert bad.id in run("stats", "--review").stderr
    assert read_save(good.path).reviewed
    assert found(skip={bad.id}) == []


def test_only_the_latest_are_looked_at_unless_all_are_asked_for(monkeypatch, home):
    monkeypatch.setattr(backlog, "LATEST", 2)
    path = edits.delete(shelved(won_racko())).path
    for number in range(3):
        shutil.copy(path, path.with_stem(f"3000-{number}"))
    assert [review.entry.id for review in found()] == ["3000-2", "3000-1"]
    assert len(found(everything=True)) == 4


def test_a_review_that_cannot_be_written_is_given_up(disk):
    disk.full = False
    shelved(won_racko())
    disk.full = True
    assert not found()[0].store_if_possible()


def test_a_save_of_an_earlier_version_gets_its_accuracy(home):
    (home / "saves").mkdir(parents=True)
    shutil.copy(RELEASED / "version-1/saves/20261226-125855-klondike-81fc1e.json", home / "saves")
    [before] = read_shelf("own")
    found()[0].store()
    [after] = read_shelf("own")
    assert after.header.reviewed.decisions
    assert structs.replace(after.header, reviewed=None) == before.header


def test_a_game_in_plain_is_reviewed_as_it_ends_or_is_left(run):
    cards = " ".join(won_racko().deal.cards)
    options = ("--players", 2, "--single", "--plain", "--samples", 50)
    run("play", "racko", "--cards", cards, *options, stdin="take-5\nnew\ndraw\nquit\n")
    assert [entry.needs_review for entry in read_shelf("own")] == [False, False]
    assert "accuracy" in json.loads(run("stats", "--json").stdout.splitlines()[0])
