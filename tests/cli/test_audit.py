import json

import pytest

from solitaires.core.cards import FRENCH
from solitaires.core.jobs import final
from solitaires.lab.audit import sources
from solitaires.lab.audit.layouts import unpack_all, unpack_layout
from solitaires.lab.logbooks import layout_logbook
from tests.lab.dealers import fair, fewer_pairs, log_of, type_in


def hands(dealer, size):
    log = log_of(dealer, size)
    return unpack_all(log)


def text_of(rows):
    return "".join(" ".join(row) + "\n" for row in rows)


def test_a_spreadsheet_gives_the_same_report_as_plain_text(run, tmp_path):
    rows = hands(fair, 200)
    sheet = ["My log;;", ";;", "Date;A;B;C;D;E;F;G"]
    sheet += [";".join(["01.02.2026", *map(FRENCH.show, row)]) for row in rows]
    path = tmp_path / "log.csv"
    path.write_bytes("\r\n".join(sheet).encode("utf-8-sig"))
    plain, saved = run("audit", "-", stdin=text_of(rows)), run("audit", path)
    assert plain.stdout == saved.stdout
    assert plain.stdout.startswith("These 200 layouts are consistent with a fair shuffle.\n")
    assert "No log proves a shuffle fair" in plain.stdout
    assert "lines 1 and 3 taken for a title or header" in saved.stderr


def test_json_of_a_suspicious_log(run):
    found = json.loads(run("audit", "-", "--json", stdin=text_of(hands(fewer_pairs, 500))).stdout)
    assert (found["layouts"], found["verdict"]) == (500, "suspicious")
    assert min(found["tests"], key=lambda name: found["tests"][name]["p"]) == "multiples"
    assert found["summary"].startswith("These 500 layouts are suspicious for their multiples")
    counts = found["tests"]["multiples"]["counts"]
    assert counts["one pair"]["expected"] == pytest.approx(500 * 63_258_624 / 133_784_560)


@pytest.mark.parametrize("size", [0, 1, 2, 9, 10, 29])
def test_a_short_log_is_too_few(run, size):
    assert run("audit", "-", stdin=text_of(hands(fair, size))).stdout.startswith("Too few layouts")


def test_a_doubled_line_is_pointed_out(run):
    rows = hands(fair, 50)
    words = " ".join(run("audit", "-", stdin=text_of([*rows, rows[3]])).stdout.split())
    assert "suspicious for their repeated layouts" in words
    assert "Layouts 4 and 51 hold the same cards" in words


def test_one_layout_over_and_over(run):
    assert "suspicious" in run("audit", "-", stdin=text_of(hands(fair, 1) * 5_000)).stdout


def test_own_deals_are_the_games_deals(monkeypatch):
    layouts = final(sources.own_layouts(1_500))
    assert " ".join(unpack_layout(layouts[:7])) == "QS JD 6S 3C QC KC 4C"
    monkeypatch.setattr(sources, "_WORTH_SPREADING", 0)
    assert final(sources.own_layouts(1_500, jobs=2)) == layouts


def test_own_shuffle_passes_and_writes_nothing(run, home):
    usual, other = (run("audit", "--own", 500, "--json", *seed) for seed in ([], ["--seed", "x"]))
    assert json.loads(usual.stdout)["verdict"] == "consistent"
    assert usual.stdout != other.stdout
    assert not home.exists()


def test_without_a_file_the_typed_log_is_audited(run):
    assert run("audit").exit_code == 2
    type_in(FRENCH.cards[:7])
    assert json.loads(run("audit", "--json").stdout)["layouts"] == 1


def test_the_typed_log_is_judged_as_on_screen_without_its_bad_lines(run):
    type_in(*hands(fair, 30))
    layout_logbook().path.write_text(layout_logbook().path.read_text() + "AS 2S\n")
    result = run("audit")
    assert result.stdout.startswith("These 30 layouts are consistent")
    assert "line 31: left out: 2 cards, not 7" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["-"], "standard input line 1: AS appears twice"),
        (["missing.txt"], "missing.txt: No such file"),
        (["-", "--own", 5], "not both"),
        (["-", "--seed", 5], "--seed goes with --own"),
        (["--own", 10**9], "10000000"),
    ],
)
def test_bad_input(run, arguments, words):
    result = run("audit", *arguments, stdin="AS AS 2S 3S 4S 5S 6S\n")
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr
