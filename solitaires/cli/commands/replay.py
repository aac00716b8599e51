import click

from solitaires.cli.flags import json_flag, person_flag, samples_flag
from solitaires.cli.positions import print_game
from solitaires.cli.terminal import has_terminal, open_screen
from solitaires.play.stored.library import find_save
from solitaires.play.stored.saves import load


@click.command()
@click.argument("save")
@click.option("--plain", is_flag=True, help="Print the positions; the default without a terminal.")
@person_flag
@samples_flag
@json_flag
def command(save: str, plain: bool, person: str | None, samples: int | None, as_json: bool) -> None:
    """Step through a saved game.

    SAVE is a file, or an id from `solitaires saves`.

    \b
    Examples:
      solitaires replay frustration-win
      solitaires replay my-game.json --json
    """
    session = load(find_save(save))
    if person is not None:
        session.seat = session.find_person(person)
    if as_json or plain or not has_terminal():
        print_game(session, samples, as_json)
    else:
        open_screen(lambda program: program.replay(session))
