"""An argument of the wrong type gives a result or an `InputError`, whichever it is."""

from contextlib import suppress

import pytest

import solitaires as sol

LAYOUT = "QS JD 6S 3C QC KC 4C"
CALLS = {
    "start": (lambda: sol.start, {"game": "clock", "seed": 1, "cards": None}),
    "load": (lambda: sol.load, {"path": "game.json"}),
    "odds": (lambda: sol.odds, {"game": "frustration", "samples": 1, "ranks": 3}),
    "solve": (lambda: sol.solve, {"seed": 6, "cards": None, "passes": 1, "seconds": 1e-9}),
    "audit": (lambda: sol.audit, {"layouts": "log.csv", "column": "", "sheet": ""}),
    "experiment": (lambda: sol.experiment, {"name": "four-cards", "jobs": 1}),
    "simulate": (lambda: sol.simulate, {"game": "clock", "player": None, "deals": 2, "seed": 1}),
    "move": (lambda: sol.start("racko", 1).move, {"move": "draw"}),
    "figures": (lambda: sol.start("clock", 1).figures, {"samples": 1}),
    "save": (lambda: sol.start("clock", 1).save, {"path": "game.json"}),
    "report": (lambda: sol.experiment("four-cards").save, {"path": "page.html"}),
    "table": (lambda: sol.experiment("four-cards").to_pandas, {"table": 0}),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "log.csv").write_text(f"game,cards\n1,{LAYOUT}\n")


@pytest.mark.parametrize("name", CALLS)
def test_no_argument_gives_an_error_of_another_kind(name):
    function, usual = CALLS[name]
    for argument in usual:
        for odd in (None, 2, 0.5, [1, 2], b"x", "x", {}, object()):
            with suppress(sol.InputError):
                function()(**usual | {argument: odd})


def test_a_number_stands_for_its_digits():
    by_number, by_text = sol.start("chance", 1), sol.start("chance", 1)
    move = by_text.legal_moves[-1]
    by_text.move(move)
    by_number.move(int(move) if move.isdigit() else move)
    assert by_number.history == by_text.history
    with pytest.raises(sol.InputError, match="there is no game '1'"):
        sol.start(1)
    assert sol.audit("log.csv", column=2).to_json() == sol.audit("log.csv", column="2").to_json()
