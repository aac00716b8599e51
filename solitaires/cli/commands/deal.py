from typing import Any

import click

from solitaires.cli import games
from solitaires.cli.flags import json_flag
from solitaires.cli.games import GameCommand, deal_flags, game_argument
from solitaires.cli.output import print_json
from solitaires.core.errors import InputError
from solitaires.core.text import printable


@click.command(cls=GameCommand)
@game_argument()
@deal_flags
@click.option(
    "--format",
    "written_as",
    type=click.Choice(["line", "pysol", "solvitaire"], case_sensitive=False),
    help="Write a Klondike deal for another program.",
)
@json_flag
def command(game: str | None, written_as: str | None, as_json: bool, **flags: Any) -> None:
    """Print a deal's cards, in the form that --cards and --file read.

    The seed and the share code go to standard error.

    \b
    Examples:
      solitaires deal frustration --seed 1
      solitaires deal klondike --pysol 123456 --format solvitaire
    """
    if written_as and as_json:
        raise InputError("--format and --json each say how to print; give one")
    deal = games.settled(games.read_deal_flags(game, flags))
    if as_json:
        deck = [int(card) if card.isdecimal() else card for card in deal.deck]
        print_json({"game": deal.game.name, "seed": deal.seed, "deck": deck})
        return
    text = " ".join(deal.deck)
    if written_as:
        text = games.exchange_of(deal.game, "--format").write(deal.deck, written_as).rstrip("\n")
    if deal.seed is not None:
        click.echo(f"seed {printable(deal.seed)} · share code {deal.code}", err=True)
    print(text)
