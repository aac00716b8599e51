from typing import Any

import click

from solitaires.cli.flags import given, json_flag
from solitaires.cli.games import deal_flags, read_deal_flags
from solitaires.cli.positions import print_position, title_of
from solitaires.core.notation import words
from solitaires.core.text import read_text, source_name
from solitaires.games.klondike.inspection.game import Inspection
from solitaires.games.klondike.inspection.table import typed_view
from solitaires.play.controller import Controller
from solitaires.play.positions import Position, play_out
from solitaires.play.session import Session

_FEWEST_IN_A_DECK = 30  # fewer words than this are up-cards, perhaps too many; more are a deck


@click.command()
@deal_flags
@json_flag
def command(as_json: bool, **flags: Any) -> None:
    """Print how rare a Klondike deal's up-cards are.

    --cards and --file take up to seven up-cards, or a whole deal.

    \b
    Examples:
      solitaires inspect --cards "QS JD 6S 3C QC KC 4C"
      solitaires inspect --cards "AS AH" --json
      solitaires inspect --seed 1
    """
    game, named, source = Inspection(), given(flags), "--cards"
    if list(named) == ["file"]:
        named, source = {"cards": read_text(named["file"])}, source_name(named["file"])
    if list(named) == ["cards"] and len(words(named["cards"][:10_000])) < _FEWEST_IN_A_DECK:
        view, title = typed_view(named["cards"], source), game.title
    else:
        session = Session(read_deal_flags(game.name, named, source))
        play_out(Controller(session))
        view, title = session.view, title_of(session)
    turned = len(view.up_cards)
    position = Position(turned, "turn" if turned else None, game.status(view), game.figures(view))
    print_position(game, position, as_json, title, game.describe(view))
