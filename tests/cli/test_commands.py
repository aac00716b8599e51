import json
from fractions import Fraction
from math import factorial

import pytest

from solitaires.cli.main import program
from solitaires.core.cards import FRENCH
from solitaires.games import GAMES

WINNING_DEALS = 1309302175551177162931045000259922525308763433362019257020678406144


def lines(result):
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_odds_is_one_position_with_exact_fractions(run):
    (position,) = lines(run("odds", "frustration", "--json"))
    assert (position["ply"], position["move"], position["status"]) == (0, None, "playing")
    assert Fraction(position["figures"]["win"]["fraction"]) == Fraction(
        WINNING_DEALS, factorial(52)
    )
    assert sum(map(Fraction, position["figures"]["matches"]["rows"].values())) == 1


def test_trace_follows_seed_1_to_its_loss(run):
    positions = lines(run("trace", "frustration", "--seed", "1", "--json"))
    chances = [round(position["figures"]["win"]["value"], 6) for position in positions]
    assert chances == [0.016233, 0.017585, 0.019118, 0.020864, 0.022359, 0.024593, 0]
    assert [position["status"] for position in positions] == ["playing"] * 6 + ["lost"]


@pytest.mark.parametrize(
    "game", ["frustration", "chance", "clock", "klondike-deal", "racko --players 2"]
)
def test_a_replay_prints_what_the_trace_did(run, tmp_path, home, game):
    effort, save = ("--json", "--samples", "8"), tmp_path / "game.json"
    traced = lines(run("trace", *game.split(), "--seed", "5", "--save", save, *effort))
    assert traced[-1]["status"] != "playing"
    assert lines(run("replay", save, *effort)) == traced
    moves = " ".join(position["move"] for position in traced[1:])
    assert lines(run("trace", *game.split(), "--seed", "5", "--moves", moves, *effort)) == traced
    assert not home.exists()


def test_a_klondike_trace_stops_after_the_given_moves(run):
    result = run(
        "trace", "klondike", "--seed", "1", "--moves", "DRAW, draw", "--samples", "4", "--json"
    )
    assert [position["move"] for position in lines(result)] == [None, "draw", "draw"]


@pytest.mark.parametrize("game", GAMES)
def test_a_printed_deal_reads_back(run, tmp_path, game):
    (dealt,) = lines(run("deal", game, "--seed", "1", "--json"))
    text = run("deal", game, "--seed", "1").stdout
    for result in (
        run("deal", game, "--cards", text.lower(), "--json"),
        run("deal", game, "--file", "-", "--json", stdin="\ufeff" + text.replace(" ", ";")),
    ):
        assert lines(result) == [dealt | {"seed": None}]
    assert run("odds", game).exit_code == 0


@pytest.mark.parametrize("format", ["line", "pysol", "solvitaire"])
def test_a_klondike_deal_goes_out_and_comes_back_in_each_format(run, format):
    text = run("deal", "klondike", "--pysol", "1", "--format", format).stdout
    (dealt,) = lines(run("deal", "klondike", "--file", "-", "--json", stdin=text))
    assert (dealt["deck"][0], dealt["deck"][28:32]) == ("QH", ["4H", "AC", "4D", "7S"])


def test_a_share_code_needs_no_game(run):
    (dealt,) = lines(run("deal", "--seed", "sol:racko,players=2:1", "--json"))
    assert (dealt["game"], dealt["seed"], len(dealt["deck"])) == ("racko", "1", 40)


def test_inspect_takes_up_cards_or_a_deal(run):
    typed = lines(run("inspect", "--cards", "q♠ jd 6s 3c qc kc 4c", "--json"))
    assert typed == lines(run("inspect", "--seed", "1", "--json"))
    assert typed[0]["figures"]["colours"]["rows"]["6"] == "1/1"
    assert "once in 11.2 layouts" in run("inspect", "--seed", "1").stdout
    (partial,) = lines(run("inspect", "--cards", "AS AH", "--json"))
    assert partial["figures"]["multiples"]["rows"]["none"] == "0/1"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            ["deal", "clock", "--cards", " ".join(FRENCH.cards).replace("QD", "QH")],
            "QH appears twice, and QD is missing",
        ),
        (["deal", "clock", "--seed", "x" * 201], "the limit is 200"),
        (["deal", "clock", "--seed", "1", "--cards", "AS"], "give one"),
        (["deal", "clock", "--file", "no-such.txt"], "no-such.txt: No such file"),
        (["deal", "clock", "--pysol", "1"], "is for klondike"),
        (["deal", "poker"], "'poker' is not one of"),
        (["deal"], "name a game"),
        (["odds", "racko", "--players", "5"], "--players is one of 2, 3, 4"),
        (["odds", "frustration", "--ranks", "many"], "--ranks takes a whole number"),
        (["odds", "frustration", "--ranks", "5000"], "10,000"),
        (["trace", "clock", "--moves", "turn jump"], "move 2, 'jump'"),
        (["inspect", "--cards", "AS 2S 3S 4S 5S 6S 7S 8S"], "8 cards"),
        (["inspect", "--cards", "AS \x1b[2J"], "is not a card"),
        (["replay", "nothing"], "no saved game"),
        (["play", "clock"], "--plain"),
        ([], "needs a terminal"),
    ],
)
def test_bad_input_is_named_with_status_2(run, arguments, message):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert "\x1b" not in result.stderr


def test_a_file_that_is_no_save_is_not_overwritten(run, tmp_path):
    path = tmp_path / "notes.json"
    path.write_text("my notes")
    assert run("trace", "clock", "--save", path).exit_code == 2
    assert path.read_text() == "my notes"


@pytest.mark.parametrize("command", program.list_commands(None))
def test_every_command_has_examples(run, command):
    assert f"solitaires {command}" in run(command, "--help").stdout.partition("Examples:")[2]


def test_version(run):
    assert run("--version").stdout.startswith("solitaires 1.")


def test_shell_completion_knows_games_and_their_options(run, monkeypatch):
    monkeypatch.setenv("_SOLITAIRES_COMPLETE", "bash_complete")
    for typed, offered in (("play kl", "klondike-deal"), ("play chance --deck s", "spanish40")):
        monkeypatch.setenv("COMP_WORDS", f"solitaires {typed}")
        monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
        assert offered in run().stdout


def test_plain_play_goes_line_by_line_and_is_saved(run, home):
    result = run(
        "play", "frustration", "--seed", "1", "--plain", stdin="\njump\nundo\nauto\nquit\n"
    )
    assert "Q♠ is safe" in result.stdout
    assert "No: 'jump' is not a move" in result.stdout
    assert "Chance to win: 1.76%, 1 in 56.9 (exact)" in result.stdout
    assert "Lost." in result.stdout
    (save,) = (home / "saves").glob("*.json")
    assert len(lines(run("replay", save.stem, "--json"))) == 7


def test_plain_klondike_has_the_stock_in_view_unless_a_setting_hides_it(run, home):
    play = ("play", "klondike", "--seed", "5", "--plain", "--samples", "1")
    told = run(*play, stdin="look 6c\nlook\nhold ad\nto as\nto a♦\n").stdout
    assert "No: look takes no card" in told
    assert "Within reach: J♦ K♠ J♣ 10♦ 4♥ 8♥ A♦ J♠. Playable: A♦, 7 draws away." in told
    assert "Playing it would bring 5♣, 6♣ and 6♦ within reach." in told
    assert "No: A♠ is out of reach" in told
    assert "Playable: A♦, on top." in told
    (home / "settings.json").write_text('{"hide_stock": true}')
    assert "Within reach" not in run(*play, stdin="draw\n").stdout


def test_resuming_goes_on_in_the_same_save(run, home):
    run("play", "clock", "--plain", stdin="turn turn\n")
    (save,) = (home / "saves").glob("*.json")
    run("play", "--resume", save.stem, "--plain", stdin="turn\n")
    assert [json.loads(path.read_text())["ply"] for path in save.parent.glob("*.json")] == [3]


def test_odds_prints_each_kings_table_once_and_no_tiny_percentage(run):
    text = run("odds", "chance", "--deck", "spanish40").stdout
    assert (text.count("27.6897%"), text.count("<0.0001%"), text.count("e-")) == (1, 1, 0)


def test_laguerre_says_when_the_game_calls_otherwise(run):
    def opening(sizes):
        return json.loads(run("lab", "laguerre", "--sizes", sizes, "--json").stdout)["notes"][0]

    win = json.loads(run("odds", "frustration", "--sizes", "4,3,2", "--json").stdout)
    assert f"{win['figures']['win']['value']:.4%}" in opening("4,3,2")
    assert (opening("4,3,2").count("%"), opening("3,3,2").count("%")) == (2, 1)


def test_a_long_experiment_prints_its_details_only_when_asked(run):
    command = ("lab", "one-card-shy", "--deals", "20", "--jobs", "1")
    short, full = (run(*command, *more).stdout.splitlines() for more in ([], ["--full"]))
    assert short[:-1] == full[: len(short) - 1]
    assert len(short) < 66 < len(full) / 2
