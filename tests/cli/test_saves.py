"""The commands saves, stats and review."""

import json

import pytest

from solitaires.play.stored.saves import save_of, write_save
from tests.play.saved_games import AWKWARD, LOSS, WIN, contents, saved, started


def objects(result):
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def own(run, *flags):
    return [save for save in objects(run("saves", "--json", *flags)) if save["shelf"] != "notable"]


def test_saves_lists_and_filters(run, home):
    won, lost = saved(WIN), saved(LOSS)
    (home / "saves" / "bad.json").write_text("{")
    listing = [(save["id"], save["status"]) for save in own(run)]
    assert listing == [(won.id, "won"), ("bad", "damaged"), (lost.id, "lost")]
    assert [save["seed"] for save in own(run, "--filter", "frustration won")] == [WIN]
    text = run("saves").stdout
    assert text.index(won.short_id) < text.index(lost.short_id) < text.index("bad.json: damaged")


@pytest.mark.parametrize("text", AWKWARD)
def test_names_and_notes_stay_text(run, text):
    save = saved(WIN).short_id
    printed = [run("saves", action, save, text).output for action in ("name", "note")]
    [listed] = own(run)
    assert (listed["name"], listed["note"]) == (text, text)
    printed += [run(*command).output for command in (["saves"], ["stats"], ["review", save])]
    assert "\x1b" not in "".join(printed)
    assert text.replace("\x1b", "\ufffd").replace("\x07", "\ufffd") in printed[2]


def test_star_delete_and_restore(run):
    save = saved(LOSS).short_id
    assert objects(run("saves", "star", save, "--json"))[0]["starred"]
    assert not objects(run("saves", "star", save, "--off", "--json"))[0]["starred"]
    record = run("stats").stdout
    assert run("saves", "delete", save, "nonsense").exit_code == 2
    assert run("saves", "delete", save, save).exit_code == 0
    assert (len(own(run)), len(own(run, "--deleted")), run("stats").stdout) == (0, 1, record)
    assert run("saves", "restore", save).exit_code == 0
    assert (len(own(run)), len(own(run, "--deleted"))) == (1, 0)


def test_a_game_travels_through_a_pipe(run, tmp_path, monkeypatch):
    exported = run("saves", "export", saved(WIN).short_id, "-").stdout
    monkeypatch.setenv("SOLITAIRES_HOME", str(tmp_path / "friend"))
    [imported] = objects(run("saves", "import", "-", "--json", stdin=exported))
    assert (imported["status"], imported["imported"]) == ("won", True)
    assert objects(run("stats", "--json")) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"format": "solitaires-save", "version": 9}', "newer"), ('{"format": "sol', "damaged")],
)
def test_a_bad_import_says_why_and_makes_no_folder(run, home, text, cause):
    result = run("saves", "import", "-", stdin=text)
    assert (result.exit_code, cause in result.stderr, home.exists()) == (2, True, False)


def test_stats(run):
    saved(WIN), saved(LOSS), saved("2", known=True)
    unaided, apart = objects(run("stats", "--json"))
    assert (unaided["games"], unaided["wins"], unaided["verdict"]) == (2, 1, "very lucky")
    assert (apart["assisted"], apart["games"], apart["verdict"]) == (True, 1, None)
    assert "You have been very lucky: in 2 games the odds promised 0.03 wins" in run("stats").stdout


def test_review(run):
    save = saved(WIN).short_id
    [split] = objects(run("review", save, "--json"))
    assert (split["errors"], split["result"], split["basis"]) == (0, 1, "exact")
    assert split["start"] + sum(moment["luck"] for moment in split["moments"]) == pytest.approx(1)
    assert "began at 1.62% and ended at 100%: luck +98.38%" in run("review", save).stdout


def test_commands_that_only_print_write_nothing(run, home, tmp_path):
    path = tmp_path / "deal.json"
    write_save(save_of(started("1", "racko", single=True)), path)
    for command in (["saves"], ["stats"], ["review", path, "--samples", 5]):
        assert run(*command).exit_code == 0
    assert not home.exists()
    save = saved("1", "racko", single=True).id
    before = contents(home)
    assert run("review", save, "--samples", 5, "--all").exit_code == 0
    assert contents(home) == before
