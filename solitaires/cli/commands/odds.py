from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from solitaires.api.figures import all_figures, odds
from solitaires.cli.flags import given, json_flag, out_flag, samples_flag
from solitaires.cli.games import GameCommand, game_argument
from solitaires.cli.output import print_json, print_report, with_progress, write_out
from solitaires.cli.positions import position_report, status_words
from solitaires.core.errors import InputError
from solitaires.core.figures import Exact, Figures
from solitaires.core.game import AnyGame
from solitaires.core.report import Report
from solitaires.core.shuffle import Dealer
from solitaires.games import make_game
from solitaires.play.trace import TraceRow

Result = tuple[dict[str, Any], Report]  # for --json, and to read


@click.command(cls=GameCommand)
@game_argument(required=True)
@click.option("--seen", metavar="CARDS", help="The cards seen so far, in order, in an exact game.")
@click.option("--event", metavar="TEXT", help='Ask for its exact chance: "kings = 0".')
@click.option("--given", "condition", metavar="TEXT", help="A condition on the event: win.")
@samples_flag
@json_flag
@out_flag
def command(
    game: str,
    seen: str | None,
    event: str | None,
    condition: str | None,
    samples: int | None,
    as_json: bool,
    out: Path | None,
    **options: Any,
) -> None:
    """Print a game's figures, or the chance of any event in an exact game.

    An event compares quantities with numbers, joined by and, or, not and brackets.

    \b
    frustration    win, matches, card
    chance         win, kings, home
    clock          win, card
    klondike-deal  pairs, triples, fours, straight, flush, colour, red, black,
                   clubs ... spades, aces, twos, threes, 4s, fives ... kings

    \b
    Examples:
      solitaires odds frustration --band 1 --wrap --json
      solitaires odds clock --seen "9C KD 4H"
      solitaires odds chance --event "kings = 0" --given win
      solitaires odds klondike-deal --event "flush >= 5 and aces = 0"
    """
    chosen = make_game(game, given(options))
    if event is not None:
        data, report = _answer(chosen, seen or "", event, condition or "")
    elif condition is not None:
        raise InputError("--given goes with --event")
    elif seen is not None:
        data, report = _after(chosen, seen)
    else:
        data, report = _at_start(chosen, dict(odds(game, samples=samples, **given(options))))
    if as_json:
        print_json(data)
    else:
        print_report(report)
    write_out(out, report)


def _at_start(game: AnyGame, figures: Figures) -> Result:
    scorer = game.scorer
    score = scorer.score(game.view(game.start(Dealer("")), 0)) if scorer else None
    position = TraceRow(0, None, "playing", figures, keeps_score=bool(scorer), score=score)
    return position.to_json(), position_report(game, position, game.position_title())


def _after(game: AnyGame, seen: str) -> Result:
    from solitaires.play.real_deck import exact, session_after

    session = session_after(game, seen, "--seen")
    move = session.moves[-1] if session.moves else None
    position = TraceRow(session.ply, move, session.status, all_figures(game, session.view))
    title = game.position_title(len(exact(game).seen(session.view)))
    words = [*game.describe(session.view), *[status_words(session.status)] * session.is_over]
    # A lost game that is played on still has figures worth showing.
    shown = replace(position, status="playing") if game.moves(session.view) else position
    return position.to_json(), position_report(game, shown, title, words)


def _answer(game: AnyGame, seen: str, event: str, condition: str) -> Result:
    from solitaires.counting.questions import count_answer, read_question
    from solitaires.play.real_deck import exact, session_after
    from solitaires.present.questions import answer_report, chance_of

    game, view = exact(game), session_after(game, seen, "--seen").view
    question = read_question(game.quantities, event, condition)
    [answer] = with_progress(count_answer(game, view, question))
    if question.given and not condition.strip():  # both were typed as one
        event, condition = str(question.event), str(question.given)
    data = {
        "event": event,
        "given": condition if question.given else None,
        "chance": Exact(chance_of(question, answer)).to_json(),
        "counts": {cell: str(count) for cell, count in answer._asdict().items()},
    }
    return data, answer_report(game, view, question, answer)
