from typing import Any

import click

from solitaires.api.figures import odds
from solitaires.cli.flags import given, json_flag, samples_flag
from solitaires.cli.games import GameCommand, game_argument
from solitaires.cli.positions import print_position
from solitaires.core.shuffle import Dealer
from solitaires.games import make_game
from solitaires.play.trace import TraceRow


@click.command(cls=GameCommand)
@game_argument(required=True)
@samples_flag
@json_flag
def command(game: str, samples: int | None, as_json: bool, **options: Any) -> None:
    """Print a game's figures before any card is seen.

    \b
    Examples:
      solitaires odds frustration
      solitaires odds frustration --band 1 --wrap --json
      solitaires odds chance --deck spanish40
    """
    chosen = make_game(game, given(options))
    figures = odds(game, samples=samples, **given(options))
    title = " · ".join(filter(None, [chosen.title, chosen.variant, "before any card is seen"]))
    scorer = chosen.scorer
    score = scorer.score(chosen.view(chosen.start(Dealer("")), 0)) if scorer else None
    position = TraceRow(0, None, "playing", dict(figures), keeps_score=bool(scorer), score=score)
    print_position(chosen, position, as_json, title)
