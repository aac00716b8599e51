import click

from solitaires.cli.flags import json_flag
from solitaires.cli.output import print_json, print_report
from solitaires.present.games.how_to_win import GUIDES, guide_json, how_to_win


@click.command("how-to-win")
@click.argument(
    "game", type=click.Choice(list(GUIDES), case_sensitive=False), metavar="[GAME]", required=False
)
@json_flag
def command(game: str | None, as_json: bool) -> None:
    """Print rules that a person can follow, each with what it is worth.

    GAME is klondike or racko. Without it, both are printed.

    \b
    Examples:
      solitaires how-to-win klondike
      solitaires how-to-win --json
    """
    for number, name in enumerate([game] if game else GUIDES):
        if as_json:
            print_json(guide_json(name))
        else:
            print(end="\n" * bool(number))
            print_report(how_to_win(name))
