import re
from contextlib import suppress
from typing import Any

import click

from solitaires.cli.flags import json_flag
from solitaires.cli.games import card_text, deal_flags, read_deal_flags
from solitaires.cli.output import print_json, print_report, tell_choices
from solitaires.cli.positions import position_report, title_of
from solitaires.core.cards import FRENCH
from solitaires.core.errors import InputError
from solitaires.core.jobs import final
from solitaires.core.notation import words_of
from solitaires.core.text import Source
from solitaires.games.klondike.inspection import Inspection, View, typed_view
from solitaires.lab.audit.layouts import COLUMNS, read_log, unpack_layout
from solitaires.play.controller import Controller
from solitaires.play.deals import read_deal_text
from solitaires.play.session import Session
from solitaires.play.trace import TraceRow, play_out

_FEWEST_IN_A_DECK = 30  # fewer cards than this are up-cards, perhaps too many; more are a deck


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
    game, written = Inspection(), card_text(flags, FRENCH)
    if written and _is_layout(written[0]):
        view, title = _up_cards(*written), game.title
    else:
        deal = read_deal_text(game, *written) if written else read_deal_flags(game.name, flags)
        session = Session(deal)
        play_out(Controller(session))
        view, title = session.view, title_of(session)
    if written:
        tell_choices(written[1].choices)
    turned = len(view.up_cards)
    position = TraceRow(turned, "turn" if turned else None, game.status(view), game.figures(view))
    if as_json:
        print_json(position.to_json())
    else:
        print_report(position_report(game, position, title, game.describe(view)))


def _is_layout(text: str) -> bool:
    cards = sum(card is not None for _, card in words_of(text[:10_000], FRENCH))
    return cards < _FEWEST_IN_A_DECK and not re.search(r"\d{100}", text[:10_000])


def _up_cards(text: str, source: Source) -> View:
    """Up to seven cards alone, or all seven as a log holds them, with a title, date or note."""
    try:
        return typed_view(text, source.name)
    except InputError:
        with suppress(InputError):
            log = final(read_log(text, source))
            if log and len(log.layouts) == COLUMNS:
                return View(unpack_layout(log.layouts))
        raise
