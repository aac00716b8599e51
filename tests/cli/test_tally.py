import csv
import json

import pytest

import solitaires
from solitaires.core.report import Bars
from solitaires.lab.tally.report import tally_report
from solitaires.play.controller import Controller
from solitaires.play.deals import name_deal
from solitaires.play.session import Labels, Session
from solitaires.play.stored.saves import save_of, write_save
from tests.lab.classes import tally_of
from tests.play.saved_games import LOSS, WIN, saved, started

WIN_CHANCE = 0.016232727467194636


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "class").mkdir()
    return tmp_path / "class"


@pytest.fixture
def tally(run):
    """The JSON lines by game, or by variant where there is one."""

    def lines(*arguments, stdin=None):
        found = map(json.loads, run("tally", *arguments, "--json", stdin=stdin).stdout.splitlines())
        return {line["variant"] or line["game"]: line for line in found}

    return lines


def hand_in(folder, *sessions):
    folder.mkdir(exist_ok=True)
    for session in sessions:
        write_save(save_of(session), folder / f"{len(list(folder.iterdir()))}.json")


def words(result):
    return " ".join(result.stdout.split())


def observed(line, test):
    return {label: n["observed"] for label, n in line["tests"][test]["counts"].items()}


def test_a_class_that_typed_its_names_is_pooled_from_its_folders(run, tally, folder, home):
    for pupil in ("ana", "ben", "cy"):
        (folder / pupil).mkdir()
        for seed in (pupil, *(f"{pupil}+{n}" for n in range(1, 5))):
            run("trace", "frustration", "--seed", seed, "--save", folder / pupil / f"{seed}.json")
    line = tally(folder)["frustration"]
    assert (line["games"], line["wins"], line["verdict"]) == (15, 1, "consistent")
    assert line["expected"] == pytest.approx(15 * WIN_CHANCE)
    assert sum(observed(line, "matches").values()) == sum(observed(line, "card").values()) == 15
    assert "These 15 games are consistent with fair shuffles." in words(run("tally", folder))
    assert "Skipped" not in words(run("tally", folder))
    (folder / "ben" / "ben+2.json").unlink()
    assert "not handed in for Frustration: 'ben+2'." in words(run("tally", folder))
    assert not home.exists()


def pupils(line):
    return [tuple(row.values()) for row in line["pupils"]]


def test_a_save_is_its_pupils_by_its_label_its_seed_or_its_folder(tally, folder):
    in_class, typed = started(WIN), Session(name_deal("frustration", {}, "ben+1"))
    in_class.labels = Labels(pupil="Ana")
    hand_in(folder, in_class, started(LOSS))
    (folder / "Ben").mkdir()
    hand_in(folder / "Ben" / "saves", started("108"))
    hand_in(folder / "Cy", typed, started("2"))
    rows = pupils(tally(folder)["frustration"])
    assert rows == [("Ana", 1, 1), ("Ben", 2, 1), ("Cy", 1, 0), (None, 1, 0)]
    assert pupils(tally(folder / "Ben")["frustration"]) == []


def test_a_list_without_names_is_named_by_its_file_among_others(tally, folder):
    (folder / "ana.txt").write_text("won\nlost\n")
    (folder / "rest.csv").write_text("name,result\nBen,lost\nAna,lost\n")
    assert pupils(tally("--game", "clock", folder)["clock"]) == [("ana", 3, 1), ("Ben", 1, 0)]
    assert pupils(tally("--game", "clock", folder / "ana.txt")["clock"]) == []


def test_wins_are_crossed_with_kings_only_if_every_game_gives_both(tally):
    line = tally("--game", "chance", "-", stdin="kings;wins;losses\n0;3;7\n2;0;1")["chance"]
    assert list(line["by_kings"]) == ["0", "1", "2", "3", "4"]
    assert line["by_kings"]["0"] == {"games": 10, "wins": 3, "expected": pytest.approx(2.1237654)}
    assert tally("--game", "chance", "-", stdin="won, 1 king\nlost")["chance"]["by_kings"] is None
    assert "by_kings" not in tally("--game", "clock", "-", stdin="won")["clock"]


def test_csv_keeps_a_name_as_text(run, folder):
    names = ["=1+1", "+Ana", "-Ben", " @Cy", "＝Di", "Eva;=1", 'Li, "Jo"', "Zoe\x1b[2J"]
    for seed, name in enumerate(names):
        session = started(str(seed), moves=1)
        session.labels = Labels(pupil=name)
        hand_in(folder, session)
    rows = list(csv.DictReader(run("tally", folder, "--csv").stdout.splitlines()))
    assert {row["pupil"] for row in rows} == {
        *("", "'=1+1", "'+Ana", "'-Ben", "'@Cy", "'＝Di", "Eva;'=1", 'Li, "Jo"', "Zoe\ufffd[2J")
    }
    assert (rows[0]["games"], float(rows[0]["exact"])) == ("8", WIN_CHANCE)


def test_python_gives_what_the_command_does(tally, folder):
    (path := folder / "list.txt").write_text("Ana: gana, 1 king\nBen: lost, no kings")
    report = solitaires.tally(path, "chance", deck="spanish40", words={"gana": "won"})
    lines = tally("--game", "chance", "--deck", "spanish40", "--words", "gana=won", path)
    assert (report.to_json(), report.verdict, report.p) == (list(lines.values()), "too-few", 1)
    assert report.to_pandas(-1)["pupil"].tolist() == ["Ana", "Ben"]
    for paths, options in ((3, {}), ([], {}), ([path], {"deck": "french"}), (path, {"game": 1})):
        with pytest.raises(solitaires.InputError):
            solitaires.tally(paths, **options)


def test_a_game_left_early_counts_as_its_cards_end(tally, folder, tmp_path):
    deals = [(seed, game) for game in ("frustration", "chance", "clock") for seed in (WIN, LOSS)]
    hand_in(folder, *(started(*deal) for deal in deals))
    hand_in(tmp_path / "left", *(started(*deal, moves=1) for deal in deals))
    left = tally(tmp_path / "left")
    assert [line.pop("unfinished") for line in left.values()] == [2, 2, 2]
    assert [line["wins"] for line in left.values()] == [1, 1, 1]
    assert {name: line | {"unfinished": 0} for name, line in left.items()} == tally(folder)


def test_repeats_of_a_deal_count_once_and_are_reported(run, tally, folder):
    typed = name_deal("frustration", {}, cards=" ".join(name_deal("clock", {}, WIN).deck))
    hand_in(folder, started(WIN, moves=3), started(WIN), started(WIN, play_on=True), Session(typed))
    line = tally(folder, folder / "0.json")["frustration"]
    assert (line["games"], line["wins"], line["repeats"], line["unfinished"]) == (1, 1, 3, 0)
    assert "leaves out 3 repeats" in words(run("tally", folder))


def test_a_small_deck_that_comes_again_by_chance_is_no_repeat(tally, folder):
    hand_in(folder, *(started(str(n), ranks=2, suits=2) for n in [*range(40), 0]))
    line = tally(folder)["2 ranks, 2 suits"]
    assert (line["games"], line["repeats"], line["expected"]) == (40, 1, pytest.approx(40 / 6))


def test_dealing_until_a_win_counts_every_deal_of_the_run(tally, folder, monkeypatch):
    monkeypatch.setattr("solitaires.play.session.random_seed", lambda: "run")
    controller, deals = Controller(started(LOSS)), 1
    while not controller.play_a_deal():
        deals += 1
    hand_in(folder, controller.session)
    line = tally(folder)["frustration"]
    assert (line["games"], line["wins"], deals > 5) == (deals, 1, True)


def test_picked_wins_are_suspicious(run, tally, folder):
    hand_in(folder, *(started(seed) for seed in (WIN, "108", "134")))
    line = tally(folder)["frustration"]
    assert (line["wins"], line["verdict"]) == (3, "suspicious")
    assert WIN_CHANCE**3 < line["p"] <= 0.01
    assert "suspicious: in Frustration, the count of wins is 3" in words(run("tally", folder))


def test_games_with_choices_are_listed_but_not_judged(run, tally, folder):
    hand_in(folder, started("1", "klondike", moves=2), started("1", "klondike-deal"))
    lines = tally(folder)
    assert [lines["klondike"][key] for key in ("games", "wins", "expected", "p")] == [
        1,
        0,
        None,
        None,
    ]
    assert observed(lines["klondike-deal"], "multiples")["one pair"] == 1
    assert "There is no verdict" in words(run("tally", folder / "0.json"))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:200], "damaged, or not a save"),
        (lambda text: "", "damaged, or not a save"),
        (lambda text: text.replace('"QS ', '"6C '), "6C appears twice"),
        (lambda text: text.replace('"version": 3', '"version": 9'), "saved by a newer"),
        (lambda text: text.replace('"ranks": 13', '"ranks": 0'), "--ranks runs from 1"),
        (lambda text: text.replace('"frustration"', '"snap"'), "there is no game 'snap'"),
        (
            lambda text: text.replace(
                '"run": null', '"run": {"seed":"x","lost":[{"count":999999}]}'
            ),
            "limit of 100,000 deals",
        ),
    ],
)
def test_a_damaged_file_is_named_and_the_rest_are_counted(run, folder, damage, cause):
    hand_in(folder, started(LOSS), started(WIN))
    (folder / "0.json").write_text(damage((folder / "0.json").read_text()))
    result = run("tally", folder, "--json")
    assert (result.exit_code, json.loads(result.stdout)["games"]) == (0, 1)
    assert "0.json: " in result.stderr and cause in result.stderr
    assert "1 file that could not be read" in words(run("tally", folder))
    assert run("tally", folder / "0.json").exit_code == 2


def test_cards_that_are_not_their_seeds_are_reported(run, folder):
    hand_in(folder, started(WIN))
    path = folder / "0.json"
    path.write_text(path.read_text().replace('"seed": "5"', '"seed": "ana"'))
    assert "The cards are not those of the seed in" in words(run("tally", folder))


def test_names_and_seeds_stay_text(run, folder):
    hand_in(folder, Session(name_deal("clock", {}, "[/b]\x1b[31m+1")))
    (folder / "[bold]\u202e.json").write_text("{")
    result = run("tally", folder)
    assert "'[/b]\ufffd[31m'" in result.stdout
    assert "[bold]\ufffd.json" in result.stderr


def test_the_report_and_its_main_plot_can_be_written(run, folder, tmp_path):
    hand_in(folder, started(WIN), Session(name_deal("frustration", {}, "<b>+1")))
    for name in ("tally.html", "tally.svg"):
        assert run("tally", folder, "--out", tmp_path / name).exit_code == 0
        assert "Frustration: matches in a deal" in (tmp_path / name).read_text("utf-8")
    assert "&lt;b&gt;" in (tmp_path / "tally.html").read_text("utf-8")


def test_a_slide_of_one_game_among_several_has_its_own_caption(folder):
    hand_in(folder, *(started(seed) for seed in (WIN, "108", "134")), started(WIN, "clock"))
    charts = [block for block in tally_report(tally_of(folder)).blocks if isinstance(block, Bars)]
    assert "3 games of Frustration, of 4 in all. These counts are suspicious" in charts[0].caption
    assert "1 game of Clock, of 4 in all. That is too few" in charts[-1].caption


def test_a_slide_shows_that_caption_and_not_the_whole_verdict(run, folder, tmp_path):
    hand_in(folder, started(WIN), started(LOSS), started(WIN, "clock"))
    run("tally", folder, "--out", tmp_path / "slide.svg")
    slide = (tmp_path / "slide.svg").read_text("utf-8")
    assert "2 games of Frustration" in slide and "3 so far" not in slide


def test_the_help_offers_only_the_options_of_games_that_are_judged(run):
    flags = set(run("tally", "--help").stdout.split())
    assert {"--deck", "--band"} <= flags
    assert not flags & {"--draw", "--scoring", "--players", "--bots"}


def test_without_a_path_your_own_games_are_pooled_deleted_ones_too(run, tally, home):
    saved(WIN)
    run("saves", "delete", saved(LOSS).id)
    (home / "settings.json").write_text("{}")
    assert tally()["frustration"]["games"] == 2
    assert (tally(home), run("tally", home).stderr) == (tally(), "")


def test_lists_of_results_are_pooled_with_saves_and_with_each_other(run, tally, folder):
    hand_in(folder, started(WIN), started(WIN, "clock"))
    (folder / "ana.txt").write_text("lost\nlost\n")
    (folder / "ben.csv").write_text("name;matches\nBen;4\n", "utf-16")
    (folder / "cy.txt").write_text("lost\nlsot\n")
    (line,) = tally("--game", "frustration", folder).values()
    assert (line["games"], line["wins"], list(line["tests"])) == (4, 1, ["wins"])
    result = run("tally", "--game", "frustration", folder)
    assert "matches is not counted, since it is missing for 2 games" in words(result)
    assert "cy.txt line 2" in result.stderr


def test_a_file_for_each_game_does_not_favour_the_wins(tally, folder):
    for pupil in range(52):
        (folder / f"{pupil}.txt").write_text("lost" if pupil % 13 else "won")
    line = tally("--game", "clock", folder)["clock"]
    assert (line["wins"], line["expected"], line["verdict"]) == (4, 4, "consistent")


def test_a_list_takes_the_games_options(tally):
    (line,) = tally("--game", "chance", "--deck", "spanish40", "-", stdin="won lost").values()
    assert line["expected"] == pytest.approx(2 * 0.2514636248)
    line = tally("--game", "chance", "-", stdin="kings 0 1")["chance"]
    assert (line["games"], line["wins"], line["expected"]) == (2, None, None)


def test_a_win_that_cannot_happen_is_suspicious(tally):
    (line,) = tally("--game", "frustration", "--calls", "A", "-", stdin="won").values()
    assert line["verdict"] == "suspicious"
    (line,) = tally("--game", "frustration", "--calls", "A", "-", stdin="lost " * 20).values()
    assert line["verdict"] == "consistent"


def test_layouts_are_read_as_the_audit_reads_them(tally):
    log = "QS JD 6S 3C QC KC 4C\n" * 2 + "AS 2S 3S 4S 5S 6S 7S\n"
    line = tally("--game", "klondike-deal", "-", stdin=log)["klondike-deal"]
    assert (line["games"], line["repeats"], observed(line, "flushes")["7 of a suit"]) == (2, 1, 1)
    assert line["verdict"] == "too-few"


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        ([], None, "no save was found"),
        (["nowhere"], None, "nowhere: there is no such file or folder"),
        (["-"], "won\nlost", "If it is a list of results, name its --game"),
        (["--game", "racko", "-"], "won", "RACK-O depends on the player"),
        (["--ranks", "3", "-"], "", "--ranks goes with --game"),
        (["--game", "clock", "-"], "", "no game of Clock was found"),
        (["--game", "clock", "-"], "won\n" * 300_000, "larger than the limit of 1 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals(run, arguments, stdin, cause):
    result = run("tally", *arguments, stdin=stdin)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
