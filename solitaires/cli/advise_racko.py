"""`solitaires advise --rack`."""

from collections.abc import Iterator
from typing import Any

from gmpy2 import mpq

from solitaires.cli.output import print_json, print_report, with_progress
from solitaires.core.figures import Estimate, Exact, Figures, Number
from solitaires.core.game import Status
from solitaires.core.jobs import final
from solitaires.core.numbers import estimated_percent, interval, number_text
from solitaires.core.parts import Choice, Hint
from solitaires.core.report import Block, Column, Heading, Prose, Report, Rows
from solitaires.core.text import counted
from solitaires.games.racko.advice import TypedRack, advice, read_typed_rack
from solitaires.games.racko.explain import rack_blocks
from solitaires.games.racko.game import Racko
from solitaires.games.racko.odds import turn_figures
from solitaires.games.racko.rack import spans
from solitaires.play.trace import TraceRow

_OTHER_CARDS = ("discard", "drawn", "seen")


def advise(
    samples: int | None, as_json: bool, players: int = 4, no_run_rule: bool = False, **cards: str
) -> None:
    game = Racko(players, no_run_rule=no_run_rule, single=True)
    question = read_typed_rack(game.table_rules, **dict.fromkeys(_OTHER_CARDS, "") | cards)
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
        print_json(TraceRow(0, None, status, figures).to_json() | extras)
    else:
        print_report(Report(f"RACK-O, {players} players", list(_blocks(question, figures, hint))))


def _choice_json(choice: Choice) -> dict[str, Any]:
    figures = {"win": choice.chance, "behind": choice.behind}
    return {"move": choice.moves[0], **{name: f.to_json() for name, f in figures.items() if f}}


def _blocks(question: TypedRack, figures: Figures, hint: Hint) -> Iterator[Block]:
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
