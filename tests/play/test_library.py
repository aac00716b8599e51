import json

import pytest

from solitaires.core.errors import InputError
from solitaires.play.stored import edits
from solitaires.play.stored.library import find_entry, find_save, in_order, read_shelf
from solitaires.play.stored.saves import load, read_save, save_of, write_save
from tests.play.saved_games import (
    LOSS,
    WIN,
    Saving,
    contents,
    saved,
    shelved,
    started,
)


def test_quick_losses_bury_nothing():
    won, unfinished = saved(WIN), saved(WIN, "clock", moves=3)
    starred = edits.star(saved(LOSS), True)
    losses = [saved(str(seed)) for seed in range(6, 11)]
    assert in_order(read_shelf("own")) == [unfinished, starred, won, *reversed(losses)]


def test_a_game_is_listed_by_its_status():
    hopeless, stuck = started("2", "chance", moves=40), started("267", "klondike", moves=0)
    stuck.follow(["draw"] * 8)
    assert (hopeless.status, shelved(hopeless).state) == ("playing", "unfinished")
    assert (stuck.status, shelved(stuck).state) == ("lost", "lost")


def test_a_label_past_its_limit_changes_nothing(home):
    entry = saved(WIN)
    before = contents(home)
    for text, cause in (("x" * 201, "limit is 200"), ("\udcff", "not valid text")):
        with pytest.raises(InputError, match=cause):
            edits.rename(entry, text)
    assert contents(home) == before


def test_a_game_is_found_by_id_short_id_or_name():
    entry = edits.rename(saved(WIN), "Best ever")
    assert {find_save(name) for name in (entry.id, entry.short_id, "best EVER")} == {entry.path}
    edits.rename(saved(LOSS), "Best ever")
    with pytest.raises(InputError, match="give the whole id"):
        find_save("Best ever")
    assert find_entry("", "own") is None


def test_a_deletion_can_be_undone(home):
    entry = saved(WIN)
    before = contents(home)
    deleted = edits.delete(entry)
    assert (read_shelf("own"), read_shelf("deleted")) == ([], [deleted])
    assert edits.restore(deleted) == entry
    assert contents(home) == before


def test_restoring_overwrites_nothing():
    entry = saved(WIN)
    deleted = edits.delete(entry)
    write_save(save_of(started(LOSS)), entry.path)
    edits.restore(deleted)
    assert sorted(entry.state for entry in read_shelf("own")) == ["lost", "won"]


def test_an_export_imports_elsewhere_once(tmp_path, monkeypatch):
    entry = edits.rename(saved(WIN), "Mine")
    path = edits.export(entry.path, tmp_path)
    assert edits.import_saves([path]) == [(entry, False)]
    monkeypatch.setenv("SOLITAIRES_HOME", str(tmp_path / "friend"))
    [(copy, is_new), (again, is_new_again)] = edits.import_saves([path, path])
    assert (is_new, is_new_again, again) == (True, False, copy)
    assert (copy.header.name, copy.header.imported, copy.state) == ("Mine", True, "won")
    assert load(copy.path).moves == load(path).moves


def test_an_export_replaces_only_the_same_game(tmp_path):
    entry, other, essay = saved(WIN), saved(LOSS), tmp_path / "essay.json"
    essay.write_text("My essay")
    before = contents(tmp_path)
    for target in (essay, other.path):
        with pytest.raises(InputError, match="left as it is"):
            edits.export(entry.path, target)
    assert contents(tmp_path) == before
    edits.export(entry.path, tmp_path / "out.json")
    edits.export(edits.rename(entry, "Again").path, tmp_path / "out.json")
    assert read_save(tmp_path / "out.json").name == "Again"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 99, "moves": 7}, "newer solitaires"),
        ({"moves": ["turn", "dance"], "ply": 2}, "move 2, 'dance'"),
        ({"shuffles": {"0": "AS AS"}}, "shuffle 0"),
        ({"game": "../poker"}, "no game"),
        ({"started": "0001-01-01T00:00:00+10:00"}, "dates"),
        ({"name": "x" * 201}, "name"),
    ],
)
def test_a_bad_import_changes_nothing(tmp_path, home, change, cause):
    saved(LOSS)
    good, bad = tmp_path / "good.json", tmp_path / "bad.json"
    write_save(save_of(started(WIN)), good)
    bad.write_text(json.dumps(json.loads(good.read_text()) | change))
    before = contents(home)
    with pytest.raises(InputError, match=rf"bad\.json.*{cause}"):
        edits.import_saves([good, bad])
    assert contents(home) == before


def test_an_import_is_described_by_its_replay(tmp_path):
    path = tmp_path / "boast.json"
    write_save(save_of(started(LOSS)), path)
    path.write_text(path.read_text().replace('"lost"', '"won"'))
    assert edits.import_saves([path])[0][0].state == "lost"


def test_labels_written_during_play_are_kept():
    session = started(WIN, moves=1)
    autosave = Saving(session)
    autosave.write()
    edits.rename(read_shelf("own")[0], "Named elsewhere")
    session.move("turn")
    autosave.write()
    [entry] = read_shelf("own")
    assert (entry.header.name, entry.header.ply) == ("Named elsewhere", 2)
