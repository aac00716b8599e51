"""`solitaires advise`."""

from collections.abc import Iterator
from typing import Any

import click
from gmpy2 import mpq

from solitaires.cli.flags import json_flag, samples_flag
from solitaires.cli.output import print_json, print_report, with_progress
from solitaires.core.figures import Estimate, Exact, Figures, Number
from solitaires.core.game import Status
from solitaires.core.jobs import final
from solitaires.core.numbers import estimated_percent, interval, number_text
from solitaires.core.parts import Choice, Hint
from solitaires.core.report import Block, Column, Heading, Prose, Report, Rows
from solitaires.core.text import counted
from solitaires.games.racko.advice import Question, advice, read_question
from solitaires.games.racko.explain import rack_blocks
from solitaires.games.racko.game import Racko
from solitaires.games.racko.odds import turn_figures
from solitaires.games.racko.rack import spans
from solitaires.play.positions import Position


@click.command()
@click.option("--rack", required=True, metavar="TEXT", help="Your ten cards, front first.")
@click.option("--discard", default="", metavar="N", help="The face-up card.")
@click.option("--drawn", default="", metavar="N", help="The card that you have just drawn.")
@click.option("--seen", default="", metavar="TEXT", help="Other cards that cannot be drawn.")
@click.option("--players", type=click.IntRange(2, 4), default=4, metavar="N", help="[default: 4]")
@click.option("--no-run-rule", is_flag=True, help="Two players go out without a run of three.")
@samples_flag
@json_flag
def command(
    players: int, no_run_rule: bool, samples: int | None, as_json: bool, **cards: str
) -> None:
    """Print the odds and the best move for a RACK-O rack from a real table.

    \b
    Examples:
      solitaires advise --rack "2 10 50 51 52 53 9 26 29 31" --discard 12
      solitaires advise --rack "2 10 12 15 16 17 40 26 29 31" --drawn 33 --seen "19 21 44"
    """
    game = Racko(players, no_run_rule=no_run_rule, single=True)
    question = read_question(game.table_rules, **cards)
    figures = turn_figures(question.view, question.card)
    hint: Hint = ()
    status: Status = "playing" if question.view.cards_away else "won"
    if status == "playing":
        hint = final(with_progress(advice(question, samples))) or ()
    figures = {"win": (hint and hint[0].chance) or Exact(mpq(1)), **figures}
    if figures["go_out"] == Exact(mpq(1)):
        figures["win"] = figures["go_out"]
    if as_json:
        extras = {
            "outs": question.view.outs,
            "best": hint[0].moves[0] if hint else None,
            "choices": [_choice_json(choice) for choice in hint],
        }
        print_json(Position(0, None, status, figures).to_json() | extras)
    else:
        print_report(Report(f"RACK-O, {players} players", list(_blocks(question, figures, hint))))


def _choice_json(choice: Choice) -> dict[str, Any]:
    figures = {"win": choice.chance, "behind": choice.behind}
    return {"move": choice.moves[0], **{name: f.to_json() for name, f in figures.items() if f}}


def _blocks(question: Question, figures: Figures, hint: Hint) -> Iterator[Block]:
    if not hint:
        yield Prose("This rack goes out. RACK-O!", "good")
        return
    yield Prose(f"Best: {hint[0].words}.", "strong")
    if question.card is None:
        yield Prose("Name the face-up card with --discard to weigh taking it.", "dim")
    yield from rack_blocks(question.view)
    yield Heading("Odds")
    yield Prose(
        f"Outs, of {len(question.view.drawable)} unseen: {spans(question.view.outs) or 'none'}."
    )
    for name in ("improve", "go_out", "win"):
        if isinstance(figure := figures[name], Number):
            yield Prose(f"{Racko.labels[name]}: {number_text(figure)}")
    yield from _choice_blocks(hint)


def _choice_blocks(hint: Hint) -> Iterator[Block]:
    rows: list[list[str]] = []
    for choice in hint:
        assert isinstance(choice.chance, Estimate) and choice.behind
        behind = f"{100 * choice.behind.value:.1f} ± {100 * choice.behind.margin:.1f}"
        chance = estimated_percent(choice.chance.value, 1)
        rows.append([choice.words, chance, interval(choice.chance), behind * bool(rows)])
    columns = [Column("Move"), Column("Out first", "percent"), Column("95% interval")]
    yield Rows([*columns, Column("Points behind", "number")], rows, frozenset({0}), "Choices")
    assert choice.behind
    samples, assumes = counted(choice.behind.samples, "sample"), choice.behind.assumes
    yield Prose(f"Estimates from {samples}, assuming {assumes} at this stage of a rack.", "dim")
