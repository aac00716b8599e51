from dataclasses import replace
from typing import Any

import click

from solitaires.cli.flags import json_flag, samples_flag
from solitaires.cli.games import GameCommand, deal_flags, game_argument, read_deal_flags, settled
from solitaires.cli.positions import print_game
from solitaires.core.notation import words
from solitaires.core.options import values_of
from solitaires.games import make_game
from solitaires.play.controller import Controller
from solitaires.play.session import Session
from solitaires.play.stored.saves import save_of, write_save
from solitaires.play.trace import play_out


@click.command(cls=GameCommand)
@game_argument()
@deal_flags
@click.option("--moves", default="", metavar="TEXT", help="Moves to make first, the bots' too.")
@click.option("--save", type=click.Path(readable=False), help="Also write the game to this file.")
@samples_flag
@json_flag
def command(
    game: str | None, moves: str, save: str | None, samples: int | None, as_json: bool, **flags: Any
) -> None:
    """Print every position of a game with its figures.

    After the given moves it plays on to the end: a chance pile in dealt order, and one deal of
    RACK-O with the best quick bot in your seat. Klondike stops after the given moves.

    \b
    Examples:
      solitaires trace frustration --seed 1
      solitaires trace chance --seed 5 --json --save win.json
      solitaires trace klondike --seed 1 --moves "draw draw" --samples 200
    """
    deal = read_deal_flags(game, flags)
    if match := deal.game.match:
        deal = replace(deal, game=make_game(deal.game.name, values_of(deal.game) | match.one_deal))
    session = Session(settled(deal))
    session.follow(words(moves))
    play_out(Controller(session))
    session.seat = session.people[0]
    if save is not None:
        write_save(save_of(session), save)
    print_game(session, samples, as_json)
