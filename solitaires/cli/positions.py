"""Printing positions."""

from collections.abc import Iterable

from solitaires.cli.output import print_json
from solitaires.core.figures import Figures, Number, Table
from solitaires.core.game import AnyGame, Status
from solitaires.core.numbers import number_text
from solitaires.core.report import Prose, Report
from solitaires.core.text import printable
from solitaires.play.controller import Controller
from solitaires.play.session import Session
from solitaires.play.trace import TraceRow, positions

_MOST_COLUMNS = 3


def title_of(session: Session) -> str:
    seed = session.deal.seed
    parts = [session.game.title, session.game.variant, "" if seed is None else f"seed {seed}"]
    return printable(" · ".join(filter(None, parts)))


def position_report(
    game: AnyGame, position: TraceRow, title: str, words: Iterable[str] = ()
) -> Report:
    from solitaires.render.figures import figure_blocks

    # A finished game's tables only repeat its words, with every row at 0% or 100%.
    figures = figure_blocks(game, position.figures) if position.status == "playing" else []
    return Report(title, [*map(Prose, words), *figures])


def print_game(session: Session, samples: int | None, as_json: bool) -> None:
    """Every position; the readable form is a line each, and then the table as it ended."""
    replay = Controller(session, kind="replay")
    replay.lift_curtain()  # the command names whose game it prints
    if as_json:
        for position in positions(replay, samples):
            print_json(position.to_json())
        return
    print(title_of(session))
    names: list[str] = []
    for position in positions(replay, samples):
        if not position.ply:
            names = _columns(session.game, position.figures)
            print(_line("ply", "move", names, ""))
        values = [_cell(position.figures.get(name)) for name in names]
        line = _line(str(position.ply), position.move or "-", values, position.narration)
        print(line, flush=True)
    print("", *session.game.describe(session.view), status_words(session.status), sep="\n")


def status_words(status: Status) -> str:
    return {"playing": "Still playing.", "won": "Won.", "lost": "Lost.", "done": "Done."}[status]


def _columns(game: AnyGame, figures: Figures) -> list[str]:
    names = [name for name, figure in figures.items() if isinstance(figure, Number)]
    return sorted(names, key=lambda name: name != game.headline_name)[:_MOST_COLUMNS]


def _cell(figure: Number | Table | None) -> str:
    return number_text(figure, 4) if isinstance(figure, Number) else "-"


def _line(ply: str, move: str, values: list[str], words: str) -> str:
    return f"{ply:>4}  {move:<8}{''.join(f'{value:>12}' for value in values)}  {words}".rstrip()
